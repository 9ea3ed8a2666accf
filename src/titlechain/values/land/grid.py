"""Aliquot geometry. A part of a section or lot is a set of grid cells, held as the bits of an int.

Bits run west to east, then north to south, so the lowest bit comes first in reading order.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

SIDE = 64  # six halvings each way: 5/32 of an acre in a section
WHOLE = (1 << SIDE * SIDE) - 1
ACRES_PER_CELL = Fraction(640, SIDE * SIDE)


class Box(NamedTuple):
    west: int = 0
    north: int = 0
    width: int = SIDE
    height: int = SIDE

    def half(self, side: str) -> "Box":
        west, north, width, height = self
        if side in "NS":
            return Box(west, north + (height // 2 if side == "S" else 0), width, height // 2)
        return Box(west + (width // 2 if side == "E" else 0), north, width // 2, height)


SQUARE = Box()


@lru_cache(maxsize=4096)
def _cells_of(box: Box) -> int:
    row = ((1 << box.width) - 1) << box.west
    return sum(row << SIDE * y for y in range(box.north, box.north + box.height))


def aliquot_cells(calls: Sequence[str], within: Box = SQUARE) -> int:
    """The cells of calls such as ("N", "NE"), smallest first; 0 when finer than the grid."""
    for side in "".join(reversed(calls)):
        within = within.half(side)
    return _cells_of(within)


def first_cell(cells: int) -> int:
    return (cells & -cells).bit_length() - 1


def as_box(cells: int) -> Box | None:
    """The cells as one aliquot part, if that is what they are."""
    boxes = fewest_boxes(cells)
    return boxes[0] if len(boxes) == 1 else None


@lru_cache(maxsize=4096)
def fewest_boxes(cells: int) -> tuple[Box, ...]:
    """The fewest aliquot parts that make up the cells, in reading order."""
    known: dict[Box, tuple[Box, ...]] = {}

    def cover(box: Box) -> tuple[Box, ...]:
        inside = cells & _cells_of(box)
        if not inside:
            return ()
        if inside == _cells_of(box):
            return (box,)
        if box not in known:
            cuts = [("N", "S")] * (box.height > 1) + [("W", "E")] * (box.width > 1)
            known[box] = min((cover(box.half(a)) + cover(box.half(b)) for a, b in cuts), key=_cost)
        return known[box]

    return tuple(sorted(cover(SQUARE), key=lambda box: (box.north, box.west)))


def _cost(boxes: tuple[Box, ...]) -> tuple[int, int]:
    # Among equally few parts, prefer those with the shortest names.
    return len(boxes), sum((SIDE // min(box.width, box.height)).bit_length() for box in boxes)


def box_name(box: Box) -> str:
    """Such as "N/2 NE/4"; empty for the whole square."""
    steps = zip_longest(
        _halvings(box.north, box.height, "NS"), _halvings(box.west, box.width, "WE"), fillvalue=""
    )
    calls = [down + across for down, across in steps]
    return " ".join(f"{call}/{2 * len(call)}" for call in reversed(calls))


def _halvings(start: int, size: int, sides: str) -> list[str]:
    steps, span = [], SIDE
    while span > size:
        span //= 2
        steps.append(sides[start // span % 2])
    return steps
