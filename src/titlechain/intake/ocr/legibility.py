"""Whether a line, and a page, were read or only guessed at, and why not."""

from collections.abc import Sequence

import cv2
import numpy as np

from titlechain.evidence.document import SURE, Box, Fault, PageLine
from titlechain.evidence.rows import box_of
from titlechain.intake.ocr.ink import Marks
from titlechain.intake.ocr.models import Pixels

# Shares of the page's writing that must be surely read.
_LEAST_OF_TYPE, _LEAST_OF_SCRIPT = 0.25, 0.7
_JOINED_SHARE = 0.4
_FEWEST_SIGNS = 4  # a speck reads as one or two


def sure_share(line: PageLine) -> float:
    sure = sum(word.end - word.start for word in line.words if word.confidence >= SURE)
    return sure / sum(word.end - word.start for word in line.words)


def fault_of(
    lines: Sequence[PageLine], unread: Sequence[Box], ink: Pixels, letter_height: float
) -> Fault | None:
    if not unread and all(len(line.text) < _FEWEST_SIGNS for line in lines):
        if sum(sure_share(line) == 1 for line in lines) >= _FEWEST_SIGNS:
            return None
        return Fault.ILLEGIBLE if _is_inked(ink) else Fault.BLANK
    read = sum(_area(box_of(line)) * sure_share(line) for line in lines)
    share = read / sum(map(_area, (*unread, *map(box_of, lines))))
    if share < _LEAST_OF_SCRIPT and _is_script(ink, letter_height):
        return Fault.HANDWRITTEN
    return Fault.ILLEGIBLE if share < _LEAST_OF_TYPE else None


def _area(box: Box) -> float:
    return box.width * box.height


def _is_inked(ink: Pixels) -> bool:
    """Away from the edges, where shadows and punch holes lie."""
    rows, columns = ink.shape
    return bool(ink[rows // 8 : -rows // 8, columns // 8 : -columns // 8].mean() > 0.01)


def _is_script(ink: Pixels, letter_height: float) -> bool:
    """A pen joins letters with a thin stroke. Type stands apart, or blots where it runs together."""
    marks = Marks.of(ink)
    writing = (marks.height >= 0.5 * letter_height) & (marks.height <= 6 * letter_height)
    outline = ink & ~cv2.erode(ink, np.ones((3, 3), np.uint8))
    edges = np.bincount(marks.labels[outline > 0], minlength=len(marks.area) + 1)[1:]
    stroke = 2 * marks.area / np.maximum(edges, 1)
    joined = (
        (marks.width > 1.3 * marks.height)
        & (stroke < 0.2 * marks.height)
        & (marks.area < 0.38 * marks.width * marks.height)
    )
    return bool(marks.area[writing & joined].sum() > _JOINED_SHARE * marks.area[writing].sum())
