"""A docx file as a document's lines, and the paragraphs and tables that they form."""

from collections import Counter
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from titlechain.evidence.document import Box, Document, Origin, Page, PageLine
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Cell, Paragraph, Source, Table, paragraphs_of
from titlechain.intake.limits import check_lines, check_pages, over_the_limit
from titlechain.intake.word_lists import Lists
from titlechain.intake.word_package import Package, damaged
from titlechain.intake.word_runs import Break, Text, contents, shown
from titlechain.intake.word_styles import Formatting, Styles, points, value_of, whole_number

Block = Paragraph | Table

MAX_PARAGRAPH_CHARACTERS = 100_000
_EMPTY_LINE = 14.0  # points
_MOST_COLUMNS = 64  # Word's own limit
_EMUS_IN_A_POINT = 12_700
_SMALLEST_PICTURED_PAGE = 400 * 300  # square points; a logo or a seal is far smaller


def read_word(content: bytes, file: str) -> Source:
    try:
        return _Reader(Package(content, file), file).source()
    except RecursionError:
        raise damaged(file, "its parts are nested without end") from None


class _Reader:
    def __init__(self, package: Package, file: str) -> None:
        self.package, self.file = package, file
        self.styles, self.lists = Styles(package.only("styles")), Lists(package.only("numbering"))
        self.notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in package.only(f"{kind}s")
        }
        self.lines: list[PageLine] = []
        self.unread: dict[int, list[Box]] = {}
        self.page, self.page_is_empty = 1, True
        self.space = 0.0  # below the last line
        self.part = ""  # "Header", "Footer" or "Footnote", outside the main text

    def source(self) -> Source:
        check_lines(sum(1 for _ in self.package.document.iter("p")), self.file)
        self._margins("header")
        body = tuple(self._blocks(self.package.document))
        if not body:
            raise self._nothing_to_read()
        last = self.page = max([self.lines[-1].page, *self.unread])
        self._margins("footer")
        pages = tuple(
            Page(number=number, origin=Origin.TYPED, unread=tuple(self.unread.get(number, ())))
            for number in range(1, last + 1)
        )
        return Source(self.file, document=Document(pages=pages, lines=tuple(self.lines)), body=body)

    def _nothing_to_read(self) -> TitlechainError:
        if any(shown(self.package.document, "drawing", "pict", "object")):
            cause = "this Word file holds pictures or embedded objects and no text"
            return TitlechainError(self.file, cause, "Save it as PDF, which is read with OCR.")
        return TitlechainError(self.file, "this Word file is blank", "Check that it was saved.")

    def _margins(self, kind: str) -> None:
        """Each header or footer is given once, before or after the main text."""
        parts = self.package.linked(kind)
        used = (item.get("id", "") for item in self.package.document.iter(f"{kind}Reference"))
        for key in dict.fromkeys(used):
            if key in parts:
                self._aside(parts[key], kind.capitalize())

    def _aside(self, element: Element, part: str) -> range:
        first, before = len(self.lines) + 1, (self.part, self.space, self.page_is_empty)
        self.part = part
        self._blocks(element)
        self.part, self.space, self.page_is_empty = before
        return range(first, len(self.lines) + 1)

    def _blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        for element in shown(parent, "p", "tbl", "altChunk"):
            if element.tag == "altChunk":
                cause = "part of this Word file is still in another format"
                next_step = "Open it in Word and save it again."
                raise TitlechainError(self.file, cause, next_step, f"page {self.page}")
            blocks += self._paragraph(element) if element.tag == "p" else self._table(element)
        return blocks

    def _table(self, table: Element) -> list[Block]:
        cells = list(shown(table, "tc"))
        if all(len(list(shown(row, "tc"))) == 1 for row in shown(table, "tr")) and any(
            cell.find("tbl") is not None for cell in cells
        ):  # only a frame around the real tables
            return [block for cell in cells for block in self._blocks(cell)]
        rows = tuple(self._row(row) for row in shown(table, "tr") if row.find("trPr/del") is None)
        self.space = _EMPTY_LINE
        return [Table(rows)] if any(cell.paragraphs for row in rows for cell in row) else []

    def _row(self, row: Element) -> tuple[Cell, ...]:
        marks = (item for item in row.iter() if item.tag in ("t", "lastRenderedPageBreak"))
        if next(marks, row).tag == "lastRenderedPageBreak":
            self._turn(Break.RENDERED_PAGE)
        top, last, was_empty, lines = self.page, self.page, self.page_is_empty, len(self.lines)
        column = min(max(0, whole_number(value_of(row, "trPr/gridBefore"))), _MOST_COLUMNS)
        cells = []
        for cell in shown(row, "tc"):
            # Every cell starts on the row's first page, however far the one before it ran.
            self.page, self.page_is_empty, self.space = top, True, 0.0
            width = min(max(1, whole_number(value_of(cell, "tcPr/gridSpan"))), _MOST_COLUMNS)
            cells.append(Cell(column, width, tuple(paragraphs_of(self._blocks(cell)))))
            column, last = column + width, max(last, self.page)
        self.page, self.page_is_empty = last, was_empty and lines == len(self.lines)
        return tuple(cells)

    def _paragraph(self, element: Element) -> list[Block]:
        formatting = self.styles.of_paragraph(element)
        items = list(contents(element, self.styles))
        if element.find("pPr/rPr/del") is not None and not items:
            return []
        if formatting.is_on("pageBreakBefore"):
            self._turn(Break.RENDERED_PAGE)
        marker, indents = self.lists.next_marker(formatting)
        if marker:
            first = next((n for n, item in enumerate(items) if isinstance(item, Text)), 0)
            items.insert(first, Text(f"{marker} ", self.styles.of_run(Element("r"), element)))
        formatting = Formatting(*formatting.layers[:1], indents, *formatting.layers[1:])
        self.space = max(self.space, points(formatting.value("spacing", "before")))
        paragraphs = self._set(items, self.styles.name(element), formatting)
        self.space += points(formatting.value("spacing", "after"))
        attached = [item for item in items if isinstance(item, Element)]
        called = (self.notes.pop((item.tag, item.get("id")), None) for item in attached)
        notes = [n for note in called if note is not None for n in self._aside(note, "Footnote")]
        if notes and paragraphs:
            paragraphs[-1] = replace(paragraphs[-1], footnotes=tuple(notes))
        blocks = [*paragraphs, *(block for item in attached for block in self._drawn(item))]
        section = element.find("pPr/sectPr")
        if section is not None and self._starts_a_page(section):
            self._turn(Break.RENDERED_PAGE)
        return blocks

    def _set(
        self, items: list[Text | Break | Element], style: str, formatting: Formatting
    ) -> list[Paragraph]:
        margin = points(formatting.value("ind", "left") or formatting.value("ind", "start"))
        indent = margin + (
            -points(formatting.value("ind", "hanging"))
            or points(formatting.value("ind", "firstLine"))
        )
        paragraphs: list[Paragraph] = []
        texts: list[Text] = []
        numbers: list[int] = []
        for item in (*items, Break.LINE):
            if isinstance(item, Text):
                texts.append(item)
            elif isinstance(item, Break):
                if any(text.text.strip() for text in texts):
                    numbers.append(self._line(texts, style, formatting.value("jc") == "center"))
                texts = []
                if item is not Break.RENDERED_PAGE:
                    if numbers:
                        paragraphs.append(Paragraph(tuple(numbers), indent, self.space))
                    self.space = 0.0 if numbers else self.space + _EMPTY_LINE
                    numbers, indent = [], margin
                if item is not Break.LINE:
                    self._turn(item)
        return paragraphs

    def _line(self, texts: list[Text], style: str, centred: bool) -> int:
        letters: Counter[Formatting] = Counter()
        for text in texts:
            letters[text.formatting] += len(text.text.strip())
        [(main, _)] = letters.most_common(1)

        def mostly(switch: str) -> bool:
            return sum(n for f, n in letters.items() if f.is_on(switch)) > 0.7 * letters.total()

        printed = (t.text.upper() if t.formatting.is_on("caps") else t.text for t in texts)
        self.lines.append(
            PageLine(
                number=len(self.lines) + 1,
                page=self.page,
                text="".join(printed).rstrip(),
                size=whole_number(main.value("sz"), 20) / 2,
                bold=mostly("b"),
                italic=mostly("i"),
                font=main.value("rFonts", "ascii") or "",
                style=self.part or style,
                centred=centred,
            )
        )
        self.page_is_empty = False
        check_lines(len(self.lines), self.file)
        if len(self.lines[-1].text) > MAX_PARAGRAPH_CHARACTERS:
            limit = f"{MAX_PARAGRAPH_CHARACTERS:,} characters in a paragraph"
            raise over_the_limit(self.file, limit, "Divide the paragraph.", f"page {self.page}")
        return len(self.lines)

    def _drawn(self, item: Element) -> list[Block]:
        """A text box follows its paragraph. A picture that could be a page is noted as unread."""
        boxes = list(shown(item, "txbxContent"))
        width, height = (
            whole_number(value_of(item, ".//extent", side)) / _EMUS_IN_A_POINT
            for side in ("cx", "cy")
        )
        if item.tag == "object":
            width, height = (points(item.get(side)) for side in ("dxaOrig", "dyaOrig"))
        if not boxes and not self.part and width * height > _SMALLEST_PICTURED_PAGE:
            self.unread.setdefault(self.page, []).append(Box(0, 0, width, height))
        return [block for box in boxes for block in self._blocks(box)]

    def _starts_a_page(self, section: Element) -> bool:
        """The kind of break is stored with the section that follows it."""
        sections = self.package.document.iter("sectPr")
        next(other for other in sections if other is section)
        return value_of(next(sections, section), "type") not in ("continuous", "nextColumn")

    def _turn(self, kind: Break) -> None:
        # Word also marks the start of a page that a typed break began.
        if not self.part and (kind is Break.PAGE or not self.page_is_empty):
            self.page, self.page_is_empty = self.page + 1, True
            check_pages(self.page, self.file)
