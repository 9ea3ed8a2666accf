"""A document as the tools that read any text see it: headings, paragraphs and table rows."""

from enum import StrEnum

from msgspec import Struct

from titlechain.evidence.passage import Passage


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ROW = "row"


class TextBlock(Struct, frozen=True):
    """A list item is a paragraph of its own. A row's `passage` joins its cells with " | "."""

    kind: BlockKind
    passage: Passage
    cells: tuple[Passage, ...] = ()
    table: int = 0  # the rows of one table share a number, from 1
