"""A share printed among the parties' names."""

import re
from typing import NamedTuple

from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, find_shares

_MAY_BEGIN = pattern(
    r"[\d½¼]|each|as to|in equal|an? (?:und|one|\d)|undiv|\w+[ -](?:half|\w+ths?|thirds?|per)"
)
_BEFORE = pattern(
    r"""(?P<as_to>each,? (?:[a-z]+ ){0,5}?(?=an? |\d|one|und)|as to |in equal )?
    (?:an? )?(?:undivided )?"""
)
_AFTER = pattern(
    r"\)?(?: undivided)?(?: interests?| shares?)?(?P<each>,? (?:to |in )?each| apiece)?"
)
_ANOTHER_TAKER = re.compile(r"(?:[,;]? and(?: to)?|,? (?:un)?to|;) [A-Z]")


class ShareAmongNames(NamedTuple):
    end: int
    is_a_partys: bool  # by its own words; otherwise it may be what the whole deed passes


def share_among_names(text: str, start: int, limit: int) -> ShareAmongNames | None:
    rest, before = text[start : min(start + 90, limit)], _BEFORE.match(text, start, limit)
    if not (before and _MAY_BEGIN.match(rest)):
        return None
    shares = [found for found in find_shares(rest) if found.share.basis is Basis.WHOLE]
    after = _AFTER.match(text, start + shares[0].end) if shares else None
    if not after or start + shares[0].start > before.end():
        return None
    own = before["as_to"] or after["each"] or _ANOTHER_TAKER.match(text, after.end())
    return ShareAmongNames(after.end(), bool(own))
