"""Two figures judged by the rare words around them, where their own names do not decide."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

from titlechain.audit.amounts import COUNT, DATE, SHARE, agree
from titlechain.audit.events import is_another_time, kinds_in
from titlechain.audit.outline import Outline
from titlechain.audit.pairs import refers_back, spread_of
from titlechain.audit.propositions import phrase_after
from titlechain.audit.readings import Reading, implied
from titlechain.audit.surroundings import Rarity, Surroundings, are_contrasted, surroundings
from titlechain.audit.terms import Terms, stems, terms_of

_DIMENSION = re.compile(r"[ -](high|tall|wide|long|deep|thick|apart|away|across)\b")
_MOST_RIVALS = 60
_WIDEST_SPREAD = 3.1
_FARTHEST_DAYS = 2000


class Echoes:
    """The more figures of a unit a document has, the more two of them must share."""

    def __init__(self, readings: Iterable[Reading]) -> None:
        self._around: dict[Reading, Surroundings] = {}
        self._rarity: dict[Outline, Rarity] = {}
        self._by_term: dict[tuple[Outline, str, str], list[Reading]] = defaultdict(list)
        self._crowd: Counter[tuple[Outline, str]] = Counter()
        for reading in readings:
            document, unit = reading.quantity.statement.document, reading.amount.unit
            if document.is_a_specification:
                continue
            if document not in self._rarity:
                self._rarity[document] = Rarity(document.statements)
            self._around[reading] = around = _around(reading)
            self._crowd[document, unit] += reading.quantity.statement.is_prose
            for term in around.clause:
                self._by_term[document, unit, term].append(reading)

    def terms(self, reading: Reading) -> Terms:
        return self._around[reading].clause if reading in self._around else frozenset()

    def doubt(self, one: Reading, other: Reading) -> str | None:
        """Why the words around two figures do not make them one, or None if they do."""
        first, second = one.quantity.statement, other.quantity.statement
        if first.document is not second.document or one not in self._around:
            return "they share no name"
        ours, theirs = self._around[one], self._around[other]
        shared = ours.clause & theirs.clause
        if not (shared & ours.close and shared & theirs.close) or first.is_near(second):
            return "they share no name"
        bases = _base(one), _base(other)
        if bases[0] - bases[1] and bases[1] - bases[0]:
            return "they are shares of different things"
        if _is_a_portion(one, other) or _is_a_portion(other, one):
            return "one is a part of the other"
        if not _are_of_a_size(one, other):
            return "they are of different orders"
        if are_contrasted(ours, theirs) or _measure_apart(one, other, ours, theirs):
            return "they have different names"
        rarity = self._rarity[first.document]
        weight = rarity.shared(ours, theirs)
        unshared = min(len(ours.close - theirs.passage), len(theirs.close - ours.passage))
        # "All 22 vans" and "the shutdown of May 4" take for granted that there is only one.
        granted = any(_takes_for_granted(r, shared) for r in (one, other))
        named = any(
            {word, head} <= r.label and theirs.modifiers.get(head) == word
            for head, word in ours.modifiers.items()
            for r in (one, other)
        )
        unshared = 0 if named else unshared
        if not granted and all(r.label and not r.label & shared for r in (one, other)):
            return "they have different names"
        if not granted and unshared and len(shared) + len(ours.close & theirs.close) < 4:
            return "each says something else of the thing that they share"
        unshared = -1 if granted else unshared
        crowd = max(self._crowd[first.document, one.amount.unit], 2)
        if weight < 0.5 + 0.45 * log(crowd) ** 2 + unshared:
            return "they share too few words"
        if self._has_a_rival(one, other, shared, weight):
            return "the words they share could mean another figure"
        return None

    def _has_a_rival(self, one: Reading, other: Reading, shared: Terms, weight: float) -> bool:
        document = one.quantity.statement.document
        rarity = self._rarity[document]
        thirds = self._by_term[document, one.amount.unit, max(sorted(shared), key=rarity.of)]
        return len(thirds) > _MOST_RIVALS or any(
            not (agree(third.amount, one.amount) or agree(third.amount, other.amount))
            and not third.quantity.is_former
            and _are_of_a_size(third, one)
            and min(rarity.shared(self._around[third], self._around[r]) for r in (one, other))
            >= 0.9 * weight
            for third in thirds
        )


def _around(reading: Reading) -> Surroundings:
    quantity, amount = reading.quantity, reading.amount
    statement = quantity.statement
    if not statement.is_prose:
        return Surroundings(reading.core, reading.near, reading.around, {}, {})
    within = frozenset() if statement.words.startswith(", when ", amount.end) else reading.near
    found = surroundings(statement, amount.start, amount.end, within)
    kinds = kinds_in(statement.words, amount) if amount.unit == DATE else frozenset()
    idle = implied(amount) - {reading.noun}
    return found._replace(
        close=(found.close | reading.core & found.clause | kinds) - idle,
        clause=(found.clause | kinds) - idle,
        passage=found.passage | kinds,
    )


def _takes_for_granted(reading: Reading, shared: Terms) -> bool:
    quantity = reading.quantity
    if reading.amount.unit != DATE:
        anchor = quantity.anchor or (reading.core if refers_back(reading) else frozenset())
        return len(anchor & shared) > (reading.amount.unit == SHARE)
    before = quantity.statement.words[: reading.amount.start]
    named = re.search(r"(?i)\b(?:the|its|our) ((?:[\w'-]+ ){1,2})(?:of|on|in) $", before)
    return bool(named and (terms_of(named[1]) | kinds_in(before, reading.amount)) & shared)


def _is_a_portion(one: Reading, other: Reading) -> bool:
    """ "30 buses" beside "our 48 buses"."""
    quantity, amount = one.quantity, one.amount
    if amount.low >= other.amount.low or amount.unit in (DATE, SHARE) or quantity.is_whole:
        return False
    close = spread_of(amount, other.amount) < 1.3
    return bool(one.noun and other.quantity.is_whole) and not close


def _base(reading: Reading) -> Terms:
    rest = reading.quantity.statement.words[reading.amount.end :]
    of_something = reading.amount.unit == SHARE and rest.startswith(" of ")
    return terms_of(phrase_after(rest[4:]) if of_something else "")


def _are_of_a_size(one: Reading, other: Reading) -> bool:
    if one.amount.unit != DATE:
        return spread_of(one.amount, other.amount) < _WIDEST_SPREAD
    if one.amount.is_a_time_of_day != other.amount.is_a_time_of_day:
        return False
    gap = abs(one.amount.low - other.amount.low)
    return gap < _FARTHEST_DAYS or one.amount.has_year != other.amount.has_year


def _dates_a_figure(reading: Reading) -> bool:
    beside = any(one.unit != DATE for one in reading.quantity.statement.amounts)
    return reading.quantity.dates_a_figure or (beside and reading.amount.low != reading.amount.high)


def _dimension(reading: Reading) -> re.Match[str] | None:
    return _DIMENSION.match(reading.quantity.statement.words, reading.amount.end)


def _measure_apart(one: Reading, other: Reading, ours: Surroundings, theirs: Surroundings) -> bool:
    """A price and a rent, an opening and a closing, or vans and drivers."""
    own = ours.close - theirs.clause, theirs.close - ours.clause
    if one.amount.unit == DATE:
        kinds = [{term for term in s.clause if " " in term} for s in (ours, theirs)]
        # Two years that date figures are two years, unless each is told of as one event.
        dated = any(map(_dates_a_figure, (one, other))) and not all(kinds)
        of_instruments = (ours.clause | theirs.clause) & stems("instruments")
        leads = [r.quantity.statement.words[: r.amount.start] for r in (one, other)]
        if any(re.search(r"\b(?:met|meets?) (?:on|in) $", lead) for lead in leads):
            return True
        things = [r.quantity.event.thing for r in (one, other) if r.quantity.event]
        named_by_both = any(own <= ours.clause & theirs.clause for own in things)
        if len(things) == 2 and not (named_by_both or things[0] & things[1]):
            return True
        if any(is_another_time(r.quantity.statement.words, r.amount) for r in (one, other)):
            return True
        return bool(dated or of_instruments or (all(kinds) and not kinds[0] & kinds[1]))
    if len({found[1] for r in (one, other) if (found := _dimension(r))}) > 1:
        return True
    if one.amount.unit == COUNT:
        counted = all(r.noun in s.clause for r, s in ((one, theirs), (other, ours)) if r.noun)
        named = all(r.quantity.label for r in (one, other))
        few = min(one.amount.low, other.amount.low) < 5
        some = spread_of(one.amount, other.amount) > 1.7 or few
        bare = len(ours.clause & theirs.clause) < 2
        whole = all(r.quantity.is_whole or r.amount.low > 20 for r in (one, other))
        return not (counted and named) or (bare and (some or not whole))
    measures = [
        terms & r.core & stems("attributes") for terms, r in zip(own, (one, other), strict=True)
    ]
    if one.amount.is_money or one.amount.unit == SHARE:
        heads = one.quantity.head in own[0] or other.quantity.head in own[1]
        return any(measures) or (heads and len(ours.clause & theirs.clause) < 2)
    return all(measures)
