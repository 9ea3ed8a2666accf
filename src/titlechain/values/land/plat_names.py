"""The name of a recorded plat, as the words and the numbers that tell it from another."""

import re
from functools import lru_cache

from titlechain.values.numbers import CARDINAL, ORDINAL, number_from_words
from titlechain.values.patterns import pattern

_GENERIC = pattern(
    r"add(?:ition|n)?|sub(?:division|d)?|co(?:mpany)?|and|the|of|no|number|phase|unit|filing"
    r"|sec(?:tion)?|div(?:ision)?|map|plat|tract|s",
    re.NOFLAG,
)
_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii"
_ROMAN = {name: n for n, name in enumerate(_NUMERALS.split(), 1)}
_NUMBER = pattern(
    rf"\b(?:(?P<words>(?:\w+ty[ -])?(?:{ORDINAL}|{CARDINAL}))\b(?: ?\(\d+\))?"
    rf"|(?P<figures>\d{{1,9}})(?:st|nd|rd|th)?|(?P<roman>{'|'.join(_ROMAN)})\b(?!\.))",
    re.NOFLAG,
)


@lru_cache(maxsize=1024)
def plat_name(name: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """ "Oak Hollow, Unit Two (2)" and "Oak Hollow 2nd Addition" are alike."""
    name = name.lower()
    numbers = tuple(
        number_from_words(found["words"])
        if found["words"]
        else int(found["figures"] or _ROMAN[found["roman"]])
        for found in _NUMBER.finditer(name)
    )
    words = re.findall(r"[a-z]+", _NUMBER.sub(" ", name))
    return tuple(word for word in words if not _GENERIC.fullmatch(word)), numbers


def are_spellings(one: str, other: str) -> bool:
    """Whether they are one name, misspelt or shortened. A replat numbers its lots afresh."""
    from rapidfuzz import fuzz

    ours, theirs = (" ".join(plat_name(name)[0]) for name in (one, other))
    replatted = re.search(r"(?i)re-?(?:plat|sub)|amend|revis", f"{one} {other}")
    return not replatted and fuzz.ratio(ours, theirs) >= 80
