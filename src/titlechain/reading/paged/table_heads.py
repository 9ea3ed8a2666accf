"""Where a placed table's headings stand, on one line or wrapped over several."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from titlechain.evidence.document import Word
from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import Level, Phrase, height_of, ruled_between

_MOST_LEVELS = 7
_WIDEST_LEADING = 1.7  # ems


class Heading(NamedTuple):
    passage: Passage
    left: float
    right: float
    field: Field | None


class Head(NamedTuple):
    start: int  # levels of the page
    end: int
    headings: list[Heading]

    @property
    def fields(self) -> list[Field | None]:
        return [heading.field for heading in self.headings]

    @property
    def wording(self) -> list[str]:
        return [heading.passage.text for heading in self.headings]

    @property
    def names_both_sides(self) -> bool:
        return set(SIDES) <= set(self.fields) or Field.PARTIES in self.fields


def find_heads(leaf: Leaf, names: FieldNames, earlier: Head | None) -> list[Head]:
    def merit(head: Head) -> tuple[int, ...]:
        listed = sum(bool(names.listed(heading.passage.text)) for heading in head.headings)
        repeats = earlier is not None and head.wording == earlier.wording
        return repeats, len(set(head.fields) - {None}), listed, head.end - head.start

    heads: list[Head] = []
    for head in sorted(_candidates(leaf, names), key=merit, reverse=True):
        if all(head.end <= other.start or other.end <= head.start for other in heads):
            heads.append(head)
    return sorted(heads, key=lambda head: head.start)


def _candidates(leaf: Leaf, names: FieldNames) -> Iterator[Head]:
    levels = leaf.levels
    gaps = [height_of(lower) - height_of(upper) for upper, lower in pairwise(levels)]
    for start in range(len(levels)):
        band: list[Level] = []
        for end in range(start + 1, min(start + _MOST_LEVELS, len(levels)) + 1):
            level = levels[end - 1]
            if any(re.search(r"\d\d|: \S", p.text) or len(p.words) > 12 for p in level):
                break
            if band and (
                gaps[end - 2] > _WIDEST_LEADING * level[0].em
                or ruled_between(leaf.page, levels[end - 2], level)
            ):
                break
            apart = (part for phrase in level for part in _under_each(phrase, band))
            band.append([part for phrase in apart for part in _parted(phrase, names)])
            # A line nearer to what follows than to the headings is the first row's.
            if len(band) > 1 and end < len(levels) and gaps[end - 2] > 1.2 * gaps[end - 1]:
                continue
            headings = _headings(band, names)
            head = Head(start, end, headings)
            known = len(set(head.fields) - {None, Field.IGNORED})
            if known * 3 >= len(headings) > (2 if head.names_both_sides else 3) and known > 2:
                yield head


def _under_each(phrase: Phrase, band: list[Level]) -> list[Phrase]:
    """The second lines of neighbouring headings may run together where the first do not."""
    above = [other for level in band for other in level]

    def nearest(word: Word) -> Phrase:
        return min(above, key=lambda other: max(other.left - word.right, word.left - other.right))

    if sum(_overlap(phrase, other) for other in above) < 2:
        return [phrase]
    pairs = enumerate(pairwise(map(nearest, phrase.words)), 1)
    return phrase.cut_before(n for n, (one, other) in pairs if not _overlap(one, other))


def _parted(phrase: Phrase, names: FieldNames) -> list[Phrase]:
    """Headings that all but touch, as "Volume Page" may. The cells below can join them again."""
    if (
        names.listed(phrase.text) not in (None, Field.REFERENCE, Field.PARTIES)
        or not phrase.text[0].isupper()
    ):
        return [phrase]
    for position in range(len(phrase.words) - 1, 0, -1):
        first, rest = phrase.cut_before([position])
        if names.listed(first.text) and not rest.text[0].islower():
            parts = [*_parted(first, names), *_parted(rest, names)]
            fields = [names.listed(part.text) for part in parts]
            two_columns = fields[1:] == [Field.PAGE] or set(fields) == set(SIDES)
            if all(fields) and (two_columns or not names.listed(phrase.text)):
                return parts
    return [phrase]


def _headings(band: list[Level], names: FieldNames) -> list[Heading]:
    """Phrases one above another are one heading. One above several is a group's."""
    groups = [
        phrase
        for n, level in enumerate(band)
        for phrase in level
        if any(sum(_overlap(phrase, low) for low in lower) > 1 for lower in band[n + 1 :])
    ]
    stacks: list[list[Phrase]] = []
    for phrase in sorted((p for level in band for p in level), key=lambda phrase: phrase.left):
        if phrase in groups:
            continue
        if stacks and any(_overlap(phrase, other) for other in stacks[-1]):
            stacks[-1].append(phrase)
        else:
            stacks.append([phrase])
    headings = []
    for stack in stacks:
        lines = [phrase.passage for phrase in sorted(stack, key=lambda phrase: phrase.middle)]
        over = [group.passage for group in groups if _overlap(group, stack[0])]
        readings = Passage.join((*over, *lines)), Passage.join(lines), Passage.join(lines, "")
        passage = next((each for each in readings if names.listed(each.text)), readings[1])
        right = max(phrase.right for phrase in stack)
        headings.append(Heading(passage, stack[0].left, right, names.field(passage.text)))
    return headings


def _overlap(one: Phrase, other: Phrase) -> bool:
    return one.left < other.right and other.left < one.right
