"""Tests of two figures that need nothing but the two: their rates, counts, dates and purposes."""

import re

from titlechain.audit.amounts import COUNT, DATE, PERIODS, SHARE, Amount
from titlechain.audit.outline import Role
from titlechain.audit.propositions import stretch_around
from titlechain.audit.purposes import BREAK_EVEN
from titlechain.audit.readings import Reading
from titlechain.audit.scopes import TENSE
from titlechain.audit.terms import Part, Terms, overlap, stems, terms_of, tokens
from titlechain.audit.wording import HEADCOUNT

_DEFINITE = re.compile(
    r"(?i)(?:\b(?:the|all|our|its|these|those|this)|'s|s') (?:(?:roughly|about|nearly|some) )?$"
)
_COMMON_EVENTS = terms_of(
    "dated signed recorded filed executed start complete end due effective meeting"
)


def are_worded_alike(one: Reading, other: Reading) -> bool:
    if Role.AUTHORITY in (one.quantity.statement.role, other.quantity.statement.role):
        return True
    stated = all(r.quantity.statement.is_prose and TENSE not in r.scope for r in (one, other))
    fields = one.amount.unit in (COUNT, "data", DATE) and not (
        one.amount.qualifier and other.amount.qualifier
    )
    return stated and not fields and one.core == other.core and len(one.core) > 1


def date_one_event(one: Reading, other: Reading) -> bool:
    """Many things are dated, signed or recorded. Those of instruments are compared elsewhere."""
    common = (one.label & other.near) | (other.label & one.near)
    alike = (
        one.label & other.near
        and other.label & one.near
        and common - _COMMON_EVENTS
        and common & stems("events")
    )
    dates_a_figure = any(r.quantity.dates_a_figure for r in (one, other))
    return (
        bool(alike)
        and not dates_a_figure
        and not (one.core | other.core) & stems("instruments")
        and abs(one.amount.low - other.amount.low) < 2000
    )


def is_the_present(reading: Reading) -> bool:
    words = reading.quantity.statement.words
    return bool(re.search(r"(?i)\bas (?:of|at)\b|\bsince\b|\bfounded\b", words)) and not re.search(
        r"\b(?:had|was|were|stood|employed|will)\b(?! founded)", words
    )


def is_taken_from(one: Reading, other: Reading) -> bool:
    """ "250 m of the main" is part of a longer main, but "all 250 m of the main" is not."""
    quantity, amount = one.quantity, one.amount
    if amount.low >= other.amount.low or amount.unit in (DATE, SHARE) or quantity.is_whole:
        return False
    rest = quantity.statement.words[amount.end :]
    return quantity.statement.is_prose and rest.startswith((" of the ", " of our "))


def refers_back(reading: Reading) -> bool:
    """ "the 75% who asked" and "all 22 vans" repeat a figure, and add none."""
    statement, amount = reading.quantity.statement, reading.amount
    found = _DEFINITE.search(statement.words[: amount.start]) if statement.is_prose else None
    return bool(found) and amount.unit != DATE


def adds_up(reading: Reading) -> bool:
    return reading.amount.is_money or reading.amount.unit in (COUNT, "area", "net_acres")


def spread_of(one: Amount, other: Amount) -> float:
    if one.unit == DATE:
        return 1.0
    ours, theirs = (
        abs(float(a.high)) / (PERIODS[a.period] if one.period and other.period else 1)
        for a in (one, other)
    )
    return float(max(ours, theirs) / min(ours, theirs)) if ours and theirs else 2.0


def other_rate(one: Reading, other: Reading) -> str | None:
    periods = {one.amount.period, other.amount.period} - {""}
    if len(periods) > 1 and (
        one.amount.unit == SHARE or not periods <= {"month", "quarter", "year"}
    ):
        return "they are for different periods"
    ours, theirs = (r.amount.per - PERIODS.keys() for r in (one, other))
    if ours - other.near and theirs - one.near:
        return "they are rates of different things"
    unsaid = (
        ours - other.near
        or theirs - one.near
        or bool(one.amount.period) != bool(other.amount.period)
    )
    if unsaid and spread_of(one.amount, other.amount) > (
        2.9 if one.core == other.core and len(one.core) > 1 else 1.9
    ):
        return "only one is a rate"
    return None


def other_count(one: Reading, other: Reading, shared: Terms, spread: float) -> str | None:
    if any(
        a.noun and a.noun not in b.core and (b.noun or not b.label <= a.core)
        for a, b in ((one, other), (other, one))
    ):
        return "they count different things"
    beyond_the_noun = (one.near & other.near) - {one.noun, other.noun}
    plain = (one.core <= other.core or other.core <= one.core) and not (one.noun and other.noun)
    whole = all(r.quantity.is_whole or not r.noun or r.noun == HEADCOUNT for r in (one, other))
    partly = any(
        a.quantity.is_whole and not b.quantity.is_restricted
        for a, b in ((one, other), (other, one))
    )
    if (
        min(one.amount.low, other.amount.low) < 5
        and len(shared) < 2
        and (one.noun and other.noun)
        and not (
            whole
            and spread < 1.7
            and any(
                r.quantity.statement.words[: r.amount.start]
                .lower()
                .endswith(("all ", "its ", "our "))
                for r in (one, other)
            )
        )
    ):
        return "small counts are of whatever is at hand"
    if not (
        plain
        or len(shared) > 1
        or (spread < 1.7 and (whole or beyond_the_noun))
        or (spread < 1.3 and partly)
    ):
        return "either may be some of the other"
    return None


def justify_alike(one: Reading, other: Reading) -> bool:
    """The saves that justify an outlay and the saves needed to break even are one count."""
    ours, theirs = one.quantity.purpose, other.quantity.purpose
    if (
        overlap(ours, theirs) < 0.66
        or one.amount.unit == DATE
        or spread_of(one.amount, other.amount) > 12
    ):
        return False
    if BREAK_EVEN not in ours and len(ours & theirs) < 2:
        return False
    if one.amount.unit == COUNT:
        nouns = {one.noun, other.noun} - {""}
        return (
            len(nouns) < 2
            or nouns <= stems("patrons")
            or bool(one.noun in other.near or other.noun in one.near)
        )
    named = (one.label & other.label) - {BREAK_EVEN}
    if one.amount.is_money or one.amount.unit == SHARE:
        return bool(named - stems("vague")) and one.label - {BREAK_EVEN} == other.label - {
            BREAK_EVEN
        }
    return True


def have_other_subjects(one: Reading, other: Reading) -> bool:
    """ "Staff attend the office two days" and "Trainees attend the office four days"."""
    ours, theirs = (_lead(r).lower().split() for r in (one, other))
    common: list[str] = []
    while ours and theirs and ours[-1] == theirs[-1]:
        common.append(ours.pop())
        theirs.pop()
    first, second = (
        terms_of(" ".join(own)) - stems("selves") - stems("wholes") for own in (ours, theirs)
    )
    framed = len(common) > 1 and bool(terms_of(" ".join(common)))
    bare = all(own and len(own) < 4 and terms_of(own[-1]) for own in (ours, theirs))
    acts = bool(common) and tokens(f"they {common[-1]}")[-1].part is not Part.DETERMINER
    return (
        framed
        and bare
        and acts
        and bool(first - other.around and second - one.around)
        and not first & second
    )


def _lead(reading: Reading) -> str:
    text = reading.quantity.statement.unnumbered
    at = text.find(reading.amount.text)
    return stretch_around(text, at, at).partition(reading.amount.text)[0] if at > 0 else ""
