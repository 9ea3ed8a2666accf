"""The numbers that start a list's entries: "ENTRY E1", "No. 1", "1.", "(1)" or "IV."."""

import re
from collections import defaultdict
from itertools import pairwise

from msgspec import Struct

from titlechain.reading.lines import Line
from titlechain.values.patterns import pattern

_MARKER = pattern(
    r"""[\s\-=*#~_>]*?(?P<open>[(\[])?
    (?:(?P<word>(?:abstract )?(?:entry|item|instrument|inst|document|doc|link|step|record
      | transfer|conveyance|transaction|paragraph|exhibit|take-?off|sheet|card|seq(?:uence)?
      | no|number|nr|¶|§)\b\.?)[ .:]*)?
    (?P<sign>(?:no\b\.?|number|#)[ .:]*)?(?P<e>E-?)?(?:(?P<figures>\d{1,5}[a-z]?)
      | (?P<roman>(?-i:[IVXL]{1,7})))
    (?: (?:of|/) \d{1,4})?(?P<close>[.):\]]+(?!\d)|-+(?=\s*$)
      | (?=\s\s|\t|\s*$| [-|=*]| is | (?-i:[A-Z(])))(?:[\s\-=*#~_|:]+|$)"""
)
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_WRAPPED_FIGURE = pattern(
    r"\b(?:page|pg|p|book|bk|vol|volume|liber|folio|no|entry|item|section|sec|lot|block|and|of"
    r"|at)\.?$|\d,$"
)


class Marker(Struct, frozen=True):
    line: int
    number: str
    end: int  # where the entry's own text begins on that line

    @property
    def value(self) -> int:
        return int(self.number.rstrip("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))


def numberings(lines: list[Line]) -> list[list[Marker]]:
    """Each style of marker that counts up or down the page, likeliest first."""
    styles: dict[tuple[str, ...], list[Marker]] = defaultdict(list)
    for index, line in enumerate(lines):
        match = _MARKER.match(line.shape)
        if not match:
            continue
        worded = match["word"] or match["sign"] or match["e"]
        wrapped = (
            index
            and not lines[index - 1].blank
            and _WRAPPED_FIGURE.search(lines[index - 1].shape.rstrip())
        )
        if (wrapped and not worded) or (match["roman"] and not (worded or match["close"])):
            continue
        number = (
            match["figures"].lstrip("0") or "0" if match["figures"] else str(_roman(match["roman"]))
        )
        word = re.sub(r"\W", "", match["word"] or "").lower()
        style = (
            word,
            "worded" if worded else match["close"][:1],
            "roman" if match["roman"] else "",
        )
        styles[style].append(Marker(index, number, match.end()))
    runs = [
        (style, _in_sequence(markers, lines, style[1] == "worded"))
        for style, markers in styles.items()
    ]
    return [
        run
        for style, run in sorted(runs, key=lambda item: (item[0][1] != "worded", -len(item[1])))
        if run
    ]


def marker_columns(line: Line) -> list[int]:
    """Where each entry's marker stands on a line of nothing else, as when entries run abreast."""
    chunks = line.chunks()
    if not chunks or not _is_worded(line, chunks[0][0]):
        return []
    return [start for start, _ in chunks if _is_worded(line, start)]


def _is_worded(line: Line, start: int) -> bool:
    match = _MARKER.match(line.shape, start)
    return bool(match and match["word"])


def _in_sequence(markers: list[Marker], lines: list[Line], worded: bool) -> list[Marker]:
    def set_off(marker: Marker) -> bool:
        return marker.line == 0 or lines[marker.line - 1].blank

    spaced = sum(map(set_off, markers)) * 2 > len(markers)
    direction = (
        -1
        if sum(b.value == a.value - 1 for a, b in pairwise(markers)) * 2 > len(markers) - 1 > 0
        else 1
    )
    run: list[Marker] = []
    for marker in markers:
        if (
            run
            and marker.number == run[-1].number
            and re.search(r"(?i)\bcont", lines[marker.line].shape)
        ):
            continue
        indented = bool(run) and lines[marker.line].indent > lines[run[-1].line].indent + 2
        follows = (
            abs((marker.value - run[-1].value) * direction - 1) < 3
            if run
            else marker.value < 500 or worded
        )
        if not indented and (
            follows
            if not spaced
            else set_off(marker)
            or (follows and (worded or not run or marker.value == run[-1].value + direction))
        ):
            run.append(marker)
    steps = [b.value - a.value for a, b in pairwise(run)]
    regular = (
        steps
        and steps.count(max(set(steps), key=steps.count)) * 2 > len(steps)
        and (len(steps) > 1 or abs(steps[0]) < 11)
    )
    few = 0 < len(run) < 5 and run[0].value == 1
    return run if regular or few else []


def _roman(text: str) -> int:
    values = [_ROMAN[letter] for letter in text]
    return sum(-a if a < b else a for a, b in pairwise([*values, 0]))
