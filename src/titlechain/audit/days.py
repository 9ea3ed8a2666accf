"""Dates, months, quarters, years and times of day, each as a run of days."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from msgspec.structs import replace

from titlechain.grammar.sentences import blank
from titlechain.values.dates import CENTURY_ENDS, MONTHS, find_dates

_YEAR = re.compile(
    r"(?<![\w$€£.,/])(?:(?P<part>[QH][1-4])[ -](?:of )?|(?P<named>first|second|third"
    r"|fourth) quarter of )?(?:FY ?|CY ?)?(?P<year>(?:18|19|20|(?<=(?:[ Ii]n|er|by|nd|ce|il|en"
    r"|he) )1[0-7])\d\d)(?:[-/]\d\d(?:\d\d)?)?[AEFP]?(?![\w%]|[.,]\d)"
)
_COUNTS_LIKE_A_YEAR = re.compile(
    r" (?:units|tonnes|tons|hours|acres|feet|metres|meters|octets|bytes)"
)
Days = tuple[Fraction, Fraction, int, int]
_QUARTERS = ("first", "second", "third", "fourth")
NO_YEAR, DAYS_OF_NO_YEAR = 4, 1500  # "April 9" is put in the first leap year
_CLOCK = re.compile(
    r"(?<![\w:.-])(\d\d?)(?=:[0-5]\d(?![\d:])| ?[ap]\.?m\b)(?::(\d\d))?(?: ?([apAP])\.?[mM]\b)?"
)
_MONTH_ALONE = re.compile(
    rf"(?:(?<=\b[Ii]n )|(?<=\b[Bb]y )|(?<=\bfor ))({'|'.join(MONTHS)})\b(?!,? ?[\d\0A-Z])"
)


def days_in(text: str) -> Iterator[Days]:
    """The first and last day of each date, and its place. A time of day is a part of day 0."""

    def between(first: date, last: date, start: int, end: int) -> Days:
        return Fraction(first.toordinal()), Fraction(last.toordinal()), start, end

    for found in find_dates(text):
        when = found.when.not_after(CENTURY_ENDS)
        if first := when.earliest:
            last = when.exact or first.replace(day=monthrange(first.year, first.month)[1])
            yield between(first, last, found.start, found.end)
        elif when.year is None and text[found.start].islower():
            continue  # "may 5", a verb and a figure
        elif when.month and (day := replace(when, year=NO_YEAR).exact):
            yield between(day, day, found.start, found.end)
        text = blank(text, [(found.start, found.end)], "\0")
    for match in _CLOCK.finditer(text):
        hour = int(match[1]) % 12 + 12 * (match[3].lower() == "p") if match[3] else int(match[1])
        time = Fraction(hour * 60 + int(match[2] or 0), 24 * 60)
        if time < 1:
            yield time, time, *match.span()
    for match in _MONTH_ALONE.finditer(text):
        month = MONTHS.index(match[1]) + 1
        last = date(NO_YEAR, month, monthrange(NO_YEAR, month)[1])
        yield between(last.replace(day=1), last, *match.span())
    for match in _YEAR.finditer(text):
        counts = match["year"] < "18" and re.match(r" [a-z]+s\b", text[match.end() :])
        if (
            counts
            or _COUNTS_LIKE_A_YEAR.match(text, match.end())
            or re.search(
                r"(?i)(?:rfc|iso|page|book|no\.|#) ?$",
                text[max(0, match.start() - 6) : match.start()],
            )
        ):
            continue
        part = match["part"] or (match["named"] and f"Q{_QUARTERS.index(match['named']) + 1}")
        months = {"Q": 3, "H": 6}[part[0]] if part else 12
        year, end = int(match["year"]), min(12, months * (int(part[1]) if part else 1))
        last = date(year, end, monthrange(year, end)[1])
        yield between(date(year, end - months + 1, 1), last, *match.span())
