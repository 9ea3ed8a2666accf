"""Lines of a page as the tables they might be, if tabs, bars or commas part their cells."""

import re
from collections.abc import Iterator

from titlechain.evidence.passage import Passage
from titlechain.reading.columns import Row
from titlechain.reading.lines import Line


def separated_grids(lines: list[Line]) -> Iterator[list[Row]]:
    for mark in "\t|;,":
        if sum(mark in line.shape for line in lines[:400]) > 1:
            rows = [_cells(line, mark) for line in lines]
            yield _without_padding(rows) if mark == "\t" else rows


def _cells(line: Line, mark: str) -> Row:
    cell = re.compile(rf'(?: *"((?:[^"]|"")+)" *|([^{mark}]*))([{mark}]|$)')
    row = []
    for match in cell.finditer(line.shape):
        row.append(line.passage.cut(*match.span(1 if match[1] else 2)).strip())
        if not match[3]:
            break
    return row


def _without_padding(rows: list[Row]) -> list[Row]:
    """A typist presses Tab as often as it takes to reach the column, so empty cells mean little.

    A row that is short of cells is left as typed, and its surplus or its values then hold it.
    """
    filled: list[list[Passage]] = [[cell for cell in row if cell] for row in rows]
    width = max(map(len, filled))
    if all(len(row) <= width for row in rows):
        return rows
    return [
        cells if len(cells) >= width - 1 else row for row, cells in zip(rows, filled, strict=True)
    ]
