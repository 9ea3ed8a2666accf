"""What a Word paragraph shows, in order, with tracked changes accepted."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple
from xml.etree.ElementTree import Element

from titlechain.intake.word_styles import Formatting, Styles

# A fallback repeats, for older programs, what the choice before it holds.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "sdtPr", "tblPr", "trPr", "tcPr"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}


class Break(Enum):
    LINE = auto()
    PAGE = auto()
    RENDERED_PAGE = auto()  # where a page ended when Word last laid the file out


class Text(NamedTuple):
    text: str
    formatting: Formatting


def shown(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost such elements, through content controls, links and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from shown(child, *tags)


def contents(paragraph: Element, styles: Styles) -> Iterator[Text | Break | Element]:
    """An element is a drawing, an embedded object or the call of a note."""
    for run in shown(paragraph, "r", "f"):
        formatting = styles.of_run(run, paragraph)
        if run.tag == "f":  # a fraction from the equation editor
            halves = ("".join(t.text or "" for t in half.iter("t")) for half in run[-2:])
            yield Text(f" {'/'.join(halves)} ", formatting)
            continue
        if formatting.is_on("vanish"):
            continue
        struck = formatting.is_on("strike") or formatting.is_on("dstrike")
        for item in run:
            if item.tag == "t" and not struck:
                yield Text((item.text or "").replace("\n", " "), formatting)
            elif item.tag in _CHARACTERS:
                yield Text(_CHARACTERS[item.tag], formatting)
            elif item.tag in ("br", "cr"):
                yield Break.PAGE if item.get("type") == "page" else Break.LINE
            elif item.tag == "lastRenderedPageBreak":
                yield Break.RENDERED_PAGE
            elif item.tag not in ("t", "rPr", "instrText", "fldChar"):
                yield item
