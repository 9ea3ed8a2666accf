"""A source's lines, each tied to its file and its place on the page."""

import re

from msgspec import Struct

from titlechain.evidence.document import Origin, PageLine
from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Source

_PAGE_BREAK = re.compile(r"\s*[-=\[*<]+ ?page (?:\d+|break)(?: of \d+)? ?[-=\]*>]+\s*", re.I)


class Printed(Struct, frozen=True):
    passage: Passage
    line: PageLine
    file: str
    page: int  # counts typed page marks too, which `line.page` does not
    scanned: bool = False
    after_gap: bool = False
    marginal: bool = False
    after_specks: bool = False  # a line of stray marks, as OCR leaves them, came before it

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def sheet(self) -> tuple[str, int]:
        return self.file, self.page


def printed_lines(source: Source) -> list[Printed]:
    """Without blank lines; the line after one is marked instead."""
    document = source.as_document()
    scanned = {page.number for page in document.pages if page.origin is Origin.OCR}
    lines: list[Printed] = []
    marks, gap, specks = 0, True, False
    for line in document.lines:
        if _PAGE_BREAK.fullmatch(line.text):
            marks += bool(lines) and lines[-1].page == line.page + marks
        elif not re.search(r"[^\W_]|&", line.text):
            specks = 0 < len(line.text.strip()) < 3
            gap = gap or not specks
        else:
            passage = Passage.of(Span(source.file, line.page, line.number, line.text, 0))
            gap = gap or (source.document is not None and _stands_apart(lines[-1].line, line))
            page = line.page + marks
            by_ocr = line.page in scanned
            lines.append(Printed(passage, line, source.file, page, by_ocr, gap, False, specks))
            gap = specks = False
    return lines


def _stands_apart(above: PageLine, line: PageLine) -> bool:
    if above.box is None or line.box is None:
        return True  # each line of a Word file is a paragraph
    return line.box.top - above.box.bottom > 1.8 * min(line.box.height, above.box.height)
