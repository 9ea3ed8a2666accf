"""A page's own text, apart from its running head and foot.

Records repeat themselves, and "Pg. 42" may end a reference, so a line that the general detector
calls furniture is dropped only when it could not be part of an entry.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from titlechain.evidence.document import Document, Page
from titlechain.headings.furniture import furniture
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.phrases import Level, height_of, levels_of, phrases_of, text_of

_DEEPEST = 4  # levels from an edge
_MARGIN, _NEAR_EDGE = 0.075, 0.16  # as shares of the page's height
_OF_AN_ENTRY = re.compile(r"(?i)^\W*(?:(?:entry|item|no\.?) ?E?\d+|\d+[.)] )|\bgrant(?:or|ee)\b")


class Leaf(NamedTuple):
    page: Page
    levels: list[Level]


def without_margins(
    document: Document, file: str, names: FieldNames
) -> tuple[list[Leaf], list[Level]]:
    """The pages that have text, and the first running head, which may be all that names a tract."""
    pages = {page.number: (page, list[Level]()) for page in document.pages}
    for line in document.lines:
        if not line.sideways:
            pages[line.page][1].append(phrases_of(line, pages[line.page][0], file))
    leaves = [
        Leaf(page, levels)
        for page, lines in pages.values()
        if (levels := levels_of(phrase for line in lines for phrase in line))
    ]
    suspects = furniture(document)
    bodies, head = [], list[Level]()
    for leaf in leaves:
        top, bottom = (_depth(leaf, leaves, at_top, suspects, names) for at_top in (True, False))
        head = head or leaf.levels[:top]
        if body := leaf.levels[top : len(leaf.levels) - bottom]:
            bodies.append(Leaf(leaf.page, body))
    return bodies, head


def _depth(
    leaf: Leaf, leaves: list[Leaf], at_top: bool, suspects: frozenset[int], names: FieldNames
) -> int:
    """How many levels at this edge are furniture. White space must part them from the text."""
    inward = leaf.levels if at_top else leaf.levels[::-1]
    depth = 0
    for count, level in enumerate(inward[:_DEEPEST], 1):
        share = height_of(level) / (leaf.page.height or 1)
        share = share if at_top else 1 - share
        if share > _NEAR_EDGE or _is_of_an_entry(level, names):
            break
        numbered = _has_page_number(level, leaf.page.number, len(leaves))
        suspected = all(phrase.line.number in suspects for phrase in level)
        stray = suspected and share < _MARGIN and not at_top and not _others_reach(level, leaves)
        if not (numbered or stray or _runs(level, leaf, leaves, at_top)):
            break
        apart = count == len(inward) or (
            abs(height_of(inward[count]) - height_of(level)) > 1.6 * level[0].em
        )
        depth = count if apart or (numbered and suspected) else depth
    return depth


def _is_of_an_entry(level: Level, names: FieldNames) -> bool:
    fields = {names.listed(phrase.text.partition(":")[0]) for phrase in level}
    essential = {*SIDES, Field.LABEL, Field.INTEREST, Field.REMARKS, Field.RESERVATION}
    return len(level) > 4 or bool(fields & essential or _OF_AN_ENTRY.search(text_of(level)))


def _has_page_number(level: Level, number: int, count: int) -> bool:
    alone = rf"[-–—\[( ]*{number}(?: ?(?:/|of) ?{count})?[-–—\]) ]*"
    worded = rf"(?i)\b(?:page|sheet|pg?\.) ?(?:\d+ ?(?:of|/) ?\d+|{number}[-–—\]) ]*$)"
    if re.search(r"(?i)\b(?:book|bk|vol\w*|liber)\b\W*\d", text_of(level)):
        return False
    # A bare number at the left could be an entry's.
    last = level[-1]
    bare = last.left > 15 * last.em and len(level) < 4 and re.fullmatch(alone, last.text)
    return bool(bare) or any(re.search(worded, phrase.text) for phrase in level)


def _others_reach(level: Level, leaves: list[Leaf]) -> bool:
    """Some page's unbroken text runs down to this height, so it is no margin."""
    height, em = height_of(level), level[0].em
    return any(
        sum(height - 5 * em < height_of(other) < height + em for other in leaf.levels[-6:]) > 2
        for leaf in leaves[:20]
    )


def _runs(level: Level, leaf: Leaf, leaves: list[Leaf], at_top: bool) -> bool:
    """The same words stand at the same height on every page, or head every page but the first."""
    sample = [other for other in leaves[:8] if other is not leaf]
    found = [other for other in sample if any(_twins(level, other, at_top))]
    if not at_top or leaf is leaves[0] or any(other is leaves[0] for other in found):
        return bool(found) and len(found) >= 0.7 * len(sample)
    first = leaves[0].levels
    wording = re.sub(r"(?i)\W*\bcont(?:inued|'?d)?\W*$", "", text_of(level))
    return (
        len(wording) > 8 and any(ratio(wording, text_of(title)) > 90 for title in first[:3])
    ) or (
        len(found) >= 0.7 * (len(sample) - 1)
        and height_of(level) < height_of(first[0]) - level[0].em
        and height_of(level) < _MARGIN * (leaf.page.height or 0)
    )


def _twins(level: Level, other: Leaf, at_top: bool) -> Iterator[bool]:
    for twin in other.levels[:_DEEPEST] if at_top else other.levels[-_DEEPEST:]:
        one, two = text_of(level), text_of(twin)
        yield (
            abs(height_of(twin) - height_of(level)) < level[0].em
            and re.findall(r"\d+", one) == re.findall(r"\d+", two)
            and ratio(one, two) > 90
        )
