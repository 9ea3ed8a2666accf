"""Where a unit starts, and the heading that it starts with."""

from dataclasses import dataclass, field, replace

from titlechain.headings.blocks import Block, beneath
from titlechain.headings.bylines import is_surely_byline
from titlechain.headings.layout import PageLayout
from titlechain.headings.prominence import ENOUGH, may_be_heading, prominence
from titlechain.headings.sections import division_label, is_bare_label, names_section, section_depth
from titlechain.headings.wording import listed, plain_words

_MOST_NEIGHBOURS = 400
_TIE = 0.15
_MOST_CANDIDATES = 60  # blocks from the top of a page; a text file may be one very long page


@dataclass
class Start:
    line: int
    heading: list[Block] = field(default_factory=list)
    rival: Block | None = None
    # Where given, the unit is these blocks, and not everything up to the next start.
    blocks: list[Block] = field(default_factory=list)


def page_heading(page: PageLayout) -> Start:
    """The page as the start of a unit, with the block that looks most like a title, if any does."""
    start = Start(page.blocks[0].numbers[0])
    top = sorted(page.blocks, key=lambda block: (block.scale < 1.3, block.depth))[:_MOST_CANDIDATES]
    near = replace(page, blocks=page.blocks[:_MOST_NEIGHBOURS])
    points = {block: prominence(block, near) for block in top if may_be_heading(block)}
    ranked = sorted((b for b in points if points[b] >= ENOUGH), key=lambda b: -points[b])
    if not ranked:
        return start
    best = ranked[0]
    if division_label(best.text):  # the book's own title may stand over its first chapter
        over = (b for b in ranked if b.numbers[0] < best.numbers[0] and b.scale >= best.scale)
        best = next(over, best)
    start.heading = whole_heading(best, near.blocks)
    for other in ranked[1:]:
        tied = abs(points[best] - points[other]) < _TIE and other.set_like(best)
        if tied and other not in start.heading and other.text != best.text:
            start.rival = start.rival or (None if _reads_after(best, other, page) else other)
    return start


def _reads_after(first: Block, second: Block, page: PageLayout) -> bool:
    """Of two blocks in one type with no text between them, the upper is the title."""
    between = (b for b in page.blocks if first.numbers[0] < b.numbers[0] < second.numbers[0])
    return first.space_to(second) is not None and not any(b.is_paragraph for b in between)


def whole_heading(block: Block, blocks: list[Block]) -> list[Block]:
    """With "Chapter 4" or "Report of the" above it, or with the name that such a line awaits."""
    index = blocks.index(block) if block in blocks else 0
    for upper in (*blocks[max(index - 1, 0) : index], block):
        lower = next(iter(beneath(upper, blocks[max(index - 1, 0) : index + 8])), None)
        if lower and block in (upper, lower) and _awaits(upper, lower):
            return [upper, lower]
    return [block]


def _awaits(upper: Block, lower: Block) -> bool:
    space = upper.space_to(lower) or 0.0
    if not may_be_heading(lower) or is_surely_byline(lower) or lower.in_row:
        return False
    if is_bare_label(upper.text):
        shown = lower.scale > 1.1 or lower.bold or lower.capitals or not lower.placed
        section = section_depth(lower.text) or (names_section(lower.text) and lower.scale < 1.2)
        return space <= 3 and shown and not section and not is_bare_label(lower.text)
    last = plain_words(upper.text)[-1:]
    unfinished = bool(last) and last[0] in listed("joining_words") and len(last[0]) > 1
    return unfinished and space <= 1.5 and upper.scale > 1.1 and lower.scale > 1.1
