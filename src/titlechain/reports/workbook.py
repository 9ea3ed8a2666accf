"""The report as an Excel workbook, whose Runsheet sheet can be edited and examined again."""

import io
import textwrap
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

import xlsxwriter

from titlechain.record.examination import Examination
from titlechain.reports import palette
from titlechain.reports.content import decided, defects, instruments, interests, scope
from titlechain.reports.content.table import Column, Row, Table

_SHEETS: dict[str, Callable[[Examination], Table]] = {
    "Ownership": interests.ownership,
    "Claims": interests.claims,
    "Revenue": interests.revenue,
    "Liens and leases": interests.encumbrances,
    "Requirements": defects.requirements,
    "Open questions": defects.holds,
    "Breaks": defects.breaks,
    "Decisions": decided.decisions,
    "Names joined": defects.joins,
    "Findings": defects.findings,
}
_FONT = {"font_name": "Arial", "font_size": 10}
_HEADING = {"bold": True, "indent": 1, "font_color": palette.WHITE, "bg_color": palette.NAVY}
_TITLE = {"bold": True, "font_size": 14, "font_color": palette.NAVY}
_CELL = {"text_wrap": True, "indent": 1, "bottom": 1, "bottom_color": palette.RULE}
_MARKS: dict[str, dict[str, object]] = {
    "plain": {},
    "total": {"bold": True, "bg_color": palette.SHADE},
    "attention": {"bg_color": palette.ATTENTION},
}
_TALLEST_ROW = 409.0  # Excel's limit
_MOST_FROZEN_ROWS = 16  # any more would fill a laptop's screen and stop it scrolling


def render(examinations: Sequence[Examination]) -> bytes:
    output = io.BytesIO()
    book = _Book(output, scope.report_title(examinations))
    _summary(book, examinations)
    for number, (first, table) in enumerate(instruments.record_runsheets(examinations), 1):
        _runsheet(book, "Runsheet" if number == 1 else f"Runsheet {number}", first, table)
    for name, section in _SHEETS.items():
        table = _combined(section, examinations).trimmed()
        if table.worth_showing:
            _section(book, name, table, examinations)
    book.close()
    return output.getvalue()


class _Book:
    """Writes every cell with a stated type, so that no text becomes a formula, link or date."""

    def __init__(self, output: io.BytesIO, title: str) -> None:
        self._book = xlsxwriter.Workbook(
            output, {"in_memory": True, "default_format_properties": _FONT}
        )
        # The default is the present time, which would make every run's bytes differ.
        self._book.set_properties({"title": title[:255], "created": datetime(2000, 1, 1)})
        self._formats: dict[str, Any] = {}

    def sheet(self, name: str) -> Any:
        sheet = self._book.add_worksheet(name)
        sheet.set_paper(1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(0.5, 0.5, 0.6, 0.75)
        sheet.set_footer(f"&L&8{scope.NOTICE}&R&8&A, page &P of &N", {"scale_with_doc": False})
        sheet.hide_gridlines(2)
        sheet.ignore_errors({"number_stored_as_text": "A1:Z1048576"})
        return sheet

    def text(self, sheet: Any, row: int, column: int, text: str, **style: object) -> None:
        # Excel shows #### for a long string in the Text format; a short one needs that format
        # so that a retyped 1/2 stays a fraction.
        cell_format = self._format(style if len(text) > 255 else {**style, "num_format": "@"})
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # XlsxWriter would take it for its own rich-text XML and not escape it
        if text:
            sheet.write_string(row, column, text, cell_format)
        else:
            sheet.write_blank(row, column, None, cell_format)

    def table(self, sheet: Any, top: int, table: Table) -> None:
        widths = [column.width + 3 for column in table.columns]
        headings = Row(tuple(column.heading for column in table.columns))
        for at, row in enumerate([headings, *table.rows], top):
            sheet.set_row(at, max(map(_height, row.cells, widths)))
        for index, column in enumerate(table.columns):
            align = "left" if column.kind == "text" else "right"
            sheet.set_column(index, index, widths[index])
            self.text(sheet, top, index, column.heading, text_wrap=True, align=align, **_HEADING)
            for at, row in enumerate(table.rows, top + 1):
                cell, style = row.cells[index], {**_CELL, **_MARKS[row.mark], "align": align}
                if column.kind == "number" and cell:
                    places = len(cell.partition(".")[2])
                    style["num_format"] = f"0.{'0' * places}" if places else "0"
                    sheet.write_number(at, index, float(cell), self._format(style))
                else:
                    self.text(sheet, at, index, cell, **style)

    def close(self) -> None:
        self._book.close()

    def _format(self, style: dict[str, object]) -> Any:
        key = repr(style)
        if key not in self._formats:
            self._formats[key] = self._book.add_format({"valign": "top", **style})
        return self._formats[key]


def _height(text: str, width: int) -> float:
    """Previewers and LibreOffice do not fit a row to its wrapped text, so each gets a height."""
    lines = sum(len(textwrap.wrap(line, width - 2)) or 1 for line in text.splitlines())
    return min(13.0 * max(lines, 1) + 4, _TALLEST_ROW)


def _summary(book: _Book, examinations: Sequence[Examination]) -> None:
    sheet = book.sheet("Summary")
    book.text(sheet, 0, 0, scope.TITLE, **_TITLE)
    book.text(sheet, 1, 0, scope.NOTICE, italic=True)
    sheet.set_row(0, 22)
    row = 3
    if len(examinations) > 1:
        book.table(sheet, row, scope.summary(examinations))
        row += len(examinations) + 2
    else:
        sheet.set_column(0, 0, 22)
    sheet.set_column(1, 1, 64)
    for examination in examinations:
        book.text(sheet, row, 0, "Verdict", **_HEADING)
        book.text(sheet, row, 1, scope.verdict_label(examination), **_HEADING)
        lines = [("Result", scope.verdict_sentence(examination)), *scope.facts(examination)]
        for at, (label, value) in enumerate(lines, row + 1):
            sheet.set_row(at, _height(value, 64))
            book.text(sheet, at, 0, label, bold=True, **_CELL)
            book.text(sheet, at, 1, value, **_CELL)
        row += len(lines) + 2


def _runsheet(book: _Book, name: str, examination: Examination, table: Table) -> None:
    """Only the caption and the table: anything else would be read back as part of the record."""
    sheet = book.sheet(name)
    for row, (label, value) in enumerate(examination.caption_rows):
        book.text(sheet, row, 0, label, bold=True, indent=1, align="left")
        book.text(sheet, row, 1, value, indent=1, align="left")
    top = len(examination.caption_rows) + 1
    book.table(sheet, top, table)
    labels = [len(label) + 3 for label, _ in examination.caption_rows]
    sheet.set_column(0, 0, min(max([8, *labels]), 24))
    sheet.autofilter(top, 0, top + len(table.rows), len(table.columns) - 1)
    sheet.repeat_rows(top)
    if top < _MOST_FROZEN_ROWS:
        sheet.freeze_panes(top + 1, 0)


def _section(book: _Book, name: str, table: Table, examinations: Sequence[Examination]) -> None:
    sheet = book.sheet(name)
    title, first = table.title, examinations[0]
    if len(examinations) == 1:
        title = f"{scope.marked(title, first)}: {scope.tract_name(first)}"
    book.text(sheet, 0, 0, title, **_TITLE)
    book.text(sheet, 1, 0, table.note, font_size=9, font_color=palette.MUTED)
    book.table(sheet, 2, table)
    if not table.rows:
        book.text(sheet, 3, 0, table.if_empty)
    sheet.set_row(0, 22)
    sheet.repeat_rows(0, 2)
    sheet.freeze_panes(3, 0)


def _combined(
    section: Callable[[Examination], Table], examinations: Sequence[Examination]
) -> Table:
    """One table for all tracts, so that it can be sorted and filtered."""
    tables = [section(examination) for examination in examinations]
    if len(tables) == 1:
        return tables[0]
    rows = [
        Row((scope.marked(scope.tract_name(examination), examination), *row.cells), row.mark)
        for examination, table in zip(examinations, tables, strict=True)
        for row in table.rows
    ]
    columns = (Column("Tract", 28), *tables[0].columns)
    note = max((table.note for table in tables), key=len)
    return Table(tables[0].title, columns, rows, note, tables[0].if_empty)
