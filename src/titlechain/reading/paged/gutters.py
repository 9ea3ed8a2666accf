"""Where one column of a placed table ends and the next begins."""

from bisect import bisect_left, bisect_right
from itertools import groupby, pairwise
from typing import NamedTuple

from titlechain.evidence.document import Origin, Page
from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.paged.phrases import Level, Phrase, centre
from titlechain.reading.paged.table_heads import Heading

_STEP = 0.5  # points
_MOST_LEVELS_SAMPLED = 300


class Columns(NamedTuple):
    headings: list[Passage]
    edges: list[float]  # one between each two headings

    def at(self, position: float) -> int:
        return bisect_right(self.edges, position)

    def crossed_by(self, phrase: Phrase) -> bool:
        slack = min(0.3 * phrase.em, (phrase.right - phrase.left) / 2)
        return self.at(phrase.left + slack) != self.at(phrase.right - slack)

    def fitted_to(self, levels: list[Level]) -> "Columns":
        """A later page may be scanned, or bound, a little to one side."""
        phrases = [phrase for level in levels if len(level) > 2 for phrase in level]
        if sum(map(self.crossed_by, phrases)) * 20 <= len(phrases):
            return self
        moved = (
            self._replace(edges=[edge + shift for edge in self.edges])
            for shift in sorted(range(-40, 41), key=abs)
        )
        return min(moved, key=lambda columns: sum(map(columns.crossed_by, phrases)))


def find_columns(headings: list[Heading], body: list[Level], page: Page, height: float) -> Columns:
    """`height` is that of the headings, where drawn lines between them settle the matter."""
    drawn = sorted(
        (rule.left + rule.right) / 2
        for rule in page.rules
        if rule.width < rule.height and rule.top <= height <= rule.bottom
    )
    drawn = [x for before, x in pairwise([-9.0, *drawn]) if x - before > 5]
    body = [
        level
        for level in body[:_MOST_LEVELS_SAMPLED]
        if len(level) > 2 or not any(_under_several(phrase, headings) for phrase in level)
    ]
    rows = [level for level in body if len(level) > 2]
    passages, edges = [headings[0].passage], []
    for before, after in pairwise(headings):
        found = [x for x in drawn if _centre_of(before) < x < _centre_of(after)]
        if not found and not _share_a_column(before, after, rows, page):
            found = _gutters(before, after, rows, body)
        if found:
            edges += found
            passages += [*[EMPTY] * (len(found) - 1), after.passage]
        else:
            passages[-1] = Passage.join((passages[-1], after.passage))
    # Entry numbers often have no heading.
    numbered = [
        level
        for level in rows
        if level[0].right < headings[0].left and level[1].left < (edges or [0])[0]
    ]
    if numbered and len(numbered) * 3 > len(rows):
        edge = max(level[0].right for level in numbered) + _STEP
        return Columns([EMPTY, *passages], [edge, *edges])
    return Columns(passages, edges)


def _under_several(phrase: Phrase, headings: list[Heading]) -> bool:
    return sum(h.left < phrase.right and phrase.left < h.right for h in headings) > 1


def _centre_of(heading: Heading) -> float:
    return (heading.left + heading.right) / 2


def _share_a_column(before: Heading, after: Heading, rows: list[Level], page: Page) -> bool:
    """Two words with a mere space between them, and the cells below run under both."""
    if not rows or after.left - before.right > 0.6 * rows[0][0].em or page.origin is Origin.OCR:
        return False
    if before.field in SIDES and after.field in SIDES:
        return False
    under = [p for row in rows for p in row if p.left < after.right and before.left < p.right]
    across = sum(w.left < before.right and after.left < w.right for p in under for w in p.words)
    unused = not any(after.left < phrase.right for phrase in under)
    return across * 3 > len(under) or (unused and after.field is not Field.REMARKS)


def _gutters(before: Heading, after: Heading, rows: list[Level], body: list[Level]) -> list[float]:
    """Usually one; none if the headings share a column, and two around a column with none."""
    low, high = sorted((before.right, after.left))
    places = [low + _STEP * n for n in range(int(min(high - low, 2000) / _STEP) + 1)]
    phrases = [
        phrase for row in rows for phrase in row if phrase.left < high and low < phrase.right
    ]
    through_words = _crossings(places, [(w.left, w.right) for p in phrases for w in p.words])
    through_rows = _crossings(places, [(phrase.left, phrase.right) for phrase in phrases])
    costs = [words + cells for words, cells in zip(through_words, through_rows, strict=True)]
    least = min(costs)
    if len(rows) > 1 and min(through_words) * 2 > len(rows):
        return []
    # Wrapped lines, which may be longer than a cell's first, choose within a clear stretch.
    others = _crossings(
        places, [(p.left, p.right) for level in body if len(level) < 3 for p in level]
    )
    gutters = []
    for clear, group in groupby(range(len(places)), key=lambda n: costs[n] == least):
        if clear:
            stretch = list(group)
            fewest = min(others[n] for n in stretch)
            best = [places[n] for n in stretch if others[n] == fewest]
            gutters.append(best[len(best) * 3 // 4])

    def crowding(gutter: float) -> int:
        """Rows that would have two phrases in one cell."""
        return sum(
            sum(left < phrase.right and phrase.left < right for phrase in row) > 1
            for row in rows
            for left, right in ((before.left, gutter), (gutter, after.right))
        )

    filled = any(before.left < centre(phrase) < gutters[0] for row in rows for phrase in row)
    chosen = min(gutters if filled else gutters[::-1], key=crowding)
    between = [phrase for phrase in phrases if gutters[0] < centre(phrase) < gutters[-1]]
    if least or not between or not crowding(chosen):
        return [chosen]
    # Justifying a narrow cell throws the last word of a line to its far edge.
    rights = [phrase.right for phrase in between]
    if max(rights) - min(rights) < _STEP and not any(
        phrase.text[0].isdigit() for phrase in between
    ):
        return gutters[-1:]
    return [gutters[0], gutters[-1]] if crowding(chosen) * 2 > len(rows) > 1 else [chosen]


def _crossings(places: list[float], stretches: list[tuple[float, float]]) -> list[int]:
    lefts, rights = (sorted(stretch[side] for stretch in stretches) for side in (0, 1))
    return [bisect_left(lefts, place) - bisect_right(rights, place) for place in places]
