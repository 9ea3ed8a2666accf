"""What a recorder's machine prints with no label: a clock's date, and bare numbers."""

import re
from collections.abc import Iterator
from itertools import product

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
# A dater's wheels, on a line above the recorder's word: MAR 27 95.
_A_DATER = pattern(rf"\b{_DAY}[ ,-]+{_YEAR}(?=\W{{1,3}}(?-i:RECORDED|FILED|RECEIVED)\b)")
_BOOK = r"(?:b[o0]{2}k|bk|liber|vol(?:ume)?)\.?:? ?"
_PAGE = r"(?:page|pg)\.?:? ?"
_PLACES = (
    pattern(rf"\W*{_BOOK}(?:[DM]0+)?(?P<book>\d{{1,6}}) (?:{_PAGE})?(?P<page>\d{{1,4}})\W*"),
    pattern(rf"\W*(?P<book>\d{{3,6}}) {_PAGE}(?P<page>\d{{1,4}})\W*"),
    pattern(r"doc: ?\d+ OR ?/(?P<book>\d{1,6})/(?P<page>\d{1,4})\b.*"),
)
_A_NUMBER = re.compile(
    r"(?!\d{5}-\d{4}\b|\d{3}-\d{3}-|\d{4}-\d\d-\d\d\b)(?P<number>[A-Z]{0,2}\d{2,}-?\d{4,})"
    r"(?:$| (?:\d\d?/\d\d?/\d|(?i:total|pages?|pgs?|fee|book|bk|o\.r)\b))"
)


def clock_dates(wording: Wording, start: int, end: int) -> Iterator[tuple[range, Passage]]:
    """Where each stamp lies, and its date in the usual order."""
    for clock in (*_CLOCKS, _A_DATER):
        for found in clock.finditer(wording.text, start, end):
            if clock is _A_DATER and not _stands_alone(wording, *found.span()):
                continue
            month, day, year = (wording.cut(*found.span(part)) for part in ("month", "day", "year"))
            yield range(*found.span()), Passage.join((Passage.join((month, day)), year), ", ")


def _stands_alone(wording: Wording, start: int, end: int) -> bool:
    above = wording.text[max(start - 40, 0) : start]
    expiry = re.search(r"(?i)(?:expire|commission|dated)\D*$", above)
    return wording.line_region(wording.line_at(start)) == (start, end) and not expiry


def terse_book_and_page(wording: Wording, end: int) -> Passage:
    """A line or two that hold nothing else, with a label lost or the book's number padded."""
    count = wording.line_at(end - 1) + 1 if end else 0
    for index in range(count):
        low, high = wording.line_region(index)
        both = wording.line_region(min(index + 1, count - 1))[1]
        labelled = re.search(_PAGE, wording.text[high:both], re.I)
        for place, limit in product(_PLACES, (high, both) if labelled else (high,)):
            if found := place.fullmatch(wording.text, low, limit):
                book, page = (wording.cut(*found.span(part)) for part in ("book", "page"))
                return Passage.join((book.after("Book "), page), ", page ")
    return EMPTY


def bare_number(wording: Wording, start: int, end: int) -> Passage:
    for index in range(wording.line_at(start), wording.line_at(end) + 1) if end > start else ():
        low, high = wording.line_region(index)
        labelled = re.search(
            r"(?i)(?:[:#]|\bno\.?|number|box) $", wording.text[max(low - 9, 0) : low]
        )
        if (found := _A_NUMBER.match(wording.text, low, high)) and not labelled:
            return wording.cut(*found.span("number")).after("Instrument No. ")
    return EMPTY
