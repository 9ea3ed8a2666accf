"""Placed lines cut at every gap wider than a space, and gathered by height."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from titlechain.evidence.document import Origin, Page, PageLine, Word
from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.rows import box_of

# In ems. A space is about 0.28 in proportional type and 0.6 on a typewriter.
_WIDER_THAN_A_SPACE = 0.42
_WIDER_THAN_A_SCANNED_SPACE = 1.3
_SAME_HEIGHT = 0.35


class Phrase(NamedTuple):
    file: str
    line: PageLine
    words: tuple[Word, ...]
    middle: float
    em: float

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return self.line.text[self.words[0].start : self.words[-1].end]

    @property
    def passage(self) -> Passage:
        line = self.line
        return Passage.of(Span(self.file, line.page, line.number, self.text, self.words[0].start))

    def cut_before(self, positions: Iterable[int]) -> list["Phrase"]:
        edges = sorted({0, *positions, len(self.words)})
        return [self._replace(words=self.words[start:end]) for start, end in pairwise(edges)]


Level = list[Phrase]  # side by side, from left to right


def phrases_of(line: PageLine, page: Page, file: str) -> list[Phrase]:
    box = box_of(line)
    words = line.words or _evenly_spaced(line)
    if not words:
        return []
    whole = Phrase(file, line, words, box.middle, line.size or box.height or 1.0)
    gaps = [after.left - before.right for before, after in pairwise(words)]
    if page.origin is Origin.OCR:
        wide = _WIDER_THAN_A_SCANNED_SPACE * whole.em
        if len(gaps) > 2:
            wide = min(wide, max(0.7 * whole.em, 1.6 * median(gaps)))
    elif pitch := typewriter_pitch(line):
        wide = 1.25 * pitch
    else:
        # Justification stretches all of a line's spaces alike. Cells of figures only look so.
        prose = len(gaps) > 3 and sum(map(str.isalpha, line.text)) > 0.45 * len(line.text)
        wide = max(_WIDER_THAN_A_SPACE * whole.em, 1.5 * min(gaps) if prose else 0)
    rules = [
        (rule.left + rule.right) / 2
        for rule in page.rules
        if rule.width < rule.height and rule.top <= box.middle <= rule.bottom
    ]
    return whole.cut_before(
        n
        for n, (before, after) in enumerate(pairwise(words), 1)
        if gaps[n - 1] > wide or any(centre(before) < x < centre(after) for x in rules)
    )


def centre(item: Word | Phrase) -> float:
    return (item.left + item.right) / 2


def typewriter_pitch(line: PageLine) -> float | None:
    """The width of every character, where all are alike."""
    widths = [(word.right - word.left) / (word.end - word.start) for word in line.words]
    if not widths or max(widths) > 1.02 * min(widths):
        return None
    named = re.search(r"(?i)courier|mono(?!type)|typewriter|consol", line.font)
    return widths[0] if named or (len(widths) > 2 and re.search(r"[a-z]", line.text)) else None


def levels_of(phrases: Iterable[Phrase]) -> list[Level]:
    """From the top down. A cell centred between two lines of its neighbour has its own level."""
    levels: list[Level] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.middle):
        if levels and phrase.middle - height_of(levels[-1]) < _SAME_HEIGHT * phrase.em:
            levels[-1].append(phrase)
        else:
            levels.append([phrase])
    return [sorted(level, key=lambda phrase: phrase.left) for level in levels]


def height_of(level: Sequence[Phrase]) -> float:
    return sum(phrase.middle for phrase in level) / len(level)


def text_of(phrases: Iterable[Phrase]) -> str:
    return " ".join(phrase.text for phrase in phrases)


def text_across(level: Level) -> Passage:
    return Passage.join((phrase.passage for phrase in level), "   ")


def ruled_between(page: Page, upper: Level, lower: Level) -> bool:
    """A line is drawn under all of the two levels' text, as an underline seldom is."""
    top, bottom = height_of(upper), height_of(lower)
    rules = [rule for rule in page.rules if rule.width > rule.height and top < rule.middle < bottom]
    return all(
        any(rule.left <= centre(phrase) <= rule.right for rule in rules)
        for phrase in (*upper, *lower)
    ) and sum(rule.width for rule in rules) > 0.4 * (page.width or 0)


def _evenly_spaced(line: PageLine) -> tuple[Word, ...]:
    box = box_of(line)
    pitch = box.width / max(1, len(line.text))
    return tuple(
        Word(*word.span(), box.left + pitch * word.start(), box.left + pitch * word.end())
        for word in re.finditer(r"\S+", line.text)
    )
