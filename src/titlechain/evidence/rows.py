"""Placed lines gathered into the rows that they form across a page."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from titlechain.evidence.document import Box, PageLine, Word

_NOWHERE = Box(0, 0, 0, 0)


def box_of(line: PageLine) -> Box:
    return line.box or _NOWHERE


def part_of(line: PageLine, words: Sequence[Word]) -> PageLine:
    """A run of a line's words as a line of its own."""
    start, box = words[0].start, box_of(line)
    return replace(
        line,
        text=line.text[start : words[-1].end],
        box=Box(words[0].left, box.top, words[-1].right, box.bottom),
        words=tuple(replace(w, start=w.start - start, end=w.end - start) for w in words),
    )


def rows_of(lines: Iterable[PageLine]) -> list[list[PageLine]]:
    """Top to bottom, each from left to right. Typing in a blank sits a little off the print."""
    rows: list[list[PageLine]] = []
    for line in sorted(lines, key=lambda line: (box_of(line).middle, box_of(line).left)):
        if rows and _belongs(box_of(line), [box_of(other) for other in rows[-1]]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: box_of(line).left) for row in rows]


def _belongs(box: Box, row: list[Box]) -> bool:
    def overlap(other: Box) -> float:
        return min(box.right, other.right) - max(box.left, other.left)

    if any(overlap(other) > min(box.height, 0.5 * box.width, 0.5 * other.width) for other in row):
        return False
    nearest = max(row, key=overlap)
    shared = min(box.bottom, nearest.bottom) - max(box.top, nearest.top)
    return shared > 0.4 * min(box.height, nearest.height)
