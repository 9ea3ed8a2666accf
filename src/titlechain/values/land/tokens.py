"""Cut a description into phrases and read the value of each."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from titlechain.values.numbers import has_number_words
from titlechain.values.patterns import Cued, lower_case, pattern, without_parts

from . import lexicon
from .numerals import BELOW_100, LOT_NUMBER, QUANTITY, WHOLE_NUMBER, read_number
from .states import STATES

LOCATORS = ("section", "block", "township", "range", "survey", "abstract", "subdivision")
LAND_KINDS = frozenset({"calls", "lot", "parcel", *LOCATORS})

_FLAGS = re.IGNORECASE | re.ASCII
_LONGEST_RANGE = 500
_BROADER = {"plat": "subdivision", "city": "place"}
_PLAIN_MARKS = str.maketrans("⁄∕‐‑–—’‘′“”″", "//----'''\"\"\"")
_NOT_A_SPACE = pattern(r"\S", _FLAGS)


class Token(NamedTuple):
    kind: str  # a key of `lexicon.PHRASES`
    text: str
    start: int
    end: int
    values: tuple[str, ...] = ()


@cache
def _scanners(numbers_in_words: bool) -> list[tuple[str, Cued]]:
    """A pattern for each kind of phrase. Without numbers in words they are half the size."""
    absent = () if numbers_in_words else (BELOW_100,)
    return [
        (kind, Cued(without_parts(phrase, *absent), _FLAGS, lexicon.CUES.get(kind, "")))
        for kind, phrase in lexicon.PHRASES.items()
    ]


def tokenize(text: str) -> list[Token]:
    """The phrases of single-spaced text. One whose value makes no sense is an unknown word."""
    return list(_scanned(text))


@lru_cache(maxsize=16)  # a description is often found in its text and then parsed
def _scanned(text: str) -> tuple[Token, ...]:
    text = text if text.isascii() else text.translate(_PLAIN_MARKS)
    lowered = lower_case(text)
    matchers = [
        (kind, scanner.compiled().match)
        for kind, scanner in _scanners(has_number_words(text))
        if scanner.is_cued_by(lowered)
    ]
    tokens, end = [], 0
    while word := _NOT_A_SPACE.search(text, end):
        start = word.start()
        for kind, matcher in matchers:  # the last matches anything
            if match := matcher(text, start):
                end = match.end()
                tokens.append(_token(kind, match[0], start, end))
                break
    return tuple(tokens)


def _token(kind: str, phrase: str, start: int, end: int) -> Token:
    values = _values(kind, phrase) if kind in _READERS else (phrase,)
    kind = _BROADER.get(kind, kind)
    return Token(kind if values else "word", phrase, start, end, values)


@lru_cache(maxsize=4096)
def _values(kind: str, phrase: str) -> tuple[str, ...]:
    return _READERS[kind](phrase)


def acres_in(token: Token) -> Fraction | None:
    match = re.match(rf"({QUANTITY}){lexicon.ACRE}", token.text, _FLAGS)
    return read_number(match[1]) if match else None


def _calls(phrase: str) -> tuple[str, ...]:
    calls = []
    for call in re.findall(lexicon.CALL, phrase, _FLAGS):
        letters = re.sub(r"(?<=[NS])O[RU]TH|(?<=[EW])[AE]ST|[ .-]", "", call.upper())
        calls.append(letters[:2] if letters[1:2] in ("E", "W") else letters[0])
    return tuple(calls)


def _bearing(phrase: str) -> tuple[str, ...]:
    """A township or range, as "5N"."""
    match = re.search(rf"({WHOLE_NUMBER})[ ,.-]*([nsew])[a-z.]*$", phrase, _FLAGS)
    number = read_number(match[1]) if match else None
    return (f"{number}{match[2].upper()}",) if match and number else ()


def _numbers(phrase: str) -> tuple[str, ...]:
    listed = re.sub(rf"^(?:{lexicon.LABEL})|,? \(?(?:both |all )?incl.*", "", phrase, flags=_FLAGS)
    if re.fullmatch(r"[0-9]{1,5}", listed):
        return (str(int(listed)),)
    numbers: list[str] = []
    for entry in re.split(r"(?<!hundred),? (?:and|&) |, ?|&", listed, flags=_FLAGS):
        span = re.fullmatch(
            rf"({LOT_NUMBER})(?:(?:{lexicon.THROUGH})({WHOLE_NUMBER}))?", entry, _FLAGS
        )
        if not span:
            numbers.append(entry.upper().replace("-", ""))
            continue
        first, last = read_number(span[1]), read_number(span[2] or span[1])
        if first is None or last is None or not 0 <= last - first < _LONGEST_RANGE:
            return ()
        numbers += map(str, range(int(first), int(last) + 1))
    return tuple(dict.fromkeys(numbers)) if len(numbers) <= _LONGEST_RANGE else ()


def _sections(phrase: str) -> tuple[str, ...]:
    # "Sec 5-12" is more likely a section and township than eight sections.
    singular = not re.match(r"sections|secs|§§", phrase, _FLAGS)
    return () if singular and re.search(r"\d ?- ?\d", phrase) else _numbers(phrase)


def _lots(phrase: str) -> tuple[str, ...]:
    label = {"t": "Tract", "p": "Parcel"}.get(phrase[0].lower(), "Lot")
    return tuple(f"{label} {number}" for number in _numbers(phrase))


def _abstract(phrase: str) -> tuple[str, ...]:
    return (str(int(re.sub(r"\D", "", phrase))),)


def _parcel(phrase: str) -> tuple[str, ...]:
    number = re.split(r"[ :#]", phrase)[-1]
    return (re.sub(r"^(?:a\.?p\.?n|pin|pid|no)[.-]?", "", number, flags=_FLAGS).upper(),)


def _state(phrase: str) -> tuple[str, ...]:
    name = re.sub(r"^\w+ of | \d+$", "", phrase, flags=_FLAGS)
    return (STATES.get(name, name.title()),)


def _depth(phrase: str) -> tuple[str, ...]:
    return (re.sub(rf"^{lexicon.DEPTH_LEAD}| only$|\.$", "", phrase, flags=_FLAGS),)


_READERS = {
    "calls": _calls,
    "township": _bearing,
    "range": _bearing,
    "section": _sections,
    "block": _numbers,
    "lot": _lots,
    "abstract": _abstract,
    "parcel": _parcel,
    "plat": lambda phrase: (phrase[len("plat of ") :],),
    "state": _state,
    "depth": _depth,
}
