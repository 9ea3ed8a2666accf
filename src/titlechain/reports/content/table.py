"""A table of finished text."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from titlechain.evidence.passage import Span

Mark = Literal["plain", "total", "attention"]


class Column(Struct, frozen=True):
    """`width` is in characters. A `number` column holds figures that a spreadsheet may add up."""

    heading: str
    width: int
    kind: Literal["text", "fraction", "number"] = "text"
    optional: bool = False


class Row(Struct, frozen=True):
    """`sources` maps a column's heading to the source's own words for that cell."""

    cells: tuple[str, ...]
    mark: Mark = "plain"
    sources: Mapping[str, tuple[Span, ...]] = {}


class Table(Struct, frozen=True):
    """`if_empty` is what to say when there are no rows; without it the table is left out."""

    title: str
    columns: tuple[Column, ...]
    rows: list[Row]
    note: str = ""
    if_empty: str = ""

    @property
    def worth_showing(self) -> bool:
        return bool(self.rows or self.if_empty)

    def trimmed(self) -> "Table":
        """Without the optional columns that no row fills."""
        kept = [
            index
            for index, column in enumerate(self.columns)
            if not column.optional or any(row.cells[index] for row in self.rows)
        ]
        rows = [Row(tuple(row.cells[i] for i in kept), row.mark, row.sources) for row in self.rows]
        columns = tuple(self.columns[index] for index in kept)
        return Table(self.title, columns, rows, self.note, self.if_empty)
