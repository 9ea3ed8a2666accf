"""Two clauses that share their rare words and take opposite sides."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Role
from titlechain.audit.registry import Entries
from titlechain.audit.scopes import WHEN, Names, clash
from titlechain.audit.stances import (
    DONE,
    EXTENT,
    PROGRESS,
    STATED,
    TRUTH,
    UNLIMITED,
    Stance,
    stances_in,
)
from titlechain.audit.surroundings import Rarity
from titlechain.audit.terms import stems

_NORMATIVE = re.compile(r"MUST|SHOULD|SHALL|MAY")
_MOST_READ = 40
_LEAST_WEIGHT = 4.2  # more than any one word has in a short report
_LEAST_SHARE = 0.74


def opposed_statements(entries: Entries, names: Names) -> Iterator[Candidate]:
    document = entries.document
    rarity = Rarity(document.statements)
    stances = [
        stance
        for one in document.statements
        if one.is_prose and one.is_in_words and one.role is Role.BODY and one.words[-1:] != ":"
        for stance in stances_in(one)
    ]
    by_term: dict[tuple[str, str], list[Stance]] = defaultdict(list)
    for stance in stances:
        for term in stance.terms:
            by_term[stance.question, term].append(stance)
    for one in stances:
        if one.side in (STATED, DONE, UNLIMITED):
            continue
        rarest = sorted(one.terms, key=lambda term: (-rarity.of(term), term))[:3]
        others = (o for term in rarest for o in by_term[one.question, term][:_MOST_READ])
        found = (o for o in others if o.side != one.side and _are_of_one_thing(one, o, rarity))
        if other := next((o for o in found if _are_comparable(one, o, names)), None):
            why = f"It is {one.side} in one place and {other.side} in another."
            sides = [Mention(stance.statement, stance.side) for stance in (one, other)]
            subject = " ".join(one.clause.split()[:8]).strip(", ")
            fix = "Find which is right, and correct the other."
            yield Candidate(Check.FRAMING, subject, why, fix, sides)


def _are_of_one_thing(one: Stance, other: Stance, rarity: Rarity) -> bool:
    """Nearly all that `one` speaks of stands close together in `other`."""
    shared = one.terms & other.terms
    if len(shared) < 2 - (one.question == EXTENT) or (one.terms ^ other.terms) & stems(
        "distinguishing"
    ):
        return False
    if one.question == EXTENT:
        framed = one.run[-2:] == other.run[-2:] and not _are_set_apart(one, other)
        return framed and (
            other.step == one.step or not (other.step or one.step in other.statement.terms)
        )
    weight = sum(map(rarity.of, sorted(shared)))
    places = [n for n, term in enumerate(other.run) if term in shared]
    together = any(shared <= set(other.run[n : n + len(shared) + 2]) for n in places)
    phrase = set(pairwise(one.run)) & set(pairwise(other.run))
    if not together or weight + bool(phrase) < _LEAST_WEIGHT * rarity.scale:
        return False
    if one.question == PROGRESS:
        begun = other.step in ("start", "request") and one.step != other.step
        return not begun and set(one.run[:2]) <= shared and not _are_set_apart(one, other)
    whole = sum(map(rarity.of, sorted(one.terms)))
    if one.is_to_come != other.is_to_come or _are_set_apart(one, other):
        return False
    if one.question == TRUTH:
        return weight >= _LEAST_SHARE * whole and len(other.terms - shared) <= len(shared) + 3
    return weight >= _LEAST_SHARE * whole or (one.run[0] in shared and other.run[0] in shared)


def _are_set_apart(one: Stance, other: Stance) -> bool:
    """ "the building permit" and "the railway permit"."""
    ours, theirs = (
        {b: a for a, b in pairwise(s.run) if a not in rest.statement.terms}
        for s, rest in ((one, other), (other, one))
    )
    return bool(ours.keys() & theirs.keys())


def _are_comparable(one: Stance, other: Stance, names: Names) -> bool:
    first, second = one.statement, other.statement
    if first.is_near(second):
        return False
    if first.document.is_a_specification and not (
        one.question == TRUTH
        and first.terms == second.terms
        and len(one.terms) > 2
        and not _NORMATIVE.search(first.words + second.words)
    ):
        return False  # its rules differ by case, so only a whole sentence can deny another
    ours, theirs = (names.setting(s.statement) | names.scope(s.clause) for s in (one, other))
    dated = WHEN in names.scope(one.statement.words) and WHEN not in theirs
    return not clash(ours, theirs) and not dated
