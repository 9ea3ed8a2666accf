"""Tables that only their layout shows: columns lined up with spaces, or placed on a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from titlechain.evidence.document import Box, Document, PageLine
from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.rows import box_of, rows_of

_CELL = re.compile(r"\S+(?: \S+)*")
_MARKER = re.compile(r"\(?\w{1,4}[.)]|[\d.]+\.|[-*•o+]|\[.*\]")
_RULE = re.compile(r"[\s|:+=_-]*[-=_]{3}[\s|:+=_-]*")
_LONGEST_LABEL = 6  # words

Extent = tuple[float, float]


class Grid(NamedTuple):
    lines: frozenset[int]
    rows: list[list[Passage]]


class _Piece(NamedTuple):
    left: float
    right: float
    words: Passage


def grids_in(file: str, document: Document, lines: Sequence[PageLine]) -> Iterator[Grid]:
    rules = {page.number: page.rules for page in document.pages}
    yield from _typed(file, [line for line in lines if line.box is None])
    for page, placed in groupby((line for line in lines if line.box), key=lambda one: one.page):
        yield from _placed(file, rows_of(placed), rules.get(page, ()))


def _cut(file: str, line: PageLine, start: int, end: int) -> Passage:
    return Passage.of(Span(file, line.page, line.number, line.text[start:end], start))


def _columns(extents: Iterable[Extent]) -> list[Extent]:
    columns: list[Extent] = []
    for left, right in sorted(extents):
        if columns and left <= columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns


def _cells(pieces: Sequence[_Piece], columns: Sequence[Extent]) -> list[Passage]:
    def column_of(piece: _Piece) -> Extent:
        return max(columns, key=lambda one: min(one[1], piece.right) - max(one[0], piece.left))

    return [Passage.join(p.words for p in pieces if column_of(p) == one) for one in columns]


def _is_a_row(texts: Sequence[str]) -> bool:
    """Not a list item, two sentences with two spaces between them, or two columns of prose."""
    marked = len(texts) == 2 and _MARKER.fullmatch(texts[0])
    short = any(len(text.split()) <= _LONGEST_LABEL for text in texts)
    prose = len(texts) < 4 and any(re.search(r"[a-z)\]]{3}[.?!]$", text) for text in texts[:-1])
    return len(texts) > 1 and short and not marked and not prose and ". . ." not in texts[-2]


def _typed(file: str, lines: Sequence[PageLine]) -> Iterator[Grid]:
    run: list[tuple[PageLine, list[_Piece]]] = []
    blanks = 0
    for line in lines:
        if not line.text.strip() or _RULE.fullmatch(line.text):
            blanks += not line.text.strip()
            continue
        pieces = _typed_pieces(file, line)
        is_a_row = _is_a_row([piece.words.text for piece in pieces])
        if run and (not is_a_row or (blanks and (blanks > 1 or len(pieces) != len(run[-1][1])))):
            yield from _typed_grid(run)
            run = []
        run += [(line, pieces)] if is_a_row else []
        blanks = 0
    yield from _typed_grid(run)


def _typed_pieces(file: str, line: PageLine) -> list[_Piece]:
    text = line.text
    if text.lstrip().startswith("|"):
        return []
    if separator := "\t" if "\t" in text.strip() else "|" if " | " in text else "":
        cells = enumerate(re.finditer(rf"(?:^|(?<=[{separator}]))[^{separator}]*", text))
        kept = ((n, cell.span()) for n, cell in cells if cell[0].strip())
        return [_Piece(3 * n, 3 * n + 1, _cut(file, line, *at).strip()) for n, at in kept]
    return [
        _Piece(m.start(), m.end() + 1, _cut(file, line, *m.span())) for m in _CELL.finditer(text)
    ]


def _typed_grid(run: Sequence[tuple[PageLine, list[_Piece]]]) -> Iterator[Grid]:
    widths = {len(pieces) for _, pieces in run}
    columns = _columns((p.left, p.right) for _, pieces in run for p in pieces)
    figures = sum(any(map(str.isdigit, pieces[-1].words.text)) for _, pieces in run)
    if len(columns) < 2 or len(run) < (2 if figures == len(run) else 3):
        return
    ragged = len(widths) == 1 and len(columns) < max(widths)
    rows = [[p.words for p in pieces] if ragged else _cells(pieces, columns) for _, pieces in run]
    yield Grid(frozenset(line.number for line, _ in run), rows)


def _placed(file: str, levels: list[list[PageLine]], rules: Sequence[Box]) -> Iterator[Grid]:
    at = floor = 0
    while at < len(levels):
        if not _is_a_row([line.text for line in levels[at]]):
            at += 1
            continue
        start, end, columns = at, at + 1, _extents(levels[at : at + 1])
        while end < len(levels) and (wider := _widened(columns, levels[end - 1], levels[end])):
            columns, end = wider, end + 1
        while start > floor and _is_wrapped(levels[start - 1], levels[start], columns):
            start -= 1
        while len(_pieces(file, levels[end - 1], columns)) < 2 and not _is_wrapped(
            levels[end - 1], levels[end - 2], columns
        ):
            end -= 1
        groups = _logical_rows(levels[start:end], rules)
        rows = [_cells(_pieces(file, group, columns), columns) for group in groups]
        if len(rows) > 1 and sum(sum(map(bool, row)) > 1 for row in rows) > 0.6 * len(rows):
            yield Grid(frozenset(line.number for group in groups for line in group), rows)
            floor = end
        at = max(end, at + 1)


def _extents(levels: Iterable[list[PageLine]]) -> list[Extent]:
    return _columns((box_of(line).left, box_of(line).right) for one in levels for line in one)


def _gap(one: Sequence[PageLine], other: Sequence[PageLine]) -> float:
    """In heights of a line."""
    upper, lower = sorted((box_of(one[-1]), box_of(other[0])), key=lambda box: box.top)
    return (lower.top - upper.bottom) / (min(upper.height, lower.height) or 1)


def _parts(line: PageLine, columns: Sequence[Extent]) -> list[tuple[int, int, float, float]]:
    """Cells set close together arrive as one line, and part where the gap is wider than a space."""
    box = box_of(line)
    parts = [(w.start, w.end, w.left, w.right) for w in line.words[:1]]
    for word in line.words[1:]:
        start, _, left, right = parts[-1]
        between = any(a[1] <= word.left + 1 and right <= b[0] + 1 for a, b in pairwise(columns))
        if between and word.left - right > 0.55 * box.height:
            parts.append((word.start, word.end, word.left, word.right))
        else:
            parts[-1] = start, word.end, left, word.right
    return parts if len(parts) > 1 else [(0, len(line.text), box.left, box.right)]


def _pieces(file: str, lines: Sequence[PageLine], columns: Sequence[Extent]) -> list[_Piece]:
    return [
        _Piece(left, right, _cut(file, line, start, end).strip())
        for line in lines
        for start, end, left, right in _parts(line, columns)
    ]


def _widened(columns: list[Extent], above: list[PageLine], level: list[PageLine]) -> list[Extent]:
    """The columns with this level in them, or none if it is no part of the table."""
    own = [(left, right) for line in level for *_, left, right in _parts(line, columns)]
    wider = _columns([*columns, *own])
    apart = all(sum(a <= left and right <= b for left, right in columns) < 2 for a, b in wider)
    fits = apart and (len(own) > 1 or len(wider) == len(columns))
    return wider if fits and _gap(above, level) < 2.2 else []


def _is_wrapped(level: list[PageLine], beside: list[PageLine], columns: list[Extent]) -> bool:
    within = len(_columns([*columns, *_extents([level])])) == len(columns)
    return within and _gap(level, beside) < 0.4


def _logical_rows(levels: list[list[PageLine]], rules: Sequence[Box]) -> list[list[PageLine]]:
    """The lines of one cell stand closer than rows do, and have no rule between them."""
    gaps = [_gap(above, level) for above, level in pairwise(levels)]
    spaced = sum(gap > 0.5 for gap in gaps) > len(gaps) / 6
    rows = [list(levels[0])]
    for (above, level), gap in zip(pairwise(levels), gaps, strict=True):
        top, bottom = box_of(above[0]).middle, box_of(level[0]).middle
        ruled = any(rule.width > rule.height and top < rule.top < bottom for rule in rules)
        runs_on = len(level) == 1 and level[0].text[0].islower()
        if gap < 0.45 and not ruled and (spaced or runs_on):
            rows[-1] += level
        else:
            rows.append(list(level))
    return rows
