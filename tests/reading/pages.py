"""The specimen chain printed as PDF and Word files, and as pages that OCR might have given."""

import re
from xml.sax.saxutils import escape

import docx
from reading import specimens as s
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from titlechain import examine
from titlechain.evidence.document import Box, Document, Origin, Page, PageLine, Word

WIDTHS = (28, 62, 62, 62, 48, 62, 62, 62, 130)
WIDE, SHORT = (700, 500), (700, 190)
REMARK = "The grantor appears by her own hand, and the seal of the notary is plain on the record."


def text(words, **style):
    plain = {"fontName": "Helvetica", "fontSize": 9, "leading": 11}
    return Paragraph(escape(words).replace("\n", "<br/>"), ParagraphStyle("", **plain | style))


def gap(points=14):
    return Spacer(1, points)


def table(rows, *commands, widths=WIDTHS, valign="TOP", pad=3, align=0, **options):
    everywhere = (0, 0), (-1, -1)
    style = [
        ("VALIGN", *everywhere, valign),
        *((f"{side}PADDING", *everywhere, pad) for side in ("TOP", "BOTTOM")),
        *((f"{side}PADDING", *everywhere, 4) for side in ("LEFT", "RIGHT")),
        *commands,
    ]
    cells = [[text(cell, alignment=align) for cell in row] for row in rows]
    return Table(cells, colWidths=widths, style=style, hAlign="LEFT", **options)


GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")


def pdf(folder, story, size=WIDE, head="Quill Land Services"):
    def margins(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(40, size[1] - 14, head)
        canvas.drawCentredString(size[0] / 2, 10, f"Page {document.page}")

    path = folder / "record.pdf"
    edges = {f"{side}Margin": 30 for side in ("left", "right", "top", "bottom")}
    template = SimpleDocTemplate(str(path), pagesize=size, **edges)
    template.build(story, onFirstPage=margins, onLaterPages=margins)
    return path


def word(folder, *blocks):
    """A string is a paragraph, a list is a table, and a function edits the document."""
    document = docx.Document()
    for block in blocks:
        if callable(block):
            block(document)
        elif isinstance(block, str):
            document.add_paragraph(block)
        else:
            grid = document.add_table(0, max(map(len, block)))
            for row in block:
                cells = grid.add_row().cells
                for cell, words in zip(cells, row, strict=False):
                    cell.text = words
                if len(row) == 1:
                    cells[0].merge(cells[-1])
    path = folder / "record.docx"
    document.save(path)
    return path


def read(path, **options):
    (examination,) = examine(path, **options)
    return examination


def scanned(typed, unsure=(), **page):
    """Typed text as OCR gives it: a line for each stretch between wide gaps."""
    lines = []
    for row, printed in enumerate(typed.splitlines()):
        for chunk in re.finditer(r"\S+(?: \S+)*", printed):
            left, top = 40 + 6 * chunk.start(), 80 + 13 * row
            words = tuple(
                Word(*w.span(), left + 6 * w.start(), left + 6 * w.end(), 1 - (w[0] in unsure) / 2)
                for w in re.finditer(r"\S+", chunk[0])
            )
            box = Box(left, top, words[-1].right, top + 10)
            lines.append(
                PageLine(number=len(lines) + 1, text=chunk[0], box=box, size=10, words=words)
            )
    first = Page(number=1, origin=Origin.OCR, width=900, height=900)
    others = [Page(number=2, origin=Origin.OCR, width=900, height=900, **page)] if page else []
    return Document(pages=(first, *others), lines=tuple(lines))


def with_remarks(rows=s.ROWS):
    return [row._replace(remarks=REMARK if row.number in "23" else "") for row in rows]
