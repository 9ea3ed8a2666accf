"""When and where an instrument was recorded, from its stamps, margins and clerk's certificate."""

import re
from collections.abc import Iterator
from datetime import date
from math import inf

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.instruments.dating import full_dates
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.stamps import bare_number, clock_dates, terse_book_and_page
from titlechain.reading.instruments.wording import Wording
from titlechain.values.dates import FoundDate, parse_date
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references

_RECORDS = pattern(
    r"""\b(?:rec'?[dà]\b|reed\b|rec\b|received|filed|lodged|(?:e-?)?recorded|recording (?:date|time)
    | (?:admitted|entered|presented|left) (?:to|for|of) record|date (?:recorded|filed)|registered
    | clerk's office|(?:recorder|register)'s office)"""
)
_TIME = pattern(r"\W{0,3}(?:at |time:? ?)?\d\d?(?:[:.]\d\d| ?h\b| o'clock)")
_TIME_BEFORE = pattern(r"\d[:.]\d\d (?:o'clock,? )?[ap]\.? ?m\.?,? (?:on )?$")
_THEN_RECORDED = pattern(
    r"(?:(?!\b1[89]\d\d\b|\b20\d\d\b).){0,200}?(?:dmitted|to be recorded|lodged|duly filed"
    r"|received and)(?! to record\W{1,3}\S{3,9} \d)"  # such a stamp has a date of its own
)
_CERTIFIED_ON = pattern(
    r"recorded in the office.{0,160}witness my hand and (?:\w+ ){0,4}(?:this|the),? $"
)
_NOT_RECORDING = pattern(
    r"(?:expire\w*|pires|commission|taxation|transfer entered|dated|bearing date|(?:document"
    r"|preparation) date)\W*(?:\w+\W+){0,2}$"
)
_ANOTHER_INSTRUMENT = pattern(
    r"""\b(?:see|prior|previous\w*|cross|ref(?:erence)?s?\b|source
      | (?<!copy of the )original\w*|loan|min|apn|parcel
    | order|escrow|title (?:no|file|#)|gf|plat|map|tax|account|case|lien|mortgage|deed of trust
      | trust deed|being
    | conveyed|our|commitment|notary|bar|control|receipt|transaction)\b(?! (?:book
      | records?)\b(?! of))[^;]{0,45}$"""
)
_A_FIELD = pattern(r"\b(?:date|rev\w*|effective|as of)\W{0,3}$")
_BOOK_ALONE = pattern(
    r"\W*(?:deed |mortgage )?(?:book|liber|vol(?:ume)?)\.? ?(?:no\.? ?)?\d{1,5}\W*"
)
_PAGE_ALONE = pattern(r"\W*(?:page )?(\d{1,4})\W*")
_THE_TOP = 60  # characters; lower down, a bare book and page may be a prior deed's

_Zone = tuple[Wording, int, int]


def recording_date(instrument: Instrument, signed: date | None) -> Passage:
    ranked: list[tuple[tuple[bool, int], Passage]] = []
    for wording, start, end in _zones(instrument):
        text, clocks = wording.text, dict(clock_dates(wording, start, end))
        ranked += [((_is_before(words, signed), 0), words) for words in clocks.values()]
        for found in full_dates(text, start, end):
            if any(found.start in clock or found.end - 1 in clock for clock in clocks):
                continue
            low = max(start, found.start - 200)
            cues = list(_RECORDS.finditer(text, low, found.start))
            near = bool(cues) and found.start - cues[-1].end() < 130
            after = _THEN_RECORDED.match(text, found.end) or _CERTIFIED_ON.search(
                text, max(start, found.start - 260), found.start
            )
            timed = _is_timed(text, found)
            stamped = timed or wording is instrument.margins
            if found.when.impossible or _NOT_RECORDING.search(
                text, max(low, found.start - 35), found.start
            ):
                continue
            words = wording.cut(found.start, found.end)
            signs = near and timed, near, stamped, after, True
            # Above the heading, a date in figures is a stamp's even with no word beside it.
            on_top = found.end <= instrument.start and start == 0 and words.text[0].isdigit()
            labelled = near or stamped or after
            early = _is_before(words, signed)
            if (
                (labelled or (on_top and not _A_FIELD.search(text, low, found.start)))
                and not _is_anothers(wording, cues[-1].start() if near else found.start)
                and (stamped or not early)
            ):
                ranked.append(((early, [*map(bool, signs)].index(True)), words))
    return min(ranked, key=lambda pair: pair[0], default=(None, EMPTY))[1]


def _is_timed(text: str, found: FoundDate) -> bool:
    return bool(
        _TIME.match(text, found.end)
        or ":" in text[found.start : found.end]
        or _TIME_BEFORE.search(text, max(found.start - 30, 0), found.start)
    )


def _is_before(words: Passage, signed: date | None) -> bool:
    when = parse_date(words.text)
    day = when.not_after(date(signed.year + 60, 12, 31)).exact if when and signed else None
    return bool(signed and day and day < signed)


def stamped_dates(instrument: Instrument) -> Iterator[Passage]:
    """Each date with a time of day and a recorder's word beside it, outside the terms."""
    body, margins = instrument.wording, instrument.margins
    zones = (body, 0, instrument.start), (body, instrument.end, len(body.text))
    for wording, start, end in (*zones, (margins, 0, len(margins.text))):
        text = wording.text
        for found in full_dates(text, start, end):
            before = text[max(found.start - 70, start) : found.start]
            cue = _RECORDS.search(before)
            if (
                cue
                and _is_timed(text, found)
                and not re.search(r"(?i)re-?recorded|copy|prior|original", before)
            ):
                yield wording.cut(found.start, found.end)


def own_references(instrument: Instrument, listed: range) -> Passage:
    """The first book and page, and the first number, outside the `listed` particulars."""
    first: dict[bool, tuple[float, Passage]] = {}
    for wording, start, end in _zones(instrument):
        for found in find_references(wording.text[start:end]):
            at, reference = start + found.start, found.reference
            if reference.series == "plat" or _is_anothers(wording, at):
                continue
            if re.match(r"(?i)file|#|serial|fee|clerk", reference.printed) and not _is_stamped(
                wording, at
            ):
                continue
            if re.fullmatch(r"(?i)clerk\W+\d+|[AP]M?\d\d?:\d\d", reference.printed):
                continue
            words = wording.cut(at, start + found.end)
            order: float = words.spans[0].line
            near = wording.text[max(at - 60, 0) : at + 90]
            in_the_day_book = wording.text[max(at - 5, 0) : at].lower() == "note "
            if in_the_day_book or (order in listed and not re.search(r"\d:\d\d", near)):
                continue
            if reference.printed.lower().startswith("file") and not reference.book:
                order = inf  # often the title company's, so the recorder's number comes first
            if bool(reference.book) not in first or order < first[bool(reference.book)][0]:
                first[bool(reference.book)] = order, words
    margins = instrument.margins
    book = first[True][1] if True in first else _from_the_corners(margins, instrument)
    if not (book or listed):
        book = terse_book_and_page(margins, len(margins.text))
        book = book or terse_book_and_page(instrument.wording, min(instrument.start, _THE_TOP))
    number = (
        first.get(False, (0, EMPTY))[1]
        or bare_number(margins, 0, len(margins.text))
        or bare_number(instrument.wording, 0, instrument.start)
    )
    return Passage.join((book, number), "; ")


def _zones(instrument: Instrument) -> Iterator[_Zone]:
    """The clerk's certificate first, since what precedes an instrument may be another's."""
    yield instrument.wording, instrument.end, instrument.attachment
    yield instrument.margins, 0, len(instrument.margins.text)
    yield instrument.wording, 0, instrument.start
    if instrument.attachment < len(instrument.text):
        for n in range(
            instrument.wording.line_at(instrument.attachment), len(instrument.wording.lines)
        ):
            start, _ = instrument.wording.line_region(n)
            stamp = pattern(
                r"(?:e-?)?(?:filed|recorded|received)(?: and| for|:| on| at| \d|(?<=(?-i:ED)) )"
            )
            if start in instrument.wording.breaks and stamp.match(instrument.text, start):
                yield instrument.wording, start, len(instrument.text)
                return


def _is_anothers(wording: Wording, offset: int) -> bool:
    index = wording.line_at(offset)
    start = wording.starts[index]
    if (
        _RECORDS.match(wording.text, offset)
        and wording.text[offset].isupper()
        and wording.text[max(offset - 8, 0) : offset].lower() != "mortgage "
    ):
        return bool(
            re.search(r"(?i)(?:mortgage|original\w*|trust|prior \w+) $", wording.text[start:offset])
        )
    above = wording.text[slice(*wording.line_region(index - 1))] if index else ""
    if start not in wording.breaks or re.fullmatch(
        r"(?i)see\W*|.*(?:reference|original).*:", above
    ):
        start = wording.starts[max(index - 1, 0)]
    return bool(_ANOTHER_INSTRUMENT.search(wording.text, start, offset))


def _is_stamped(wording: Wording, offset: int) -> bool:
    return bool(_RECORDS.search(wording.text, max(offset - 90, 0), offset + 90))


def _from_the_corners(margins: Wording, instrument: Instrument) -> Passage:
    """A deed book prints "BOOK 911" in one corner and a bare page number in the other."""
    lines = [(line, margins.cut(*margins.line_region(n))) for n, line in enumerate(margins.lines)]
    book = next((pair for pair in lines if _BOOK_ALONE.fullmatch(pair[1].text)), None)
    if book is None:
        return EMPTY
    body = instrument.wording
    early = [(line, body.cut(*body.line_region(n))) for n, line in enumerate(body.lines[:8])]
    for line, words in (*lines, *early):
        page = _PAGE_ALONE.fullmatch(words.text)
        if page and line.sheet == book[0].sheet == instrument.lines[0].sheet:
            return Passage.join((book[1], words.cut(*page.span(1))), ", page ")
    return EMPTY
