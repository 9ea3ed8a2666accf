"""A parcel's rows as its record."""

from datetime import date

from titlechain.evidence.index_rows import Mark, PlacedRow, Standing
from titlechain.evidence.notices import Finding, Hold, TitlechainError
from titlechain.evidence.passage import EMPTY, Passage, file_name
from titlechain.evidence.wording import counted
from titlechain.reading.columns import Column, Header
from titlechain.reading.drafts import Field, Outline
from titlechain.reading.index.citing import cite, name_by_document
from titlechain.reading.index.columns import CITING, LOT_PARTS
from titlechain.reading.index.drafting import draft_of, part_of_the_lot
from titlechain.reading.index.instruments import Doubt, Instrument, instruments_of
from titlechain.reading.index.parcels import parcels_of
from titlechain.reading.index.table import Export, Lists, Row, Table
from titlechain.reading.records import read_record
from titlechain.reading.tables import report_unknown_columns
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.loading import Rulebook
from titlechain.values.land import Land

_FILED_BY = (Field.PARCEL, *LOT_PARTS)
_MEND_THE_ROW = "Put quotation marks round any cell that holds a delimiter, or restore lost cells."


def read_parcel(export: Export, placed: list[PlacedRow], book: Rulebook, today: date) -> Record:
    own = [row for row in placed if row.standing != Standing.STRAY]
    sound = [row for row in own if row.mark != Mark.DAMAGED]
    instruments = instruments_of(export, sound)
    listed = [instrument for instrument in instruments if instrument.masters]
    first = listed[0].masters[0].table if listed else export.tables[0]
    outline = Outline(
        drafts=[draft_of(instrument, export, book.labels) for instrument in listed],
        header=[
            _cells(first, line, cells) for line, cells in enumerate(first.above, 1) if any(cells)
        ],
        numbered_with_others=True,
    )
    for table in export.tables:
        if table.unknown and table.lists is Lists.INSTRUMENTS:
            _note_unknown_columns(table, listed, outline)
    name, outline.tract = parcel_name(export, sound)
    record = read_record(first.file, outline, book, today)
    record.caption.tract = name
    if len(export.tables) > 1:
        record.sources = tuple(dict.fromkeys(table.file for table in export.tables))
    if any(table.has(*CITING) for table in export.tables):
        cite(listed, record.entries)
    for instrument, entry in zip(listed, record.entries, strict=True):
        _finish(instrument, entry, record)
    record.holds += [_lost(instrument) for instrument in instruments if not instrument.masters]
    damaged = {row.position: row_of(export, row) for row in own if row.mark == Mark.DAMAGED}
    record.holds += map(_damaged, damaged.values())
    return record


def parcel_name(export: Export, placed: list[PlacedRow]) -> tuple[str, Passage]:
    """As the last row that is filed under it prints it."""
    for one in reversed(placed):
        table = export.tables[one.table]
        if one.mark == Mark.DAMAGED or one.standing == Standing.STRAY or not table.has_parcels:
            continue
        for key, name in parcels_of(table, one.cells)[0]:
            if key == one.parcel:
                row = row_of(export, one)
                cells = [cell for meaning in _FILED_BY for cell in row.passages(meaning)]
                for cell in cells if Field.PARCEL in table.columns else ():
                    if (start := cell.text.find(name)) >= 0:
                        return name, cell.cut(start, start + len(name))
                return name, Passage.join(cells, "-")
    return placed[0].parcel, EMPTY


def row_of(export: Export, placed: PlacedRow) -> Row:
    return Row(export.tables[placed.table], placed.line, placed.position, placed.cells)


def unplaced_error(export: Export, placed: PlacedRow) -> TitlechainError:
    row = row_of(export, placed)
    if placed.mark == Mark.DAMAGED:
        cause, next_step = f"{_damage(row)}, and its parcel is not known", _MEND_THE_ROW
    elif placed.mark == Mark.UNFILED:
        cause, next_step = "a parcel could not be read from this row", "Fill in the parcel."
    else:
        cause = "no row files this instrument under a parcel"
        next_step = "Check its identifier, or add its row to the table of parcels."
    return TitlechainError(row.table.file, f"{cause}: {row.whole.quoted()}", next_step, row.place)


def where(row: Row) -> str:
    return f"{file_name(row.table.file)}, {row.place}"


def _finish(instrument: Instrument, entry: Entry, record: Record) -> None:
    first = instrument.masters[0]
    if not entry.references:
        name_by_document(instrument, entry)
    # Its description takes in the other parcels, which are no part of this one.
    if instrument.standing != Standing.ONLY and entry.land and not entry.land.uncertain:
        entry.land = None
    if (
        part := part_of_the_lot(instrument)
    ) and entry.instrument_class is InstrumentClass.CONVEYANCE:
        _note_part_of_the_lot(part, entry, record)
    if not entry.label and first.table.has(Field.LABEL):
        held = any(hold.entry == entry.id and hold.code == "label_missing" for hold in record.holds)
        why, next_step = "The kind of instrument is not given", "Add the kind of instrument."
        instrument.doubts += [] if held else [Doubt("label_missing", why, next_step, first.whole)]
    for doubt in instrument.doubts:
        spans = doubt.words.spans
        place = f"{file_name(spans[0].file)}, {doubt.words.place}"
        why = f"{doubt.why}: {doubt.words.quoted()} ({place})."
        record.holds.append(Hold(doubt.code, entry.id, why, doubt.next_step, spans))


def _note_part_of_the_lot(flag: Passage, entry: Entry, record: Record) -> None:
    """The index does not say which part, so no two parts are taken for the same land."""
    entry.land = Land(f"the part in {entry.id}", uncertain=True)
    entry.land_text, entry.evidence["land"] = "part of the lot", flag.spans
    why = "It is of only part of the lot, and is taken as of the whole."
    record.findings.append(Finding("land_uncertain", (entry.id,), why))


def _lost(instrument: Instrument) -> Hold:
    row = next((row for row in instrument.others if row.table.has_parcels), instrument.others[0])
    why = (
        "An instrument is filed under this parcel, but no row gives its kind and dates: "
        f"{row.whole.quoted()} ({where(row)})."
    )
    next_step = "Add its row to the table of instruments."
    return Hold("entries_missing", None, why, next_step, row.whole.spans)


def _damaged(row: Row) -> Hold:
    why = f"{_damage(row).capitalize()}, so it was not read: {row.whole.quoted()} ({where(row)})."
    return Hold("row_misaligned", None, why, _MEND_THE_ROW, row.whole.cut(0, 500).spans)


def _damage(row: Row) -> str:
    cells, headings = len(row.cells), len(row.table.headings)
    if cells == headings:
        return "the row is too long, or its cells are out of place"
    return f"the row has {counted(cells, 'cell')} under {headings} headings"


def _note_unknown_columns(table: Table, instruments: list[Instrument], outline: Outline) -> None:
    """As for a runsheet, but judged by this parcel's cells alone."""
    headings = _cells(table, len(table.above) + 1, table.headings)
    known = [Column(EMPTY, field) for field in table.columns if isinstance(field, Field)]
    header = Header(0, 1, [*(Column(headings[n], None) for n in table.unknown), *known])
    rows = (row for instrument in instruments for row in instrument.masters if row.table is table)
    report_unknown_columns(header, [list(map(row.cell, table.unknown)) for row in rows], outline)


def _cells(table: Table, line: int, cells: list[str]) -> list[Passage]:
    return list(map(Row(table, line, 0, cells).cell, range(len(cells))))
