"""Setting what was read in a strip as page lines: words fitted to the ink, size and weight."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from titlechain.evidence.document import Box, PageLine, Word
from titlechain.intake.ocr.ink import Marks, ink_of
from titlechain.intake.ocr.models import Pixels
from titlechain.intake.ocr.recognizing import Reading, Sign

# All as shares of the type's size.
_CAPITAL_HEIGHT, _SMALL_HEIGHT = 0.68, 0.47
_WIDE_GAP = 1.9  # two typewriter spaces are less, three are more
_SURE_SPACE = 0.62  # no two letters of a word stand this far apart
_TALL = re.compile(r"[A-Z0-9bdfhkl]")


@dataclass(frozen=True)
class _Placed:
    text: str
    left: float
    right: float
    confidence: float


def set_lines(reading: Reading, points: float) -> list[PageLine]:
    """One line for each run of words between wide gaps. `points` is the size of a pixel."""
    marks = Marks.of(ink_of(reading.pixels))
    rows = reading.pixels.shape[0]
    middle = marks.top + marks.height / 2
    # Ascenders and descenders of the lines above and below reach into the strip.
    own = (middle > 0.15 * rows) & (middle < 0.88 * rows) & (marks.area >= 4)
    baseline, size = _baseline_and_size(marks, own, reading.text)
    words = _words(reading.signs, marks.only(own).any(axis=0), size)
    runs: list[list[_Placed]] = []
    for word in words:
        if not runs or word.left - runs[-1][-1].right > _WIDE_GAP * size:
            runs.append([])
        runs[-1].append(word)
    return [_line(run, reading, baseline, size, points) for run in runs]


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


def _words(signs: tuple[Sign, ...], inked: Pixels, size: float) -> list[_Placed]:
    """The network runs words together at times, so a clear gap in the ink is a space too."""
    printed = [(index, sign) for index, sign in enumerate(signs) if sign.text != " "]
    if not printed:
        return []
    columns = np.flatnonzero(inked)
    gaps = [(int(a) + 1, int(b)) for a, b in pairwise(columns) if b - a > 1]
    groups, edges = [[printed[0][1]]], []
    for (index, sign), (next_index, following) in pairwise(printed):
        between = (gap for gap in gaps if sign.along < sum(gap) / 2 <= following.along)
        halfway = round((sign.along + following.along) / 2)
        gap = max(between, key=lambda gap: gap[1] - gap[0], default=(halfway, halfway))
        needed = _SURE_SPACE if sign.text.isalnum() and following.text.isalnum() else 1.0
        if next_index > index + 1 or gap[1] - gap[0] > needed * size:
            groups.append([])
            edges.append(halfway if gap[0] == gap[1] else sum(gap) // 2)
        groups[-1].append(following)
    return [
        _placed(group, columns[(columns >= low) & (columns < high)], size)
        for group, low, high in zip(groups, [0, *edges], [*edges, len(inked)], strict=True)
    ]


def _placed(signs: list[Sign], columns: Pixels, size: float) -> _Placed:
    first, last = signs[0].along, signs[-1].along
    near = columns[(columns > first - 0.8 * size) & (columns < last + 0.8 * size)]
    left, right = (near[0], near[-1] + 1) if near.size else (first - size / 4, last + size / 4)
    # Doubt between a comma and a full stop after a word is no doubt about the word.
    core = list(signs)
    while len(core) > 1 and core[-1].text in ".,;:":
        core.pop()
    confidence = min(sign.probability for sign in core)
    return _Placed("".join(sign.text for sign in signs), float(left), float(right), confidence)


def _line(
    run: list[_Placed], reading: Reading, baseline: float, size: float, points: float
) -> PageLine:
    def on_page(left: float, right: float) -> Box:
        box = reading.strip.box(Box(left, baseline - 0.78 * size, right, baseline + 0.22 * size))
        return Box(
            *(round(edge * points, 1) for edge in (box.left, box.top, box.right, box.bottom))
        )

    words, start = [], 0
    for word in run:
        box = on_page(word.left, word.right)
        end = start + len(word.text)
        words.append(Word(start, end, box.left, box.right, round(word.confidence, 3)))
        start = end + 1
    return PageLine(
        text=" ".join(word.text for word in run),
        box=on_page(run[0].left, run[-1].right),
        size=round(size * points, 1),
        sideways=reading.strip.sideways,
        words=tuple(words),
    )
