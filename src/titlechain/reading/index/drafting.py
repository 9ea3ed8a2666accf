"""An instrument of an index as the draft that a runsheet's row would be."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.drafts import DATES, REFERENCES, SIDES, Draft, Field
from titlechain.reading.index.codes import label_for, lists_the_burdened_first
from titlechain.reading.index.columns import Part, squashed
from titlechain.reading.index.filing import day_of
from titlechain.reading.index.instruments import Doubt, Instrument
from titlechain.reading.index.sides import sides_of
from titlechain.reading.index.table import Export, Lists, Row, is_zero
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import parse_date

_READ_ELSEWHERE = frozenset({*SIDES, Field.PARCEL})
_ADDS_UP = (Field.REMARKS, Field.LAND, Field.CITES)
_DATED = frozenset({*DATES, Field.ACKNOWLEDGED, Field.EFFECTIVE})
_SHARES = (Field.INTEREST, Field.MINERAL_INTEREST, Field.NET_ACRES)
_ZERO_IS_BLANK = frozenset({*REFERENCES, *_SHARES, Field.CITES, Field.ROYALTY, Field.TERM})
# What databases and spreadsheets write for a date that they lack.
_NO_DATE = re.compile(
    r"(?:[0/.-]+|0001-01-01|0?1/0?1/0001|1899-12-3[01]|12/3[01]/1899|(?:1753|1900)[-/]?01[-/]?01"
    r"|0?1[-/.]0?[01][-/.](?:1753|1900)|9999-?12-?31|12/31/9999)(?:[ T].*)?"
)
_EITHER_ORDER = re.compile(r"\d\d?([-/.])\d\d?\1\d{2,4}\b")
_RUN_TOGETHER = re.compile(r"(0?[1-9]|1[0-2])([0-3]\d)((?:1[7-9]|20)\d\d)")
_ENTRY_NUMBER = re.compile(r"\D{0,8}?0*(\d+[A-Za-z]?)(?:\.0?)?\)?")
_FIGURE = re.compile(r"\d*\.?\d+")
_THE_WHOLE = re.compile(r"(?i)(?:100(?:\.0+)? ?%?|1(?:\.0+)?|1/1|all)")
_YES = frozenset({"y", "yes", "true", "t", "1", "p", "partial"})
_CHECK_IT = "Check the instrument, and remove the row that is wrong."


def draft_of(instrument: Instrument, export: Export, labels: LabelTable) -> Draft:
    """What cannot be settled is added to the instrument's doubts."""
    rows = instrument.rows
    draft = Draft()
    for row in rows:
        _add_fields(draft, row, instrument.doubts)
    code = draft.get(Field.LABEL).text
    draft.implied_label = label_for(code, export, labels) if code else None
    kind = labels.kind_of(draft.implied_label or code) if code else None
    sides = sides_of(instrument, kind, lists_the_burdened_first(code, export))
    draft.fields |= {side: names for side, names in zip(SIDES, sides, strict=True) if names}
    # Its words are quoted only when something is missing.
    draft.whole = draft.get(Field.LABEL) if kind and all(sides) else rows[0].whole
    if not export.is_joined:
        number = _ENTRY_NUMBER.fullmatch(draft.get(Field.NUMBER).text)
        draft.number = number[1] if number else str(rows[0].position)
    if share := draft.get(Field.INTEREST):
        draft.percent_column = any(_heads_percents(row) for row in rows)
        _check_the_share(instrument, share)
    if kind and labels.class_of(kind) is InstrumentClass.CONVEYANCE:
        _check_the_rights(instrument)
    return draft


def part_of_the_lot(instrument: Instrument) -> Passage:
    """The cell that marks the instrument as of only a part."""
    marked = (row for row in instrument.rows if Part.PARTIAL_LOT in row.table.columns)
    flags = (row.passage(Part.PARTIAL_LOT) for row in marked)
    return next((flag for flag in flags if squashed(flag.text) in _YES), EMPTY)


def _add_fields(draft: Draft, row: Row, doubts: list[Doubt]) -> None:
    table, fields = row.table, draft.fields
    for field, columns in table.columns.items():
        if not isinstance(field, Field) or field in _READ_ELSEWHERE:
            continue
        if table.lists is not Lists.INSTRUMENTS and field in (Field.NUMBER, *REFERENCES):
            continue
        for column in columns if field in _ADDS_UP else columns[:1]:
            if not (value := _value(row, field, column)):
                continue
            earlier = fields.get(field)
            if earlier is None:
                fields[field] = value
            elif field in _ADDS_UP:
                if value.text.lower() not in earlier.text.lower().split("; "):
                    draft.add(field, value, "; ")
            elif field is not Field.NUMBER and not _agree(field, earlier, value):
                why = f"Two rows of this instrument differ, and the first says {earlier.quoted()}"
                doubts.append(Doubt("row_unclear", why, _CHECK_IT, value))


def _value(row: Row, field: Field, column: int) -> Passage:
    cell = row.cell(column)
    text = cell.text
    if not text or (field in _ZERO_IS_BLANK and is_zero(text)):
        return EMPTY
    if field in _DATED:
        return _date(cell, row.table.day_first)
    if field is Field.INTEREST and row.table.in_percent and _FIGURE.fullmatch(text):
        # Above 1 the heading is enough; at 1 or under, only the column shows it to be a percent.
        needs_a_sign = float(text) <= 1 or not _heads_percents(row)
        return cell.respelled(f"{text}%") if needs_a_sign else cell
    return cell


def _date(cell: Passage, day_first: bool) -> Passage:
    """One parcel's few dates may not show the order that the whole table does."""
    text = cell.text
    if _NO_DATE.fullmatch(text):
        return EMPTY
    if day_first and _EITHER_ORDER.match(text):
        when = parse_date(text, day_first=True)
        if when and when.year is not None and when.day and when.month and not when.impossible:
            month = "JanFebMarAprMayJunJulAugSepOctNovDec"[when.month * 3 - 3 : when.month * 3]
            return cell.respelled(f"{when.day}-{month}-{when.year:02}")
    if text.isdigit() and (parts := _RUN_TOGETHER.fullmatch(text)):
        return cell.respelled("/".join(parts.groups()))
    return cell


def _agree(field: Field, one: Passage, other: Passage) -> bool:
    if field in _DATED and day_of(one.text, False):
        return day_of(one.text, False) == day_of(other.text, False)
    return one.text.lower().split() == other.text.lower().split()


def _heads_percents(row: Row) -> bool:
    columns = row.table.columns.get(Field.INTEREST, ())
    return any(re.search("(?i)%|percent|pct", row.table.headings[n]) for n in columns)


def _check_the_share(instrument: Instrument, share: Passage) -> None:
    """The same part share on each party's row may be the instrument's, or each party's."""
    if _THE_WHOLE.fullmatch(share.text):
        return
    rows = [row for row in instrument.rows if not is_zero(row.text(Field.INTEREST))]
    pairs = {tuple(map(row.text, SIDES)) for row in rows if not row.table.has_roles}
    own = sum(row.table.lists is Lists.PARTIES for row in rows)
    if len(pairs) > 1 or (own and sum(r.table.lists is Lists.PARTIES for r in instrument.rows) > 2):
        why = "The index does not show whether this share is the instrument's or each party's"
        next_step = "Give the instrument one row, with each share beside its party's name."
        instrument.doubts.append(Doubt("share_conflict", why, next_step, share))


def _check_the_rights(instrument: Instrument) -> None:
    for row in instrument.rows:
        for column in row.table.columns.get(Part.OTHER_RIGHTS, ()):
            if squashed(row.cells[column]) in _YES:
                why = f'It may pass less than the land, since "{row.table.headings[column]}" is'
                next_step = "Read the instrument, and relabel it by what it does."
                instrument.doubts.append(Doubt("clause_unread", why, next_step, row.cell(column)))
