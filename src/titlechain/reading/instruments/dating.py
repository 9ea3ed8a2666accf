"""When an instrument was signed and acknowledged."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar import formulas
from titlechain.reading.instruments.instrument import Instrument
from titlechain.values.dates import MONTHS, FoundDate, find_dates
from titlechain.values.numbers import NUMBER_IN_WORDS, ORDINAL, number_from_words
from titlechain.values.patterns import pattern

_NOT_ITS_OWN = pattern(
    r"(?:expire\w*|pires|exp\.?|commission|term|recorded|received|filed|rec'?d|died|born"
    r"|(?:trust|agreement|u/[\w/]+|will|attorney|note|mortgage|decree"
    r"|order),? dated)\W*(?:\w+\W+){0,2}$"
)
_FIELD = pattern(
    r"\b(?:(?:document|execution|deed|instrument) )?dated?(?: of (?:this \w+|execution|deed"
    r"|instrument))?:"
)
_DEFINED = pattern(
    r"this (?:\w+ ){1,2}?(?:which )?is (?:dated|made)|this document,? which is dated"
)
_EFFECTIVE = pattern(r"\beffective(?: date)?(?: as of)?:?")
_DAY = pattern(
    rf"(?:\bthis|\bthe)\W+((?:(?:twenty|thirty)[ -]?)?{ORDINAL}|\d\d?(?:st|nd|rd|th|d)?)\b(?! part)"
)
_MONTH = pattern(rf"\b(?!(?-i:may|MAY))(?:{'|'.join(MONTHS)})\b")
_YEAR = pattern(rf"\b(?:1[6-9]|20)\d\d\b|(?=(?:one|two) thousand|\w+teen hundred){NUMBER_IN_WORDS}")


def signing_date(instrument: Instrument) -> Passage:
    """The date by the signatures wins over the one in the opening words, as it is the later act."""
    text, closing, opener = instrument.text, instrument.testimonium, instrument.opener
    regions: list[tuple[int, int]] = []
    if closing:
        end = min(closing.end() + 520, instrument.acknowledgement, instrument.attachment)
        if not re.search(
            r"(?i)above (?:written|mentioned)|first (?:above|written)",
            text[closing.start() : end][:260],
        ):
            regions.append((closing.start(), end))
    if opener and opener.re.pattern == formulas.THIS_IS_MADE.pattern:
        between = pattern(r"\bbetween\b").search(text, opener.end() + 8, opener.end() + 200)
        regions.append((opener.end() - 4, between.start() if between else opener.end() + 130))
    limit = instrument.act.start() if instrument.act else len(text)
    made = pattern(
        r"(?:(?<![\w,] )made|\b(?-i:Made)) (?:this|the|on|as of)\b|be it known,? that on"
    ).search(text, 0, limit)
    regions += [(made.start(), made.end() + 100)] if made and not opener else []
    cues = [*_DEFINED.finditer(text, 0, limit), *reversed(list(_FIELD.finditer(text, 0, limit)))]
    regions += [(cue.end(), cue.end() + 45) for cue in cues if _is_its_own_field(instrument, cue)]
    partial = EMPTY
    for start, end in regions:
        whole = first_own_date(instrument, start, end)
        # In brackets by the signatures, it is the date of the signer's authority.
        if whole and f"({whole.text})" not in text[start : end + 1]:
            return whole
        if whole or end - start < 60:
            continue
        scattered = _scattered(instrument, start, end)
        if (found := find_dates(scattered.text)) and found[0].when.exact:
            return scattered
        partial = partial or scattered
    if closing and instrument.wording.is_ocr and regions and regions[0][0] == closing.start():
        partial = (
            _whole_or_nothing(_scattered(instrument, max(closing.start() - 90, 0), regions[0][1]))
            or partial
        )
    return partial if find_dates(partial.text) and find_dates(partial.text)[0].when.year else EMPTY


def acknowledgement_date(instrument: Instrument) -> Passage:
    start = instrument.acknowledgement
    if start == len(instrument.text):
        start = instrument.end if instrument.testimonium is None else start
    end = min(start + 1100, len(instrument.text))
    return first_own_date(instrument, start, end) or _whole_or_nothing(
        _scattered(instrument, start, end)
    )


def effective_date(instrument: Instrument) -> Passage:
    cues = _EFFECTIVE.finditer(instrument.text, 0, instrument.acknowledgement)
    return next(
        filter(None, (first_own_date(instrument, c.end(), c.end() + 40) for c in cues)), EMPTY
    )


def full_dates(text: str, start: int, end: int) -> list[FoundDate]:
    return [
        FoundDate(found.when, start + found.start, start + found.end)
        for found in find_dates(text[start:end])
        if found.when.month and found.when.day and found.when.year is not None
        if not 99 < found.when.year < 1600
    ]


def _is_its_own_field(instrument: Instrument, cue: re.Match[str]) -> bool:
    """In a release, "Dated:" among the particulars is the mortgage's."""
    if "ocument" in cue[0] or not cue[0].endswith(":"):
        return True
    following = instrument.text[cue.end() : cue.end() + 40]
    stamped = re.search(r"(?i)\d:\d\d|time", following)
    cites = cue[0].lower().startswith("dated") and not instrument.grant
    return instrument.wording.begins_a_line(cue.start()) and not (stamped or cites)


def first_own_date(instrument: Instrument, start: int, end: int) -> Passage:
    for found in full_dates(instrument.text, start, end):
        if not _NOT_ITS_OWN.search(instrument.text, max(start, found.start - 45), found.start):
            return instrument.cut(found.start, found.end)
    return EMPTY


def _scattered(instrument: Instrument, start: int, end: int) -> Passage:
    """A form's blanks, and handwriting, are often read out of order."""
    text = instrument.text
    expiry = pattern(r"commission|expire|rec'?d\b|recorded|received").search(text, start, end)
    end = expiry.start() if expiry else end
    day, month = _DAY.search(text, start, end), _MONTH.search(text, start, end)
    years = _YEAR.finditer(text, start, end)
    year = next((y for y in years if y[0].isdigit() or number_from_words(y[0]) > 1600), None)
    if not month:
        return EMPTY
    parts = [instrument.cut(*day.span(1)) if day else EMPTY, instrument.cut(*month.span())]
    if year:
        return Passage.join([*parts, instrument.cut(*year.span())])
    later = full_dates(text, max(end, instrument.end), len(text)) if day else []
    for found in later:
        # The notary's or the recorder's year serves when the month is the same.
        sworn = text[found.start : found.end]
        if month[0][:3].lower() in sworn.lower() and (
            own := _YEAR.search(text, found.start, found.end)
        ):
            return Passage.join([*parts, instrument.cut(*own.span())])
    return EMPTY


def _whole_or_nothing(words: Passage) -> Passage:
    return words if full_dates(words.text, 0, len(words.text)) else EMPTY
