"""A document as blocks, page by page, with the lines set aside whose role needs no heading."""

from dataclasses import dataclass, field

from titlechain.evidence.document import Document, Page, PageLine
from titlechain.headings.blocks import Block
from titlechain.headings.captions import caption_blocks
from titlechain.headings.furniture import furniture, printed_page_number
from titlechain.headings.markup import outline_levels
from titlechain.headings.model import Role
from titlechain.headings.placed_blocks import placed_blocks
from titlechain.headings.typed_blocks import typed_blocks
from titlechain.headings.typography import body_size, lines_by_page
from titlechain.headings.wording import has_phrase, is_phrase


@dataclass
class PageLayout:
    page: Page
    blocks: list[Block]
    printed_number: int | None = None
    captions: list[Block] = field(default_factory=list)


@dataclass
class Layout:
    pages: list[PageLayout] = field(default_factory=list)  # those that have blocks
    roles: dict[int, Role] = field(default_factory=dict)


def lay_out(document: Document) -> Layout:
    aside, levels = furniture(document), outline_levels(document.lines)
    body, by_page = body_size(document.lines), lines_by_page(document)
    layout = Layout(roles=dict.fromkeys(aside, Role.FURNITURE))
    for page in document.pages:
        lines = [line for line in by_page[page.number] if line.number not in aside]
        if lines and all(line.box for line in lines):
            blocks = placed_blocks(page, lines, _own_body_size(lines, body))
        else:
            blocks = typed_blocks(lines, levels, body)
        captions = list(caption_blocks(blocks))
        roles = dict.fromkeys(captions, Role.CAPTION)
        roles |= dict.fromkeys(filter(_is_imprint, blocks), Role.FURNITURE)
        layout.roles |= {n: role for block, role in roles.items() for n in block.numbers}
        if kept := [block for block in blocks if block not in roles]:
            margins = (line for line in by_page[page.number] if line.number in aside)
            layout.pages.append(PageLayout(page, kept, printed_page_number(margins), captions))
    return layout


def _own_body_size(lines: list[PageLine], of_document: float) -> float:
    """The pages of a packet differ in type, and scans in their scale."""
    return body_size(lines) if len(lines) > 15 else of_document


def _is_imprint(block: Block) -> bool:
    if block.level is not None or not block.placed:
        return False
    near_edge = not 0.14 < block.depth < 0.85
    names_periodical = near_edge and block.scale < 1.1 and has_phrase(block.text, "periodicals")
    return is_phrase(block.text, "overprints") or (names_periodical and len(block.lines) <= 2)
