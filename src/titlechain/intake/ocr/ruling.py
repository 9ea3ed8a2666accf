"""The drawn lines of a scanned page."""

from dataclasses import dataclass

import cv2
import numpy as np

from titlechain.evidence.document import Box
from titlechain.intake.ocr.ink import Marks
from titlechain.intake.ocr.models import Pixels

# In heights of a letter.
_SHORTEST_ACROSS, _SHORTEST_DOWN, _THICKEST = 5.0, 3.5, 0.45
# Shares of a line's length. A table's lines meet few letters; blurred serifs are all letter.
_MOST_CROSSED, _MOST_TOUCHED = 0.08, 0.3


@dataclass(frozen=True)
class Ruling:
    """In pixels."""

    rules: list[Box]
    ink: Pixels  # of every drawn line
    parting: Pixels  # lines down the page that keep clear of the text, as a table's do
    crossing: Pixels  # lines down the page that run through it, as a ledger's margin may

    @classmethod
    def of(cls, page: Pixels, letter_height: float) -> "Ruling":
        ink = (page < 190).astype(np.uint8)  # a hairline is paler than a letter
        height = max(letter_height, 12.0)
        across, across_ink = _lines(ink, _SHORTEST_ACROSS * height, height)
        down, down_ink = _lines(np.ascontiguousarray(ink.T), _SHORTEST_DOWN * height, height)
        letters = ink & ~_grown(across_ink, 3, 1) & ~_grown(down_ink, 3, 1).T
        level = _share_touched(across, letters) < _MOST_TOUCHED
        parts = _share_touched(down, letters.T) < _MOST_CROSSED
        boxes = (_box(across, index) for index in np.flatnonzero(level).tolist())
        # Anything taller is a frayed edge, or joined handwriting.
        rules = [box for box in boxes if box.height < 0.5 * height + 0.005 * box.width]
        for index in np.flatnonzero(parts).tolist():
            box = _box(down, index)
            rules.append(Box(box.top, box.left, box.bottom, box.right))
        parting, crossing = (np.ascontiguousarray(down.only(c).T) for c in (parts, ~parts))
        return cls(rules, across_ink | parting | crossing, parting, crossing)

    def erased_from(self, page: Pixels) -> Pixels:
        """A line between cells reads as a 1 or an I. Erasing one through letters harms them."""
        return np.where(_grown(self.parting, 1, 3), np.uint8(255), page)


def _lines(ink: Pixels, shortest: float, letter_height: float) -> tuple[Marks, Pixels]:
    """Long thin runs from left to right, which may wander by a pixel or two."""
    long = _opened(_grown(ink, 3, 1), 1, round(shortest)) & ink
    # Letters that run together make long runs too, but not thin and unbroken ones.
    thick = _opened(long, round(_THICKEST * letter_height), 9)
    thin = long & ~_grown(thick, 3, 3)
    marks = Marks.of(_grown(thin, 1, 5))
    drawn = marks.only(marks.width >= shortest)
    return Marks.of(drawn), drawn & thin


def _share_touched(lines: Marks, letters: Pixels) -> Pixels:
    """How much of each line's length has other ink against it."""
    shares = np.zeros(len(lines.area))
    near = _grown(letters, 5, 1)
    for index in range(len(shares)):
        box = _box(lines, index)
        window = np.s_[int(box.top) : int(box.bottom), int(box.left) : int(box.right)]
        shares[index] = (near[window] & (lines.labels[window] == index + 1)).max(axis=0).mean()
    return shares


def _grown(ink: Pixels, rows: int, columns: int) -> Pixels:
    return cv2.dilate(np.ascontiguousarray(ink), np.ones((rows, columns), np.uint8))


def _opened(ink: Pixels, rows: int, columns: int) -> Pixels:
    return cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((rows | 1, columns | 1), np.uint8))


def _box(marks: Marks, index: int) -> Box:
    left, top = int(marks.left[index]), int(marks.top[index])
    return Box(left, top, left + int(marks.width[index]), top + int(marks.height[index]))
