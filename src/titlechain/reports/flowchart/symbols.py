"""How a party's box, an arrow's label and the key look."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.reports import palette, typeface
from titlechain.reports.flowchart.graph import Node
from titlechain.reports.flowchart.shapes import Line, Rectangle, Shape, Sheet, Text

BOX_WIDTH = 144.0
LABEL_WIDTH = 134.0
CLAIM_DASH, GAP_DASH = (4.0, 2.5), (1.0, 2.5)
BREAK_COLOUR = palette.VERDICTS["BROKEN"]
_NUMBER_WIDTH = 18.0
_LEADING = 1.3
_MOST_LINES = 4  # for any one phrase, so that a box always fits on a page

Spelling = Callable[[str], str]


class Phrase(NamedTuple):
    text: str
    size: float = 7
    bold: bool = False
    colour: str = palette.INK


def box(node: Node, numbers: dict[Node, int], spell: Spelling, x: float, y: float) -> Sheet:
    phrases = [Phrase(node.party, 8, bold=node.owner)]
    phrases += [Phrase(note, colour=palette.MUTED) for note in node.notes]
    phrases += [Phrase(holding, colour=palette.NAVY) for holding in node.holdings]
    if node.earlier:
        phrases.append(Phrase(f"Continued from box {numbers[node.earlier]}", colour=palette.MUTED))
    if node.later:
        phrases.append(Phrase(f"Continues in box {numbers[node.later]}", colour=palette.MUTED))
    texts, height = _stack(phrases, spell, x + _NUMBER_WIDTH, y + 4, BOX_WIDTH - _NUMBER_WIDTH - 4)
    height += 9
    number = Text(x + 4, y + 11.5, str(numbers[node]), 6, colour=palette.MUTED)
    frame = _frame(x, y, BOX_WIDTH, height, node.owner, node.claim or node.gap)
    return Sheet(BOX_WIDTH, height, _of(node, [frame, number, *texts]))


def label(node: Node, spell: Spelling, x: float, y: float) -> Sheet:
    shapes: list[Shape] = []
    height = 0.0
    for name in node.breaks:
        phrase = Phrase(name, 7, True, palette.WHITE)
        texts, tall = _stack([phrase], spell, x + 3, y + height + 1.5, LABEL_WIDTH - 6)
        shapes += [Rectangle(x, y + height, LABEL_WIDTH, tall + 4, BREAK_COLOUR), *texts]
        height += tall + 6
    phrases = [Phrase(node.instrument, colour=palette.MUTED), Phrase(node.shares, bold=True)]
    texts, tall = _stack(phrases, spell, x, y + height, LABEL_WIDTH)
    return Sheet(LABEL_WIDTH, height + tall, _of(node, shapes + texts))


def _of(node: Node, shapes: list[Shape]) -> list[Shape]:
    return [
        replace(shape, entry=node.entry) if isinstance(shape, Rectangle | Text) else shape
        for shape in shapes
    ]


def key() -> Sheet:
    shapes: list[Shape] = [
        _frame(1, 2, 18, 10, owner=True, claim=False),
        Text(24, 10, "Present owner", 7),
        _frame(90, 2, 18, 10, owner=False, claim=False),
        Text(113, 10, "Earlier holder", 7),
        _frame(177, 2, 18, 10, owner=False, claim=True),
        Line((199, 7), (217, 7), dash=CLAIM_DASH),
        Text(222, 10, "Claim, not record title", 7),
        Line((314, 7), (332, 7), BREAK_COLOUR, 1.4, GAP_DASH),
        Text(337, 10, "Gap", 7),
        Rectangle(365, 1.5, 33, 11, BREAK_COLOUR),
        Text(368, 10, "BREAK", 7, True, palette.WHITE),
        Text(403, 10, "Break in the chain", 7),
    ]
    return Sheet(480, 16, shapes)


def _frame(x: float, y: float, width: float, height: float, owner: bool, claim: bool) -> Rectangle:
    if owner:
        return Rectangle(x, y, width, height, palette.OWNER, palette.NAVY, 2)
    dash = CLAIM_DASH if claim else ()
    return Rectangle(x, y, width, height, palette.WHITE, palette.MUTED, dash=dash)


def _stack(
    phrases: list[Phrase], spell: Spelling, x: float, y: float, width: float
) -> tuple[list[Shape], float]:
    texts: list[Shape] = []
    height = 0.0
    for text, size, bold, colour in phrases:
        for line in typeface.shortened(spell(text), width, size, _MOST_LINES, bold):
            texts.append(Text(x, y + height + size, line, size, bold, colour))
            height += size * _LEADING
    return texts, height
