"""Whether two figures measure one thing in one sense. The gate asks this of every pair."""

import re
from collections import defaultdict
from collections.abc import Iterable

from titlechain.audit.amounts import COUNT, DATE, PERIODS, SHARE, agree
from titlechain.audit.claims import Quantity
from titlechain.audit.echoes import Echoes
from titlechain.audit.events import Event, are_one_event
from titlechain.audit.outline import Role
from titlechain.audit.pairs import (
    adds_up,
    are_worded_alike,
    date_one_event,
    have_other_subjects,
    is_taken_from,
    is_the_present,
    justify_alike,
    other_count,
    other_rate,
    refers_back,
    spread_of,
)
from titlechain.audit.readings import WHOLE, Reading
from titlechain.audit.scopes import FRONTED, NAME, TENSE, WHEN, Names, clash, scope_of
from titlechain.audit.terms import NO_TERMS, Terms, overlap, stem, stems

# A figure that leaves one of these unsaid may mean the only one that the document has.
_MAY_GO_UNSAID = frozenset({"basis", "money", "tax", "leverage", "era", "spending", NAME})
# These may go unsaid too, unless the figure that has one could be a part of the other.
_OF_A_PART = frozenset(
    {
        "order",
        "days",
        "compass",
        "season",
        "setting",
        "place",
        "direction",
        "statistic",
        "stage",
        NAME,
    }
)
_NEVER_UNSAID = frozenset({TENSE, "scenario", "change", "increment", "part"})
_USUAL = frozenset({"base case", "average", "actual", "full-time"})
_TIMELESS = frozenset(
    map(stem, ("capex", "raise", "valuation", "life", "term", "royalty", "payback"))
)
_FORMERLY = re.compile(
    r"(?i)\b(?:original|previous|initial|former|earlier|at first|(?-i:once)|was to|was due"
    r"|was (?:plann"
    r"|schedul))"
)
_A_PART = "one is a part of the other"
_MOST_RIVALS = 60


class Sameness:
    def __init__(self, quantities: Iterable[Quantity], names: Names) -> None:
        self.readings = {
            one: Reading(one, names) for one in quantities if one.statement.is_in_words
        }
        self.echoes = Echoes(self.readings.values())
        self._by_term: dict[tuple[str, str], list[Reading]] = defaultdict(list)
        self._near: dict[tuple[str, str], list[Reading]] = defaultdict(list)
        self._events: dict[str, list[Event]] = defaultdict(list)
        for reading in self.readings.values():
            if event := reading.quantity.event:
                self._events[event.kind].append(event)
            for term in reading.near:
                self._near[reading.amount.unit, term].append(reading)
            for term in reading.label if reading.quantity.statement.role is Role.BODY else ():
                self._by_term[reading.amount.unit, term].append(reading)

    def difference(self, first: Quantity, second: Quantity) -> str | None:
        """Why they are not one quantity, or None if they are."""
        one, other = self.readings[first], self.readings[second]
        if reason := self.other_sense(first, second):
            return reason
        if first.event and second.event and self._date_one_named_event(one, other):
            return None
        if justify_alike(one, other):
            return self._unsaid(one, other, TENSE) or self._unsaid(other, one, TENSE)
        if is_taken_from(one, other) or is_taken_from(other, one):
            return _A_PART
        reason = self._other_thing(one, other)
        part = reason == _A_PART and spread_of(one.amount, other.amount) > 1.3
        if reason and not part and not self.echoes.doubt(one, other):
            reason = None
        if not reason and have_other_subjects(one, other):
            reason = "they are said of different things"
        if reason:
            return reason
        repeated = (refers_back(one) or refers_back(other)) and not self.echoes.doubt(one, other)
        if repeated and not _NEVER_UNSAID & {*one.scope, *other.scope}:
            return None
        return self._unsaid(one, other) or self._unsaid(other, one)

    def _date_one_named_event(self, one: Reading, other: Reading) -> bool:
        ours, theirs = one.quantity.event, other.quantity.event
        if not (ours and theirs and are_one_event(ours, theirs)):
            return False
        barer, fuller = sorted((ours, theirs), key=lambda event: len(event.thing))
        rivals = barer.thing != fuller.thing and any(
            are_one_event(barer, third) and not are_one_event(fuller, third)
            for third in self._events[ours.kind][:_MOST_RIVALS]
        )
        limits = [
            {axis for axis in r.scope if axis == "scenario" or axis[0] == "#"} for r in (one, other)
        ]
        former = any(
            _FORMERLY.search(r.quantity.statement.words[: r.amount.start]) for r in (one, other)
        )
        specified = one.quantity.statement.document.is_a_specification
        return not (rivals or former or specified or limits[0] != limits[1])

    def other_sense(self, first: Quantity, second: Quantity) -> str | None:
        """What both say outright that sets them apart."""
        one, other = self.readings.get(first), self.readings.get(second)
        if not (one and other):
            return None
        if one.amount.unit != other.amount.unit:
            return "they are in different units"
        if first.is_former or second.is_former:
            return "one is an earlier or a compared value"
        axis = clash(first.setting | one.scope, second.setting | other.scope)
        if axis and Role.LOG not in (first.statement.role, second.statement.role):
            return f"they differ in {axis}"
        if axis := clash(one.scope, other.scope):
            return f"they differ in {axis}"
        return other_rate(one, other)

    def _other_thing(self, one: Reading, other: Reading) -> str | None:
        spread = spread_of(one.amount, other.amount)
        named = any(axis[0] == "#" for axis in one.scope.keys() & other.scope.keys())
        if one.is_acreage and other.is_acreage:
            return None if spread < (2.1 if named else 1.3) else "they are different lands"
        shared = (
            (one.core & other.near) | (other.core & one.near) if one.core & other.core else NO_TERMS
        )
        alone = self._stand_alone(one, other) and spread < 1.7
        shared = shared or (
            (one.core & other.near) | (other.core & one.near) if alone else NO_TERMS
        )
        shared |= (one.amount.per & other.amount.per) - PERIODS.keys() if shared else NO_TERMS
        headed = (
            alone
            and one.quantity.head == other.quantity.head
            and one.amount.unit not in (COUNT, DATE, SHARE)
            and not one.amount.is_money
        )
        headed |= (
            alone and one.core == other.core and bool(one.amount.period and other.amount.period)
        )
        if not shared or (not shared - stems("vague") and len(shared) + named + headed < 2):
            return "they share no name"
        if spread > (12 if len(shared) > 1 else 6) or (shared == WHOLE and spread > 1.5):
            return "they are of different orders"
        if one.quantity.statement.document.is_a_specification and not are_worded_alike(one, other):
            return "a specification's figures are compared only under one name"
        if one.quantity.is_of_a_base and other.quantity.is_of_a_base:
            ours, theirs = (r.near - r.core for r in (one, other))
            if ours and theirs and overlap(ours, theirs) < 0.5:
                return "they are different parts of one whole"
        if one.amount.unit == COUNT and (reason := other_count(one, other, shared, spread)):
            return reason
        if one.amount.unit == DATE and not date_one_event(one, other):
            return "they date different events"
        ours, theirs = (
            one.label - other.around - {one.noun},
            other.label - one.around - {other.noun},
        )
        loosely = len(shared - stems("vague")) > 2 and len(ours | theirs) == 2 and spread < 1.5
        if (ours and theirs and not loosely) or (ours & one.measures) or (theirs & other.measures):
            return "they have different names"
        if one.owner - other.around and other.owner - one.around:
            by_chance = (
                len(shared) > 1
                and not overlap(one.owner, other.owner)
                and (one.owner & other.around or other.owner & one.around)
            )
            if not by_chance:
                return "they belong to different things"
        for fuller, barer, extra in ((one, other, ours), (other, one, theirs)):
            physical = (
                alone
                and one.amount.unit not in ("time", COUNT, SHARE, DATE)
                and not one.amount.is_money
            )
            if (
                extra
                and not physical
                and (
                    (fuller.quantity.head in extra and len(shared) < 2)
                    or len(extra) > len(shared) + alone
                )
            ):
                return "they have different names"
            unmatched = extra | (fuller.owner - barer.around)
            smaller = (
                adds_up(fuller)
                and (fuller.noun or fuller.amount.unit != COUNT)
                and not fuller.amount.per - PERIODS.keys()
                and fuller.amount.low < barer.amount.low
            )
            restricted = fuller.quantity.is_restricted and (spread > 1.3 or "revenu" in shared)
            if smaller and len(shared) < 2 and (extra or (unmatched and restricted)):
                return "one is a part of the other"
            if unmatched and self._has_a_rival(fuller, barer, unmatched):
                return "the barer name could mean another figure"
        return None

    def _stand_alone(self, one: Reading, other: Reading) -> bool:
        """No third value of this unit has the words that these two share."""
        common = (one.core & other.near) | (other.core & one.near)
        common = common - stems("vague") or common
        lists = [self._near.get((one.amount.unit, term), []) for term in sorted(common)]
        found = min(lists, key=len, default=[])
        return 0 < len(found) < _MOST_RIVALS and all(
            agree(r.amount, one.amount) or agree(r.amount, other.amount) or not common <= r.near
            for r in found
        )

    def _others(self, one: Reading, other: Reading) -> list[Reading]:
        common = one.label & other.near
        lists = [self._by_term.get((one.amount.unit, term), []) for term in sorted(common)]
        found = min(lists, key=len, default=[])[:_MOST_RIVALS]
        return [r for r in found if r is not one and r is not other and common <= r.near]

    def _has_a_rival(self, fuller: Reading, barer: Reading, extra: Terms) -> bool:
        return any(
            not extra & rival.near
            and rival.core - fuller.near - barer.near
            and not agree(rival.amount, fuller.amount)
            and not rival.scope.keys() - fuller.scope.keys() - {NAME}
            for rival in self._others(fuller, barer)
        )

    def _unsaid(self, one: Reading, other: Reading, excused: str = "") -> str | None:
        """A year, a scenario or a tract that only `one` states."""
        for axis, values in one.scope.items():
            if axis in other.scope or axis in other.quantity.setting or values <= _USUAL:
                continue
            if axis.startswith(FRONTED):
                continue
            if axis.startswith("given ") and values <= {"with", "after"}:
                continue
            if axis == excused and values == {"hypothetical"}:
                continue
            numbered = any(one_axis[0] == "#" for one_axis in one.scope.keys() & other.scope.keys())
            if axis == NAME and (numbered or values <= other.around):
                continue
            if (
                axis[0] == "#"
                and other.quantity.statement.words.count(f"{axis[1:].title()} {min(values)}")
                and len(other.quantity.statement.amounts) == 1
            ):
                continue
            lasting = axis == WHEN and (one.label & _TIMELESS or is_the_present(one) or excused)
            incidental = axis in _OF_A_PART and not _is_in_the_name(one, axis)
            if not (axis in _MAY_GO_UNSAID or incidental or axis[0] == "#" or lasting):
                return f"only one is limited by {axis}"
            smaller = one.amount.low < other.amount.low and not one.amount.per - PERIODS.keys()
            if (
                (axis[0] == "#" or axis in _OF_A_PART)
                and adds_up(one)
                and smaller
                and spread_of(one.amount, other.amount) > 1.3
            ):
                return "one is a part of the other"
            if any(r.scope.get(axis, values) != values for r in self._others(one, other)):
                return f"only one is limited by {axis.lstrip('#')}"
        return None


def _is_in_the_name(reading: Reading, axis: str) -> bool:
    """ "winter demand" and "demand in winter", where "each winter we recall the outage" is not."""
    words, amount = reading.quantity.statement.words, reading.amount
    if reading.is_acreage and axis == "compass":
        return False  # a township's bearing
    after = re.match(
        r"(?: \S+){0,2}(?:(?: \w+){0,3} (?:in|on|at|during)(?: \S+){1,3})?", words[amount.end :]
    )
    near = [*words[: amount.start].split()[-4:], after[0] if after else ""]
    opening = re.match(r"(?:In|At|On|During) (?:the )?\w+,", words)
    said = f"{reading.quantity.subject} {' '.join(near)} {opening[0] if opening else ''}"
    return not reading.quantity.statement.is_prose or axis in scope_of(said)
