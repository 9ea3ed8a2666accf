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
_JOINED_SHARE, _THIN_SHARE = 0.4, 0.7  # of its ink
_FEWEST_SCRAWLED_WORDS = 5
_FEWEST_SIGNS = 4  # a speck reads as one or two


def sure_share(line: PageLine) -> float:
    sure = sum(word.end - word.start for word in line.words if word.confidence >= SURE)
    return sure / sum(word.end - word.start for word in line.words)


def is_speck(line: PageLine) -> bool:
    """A scratch or a binder clip, standing alone, reads as a stroke or as a sideways sign."""
    box = box_of(line)
    if line.sideways:
        return len(line.text) == 1
    return not line.text.strip("1Il|[]") and len(line.text) == 1 and box.width < 0.1 * box.height


def is_scrawl(line: PageLine, ink: Pixels, letter_height: float) -> bool:
    """A run of handwriting, mostly guessed. A name or a date in a blank is left as doubtful."""
    if len(line.words) < _FEWEST_SCRAWLED_WORDS or sure_share(line) >= _LEAST_OF_SCRIPT:
        return False
    box = box_of(line)
    rows = slice(max(int(box.top), 0), int(box.bottom) + 1)
    own = np.ascontiguousarray(ink[rows, max(int(box.left), 0) : int(box.right) + 1])
    return bool(own.size) and _pen_strokes(own, letter_height)[1] > _JOINED_SHARE


def fault_of(
    lines: Sequence[PageLine], unread: Sequence[Box], ink: Pixels, letter_height: float
) -> Fault | None:
    if not unread and all(len(line.text) < _FEWEST_SIGNS for line in lines):
        if sum(sure_share(line) == 1 for line in lines) >= _FEWEST_SIGNS:
            return None
        return Fault.ILLEGIBLE if _is_inked(ink) else Fault.BLANK
    read = sum(_area(box_of(line)) * sure_share(line) for line in lines)
    share = read / sum(map(_area, (*unread, *map(box_of, lines))))
    if share >= _LEAST_OF_SCRIPT:
        return None
    thin, joined = _pen_strokes(ink, letter_height)
    if not lines:  # with nothing read, the page may have been turned the wrong way
        across = np.ascontiguousarray(ink.T)
        other = _pen_strokes(across, Marks.of(across).letter_height() or letter_height)
        thin, joined = max((thin, joined), other, key=lambda shares: shares[1])
    # Type in strokes so fine and whole would have been read.
    if joined > _JOINED_SHARE or (share < _LEAST_OF_TYPE and thin > _THIN_SHARE):
        return Fault.HANDWRITTEN
    return Fault.ILLEGIBLE if share < _LEAST_OF_TYPE else None


def _area(box: Box) -> float:
    return box.width * box.height


def _is_inked(ink: Pixels) -> bool:
    """Away from the edges, where shadows and punch holes lie."""
    rows, columns = ink.shape
    return bool(ink[rows // 8 : -rows // 8, columns // 8 : -columns // 8].mean() > 0.01)


def _pen_strokes(ink: Pixels, letter_height: float) -> tuple[float, float]:
    """The shares of the ink in thin strokes, and in thin strokes that join several letters."""
    marks = Marks.of(ink)
    writing = (marks.height >= 0.5 * letter_height) & (marks.height <= 6 * letter_height)
    outline = cv2.subtract(ink, cv2.erode(ink, np.ones((3, 3), np.uint8)))
    edges = np.bincount(marks.labels[outline > 0], minlength=len(marks.area) + 1)[1:]
    stroke = 2 * marks.area / np.maximum(edges, 1)
    thin = (
        writing & (stroke < 0.2 * marks.height) & (marks.area < 0.38 * marks.width * marks.height)
    )
    joined = thin & (marks.width > 1.3 * marks.height)
    whole = max(int(marks.area[writing].sum()), 1)
    return marks.area[thin].sum() / whole, marks.area[joined].sum() / whole
