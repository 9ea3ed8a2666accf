"""An index's cross-references, tied to the entries of the parcel that they cite."""

import re

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import Field
from titlechain.reading.index.columns import Part
from titlechain.reading.index.filing import identifier
from titlechain.reading.index.instruments import Instrument
from titlechain.reading.index.table import Row
from titlechain.record.instruments import Citation, Entry, Purpose
from titlechain.record.kinds import FORCED_SALES, InstrumentClass
from titlechain.values.references import Reference

_NUMBERS = (Part.DOCUMENT, Field.INSTRUMENT_NUMBER)
Key = tuple[str, str]  # a book and page, or nothing and a number


def cite(instruments: list[Instrument], entries: list[Entry]) -> None:
    """A row may cite one instrument in several ways, of which only one need be found."""
    held: dict[Key, str] = {}
    for instrument, entry in zip(instruments, entries, strict=True):
        for row in instrument.masters:
            for key in _own_keys(row):
                held.setdefault(key, entry.id)
    for instrument, entry in zip(instruments, entries, strict=True):
        for row in instrument.rows:
            _cite_by_document(row, entry, held)
            ways = _cited(row)
            found = [way for way in ways if held.get(way[0]) not in (None, entry.id)]
            for key, words in found or ways[:1]:
                if held.get(key) != entry.id:
                    _add(entry, key, words, held.get(key))


def name_by_document(instrument: Instrument, entry: Entry) -> None:
    """An instrument with no book or number is still to be found under the index's own id."""
    if instrument.masters and (words := instrument.masters[0].passage(Part.DOCUMENT)):
        entry.references = (Reference("", "", identifier(words.text), words.printed),)
        entry.reference_text = f"Instrument No. {words.printed}"
        entry.evidence["reference"] = words.spans


def _own_keys(row: Row) -> list[Key]:
    columns = [n for meaning in _NUMBERS for n in row.table.columns.get(meaning, ())]
    columns += [key[0] for key in row.table.keys if len(key) == 1]
    keys = [("", identifier(row.cells[n])) for n in columns]
    book, page = identifier(row.text(Field.BOOK)), identifier(row.text(Field.PAGE))
    return [key for key in (*keys, (book, page if book else "")) if key[1]]


def _cited(row: Row) -> list[tuple[Key, Passage]]:
    ways = [
        (("", number), cell.cut(*listed.span()).strip())
        for cell in row.passages(Part.CITED_NUMBER)
        for listed in re.finditer(r"[^,;|]+", cell.text)
        if (number := identifier(listed[0]))
    ]
    book, page = identifier(row.text(Part.CITED_BOOK)), identifier(row.text(Part.CITED_PAGE))
    if book and page:
        words = Passage.join((row.passage(Part.CITED_BOOK), row.passage(Part.CITED_PAGE)), "/")
        ways.append(((book, page), words))
    return ways


def _cite_by_document(row: Row, entry: Entry, held: dict[Key, str]) -> None:
    """The runsheet's reader has read this column, but knows no document ids."""
    for cell in row.passages(Field.CITES):
        for listed in re.finditer(r"[^,;|]+", cell.text):
            key = ("", identifier(listed[0]))
            if held.get(key) not in (None, entry.id):
                entry.citations = tuple(
                    c
                    for c in entry.citations
                    if c.entry or c.reference.printed != listed[0].strip()
                )
                _add(entry, key, cell.cut(*listed.span()).strip(), held[key])


def _add(entry: Entry, key: Key, words: Passage, cited: str | None) -> None:
    if any(c.entry == cited and (cited or c.reference.key == key) for c in entry.citations):
        return
    is_a_deed = entry.instrument_class is InstrumentClass.CONVEYANCE
    purpose = Purpose.SOURCE if is_a_deed and entry.kind not in FORCED_SALES else Purpose.TARGET
    entry.citations += (Citation(Reference("", *key, words.printed), purpose, cited),)
    entry.evidence["recites"] = (*entry.evidence.get("recites", ()), *words.spans)
