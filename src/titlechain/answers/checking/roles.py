"""Who gave and who took, in a claim and in its passage."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from titlechain.answers.checking.statements import Item, Statement, agree, read_statement
from titlechain.grammar.sentences import Region, without_values
from titlechain.grammar.transfers import find_transfer
from titlechain.values.patterns import pattern

_OF_TITLE = pattern(
    r"""\b(?:convey|deed|grant(?:s|ed|or|ee)|sold|sell|bought|buy|purchas|acquir|assign|mortgag
    | leas(?:e|ing)|less(?:or|ee)|releas|quit ?claim|transfer|devis|inherit|reserv|patent)"""
)
_KEEPS = pattern(r"\b(?:reserv(?:es|ed)|retain(?:s|ed)|kept|keeps)\b(?! by\b)")
_KEPT_BY = pattern(r"\b(?:was|were|is|are) (?:reserved|retained) by ((?-i:[A-Z])[^;,]*)")
_PAYS = pattern(r"(?<=\w) paid \$")
_FROM = pattern(r"\bfrom ((?-i:[A-Z])[^;]*)")


class Roles(NamedTuple):
    givers: tuple[Item, ...]
    takers: tuple[Item, ...]


@lru_cache(maxsize=4096)
def roles_in(text: str) -> Roles:
    if not _OF_TITLE.search(text):
        return Roles((), _names(text, (0, pays.start()) if (pays := _PAYS.search(text)) else None))
    masked = without_values(text)
    found = find_transfer(masked, 0, len(masked))
    giver, taker = found.grantor, found.grantee
    if giver and not taker and (source := _FROM.search(masked, giver[1])):
        giver, taker = source.span(1), giver  # "Caprock leased it from June Wendt"
    if not giver and (keeps := _KEEPS.search(masked)) and keeps.start() < 60:
        giver = (0, keeps.start())
    if not giver and not taker and (kept := _KEPT_BY.search(masked)):
        giver = kept.span(1)
    if found.roles_unclear:
        return Roles((), ())
    return Roles(_names(text, giver), _names(text, taker))


def says_who_paid(claim: Statement) -> bool:
    return bool(_PAYS.search(claim.text) and roles_in(claim.text).takers)


def _names(text: str, region: Region | None) -> tuple[Item, ...]:
    # After "to", so that a lone surname is not taken for the first word of a sentence.
    items = read_statement(f"to {text[slice(*region)]}").items if region else ()
    return tuple(item for item in items if item.kind == "name")


def among(names: Sequence[Item], side: Sequence[Item]) -> bool:
    return any(agree(name, other) for name in names for other in side)


def swapped(claim: Statement, stated: Sequence[Statement]) -> str | None:
    ours = roles_in(claim.text)
    if not any(ours):
        return None
    theirs = [roles_in(one.text) for one in stated]
    if all(ours) and any(among(ours[0], one[0]) and among(ours[1], one[1]) for one in theirs):
        return None
    for side, (role, other_role) in enumerate((("grantor", "grantee"), ("grantee", "grantor"))):
        rightly = any(among(ours[side], one[side]) for one in theirs)
        wrongly = any(among(ours[side], one[1 - side]) for one in theirs)
        if wrongly and not rightly:
            return f"the passage has {ours[side][0].text} as {other_role}, not as {role}"
    if all(ours) and any(
        all(one) and (among(ours[0], one[0]) or among(ours[1], one[1])) for one in theirs
    ):
        elsewhere = [i for one in theirs for side in one for i in side]
        if among(ours[0], elsewhere) and among(ours[1], elsewhere):
            return f"the passage has no transfer from {ours[0][0].text} to {ours[1][0].text}"
    return None


def direction_is_shown(claim: Statement, stated: Sequence[Statement]) -> bool:
    """Where the passage's roles cannot be read, it must at least name the giver first."""
    ours = roles_in(claim.text)
    if not all(ours):
        return True
    for one in stated:
        theirs = roles_in(one.text)
        if among(ours.givers, theirs.givers) or among(ours.takers, theirs.takers):
            return True
    items = [item for one in stated for item in one.items]
    giver, taker = (
        next((n for n, item in enumerate(items) if among(side, [item])), -1) for side in ours
    )
    return giver <= taker
