"""Who kept something back, and how much of it."""

from collections.abc import Sequence
from fractions import Fraction

from titlechain.answers.checking.roles import among, roles_in
from titlechain.answers.checking.statements import Item, Statement, agree, meaning, read_statement
from titlechain.answers.model import Support
from titlechain.values.patterns import pattern

_RESERVES = pattern(r"\breserv(?:es|ed)\b|\b(?:retain(?:s|ed)|kept|keeps)\b.*\b(?:mineral|royalt)")
_KEEPING = pattern(r"\b(?:reserv|retain|kept\b|keep|except)[^;|]*")
_EARLIER = pattern(
    r"\b(?:subject to|(?:prior|previous(?:ly)?|earlier|heretofore)(?: \w+){0,2} reserv)"
    r"(?:(?!\breserving\b|\bgrantors? (?:hereby )?reserves?\b)[^;|])*"
)
_ALL = pattern(r"\b(?:all|entire|whole)\b")
_NOT_A_PLAIN_SALE = pattern(r"\b(?:leas|royalt|less\b|subject|overrid)")


def says_who_reserved(claim: Statement) -> bool:
    givers, takers = roles_in(claim.text)
    denied = any(item.kind == "not" for item in claim.items)
    return bool(givers and not takers and not denied and _RESERVES.search(claim.text))


def wrongly_kept(claim: Statement, stated: Sequence[Statement]) -> tuple[Support, str] | None:
    if says_who_reserved(claim):
        return _as_a_reservation(claim, stated)
    if (
        all(roles_in(claim.text))
        and meaning("convey") in claim.terms
        and not (_KEEPING.search(claim.text) or _NOT_A_PLAIN_SALE.search(claim.text))
    ):
        passed = [share for one in stated for share in _shares(_KEEPING.sub("", one.text))]
        for share in _shares(claim.text):
            if not among([share], passed) and among([share], _kept_shares(stated)):
                return "partly_grounded", f"the passage has {share.text} as kept, not as conveyed"
    return None


def _as_a_reservation(claim: Statement, stated: Sequence[Statement]) -> tuple[Support, str] | None:
    keepers = roles_in(claim.text).givers
    recited = [read_statement(words) for one in stated for words in _EARLIER.findall(one.text)]
    if not any(among(keepers, one.items) for one in recited):
        own = [one for one in stated if _KEEPING.search(_EARLIER.sub("", one.text))]
        if not own:
            return "ungrounded", "the passage makes no reservation of its own"
        named = [item for one in own for item in one.items]
        if not among(keepers, named + [i for one in stated for i in roles_in(one.text).givers]):
            return "partly_grounded", f"the passage does not show {keepers[0].text} as its grantor"
    kept = _kept_shares(stated)
    if kept and _ALL.search(claim.text) and not any(_ALL.search(w) for w in _kept(stated)):
        wrong = not any(agree(item, share) for item in claim.items for share in kept)
        return ("ungrounded", f"the passage keeps {kept[0].text}, not all") if wrong else None
    return None


def _kept(stated: Sequence[Statement]) -> list[str]:
    """Each reservation's words, as far as its first fraction."""
    found = (words for one in stated for words in _KEEPING.findall(one.text))
    return [w.partition(shares[0].text)[0] if (shares := _shares(w)) else w for w in found]


def _kept_shares(stated: Sequence[Statement]) -> list[Item]:
    return [s for one in stated for words in _KEEPING.findall(one.text) for s in _shares(words)[:1]]


def _shares(text: str) -> list[Item]:
    items = read_statement(text).items
    return [item for item in items if isinstance(item.value, Fraction) and item.value < 1]
