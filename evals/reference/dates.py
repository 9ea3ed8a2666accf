"""Find the dates that a text states, and which of them is the date of execution."""

import re
from collections.abc import Iterator

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# The opening letters of each ordinal, longest first so that "sixteenth" is not "sixth".
DAY_STEMS = {
    **{"thirtie": 30, "twentie": 20, "ninetee": 19, "eightee": 18, "seventee": 17, "sixtee": 16},
    **{"fiftee": 15, "fourtee": 14, "thirtee": 13, "twelf": 12, "eleven": 11, "ten": 10},
    **{"nin": 9, "eigh": 8, "seven": 7, "six": 6, "fif": 5, "four": 4, "third": 3, "second": 2},
    "first": 1,
}
_STEM = "|".join(DAY_STEMS)
_DAY = rf"(?P<day>\d\d?(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[- ])?(?:{_STEM})[a-z]*)"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>\d{4})"
FORMS = tuple(
    re.compile(rf"\b{form}\b")
    for form in (
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_DAY} (?:day )?(?:of )?{_MONTH},? {_YEAR}",
        rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)",
        rf"(?P<month>\d\d?)/(?P<day>\d\d?)/{_YEAR}",
    )
)
CUE = re.compile(r"\b(?:(?P<signing>signed|executed|dated)|(?P<notary>acknowledg)|effective)")


def stated_dates(text: str) -> set[str]:
    return {when for _, when in _dates(" ".join(text.lower().split()))}


def execution_date(remarks: str) -> str | None:
    """The date of signing, else of the acknowledgement; never an effective date."""
    text = remarks.lower()
    by_cue: dict[str | None, str] = {}
    for start, when in sorted(_dates(text)):
        if cues := list(CUE.finditer(text, 0, start)):
            by_cue.setdefault(cues[-1].lastgroup, when)
    return by_cue.get("signing") or by_cue.get("notary")


def _dates(text: str) -> Iterator[tuple[int, str]]:
    for form in FORMS:
        for found in form.finditer(text):
            month = found["month"]
            number = int(month) if month.isdigit() else MONTHS.index(month) + 1
            yield found.start(), f"{found['year']}-{number:02}-{_day(found['day']):02}"


def _day(printed: str) -> int:
    if digits := re.match(r"\d+", printed):
        return int(digits[0])
    *tens, unit = re.split("[- ]", printed)
    day = next(value for stem, value in DAY_STEMS.items() if unit.startswith(stem))
    return day + sum({"twenty": 20, "thirty": 30}[word] for word in tens)
