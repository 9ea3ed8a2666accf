"""Rows of labels and values, straightened so that each label starts the line of its value."""

from itertools import pairwise
from typing import NamedTuple

from titlechain.evidence.document import Origin
from titlechain.evidence.passage import Passage
from titlechain.reading.field_names import FieldNames, plain_heading
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import Level, Phrase, height_of, ruled_between
from titlechain.vocabulary import spellings

_CAPTION_LABELS = spellings("fields", "caption")


class Piece(NamedTuple):
    passage: Passage
    left: float
    right: float
    first_word: float  # its width


class Straight(NamedTuple):
    pieces: list[Piece]
    top: float  # the heights from which the space above and below it is measured
    foot: float


def top_aligned(leaf: Leaf, names: FieldNames) -> list[Straight]:
    lines = [line for row in _rows(leaf) for line in _straightened(row)]
    return _with_whole_labels(lines, names)


def _rows(leaf: Leaf) -> list[list[Level]]:
    """Levels no further apart than the lines of one cell."""
    levels = leaf.levels
    steps = [
        step / lower.em
        for n, level in enumerate(levels)
        for lower in level
        for upper in (phrase for above in levels[max(0, n - 2) : n] for phrase in above)
        if abs(upper.left - lower.left) < lower.em and (step := lower.middle - upper.middle)
        if step > 0.9 * lower.em
    ]
    leading = min(steps, default=1.2) * (1.2 if leaf.page.origin is Origin.OCR else 1.06)
    rows = [[levels[0]]]
    for upper, lower in pairwise(levels):
        apart = height_of(lower) - height_of(upper) > leading * lower[0].em
        if apart or ruled_between(leaf.page, upper, lower):
            rows.append([])
        rows[-1].append(lower)
    return rows


def _straightened(row: list[Level]) -> list[Straight]:
    cells: list[list[Phrase]] = []
    for phrase in sorted((phrase for level in row for phrase in level), key=lambda p: p.left):
        if not cells or phrase.left > max(other.right for other in cells[-1]):
            cells.append([])
        cells[-1].append(phrase)
    cells = [sorted(cell, key=lambda phrase: phrase.middle) for cell in cells]
    top, foot, em = height_of(row[0]), height_of(row[-1]), row[0][0].em
    centred = all(abs(c[0].middle + c[-1].middle - top - foot) < 0.5 * em for c in cells)
    low = all(abs(cell[-1].middle - foot) < 0.3 * em for cell in cells) and len(cells[0]) == 1
    stacked = all(b.middle - a.middle > 0.5 * em for cell in cells for a, b in pairwise(cell))
    if len(cells) < 2 or not (centred or low) or not stacked:
        return [Straight(list(map(_piece, level)), *[height_of(level)] * 2) for level in row]
    return [
        Straight([_piece(cell[n]) for cell in cells if n < len(cell)], foot if n else top, foot)
        for n in range(max(map(len, cells)))
    ]


def _piece(phrase: Phrase) -> Piece:
    return Piece(phrase.passage, phrase.left, phrase.right, phrase.words[0].right - phrase.left)


def _with_whole_labels(lines: list[Straight], names: FieldNames) -> list[Straight]:
    """ "Interest" above "conveyed" in a narrow cell is one label."""
    for n, line in enumerate(lines):
        for position, label in enumerate(line.pieces):
            under: list[tuple[Straight, Piece]] = []
            for below in lines[n + 1 : n + 3]:
                found = [piece for piece in below.pieces if _overlap(piece, label)]
                if len(found) != 1:
                    break
                under.append((below, found[0]))
            while under:
                whole = Passage.join((label.passage, *(piece.passage for _, piece in under)))
                rest = under[0][1].passage.text
                known = names.listed(whole.text) or plain_heading(whole.text) in _CAPTION_LABELS
                # "Book" above "Page" is two labels, each with its value.
                has_value = label is not line.pieces[-1]
                wraps = under[0][0].pieces[-1] is under[0][1] or not names.listed(rest)
                if known and (rest[0].islower() or (has_value and wraps)):
                    line.pieces[position] = label._replace(passage=whole)
                    for below, piece in under:
                        below.pieces.remove(piece)
                    break
                under.pop()
    kept: list[Straight] = []
    for line in lines:
        if line.pieces:
            kept.append(line)
        else:
            kept[-1] = kept[-1]._replace(foot=line.foot)
    return kept


def _overlap(one: Piece, other: Piece) -> bool:
    return one.left < other.right and other.left < one.right
