"""Writing on the page that no line accounts for."""

from collections.abc import Iterable

import cv2
import numpy as np

from titlechain.evidence.document import Box
from titlechain.intake.ocr.ink import Marks
from titlechain.intake.ocr.models import Pixels

# In heights of a letter.
_SHORTEST, _LONG = 3.0, 14.0
_TALLEST_MARK = 6.0
_SOLID = 0.85  # share of its box that a punch hole or a binder clip fills
_FEWEST_STROKES = 7  # that a line along the writing crosses; about four letters
_STROKES_A_LETTER = 0.55
_MOST_LONE_SIGNS = 300


def writing_outside(ink: Pixels, read: Iterable[Box], letter_height: float) -> list[Box]:
    """Runs of letter-like strokes, across or down. Specks, borders and holes make none."""
    marks = _marks_outside(ink, read)
    narrow, wide = np.minimum(marks.width, marks.height), np.maximum(marks.width, marks.height)
    strokes = marks.only(
        (narrow >= 0.25 * letter_height)
        & (wide >= 0.6 * letter_height)
        & (narrow <= _TALLEST_MARK * letter_height)
        & (marks.area < _SOLID * marks.width * marks.height)
    )
    found = []
    # Long runs first, so that a line and a margin note that touch do not make one great box.
    for shortest in (_LONG, _SHORTEST):
        found += _take_runs(strokes, letter_height, shortest)
        down = _take_runs(strokes.T, letter_height, shortest)
        found += [Box(box.top, box.left, box.bottom, box.right) for box in down]
    return found


def lone_signs(ink: Pixels, read: list[Box], letter_height: float) -> list[Box]:
    """Marks the size of a capital that stand alone, level with a line, as a row's number does."""
    marks = _marks_outside(ink, read)
    shaped = marks.letters(letter_height) & (marks.width < 1.2 * marks.height)
    boxes = [
        Box(*map(float, (left, top, left + width, top + height)))
        for left, top, width, height in np.column_stack(
            (marks.left, marks.top, marks.width, marks.height)
        )[shaped][:_MOST_LONE_SIGNS]
    ]

    def is_alone(box: Box) -> bool:
        near = Box(box.left - box.height, box.top, box.right + box.height, box.bottom)
        return not any(other != box and other.share_within(near) for other in (*boxes, *read))

    def is_level(box: Box, line: Box) -> bool:
        fits = 0.55 * line.height < box.height < 0.9 * line.height
        return fits and abs(box.middle - line.middle) < 0.2 * line.height

    return [box for box in boxes if any(is_level(box, line) for line in read) and is_alone(box)]


def _marks_outside(ink: Pixels, read: Iterable[Box]) -> Marks:
    rest = ink.copy()
    for box in read:
        grow = 0.15 * min(box.height, box.width)
        top, left = max(round(box.top - grow), 0), max(round(box.left - grow), 0)
        rest[top : round(box.bottom + grow), left : round(box.right + grow)] = 0
    return Marks.of(rest)


def _take_runs(strokes: Pixels, letter_height: float, shortest: float) -> list[Box]:
    """Runs from left to right, which are rubbed out of `strokes`."""
    if not strokes.any():
        return []
    reach, length = (np.ones((1, round(n * letter_height) | 1), np.uint8) for n in (2.4, shortest))
    joined = cv2.morphologyEx(np.ascontiguousarray(strokes), cv2.MORPH_CLOSE, reach)
    runs = Marks.of(cv2.morphologyEx(joined, cv2.MORPH_OPEN, length))
    boxes = []
    for index in np.flatnonzero(runs.height >= 0.4 * letter_height):
        left, top = int(runs.left[index]), int(runs.top[index])
        right, bottom = left + int(runs.width[index]), top + int(runs.height[index])
        own = strokes[top:bottom, left:right]
        crossed = (own[:, 1:] > own[:, :-1]).sum(axis=1)
        needed = max(_FEWEST_STROKES, _STROKES_A_LETTER * (right - left) / letter_height)
        if (crossed >= needed).sum() >= 0.25 * letter_height:
            rise = round(0.3 * letter_height)
            boxes.append(Box(left, max(top - rise, 0), right, bottom + rise))
            strokes[max(top - rise, 0) : bottom + rise, left:right] = 0
    return boxes
