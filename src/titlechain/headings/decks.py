"""What stands between a title and its text: a subtitle, and the authors."""

import re
from bisect import bisect

from titlechain.headings.blocks import Block, beneath
from titlechain.headings.bylines import byline_blocks, is_surely_byline
from titlechain.headings.instruments import is_venue
from titlechain.headings.layout import PageLayout
from titlechain.headings.markup import SUBTITLE, TITLE
from titlechain.headings.sections import division_label, names_section, section_depth


def under_heading(
    heading: Block, page: PageLayout, own: set[int]
) -> tuple[list[Block], list[Block]]:
    """The subtitle and the bylines, among the blocks whose lines are the unit's own."""
    first, last = (
        bisect(page.blocks, n, key=lambda b: b.numbers[0]) for n in (min(own) - 1, max(own))
    )
    blocks = [block for block in page.blocks[first:last] if block.numbers[0] in own]
    under = beneath(heading, blocks)
    bylines = byline_blocks(under)
    if under and under[0] not in bylines and _is_subtitle(under, heading, blocks):
        return under[:1], byline_blocks(under[1:])
    return [], bylines


def _is_subtitle(under: list[Block], heading: Block, blocks: list[Block]) -> bool:
    block, text = under[0], under[0].text
    if block.level == SUBTITLE:
        return True
    if block.is_paragraph or block.in_row or is_surely_byline(block) or text.endswith(":"):
        return False
    space = heading.space_to(block) or 0.0
    if space > 2 or names_section(text) or section_depth(text) or division_label(text):
        return False
    signed = any(map(is_surely_byline, under[1:2]))
    if block.level is not None:
        # In Markdown a section's heading has a blank line before it, and its text after.
        hard_under = not space and not block.size and heading.level == 1
        return block.level > TITLE and (signed or (hard_under and _only_of_level(block, blocks)))
    if block.bold and not block.centred:
        alike = sum(other.set_like(block) for other in blocks)
        return block.scale > 1.1 and alike == 1 and not heading.centred
    first = block.lines[0]
    italic = first.italic or bool(re.match(r"[*_]\w", first.text))
    typed_under = not (block.size or space or heading.level or text.endswith(".")) and _is_phrase(
        block
    )
    return signed or italic or typed_under or block.scale > 1.1 or block.centred or text[0] == "("


def _only_of_level(block: Block, blocks: list[Block]) -> bool:
    return sum(other.level == block.level for other in blocks) == 1


def _is_phrase(block: Block) -> bool:
    return len(block.lines) == 1 and not (":" in block.text or is_venue(block.text))
