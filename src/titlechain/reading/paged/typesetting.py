"""Placed text as typed lines, with spaces and blank lines where the page has white."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from titlechain.evidence.document import Origin
from titlechain.reading.field_names import FieldNames
from titlechain.reading.labelled import labels_on
from titlechain.reading.lines import Line, typed_line
from titlechain.reading.paged.label_tables import top_aligned
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import (
    Level,
    height_of,
    levels_of,
    typewriter_pitch,
)
from titlechain.reading.paged.rejoining import ends_in_mid_word, run_on
from titlechain.reading.paged.spacing import SetLine, in_columns, with_blank_lines

# In ems: so narrow that no proportional text overruns the column that follows it.
_NARROW_CHARACTER = 0.4
_WIDEST_LEADING = 2.6
_STARTS_AN_ITEM = re.compile(
    r"\s*(?:(?i:entry|item|no\.) ?E?\d+\W*$|[•·▪*-] |\(?\d{1,3}[.)] |[A-Z][\w'/&#(). -]{0,30}:)"
)


def common_pitch(leaves: list[Leaf]) -> float | None:
    """The width of a character, if the pages are in one typewriter face."""
    pitches: Counter[float | None] = Counter()
    for phrase in (p for leaf in leaves[:5] for level in leaf.levels for p in level):
        pitch = typewriter_pitch(phrase.line)
        pitches[pitch and round(pitch, 2)] += len(phrase.text)
    [(pitch, count)] = pitches.most_common(1) or [(None, 0)]
    return pitch if count > 0.7 * pitches.total() else None


def typeset(leaves: list[Leaf], names: FieldNames) -> list[Line]:
    leaves = [leaf for leaf in leaves if leaf.levels]
    if not leaves:
        return []
    pitch = common_pitch(leaves)
    em = median(phrase.em for leaf in leaves for level in leaf.levels for phrase in level)
    runs = [run for leaf in leaves for run in ([leaf] if pitch else _text_columns(leaf))]
    leading = _leading(runs, em)
    margin = min(level[0].left for run in runs for level in run.levels)
    lines: list[SetLine] = []
    room = 0.0  # left at the end of the line before
    for run in runs:
        left = min(level[0].left for level in run.levels)
        right = max(level[-1].right for level in run.levels)
        scanned = run.page.origin is Origin.OCR
        # A second column of text, or a scan that lay to one side, has a margin of its own.
        own_margin = left - margin > 12 * em or (scanned and len(run.levels) > 12)
        left = left if own_margin else margin
        if len(runs) == len(leaves):  # short lines say nothing of where the right margin is
            right = max(right, (run.page.width or 0) - max(2 * margin, 9 * em))
        stops = _stops(run.levels, 0.7 * em if scanned else 0.5)
        bottom: float | None = None
        for level, top, foot in top_aligned(run, names):
            line = typed_line(
                in_columns(
                    (
                        round((stops[p.left] - left) / (pitch or _NARROW_CHARACTER * em)),
                        p.passage,
                        2,
                    )
                    for p in level
                )
            )
            space = None if bottom is None else max(0.0, (top - bottom) / leading - 1)
            word = level[0].first_word
            wrapped = (
                lines
                and (space or 0) < 0.2
                and len(level) == 1
                and room < word + 0.5 * em
                and _runs_on(lines[-1].line, line, names, bool(pitch) or space is None)
            )
            if wrapped:
                passage = run_on(lines[-1].line.passage, line.passage.strip())
                lines[-1] = SetLine(Line(passage, passage.text), lines[-1].space)
            else:
                lines.append(SetLine(line, space))
            bottom, room = foot, right - level[-1].right
    return with_blank_lines(lines, names)


def _runs_on(above: Line, line: Line, names: FieldNames, may_end: bool) -> bool:
    """The readers of text take other wraps as they are, but expect a field's to be indented."""
    if re.fullmatch(r"\s*[a-z][a-z ]*\.", line.shape):
        return True  # a sentence's last word, which might pass for a label
    if labels_on(line, names) or _STARTS_AN_ITEM.match(line.shape):
        return False
    if ends_in_mid_word(above.shape):
        return len(above.chunks()) < 3
    return (
        line.indent <= above.indent
        and bool(labels_on(above, names))
        and not (may_end and above.shape.endswith("."))
    )


def _text_columns(leaf: Leaf) -> list[Leaf]:
    """The order of the lines goes back up the page where a second column of prose begins."""
    phrases = sorted((p for level in leaf.levels for p in level), key=lambda p: p.line.number)
    jumps = [
        n
        for n, (before, after) in enumerate(pairwise(phrases), 1)
        if after.middle < before.middle - 12 * after.em
        and after.left > 0.3 * (leaf.page.width or 0)
    ]
    if not jumps:
        return [leaf]
    edges = pairwise([0, *jumps, len(phrases)])
    return [Leaf(leaf.page, levels_of(phrases[start:end])) for start, end in edges]


def _leading(runs: list[Leaf], em: float) -> float:
    steps = sorted(
        step
        for run in runs
        for upper, lower in pairwise(run.levels)
        if 0.9 * em < (step := height_of(lower) - height_of(upper)) < _WIDEST_LEADING * em
    )
    if not steps:
        return 1.2 * em
    least = steps[len(steps) // 8]
    return median(step for step in steps if step < 1.2 * least)


def _stops(levels: list[Level], reach: float) -> dict[float, float]:
    """Each left edge moved to the first of those that nearly line up with it."""
    stops: dict[float, float] = {}
    stop = float("-inf")
    for left in sorted(phrase.left for level in levels for phrase in level):
        stop = stops[left] = stop if left - stop < reach else left
    return stops
