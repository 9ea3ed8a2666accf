"""Every number in a text as an exact value, whether it is written in figures, words or both."""

import re
import unicodedata
from fractions import Fraction

from msgspec import Struct

from titlechain.values.numbers import CARDINAL, ORDINAL, number_from_words
from titlechain.values.patterns import pattern

_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_VULGAR = "[½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒]"
_DECIMAL = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,24})(?:\.\d{1,20})?|\.\d{1,20}"
_PART = (
    rf"(?:(?:one[ -])?hundred[ -](?:and )?)?(?:(?:\w+ty[ -]?)(?={ORDINAL})|(?!first|second))"
    rf"(?:{ORDINAL}s?|half|halves|quarters?)\b"
)
_WORD = rf"(?:{CARDINAL}|million|billion)\b"
_NUMBER = pattern(
    rf"""(?<![\w.])(?:
      (?:(?P<whole>\d{{1,9}})[ -])?(?P<over>\d{{1,15}}/0*[1-9]\d{{0,14}})(?:ths?|rds?|nds?)?
        (?![\w/])
      | (?P<before_vulgar>\d{{1,9}})? ?(?P<vulgar>{_VULGAR})
      | (?P<digits>{_DECIMAL})(?:st|nd|rd|th)?(?: (?P<scale>{"|".join(_SCALES)})\b)?
      | (?:(?P<whole_words>{CARDINAL}) and )?(?P<parts>(?:\w+ty[ -])?{CARDINAL}
        | (?<=and )a|a(?= half))[ -](?P<part>{_PART})(?![ -]part(?:y|ies)\b)
      | (?P<half>half\b)
      | (?P<words>zero\b|{_WORD}(?:(?:[ -]+|(?<=hundred) and |(?<=thousand) and ){_WORD}){{0,12}})
    )(?P<percent> ?(?:%|per ?cent(?:um)?\b))?"""
)
_OPENS_RESTATEMENT = re.compile(r"(?: [A-Za-z/0-9]+){0,3} ?\(\$?")


class Figure(Struct, frozen=True):
    """A percentage's `value` is its share of one, so that 18.75% equals 3/16."""

    value: Fraction
    start: int
    end: int
    percent: bool = False
    in_words: bool = False
    restates: bool = False  # the bracketed figures of "thirty (30)"; they may disagree


def find_figures(text: str) -> list[Figure]:
    found: list[Figure] = []
    for match in _NUMBER.finditer(text):
        value = _value(match) / (100 if match["percent"] else 1)
        in_words = bool(match["parts"] or match["half"] or match["words"])
        start = match.start() + match[0].startswith(" ")
        restates = bool(
            found
            and found[-1].in_words
            and not in_words
            and _OPENS_RESTATEMENT.fullmatch(text, found[-1].end, start)
            and text[match.end() : match.end() + 1] == ")"
        )
        found.append(Figure(value, start, match.end(), bool(match["percent"]), in_words, restates))
    return found


def _value(match: re.Match[str]) -> Fraction:
    if match["over"]:
        return Fraction(match["over"]) + int(match["whole"] or 0)
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        return part + int(match["before_vulgar"] or 0)
    if match["digits"]:
        scale = _SCALES.get((match["scale"] or "").lower(), 1)
        return Fraction(match["digits"].replace(",", "")) * scale
    if match["parts"]:
        name = match["part"].lower().removesuffix("s")
        parts = {"half": 2, "halve": 2, "quarter": 4}.get(name) or number_from_words(name)
        whole = number_from_words(match["whole_words"] or "")
        return whole + Fraction(number_from_words(match["parts"]) or 1, parts)
    return Fraction(1, 2) if match["half"] else Fraction(_in_words(match["words"].lower()))


def _in_words(text: str) -> int:
    for name in ("billion", "million"):
        if name in text:
            many, _, rest = text.partition(name)
            return (_in_words(many) or 1) * _SCALES[name] + _in_words(rest)
    return number_from_words(text)
