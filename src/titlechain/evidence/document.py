"""A document as pages of lines, each with its place, its type and how surely it was read."""

from enum import StrEnum

from msgspec import Struct

# Below this, the OCR engine's confidence marks a word as doubtful.
SURE = 0.90


class Box(Struct, frozen=True, array_like=True):
    """In points from the top left corner of the page, once it has been turned upright."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        """Halfway down."""
        return (self.top + self.bottom) / 2

    def joined(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def share_within(self, other: "Box") -> float:
        """How much of this box's area the other covers."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down / (self.width * self.height) if across > 0 and down > 0 else 0.0


class Word(Struct, frozen=True, array_like=True):
    """Characters `start` to `end` of a line's text, and where they stand across the page."""

    start: int
    end: int
    left: float
    right: float
    confidence: float = 1.0


class PageLine(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Words on one baseline with no wide gap between them, or a paragraph of a Word file."""

    number: int = 0  # from 1 through the document; in a text file, the line number
    page: int = 1
    text: str
    box: Box | None = None  # None in text and Word files
    size: float | None = None  # in points; estimated from the letters' height in a scan
    bold: bool = False
    italic: bool = False
    font: str = ""
    style: str = ""  # a Word style such as "Title", or "Header" and "Footer" for those parts
    centred: bool = False  # where there is no box to show it
    sideways: bool = False  # printed across the page's direction, as stamps often are
    words: tuple[Word, ...] = ()

    @property
    def id(self) -> str:
        return f"L{self.number}"

    def confidence(self, start: int, end: int) -> float:
        """That of the least sure word among these characters."""
        touched = (word for word in self.words if word.start < end and start < word.end)
        return min((word.confidence for word in touched), default=1.0)


class Origin(StrEnum):
    TYPED = "typed"  # a text or Word file
    LAYER = "layer"  # a PDF's own text
    OCR = "ocr"


class Fault(StrEnum):
    BLANK = "blank"
    HANDWRITTEN = "handwritten"
    ILLEGIBLE = "illegible"


class Page(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    origin: Origin
    width: float | None = None
    height: float | None = None
    turned: float = 0.0  # degrees clockwise by which the page was turned to be upright
    fault: Fault | None = None
    unread: tuple[Box, ...] = ()  # writing that OCR saw and could not read
    rules: tuple[Box, ...] = ()  # drawn lines, across or down, as between the cells of a table


class Document(Struct, frozen=True, kw_only=True):
    """`lines` are in reading order. A text file keeps its blank lines; other formats have none."""

    pages: tuple[Page, ...]
    lines: tuple[PageLine, ...]
