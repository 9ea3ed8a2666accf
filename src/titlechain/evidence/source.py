"""A file's content as lines of text or sheets of cells.

Title files store these and their documents as JSON, so a field may be added but never renamed.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from titlechain.evidence.document import Document, Origin, Page, PageLine

Area = tuple[int, int, int, int]  # first row and column, then last, all from 0


class Sheet(Struct, frozen=True, omit_defaults=True):
    """Rows of cell texts. The first row is row 1, as a spreadsheet shows it."""

    name: str | None
    rows: tuple[tuple[str, ...], ...]
    merged: tuple[Area, ...] = ()  # only the first cell of each has its text


class Paragraph(Struct, frozen=True, tag="paragraph"):
    """A Word paragraph up to a line break. It is several lines only where a page ends inside it."""

    lines: tuple[int, ...]  # numbers of lines in the document
    indent: float = 0.0  # in points, as is the space above
    space_above: float = 0.0
    footnotes: tuple[int, ...] = ()  # the lines of the notes that it calls


class Cell(Struct, frozen=True):
    column: int  # from 0
    width: int  # in columns
    paragraphs: tuple[Paragraph, ...]


class Table(Struct, frozen=True, tag="table"):
    rows: tuple[tuple[Cell, ...], ...]


class Source(Struct, frozen=True):
    """Delimited text has both lines and a sheet; the reader uses whichever holds a record."""

    file: str
    lines: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    document: Document | None = None  # of a PDF, a Word file or an image
    body: tuple[Paragraph | Table, ...] = ()  # of a Word file: how the document's lines are set

    def as_document(self) -> Document:
        """A text file's pages end at its form feeds."""
        if self.document:
            return self.document
        lines, page = [], 1
        for number, text in enumerate(self.lines, 1):
            page += text.count("\f")
            lines.append(PageLine(number=number, page=page, text=text))
        pages = (Page(number=number, origin=Origin.TYPED) for number in range(1, page + 1))
        return Document(pages=tuple(pages), lines=tuple(lines))


def paragraphs_of(body: Iterable[Paragraph | Table]) -> Iterator[Paragraph]:
    for block in body:
        if isinstance(block, Paragraph):
            yield block
        else:
            yield from (p for row in block.rows for cell in row for p in cell.paragraphs)


def cell_address(row: int, column: int) -> str:
    """The spreadsheet address of a 1-based row and a 0-based column."""
    return f"{_column_letters(column)}{row}"


@lru_cache(maxsize=1024)
def _column_letters(column: int) -> str:
    letters = ""
    column += 1
    while column:
        column, remainder = divmod(column - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return letters
