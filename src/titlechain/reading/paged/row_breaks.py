"""Where one row of a placed table ends and the next begins, when no line is drawn there."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.paged.arrangement import Doubt
from titlechain.reading.paged.phrases import Phrase, text_of
from titlechain.reading.wrapping import party_separator
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import find_dates
from titlechain.values.references import find_references

_FIGURE = re.compile(r"\D{0,8}\d[\d-]*[A-Za-z]?[.)]?")
_FIGURES = (Field.NUMBER, Field.BOOK, Field.PAGE, Field.INSTRUMENT_NUMBER)
_FRAGMENT = re.compile(r"^[a-z]|(?:[,&-]|\b(?:and|of|the|to|in|at|[A-Z]\.))$")
_TOP, _MIDDLE, _BOTTOM = 0.0, 0.5, 1.0
_ANCHORING = (*_FIGURES, *DATES, Field.REFERENCE)


class Strip(NamedTuple):
    """One level of a table, by column."""

    height: float
    cells: dict[int, list[Phrase]]

    @property
    def em(self) -> float:
        return next(iter(self.cells.values()))[0].em


Band = list[Strip]
Anchor = tuple[int, int]  # the first and last strip of a value that each entry has once


class RowFinder:
    def __init__(self, fields: list[Field | None], labels: LabelTable) -> None:
        self.fields, self.labels = fields, labels
        self.anchoring = [n for n, field in enumerate(fields) if field in _ANCHORING]

    def text(self, band: Band, field: Field) -> str:
        columns = [n for n, other in enumerate(self.fields) if other is field]
        return text_of(p for n in columns for strip in band for p in strip.cells.get(n, ()))

    def has_both_sides(self, band: Band) -> bool:
        return all(self.text(band, side) for side in SIDES) or bool(self.text(band, Field.PARTIES))

    def has_kind(self, band: Band) -> bool:
        return bool(self.labels.kind_of(self.text(band, Field.LABEL)))

    def starts_new_parties(self, before: Band, after: Band) -> bool:
        return all(
            party_separator(self.text(before[-4:], side), self.text(after[:4], side)) != " "
            for side in SIDES
        )

    def anchors(self, band: Band) -> list[Anchor]:
        """One for each entry. A cell may hold two dates, so two columns must agree on several."""
        found = {column: self._anchors_in(band, column) for column in self.anchoring}
        numbers = next((a for n, a in found.items() if self.fields[n] is Field.NUMBER), [])
        ranked = sorted(found.values(), key=lambda each: (-len(each), _spread(each)))
        if not ranked or len(numbers) >= len(ranked[0]):
            return numbers
        if len(numbers) > 1:
            return numbers
        if len(ranked) > 1 and len(ranked[1]) < 2 and len(ranked[0]) > 1:
            return numbers or [(ranked[0][0][0], ranked[0][-1][1])]
        return ranked[0]

    def split(self, band: Band, doubts: list[Doubt]) -> list[Band]:
        """Rows with no space between them, by whichever alignment of cells fits best."""
        anchors = self.anchors(band)
        starts = [0]
        if len(anchors) > 1:
            ways = (
                (_TOP, [0, *(first for first, _ in anchors[1:])]),
                (_MIDDLE, _centred_starts(band, anchors)),
                (_BOTTOM, [0, *(last + 1 for _, last in anchors[:-1])]),
            )
            ranked = sorted(
                (sum(self._misfits(row, way) for row in _cut(band, cuts)), way, cuts)
                for way, cuts in ways
                if cuts
            )
            fewest, _, starts = ranked[0]
            rivals = {n for count, _, cuts in ranked if count == fewest for n in cuts}
            why = "This line could belong to the row above it or the row below"
            for n in sorted(rivals - set(starts)):
                words = (p.passage for cell in band[n].cells.values() for p in cell)
                doubts.append(("cell_unclear", why, Passage.join(words)))
        return [part for row in _cut(band, starts) for part in self._at_unanchored_entries(row)]

    def _misfits(self, row: Band, way: float) -> float:
        """Cells out of line with their row; and, counting less, cells that read as fragments."""
        count = 0.0
        for column in {column for strip in row for column in strip.cells}:
            lines = [strip for strip in row if column in strip.cells]
            above, below = lines[0].height - row[0].height, row[-1].height - lines[-1].height
            count += abs((1 - way) * above - way * below) > 0.3 * row[0].em
            text, field = text_of(p for s in lines for p in s.cells[column]), self.fields[column]
            count += 0.25 * (
                bool(_FRAGMENT.search(text))
                + (field in SIDES and " " not in text)
                + (field is Field.LABEL and not self.labels.kind_of(text))
                + (field is Field.REMARKS and not text.endswith("."))
            )
        return count

    def _at_unanchored_entries(self, row: Band) -> list[Band]:
        """An entry with no date or number still starts with two new parties."""
        starts = [0]
        for n in range(1, len(row)):
            if self.has_both_sides(row[n : n + 1]) and self.starts_new_parties(
                row[starts[-1] : n], row[n:]
            ):
                starts.append(n)
        return _cut(row, starts)

    def _anchors_in(self, band: Band, column: int) -> list[Anchor]:
        filled = [n for n, strip in enumerate(band) if column in strip.cells]
        texts = [text_of(band[n].cells[column]) for n in filled]
        field = self.fields[column]
        if field in _FIGURES:
            return [
                (n, n) for n, text in zip(filled, texts, strict=True) if _FIGURE.fullmatch(text)
            ]
        texts = [text if text.endswith(("-", "/")) else text + " " for text in texts]
        ends = list(accumulate(map(len, texts)))
        whole = "".join(texts)
        found = find_dates(whole) if field in DATES else find_references(whole)
        return [
            (filled[bisect_right(ends, item.start)], filled[bisect_right(ends, item.end - 1)])
            for item in found
        ]


def _spread(anchors: list[Anchor]) -> int:
    return sum(last - first for first, last in anchors)


def _cut(band: Band, starts: Iterable[int]) -> list[Band]:
    return [band[a:b] for a, b in pairwise([*starts, len(band)]) if a < b]


def _centred_starts(band: Band, anchors: list[Anchor]) -> list[int] | None:
    """Each row reaches as far below its anchor as above it, or the cells are not centred."""
    starts = [0]
    for first, last in anchors:
        if starts[-1] > first:
            return None
        bottom = band[first].height + band[last].height - band[starts[-1]].height
        end = min(range(last, len(band)), key=lambda n: abs(band[n].height - bottom))
        if abs(band[end].height - bottom) > 0.3 * band[end].em:
            return None
        starts.append(end + 1)
    return starts[:-1] if starts[-1] == len(band) else None
