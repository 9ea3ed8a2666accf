"""Lines of a page as the tables they might be, if tabs, bars or commas part their cells."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.columns import Row
from titlechain.reading.drafts import DATES, REFERENCES, SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.lines import Line
from titlechain.reading.tables import find_header
from titlechain.values.dates import find_dates
from titlechain.values.shares import parse_share

_MOST_WAYS = 500


def separated_grids(lines: list[Line], names: FieldNames) -> Iterator[list[Row]]:
    for mark in "\t|;,":
        if sum(mark in line.shape for line in lines[:400]) > 1:
            rows = [_cells(line, mark) for line in lines]
            yield _without_padding(rows, names) if mark == "\t" else rows


def _cells(line: Line, mark: str) -> Row:
    if mark == "|":  # a typed line has had the bars that frame it blanked
        passage = Passage.join(map(Passage.of, line.passage.spans), "  ")
        line = Line(passage, passage.text)
    cell = re.compile(rf'(?: *"((?:[^"]|"")+)" *|([^{mark}]*))([{mark}]|$)')
    row = []
    for match in cell.finditer(line.shape):
        row.append(line.passage.cut(*match.span(1 if match[1] else 2)).strip())
        if not match[3]:
            break
    return row


def _without_padding(rows: list[Row], names: FieldNames) -> list[Row]:
    """A typist presses Tab as often as it takes to reach a column, so empty cells mean little."""
    header = find_header([[cell for cell in row if cell] for row in rows[:300]], names)
    if header is None:
        return rows
    fields = [column.field for column in header.columns]
    if not any(any(row[len(fields) :]) for row in rows[header.first_row :]):
        return rows
    return [row if n < header.first_row else _fitted(row, fields) for n, row in enumerate(rows)]


def _fitted(row: Row, fields: list[Field | None]) -> Row:
    """A column is skipped only where the tabs allow it and the values then suit their headings."""
    typed = [(position, cell) for position, cell in enumerate(row) if cell]
    if len(typed) >= len(fields) or not typed:
        return [cell for _, cell in typed]
    tabs = [b - a for a, (b, _) in zip([-1, *(p for p, _ in typed)], typed, strict=False)]

    def merit(columns: tuple[int, ...]) -> float:
        steps = [b - a for a, b in zip((-1, *columns), columns, strict=False)]
        if any(step > count for step, count in zip(steps, tabs, strict=True)):
            return float("-inf")
        suited = sum(_suits(c.text, fields[n]) for n, (_, c) in zip(columns, typed, strict=True))
        return suited - sum(abs(t / s - 1.5) for s, t in zip(steps, tabs, strict=True)) / 100

    best = max(islice(combinations(range(len(fields)), len(typed)), _MOST_WAYS), key=merit)
    placed = {column: cell for column, (_, cell) in zip(best, typed, strict=True)}
    return [placed.get(column, EMPTY) for column in range(len(fields))]


def _suits(text: str, field: Field | None) -> bool:
    is_a_date = len(text) < 25 and bool(find_dates(text))
    if field in DATES or is_a_date:
        return field in DATES and is_a_date
    if field is Field.INTEREST:
        return bool(parse_share(text))
    if field in (*REFERENCES, Field.NUMBER):
        return len(text) < 30 and any(map(str.isdigit, text))
    return field not in SIDES or not any(map(str.isdigit, text[:8]))
