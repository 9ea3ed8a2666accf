"""What a flowchart is drawn with, in points, with y running down the page."""

from msgspec import Struct

from titlechain.reports import palette

Point = tuple[float, float]


class Rectangle(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str | None = None
    weight: float = 0.8
    dash: tuple[float, ...] = ()
    entry: str | None = None  # the instrument that a click on it opens


class Line(Struct, frozen=True):
    start: Point
    end: Point
    colour: str = palette.INK
    weight: float = 0.9
    dash: tuple[float, ...] = ()


class Arrowhead(Struct, frozen=True):
    corners: tuple[Point, Point, Point]
    colour: str = palette.INK


class Text(Struct, frozen=True):
    """One line. `y` is its baseline."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    colour: str = palette.INK
    entry: str | None = None


Shape = Rectangle | Line | Arrowhead | Text


class Sheet(Struct, frozen=True):
    width: float
    height: float
    shapes: list[Shape]
