"""Letter pages, upright or turned, with a running head, the notice and page numbers."""

import io

from reportlab.lib.pagesizes import LETTER, landscape
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from titlechain.reports import palette, typeface
from titlechain.reports.content import scope

UPRIGHT, TURNED = "upright", "turned"
_SIDE, _END = 36.0, 52.0
UPRIGHT_WIDTH, TURNED_WIDTH = LETTER[0] - 2 * _SIDE, LETTER[1] - 2 * _SIDE
UPRIGHT_HEIGHT = LETTER[1] - 2 * _END


class Subject(Flowable):
    """Starts a part of the report: sets the running head and adds a bookmark."""

    def __init__(self, name: str, status: str = "") -> None:
        super().__init__()
        self.name, self.status = name, status

    def draw(self) -> None:
        page = str(self.canv.getPageNumber())
        self.canv.bookmarkPage(page)
        self.canv.addOutlineEntry(self.name, page)


class Document(BaseDocTemplate):
    def __init__(self, output: io.BytesIO, title: str) -> None:
        # `invariant` leaves out the time and the random file id.
        super().__init__(output, title=title, author="", subject=scope.NOTICE, invariant=1)
        self._subject = Subject("")
        for name, size in ((UPRIGHT, LETTER), (TURNED, landscape(LETTER))):
            frame = Frame(_SIDE, _END, size[0] - 2 * _SIDE, size[1] - 2 * _END, 0, 0, 0, 0)
            self.addPageTemplates(PageTemplate(name, [frame], pagesize=size))

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, Subject):
            self._subject = flowable

    def afterPage(self) -> None:
        canvas = self.canv
        width, height = self.pageTemplate.pagesize or LETTER
        name = typeface.printable(self._subject.name)
        canvas.saveState()
        _small_print(canvas)
        for line in typeface.shortened(name, width - 2 * _SIDE - 100, 6.5, 1):
            canvas.drawString(_SIDE, height - 34, line)
        canvas.drawRightString(width - _SIDE, height - 34, self._subject.status)
        canvas.drawString(_SIDE, 30, scope.NOTICE)
        canvas.drawRightString(width - _SIDE, 30, f"Page {canvas.getPageNumber()}")
        for y in (40, height - 39):
            canvas.line(_SIDE, y, width - _SIDE, y)
        canvas.restoreState()


def _small_print(canvas: Canvas) -> None:
    canvas.setFont(typeface.REGULAR, 6.5)
    canvas.setFillColor(palette.MUTED)
    canvas.setStrokeColor(palette.RULE)
    canvas.setLineWidth(0.5)
