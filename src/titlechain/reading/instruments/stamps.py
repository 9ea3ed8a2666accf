"""What a recorder's machine prints with no label: a clock's date, and a bare number."""

import re
from collections.abc import Iterator

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.instruments.wording import Wording
from titlechain.values.patterns import pattern

_DAY = r"(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ -]*(?P<day>\d\d?)"
_YEAR = r"'?(?P<year>(?:19|20)?\d\d)"
_TIME = r"\d\d?[ :.]{1,2}\d\d ?[ap]\.? ?[mh]\.?"
_CLOCKS = (
    pattern(
        rf"(?<![\w/-]){_YEAR} ?{_DAY} ?[ap][mh]? ?\d\d?[ :.]{{1,2}}\d\d\b"
    ),  # 99 MAR 16 AM 10:07
    pattern(rf"\b{_DAY} {_TIME} ?{_YEAR}\b"),  # MAR 6 2 41 PM '73
    pattern(rf"\b{_DAY}[ ,-]+{_YEAR}[ ,-]+{_TIME}"),  # AUG 10 '67 2 08 PM
)
_A_NUMBER = re.compile(
    r"(?!\d{5}-\d{4}\b|\d{3}-\d{3}-|\d{4}-\d\d-\d\d\b)(?P<number>[A-Z]{0,2}\d{2,}-?\d{4,})"
    r"(?:$| (?:\d\d?/\d\d?/\d|(?i:total|pages?|pgs?|fee|book|bk|o\.r)\b))"
)


def clock_dates(wording: Wording, start: int, end: int) -> Iterator[tuple[range, Passage]]:
    """Where each stamp lies, and its date in the usual order."""
    for clock in _CLOCKS:
        for found in clock.finditer(wording.text, start, end):
            month, day, year = (wording.cut(*found.span(part)) for part in ("month", "day", "year"))
            yield range(*found.span()), Passage.join((Passage.join((month, day)), year), ", ")


def bare_number(wording: Wording, start: int, end: int) -> Passage:
    for index in range(wording.line_at(start), wording.line_at(end) + 1) if end > start else ():
        low, high = wording.line_region(index)
        labelled = re.search(
            r"(?i)(?:[:#]|\bno\.?|number|box) $", wording.text[max(low - 9, 0) : low]
        )
        if (found := _A_NUMBER.match(wording.text, low, high)) and not labelled:
            return wording.cut(*found.span("number")).after("Instrument No. ")
    return EMPTY
