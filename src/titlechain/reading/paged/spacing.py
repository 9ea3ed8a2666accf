"""Lines with measured space between them, as text with blank lines between its blocks."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.field_names import FieldNames
from titlechain.reading.labelled import labels_on
from titlechain.reading.lines import Line

_NOTICEABLE = 0.25  # of a line


class SetLine(NamedTuple):
    line: Line
    space: float | None  # above it, in lines; None at the top of a page


def in_columns(pieces: Iterable[tuple[int, Passage, int]]) -> Passage:
    """Each piece at its column, but at least its own number of spaces after the one before."""
    parts: list[Passage] = []
    width = 0
    for column, passage, least in pieces:
        spaces = min(max(column - width, least if parts else 0), 400)
        parts += [Passage(" " * spaces, ()), passage]
        width += spaces + len(passage.text)
    return Passage.join(parts, "")


def with_blank_lines(lines: list[SetLine], names: FieldNames) -> list[Line]:
    # Where every field is a paragraph with space around it, only more space than that is a break.
    within = Counter(
        round(space, 1)
        for (above, _), (line, space) in pairwise(lines)
        if space is not None and (_ends_unfinished(above) or labels_on(line, names))
    )
    usual = within.most_common(1)[0][0] if within.total() * 5 > len(lines) else 0.0
    spaces = Counter(round(space, 1) for _, space in lines[1:] if space is not None)
    least = min(spaces, default=0.0)
    empty_lines = sum(count for space, count in spaces.items() if space > least + 0.9)
    if spaces[least] > empty_lines > max(1, len(lines) / 15):
        usual = max(usual, least)
    opens: Counter[tuple[int, str]] = Counter()
    for line, space in lines:
        if space is not None:
            opens[_look(line)] += 1 if space > usual + _NOTICEABLE else -1
    result: list[Line] = []
    for line, space in lines:
        if space is not None:
            parted = space > usual + _NOTICEABLE
        elif opens[_look(line)]:
            parted = opens[_look(line)] > 0
        else:
            ended = bool(result) and result[-1].shape.rstrip().endswith(".")
            parted = ended and line.indent <= result[-1].indent and _look(line)[1].istitle()
        if parted and result:
            result.append(Line(EMPTY, ""))
        result.append(line)
    return result


def _ends_unfinished(line: Line) -> bool:
    return len(line.shape) > 50 and not re.search(r"[a-z\d)]{3}[.;:]\W*$", line.shape[-9:])


def _look(line: Line) -> tuple[int, str]:
    """A line at the top of a page starts a block if those that look like it do."""
    return line.indent // 2, re.sub(r"\d+", "0", "".join(line.shape.split()[:1]))
