"""A workbook measured before it is opened.

The library that reads it sets aside memory for every cell up to the last and for every copy of
a text, and ends the process if there is none. It also gives a formula's error as an empty cell.
"""

import re
import struct
from array import array
from collections import defaultdict
from functools import lru_cache
from xml.parsers import expat

from titlechain.evidence.source import Area, cell_address
from titlechain.intake import limits
from titlechain.intake.archives import open_archive, unpacked
from titlechain.intake.limits import over_the_limit

NO_SAVED_VALUE = "#UNCALCULATED"
_FIGURES = "0123456789"
# The start of an xls sheet, or a cell's record with its row and its column.
_XLS_RECORD = re.compile(
    rb"\x09\x08\x10\0\0\x06\x10\0|(?:\x03\x02\x0e|\x7e\x02\x0a|\xfd\0\x0a|\x05\x02\x08)\0(...\0)",
    re.DOTALL,
)


class Survey:
    def __init__(self, file: str, most_cells: int) -> None:
        self._file, self._most_cells = file, most_cells
        self._errors: dict[str, dict[tuple[int, int], str]] = defaultdict(dict)
        self._merged: dict[str, list[Area]] = defaultdict(list)
        self._link_of_sheet: dict[str, str] = {}
        self._part_of_link: dict[str, str] = {}
        self._lengths = array("L")  # of the shared strings
        self._earlier_cells = self._characters = self._depth = 0
        self._rows = self._columns = 0
        self._start_sheet("")

    def errors_in(self, sheet: str) -> dict[tuple[int, int], str]:
        """The text of each cell whose formula has no value, by row and column."""
        return self._errors.get(
            self._part_of_link.get(self._link_of_sheet.get(sheet, ""), sheet), {}
        )

    def merged_in(self, sheet: str) -> list[Area]:
        """Only of an ods file, for which the library gives none."""
        return self._merged.get(sheet, [])

    def of_xls(self, content: bytes) -> None:
        for record in _XLS_RECORD.finditer(content):
            if record[1] is None:
                self._start_sheet("")
            else:
                row, column = struct.unpack("<HH", record[1])
                self._reach(row + 1, column + 1)

    def of_archive(self, content: bytes) -> None:
        with open_archive(content, self._file) as archive:
            members = sorted(archive.infolist(), key=lambda m: "strings" not in m.filename.lower())
            size = cells = strings = 0
            for piece in (piece for member in members for piece in unpacked(archive, member)):
                size += len(piece)
                cells += piece.count(b"</c>")
                strings += piece.count(b"</si>")
                if size > limits.MAX_WORKBOOK_BYTES:
                    limit = f"{limits.MAX_WORKBOOK_BYTES >> 20} MB for a workbook once unpacked"
                    raise over_the_limit(self._file, limit)
                if max(cells, strings) > self._most_cells:
                    raise over_the_limit(self._file, f"{self._most_cells:,} cells")
            for member in members:
                if re.search(r"(?i)media/|pictures/", member.filename):
                    continue
                self._start_sheet(member.filename.rpartition("/")[2])
                parser = expat.ParserCreate()
                parser.buffer_text = True
                parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
                parser.CharacterDataHandler = self._take_text
                parser.EntityDeclHandler = _refuse_entities
                self._depth = 0
                try:
                    for piece in unpacked(archive, member):
                        parser.Parse(piece)
                except expat.ExpatError as error:
                    if re.search(r"(?i)(?:sheets/.*|strings|^content)\.xml$", member.filename):
                        raise ValueError(f"{member.filename}: {error}") from None

    def _start_sheet(self, name: str) -> None:
        self._earlier_cells += self._rows * self._columns
        self._sheet, self._rows, self._columns = name, 0, 0
        self._row = self._column = 0  # from 1, of the last row and column that the element covers
        self._down = self._across = 1  # how often an ods row and cell repeat
        self._length, self._value, self._kind, self._has_formula = 0, "", "", False

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.MAX_XML_DEPTH:
            raise over_the_limit(self._file, f"{limits.MAX_XML_DEPTH} levels of nested XML")
        name = _local(tag)
        if name == "c":
            self._column += 1
            if address := attributes.get("r"):
                letters = address.rstrip(_FIGURES)
                self._row = int(address[len(letters) :])
                self._column = _column_number(letters) or self._column
            self._length, self._value, self._has_formula = 0, "", False
            self._kind = attributes.get("t", "")
        elif name == "v":
            self._reach(self._row, self._column)
            self._value = ""
        elif name == "is":
            self._reach(self._row, self._column)
        elif name == "row":
            self._row, self._column = int(attributes.get("r") or self._row + 1), 0
        elif name == "si":
            self._length = 0
        elif name == "f":
            self._has_formula, self._value = True, ""
        else:
            self._start_other(name, {_local(key): value for key, value in attributes.items()})

    def _start_other(self, name: str, attributes: dict[str, str]) -> None:
        def count(key: str) -> int:
            return max(1, int(attributes.get(key) or 1))

        if name == "table-row":
            self._down = count("number-rows-repeated")
            self._row, self._column = self._row + self._down, 0
        elif name in ("table-cell", "covered-table-cell"):
            self._across = count("number-columns-repeated")
            self._column += self._across
            self._length = len(attributes.get("string-value", ""))
            if any("value" in key for key in attributes):
                self._reach(self._row, self._column)
            high, wide = count("number-rows-spanned"), count("number-columns-spanned")
            if high * wide > 1:
                top, left = self._row - 1, self._column - 1
                self._merged[self._sheet].append((top, left, top + high - 1, left + wide - 1))
        elif name == "s" and "c" in attributes:
            self._length += count("c")
        elif name == "table" and "displayName" not in attributes:
            self._start_sheet(attributes.get("name", ""))
        elif name == "sheet":
            self._link_of_sheet[attributes.get("name", "")] = attributes.get("id", "")
        elif name == "Relationship" and self._sheet == "workbook.xml.rels":
            target = attributes.get("Target", "").rpartition("/")[2]
            self._part_of_link[attributes.get("Id", "")] = target
        elif name == "sst" and count("uniqueCount") > self._most_cells:
            raise over_the_limit(self._file, f"{self._most_cells:,} cells")

    def _take_text(self, text: str) -> None:
        self._length += len(text)
        self._value = text.strip() or self._value

    def _end(self, tag: str) -> None:
        self._depth -= 1
        name = _local(tag)
        if name == "f":
            self._value = ""
        elif name == "c":
            kind, value = self._kind, self._value
            if kind == "s" and value.isdecimal() and int(value) < len(self._lengths):
                self._length = self._lengths[int(value)]
            elif kind == "e" or (self._has_formula and not value and kind != "str"):
                self._reach(self._row, self._column)
                self._errors[self._sheet][self._row - 1, self._column - 1] = value or NO_SAVED_VALUE
            self._spend(self._length)
        elif name == "si":
            self._lengths.append(self._length)
            self._spend(self._length)
        elif name in ("table-cell", "covered-table-cell"):
            self._spend(self._length * self._across * self._down)

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.MAX_WORKBOOK_CHARACTERS:
            limit = f"{limits.MAX_WORKBOOK_CHARACTERS:,} characters in a workbook's cells"
            raise over_the_limit(self._file, limit)

    def _reach(self, row: int, column: int) -> None:
        if row <= self._rows and column <= self._columns:
            return
        self._rows, self._columns = max(self._rows, row), max(self._columns, column)
        if self._earlier_cells + self._rows * self._columns > self._most_cells:
            limit = f"{self._most_cells:,} cells, counting the empty ones before the last"
            next_step = "Delete stray cells far from the table, or split it into smaller files."
            raise over_the_limit(
                self._file, limit, next_step, f"cell {cell_address(row, column - 1)}"
            )


def _refuse_entities(*_: object) -> None:
    raise ValueError("it declares XML entities, as no spreadsheet program does")


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
