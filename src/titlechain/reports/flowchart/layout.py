"""Places the trees top to bottom in lanes.

A trunk runs down from each box. Its bushiest branch stays in the lane, and the others turn into
the next lane, so the lanes grow only with the logarithm of the number of boxes. A lane is filled
strictly downwards and an arrow only ever reaches the next lane, so nothing can overlap.
"""

import math
from collections import defaultdict

from titlechain.record.examination import Examination
from titlechain.reports import palette
from titlechain.reports.flowchart import symbols
from titlechain.reports.flowchart.graph import Node, forest
from titlechain.reports.flowchart.shapes import Arrowhead, Line, Point, Shape, Sheet, Text

_PITCH = 158.0
_TRUNK = 10.0  # from the left edge of a box
_MARGIN = 2.0
_PAGE_TOP = 16.0  # room to say where a trunk comes from


def lay_out(
    examination: Examination,
    page: tuple[float, float] | None = None,
    spell: symbols.Spelling = str,
) -> list[Sheet]:
    """One sheet, or as many as it takes when each is shrunk to fit the width of `page`."""
    roots, nodes = forest(examination)
    if not roots:
        return []
    lanes = _lanes_needed(nodes)
    width = (max(lanes[root] for root in roots) - 1) * _PITCH + symbols.BOX_WIDTH + 2 * _MARGIN
    height = page[1] * max(1, width / page[0]) if page else math.inf
    # Boxes cite each other by number, and the numbers follow the drawing. A number's width never
    # changes a box's height, so a first pass can find the order.
    draft = _Drawing(dict.fromkeys(nodes, 0), height, spell)
    draft.draw(roots, lanes)
    numbers = {node: n for n, node in enumerate(sorted(nodes, key=draft.places.__getitem__), 1)}
    drawing = _Drawing(numbers, height, spell)
    drawing.draw(roots, lanes)
    return [
        Sheet(width, drawing.heights[index] + _MARGIN, drawing.pages[index])
        for index in sorted(drawing.pages)
    ]


def _lanes_needed(nodes: list[Node]) -> dict[Node, int]:
    lanes: dict[Node, int] = {}
    for node in reversed(nodes):
        needs = sorted((lanes[child] for child in node.children), reverse=True)
        lanes[node] = max(needs[0], needs[1] + 1) if len(needs) > 1 else max(needs, default=1)
    return lanes


# A page and a height on it. Tuples compare in reading order.
_Level = tuple[int, float]


class _Drawing:
    def __init__(self, numbers: dict[Node, int], height: float, spell: symbols.Spelling) -> None:
        self.pages: dict[int, list[Shape]] = defaultdict(list)
        self.heights: dict[int, float] = defaultdict(float)
        self.places: dict[Node, tuple[_Level, int]] = {}
        self._numbers, self._height, self._spell = numbers, height, spell
        self._filled: dict[int, _Level] = defaultdict(lambda: (0, -math.inf))

    def draw(self, roots: list[Node], lanes: dict[Node, int]) -> None:
        for root in roots:
            page, y = max(self._filled.values(), default=(0, _MARGIN - 18))
            self._box(root, 0, self._room((page, y + 18), self._box_height(root)))
            self._descend(root, 0, lanes)

    def _descend(self, node: Node, lane: int, lanes: dict[Node, int]) -> None:
        # A loop follows the lane, so that a long chain cannot exhaust the stack.
        while node.children:
            straight = max(reversed(node.children), key=lanes.__getitem__)
            turning = [child for child in node.children if child is not straight]
            trunk = self._filled[lane]
            for index, child in enumerate(turning):
                elbow = self._turn(child, lane)
                self._trunk(node, lane, trunk, elbow, [*turning[index:], straight])
                trunk = elbow
                self._descend(child, lane + 1, lanes)
            self._trunk(node, lane, trunk, self._continue(straight, lane), [straight])
            node = straight

    def _turn(self, node: Node, lane: int) -> _Level:
        """The label sits on the arrow in this lane, and the box in the next."""
        above = max(self._label_height(node) + 3, 11)
        (page, y), (next_page, next_y) = self._filled[lane], self._filled[lane + 1]
        start = max((page, y + 7), (next_page, next_y + 10 + 11 - above))
        page, y = self._room(start, above - 11 + self._box_height(node))
        x, elbow, tip = _left(lane) + _TRUNK, y + above, _left(lane + 1) - 1
        self.pages[page] += symbols.label(node, self._spell, x + 6, y).shapes
        self.pages[page].append(_line((x, elbow), (tip - 5, elbow), [node]))
        self._head(page, node, (tip, elbow), (tip - 6, elbow - 3), (tip - 6, elbow + 3))
        self._box(node, lane + 1, (page, elbow - 11))
        self._filled[lane] = (page, elbow + 7)  # or the next label would seem to be this arrow's
        return page, elbow

    def _continue(self, node: Node, lane: int) -> _Level:
        above = self._label_height(node) + 6
        page, y = self._filled[lane]
        page, y = self._room((page, y + 6), above + self._box_height(node))
        x, tip = _left(lane) + _TRUNK, y + above - 1
        self.pages[page] += symbols.label(node, self._spell, x + 6, y).shapes
        self._head(page, node, (x, tip), (x - 3, tip - 6), (x + 3, tip - 6))
        self._box(node, lane, (page, y + above))
        return page, tip - 5

    def _trunk(self, node: Node, lane: int, start: _Level, end: _Level, to: list[Node]) -> None:
        x = _left(lane) + _TRUNK
        for page in range(start[0], end[0] + 1):
            top = start[1] if page == start[0] else 0
            bottom = end[1] if page == end[0] else self._height - _MARGIN
            self.pages[page].append(_line((x, top), (x, bottom), to))
            self.heights[page] = max(self.heights[page], bottom)
            if page > start[0]:
                source = f"from box {self._numbers[node]}"
                self.pages[page].append(Text(x + 6, 7, source, 6, colour=palette.MUTED))

    def _box(self, node: Node, lane: int, level: _Level) -> None:
        page, y = level
        drawn = symbols.box(node, self._numbers, self._spell, _left(lane), y)
        self.pages[page] += drawn.shapes
        self.heights[page] = max(self.heights[page], y + drawn.height)
        self.places[node] = (level, lane)
        self._filled[lane] = (page, y + drawn.height)

    def _head(self, page: int, node: Node, tip: Point, one: Point, other: Point) -> None:
        colour = symbols.BREAK_COLOUR if node.gap else palette.INK
        self.pages[page].append(Arrowhead((tip, one, other), colour))

    def _room(self, level: _Level, needed: float) -> _Level:
        page, y = level
        if y + needed > self._height - 2 * _MARGIN:
            return page + 1, _PAGE_TOP
        return page, max(y, _PAGE_TOP) if page else y

    def _box_height(self, node: Node) -> float:
        return symbols.box(node, self._numbers, self._spell, 0, 0).height

    def _label_height(self, node: Node) -> float:
        return symbols.label(node, self._spell, 0, 0).height


def _left(lane: int) -> float:
    return _MARGIN + lane * _PITCH


def _line(start: Point, end: Point, to: list[Node]) -> Line:
    """A stretch of trunk is solid while any record title still runs along it."""
    if all(node.gap for node in to):
        return Line(start, end, symbols.BREAK_COLOUR, 1.4, symbols.GAP_DASH)
    claimed = all(node.claim or node.gap for node in to)
    return Line(start, end, dash=symbols.CLAIM_DASH if claimed else ())
