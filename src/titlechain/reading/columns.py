"""A table's header row, and what each column holds."""

import re
from collections.abc import Callable

from msgspec import Struct

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.drafts import Field
from titlechain.reading.field_names import FieldNames, plain_heading
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import find_dates
from titlechain.values.references import find_references
from titlechain.values.shares import parse_share

Row = list[Passage]
_REPEATABLE = (Field.REMARKS, Field.IGNORED, Field.LAND)


class Column(Struct):
    heading: Passage
    field: Field | None


class Header(Struct):
    first_row: int
    body_from: int
    columns: list[Column]

    @property
    def names_both_sides(self) -> bool:
        fields = {column.field for column in self.columns}
        return {Field.GRANTOR, Field.GRANTEE} <= fields or Field.PARTIES in fields

    @property
    def known(self) -> int:
        return len({column.field for column in self.columns} - {None, Field.IGNORED})


def header_at(rows: list[Row], index: int, names: FieldNames) -> Header | None:
    """The row as a header, with the row below or above when headings are stacked."""
    row = rows[index]
    texts = [cell.text for cell in row if cell.text]
    if len(texts) < 2 or max(map(len, texts)) > 90 or not any(map(names.field, texts[1:])):
        return None
    if sum(bool(re.search(r": \S", cell.text)) for cell in row) > 1:
        return None  # labels with their values, not headings
    single = Header(
        index, index + 1, [Column(cell, names.field(cell.text) if cell else None) for cell in row]
    )
    if single.known < 2 or any(find_dates(cell.text) for cell in row):
        return None
    candidates = [single]
    for top in (index, index - 1):
        if 0 <= top < len(rows) - 1 and _is_half_a_header(
            rows[top + 1 if top == index else top], names
        ):
            candidates.append(Header(top, top + 2, _stacked(rows[top], rows[top + 1], names)))
    return max(candidates, key=lambda header: (header.known, header.body_from, -header.first_row))


def settle_columns(header: Header, body: list[Row], names: FieldNames, labels: LabelTable) -> None:
    """Let the cells decide what a heading leaves open: "Instrument" may be a kind or a number."""

    def mostly(position: int, test: Callable[[str], object]) -> bool:
        cells = [row[position].text for row in body[:60] if position < len(row) and row[position]]
        return bool(cells) and sum(bool(test(cell)) for cell in cells) > 0.6 * len(cells)

    columns = header.columns
    free = [
        (n, column) for n, column in enumerate(columns) if not names.is_mapped(column.heading.text)
    ]
    for position, column in free:
        if column.field is Field.LABEL and mostly(
            position, lambda text: re.fullmatch(r"[A-Z]{0,2}[\d -]+", text)
        ):
            column.field = Field.NUMBER
        if column.field is Field.REFERENCE and mostly(
            position, lambda text: text.isdigit() and len(text) < 4
        ):
            column.field = Field.NUMBER
        if column.field is Field.NUMBER and mostly(
            position, lambda text: re.search(r"\d{5}|\d-\d{3}", text)
        ):
            column.field = Field.INSTRUMENT_NUMBER
        elif column.field is Field.BOOK and mostly(
            position, lambda text: re.fullmatch(r"\D{4,}|OR|DR|DB|OPR", text)
        ):
            column.field = Field.SERIES
        elif column.field is Field.INTEREST and mostly(position, labels.kind_of):
            column.field = Field.LABEL
    tests: list[tuple[Field, Callable[[str], object]]] = [
        (Field.LABEL, labels.kind_of),
        (Field.REFERENCE, lambda text: len(text) < 40 and find_references(text)),
    ]
    if all(column.field is not Field.REMARKS for column in columns):
        tests.append(
            (
                Field.REMARKS,
                lambda text: len(text.split()) > 4 and re.search(r"\b[a-z]{3}.*[.;]", text),
            )
        )
    for field, test in tests:
        taken = {column.field for column in columns}
        if field not in taken and not (field is Field.REFERENCE and Field.BOOK in taken):
            open_columns = (
                c
                for n, c in free
                if c.field in (None, Field.LAND, Field.REMARKS) and mostly(n, test)
            )
            if found := next(open_columns, None):
                found.field = field
    if columns and columns[0].field is None and not columns[0].heading and mostly(0, str.isdigit):
        columns[0].field = Field.NUMBER
    _settle_repeats(
        columns,
        lambda position: mostly(position, labels.kind_of),
        lambda position: mostly(position, parse_share),
    )


def _settle_repeats(
    columns: list[Column], holds_labels: Callable[[int], bool], holds_shares: Callable[[int], bool]
) -> None:
    fields = [column.field for column in columns]
    if fields.count(Field.EXECUTED) == 2 and Field.RECORDED not in fields:
        vague = [
            c
            for c in columns
            if c.field is Field.EXECUTED and plain_heading(c.heading.text) == "date"
        ]
        if vague:
            vague[-1].field = Field.RECORDED
    best_label = next(
        (n for n, field in enumerate(fields) if field is Field.LABEL and holds_labels(n)), None
    )
    seen: set[Field | None] = set()
    for position, column in enumerate(columns):
        if column.field is Field.LABEL and best_label not in (None, position):
            column.field = Field.IGNORED
        elif column.field is Field.INTEREST and column.field in seen and not holds_shares(position):
            column.field = Field.REMARKS
        elif column.field in seen and column.field not in (
            *_REPEATABLE,
            Field.GRANTOR,
            Field.GRANTEE,
        ):
            column.field = None
        seen.add(column.field)


def _is_half_a_header(row: Row, names: FieldNames) -> bool:
    cells = [cell.text for cell in row if cell]
    return bool(cells) and all(
        names.listed(cell) or plain_heading(cell) in ("name", "of", "file", "dates", "info")
        for cell in cells
    )


def _stacked(upper: Row, lower: Row, names: FieldNames) -> list[Column]:
    columns = []
    for position in range(max(len(upper), len(lower))):
        top, bottom = (row[position] if position < len(row) else EMPTY for row in (upper, lower))
        both = Passage.join((top, bottom))
        field = (
            names.listed(both.text) or names.listed(bottom.text) or names.field(both.text)
            if both
            else None
        )
        columns.append(Column(both, field or (names.listed(top.text) if top else None)))
    return columns
