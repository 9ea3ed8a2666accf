"""Telling ink from paper, and cutting it into connected marks."""

from dataclasses import dataclass

import cv2
import numpy as np

from titlechain.intake.ocr.models import Pixels

_LEAST_CONTRAST = 28  # grey levels; anything fainter is paper grain or show-through
_SMALLEST_LETTER = 6  # pixels


@dataclass(frozen=True)
class Marks:
    """Connected patches of ink. In `labels`, the pixels of mark `i` hold `i + 1`."""

    labels: Pixels
    left: Pixels
    top: Pixels
    width: Pixels
    height: Pixels
    area: Pixels

    @classmethod
    def of(cls, ink: Pixels) -> "Marks":
        _, labels, stats, _ = cv2.connectedComponentsWithStats(ink, connectivity=8)
        return cls(labels, *stats[1:].T)

    def only(self, chosen: Pixels) -> Pixels:
        """The ink of the chosen marks."""
        ink: Pixels = np.concatenate(([0], chosen)).astype(np.uint8)[self.labels]
        return ink

    def letter_height(self) -> float:
        """The height of a typical mark, weighted so that specks and borders count for little."""
        limit = max(self.labels.shape) / 20
        usable = (
            (self.height >= _SMALLEST_LETTER) & (self.height < limit) & (self.width < 4 * limit)
        )
        if not usable.any():
            return 0.0
        heights = np.sort(self.height[usable])
        return float(heights[np.searchsorted(np.cumsum(heights), heights.sum() / 2)])

    def letters(self, height: float) -> Pixels:
        """Which marks could be letters, or letters run together, in type of this height."""
        chosen: Pixels = (
            (self.height >= max(0.55 * height, _SMALLEST_LETTER))
            & (self.height <= 3.5 * height)
            & (self.width <= 14 * height)
            & (self.area >= 1.2 * height)
        )
        return chosen


def whitened(grey: Pixels) -> Pixels:
    """Dark ink on even white paper, whatever the lighting, and from a negative photostat too."""
    small = cv2.resize(grey, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    if _is_negative(small):
        grey, small = 255 - grey, 255 - small
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), (9, 9))
    paper = np.maximum(paper, int(np.median(paper)) // 2 + 1)
    even = cv2.divide(grey, cv2.resize(paper, grey.shape[::-1]), scale=255)
    smooth = cv2.blur(even, (3, 3))
    white = float(np.median(smooth[::3, ::3]))
    inked = smooth[smooth < white - _LEAST_CONTRAST]
    if not inked.size:
        return np.full_like(grey, 255)
    black = min(float(np.percentile(inked, 10)), white - 2 * _LEAST_CONTRAST)
    levels = np.clip((np.arange(256) - black) * 255 / (white - black), 0, 255).astype(np.uint8)
    return cv2.LUT(even, levels)


def with_bands_reversed(page: Pixels) -> Pixels:
    """White type on a dark band, as at the head of a table, becomes dark on white in a frame."""
    # The first brush keeps a narrow band whole, and the second parts one from heavy rules.
    return _bands_reversed(_bands_reversed(page, 5), 11)


def _bands_reversed(page: Pixels, brush: int) -> Pixels:
    dark = (page < 128).astype(np.uint8)
    marks = Marks.of(cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((brush, brush), np.uint8)))
    solid = marks.area > 0.55 * marks.width * marks.height
    shaped = (marks.height > 4 * _SMALLEST_LETTER) & (marks.width > 4 * marks.height)
    page = page.copy()
    for index in np.flatnonzero(solid & shaped):
        edge = max(3, marks.height[index] // 16)  # blurred, and never quite level
        left, top = marks.left[index] + edge, marks.top[index] + edge
        rows, columns = marks.height[index] - 2 * edge, marks.width[index] - 2 * edge
        inside = np.s_[top : top + rows, left : left + columns]
        band = dark[inside]
        if band[[0, -1]].mean() > 0.9 and band.mean() < 0.99:  # not a blacked-out line
            page[inside] = 255 - page[inside]
            page[inside] = cv2.add(page[inside], np.full_like(band, 255 - np.median(page[inside])))
    return page


def ink_of(page: Pixels) -> Pixels:
    """1 where a whitened page is inked."""
    return (cv2.GaussianBlur(page, (3, 3), 0) < 160).astype(np.uint8)


def _is_negative(small: Pixels) -> bool:
    """Writing is the minority: it pulls the mean away from the paper's level, towards its own."""
    rows, columns = small.shape
    centre = small[rows // 6 : rows - rows // 6, columns // 6 : columns - columns // 6]
    detail = centre.astype(np.float32) - cv2.medianBlur(np.ascontiguousarray(centre), 15)
    return bool(np.median(centre) < 110 and (detail > 25).sum() > 2 * (detail < -25).sum())
