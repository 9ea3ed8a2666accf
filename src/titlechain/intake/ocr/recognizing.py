"""Reading a strip into signs, each with its place and with what else it might be."""

from collections import defaultdict
from dataclasses import dataclass, replace

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from titlechain.intake.ocr.detecting import Strip
from titlechain.intake.ocr.models import Models, Pixels

_HEIGHT = 48  # what the network is trained on
_STEP = 8  # pixels of input for each step of output
_PAD = 8
_STEPS_A_SIGN = 2.2  # with fewer, two narrow letters fall in one step and one is lost
_MOST_CHOICES = 5
_FEWEST_SAMPLED = 12


@dataclass(frozen=True)
class Sign:
    along: float  # pixels from the start of the strip
    choices: dict[str, float]  # probabilities; "" is that there is no sign here

    @property
    def text(self) -> str:
        return max(filter(None, self.choices), key=self.choices.__getitem__)

    @property
    def probability(self) -> float:
        return self.choices[self.text]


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
    def pitch(self) -> float:
        """The usual distance from one sign to the next, in heights of the strip."""
        steps = np.diff([sign.along for sign in self.signs])
        return float(np.sort(steps)[: len(steps) * 9 // 10 + 1].mean()) / self.strip.height

    @property
    def weight(self) -> float:
        """How much was surely read, for choosing between two ways up."""
        return sum(sign.probability**4 for sign in self.signs if sign.text.isalnum())


def read_strips(page: Pixels, strips: list[Strip], models: Models) -> list[Reading]:
    """The network's time goes by width, so a strip is squeezed as far as its type allows."""
    if len(strips) < _FEWEST_SAMPLED:
        return _read(page, strips, 1.0, models)
    starts = [replace(s, length=min(s.length, 8 * s.height)) for s in _longest(strips)]
    pitches = [r.pitch for r in _read(page, starts, 1.0, models) if len(r.signs) > 5]
    squeeze = _STEPS_A_SIGN * _STEP / _HEIGHT / float(np.median(pitches)) if pitches else 1.0
    readings = _read(page, strips, float(np.clip(squeeze, 0.65, 1.2)), models)
    # Print on a typed form is narrower than the typing.
    least = 0.8 * _STEPS_A_SIGN * _STEP / _HEIGHT / squeeze
    cramped = [i for i, r in enumerate(readings) if len(r.signs) > 5 and r.pitch < least]
    wider = _read(page, [strips[index] for index in cramped], 1.15, models)
    for index, reading in zip(cramped, wider, strict=True):
        readings[index] = reading
    return readings


def with_second_look(readings: list[Reading], models: Models) -> list[Reading]:
    """Read again, softer. The network is often sure of a wrong letter, but seldom twice."""
    inputs = [_softened(reading.pixels) for reading in readings]
    squeezes = [1.25 * _squeeze_for(reading) for reading in readings]
    return [
        replace(reading, signs=_averaged(reading.signs, signs))
        for reading, signs in zip(readings, _signs_in(inputs, squeezes, models), strict=True)
    ]


def read_again(readings: list[Reading], models: Models) -> list[Reading]:
    """For readings whose pixels were changed."""
    found = _signs_in([r.pixels for r in readings], list(map(_squeeze_for, readings)), models)
    return [replace(reading, signs=signs) for reading, signs in zip(readings, found, strict=True)]


def _squeeze_for(reading: Reading) -> float:
    if not reading.signs[5:]:
        return 1.0
    return float(np.clip(_STEPS_A_SIGN * _STEP / _HEIGHT / reading.pitch, 0.7, 1.2))


def _longest(strips: list[Strip]) -> list[Strip]:
    return sorted(strips, key=lambda strip: -strip.length)[:9:3]


def _read(page: Pixels, strips: list[Strip], squeeze: float, models: Models) -> list[Reading]:
    cuts = [strip.cut_from(page) for strip in strips]
    found = _signs_in(cuts, [squeeze] * len(cuts), models)
    return [Reading(*parts) for parts in zip(strips, cuts, found, strict=True)]


def _softened(cut: Pixels) -> Pixels:
    margin = cut.shape[0] // 8
    padded = np.pad(cut, ((margin, margin), (0, 0)), constant_values=255)
    return cv2.GaussianBlur(padded, (0, 0), cut.shape[0] / 28)


def _averaged(first: tuple[Sign, ...], second: tuple[Sign, ...]) -> tuple[Sign, ...]:
    # Spaces are left out of the pairing, or one would be set against a letter.
    ones, others = ([sign for sign in signs if sign.text != " "] for signs in (first, second))
    merged: list[Sign] = []
    for step in Levenshtein.opcodes([s.text for s in ones], [s.text for s in others]):
        one, other = ones[step.src_start : step.src_end], others[step.dest_start : step.dest_end]
        if one and other:
            merged += [_mean(a, b.choices) for a, b in zip(one, other, strict=True)]
        else:
            merged += [_mean(sign, {"": 1.0}) for sign in one or other]
    spaces = [sign for sign in first if sign.text == " "]
    spaced: list[Sign] = []
    for sign in merged:
        while spaces and spaces[0].along < sign.along:
            spaced.append(spaces.pop(0))
        spaced.append(sign)
    return tuple(spaced)


def _mean(sign: Sign, other: dict[str, float]) -> Sign:
    choices: defaultdict[str, float] = defaultdict(float)
    for text, probability in (*sign.choices.items(), *other.items()):
        choices[text] += probability / 2
    return Sign(sign.along, dict(choices))


def _signs_in(cuts: list[Pixels], squeezes: list[float], models: Models) -> list[tuple[Sign, ...]]:
    inputs = list(map(_network_input, cuts, squeezes))
    return [
        _signs(output, models.alphabet, cut.shape[1] / (fed.shape[1] - 2 * _PAD))
        for cut, fed, output in zip(cuts, inputs, models.sign_probabilities(inputs), strict=True)
    ]


def _network_input(cut: Pixels, squeeze: float) -> Pixels:
    rows, columns = cut.shape
    width = max(1, round(columns * _HEIGHT / rows * squeeze / _STEP)) * _STEP
    method = cv2.INTER_AREA if rows > _HEIGHT else cv2.INTER_LINEAR
    sized = cv2.resize(cut, (width, _HEIGHT), interpolation=method)
    return np.pad(sized, ((0, 0), (_PAD, _PAD)), constant_values=255)


def _signs(steps: Pixels, alphabet: list[str], scale: float) -> tuple[Sign, ...]:
    """A run of steps with the same likeliest sign is that sign once."""
    best = steps.argmax(axis=1)
    starts = [0, *(np.flatnonzero(np.diff(best)) + 1).tolist()]
    signs = []
    for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
        if index := int(best[start]):
            peak = steps[start + steps[start:end, index].argmax()]
            likeliest = np.argpartition(-peak, _MOST_CHOICES)[:_MOST_CHOICES]
            choices: dict[str, float] = {}
            for choice in likeliest:
                choices[alphabet[choice]] = choices.get(alphabet[choice], 0.0) + float(peak[choice])
            signs.append(Sign(((start + end) / 2 * _STEP - _PAD) * scale, choices))
    return tuple(signs)
