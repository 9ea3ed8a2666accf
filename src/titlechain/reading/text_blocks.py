"""Any source as headings, paragraphs and table rows, without its running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from titlechain.evidence.document import PageLine
from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Paragraph, Sheet, Source, cell_address
from titlechain.evidence.text_blocks import BlockKind, TextBlock
from titlechain.headings.furniture import furniture
from titlechain.headings.markup import LITERAL, is_rule, outline_levels
from titlechain.headings.wording import in_capitals, in_title_case
from titlechain.reading.text_grids import Grid, grids_in

_ITEM = re.compile(r"(?:\(\w{1,4}\)|(?:\d{1,3}(?:\.\d+)*|[A-Za-z]|[ivx]{1,4})[.)]|[-*•o+])\s")
_CLOSED = re.compile(r"(?:[.:;?!]|--?|[;,] (?:and|or))[\"')\]]*$")
_SENTENCE_END = re.compile(r"[.:?!][\"')\]]*$")
_RUNS_ON = re.compile(r"(?i)(?:[,;-]|\b(?:of|and|or|the|to|in|by|for|an?|with|from))$")
_SECTION_LABEL = re.compile(
    r"(?:(?i:sec(?:tion|\.)|article|§+) ?[\dIVX][\w.-]*|\d+(?:\.\d+)*\.?)\s"
)
_BAR_RULE = re.compile(r"[\s|:+=-]+")
_LONGEST_HEADING = 14  # words
# A line longer than this was not wrapped: the file has a paragraph to a line.
_WIDEST_WRAP = 135


def blocks_of(source: Source) -> list[TextBlock]:
    tables = count(1)
    if sheets := _tables_in(source):
        return [row for sheet in sheets for row in _rows(source.file, sheet, next(tables))]
    document = source.as_document()
    levels = outline_levels(document.lines)
    if source.body:
        numbered = {line.number: line for line in document.lines}
        return list(_of_word(source, numbered, levels, tables))
    left_out = furniture(document)
    lines = [line for line in document.lines if line.number not in left_out]
    plain = [line for line in lines if line.number not in levels]
    grids = {n: grid for grid in grids_in(source.file, document, plain) for n in grid.lines}
    return list(_of_lines(source.file, lines, levels, grids, tables))


def _tables_in(source: Source) -> tuple[Sheet, ...]:
    """A workbook's sheets, or the reading of delimited text under which its rows are regular."""
    if not source.lines:
        return source.sheets
    for sheet in source.sheets:
        rows = [row for row in sheet.rows if any(cell.strip() for cell in row)]
        [(width, alike)] = Counter(map(len, rows)).most_common(1) or [(0, 0)]
        first = next((row for row in rows if len(row) == width), ())
        labelled = all(len(cell.split()) < 6 and not cell.endswith(".") for cell in first)
        barred = any(_is_barred(line) for line in source.lines)
        if width > 1 and alike > max(1, 0.7 * len(rows)) and labelled and not barred:
            return (sheet,)
    return ()


def _rows(file: str, sheet: Sheet, table: int) -> Iterator[TextBlock]:
    for number, texts in enumerate(sheet.rows, 1):
        cells = [
            Passage.of(Span(file, 1, number, text, 0, cell_address(number, column), sheet.name))
            for column, text in enumerate(texts)
        ]
        if any(text.strip() for text in texts):
            yield _row(cells, table)


def _row(cells: Iterable[Passage], table: int) -> TextBlock:
    trimmed = tuple(cell.strip() for cell in cells)
    return TextBlock(BlockKind.ROW, Passage.join(trimmed, " | "), trimmed, table)


def _of_word(
    source: Source, lines: dict[int, PageLine], levels: dict[int, int], tables: Iterator[int]
) -> Iterator[TextBlock]:
    def words(paragraphs: Iterable[Paragraph]) -> Passage:
        numbers = (n for paragraph in paragraphs for n in paragraph.lines if n in lines)
        return Passage.join(_passage(source.file, lines[n]) for n in numbers)

    for part in source.body:
        if not isinstance(part, Paragraph):
            table = next(tables)
            rows = (_row((words(cell.paragraphs) for cell in row), table) for row in part.rows)
            yield from (row for row in rows if row.passage)
            continue
        if passage := words([part]):
            yield _prose(passage, declared=part.lines[0] in levels)
        for note in part.footnotes:
            if note in lines:
                yield TextBlock(BlockKind.PARAGRAPH, _passage(source.file, lines[note]))


def _of_lines(
    file: str,
    lines: list[PageLine],
    levels: dict[int, int],
    grids: dict[int, Grid],
    tables: Iterator[int],
) -> Iterator[TextBlock]:
    widths = sorted(len(line.text.rstrip()) for line in lines if line.text.strip())
    wrap = widths[len(widths) * 9 // 10] if widths else 0
    run: list[PageLine] = []
    table, after_a_gap = 0, False

    def finished() -> Iterator[TextBlock]:
        if run:
            passage = Passage.join(_passage(file, line) for line in run)
            yield _prose(passage, declared=levels.get(run[0].number, LITERAL) != LITERAL)
            run.clear()

    for line in lines:
        if grid := grids.get(line.number):
            yield from finished()
            if line.number == min(grid.lines):
                number = next(tables)
                yield from (_row(cells, number) for cells in grid.rows)
        elif _is_barred(line.text):
            yield from finished()
            table = table or next(tables)
            if not _BAR_RULE.fullmatch(line.text):
                yield _row(_barred_cells(_passage(file, line)), table)
        elif is_rule(line.text) or not any(map(str.isalnum, line.text)):
            after_a_gap, table = True, table if line.text.strip() else 0
        else:
            if run and not _continues(run[-1], line, after_a_gap, wrap, levels):
                yield from finished()
            run.append(line)
            table, after_a_gap = 0, False
    yield from finished()


def _is_barred(text: str) -> bool:
    return text.lstrip().startswith("|") and text.count("|") > 2


def _barred_cells(line: Passage) -> list[Passage]:
    cells = re.finditer(r"(?<=\|)(?:\\\||[^|])*(?=\|)|(?<=\|)[^|]*\w[^|]*$", line.text)
    return [line.cut(*cell.span()) for cell in cells]


def _continues(
    above: PageLine, line: PageLine, after_a_gap: bool, wrap: int, levels: dict[int, int]
) -> bool:
    before, text = above.text.strip(), line.text.strip()
    if any(levels.get(one.number, LITERAL) != LITERAL for one in (above, line)):
        return False
    closed = bool(_CLOSED.search(before))
    if _ITEM.match(text) and (closed or _ITEM.match(before) or text[0] in "-*•"):
        return False
    if above.page != line.page:
        return not closed and (text[0].islower() or bool(_RUNS_ON.search(before)))
    if above.box and line.box:
        down, height = line.box.top - above.box.bottom, min(above.box.height, line.box.height)
        after_a_gap = down > 0.9 * height or down < -2 * height
        if after_a_gap and text[0].islower() and not closed:
            return True  # double spacing, or the top of the next column
    if after_a_gap:
        return text[0].islower() and not closed and len(above.text) > 0.8 * wrap
    if text[0].islower() or (_RUNS_ON.search(before) and not closed):
        return True
    if len(before) > _WIDEST_WRAP or (wrap > _WIDEST_WRAP and _SENTENCE_END.search(before)):
        return False
    # A wrapped line is full: the next word would not have fitted on it.
    return len(above.text.rstrip()) + len(text.split()[0]) > 0.8 * min(wrap, 80)


def _passage(file: str, line: PageLine) -> Passage:
    return Passage.of(Span(file, line.page, line.number, line.text, 0)).strip()


def _prose(passage: Passage, declared: bool) -> TextBlock:
    if declared:
        return TextBlock(BlockKind.HEADING, passage.strip("# "))
    text = passage.text
    label = _SECTION_LABEL.match(text)
    name = text[label.end() :] if label else text
    heading = (
        len(text.split()) <= _LONGEST_HEADING
        and not _CLOSED.search(name.removesuffix(".") if label else name)
        and not re.search(r": \S", name)
        and (in_capitals(name) or in_title_case(name))
    )
    return TextBlock(BlockKind.HEADING if heading else BlockKind.PARAGRAPH, passage)
