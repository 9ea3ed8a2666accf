"""Dates in figures and in words."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache, lru_cache

from msgspec import Struct

from titlechain.values.numbers import (
    NUMBER_IN_WORDS,
    ORDINAL,
    has_number_words,
    number_from_words,
)
from titlechain.values.patterns import pattern, without_parts

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
# Where a result must not depend on today's date, a year of two digits is no later than this.
CENTURY_ENDS = date(2049, 12, 31)
_MONTH_NAMES = [month[:3].lower() for month in MONTHS]
_MONTH = (
    r"(?:jan(?:uary|'?y)?|feb(?:ruary|'?y)?|mar(?:ch)?|mch|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_DAY_IN_WORDS = rf"(?:(?:twenty|thirty)[ -]?)?{ORDINAL}|last"
_DAY = rf"(?:\d{{1,2}}(?:st|nd|rd|th|d)?(?!\d)|{_DAY_IN_WORDS})(?: ?\(\d{{1,2}}\w{{0,2}}\))?"
_ERA = r"(?:(?:in the year(?: of our lord)?|anno domini|a\. ?d\.?|ad|of|in),? )?"
_YEAR_IN_WORDS = (
    r"(?=(?:seventeen|eighteen|nineteen|twenty)[ -]+(?:hundred|\w+ty|\w+teen|ten|eleven|twelve)"
    rf"|(?:one|two)[ -]thousand){NUMBER_IN_WORDS}"
)
_YEAR = rf"(?:(?:1[5-9]|20)\d\d(?:/\d{{1,2}})?(?!\d)|{_YEAR_IN_WORDS}|'\d\d\b)"
_SAME = r"(?:the same|that same|that|said|the said|this)"
_TIME = r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b|Z)?)?"

# Each form names its day, month and year groups with its own number.
_FORMS = (
    rf"(?P<y0>(?:1[5-9]|20)\d\d)(?P<s0>[-/.])(?P<m0>\d\d?)(?P=s0)(?P<d0>\d\d?)(?!\d){_TIME}",
    r"(?P<d1>\d\d?)(?P<s1>[-/.])(?P<m1>\d\d?)(?P=s1)(?P<y1>\d{4}|\d\d)(?![\d/]"
    rf"|[A-Za-z]\b){_TIME}",
    rf"(?P<y2>(?:1[5-9]|20)\d\d)(?:--?| ?, | )(?P<m2>{_MONTH})\.?[ -](?P<d2>\d\d?)\b"
    r"(?!,? ?\d{4})",
    rf"(?P<d3>\d\d?)[-/ .]?(?P<m3>{_MONTH})[-/ .]?(?P<y3>\d{{4}}|\d\d)\b(?![-/]\d)",
    rf"(?P<d4>{_DAY})\.?(?: day)?(?: of)?(?: the month of)? (?P<m4>{_MONTH})\.?,? ?{_ERA}"
    rf"(?P<y4>{_YEAR})",
    rf"(?P<m5>{_MONTH})\.?[ -]?(?:the )?(?P<d5>{_DAY})(?:,? ?|-){_ERA}(?P<y5>{_YEAR})",
    rf"(?P<m6>{_MONTH})\.? (?P<d6>\d\d?), ?(?P<y6>\d\d)\b",
    rf"(?P<m7>{_MONTH})\.?,?(?: _+,?| ?-+,?| \[\w* ?\],?)? {_ERA}(?P<y7>{_YEAR})",
    rf"(?P<d8>{_DAY})(?: day)?(?: of)? (?P<m8>{_MONTH})",
    rf"(?P<m9>{_MONTH})\.? (?P<d9>{_DAY})(?![/%])",
    rf"(?P<d10>{_DAY})(?: day)?(?: of {_SAME} month| instant| inst\b| thereof)",
    r"(?:(?<=on the )|(?<=ed the ))(?P<d11>\d\d?(?:st|nd|rd|th))(?: day)?(?=[.,;)]|$| and)",
    r"(?P<m12>\d\d?)/(?:(?:_+|-+|\?+|00|xx)/)?(?P<y12>(?:1[7-9]|20)\d\d)\b",
)
_A_FIGURE = pattern(r"\d")
_MONTH_CUES = "|".join((*_MONTH_NAMES, "mch"))
_FIGURE_CUES = "-|/|.|st|nd|rd|th"
_A_MONTH = pattern(_MONTH, cues=_MONTH_CUES)
_MAY_HOLD_A_DATE = pattern(rf"\b{_MONTH}|month|instant", cues=f"{_MONTH_CUES}|month|instant")
_ISO = pattern(r"((?:1[5-9]|20)\d\d)-(\d\d)-(\d\d)")
_DAY_FIRST_OR_NOT = pattern(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)", re.NOFLAG)
_COMPACT = pattern(r"((?:1[5-9]|20)\d\d)(\d\d)(\d\d)", re.NOFLAG)
_BARE_YEAR = pattern(r"(?:(?:c\.?|ca\.?|circa|about|abt\.?|in) ?)?((?:1[5-9]|20)\d\d)", re.NOFLAG)
_YEAR_AND_MONTH = pattern(r"((?:1[5-9]|20)\d\d)-(\d\d)(?:-(?:00|\?\?|xx|__))?")


@lru_cache(maxsize=4096)
def _day_of(year: int | None, month: int | None, day: int | None) -> date | None:
    if year is None or month is None or day is None:
        return None
    try:
        return date(year, month, day)
    except ValueError:
        return None


class When(Struct, frozen=True):
    """A date as far as it was stated. A year under 100 still awaits its century."""

    year: int | None
    month: int | None = None
    day: int | None = None

    @property
    def exact(self) -> date | None:
        return _day_of(self.year, self.month, self.day)

    @property
    def earliest(self) -> date | None:
        return _day_of(self.year, self.month or 1, self.day or 1)

    @property
    def impossible(self) -> bool:
        """February 30, or a thirteenth month."""
        month = 1 if self.month is None else self.month
        day = 1 if self.day is None else self.day
        return _day_of(self.year if self.year and self.year > 99 else 2000, month, day) is None

    def not_after(self, limit: date) -> "When":
        """Give a two-digit year the latest century that keeps the date on or before `limit`."""
        if self.year is None or self.year > 99:
            return self
        year = limit.year // 100 * 100 + self.year
        if (year, self.month or 1, self.day or 1) > (limit.year, limit.month, limit.day):
            year -= 100
        return When(year, self.month, self.day)


class FoundDate(Struct, frozen=True):
    when: When
    start: int
    end: int


@cache
def _forms(month_names: bool, number_words: bool) -> re.Pattern[str]:
    """Those that a text with or without such words could hold."""
    forms = "|".join(
        f"(?P<f{n}>{form})" for n, form in enumerate(_FORMS) if month_names or _MONTH not in form
    )
    absent = () if number_words else (_YEAR_IN_WORDS, ORDINAL)
    return pattern(
        without_parts(rf"(?<![\w/$#])(?:{forms})", *absent),
        cues="" if month_names else _FIGURE_CUES,
    )


@lru_cache(maxsize=16384)
def find_dates(text: str, day_first: bool = False) -> tuple[FoundDate, ...]:
    """Every date in a text, including partial ones such as "July 1964" and "the 8th instant"."""
    if iso := _ISO.fullmatch(text):
        return (FoundDate(When(*map(int, iso.groups())), 0, len(text)),)
    if not (_A_FIGURE.search(text) or _MAY_HOLD_A_DATE.search(text)):
        return ()
    found = []
    forms = _forms(bool(_A_MONTH.search(text)), has_number_words(text))
    for match in forms.finditer(text):
        form = (match.lastgroup or "")[1:]
        groups = (f"d{form}", f"m{form}", f"y{form}")
        day, month, year = (match[name] if name in forms.groupindex else None for name in groups)
        if form == "1" and not day_first and int(day or 0) <= 12:
            day, month = month, day
        if form == "3" and int(day or 0) > 31 and len(year or "") == 2:  # a stamp's "94 AUG 11"
            day, year = year, day
        when = When(_year(year), _month(month), _day(day))
        if day and day.lower() == "last" and when.month and when.year:
            following = date(when.year + when.month // 12, when.month % 12 + 1, 1)
            when = When(when.year, when.month, (following - timedelta(days=1)).day)
        found.append(FoundDate(when, match.start(), match.end()))
    return tuple(found)


@lru_cache(maxsize=16384)
def parse_date(text: str, day_first: bool = False) -> When | None:
    """A field that holds one date. It may also be a bare year, 19980602 or a spreadsheet serial."""
    text = text.strip(" .")
    if compact := _COMPACT.fullmatch(text):
        return When(*map(int, compact.groups()))
    if year := _BARE_YEAR.fullmatch(text):
        return When(int(year[1]))
    if month := _YEAR_AND_MONTH.fullmatch(text):
        return When(int(month[1]), int(month[2]))
    if re.fullmatch(r"[1-5]\d{4}", text):
        serial = date(1899, 12, 30) + timedelta(days=int(text))
        return When(serial.year, serial.month, serial.day)
    found = find_dates(text, True) if day_first else find_dates(text)  # as it is most often cached
    return next((item.when for item in found if item.when.year is not None), None)


class DateOrder(Struct, frozen=True):
    """What a record's own dates show about 05/03/1999: an example that proves each order."""

    day_first: str | None
    month_first: str | None
    dotted: bool


def date_order(texts: Iterable[str]) -> DateOrder:
    day_first = month_first = None
    dotted = False
    for text in texts:
        for match in _DAY_FIRST_OR_NOT.finditer(text):
            first, second = int(match[1]), int(match[3])
            dotted = dotted or match[2] == "."
            if 12 < first <= 31 and second <= 12:
                day_first = day_first or match[0]
            elif 12 < second <= 31 and first <= 12:
                month_first = month_first or match[0]
    return DateOrder(day_first, month_first, dotted)


def _year(text: str | None) -> int | None:
    if text is None:
        return None
    # Before 1752 the year turned in March, so "1742/43" is 1743 by today's calendar.
    if dual := re.fullmatch(r"(\d{4})/\d+", text):
        return int(dual[1]) + 1
    digits = text.lstrip("'")
    return int(digits) if digits.isdigit() else number_from_words(text)


def _month(text: str | None) -> int | None:
    if text is None:
        return None
    name = text[:3].lower().replace("mch", "mar")
    return int(text) if text.isdigit() else _MONTH_NAMES.index(name) + 1


def _day(text: str | None) -> int | None:
    if text is None:
        return None
    digits = re.match(r"\d+", text)
    return (
        int(digits[0])
        if digits
        else number_from_words(re.sub(r"(?i)(twenty|thirty)", r"\1 ", text))
    )
