"""Two figures judged by all the words around them, where the names bound to them do not decide."""

import re
from functools import lru_cache
from itertools import pairwise

from titlechain.audit.amounts import COUNT, DATE, SHARE
from titlechain.audit.propositions import stretch_around
from titlechain.audit.readings import Reading, implied
from titlechain.audit.terms import Part, Terms, content, stems, terms_of, tokens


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


@lru_cache(maxsize=32768)
def _bearing(reading: Reading) -> str:
    text, amount = reading.quantity.statement.words, reading.amount
    return stretch_around(text, amount.start, amount.end)


def _specific(reading: Reading) -> Terms:
    idle = implied(reading.amount) | stems("vague") | stems("selves") | stems("neutral")
    return terms_of(_bearing(reading).replace(reading.amount.text, " ")) - idle


def shared_by_a_paraphrase(one: Reading, other: Reading) -> Terms:
    """The words that make two far-apart figures one, or none if anything tells them apart."""
    first, second = one.quantity.statement, other.quantity.statement
    if not (first.is_prose and second.is_prose) or first.section is second.section:
        return frozenset()
    if first.document.is_a_specification or one.amount.unit in (DATE, SHARE):
        return frozenset()
    ours, theirs = _specific(one), _specific(other)
    shared = ours & theirs
    physical = one.amount.unit not in (COUNT, "time") and not one.amount.is_money
    if len(shared) < 2 - physical or 3 * len(shared) < min(len(ours), len(theirs)):
        return frozenset()
    if one.amount.unit == COUNT and not (
        one.noun in theirs and other.noun in ours and one.amount.low > 12
    ):
        return frozenset()
    measures = [r.core & own & stems("attributes") for r, own in ((one, ours), (other, theirs))]
    named = one.label & ours <= theirs or other.label & theirs <= ours
    apart = (measures[0] != measures[1] and (all(measures) or not physical)) or (
        ours ^ theirs
    ) & stems("distinguishing")
    return (
        shared
        if named and not apart and not _are_modified_apart(one, other, shared)
        else frozenset()
    )


def _are_modified_apart(one: Reading, other: Reading, shared: Terms) -> bool:
    """ "adult tickets" and "child tickets"."""

    def modifiers(reading: Reading) -> dict[str, str]:
        run = tokens(re.sub(r"\d", "", _bearing(reading)))
        return {b.term: a.term for a, b in pairwise(run) if content([a]) and b.term in shared}

    ours, theirs = modifiers(one), modifiers(other)
    return any(ours[term] != theirs[term] for term in ours.keys() & theirs.keys())
