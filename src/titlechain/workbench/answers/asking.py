"""Asking the documents behind some paths: the wiring of index, ledger, model and title file."""

import sqlite3
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from titlechain.answers import prompt
from titlechain.answers.answering import Inquiry
from titlechain.answers.keys import POLICY, Address, digest_of
from titlechain.answers.ledger.consulting import consult
from titlechain.answers.model import Answer
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import storable
from titlechain.intake.opening import Progress
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.answers import recording
from titlechain.workbench.answers.ledgers import Ledgers
from titlechain.workbench.answers.library import Library
from titlechain.workbench.answers.shards import Tell
from titlechain.workbench.titles.title import Title

if TYPE_CHECKING:
    from titlechain.workbench.answers.reranking import Reranker
    from titlechain.workbench.models.model import Model

LONGEST_QUESTION, LONGEST_ANSWER = 2_000, 50_000


class Means(NamedTuple):
    """With `by`, an answer from a title file alone is recorded in it under that name."""

    tell: Tell
    by: str | None = None
    model: "Model | None" = None
    reranker: "Reranker | None" = None
    book: Rulebook | None = None
    progress: Progress | None = None


class Asked(NamedTuple):
    answer: Answer
    address: Address
    replayed: bool = False


class Asker:
    """Holds the index open for many questions. `title` is the one path, already open."""

    def __init__(self, paths: Sequence[Path], means: Means, title: Title | None = None) -> None:
        self._paths, self._means = paths, means
        self.library = Library(paths, means.tell, means.progress)
        if not self.library.documents:
            self.library.close()
            empty = TitlechainError(
                str(paths[0]), "it holds no sources", "Add some, or name others."
            )
            raise (self.library.errors or [empty])[0]
        titles = [title] if title else [Title(path, means.book) for path in self.library.titles]
        self._ledgers = Ledgers(self.library, titles, means.book)
        self._title = titles[0] if self.library.titles == list(paths[:1]) == list(paths) else None

    def close(self) -> None:
        self.library.close()

    def ask(
        self,
        question: str,
        given: str | None = None,
        record: int | None = None,
        as_of: date | None = None,
    ) -> Asked:
        """`record` and `as_of` narrow the ledger to what the board is showing."""
        question, given = _tidied(question, given)
        try:
            return self._ask(question, given, record, as_of)
        except sqlite3.DatabaseError:
            self.library.discard()
            self.library = Library(self._paths, self._means.tell, self._means.progress)
            self._ledgers.library = self.library
        try:
            return self._ask(question, given, record, as_of)
        except sqlite3.DatabaseError as error:
            cause = f"the index could not be read ({error})"
            raise TitlechainError("ask", cause, "Set TITLECHAIN_HOME to another folder.") from None

    def _ask(
        self, question: str, given: str | None, record: int | None, as_of: date | None
    ) -> Asked:
        library, model = self.library, self._means.model
        # The checker never sees a reranker's order, so no label can depend on it.
        reranker = self._means.reranker if given is None else None
        ledger = consult(question, library, lambda day: self._ledgers.tracts(day or as_of, record))
        if given is not None or (model and model.only_where_held and ledger.claims):
            model = None
        address = Address(
            sources=library.root,
            decisions=self._ledgers.decisions,
            ledger=digest_of(ledger.claims) if ledger.claims else "",
            question=question,
            given=given,
            model=f"{model.settings.provider} {model.settings.model}" if model else "",
            reranker=reranker.identity if reranker else "",
            policy=POLICY,
        )
        if self._title and (kept := self._title.now().dossier.answers.get(address.key)):
            return Asked(kept.answer, address, replayed=True)
        inquiry = Inquiry(question, library, ledger, reranker.scores if reranker else None)
        answer = self._of_the_model(model, inquiry, address) if model else None
        if answer is None:
            address = replace(address, model="")
            answer = inquiry.composed() if given is None else inquiry.given(given)
        answer = replace(answer, key=address.key, notes=(*answer.notes, *self._left_out()))
        if self._title and self._means.by:
            recording.record(self._title, address, answer, self._means.by, self._means.tell)
        return Asked(answer, address)

    def _of_the_model(self, model: "Model", inquiry: Inquiry, address: Address) -> Answer | None:
        from titlechain.llm.wire import Question

        if not (passages := inquiry.offered().evidence):
            return inquiry.proposed([])
        shown = prompt.shown(inquiry.question, passages)
        reply = model.client.ask(
            Question(prompt.SYSTEM, shown, prompt.SCHEMA, address.key)
        ).result()
        model.answers.append(reply)
        if (claims := prompt.claims_of(reply.said.content)) is not None:
            return inquiry.proposed(claims)
        fault = reply.said.fault or "its reply was not a list of claims"
        self._means.tell(f"warning: the model gave no answer ({fault}), so none was used.")
        return None

    def _left_out(self) -> list[str]:
        errors = self.library.errors
        pages = [one for one in self.library.documents if one.indexed.unread]
        notes = [f"{Path(e.file).name} could not be read: {e.cause}." for e in errors]
        notes += [f"{Path(d.file).name} has unread pages: {d.indexed.unread}." for d in pages]
        more = [f"{len(notes) - 5} more files were not read in full."] * (len(notes) > 5)
        return [storable(note) for note in (*notes[:5], *more)]


def _tidied(question: str, given: str | None) -> tuple[str, str | None]:
    question = " ".join(storable(question).split())
    if not question and given is None:
        raise TitlechainError("ask", "the question is empty", 'Try "Who owns the minerals?".')
    if given is not None and not any(map(str.isalnum, given)):
        raise TitlechainError("ask", "the answer to check is empty", "Give its text, or none.")
    for what, text, most in (
        ("question", question, LONGEST_QUESTION),
        ("answer", given or "", LONGEST_ANSWER),
    ):
        if len(text) > most:
            raise TitlechainError("ask", f"the {what} is over {most:,} characters", "Shorten it.")
    return question, given and storable(given)
