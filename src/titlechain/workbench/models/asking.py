"""Putting a record's portions to the model, and halving any whose reply is cut short."""

import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import NamedTuple

import msgspec

from titlechain.llm.client import Answer
from titlechain.llm.wire import Question
from titlechain.reading.proposals.prompt import instructions, reply_schema
from titlechain.reading.proposals.proposal import Proposal, read_proposal
from titlechain.reading.proposals.subjects import Portion
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.models.model import Model


class Reply(NamedTuple):
    """`fault` says why there is no `proposal`."""

    portion: Portion
    answer: Answer
    proposal: Proposal | None
    fault: str | None


class Asking:
    """The calls start at once, and run while other files are read."""

    def __init__(self, model: Model, book: Rulebook, portions: Iterable[Portion]) -> None:
        self._model = model
        rulebook = hashlib.sha256(msgspec.json.encode(book.file)).hexdigest()
        self._question = Question(instructions(book), "", reply_schema(book), rulebook)
        self._asked = [self._ask(portion) for portion in portions]
        self.answers: list[Answer] = []

    def replies(self) -> Iterator[Reply]:
        for portion, future in self._asked:
            yield from self._settled(portion, future)

    def _ask(self, portion: Portion) -> tuple[Portion, Future[Answer]]:
        return portion, self._model.client.ask(self._question._replace(user=portion.text))

    def _settled(self, portion: Portion, future: Future[Answer]) -> Iterator[Reply]:
        answer = future.result()
        self.answers.append(answer)
        self._model.answers.append(answer)
        said, source = answer.said, portion.source
        if said.cut_short and (halves := portion.halves()):
            first = list(self._settled(*self._ask(halves[0])))
            yield from first
            # If even one entry is too long for the limit, more calls would only cost more.
            hopeless = any(reply.answer.said.cut_short for reply in first)
            rest = Reply(halves[1], answer, None, said.fault)
            yield from [rest] if hopeless else self._settled(*self._ask(halves[1]))
            return
        proposal = read_proposal(said.content, source.file, len(source)) if said.content else None
        fault = None if proposal else said.fault or "the reply has no usable list of entries"
        yield Reply(portion, answer, proposal, fault)
