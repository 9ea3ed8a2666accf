"""Lines gathered into blocks: a paragraph, a cell, or a heading that runs over several lines."""

from dataclasses import dataclass
from functools import cached_property, reduce

from titlechain.evidence.document import Box, PageLine
from titlechain.evidence.rows import box_of
from titlechain.headings.markup import unmarked
from titlechain.headings.wording import in_capitals, in_title_case, word_count

_LONGEST_HEADING = 40  # words


@dataclass(eq=False)
class Block:
    lines: list[PageLine]
    scale: float = 1.0  # its type's size over that of the body text
    bold: bool = False
    centred: bool = False
    depth: float = 0.0  # how far down its page it starts, from 0 to 1
    level: int | None = None  # where the file declares one
    in_row: bool = False  # others in like type stand beside it, as in a table
    scanned: bool = False

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def placed(self) -> bool:
        return self.lines[0].box is not None

    @property
    def size(self) -> float:
        return max(line.size or 0.0 for line in self.lines)

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(line.number for line in self.lines)

    @cached_property
    def text(self) -> str:
        return " ".join(map(unmarked, self.lines))

    @cached_property
    def words(self) -> int:
        return word_count(self.text)

    @cached_property
    def box(self) -> Box:
        return reduce(Box.joined, map(box_of, self.lines))

    @cached_property
    def capitals(self) -> bool:
        return in_capitals(self.text)

    @cached_property
    def is_paragraph(self) -> bool:
        if self.words > _LONGEST_HEADING or len(self.lines) > (7 if self.scale > 1.5 else 5):
            return True
        if self.scale > 1.2 or self.words < 6 or in_title_case(self.text):
            return False
        if self.text.rstrip("\"”')0123456789").endswith((".", ":", ";")):
            return self.words > 8 or not (self.bold or self.centred)
        return self.words > 16 and not (self.bold or self.centred or self.scale > 1.12)

    def set_like(self, other: "Block") -> bool:
        tolerance = 0.15 if self.scanned else 0.03
        return (
            abs(self.scale - other.scale) <= tolerance * self.scale
            and (self.bold, self.capitals, self.level) == (other.bold, other.capitals, other.level)
            and self.centred == other.centred
        )

    def space_to(self, below: "Block") -> float | None:
        """In lines of the larger type; None unless that block is under this one."""
        if below.page != self.page:
            return None
        if not self.placed:
            gap = below.numbers[0] - self.numbers[-1] - 1
            return gap if gap >= 0 else None
        upper, lower = self.box, below.box
        if min(upper.right, lower.right) <= max(upper.left, lower.left):
            return None
        ems = (lower.top - upper.bottom) / (max(self.size, below.size) or 1.0)
        return ems if ems > -0.6 else None


def beneath(block: Block, blocks: list[Block]) -> list[Block]:
    """The blocks of one page that are under this one, nearest first."""
    under = [other for other in blocks if other is not block and block.space_to(other) is not None]
    return sorted(under, key=lambda other: (other.box.top, other.numbers[0]))
