"""Finding how far a page must be turned for its lines to run level."""

import cv2
import numpy as np

from titlechain.intake.ocr.ink import Marks
from titlechain.intake.ocr.models import Pixels

_MOST_SKEW = 30.0
_LEAST_SKEW = 0.15  # turning blurs, so less than this is left alone
_FEWEST_LETTERS = 12


def levelling_turn(marks: Marks) -> float:
    """Degrees clockwise. The page may then still be upside down, which only reading shows."""
    height = marks.letter_height()
    letters = marks.letters(height)
    if letters.sum() < _FEWEST_LETTERS:
        return 0.0
    ink = marks.only(letters)
    quarter = 90.0 if _runs_down(ink, height) else 0.0
    down, across = np.nonzero(np.rot90(ink, -1) if quarter else ink)
    step = max(1, len(down) // 40_000)
    points = across[::step].astype(np.float32), down[::step].astype(np.float32)
    rough = _sharpest(points, np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.5), height / 3)
    skew = _sharpest(points, rough + np.arange(-0.5, 0.51, 0.05), height / 8)
    return quarter + (round(skew, 2) if abs(skew) >= _LEAST_SKEW else 0.0)


def _runs_down(ink: Pixels, height: float) -> bool:
    """Letters stand closer along a line than across lines, so a short smear joins more of them."""
    reach = max(3, round(height * 0.45))
    pieces = [
        cv2.connectedComponents(cv2.dilate(ink, np.ones(shape, np.uint8)))[0]
        for shape in ((1, reach), (reach, 1))
    ]
    return pieces[1] < 0.8 * pieces[0]


def _sharpest(points: tuple[Pixels, Pixels], angles: Pixels, band: float) -> float:
    """The turn that gathers the ink into the fewest rows."""
    across, down = points

    def sharpness(angle: float) -> float:
        rows = down * np.cos(np.radians(angle)) + across * np.sin(np.radians(angle))
        counts = np.bincount(((rows - rows.min()) / max(band, 1.5)).astype(np.int64))
        return float(np.square(counts).sum())

    return float(max(sorted(angles, key=abs), key=sharpness))
