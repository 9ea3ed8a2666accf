"""One record, read by the rules and then with a model's proposals that pass the gate."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.evidence.notices import Finding, Hold, TitlechainError
from titlechain.llm.client import Answer
from titlechain.reading.drafts import Outline
from titlechain.reading.proposals.identities import check_alias, check_root
from titlechain.reading.proposals.locating import Cited
from titlechain.reading.proposals.notes import FIELD_NAMES, Doubt, not_found
from titlechain.reading.proposals.proposal import entry_id
from titlechain.reading.proposals.rechecking import Checked, Recheck
from titlechain.reading.proposals.subjects import Subject
from titlechain.reading.revisions import Revision
from titlechain.record.examination import EntryResult, Examination
from titlechain.record.instruments import Entry, Record
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.models.asking import Asking, Reply
from titlechain.workbench.models.model import Model
from titlechain.workbench.models.side_by_side import Claim, side_by_side

_NEXT_STEPS = {
    "model_unverified": "Read the lines. To leave the model out, examine with --reader rules.",
    "model_differs": "Read the lines, and correct the entry in a title file if the model is right.",
    "model_omitted": "Read the lines, and add what is missing.",
    "model_failed": "Mend that and run it again, or examine with --reader rules.",
}


class Readers(NamedTuple):
    """The ordinary readers and the engine, which do everything that follows from the drafts."""

    read: Callable[[Outline | None, Revision], Record]
    examine: Callable[[Record], list[Examination]]


class Consultation:
    """`unread` is the rules' error, for a source in which they found no record."""

    def __init__(
        self,
        model: Model,
        book: Rulebook,
        subject: Subject,
        readers: Readers,
        unread: TitlechainError | None = None,
    ) -> None:
        self._model, self._book, self._subject = model, book, subject
        self._readers, self._unread = readers, unread
        self._by_rules = readers.examine(subject.record) if subject.record else []
        held = {hold.entry for result in self._by_rules for hold in result.holds}
        everything = not model.only_where_held or not subject.record or None in held
        self._portions = list(subject.portions(None if everything else set(filter(None, held))))
        self._asking = Asking(model, book, self._portions)

    @property
    def answers(self) -> list[Answer]:
        return self._asking.answers

    def outcomes(self) -> list[Examination | TitlechainError]:
        if not self._portions:
            return [self._unread] if self._unread else list(self._by_rules)
        replies = list(self._asking.replies())
        try:
            return list(self._rechecked(replies))
        except TitlechainError as error:
            return [error]
        except Exception as error:  # the replies are saved, and the rules' reading must not be lost
            fault = f"its reply could not be rechecked, which is a defect ({error!r})"
            failed = [reply._replace(proposal=None, fault=fault) for reply in replies]
            return list(self._rechecked(failed)) if self._subject.record else [self._failure(fault)]

    def _failure(self, fault: str) -> TitlechainError:
        error = self._unread or TitlechainError("", "", "")
        cause = f"{error.cause}; nor did the model read it: {fault}"
        return TitlechainError(error.file, cause, error.next_step, error.place)

    def _rechecked(self, replies: list[Reply]) -> Iterator[Examination]:
        derived: dict[str, list[EntryResult]] = defaultdict(list)
        for result in self._by_rules:
            for entry in result.entries:
                derived[entry.entry].append(entry)
        recheck = Recheck(self._subject, derived, self._book.labels)
        for reply in replies:
            if reply.proposal:
                recheck.check(reply.portion, reply.proposal.entries)
        faults = list(dict.fromkeys(reply.fault for reply in replies if reply.fault))
        record, checked = self._read(recheck, faults)
        _check_citations(checked)
        doubts = [(entry, doubt) for one, entry in checked for doubt in one.doubts]
        doubts += [
            (None, Doubt("model_failed", f"The model gave no reading: {f}.")) for f in faults
        ]
        claims = list(self._identities(replies, record))
        doubts += [(None, claim.doubt) for claim in claims if claim.doubt]
        record.holds += dict.fromkeys(
            Hold(
                doubt.code,
                entry.id if entry else None,
                doubt.why,
                _NEXT_STEPS[doubt.code],
                doubt.evidence,
            )
            for entry, doubt in doubts
        )
        record.findings += filter(None, (_accepted(one, entry) for one, entry in checked))
        usage = self._model.usage(self._asking.answers)
        for result in self._readers.examine(record):
            reading = side_by_side(
                self._model.settings,
                usage,
                replies,
                self._subject,
                self._by_rules,
                checked,
                claims,
                result,
            )
            yield replace(result, model=reading)

    def _read(
        self, recheck: Recheck, faults: list[str]
    ) -> tuple[Record, list[tuple[Checked, Entry | None]]]:
        """The record, and each checked entry with the entry of that record that it became."""
        subject, checked = self._subject, recheck.checked
        outline = None
        if subject.outline or not subject.record:
            outline, passed_over = recheck.amended()
            checked = [*checked, *passed_over]
        if not subject.record and not (outline and outline.drafts):
            doubts = (
                doubt.why.rstrip(".") for one in checked for doubt in one.doubts if one.proposed
            )
            raise self._failure(next(iter([*faults, *doubts]), "it lists no entries"))
        record = self._readers.read(outline, recheck.revision)
        made = {id(draft): n for n, draft in enumerate(outline.drafts if outline else ())}
        positions = (made[id(one.draft)] if one.draft else one.position for one in checked)
        entries = [None if n is None else record.entries[n] for n in positions]
        return record, list(zip(checked, entries, strict=True))

    def _identities(self, replies: Sequence[Reply], record: Record) -> Iterator[Claim]:
        seen = set()
        for reply in replies:
            for alias in reply.proposal.aliases if reply.proposal else ():
                sent = {*reply.portion.header, *reply.portion.lines}
                if alias not in seen and (not alias.lines or alias.lines & sent):
                    seen.add(alias)
                    outcome, doubt = check_alias(alias, reply.portion.source, record)
                    yield Claim("alias", " = ".join(alias.names), outcome, doubt)
        # From part of a record, a model can know the root only if the header states it.
        first = replies[0]
        shown = {block.position for block in first.portion.blocks}
        saw_it_all = len(replies) == 1 and shown >= set(range(len(self._subject.entries)))
        if first.proposal and first.proposal.root_owner and (saw_it_all or record.caption.opening):
            roots = [one.root_owner for one in self._readers.examine(record) if one.root_owner]
            header = Cited(first.portion.source.passage(first.portion.header))
            outcome, doubt = check_root(first.proposal.root_owner, roots, record, header)
            yield Claim("root_owner", first.proposal.root_owner, outcome, doubt)


def _check_citations(checked: Sequence[tuple[Checked, Entry | None]]) -> None:
    """The engine follows the references that the source prints, whatever the model says."""
    ours: dict[str, set[str]] = defaultdict(set)
    for one, entry in checked:
        if one.proposed and entry:
            ours[one.proposed.entry].add(entry.id)
    for one, entry in checked:
        if entry and one.proposed and (said := one.proposed.values.get("recites")):
            cited = {citation.entry or "ABSENT" for citation in entry.citations}
            # It cannot know that an entry in another portion has the reference.
            unseen = said.upper() == "ABSENT" and bool(cited)
            agrees = cited & {entry_id(said), *ours.get(entry_id(said), ())} or unseen
            one.outcomes["recites"] = "agrees" if agrees else "not found"
            one.doubts += [] if agrees else [not_found("recites", said, ())]


def _accepted(one: Checked, entry: Entry | None) -> Finding | None:
    fields = [FIELD_NAMES.get(f, f) for f, outcome in one.outcomes.items() if outcome == "accepted"]
    if not (entry and fields):
        return None
    what = "this entry" if one.draft else f"the {' and the '.join(fields)}"
    why = f"The rules did not read {what}. A model pointed to the words, and they were checked."
    return Finding("model_read", (entry.id,), why)
