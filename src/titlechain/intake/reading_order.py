"""The order in which a person reads the lines of a page."""

from collections.abc import Sequence
from statistics import median

from titlechain.evidence.document import Box, PageLine
from titlechain.evidence.rows import box_of, rows_of

_FEWEST_COLUMN_LINES = 4
_FEWEST_COLUMN_WORDS = 4


def in_reading_order(lines: Sequence[PageLine]) -> list[PageLine]:
    """Row by row, except that columns of prose are read one by one. Sideways lines come last."""
    if any(line.box is None for line in lines):
        return list(lines)
    sideways = [line for line in lines if line.sideways]
    sideways.sort(key=lambda line: (box_of(line).left, box_of(line).top))
    return _ordered([line for line in lines if not line.sideways]) + sideways


def _ordered(lines: list[PageLine]) -> list[PageLine]:
    rows = rows_of(lines)
    found = _longest_columns(rows)
    if found is None:
        return [line for row in rows for line in row]
    start, end, gutter = found
    above, within, below = (
        [line for row in part for line in row]
        for part in (rows[:start], rows[start:end], rows[end:])
    )
    left = [line for line in within if box_of(line).left < gutter]
    right = [line for line in within if box_of(line).left >= gutter]
    return [line for part in (above, left, right, below) for line in _ordered(part)]


def _longest_columns(rows: list[list[PageLine]]) -> tuple[int, int, float] | None:
    """The rows over which a gutter parts two columns of prose, and where it is."""
    starts = [box_of(line).left for row in rows for line in row if _is_wordy(line)]
    gutters = {
        round(start) - 4.0
        for start in starts
        if sum(abs(start - other) < 3 for other in starts) >= _FEWEST_COLUMN_LINES
    }
    best = None
    for gutter in sorted(gutters):
        crossed = [
            index
            for index, row in enumerate(rows)
            if any(box_of(line).left < gutter < box_of(line).right for line in row)
        ]
        for before, end in zip([-1, *crossed], [*crossed, len(rows)], strict=True):
            start, end = _without_strays(rows, before + 1, end)
            longer = end - start > (best[1] - best[0] if best else 0)
            if longer and _parts_prose([line for row in rows[start:end] for line in row], gutter):
                best = start, end, gutter
    return best


def _without_strays(rows: list[list[PageLine]], start: int, end: int) -> tuple[int, int]:
    """A running head or foot stands well clear of the columns, and belongs to neither."""

    def clear(upper: int) -> bool:
        above, below = box_of(rows[upper][0]), box_of(rows[upper + 1][0])
        return below.top - above.bottom > 1.5 * min(above.height, below.height)

    if end - start > 2 and start == 0 and clear(0):
        start += 1
    if end - start > 2 and end == len(rows) and clear(end - 2):
        end -= 1
    return start, end


def _parts_prose(lines: list[PageLine], gutter: float) -> bool:
    right = [line for line in lines if box_of(line).left >= gutter]
    left = [line for line in lines if box_of(line).left < gutter]
    # Of three columns, only the next one is compared.
    next_column = [line for line in right if box_of(line).left < gutter + 30]
    widths = [_prose_width(left), _prose_width(next_column)]
    return min(widths) > 0.45 * max(widths)


def _prose_width(lines: list[PageLine]) -> float:
    """Zero unless most lines fill the column, as table cells and the blanks of a form do not."""
    boxes: list[Box] = [box_of(line) for line in lines if _is_wordy(line)]
    if len(boxes) < _FEWEST_COLUMN_LINES:
        return 0.0
    width = sorted(box.width for box in boxes)[len(boxes) * 3 // 4]
    edge = median(box.left for box in boxes if box.width > 0.8 * width)
    full = sum(box.width > 0.8 * width and abs(box.left - edge) < 0.15 * width for box in boxes)
    return width if full >= max(_FEWEST_COLUMN_LINES, 0.4 * len(lines)) else 0.0


def _is_wordy(line: PageLine) -> bool:
    return line.text.count(" ") + 1 >= _FEWEST_COLUMN_WORDS
