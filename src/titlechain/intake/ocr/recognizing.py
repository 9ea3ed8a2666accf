"""Reading a strip into words, each with its place and the confidence of its weakest sign."""

from dataclasses import dataclass

import cv2
import numpy as np

from titlechain.intake.ocr.detecting import Strip
from titlechain.intake.ocr.models import Models, Pixels

_HEIGHT = 48  # what the network is trained on
_STEP = 8  # pixels of input for each step of output
_PAD = 8
_SQUEEZE = 0.8


@dataclass(frozen=True)
class Sign:
    text: str
    along: float  # pixels from the start of the strip
    probability: float


@dataclass(frozen=True)
class Reading:
    strip: Strip
    pixels: Pixels
    signs: tuple[Sign, ...]

    @property
    def text(self) -> str:
        return "".join(sign.text for sign in self.signs)

    @property
    def confidence(self) -> float:
        """The mean over the signs, which tells a line that was read from one that was guessed."""
        printed = [sign.probability for sign in self.signs if sign.text != " "]
        return sum(printed) / len(printed) if printed else 0.0

    @property
    def weight(self) -> float:
        """How much was surely read, for choosing between two ways up."""
        return sum(sign.probability**4 for sign in self.signs if sign.text.isalnum())


def read_strips(page: Pixels, strips: list[Strip], models: Models) -> list[Reading]:
    cuts = [strip.cut_from(page) for strip in strips]
    inputs = [_network_input(cut) for cut in cuts]
    outputs = models.sign_probabilities(inputs)
    return [
        Reading(strip, cut, _signs(output, models.alphabet, cut.shape[1], fed.shape[1] - 2 * _PAD))
        for strip, cut, fed, output in zip(strips, cuts, inputs, outputs, strict=True)
    ]


def _network_input(cut: Pixels) -> Pixels:
    rows, columns = cut.shape
    width = max(1, round(columns * _HEIGHT / rows * _SQUEEZE / _STEP)) * _STEP
    method = cv2.INTER_AREA if rows > _HEIGHT else cv2.INTER_LINEAR
    sized = cv2.resize(cut, (width, _HEIGHT), interpolation=method)
    return np.pad(sized, ((0, 0), (_PAD, _PAD)), constant_values=255)


def _signs(steps: Pixels, alphabet: list[str], length: int, width: int) -> tuple[Sign, ...]:
    """A run of steps with the same likeliest sign is that sign once."""
    best = steps.argmax(axis=1)
    starts = [0, *(np.flatnonzero(np.diff(best)) + 1).tolist()]
    signs = []
    for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
        if index := int(best[start]):
            along = ((start + end) / 2 * _STEP - _PAD) * length / width
            signs.append(Sign(alphabet[index], along, float(steps[start:end, index].max())))
    return tuple(signs)
