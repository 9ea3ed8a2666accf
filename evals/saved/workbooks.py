"""A runsheet saved again as an xlsx workbook."""

import io
from collections.abc import Callable, Iterable
from itertools import groupby

import xlsxwriter

from evals.saved.delimited import TITLES
from evals.saved.runsheet import Rows, Runsheet, as_excel_reads

Area = tuple[int, int, int, int]  # first row and column, then last


def saved(sheets: dict[str, Rows], merged: Iterable[Area] = (), **options: bool) -> bytes:
    """The merged areas are on the first sheet. Each keeps only its first cell, as in Excel."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(
        content, {"default_date_format": "d-mmm", "in_memory": True, **options}
    ) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            for top, left, bottom, right in merged:
                sheet.merge_range(top, left, bottom, right, "", book.add_format())
                sheet.write(top, left, rows[top][left])
            merged = ()
    return content.getvalue()


def _one(sheet: Runsheet, merged: Iterable[Area] = (), **options: bool) -> bytes:
    return saved({"Runsheet": sheet.rows}, merged, **options)


def _typed(sheet: Runsheet) -> Runsheet:
    return sheet.dates(lambda day: day).shares(float).whole_numbers(int)


def _repeats_merged(sheet: Runsheet) -> bytes:
    """A value that the next row repeats is shown once, down both."""
    areas = []
    for column in range(len(sheet.headings)):
        top = len(sheet.above) + 1
        for value, run in groupby(row[column] for row in sheet.body):
            height = len(list(run))
            areas += [(top, column, top + height - 1, column)] if value and height > 1 else []
            top += height
    return _one(sheet, areas)


def _two_rows_each(sheet: Runsheet) -> bytes:
    """Every cell but the last is two rows high, and the last one's text takes both."""
    body, last = [], len(sheet.headings) - 1
    for *cells, remarks in sheet.body:
        words = remarks.split()
        body += [[*cells, " ".join(words[:4])], [*[""] * last, " ".join(words[4:])]]
    tops = range(len(sheet.above) + 1, len(sheet.above) + 1 + len(body), 2)
    return _one(sheet.with_body(body), [(r, c, r + 1, c) for r in tops for c in range(last)])


def _two_columns_each(sheet: Runsheet) -> bytes:
    rows = [[part for cell in row for part in (cell, "")] for row in sheet.rows]
    areas = [(r, c, r, c + 1) for r, row in enumerate(rows) for c in range(0, len(row), 2)]
    return saved({"Runsheet": rows}, areas)


def _equal_dates_merged(sheet: Runsheet) -> bytes:
    """Equal neighbours in a row are shown once, across both."""
    areas = [
        (r, c, r, c + 1)
        for r, row in enumerate(sheet.rows)
        for c in range(len(row) - 1)
        if row[c] and row[c] == row[c + 1]
    ]
    return _one(sheet, areas)


def _banded(sheet: Runsheet) -> bytes:
    """A heading over both parties, with the other headings two rows high."""
    top, at = len(sheet.above), sheet.headings.index("Grantor")
    upper = [*sheet.headings[:at], "Parties", "", *sheet.headings[at + 2 :]]
    lower = [*[""] * at, "Grantor", "Grantee"]
    areas = [(top, c, top + 1, c) for c in range(len(upper)) if c not in (at, at + 1)]
    rows = [*sheet.above, upper, lower, *sheet.body]
    return saved({"Runsheet": rows}, [*areas, (top, at, top, at + 1)])


def _remarks_beneath(sheet: Runsheet) -> bytes:
    rows, areas = [*sheet.above, sheet.headings[:-1]], []
    for *cells, remarks in sheet.body:
        rows += [cells, [remarks]] if remarks else [cells]
        areas += [(len(rows) - 1, 0, len(rows) - 1, len(cells) - 1)] if remarks else []
    return saved({"Runsheet": rows}, areas)


def _halves(sheet: Runsheet, repeated: Rows) -> bytes:
    half = (len(sheet.body) + 1) // 2
    first = sheet.with_body(sheet.body[:half]).rows
    return saved({"Page 1": first, "Page 2": [*repeated, *sheet.body[half:]]})


_INVOICE = [["Invoice"], ["Courthouse days", 3], ["Mileage", 212]]
WAYS: dict[str, Callable[[Runsheet], bytes]] = {
    "xlsx text": _one,
    "xlsx typed": lambda s: _one(_typed(s)),
    "xlsx of 1904": lambda s: _one(_typed(s), date_1904=True),
    "xlsx shares as dates": lambda s: _one(s.shares(as_excel_reads)),
    "xlsx offset": lambda s: saved({"S": [[], [], *(["", "", *row] for row in s.rows)]}),
    "xlsx merged titles": lambda s: _one(s.with_titles(*TITLES), [(r, 0, r, 8) for r in range(3)]),
    "xlsx merged repeats": _repeats_merged,
    "xlsx merged rows": _two_rows_each,
    "xlsx merged columns": _two_columns_each,
    "xlsx merged neighbours": _equal_dates_merged,
    "xlsx merged headings": _banded,
    "xlsx merged remarks": _remarks_beneath,
    "xlsx other sheets": lambda s: saved({"Invoice": _INVOICE, "Runsheet": s.rows, "Spare": []}),
    "xlsx cover": lambda s: saved({"Cover": s.above, "Runsheet": [s.headings, *s.body]}),
    "xlsx cover last": lambda s: saved({"Runsheet": [s.headings, *s.body], "Sheet2": s.above}),
    "xlsx two pages": lambda s: _halves(s, [*s.above, s.headings]),
    "xlsx headings only": lambda s: _halves(s, [s.headings]),
    "xlsx no second headings": lambda s: _halves(s, []),
    "xlsx sheet copied": lambda s: saved({"Runsheet": s.rows, "Runsheet (2)": s.rows}),
}
