"""Setting what was read in a strip as page lines: words fitted to the ink, and their size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from titlechain.evidence.document import Box, PageLine, Word
from titlechain.intake.common_words import COMMON_WORDS
from titlechain.intake.ocr.ink import Marks, ink_of
from titlechain.intake.ocr.models import Pixels
from titlechain.intake.ocr.recognizing import Reading, Sign
from titlechain.intake.ocr.ruling import Ruling
from titlechain.intake.ocr.spelling import spelled

# All as shares of the type's size.
_CAPITAL_HEIGHT, _SMALL_HEIGHT = 0.68, 0.47
_WIDE_GAP = 1.9  # two typewriter spaces are less, three are more
_SURE_SPACE = 0.62  # no two letters of a word stand this far apart
_LIKELY_SPACE = 0.22
_WIDEST_PITCH = 0.68  # a typewriter's is 0.6
_UNREAD_LETTER = 0.7
_ROOM_FOR_A_DIGIT = 1.0  # between two others

_TALL = re.compile(r"[A-Z0-9bdfhkl]")
# Typists left out the space after a stop.
_AFTER_STOP = re.compile(r"(?<=[a-zA-Z).][,;])[a-zA-Z]|(?<=[a-z]:)[a-zA-Z]|(?<=\w\.)[A-Z][a-z]{2}")
_DOUBTFUL = 0.5
_A_LINE_OF_TEXT = 24  # signs
_STEP_OVER_A_SPACE = 1.45  # times the usual step from one letter to the next


@dataclass(frozen=True)
class _Placed:
    text: str
    left: float
    right: float
    confidence: float
    common: bool


def set_lines(reading: Reading, ruling: Ruling) -> list[PageLine]:
    """One line for each run of words between wide gaps or drawn lines. In pixels."""
    strip = reading.strip
    drawn, parting, crossing = (
        strip.cut_from(mask, outside=0) for mask in (ruling.ink, ruling.parting, ruling.crossing)
    )
    marks = Marks.of(ink_of(np.where(drawn, np.uint8(255), reading.pixels)))
    rows = reading.pixels.shape[0]
    middle = marks.top + marks.height / 2
    # Ascenders and descenders of the lines above and below reach into the strip.
    own = (middle > 0.15 * rows) & (middle < 0.88 * rows) & (marks.area >= 4)
    baseline, size = _baseline_and_size(marks, own, reading.text)
    if len(reading.signs) > _A_LINE_OF_TEXT:
        # Faint letters fall to pieces, and the pieces measure small.
        size = max(size, min(_usual_step(reading.signs) / _WIDEST_PITCH, 0.75 * rows))
    walls = np.flatnonzero(parting[rows // 2])
    words = _words(reading, marks.only(own).max(axis=0), size, walls)
    passed_over = _passed_over(reading, marks.only(own & (marks.height > 0.4 * size)), size)
    obscured = np.concatenate((np.flatnonzero(crossing[rows // 2]), _blots(marks.only(own), size)))
    runs: list[list[_Placed]] = []
    for word in words:
        end = runs[-1][-1].right if runs else -np.inf
        if word.left - end > _WIDE_GAP * size or _any_within(walls, end - 2, word.left + 2):
            runs.append([])
        near = word.left - 0.6 * size, word.right + 0.6 * size
        spoiled = _any_within(passed_over, word.left - 0.3 * size, word.right + 0.3 * size)
        if spoiled or (_any_within(obscured, *near) and not word.common):
            word = replace(word, confidence=min(word.confidence, _DOUBTFUL))
        runs[-1].append(word)
    return [_line(run, reading, baseline, size) for run in runs]


def _usual_step(signs: Sequence[Sign]) -> float:
    return float(np.median(np.diff([sign.along for sign in signs]))) if signs[5:] else 0.0


def _passed_over(reading: Reading, letters: Pixels, size: float) -> Pixels:
    """Columns of a letter's ink that lie far from every sign."""
    columns = np.flatnonzero(letters.sum(axis=0) > 0.2 * size)
    alongs = np.array([sign.along for sign in reading.signs if sign.text != " "])
    distances = np.abs(columns[:, None] - alongs).min(axis=1, initial=10**6)
    far: Pixels = columns[distances > _UNREAD_LETTER * size]
    return far


def _blots(letters: Pixels, size: float) -> Pixels:
    """Columns where the ink is far thicker than the line's strokes."""
    depths = cv2.distanceTransform(letters, cv2.DIST_L2, 3).max(axis=0)
    usual = float(np.percentile(depths[depths > 0], 75)) if depths.any() else 0.0
    return np.flatnonzero(depths > max(2.2 * usual, 0.15 * size))


def _any_within(places: Pixels, low: float, high: float) -> bool:
    return bool(((places >= low) & (places <= high)).any())


def _baseline_and_size(marks: Marks, own: Pixels, text: str) -> tuple[float, float]:
    rows = marks.labels.shape[0]
    letters = own & (marks.height > 0.25 * rows)
    if not letters.any():
        return 0.75 * rows, 0.75 * rows
    bottoms = (marks.top + marks.height)[letters]
    baseline = float(np.percentile(bottoms, 35))
    rises = baseline - marks.top[letters]
    tall = len(_TALL.findall(text)) / max(sum(sign.isalnum() for sign in text), 1)
    if not tall:
        return baseline, max(float(np.median(rises)) / _SMALL_HEIGHT, 0.4 * rows)
    return baseline, max(float(np.quantile(rises, 1 - tall / 2)) / _CAPITAL_HEIGHT, 0.4 * rows)


def _words(reading: Reading, inked: Pixels, size: float, walls: Pixels) -> list[_Placed]:
    """The network runs words together at times, so a clear gap in the ink is a space too."""
    printed = [sign for sign in reading.signs if sign.text != " "]
    if not printed:
        return []
    columns = np.flatnonzero(inked)
    clear = [(int(a) + 1, int(b)) for a, b in pairwise(columns) if b - a > 1]
    seen, wear = reading.text, 1 - reading.confidence
    starts = {len(seen[: space.start()].replace(" ", "")) for space in re.finditer(" ", seen)}
    text = seen.replace(" ", "")
    starts |= {match.start() for match in _AFTER_STOP.finditer(text)}
    room = _STEP_OVER_A_SPACE * _usual_step(printed)
    edges, widths = [0], [0.0]  # of the gap before each sign
    for index, (sign, following) in enumerate(pairwise(printed), 1):
        between = (gap for gap in clear if sign.along < sum(gap) / 2 <= following.along)
        halfway = round((sign.along + following.along) / 2)
        gap = max(between, key=lambda gap: gap[1] - gap[0], default=(halfway, halfway))
        edges.append(sum(gap) // 2)
        widths.append((gap[1] - gap[0]) / size)
        needed = _SURE_SPACE if sign.text.isalnum() and following.text.isalnum() else 1.0
        far = following.along - sign.along > room
        if (far and widths[-1] > needed) or _any_within(walls, sign.along, following.along):
            starts.add(index)
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        starts.add(start + _glued_at(text[start:end], widths[start:end]))
    edges.append(len(inked))
    return [
        _placed(printed[a:b], columns[(columns >= edges[a]) & (columns < edges[b])], size, wear)
        for a, b in pairwise(sorted({0, *starts, len(text)}))
    ]


def _glued_at(word: str, gaps: list[float]) -> int:
    """Where the widest gap of an unknown word leaves two common ones, or 0."""
    word = word.rstrip(".,;:").lower()
    if len(word) < 4 or word in COMMON_WORDS:
        return 0
    second, widest = sorted(range(1, len(word)), key=gaps.__getitem__)[-2:]
    parted = gaps[widest] > max(_LIKELY_SPACE, 1.5 * gaps[second])
    return widest if parted and {word[:widest], word[widest:]} <= COMMON_WORDS else 0


def _placed(signs: list[Sign], columns: Pixels, size: float, wear: float) -> _Placed:
    first, last = signs[0].along, signs[-1].along
    near = columns[(columns > first - 0.8 * size) & (columns < last + 0.8 * size)]
    left, right = (near[0], near[-1] + 1) if near.size else (first - size / 4, last + size / 4)
    text, confidence, common = spelled(signs, wear)
    if any(
        (one.text + other.text).isdigit() and other.along - one.along > _ROOM_FOR_A_DIGIT * size
        for one, other in pairwise(signs)
    ):
        confidence = min(confidence, _DOUBTFUL)
    return _Placed(text, float(left), float(right), confidence, common)


def _line(run: list[_Placed], reading: Reading, baseline: float, size: float) -> PageLine:
    def on_page(left: float, right: float) -> Box:
        return reading.strip.box(Box(left, baseline - 0.78 * size, right, baseline + 0.22 * size))

    words, start = [], 0
    for word in run:
        box = on_page(word.left, word.right)
        end = start + len(word.text)
        words.append(Word(start, end, box.left, box.right, round(word.confidence, 3)))
        start = end + 1
    return PageLine(
        text=" ".join(word.text for word in run),
        box=on_page(run[0].left, run[-1].right),
        size=size,
        sideways=reading.strip.sideways,
        words=tuple(words),
    )
