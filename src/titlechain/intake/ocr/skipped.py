"""Letters and figures that the network passed over.

Its alphabet has no sign with a dot beneath. It leaves out one that has a speck there, and is sure
of the rest, so no confidence shows the loss.
"""

from dataclasses import replace

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from titlechain.intake.ocr.ink import Marks, ink_of
from titlechain.intake.ocr.models import Models, Pixels
from titlechain.intake.ocr.recognizing import Reading, read_again

# As shares of the strip's height.
_LARGEST_SPECK = 0.2
_SMALLEST_LETTER = 0.25
_ABOVE_THE_SPECK = 0.4
_FEWEST_LETTERS = 3


def with_skipped_signs(readings: list[Reading], models: Models) -> list[Reading]:
    """Only what appears above a wiped speck is taken, since the speck may be a broken tail."""
    wiped = {at: found for at, r in enumerate(readings) if (found := _wiped(r.pixels))}
    again = read_again(
        [replace(readings[at], pixels=cut) for at, (cut, _) in wiped.items()], models
    )
    whole = list(readings)
    for (at, (_, specks)), other in zip(wiped.items(), again, strict=True):
        whole[at] = _restored(readings[at], other, specks)
    return whole


def _wiped(cut: Pixels) -> tuple[Pixels, Pixels] | None:
    """The strip without the specks under its baseline, and how far along they were."""
    marks, rows = Marks.of(ink_of(cut)), cut.shape[0]
    bottoms = marks.top + marks.height
    letters = marks.height > _SMALLEST_LETTER * rows
    if letters.sum() < _FEWEST_LETTERS:
        return None
    small = np.maximum(marks.width, marks.height) < _LARGEST_SPECK * rows
    under = small & (marks.top >= np.percentile(bottoms[letters], 35))
    if not under.any():
        return None
    around = cv2.dilate(marks.only(under), np.ones((3, 3), np.uint8))
    return np.where(around, np.uint8(255), cut), (marks.left + marks.width / 2)[under]


def _restored(reading: Reading, wiped: Reading, specks: Pixels) -> Reading:
    signs, reach = list(reading.signs), _ABOVE_THE_SPECK * reading.pixels.shape[0]
    steps = Levenshtein.editops([s.text for s in signs], [s.text for s in wiped.signs])
    for kind, at, source in [(s.tag, s.src_pos, s.dest_pos) for s in steps][::-1]:
        if kind == "delete" or (kind == "replace" and signs[at].text != " "):
            continue
        sign = wiped.signs[source]
        if sign.text.isalnum() and np.abs(specks - sign.along).min() < reach:
            signs[at : at + (kind == "replace")] = [sign]
    if tuple(signs) == reading.signs:
        return reading
    return replace(reading, signs=tuple(signs), pixels=wiped.pixels)  # for the second look
