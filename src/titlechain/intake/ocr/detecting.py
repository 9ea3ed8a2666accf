"""Finding the strips of a page that hold a line of text."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from titlechain.evidence.document import Box
from titlechain.intake.ocr.models import Models, Pixels

_LETTER_PIXELS = 9.0  # the detector is as good at this size as at larger ones, and quicker
_SHORTEST_SIDE, _LONGEST_SIDE = 800, 1900


@dataclass(frozen=True)
class Strip:
    """A rectangle by its centre, in pixels. Its text runs at `angle` degrees clockwise."""

    x: float
    y: float
    length: float
    height: float
    angle: float = 0.0

    @classmethod
    def around(cls, box: Box) -> "Strip":
        return cls((box.left + box.right) / 2, box.middle, box.width, box.height)

    @property
    def sideways(self) -> bool:
        return abs(math.sin(math.radians(self.angle))) > 0.7

    def reversed(self) -> "Strip":
        return replace(self, angle=self.angle + 180)

    def place(self, along: float, down: float) -> tuple[float, float]:
        """Where a pixel of the cut strip lies on the page."""
        cosine, sine = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        along, down = along - self.length / 2, down - self.height / 2
        return self.x + along * cosine - down * sine, self.y + along * sine + down * cosine

    def box(self, part: Box | None = None) -> Box:
        """The upright box on the page around the strip, or around a part of it."""
        part = part or Box(0, 0, self.length, self.height)
        corners = [
            self.place(x, y) for x in (part.left, part.right) for y in (part.top, part.bottom)
        ]
        xs, ys = zip(*corners, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def cut_from(self, page: Pixels, outside: int = 255) -> Pixels:
        cosine, sine = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        x, y = self.place(0, 0)
        return cv2.warpAffine(
            page,
            np.array([[cosine, -sine, round(x)], [sine, cosine, round(y)]]),
            (max(round(self.length), 1), max(round(self.height), 1)),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=(outside,),
        )


def find_strips(page: Pixels, letter_height: float, models: Models) -> list[Strip]:
    side = max(page.shape)
    wanted = np.clip(side * _LETTER_PIXELS / letter_height, _SHORTEST_SIDE, _LONGEST_SIDE)
    scale = float(wanted) / side
    small = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    rows, columns = small.shape
    padded = np.pad(small, ((0, -rows % 32), (0, -columns % 32)), constant_values=255)
    likelihood = models.text_map(padded)
    cores = (likelihood > 0.3).astype(np.uint8)
    outlines, _ = cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    strips = [_strip(outline, scale) for outline in outlines if cv2.contourArea(outline) >= 4]
    return _joined(_with_stamps_whole(strips))


def _strip(outline: Pixels, scale: float) -> Strip:
    (x, y), (length, height), angle = cv2.minAreaRect(outline)
    while angle > 45:
        length, height, angle = height, length, angle - 90
    while angle < -45:
        length, height, angle = height, length, angle + 90
    if height > 2.5 * length and height > 3 * _LETTER_PIXELS:
        length, height, angle = height, length, angle + 90
    elif length < 4 * height:  # too short for its slope to mean anything
        left, top, across, down = cv2.boundingRect(outline)
        length, height, angle = across - 1, down - 1, 0.0
        x, y = left + length / 2, top + height / 2
    length, height = length + 1, height + 1
    # The detector is trained to mark a line shrunk by a margin that depends on its shape.
    margin = 1.5 * length * height / (length + height)
    return Strip(
        (x + 0.5) / scale,
        (y + 0.5) / scale,
        (length + margin) / scale,
        (height + margin) / scale,
        angle,
    )


def _joined(strips: list[Strip]) -> list[Strip]:
    """Pieces of one line that touch are read as one, or the letter between is read twice."""
    joined: list[Strip] = []
    for strip in sorted(strips, key=lambda strip: (strip.box().left, strip.y)):
        for index, earlier in enumerate(joined):
            if _continues(earlier, strip):
                joined[index] = _spanning(earlier, strip)
                break
        else:
            joined.append(strip)
    return joined


def _with_stamps_whole(strips: list[Strip]) -> list[Strip]:
    """The detector breaks a sideways line at its spaces, and takes the short pieces for upright."""
    rest, stamps = sorted(strips, key=lambda strip: (strip.sideways, strip.length)), []
    while rest and rest[-1].sideways:
        stamp = rest.pop()
        while piece := next((other for other in rest if _lies_along(stamp, other)), None):
            rest.remove(piece)
            span = stamp.box().joined(piece.box())
            slope = math.tan(math.radians(stamp.angle - 90))
            x = stamp.x - slope * (span.middle - stamp.y)
            stamp = replace(stamp, x=x, y=span.middle, length=span.height)
        stamps.append(replace(stamp, length=stamp.length + stamp.height))
    return rest + stamps


def _lies_along(stamp: Strip, piece: Strip) -> bool:
    whole, part = stamp.box(), piece.box()
    gap = max(whole.top, part.top) - min(whole.bottom, part.bottom)
    thickness = piece.height if piece.sideways else part.width
    return (
        abs(piece.x - stamp.x) < 0.4 * stamp.height + 0.03 * abs(piece.y - stamp.y)
        and thickness < 1.6 * stamp.height
        and gap < 2 * stamp.height
    )


def _continues(first: Strip, second: Strip) -> bool:
    low, high = sorted((first.height, second.height))
    if abs(first.y - second.y) > high or max(abs(first.angle), abs(second.angle)) > 3:
        return False
    end, start = first.place(first.length, first.height / 2), second.place(0, second.height / 2)
    return high < 1.6 * low and abs(end[1] - start[1]) < 0.25 * low and start[0] < end[0]


def _spanning(first: Strip, second: Strip) -> Strip:
    start = first.place(0, first.height / 2)
    end = max(strip.place(strip.length, strip.height / 2) for strip in (first, second))
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return Strip(x, y, math.dist(start, end), max(first.height, second.height), angle)
