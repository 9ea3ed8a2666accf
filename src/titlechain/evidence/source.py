"""A file's content as lines of text or sheets of cells."""

from msgspec import Struct


class Sheet(Struct, frozen=True):
    """Rows of cell texts. The first row is row 1, as a spreadsheet shows it."""

    name: str | None
    rows: tuple[tuple[str, ...], ...]


class Source(Struct, frozen=True):
    """Delimited text has both lines and a sheet; the reader uses whichever holds a record."""

    file: str
    lines: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()


def cell_address(row: int, column: int) -> str:
    """The spreadsheet address of a 1-based row and a 0-based column."""
    letters = ""
    column += 1
    while column:
        column, remainder = divmod(column - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return f"{letters}{row}"
