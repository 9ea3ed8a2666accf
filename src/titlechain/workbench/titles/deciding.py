"""Recording a decision, if it makes sense in the file as it stands."""

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import asdict

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import storable
from titlechain.record.decisions import Choice, Settle, Withdraw
from titlechain.reports.content.scope import tract_name
from titlechain.store.errors import StaleError
from titlechain.store.events import Decided
from titlechain.store.title_file import to_write
from titlechain.values.names import fold
from titlechain.workbench.titles.changes import Change, changes
from titlechain.workbench.titles.checking import check_effect
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.resolving import resolved, resolved_for_the_file
from titlechain.workbench.titles.standing import Standing, Tract
from titlechain.workbench.titles.title import Title, log_places, timestamp

MAX_TEXT_CHARACTERS = 20_000
SHORTEST_HASH = 8


class Where(NamedTuple):
    """The tract meant: by words of its name or its file's, or by its record and part."""

    words: str | None = None
    record: int | None = None
    part: int | None = None
    as_of: date | None = None


class Outcome(NamedTuple):
    event: Decided
    changes: list[Change]
    head: str


def decide(
    title: Title, choice: Choice, by: str, reason: str, where: Where, head: str | None = None
) -> Outcome:
    """`head` is the hash that the examiner last saw. If the log has grown since, it is refused."""
    name, reason = str(title.path), checked_reason(title, reason, by)
    if any(0xD800 <= ord(c) <= 0xDFFF for c in _texts(choice)):
        raise TitlechainError(name, "the decision has text that is not UTF-8", "Type it again.")
    title.now()  # a missing file is an error, and the slow first reading takes no lock
    with to_write(title.path) as file:
        before = title.within(file)
        check_head(before, head)
        was = before.tracts()
        record, choice = _placed(choice, before, where)
        event = decided_event(before.dossier, choice, record, by, reason)
        log_places(file, before, by)
        file.append(event)
        log_places(file, title.within(file), by)
        after = title.within(file)
        check_effect(event, before, after)
        return Outcome(event, changes(was, after.tracts()), file.head)


def checked_reason(title: Title, reason: str, by: str) -> str:
    reason = storable(reason).strip()
    if not reason or len(reason) + len(by) > MAX_TEXT_CHARACTERS:
        cause = "the reason is too long" if reason else "the decision has no reason"
        raise TitlechainError(
            str(title.path), cause, "Say briefly why, for whoever reads the report."
        )
    return reason


def check_head(standing: Standing, head: str | None) -> None:
    if head is not None and not standing.dossier.head.startswith(checked_hash(head)):
        last = standing.dossier.log[-1].event
        cause = f"it has changed since you looked ({last.by}: {last.summary.rstrip('.')})"
        raise StaleError(standing.file, cause, "Nothing was recorded. Look again, and then decide.")


def _texts(choice: Choice) -> str:
    return json.dumps(asdict(choice), ensure_ascii=False, default=str)


def checked_hash(text: str) -> str:
    digits = text.strip().lower()
    if len(digits) < SHORTEST_HASH or digits.strip("0123456789abcdef"):
        next_step = (
            f"Give the head hash from a report, or its first {SHORTEST_HASH} digits or more."
        )
        raise TitlechainError("head", f'"{text}" is not a hash', next_step)
    return digits


def decided_event(
    dossier: Dossier, choice: Choice, record: int | None, by: str, reason: str
) -> Decided:
    earlier = (
        decision.id
        for decision in dossier.in_force
        if (decision.record, decision.choice.subject) == (record, choice.subject)
    )
    return Decided(
        at=timestamp(),
        by=by,
        summary=choice.summary,
        id=f"D{len(dossier.decisions) + 1}",
        reason=reason,
        record=record,
        supersedes=choice.decision if isinstance(choice, Withdraw) else next(earlier, None),
        choice=choice,
    )


def tracts_meant(standing: Standing, where: Where) -> list[Tract]:
    tracts = [t for t in standing.tracts(where.as_of) if where.record in (None, t.record)]
    meant = tracts if where.part is None else tracts[where.part : where.part + 1]
    if where.words is not None:
        wanted = fold(where.words)
        named = [(t, [tract_name(t.examination), *t.examination.sources]) for t in meant]
        meant = [t for t, names in named if wanted in map(fold, names)] or [
            t for t, names in named if any(wanted in fold(name) for name in names)
        ]
    if not meant:
        cause = f'no tract is called "{where.words}"' if where.words else "it has no such tract"
        next_step = f"Give one of: {_names(tracts)}." if tracts else "Add a source first."
        raise TitlechainError(standing.file, cause, next_step)
    return meant


def record_meant(standing: Standing, words: str) -> int:
    tracts = tracts_meant(standing, Where(words))
    if len({tract.record for tract in tracts}) > 1:
        raise _which_tract(standing, tracts)
    return tracts[0].record


def _which_tract(standing: Standing, tracts: Sequence[Tract]) -> TitlechainError:
    next_step = f"Say which with --tract, by its name or its file's: {_names(tracts)}."
    return TitlechainError(standing.file, "this fits more than one tract", next_step)


def _names(tracts: Sequence[Tract]) -> str:
    return "; ".join(tract_name(tract.examination) for tract in tracts[:20])


def _placed(choice: Choice, standing: Standing, where: Where) -> tuple[int | None, Choice]:
    """The choice in the record's own terms, and the one record in which it makes sense."""
    if choice.of_the_whole_file:
        return None, resolved_for_the_file(choice, standing)
    tracts = tracts_meant(standing, where)
    if not isinstance(choice, Settle):
        tracts = list({tract.record: tract for tract in tracts}.values())
    fitting: list[tuple[Tract, Choice]] = []
    errors = []
    for tract in tracts:
        try:
            fitting.append((tract, resolved(choice, standing, tract)))
        except TitlechainError as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    first, meant = fitting[0]
    if any((tract.record, other) != (first.record, meant) for tract, other in fitting):
        raise _which_tract(standing, [tract for tract, _ in fitting])
    return first.record, meant
