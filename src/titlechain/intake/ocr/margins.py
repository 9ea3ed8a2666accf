"""Parting a note in the margin from the line of the body that it stands close to."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from titlechain.evidence.document import PageLine
from titlechain.evidence.rows import box_of, part_of

_FEWEST_BODY_LINES = 4
_FEWEST_BODY_WORDS = 5


def with_margins_apart(lines: list[PageLine]) -> list[PageLine]:
    body = [box_of(n) for n in lines if len(n.words) >= _FEWEST_BODY_WORDS and not n.sideways]
    if len(body) < _FEWEST_BODY_LINES:
        return lines
    size = median(box.height for box in body)
    left = _edge(sorted(box.left for box in body), size)
    right = -_edge(sorted(-box.right for box in body), 2 * size)
    return [part for line in lines for part in _parted(line, left, right, size)]


def _edge(places: list[float], slack: float) -> float:
    """The outermost place that many lines share."""
    needed = max(3, len(places) // 4)
    shared = (a for a, b in zip(places, places[needed - 1 :], strict=False) if b - a < slack)
    return next(shared, places[0])


def _parted(line: PageLine, left: float, right: float, size: float) -> Iterator[PageLine]:
    gaps = [after.left - before.right for before, after in pairwise(line.words)]
    if line.sideways or not gaps:
        yield line
        return
    start, wide = 0, max(0.6 * size, 1.5 * median(gaps))
    for index, (before, after) in enumerate(pairwise(line.words), 1):
        # A paragraph's number hangs in the margin too, and belongs to its line.
        note = before.right < left < after.left + size and before.end > len("(iii)")
        if gaps[index - 1] > wide and (note or before.right - size < right < after.left):
            yield part_of(line, line.words[start:index])
            start = index
    yield part_of(line, line.words[start:]) if start else line
