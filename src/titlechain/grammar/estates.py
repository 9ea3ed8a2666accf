"""The estate that a stretch of words names."""

import re
from functools import lru_cache

from titlechain.record.kinds import Estate
from titlechain.values.patterns import pattern

MINERALS = (
    r"minerals?|mins?\b\.?|oil\b|gas\b|o ?& ?g\b|ogm\b|o/g\b|m\.?i\b\.?|nmas?\b|n\.m\.a"
    r"|hydrocarbons|subsurface"
)
ROYALTY = (
    r"royalt(?:y|ies)|npri\b|npr\b|r\.?i\b\.?|roy\b\.?|production\b(?<=of production)"
    r"|gross production"
)
ESTATE = pattern(
    r"\b(?:(?P<override>overrid\w+(?: royalty)?|orri?\b|ori\b)"
    rf"|(?P<leasehold>working interest|w\.?i\b|leasehold)|(?P<royalty>{ROYALTY})"
    rf"|(?P<minerals>{MINERALS})|(?P<surface>(?<!beneath the )(?<!below the )"
    r"(?<!under the )surface|surf\b)|(?P<fee>fee\b))"
)


@lru_cache(maxsize=4096)
def estates_named(text: str) -> tuple[Estate, ...]:
    return tuple(dict.fromkeys(Estate(match.lastgroup or "") for match in ESTATE.finditer(text)))


def one_estate(named: tuple[Estate, ...], words: str) -> Estate | None:
    if not named:
        return None
    if (
        Estate.SURFACE in named
        and Estate.MINERALS in named
        and re.search(
            r"(?i)surface(?: estate)? ?(?:and|&|/) ?(?:the )?min"
            r"|minerals? (?:and|&) (?:the )?surface",
            words,
        )
    ):
        return Estate.FEE
    if Estate.OVERRIDE in named:
        return Estate.OVERRIDE
    if Estate.ROYALTY in named and Estate.MINERALS in named:
        # "Oil and gas royalty" is royalty; "minerals and royalty" is minerals.
        together = re.search(
            r"(?i)minerals?(?: interest)?(?:,| and| &|, including|/)[^.;]*royalt|\bmi\b", words
        )
        return Estate.MINERALS if together else Estate.ROYALTY
    return named[0]
