"""One table of an index, and one of its rows."""

import re
from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

from titlechain.evidence.passage import EMPTY, Passage, Span
from titlechain.evidence.source import cell_address
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.index.columns import Meaning, Part, role_of

Rows = Sequence[Sequence[str]]
_NULL = frozenset({"", "null", "\\n", "nan", "<null>", "(null)", "#n/a"})


class Lists(IntEnum):
    """What a table has a row for. Tables are read in this order."""

    INSTRUMENTS = 0
    PARTIES = 1
    PARCELS = 2
    DETAILS = 3  # references or remarks
    CODES = 4


class Table(Struct, kw_only=True):
    file: str
    sheet: str | None
    above: list[list[str]]  # the rows before the headings
    headings: list[str]
    columns: dict[Meaning, list[int]]
    unknown: list[int]
    lists: Lists = Lists.INSTRUMENTS
    keys: list[list[int]] = []  # the columns that identify an instrument, best first
    widths: frozenset[int] = frozenset()  # the numbers of cells that a sound row may have
    in_percent: bool = False
    day_first: bool = False
    numbered_parcels: bool = False  # by an assessor's numbers, not by descriptions
    parcel_shapes: frozenset[str] = frozenset()
    fixed_shapes: frozenset[str] = frozenset()
    key_shapes: dict[int, frozenset[str]] = {}  # of each column that might join tables
    role_r: str | None = None  # "R" is the grantoR beside an E, and the Reverse party beside a D
    is_of_acris: bool = False
    county: int | None = None  # set when parcels of several counties are listed

    def has(self, *meanings: Meaning) -> bool:
        return not self.columns.keys().isdisjoint(meanings)

    @property
    def has_roles(self) -> bool:
        return Part.ROLE in self.columns and self.has(Part.NAME, Part.SURNAME)

    @property
    def has_both_sides(self) -> bool:
        return self.has_roles or self.has(Field.PARTIES) or all(map(self.has, SIDES))

    @property
    def has_parcels(self) -> bool:
        return self.has(Field.PARCEL, Part.LOT)

    @property
    def stands_alone(self) -> bool:
        return self.lists is Lists.INSTRUMENTS and self.has_both_sides and self.has_parcels


class Export(Struct, frozen=True):
    """Tables that are joined. `codes` gives a code's label and its first party's role."""

    tables: list[Table]
    codes: dict[str, tuple[str, str]]
    is_acris: bool
    is_joined: bool  # an instrument's parties or parcels are in a table of their own


class Row(Struct):
    table: Table
    line: int
    position: int  # among the rows of the export
    cells: list[str]

    def text(self, meaning: Meaning) -> str:
        columns = self.table.columns.get(meaning)
        if not columns:
            return ""
        if len(columns) == 1:
            return filled(self.cells[columns[0]])
        return " ".join(filter(None, (filled(self.cells[column]) for column in columns)))

    @property
    def role(self) -> str | None:
        text = self.text(Part.ROLE)
        return self.table.role_r if text in ("R", "r") else role_of(text)

    def cell(self, column: int) -> Passage:
        text = self.cells[column]
        if not text or not (stripped := filled(text)):
            return EMPTY
        address = cell_address(self.line, column)
        whole = Passage.of(Span(self.table.file, 1, self.line, text, 0, address, self.table.sheet))
        return whole if len(stripped) == len(text) and text.isascii() else whole.strip()

    def passages(self, meaning: Meaning) -> list[Passage]:
        return [cell for n in self.table.columns.get(meaning, ()) if (cell := self.cell(n))]

    def passage(self, meaning: Meaning) -> Passage:
        return joined(self.passages(meaning))

    @property
    def whole(self) -> Passage:
        return Passage.join(map(self.cell, range(len(self.cells))), "  ")

    @property
    def place(self) -> str:
        return f"row {self.line}" + (f" of sheet {self.table.sheet}" if self.table.sheet else "")


def filled(cell: str) -> str:
    """The cell's text, or nothing where a database wrote its word for nothing."""
    text = cell.strip()
    return "" if len(text) < 7 and text.lower() in _NULL and text not in ("Null", "Nan") else text


def joined(passages: list[Passage], separator: str = " ") -> Passage:
    return passages[0] if len(passages) == 1 else Passage.join(passages, separator)


def is_zero(text: str) -> bool:
    """An export writes 0, 0.00 or 00000 where it has no number."""
    return not text or (text[0] in "0.-" and not re.search(r"[^0.,%/ -]", text))
