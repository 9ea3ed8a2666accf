"""A table of finished text."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.passage import Span

Mark = Literal["plain", "total", "attention"]


class Column(Struct, frozen=True):
    """`width` is in characters. A `number` column holds figures that a spreadsheet may add up."""

    heading: str
    width: int
    kind: Literal["text", "fraction", "number"] = "text"
    optional: bool = False


class Row(Struct, frozen=True):
    """By a column's heading: the source's own words for that cell, and the decision behind it."""

    cells: tuple[str, ...]
    mark: Mark = "plain"
    sources: Mapping[str, tuple[Span, ...]] = {}
    decided: Mapping[str, str] = {}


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
        rows = [replace(row, cells=tuple(row.cells[i] for i in kept)) for row in self.rows]
        columns = tuple(self.columns[index] for index in kept)
        return Table(self.title, columns, rows, self.note, self.if_empty)
