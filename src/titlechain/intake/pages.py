"""Pages on their way into a document: read already, or still pictures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.document import Document, Fault, Page, PageLine
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.reading_order import in_reading_order

if TYPE_CHECKING:
    from PIL.Image import Image

_NEXT_STEPS = {
    Fault.HANDWRITTEN: "titlechain reads type only. Transcribe it, or enter it in a runsheet.",
    Fault.ILLEGIBLE: "Scan it again at 300 dpi, or transcribe it.",
    Fault.BLANK: "Check that the written side was scanned.",
}


class ReadPage(Struct, frozen=True):
    page: Page
    lines: tuple[PageLine, ...]


class Scan(Struct, frozen=True):
    """A page that awaits OCR."""

    number: int
    printed: ReadPage | None = None  # exact text on the picture, such as an e-recording stamp
    stand_in: ReadPage | None = None  # what will do where OCR is not installed
    garbled: bool = False  # some text is sound only as a picture, so all of it stays in the picture


class Picture(NamedTuple):
    image: Image  # in grey
    points: float  # the side of a pixel


def turned(image: Image, degrees: float) -> Image:
    """Clockwise, on a canvas that grows so that no corner is lost."""
    from PIL.Image import Resampling

    return image.rotate(-degrees, Resampling.BICUBIC, expand=True, fillcolor="white")


def bind(pages: Iterable[ReadPage], file: str) -> Document:
    """Orders and numbers the lines. Refuses a file in which no page could be read."""
    facts: list[Page] = []
    lines: list[PageLine] = []
    for read in pages:
        facts.append(read.page)
        for line in in_reading_order(read.lines):
            lines.append(replace(line, number=len(lines) + 1, page=read.page.number))
    faults = Counter(page.fault for page in facts)
    if None not in faults:
        found = [fault for fault in _NEXT_STEPS if fault in faults] or [Fault.BLANK]
        subject = "every page is" if len(facts) > 1 else "the page is"
        raise TitlechainError(file, f"{subject} {' or '.join(found)}", _NEXT_STEPS[found[0]])
    return Document(pages=tuple(facts), lines=tuple(lines))
