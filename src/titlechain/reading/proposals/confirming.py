"""A proposed entry, checked against its lines and against what the rules read there."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from titlechain.evidence.passage import Passage
from titlechain.grammar.parties import parse_side
from titlechain.reading.drafts import Field
from titlechain.reading.proposals.locating import Cited, proposed_date, proposed_share
from titlechain.reading.proposals.notes import FIELD_NAMES, Doubt, Outcome, not_found, quoted
from titlechain.reading.proposals.numbered import NumberedLines
from titlechain.reading.proposals.proposal import ProposedEntry
from titlechain.record.examination import EntryResult
from titlechain.record.instruments import Entry
from titlechain.record.kinds import SUCCESSIONS, InstrumentClass
from titlechain.record.parties import Side
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import parse_date
from titlechain.values.names import fold

_DRAFT_FIELDS = {"executed_on": Field.EXECUTED, "recorded_on": Field.RECORDED}
_SIDES = ("grantor", "grantee")


class Confirmed(NamedTuple):
    outcomes: dict[str, Outcome]
    fills: dict[Field, Passage]
    doubts: list[Doubt]


def names_the_side(proposed: str, side: Side) -> bool:
    """Naming fewer of them is no disagreement, since the rules' fuller reading is the one used."""
    if fold(proposed) and f" {fold(proposed)} " in f" {fold(side.printed)} ":
        return True
    known = {name.key for party in side.parties for name in (party.name, party.principal)}
    parties = parse_side(proposed).parties
    return bool(parties) and all(known & {party.name.key, party.principal.key} for party in parties)


def confirm(
    proposed: ProposedEntry,
    entry: Entry,
    derived: Sequence[EntryResult],
    source: NumberedLines,
    own_lines: set[int],
    labels: LabelTable,
) -> Confirmed:
    """`derived` is the entry as the engine gave it, in each tract that has it."""
    cited = Cited(source.passage(proposed.lines & own_lines))
    whole = Cited(source.passage(own_lines))
    result = Confirmed({}, {}, [])
    for field, value in proposed.values.items():
        if field == "recites":  # checked once every entry has its id
            continue
        spans = entry.evidence.get(field, ())
        agrees = _agrees(field, value, entry, derived)
        read_there = bool(source.numbers(spans) & proposed.lines) if spans else bool(cited.text)
        found = _is_found(field, value, cited, labels)
        outcome: Outcome = "not found"
        if agrees and (read_there or found):
            outcome = "agrees"
        elif found and (fill := _fill(field, proposed, entry, whole)):
            outcome = "accepted"
            result.fills.update([fill])
        elif found:
            outcome = "differs"
            name = FIELD_NAMES.get(field, field)
            why = f"The model reads the {name} as {quoted(value)}. The rules' reading is shown."
            result.doubts.append(Doubt("model_differs", why, spans or cited.words.spans))
        else:
            result.doubts.append(not_found(field, value, spans or cited.words.spans))
        result.outcomes[field] = outcome
    return result


def _agrees(field: str, value: str, entry: Entry, derived: Sequence[EntryResult]) -> bool:
    if field in _SIDES:
        return names_the_side(value, getattr(entry, field))
    if field in _DRAFT_FIELDS:
        day = proposed_date(value)
        return day is not None and day == getattr(entry, field)
    if field == "interest":
        stated = [portion.share.value for portion in entry.terms.grants if portion.share]
        share = proposed_share(value)
        return share is not None and share in (
            *(stated or [Fraction(1)]),
            *(one.interest for one in derived),
        )
    classes = {entry.instrument_class, *(one.instrument_class for one in derived)}
    return value.lower() in classes or (entry.kind in SUCCESSIONS and value == "succession")


def _is_found(field: str, value: str, cited: Cited, labels: LabelTable) -> bool:
    if field in _SIDES:
        return bool(cited.name(value))
    if field in _DRAFT_FIELDS:
        return cited.date(field, value) is not None
    if field == "interest":
        return cited.share(value) is not None
    kind = cited.kind(labels, [])
    return kind is not None and kind[2] == value.lower() != InstrumentClass.UNKNOWN


def _fill(
    field: str, proposed: ProposedEntry, entry: Entry, whole: Cited
) -> tuple[Field, Passage] | None:
    """Only what the rules left empty, and only where the entry leaves no other choice."""
    values = proposed.values
    if field in _SIDES and not getattr(entry, field).parties:
        sides = whole.sides(values.get("grantor", ""), values.get("grantee", ""))
        return sides and (Field(field), whole.words.cut(*sides[_SIDES.index(field)]))
    if field not in _DRAFT_FIELDS or getattr(entry, field):
        return None
    other = entry.recorded_on if field == "executed_on" else entry.executed_on
    open_dates = [item for item in whole.dates_for(field) if item.when.exact != other]
    if {item.when.exact for item in open_dates} != {proposed_date(values[field])}:
        return None
    words = whole.words.cut(open_dates[0].start, open_dates[0].end)
    when = parse_date(words.text)
    return (
        (_DRAFT_FIELDS[field], words) if when and when.exact == open_dates[0].when.exact else None
    )
