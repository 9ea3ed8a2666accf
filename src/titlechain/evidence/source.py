"""A file's content as lines of text or sheets of cells."""

from msgspec import Struct

from titlechain.evidence.document import Document, Origin, Page, PageLine


class Sheet(Struct, frozen=True):
    """Rows of cell texts. The first row is row 1, as a spreadsheet shows it."""

    name: str | None
    rows: tuple[tuple[str, ...], ...]


class Source(Struct, frozen=True):
    """Delimited text has both lines and a sheet; the reader uses whichever holds a record."""

    file: str
    lines: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    document: Document | None = None  # of a PDF, a Word file or an image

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


def cell_address(row: int, column: int) -> str:
    """The spreadsheet address of a 1-based row and a 0-based column."""
    letters = ""
    column += 1
    while column:
        column, remainder = divmod(column - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return f"{letters}{row}"
