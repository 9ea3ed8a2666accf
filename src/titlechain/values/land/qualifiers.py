"""Judge the words around a description: do they leave it whole, narrow it, or reach beyond it?"""

import re
from enum import Enum, auto

from .tokens import LAND_KINDS, Token

OUTWARD = (
    r"adjoin\w*|adjacent|adj|abut\w*|contiguous|near|next|along|across|opposite|outside|beyond"
    r"|between|line|boundary|(?:north|south|east|west)\w* of"
)
NARROWING = r"lying|which lies|that lies|(?:north|south|east|west)\w* of"
_MORE = r"others?|etc|et|or|not|but|with|including|more|additional|lots?|sec\w*|blocks?"


class Extent(Enum):
    EXACT = auto()
    WITHIN = auto()
    UNKNOWN = auto()


def extent_of(tokens: list[Token]) -> Extent:
    land = [at for at, token in enumerate(tokens) if token.kind in LAND_KINDS]
    if not land:
        return Extent.UNKNOWN
    before, body, after = tokens[: land[0]], tokens[land[0] : land[-1] + 1], tokens[land[-1] + 1 :]
    found = {_before(before), _among(body), _after(after)}
    return max(found, key=lambda extent: extent.value)


def _kinds(tokens: list[Token]) -> list[str]:
    return [token.kind for token in tokens if token.kind != "filler"]


def _says(pattern: str, tokens: list[Token]) -> bool:
    words = " ".join(token.text for token in tokens if token.kind in ("word", "of"))
    return re.search(rf"\b(?:{pattern})\b", words, re.IGNORECASE) is not None


def _before(tokens: list[Token]) -> Extent:
    kinds = _kinds(tokens)
    if _says(rf"{OUTWARD}|{_MORE}|\w*\d\w*", tokens):
        return Extent.UNKNOWN
    if "corner" in kinds and "in" not in kinds and "partial" not in kinds:
        return Extent.UNKNOWN
    if "and" in kinds and {"word", "acres", "holding", "partial"}.intersection(kinds):
        return Extent.UNKNOWN
    if {"word", "partial", "corner"}.intersection(kinds) or kinds[-1:] == ["in"]:
        return Extent.WITHIN
    smaller = kinds[-2:] in (["acres", "of"], ["holding", "of"])
    return Extent.WITHIN if smaller else Extent.EXACT


def _among(tokens: list[Token]) -> Extent:
    kinds = _kinds(tokens)
    if "word" in kinds or "corner" in kinds:
        return Extent.UNKNOWN
    if "partial" in kinds:
        return Extent.WITHIN
    extent = Extent.EXACT
    for first, second, third in zip(kinds, kinds[1:], kinds[2:], strict=False):
        if first == "and" and second in ("acres", "holding"):
            return Extent.UNKNOWN
        if first in ("comma", "being") and second in ("acres", "holding") and third in ("in", "of"):
            extent = Extent.WITHIN
    return extent


def _after(tokens: list[Token]) -> Extent:
    kinds = _kinds(tokens)
    added = False
    for token in tokens:
        if added and token.kind in ("word", "acres", "holding", "partial", "corner"):
            return Extent.UNKNOWN
        if token.kind in ("and", "total"):
            added = token.kind == "and" and token.text != ";"
    if _says(rf"{_MORE}|adj\w*", tokens):
        return Extent.UNKNOWN
    if _says(r"\w*\d\w*|[nsew]{1,2}", tokens) and not _says(NARROWING, tokens):
        return Extent.UNKNOWN
    return Extent.WITHIN if {"word", "partial", "corner"}.intersection(kinds) else Extent.EXACT
