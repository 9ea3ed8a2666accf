"""Where a claim says something else than its passage: another value, the opposite, or a denial."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from titlechain.answers.checking.roles import roles_in
from titlechain.answers.checking.statements import DENIERS, Item, Statement, agree, meaning
from titlechain.values.dates import When
from titlechain.vocabulary import phrases

VALUES = ("name", "number", "date")
_REACH = 4  # items compared on each side
_SAME_PLACE = 3  # as many must match for two values to stand in the same place
_SCOPE = 3  # words that a "not" governs
_OPPOSITES = {frozenset(map(meaning, pair.split())) for pair in phrases("answers", "opposites")}
_DATE_ROLES = {
    meaning(word): role
    for role, listed in (("signed", "dated executed signed"), ("recorded", "recorded filed"))
    for word in listed.split()
}


class _Place(NamedTuple):
    fit: int
    statement: Statement
    at: int


def other_value(claim: Statement, stated: Sequence[Statement]) -> str | None:
    return next(chain(_other_values(claim, stated), _date_roles(claim, stated)), None)


def denial(claim: Statement, stated: Sequence[Statement]) -> str | None:
    return next(_denials(claim, stated), None)


def _alike(ours: Item, theirs: Item) -> bool:
    return ours.kind == theirs.kind in VALUES or agree(ours, theirs)


def fit(ours: Sequence[Item], at: int, theirs: Sequence[Item], there: int) -> int:
    """How far the words on both sides match, taking any two names or numbers as alike."""
    total = 0
    for step in (-1, 1):
        a, b = at + step, there + step
        for _ in range(_REACH):
            a += step * (0 <= a < len(ours) and ours[a].kind == "not")
            b += step * (0 <= b < len(theirs) and theirs[b].kind == "not")
            inside = (0 <= a < len(ours), 0 <= b < len(theirs))
            if not all(inside):
                total += not any(inside)
                break
            if not _alike(ours[a], theirs[b]):
                break
            total, a, b = total + 1, a + step, b + step
    return total


def _best(claim: Statement, at: int, stated: Sequence[Statement], rivals: bool) -> _Place | None:
    item = claim.items[at]
    places = (
        _Place(fit(claim.items, at, one.items, n), one, n)
        for one in stated
        for n, other in enumerate(one.items)
        if (_rivals(item, other) if rivals else agree(item, other))
    )
    return max(places, key=lambda place: place.fit, default=None)


def _rivals(ours: Item, theirs: Item) -> bool:
    if ours.kind in VALUES and ours.kind == theirs.kind:
        vaguer = isinstance(theirs.value, When) and agree(theirs, ours)
        return not agree(ours, theirs) and not vaguer
    return ours.kind != "pause" and _are_opposites(ours, theirs)


def _are_opposites(ours: Item, theirs: Item) -> bool:
    both = ours.text.isalpha() and theirs.text.isalpha()
    return both and frozenset((meaning(ours.text), meaning(theirs.text))) in _OPPOSITES


def _other_values(claim: Statement, stated: Sequence[Statement]) -> Iterator[str]:
    for at, item in enumerate(claim.items):
        if not (rival := _best(claim, at, stated, rivals=True)):
            continue
        own = _best(claim, at, stated, rivals=False)
        other = rival.statement.items[rival.at]
        if (
            item.value == meaning("convey")
            and item.kind == "word"
            and all(roles_in(rival.statement.text))
        ):
            continue  # a deed that reserves also conveys, though its row has no such word
        if own:
            wrong = rival.fit >= max(_SAME_PLACE, own.fit + 2) and not _listed(own, rival)
        else:
            others = claim.terms - set(item.terms)
            close = len(others & rival.statement.terms) >= max(0.8 * len(others), 2)
            wrong = rival.fit >= _SAME_PLACE - (item.kind not in VALUES) or (
                close and not any(agree(one, other) for one in claim.items)
            )
        if wrong:
            yield f'the passage has "{other.text}" where the claim has "{item.text}"'


def _listed(one: _Place, other: _Place) -> bool:
    """Members of one list may be given in any order."""
    between = one.statement.items[min(one.at, other.at) + 1 : max(one.at, other.at)]
    members = one.statement is other.statement and one.statement.items[one.at].kind == "name"
    return members and all(i.kind == "name" or i.value in (",", "and", "or") for i in between)


def _denies(item: Item) -> bool:
    return item.kind == "not" or (item.kind == "word" and item.value in DENIERS)


def _governed(items: Sequence[Item], at: int) -> list[int]:
    """What the denial at `at` governs: the next few words, up to a pause."""
    found: list[int] = []
    for n in range(at + 1, len(items)):
        aside = not found and items[n].value == ","
        if (
            len(found) == _SCOPE
            or (items[n].kind == "pause" and not aside)
            or items[n].value == "but"
        ):
            break
        found += [n] * bool(items[n].terms)
    return found


def is_denied(items: Sequence[Item], at: int, reach: int = 8) -> bool:
    for n in range(at - 1, max(at - reach, 0) - 1, -1):
        if items[n].value in (";", "but"):
            return False
        if _denies(items[n]):
            return True
    return False


def _denials(claim: Statement, stated: Sequence[Statement]) -> Iterator[str]:
    nearest = max(stated, key=lambda one: len(one.terms & claim.terms))
    close = len(nearest.terms & claim.terms) >= 0.6 * len(claim.terms)
    for at, item in enumerate(claim.items):
        if item.kind != "not":
            continue
        places = (_best(claim, n, stated, rivals=False) for n in _governed(claim.items, at))
        place = next(filter(None, places), None)
        if place and (place.fit >= 2 or close):
            denied = is_denied(place.statement.items, place.at)
        else:
            denied = not close or any(map(_denies, nearest.items))
        if not denied:
            yield f'the claim has "{item.text}", and the passage does not'
    for at, item in enumerate(claim.items):
        place = _best(claim, at, stated, rivals=False) if item.terms else None
        if not place or (place.fit < 2 and not (close and place.statement is nearest)):
            continue
        theirs = place.statement.items
        for n in range(max(place.at - 8, 0), place.at):
            if _denies(theirs[n]) and place.at in _governed(theirs, n)[: 1 + 2 * (place.fit > 1)]:
                kept = is_denied(claim.items, at, 12) or bool(claim.terms & set(theirs[n].terms))
                if not kept:
                    yield f'the passage has "{theirs[n].text}", and the claim does not'


def _date_role(items: Sequence[Item], at: int) -> str | None:
    for item in reversed(items[:at]):
        if item.kind == "date":
            return None
        if role := next((_DATE_ROLES[t] for t in item.terms if t in _DATE_ROLES), None):
            return role if item.text.lower() not in ("record", "date") else None
    return None


def _date_roles(claim: Statement, stated: Sequence[Statement]) -> Iterator[str]:
    """The day of signing is not the day of recording."""
    given = {
        _date_role(one.items, n)
        for one in stated
        for n, item in enumerate(one.items)
        if item.kind == "date"
    }
    implied = "signed" if "signed" in given and all(roles_in(claim.text)) else None
    for at, item in enumerate(claim.items):
        if item.kind == "date" and (role := _date_role(claim.items, at) or implied):
            roles = {
                _date_role(one.items, n)
                for one in stated
                for n, other in enumerate(one.items)
                if agree(item, other)
            }
            if roles and not roles & {role, None}:
                yield f"{item.text} is the day it was {roles.pop()}, not the day it was {role}"
