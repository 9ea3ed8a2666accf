"""A source as chunks: a table's rows, and paragraphs with the short lines that adjoin them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from titlechain.answers.chunks import Chunk, Piece, cut_to_size
from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Sheet, Source, cell_address
from titlechain.evidence.text_blocks import BlockKind, TextBlock
from titlechain.grammar.sentences import sentences
from titlechain.reading.text_blocks import blocks_of

_FULL, _LONGEST = 1200, 4000  # characters in a chunk, and in one sentence
_HEADINGS_WITHIN = 40
_SIDES = (
    re.compile(r"(?i)(?:grantor|seller|from)(?:s|\(s\))?:?"),
    re.compile(r"(?i)(?:grantee|buyer|to)(?:s|\(s\))?:?"),
)


def chunks_of(source: Source) -> list[Chunk]:
    blocks = blocks_of(source) if source.lines or source.document else []
    by_cells = not blocks or any(span.cell for span in blocks[0].passage.spans)
    sheets = [sheet for sheet in source.sheets if _is_a_table(sheet)] if source.lines else []
    if by_cells and blocks:
        first = blocks[0].passage.spans[0].quote
        sheets = [s for s in source.sheets if any(first in map(str.strip, r) for r in s.rows)]
    if sheets and (by_cells or not any(block.kind is BlockKind.ROW for block in blocks)):
        return list(_of_sheet(source, max(sheets, key=lambda s: sum(map(len, s.rows)))))
    if not blocks and not source.lines:
        return [chunk for sheet in source.sheets for chunk in _of_sheet(source, sheet)]
    chunks: list[Chunk] = []
    forms = _forms(blocks) if source.lines else set()
    for table, run in groupby(blocks, lambda block: 0 if block.table in forms else block.table):
        own = list(run)
        chunks += _of_rows(source, own) if table else _of_prose(source, own)
    return chunks


def _forms(blocks: Iterable[TextBlock]) -> set[int]:
    """An entry's labelled lines look like a table, but one line alone states no transfer."""
    labels = [(block.table, block.cells[0].printed) for block in blocks if block.cells]
    givers, takers = ({n for n, label in labels if side.fullmatch(label)} for side in _SIDES)
    return givers & takers


def _are_headings(cells: Sequence[str]) -> bool:
    texts = [cell.strip() for cell in cells if cell.strip()]
    return len(texts) > 1 and all(len(t.split()) < 6 and not t[0].isdigit() for t in texts)


def _heading_row(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row of short labels that is about as wide as the table. A caption may precede."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:_HEADINGS_WITHIN]]
    wide = (n for n, count in enumerate(filled) if count >= 0.7 * max(filled))
    first = next(wide, None)
    return first if first is not None and _are_headings(rows[first]) else None


def _is_a_table(sheet: Sheet) -> bool:
    """Delimited text whose caption is too long for its rows to look regular."""
    at = _heading_row(sheet.rows)
    if at is None or len(sheet.rows[at]) < 4:
        return False
    below = [row for row in sheet.rows[at + 1 :] if any(row)]
    return sum(len(row) == len(sheet.rows[at]) for row in below) > 0.7 * len(below)


def _of_sheet(source: Source, sheet: Sheet) -> Iterator[Chunk]:
    at = _heading_row(sheet.rows)
    # A quoted cell may run over several lines.
    ends = list(accumulate(1 + sum(cell.count("\n") for cell in row) for row in sheet.rows))
    for index, row in enumerate(sheet.rows):
        headings = sheet.rows[at] if at is not None and index > at else ()
        pieces = tuple(
            Piece(
                1,
                index + 1,
                len(cell) - len(cell.lstrip()),
                cell=cell_address(index + 1, column),
                sheet=sheet.name,
                text=cell.strip(),
                heading=headings[column].strip() if column < len(headings) else "",
            )
            for column, cell in enumerate(row)
            if cell.strip()
        )
        if pieces and (index != at or index == len(sheet.rows) - 1):
            typed = "\n".join(source.lines[ends[index - 1] if index else 0 : ends[index]]).strip()
            yield Chunk(typed or " | ".join(p.text for p in pieces), pieces, is_a_row=True)


def _of_rows(source: Source, rows: list[TextBlock]) -> Iterator[Chunk]:
    first = [cell.printed for cell in rows[0].cells]
    headed = len(rows) > 1 and len(first) > 2 and _are_headings(first)
    for number, row in enumerate(rows):
        headings = first if headed and number else []
        pieces = tuple(
            Piece(s.page, s.line, s.start, text=s.quote, heading=heading * (s is cell.spans[0]))
            for cell, heading in zip(row.cells, (*headings, *[""] * len(row.cells)), strict=False)
            for s in cell.spans
        )
        if pieces:
            typed = source.lines[pieces[0].line - 1].strip() if source.lines else ""
            yield Chunk(typed or row.passage.printed, pieces, is_a_row=True)


def _of_prose(source: Source, blocks: Iterable[TextBlock]) -> Iterator[Chunk]:
    run: list[Sequence[Span]] = []
    size, section, only_headings = 0, "", True
    for block in blocks:
        is_a_heading = block.kind is BlockKind.HEADING
        for spans in _parts(source, block.passage):
            length = sum(len(span.quote) for span in spans)
            if run and (
                (size + length > _FULL and (not only_headings or size > _FULL // 4))
                or not _follows(source, run[-1][-1], spans[0])
                or (not only_headings and _stands_apart(source, run[-1][-1], spans[0], size))
            ):
                yield _chunk(source, run, section)
                run, size, only_headings = [], 0, True
            if is_a_heading and not run:
                section = block.passage.printed
            run.append(spans)
            size, only_headings = size + length, only_headings and is_a_heading
    if run:
        yield _chunk(source, run, section)


def _stands_apart(source: Source, above: Span, below: Span, size: int) -> bool:
    return below.line > above.line + 1 if source.lines else size > _FULL // 3


def _follows(source: Source, above: Span, below: Span) -> bool:
    """False across a running head, which a quotation must neither include nor close up."""
    if not source.lines:
        return 0 <= below.line - above.line <= 1
    return not any(line.strip() for line in source.lines[above.line : below.line - 1])


def _parts(source: Source, passage: Passage) -> Iterator[Sequence[Span]]:
    regions = [(0, len(passage.text))]
    if len(passage.text) > _FULL:
        regions = []
        for sentence in sentences(passage.text):
            for start, end in cut_to_size(passage.text, sentence, _LONGEST):
                if regions and end - regions[-1][0] <= _FULL:
                    start = regions.pop()[0]
                regions.append((start, end))
    for region in regions:
        part: list[Span] = []
        for span in passage.cut(*region).spans:
            if part and not _follows(source, part[-1], span):
                yield part
                part = []
            part.append(span)
        if part:
            yield part


def _chunk(source: Source, run: list[Sequence[Span]], section: str) -> Chunk:
    text, pieces, breaks = "", [], []
    last: Span | None = None
    for spans in run:
        for span in spans:
            text += _between(source, last, span) if last else ""
            if last and span is spans[0]:
                breaks.append(len(text))
            pieces.append(Piece(span.page, span.line, span.start, len(text), len(span.quote)))
            text, last = text + span.quote, span
    return Chunk(text, tuple(pieces), tuple(breaks), "" if text.startswith(section) else section)


def _between(source: Source, above: Span, below: Span) -> str:
    if not source.lines:
        return " " if above.line == below.line else "\n"
    lines, end = source.lines, above.start + len(above.quote)
    if above.line == below.line:
        return lines[above.line - 1][end : below.start]
    skipped = lines[above.line : below.line - 1]
    return "\n".join((lines[above.line - 1][end:], *skipped, lines[below.line - 1][: below.start]))
