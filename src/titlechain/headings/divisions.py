"""The units of an ordinary document: itself, then any chapters or further papers in it."""

from itertools import takewhile

from titlechain.headings.blocks import Block, beneath
from titlechain.headings.bylines import byline_blocks, credits_someone, is_surely_byline
from titlechain.headings.layout import PageLayout
from titlechain.headings.markup import TITLE
from titlechain.headings.prominence import may_be_heading
from titlechain.headings.sections import division_label, names_section, section_depth
from titlechain.headings.starts import Start, page_heading, whole_heading

_NEARBY = 8  # blocks
_TOP = 0.4  # of a page


def division_starts(pages: list[PageLayout]) -> list[Start]:
    if not pages:
        return []
    starts = [page_heading(pages[0])]
    first = max(starts[0].heading, key=lambda block: block.scale, default=None)
    inner = [b for page in pages for b in page.blocks if b.depth > _TOP and b.scale > 1.2]
    for page in pages:
        found = _declared(page, first)
        if not found and page is not pages[0] and page.blocks[0].placed:
            found = _new_paper(page, first, inner)
        for start in found:
            if _follows(start, starts[-1]):
                starts.append(start)
    return starts


def _follows(start: Start, last: Start) -> bool:
    """A title page repeats the cover, and starts nothing."""
    taken = max((block.numbers[-1] for block in last.heading), default=last.line - 1)
    return start.line > taken and _words(start) != _words(last)


def _words(start: Start) -> str:
    return " ".join(block.text for block in start.heading).casefold()


def _declared(page: PageLayout, first: Block | None) -> list[Start]:
    starts: list[Start] = []
    for index, block in enumerate(page.blocks):
        if not may_be_heading(block) or (starts and block in starts[-1].heading):
            continue
        near = page.blocks[max(index - 1, 0) : index + _NEARBY]
        after = page.blocks[index + 1 : index + _NEARBY]
        signed = (
            block.scale >= 1.25
            and any(credits_someone(other.text) for other in after[:1])
            and any(other.is_paragraph for other in page.blocks[max(index - _NEARBY, 0) : index])
        )
        if signed or _is_top_level(block, first) or _is_chapter(block, near[0], after):
            heading = whole_heading(block, near)
            starts.append(Start(heading[0].numbers[0], heading))
    return starts


def _is_top_level(block: Block, first: Block | None) -> bool:
    """A Word file's first-level headings are its sections; in Markdown each heads a document."""
    if block.level == TITLE:
        return True
    section = names_section(block.text) or section_depth(block.text)
    return block.level == 1 and not (block.size or section or (first and first.level == TITLE))


def _is_chapter(block: Block, before: Block, after: list[Block]) -> bool:
    label = division_label(block.text)
    if not label or block.in_row or block.text.count(block.text.split()[0]) > 1:
        return False
    beside = [before, *takewhile(lambda other: not other.is_paragraph, after[:2])]
    if any(other is not block and division_label(other.text) == label for other in beside):
        return False  # an entry in a list of contents
    if block.placed:
        shown = block.scale > 1.15 or (label != "part" and (block.bold or block.capitals))
        return shown and (block.depth < _TOP or label == "chapter")
    has_text = any(other.is_paragraph for other in after[:4])
    return block.level in (1, 2) or (has_text and label != "part" and block.level is None)


def _new_paper(page: PageLayout, first: Block | None, inner: list[Block]) -> list[Start]:
    """A later page starts a unit if it has authors, or a title in type that only titles have."""
    if not any(block.scale > 1.15 and block.depth < _TOP for block in page.blocks):
        return []
    start = page_heading(page)
    if not start.heading:
        return []
    block = start.heading[-1]
    if block.depth > _TOP or block.scale < 1.15 or names_section(block.text):
        return []
    signed = any(map(is_surely_byline, byline_blocks(beneath(block, page.blocks))))
    large = block.size >= 0.95 * first.size if first else block.scale >= 1.5
    own_type = not any(other.set_like(block) for other in inner) and not section_depth(block.text)
    return [start] if signed or (large and own_type) else []
