"""The holds that OCR's doubts put on an instrument."""

import re
from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.evidence.document import SURE, Box, Document, Page
from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Span
from titlechain.reading.instruments.dating import full_dates
from titlechain.reading.instruments.form_words import is_form_word
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.spelling import Spellings
from titlechain.reading.ocr_doubts import doubtful_field_holds, doubtful_words, unread_page_holds
from titlechain.record.instruments import Entry
from titlechain.values.numbers import CARDINALS

_SIDES = ("grantor", "grantee")
_FIELDS = (*_SIDES, "executed_on", "recorded_on", "reference", "interest", "land", "reservations")
_DIRECTION = re.compile(r"north|south|east|west|[ns][ew]$")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# In square points: a few lines of handwriting. A clerk's initials or a stamp's number are less.
_A_NOTE_ABOVE_THE_TEXT = 6000.0


class Scanned(NamedTuple):
    """One entry, with the means to ask how surely its words were read."""

    entry: Entry
    instrument: Instrument
    spellings: Spellings
    documents: Mapping[str, Document]

    def words_under(self, field: str, sure: float) -> list[Span]:
        return [
            word
            for span in self.entry.evidence.get(field, ())
            if span.file in self.documents
            for word in doubtful_words([span], self.documents[span.file], sure)
        ]


def ocr_holds(one: Scanned, stack: list[Scanned]) -> Iterator[Hold]:
    doubtful = {
        field: [w for w in one.words_under(field, SURE) if not _is_confirmed(w.quote, field, stack)]
        for field in _FIELDS
    }
    if doubtful["executed_on"] and _is_dated_alike_elsewhere(one):
        doubtful["executed_on"] = []
    doubtful["recorded_on"] = [w for w in doubtful["recorded_on"] if not _is_signing_month(w, one)]
    for file in dict.fromkeys(line.file for line in one.instrument.lines):
        if document := one.documents.get(file):
            fields = {name: [w for w in ws if w.file == file] for name, ws in doubtful.items()}
            yield from doubtful_field_holds(one.entry.id, fields, document)
            own = {line.line.page for line in one.instrument.lines if line.file == file}
            pages = (
                _amid_the_terms(p, file, one.instrument) for p in document.pages if p.number in own
            )
            yield from unread_page_holds(file, replace(document, pages=tuple(pages)), one.entry.id)


def _is_confirmed(printed: str, field: str, stack: list[Scanned]) -> bool:
    """A set word of the form cannot be another, nor can a name that is read alike elsewhere."""
    tokens = re.findall(r"\w+", printed.lower())
    if field == "land":
        return not any(re.search(r"\d", t) or t in CARDINALS or _DIRECTION.match(t) for t in tokens)
    if field == "reference":
        return not any(re.search(r"\d", token) or len(token) < 2 for token in tokens)
    return all(
        (len(token) > 1 and is_form_word(token))
        or (field in _SIDES and sum(one.spellings.votes_for(token) for one in stack) > 1)
        for token in tokens
    )


def _is_dated_alike_elsewhere(one: Scanned) -> bool:
    """The notary most often repeats the day of signing."""
    wording, signed = one.instrument.wording, one.entry.executed_on
    dates = full_dates(wording.text, one.instrument.acknowledgement, len(wording.text))
    return any(
        signed
        and found.when.exact == signed
        and wording.line_at(found.start) == wording.line_at(found.end - 1)
        and wording.confidence(found.start, found.end) >= SURE
        for found in dates
    )


def _is_signing_month(word: Span, one: Scanned) -> bool:
    """A stamp's month is borne out by a signing earlier in that month."""
    signed, recorded = one.entry.executed_on, one.entry.recorded_on
    return bool(
        signed
        and recorded
        and signed.replace(day=1) == recorded.replace(day=1)
        and re.fullmatch(r"[A-Za-z]{3,9}\W*", word.quote)
        and word.quote[:3].lower() == _MONTHS[recorded.month - 1]
    )


def _amid_the_terms(page: Page, file: str, instrument: Instrument) -> Page:
    """The page without what is unread among its signatures and stamps, as handwriting always is."""
    wording = instrument.wording
    first, last = wording.line_at(instrument.start), wording.line_at(instrument.end)
    terms = [
        (index, line.line.box)
        for index, line in enumerate(wording.lines)
        if line.line.box and (line.file, line.line.page) == (file, page.number)
        if first <= index <= last or wording.starts[index] >= instrument.attachment
    ]
    if not page.unread or not terms:
        return replace(page, unread=page.unread if not wording.lines[0].line.box else ())
    top = terms[0][1].top if terms[0][0] == first else -inf
    bottom = terms[-1][1].top if terms[-1][0] == last and instrument.is_signed else inf
    above: list[Box] = [box for box in page.unread if box.bottom < top]
    noted = sum(box.width * box.height for box in above) > _A_NOTE_ABOVE_THE_TEXT
    amid = [box for box in page.unread if box.top < bottom and (noted or box not in above)]
    return replace(page, unread=tuple(amid))
