"""Putting what was typed over a form's blanks into the sentence, in place of the underscores."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from titlechain.evidence.document import Box, PageLine, Word
from titlechain.evidence.rows import box_of, part_of

_BLANK_OR_NOT = re.compile(r"_{2,}|(?:[^_]|_(?!_))+")


def with_blanks_filled(lines: Sequence[PageLine]) -> list[PageLine]:
    """A line is cut at each filled blank, so that its pieces and the filling make one row."""
    return [part for line in lines for part in _cut(line, lines)]


def _cut(line: PageLine, lines: Sequence[PageLine]) -> list[PageLine]:
    if "__" not in line.text or line.sideways:
        return [line]
    box = box_of(line)
    others = [box_of(other) for other in lines if other is not line and "__" not in other.text]
    level = [other for other in others if abs(other.middle - box.middle) < 0.7 * box.height]

    def is_filled(word: Word) -> bool:
        return line.text.startswith("__", word.start) and any(_over(o, word) for o in level)

    pieces = [piece for word in line.words for piece in _pieces(word, line.text)]
    if not any(map(is_filled, pieces)):
        return [line]
    return [part_of(line, list(run)) for filled, run in groupby(pieces, is_filled) if not filled]


def _over(box: Box, blank: Word) -> bool:
    shared = min(box.right, blank.right) - max(box.left, blank.left)
    return shared > 0.5 * min(box.width, blank.right - blank.left)


def _pieces(word: Word, text: str) -> Iterator[Word]:
    """A blank may touch what is printed beside it, as in "20____,"."""
    pitch = (word.right - word.left) / (word.end - word.start)
    for match in _BLANK_OR_NOT.finditer(text, word.start, word.end):
        left, right = (word.left + (at - word.start) * pitch for at in match.span())
        yield replace(word, start=match.start(), end=match.end(), left=left, right=right)
