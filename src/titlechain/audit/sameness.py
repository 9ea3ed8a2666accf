"""Whether two figures measure one thing in one sense. The gate asks this of every pair."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from titlechain.audit.amounts import COUNT, DATE, PERIODS, SHARE, Amount, agree
from titlechain.audit.claims import Quantity, Scope
from titlechain.audit.outline import Role
from titlechain.audit.scopes import NAME, TENSE, WHEN, Names, clash
from titlechain.audit.terms import NO_TERMS, Terms, overlap, stem, stems, terms_of
from titlechain.audit.wording import BREAK_EVEN
from titlechain.vocabulary import spellings

# A figure that leaves one of these unsaid may mean the only one that the document has.
_MAY_GO_UNSAID = frozenset({"basis", "money", "tax", "leverage", NAME, "compass", "setting"})
_USUAL = frozenset({"base case", "average", "actual", "full-time"})
_TIMELESS = frozenset(map(stem, ("capex", "raise", "valuation", "life", "term", "royalty", "payback")))
_HEADCOUNT, _PEOPLE = stem("headcount"), stem("people")
_MOST_RIVALS = 60


@cache
def _implied(dimension: str) -> Terms:
    listed = (words for words, name in spellings("audit", "implied").items() if name == dimension)
    return frozenset(stem(word) for words in listed for word in words.split())


def implied(amount: Amount) -> Terms:
    return _implied("money" if amount.is_money else amount.unit)


class Reading:
    """A quantity's words, less those that its unit or the document's subject makes idle."""

    def __init__(self, quantity: Quantity, names: Names) -> None:
        self.quantity, self.amount = quantity, quantity.amount
        idle = implied(self.amount) | stems("selves")
        label, owner = quantity.label - idle, quantity.owner - idle - names.titular
        self.noun = quantity.noun
        if self.noun == _PEOPLE and _HEADCOUNT in quantity.near:
            self.noun, label = _HEADCOUNT, label - {_PEOPLE} | {_HEADCOUNT}
        self.owner = owner - stems("neutral")
        self.label = label - stems("neutral") or label
        if not self.label - stems("vague"):  # "the capacity of the plant" is about the plant
            self.label, self.owner = self.label | (quantity.owner - idle), NO_TERMS
        self.core = self.label | self.owner
        self.near = quantity.near | self.core | quantity.label | self.amount.per
        self.around = self.near | terms_of(quantity.statement.section.title)
        carried = {a: v for a, v in quantity.setting.items() if a in ("scenario", WHEN) or a[0] == "#"}
        self.scope: Scope = carried | quantity.scope
        if quantity.statement.role is not Role.BODY:
            dated = {WHEN} if quantity.statement.role is Role.LOG and not quantity.is_dated else set()
            self.scope = {a: v for a, v in quantity.scope.items() if a not in {TENSE, *dated}}
            self.scope.pop("change", None)


class Sameness:
    def __init__(self, quantities: Iterable[Quantity], names: Names) -> None:
        self.readings = {quantity: Reading(quantity, names) for quantity in quantities}
        self._by_term: dict[tuple[str, str], list[Reading]] = defaultdict(list)
        for reading in self.readings.values():
            for term in reading.label if reading.quantity.statement.role is Role.BODY else ():
                self._by_term[reading.amount.unit, term].append(reading)

    def difference(self, first: Quantity, second: Quantity) -> str | None:
        """Why they are not one quantity, or None if they are."""
        one, other = self.readings[first], self.readings[second]
        if reason := self.other_sense(first, second):
            return reason
        if _justify_alike(one, other):
            return self._unsaid(one, other, TENSE) or self._unsaid(other, one, TENSE)
        return (
            self._other_thing(one, other) or self._unsaid(one, other) or self._unsaid(other, one)
        )

    def other_sense(self, first: Quantity, second: Quantity) -> str | None:
        """What both say outright that sets them apart."""
        one, other = self.readings[first], self.readings[second]
        if one.amount.unit != other.amount.unit:
            return "they are in different units"
        if first.is_former or second.is_former:
            return "one is an earlier or a compared value"
        axis = clash(first.setting | one.scope, second.setting | other.scope)
        if axis and Role.LOG not in (first.statement.role, second.statement.role):
            return f"they differ in {axis}"
        if axis := clash(one.scope, other.scope):
            return f"they differ in {axis}"
        return _other_rate(one, other)

    def _other_thing(self, one: Reading, other: Reading) -> str | None:
        shared = (one.core & other.near) | (other.core & one.near)
        shared = shared if one.core & other.core else NO_TERMS
        spread = _ratio(one.amount, other.amount)
        named = any(axis[0] == "#" for axis in one.scope.keys() & other.scope.keys())
        if not shared - stems("vague") and len(shared) + named < 2:
            return "they share no name"
        if spread > (12 if len(shared) > 1 else 6):
            return "they are of different orders"
        if one.amount.unit == COUNT and (reason := _other_count(one, other, shared, spread)):
            return reason
        if one.amount.unit == DATE and not (one.label & other.near and other.label & one.near):
            return "they date different events"
        ours, theirs = one.label - other.around, other.label - one.around
        if (ours and theirs) or (ours | theirs) & stems("attributes") - {stem("capacity")}:
            return "they have different names"
        if one.owner and other.owner and not (one.owner & other.around or other.owner & one.around):
            return "they belong to different things"
        if one.owner - other.around and other.owner - one.around and overlap(one.owner, other.owner):
            return "they belong to different things"
        for fuller, barer, extra in ((one, other, ours), (other, one, theirs)):
            if extra and (fuller.quantity.head in extra or len(extra) > len(shared)):
                return "they have different names"
            if extra and _adds_up(fuller) and not fuller.amount.per and len(shared) < 2:
                return "one is a part of the other"
            unmatched = extra | (fuller.owner - barer.around if not barer.owner else NO_TERMS)
            if unmatched and fuller.quantity.is_restricted and _adds_up(fuller) and len(shared) < 2:
                return "one is a part of the other"
            if unmatched and self._has_a_rival(fuller, barer, unmatched):
                return "the barer name could mean another figure"
        return None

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
            if axis == excused and values == {"hypothetical"}:
                continue
            if axis == NAME and values <= other.around:
                continue
            lasting = axis == WHEN and (one.label & _TIMELESS or _is_the_present(one) or excused)
            if not (axis in _MAY_GO_UNSAID or axis[0] == "#" or lasting):
                return f"only one is limited by {axis}"
            if axis[0] == "#" and _adds_up(one):
                return "one is a part of the other"
            if any(r.scope.get(axis, values) != values for r in self._others(one, other)):
                return f"only one is limited by {axis.lstrip('#')}"
        return None


def _is_the_present(reading: Reading) -> bool:
    words = reading.quantity.statement.words
    return bool(re.search(r"(?i)\bas (?:of|at)\b|\bsince\b|\bfounded\b", words)) and not re.search(
        r"\b(?:had|was|were|stood|employed|will)\b(?! founded)", words
    )


def _adds_up(reading: Reading) -> bool:
    return reading.amount.is_money or reading.amount.unit in (COUNT, "area", "net_acres")


def _ratio(one: Amount, other: Amount) -> float:
    if one.unit == DATE:
        return 1.0
    ours, theirs = (abs(a.high) / (PERIODS[a.period] if one.period and other.period else 1) for a in (one, other))
    return float(max(ours, theirs) / min(ours, theirs)) if ours and theirs else 2.0


def _other_rate(one: Reading, other: Reading) -> str | None:
    periods = {one.amount.period, other.amount.period} - {""}
    if len(periods) > 1 and (one.amount.unit == SHARE or not periods <= {"month", "quarter", "year"}):
        return "they are for different periods"
    ours, theirs = (r.amount.per - PERIODS.keys() for r in (one, other))
    if ours - other.near and theirs - one.near:
        return "they are rates of different things"
    unsaid = ours - other.near or theirs - one.near or bool(one.amount.period) != bool(other.amount.period)
    if unsaid and _ratio(one.amount, other.amount) > 1.9:
        return "only one is a rate"
    return None


def _other_count(one: Reading, other: Reading, shared: Terms, spread: float) -> str | None:
    if any(a.noun and a.noun not in b.core for a, b in ((one, other), (other, one))):
        return "they count different things"
    beyond_the_noun = (one.near & other.near) - {one.noun, other.noun}
    plain = one.core == other.core and not (one.noun and other.noun)
    whole = all(r.quantity.is_whole or not r.noun or r.noun == _HEADCOUNT for r in (one, other))
    if min(one.amount.low, other.amount.low) < 5 and len(shared) < 2 and not plain:
        return "small counts are of whatever is at hand"
    if not (plain or len(shared) > 1 or (spread < 1.7 and (whole or beyond_the_noun))):
        return "either may be some of the other"
    return None


def _justify_alike(one: Reading, other: Reading) -> bool:
    """The saves that justify an outlay and the saves needed to break even are one count."""
    ours, theirs = one.quantity.purpose, other.quantity.purpose
    if overlap(ours, theirs) < 0.66 or one.amount.unit == DATE or _ratio(one.amount, other.amount) > 12:
        return False
    if BREAK_EVEN not in ours and len(ours & theirs) < 2:
        return False
    if one.amount.unit == COUNT:
        nouns = {one.noun, other.noun} - {""}
        return len(nouns) < 2 or nouns <= stems("patrons") or bool(
            one.noun in other.near or other.noun in one.near
        )
    named = (one.label & other.label) - {BREAK_EVEN}
    if one.amount.is_money or one.amount.unit == SHARE:
        return bool(named - stems("vague")) and one.label - {BREAK_EVEN} == other.label - {BREAK_EVEN}
    return True
