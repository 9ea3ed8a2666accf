"""What goes on the PDF's pages, in order."""

import io
from collections.abc import Iterator, Sequence
from html import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    KeepTogether,
    NextPageTemplate,
    PageBreak,
    Paragraph,
    Spacer,
)

from titlechain.record.examination import Examination
from titlechain.reports import palette, typeface
from titlechain.reports.content import instruments, outline, scope
from titlechain.reports.content.table import Table
from titlechain.reports.flowchart import symbols
from titlechain.reports.flowchart.layout import lay_out
from titlechain.reports.pdf import pages
from titlechain.reports.pdf.figure import Figure
from titlechain.reports.pdf.grids import fact_grid, grid

_MISSING_CHARACTERS = (
    "This PDF's font lacks some characters in the record. Such a letter is printed without its "
    "accents, or as its Unicode number in brackets. The HTML and Excel reports spell it exactly."
)
_WIDTH = pages.UPRIGHT_WIDTH
_FIGURE_HEIGHT = pages.UPRIGHT_HEIGHT - 60  # less its heading and key


def render(examinations: Sequence[Examination]) -> bytes:
    story: list[Flowable] = []
    if len(examinations) > 1:
        story += [pages.Subject("Summary"), _text(scope.TITLE, 18, True, palette.NAVY)]
        story += [_note(scope.NOTICE), *_section(scope.summary(examinations), _WIDTH)]
    firsts = outline.first_of_record(examinations)
    for position, examination in enumerate(examinations):
        if story:
            story += [NextPageTemplate(pages.UPRIGHT), PageBreak()]
        story += _tract(examination)
        if firsts[position] == position:
            story += [NextPageTemplate(pages.TURNED), PageBreak()]
            story += _section(instruments.runsheet(examination).trimmed(), pages.TURNED_WIDTH)
        else:
            story += [Spacer(0, 8), _note(outline.shared_runsheet(examinations[firsts[position]]))]
    output = io.BytesIO()
    pages.Document(output, scope.report_title(examinations)).build(story)
    return output.getvalue()


def _tract(examination: Examination) -> Iterator[Flowable]:
    name, verdict = scope.tract_name(examination), scope.verdict_label(examination)
    tables, facts = outline.sections(examination), scope.facts(examination)
    yield pages.Subject(name, verdict)
    yield _text(scope.TITLE, 18, True, palette.NAVY)
    yield _text(name, 11)
    yield Spacer(0, 8)
    yield _text(verdict, 13, True, palette.VERDICTS[examination.verdict])
    yield _text(scope.verdict_sentence(examination), 9)
    yield Spacer(0, 6)
    yield fact_grid(facts, _WIDTH)
    yield Spacer(0, 6)
    yield _note(scope.NOTICE)
    rows = [
        row.cells for table in (*tables, instruments.runsheet(examination)) for row in table.rows
    ]
    if typeface.loses_characters(" ".join(" ".join(cells) for cells in (*rows, *facts))):
        yield _note(_MISSING_CHARACTERS)
    for table in tables:
        yield from _section(table, _WIDTH)
    yield from _flowchart(examination)


def _section(table: Table, width: float) -> Iterator[Flowable]:
    size = 6.5 if len(table.columns) > 8 else 7
    body = grid(table, width, size) if table.rows else _text(table.if_empty, 8)
    head = [_heading(table.title), *([_note(table.note)] if table.note and table.rows else [])]
    # Room for the heading and the first row, so that a heading never ends a page.
    first = grid(table, width, size, only=1) if table.rows else body
    yield CondPageBreak(
        24 + sum(part.wrap(width, pages.UPRIGHT_HEIGHT)[1] for part in (*head, first))
    )
    yield from head
    yield body


def _flowchart(examination: Examination) -> Iterator[Flowable]:
    sheets = lay_out(examination, (_WIDTH, _FIGURE_HEIGHT), typeface.printable)
    for number, sheet in enumerate(sheets, 1):
        part = f", sheet {number} of {len(sheets)}" if len(sheets) > 1 else ""
        heading = _heading(scope.marked(f"Flowchart{part}", examination))
        key = Figure(symbols.key(), _WIDTH)
        yield KeepTogether([heading, key, Spacer(0, 4), Figure(sheet, _WIDTH)])


def _heading(text: str) -> Paragraph:
    return _text(text, 11, True, palette.NAVY, before=14)


def _note(text: str) -> Paragraph:
    return _text(text, 7, colour=palette.MUTED)


def _text(
    text: str, size: float, bold: bool = False, colour: str = palette.INK, before: float = 0
) -> Paragraph:
    style = ParagraphStyle(
        "text",
        fontName=typeface.BOLD if bold else typeface.REGULAR,
        fontSize=size,
        leading=size * 1.3,
        textColor=HexColor(colour),
        spaceBefore=before,
        spaceAfter=3,
    )
    return Paragraph(escape(typeface.printable(text), quote=False), style)
