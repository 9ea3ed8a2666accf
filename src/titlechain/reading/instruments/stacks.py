"""A stack of instruments, in any order, as one record."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from titlechain.evidence.notices import Finding, Hold, TitlechainError
from titlechain.evidence.source import Source
from titlechain.grammar.name_lists import STATES
from titlechain.grammar.parties import parse_side
from titlechain.reading.drafts import SIDES, Draft, Field, Outline
from titlechain.reading.instruments.doubts import Scanned, ocr_holds
from titlechain.reading.instruments.drafting import draft_of
from titlechain.reading.instruments.gathering import gather
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.misread_names import misread_names
from titlechain.reading.instruments.omissions import omissions, set_aside
from titlechain.reading.instruments.spelling import Spellings
from titlechain.reading.instruments.stray_lots import stray_lots
from titlechain.reading.ocr_doubts import unread_page_holds
from titlechain.reading.records import read_record
from titlechain.reading.revisions import UNREVISED, Revision
from titlechain.record.instruments import Record
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import parse_date
from titlechain.values.names import variance_family


class _Read(NamedTuple):
    instrument: Instrument
    draft: Draft
    spellings: Spellings


def read_stack(
    sources: list[Source], book: Rulebook, today: date, revision: Revision = UNREVISED
) -> Record:
    instruments, fragments = gather(sources, book.labels)
    if not instruments:
        raise TitlechainError(
            sources[0].file,
            "this is only the end of an instrument, or its words of grant could not be read",
            "Give all of its pages, or enter it in a runsheet.",
        )
    read = [_Read(instrument, *draft_of(instrument, book.labels)) for instrument in instruments]
    neighbours = list(_neighbours(read, len(sources)))
    read = sorted((r for r in read if r not in neighbours), key=lambda r: _order(r, today))
    outline = revision.applied(Outline(drafts=[r.draft for r in read], of_instruments=True))
    record = read_record(sources[0].file, outline, book, today, revision)
    documents = {source.file: source.document for source in sources if source.document}
    scanned = [
        Scanned(entry, one.instrument, one.spellings, documents)
        for entry, one in zip(record.entries, read, strict=True)
    ]
    for one, draft in zip(scanned, outline.drafts, strict=True):
        one.entry.source = one.instrument.whereabouts
        for notice in (*omissions(one.instrument, draft, one.entry), *ocr_holds(one, scanned)):
            _add(record, notice)
    for instrument in (*fragments, *(r.instrument for r in neighbours)):
        _add(record, set_aside(instrument, instrument in fragments))
    for file, document in documents.items():
        used = {line.line.page for r in read for line in r.instrument.lines if line.file == file}
        record.holds += unread_page_holds(
            file, document, None, {p.number for p in document.pages} - used
        )
    record.holds += stray_lots(record.entries)
    record.recitals += misread_names(scanned)
    record.sources = tuple(source.file for source in sources)
    deeds = [
        e for e in record.entries if e.land and e.instrument_class is InstrumentClass.CONVEYANCE
    ]
    described = [e for e in deeds if e.land and e.land.plots] or deeds
    if described:
        record.caption.tract = described[-1].land_text
        record.caption.evidence["tract"] = described[-1].evidence["land"]
    record.caption.state = _state(instruments)
    return record


def _add(record: Record, notice: Hold | Finding) -> None:
    if isinstance(notice, Hold):
        record.holds.append(notice)
    else:
        record.findings.append(notice)


def _order(read: _Read, today: date) -> tuple[object, ...]:
    """By date and then by place in the records, so that the order of the files does not matter."""
    fields = (Field.RECORDED, Field.EXECUTED, Field.ACKNOWLEDGED)
    dates = (parse_date(read.draft.get(field).text) for field in fields)
    days = [day for when in dates if when and (day := when.not_after(today).earliest)]
    figures = [int(n) for n in re.findall(r"\d{1,18}", read.draft.get(Field.REFERENCE).text)]
    cut_off = read.instrument.shares_a_page and not read.instrument.is_signed
    return cut_off, days[:2] or [date.max], figures


def _neighbours(read: list[_Read], files: int) -> Iterator[_Read]:
    """Instruments that only happen to share a deed-book page with one of the stack's."""

    def families(one: _Read) -> set[str]:
        sides = (parse_side(one.draft.get(side).text) for side in SIDES)
        return {variance_family(party.principal) for side in sides for party in side.parties}

    times = Counter(family for one in read for family in families(one))
    related = [one for one in read if any(times[family] > 1 for family in families(one))]
    for one in read if len(read) > 1 else ():
        if one.instrument.shares_a_page and not (one.instrument.act or one.instrument.is_signed):
            yield one  # only its first words are on the page
            continue
        sheets = {line.sheet for line in one.instrument.lines}
        beside = any(line.sheet in sheets for r in related for line in r.instrument.lines)
        if files > 1 and one not in related and one.instrument.shares_a_page and beside:
            yield one


def _state(instruments: list[Instrument]) -> str | None:
    """The state that most instruments name where they describe the land."""
    names = re.compile(
        rf"(?i)\b(?:{'|'.join(sorted(STATES, key=len, reverse=True))})\b(?! (?:county|st|ave|road"
        r"|township))"
    )
    found = (
        names.search(i.text, land.end(), land.end() + 300)
        for i in instruments
        if (land := re.search(r"(?i)situate|lying and being|located in|property in", i.text))
    )
    counts = Counter(match[0].title() for match in found if match).most_common(1)
    return counts[0][0] if counts and counts[0][1] * 2 > len(instruments) else None
