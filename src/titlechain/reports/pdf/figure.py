"""A sheet of the flowchart on a PDF page."""

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from titlechain.reports import typeface
from titlechain.reports.flowchart.shapes import Arrowhead, Line, Rectangle, Shape, Sheet, Text


class Figure(Flowable):
    def __init__(self, sheet: Sheet, widest: float) -> None:
        super().__init__()
        self._sheet = sheet
        self._scale = min(1, widest / sheet.width)
        self.width, self.height = sheet.width * self._scale, sheet.height * self._scale

    def draw(self) -> None:
        self.canv.translate(0, self.height)
        self.canv.scale(self._scale, self._scale)
        for shape in self._sheet.shapes:
            _draw(self.canv, shape)


def _draw(canvas: Canvas, shape: Shape) -> None:
    """A PDF's y runs up the page, so every y is negated."""
    match shape:
        case Rectangle(x, y, width, height, fill, stroke, weight, dash):
            canvas.setFillColor(fill)
            _pen(canvas, stroke or fill, weight, dash)
            canvas.roundRect(x, -y - height, width, height, 2, stroke=int(bool(stroke)), fill=1)
        case Line((x1, y1), (x2, y2), colour, weight, dash):
            _pen(canvas, colour, weight, dash)
            canvas.line(x1, -y1, x2, -y2)
        case Arrowhead((tip, *others), colour):
            path = canvas.beginPath()
            path.moveTo(tip[0], -tip[1])
            for x, y in others:
                path.lineTo(x, -y)
            canvas.setFillColor(colour)
            canvas.drawPath(path, stroke=0, fill=1)
        case Text(x, y, text, size, bold, colour):
            canvas.setFillColor(colour)
            canvas.setFont(typeface.BOLD if bold else typeface.REGULAR, size)
            canvas.drawString(x, -y, text)


def _pen(canvas: Canvas, colour: str, weight: float, dash: tuple[float, ...]) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(weight)
    canvas.setDash(list(dash))
