"""A runsheet saved again as delimited text."""

import csv
import io
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from evals.saved.runsheet import Rows, Runsheet, as_excel_reads, serial

TITLES = (["Harlow Land Services, LLC"], ["MINERAL RUNSHEET"], ["Prepared 3/14/2021 by J.T."], [])


def saved(rows: Rows, encoding: str = "utf-8", **dialect: Any) -> bytes:
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue().encode(encoding)


def _padded(rows: Rows, extra: int = 0) -> Rows:
    width = max(map(len, rows)) + extra
    return [[*row, *[""] * (width - len(row))] for row in rows]


def _spilled(sheet: Runsheet, width: int) -> Runsheet:
    """The last column's text goes on in the rows below."""
    body = []
    for *cells, last in sheet.body:
        first, *rest = textwrap.wrap(last, width, break_on_hyphens=False) or [""]
        body += [[*cells, first], *([*[""] * len(cells), line] for line in rest)]
    return sheet.with_body(body)


def _paged(sheet: Runsheet, *furniture: list[str]) -> Rows:
    body = [
        line
        for n, row in enumerate(sheet.body)
        for line in ([*furniture, row] if n and n % 2 == 0 else [row])
    ]
    return sheet.with_body(body).rows


def _aligned(sheet: Runsheet) -> bytes:
    table = [sheet.headings, *sheet.body]
    widths = [max(map(len, column)) + 3 for column in zip_longest(*table, fillvalue="")]
    lines = ["".join(map(str.ljust, row, widths)).rstrip() for row in table]
    return "\n".join([*("   ".join(row) for row in sheet.above), *lines]).encode()


def _dittoed(sheet: Runsheet) -> Runsheet:
    pairs = zip(sheet.body, [[], *sheet.body], strict=False)
    return sheet.with_body(
        [['"' if a and a == b else a for a, b in zip_longest(row, above)] for row, above in pairs]
    )


def _cells(change: Callable[[str], str], **dialect: Any) -> Callable[[Runsheet], bytes]:
    return lambda sheet: saved(sheet.each(change).rows, **dialect)


def _dated(form: str) -> Callable[[Runsheet], bytes]:
    return lambda sheet: saved(sheet.dates(lambda day: day.strftime(form)).rows)


_DATE_FORMS = (
    *("%Y-%m-%d", "%Y-%m-%d 00:00:00", "%m/%d/%Y 12:00:00 AM", "%m/%d/%Y 0:00", "%m-%d-%Y"),
    *("%d-%b-%Y", "%d.%m.%Y", "%d/%m/%Y", "%Y%m%d", "%Y/%m/%d", "%B %d, %Y", "%A, %B %d, %Y"),
    *("%m/%d/%y", "%d-%b-%y", "%m.%d.%Y", "%Y-%m-%dT00:00:00.000Z", "'%m/%d/%Y", "%m%d%Y"),
)
WAYS: dict[str, Callable[[Runsheet], bytes]] = {
    "semicolons": lambda s: saved(s.rows, delimiter=";"),
    "tabs": lambda s: saved(s.rows, delimiter="\t"),
    "bars": lambda s: saved(s.rows, delimiter="|"),
    "carets": lambda s: saved(s.rows, delimiter="^"),
    "tildes": lambda s: saved(s.rows, delimiter="~"),
    "sep line": lambda s: b"sep=;\r\n" + saved(s.rows, delimiter=";"),
    "all quoted": lambda s: saved(s.rows, quoting=csv.QUOTE_ALL),
    "bars all quoted": lambda s: saved(s.rows, quoting=csv.QUOTE_ALL, delimiter="|"),
    "single quotes": lambda s: saved(s.rows, quoting=csv.QUOTE_ALL, quotechar="'"),
    "never quoted": lambda s: "\n".join(map(",".join, s.rows)).encode(),
    "stray quote": lambda s: re.sub(rb"(?m),$", b',"see file', saved(s.rows), count=1),
    "backslashes": lambda s: saved(s.rows, quoting=csv.QUOTE_NONE, escapechar="\\"),
    "rows quoted whole": lambda s: saved([[row] for row in saved(s.rows).decode().splitlines()]),
    "formula quotes": lambda s: saved(s.whole_numbers(lambda n: f'="{n}"').rows),
    "carriage returns": lambda s: saved(s.rows, lineterminator="\r"),
    "doubled returns": lambda s: saved(s.rows, lineterminator="\r\r\n"),
    "unicode text": lambda s: saved(s.rows, "utf-16", delimiter="\t", lineterminator="\r\n"),
    "byte-order mark": lambda s: saved(s.rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "upper case": _cells(str.upper),
    "lower case": _cells(str.lower),
    "padded cells": _cells(lambda cell: f" {cell}  "),
    "hard spaces": _cells(lambda cell: cell.replace(" ", "\xa0"), encoding="cp1252"),
    "double spaces": _cells(lambda cell: cell.replace(" ", "  ")),
    "curly quotes": _cells(lambda cell: cell.replace("'", "’"), encoding="cp1252"),
    "Mac Roman": _cells(lambda cell: cell.replace("'", "’"), encoding="mac_roman"),
    "decoded wrongly": _cells(lambda c: re.sub(r"\b1/2\b(?!/)", "Â½", c).replace("'", "â€™")),
    "wrapped cells": _cells(lambda cell: textwrap.fill(cell, 24, break_on_hyphens=False)),
    "narrow cells": _cells(lambda cell: textwrap.fill(cell, 12, break_long_words=False)),
    **{
        f"blanks as {mark}": _cells(lambda cell, mark=mark: cell or mark)  # type: ignore[misc]
        for mark in ("-", "NULL", "NA", "nan", "None")
    },
    "blanks as N.A": _cells(lambda cell: cell or "#N/A"),
    **{f"dates {form.replace('/', '_')}": _dated(form) for form in _DATE_FORMS},
    "serial dates": lambda s: saved(s.dates(serial).rows),
    "serial decimals": lambda s: saved(s.dates(lambda day: f"{serial(day)}.00").rows),
    "floats": lambda s: saved(s.whole_numbers(float).rows),
    "two places": lambda s: saved(s.whole_numbers(lambda n: f"{n:.2f}").rows),
    "two places after a comma": lambda s: saved(s.whole_numbers(lambda n: f"{n},00").rows),
    "leading zeros": lambda s: saved(s.whole_numbers(lambda n: f"{n:04}").rows),
    "decimals": lambda s: saved(s.shares(float).rows),
    "percentages": lambda s: saved(s.shares(lambda x: f"{float(x):.4%}").rows),
    "decimal commas": lambda s: saved(
        s.shares(lambda x: str(float(x)).replace(".", ",")).rows, delimiter=";"
    ),
    "percent commas": lambda s: saved(
        s.shares(lambda x: f"{float(x * 100):.3f} %".replace(".", ",")).rows, delimiter=";"
    ),
    "commas in remarks": _cells(lambda cell: re.sub(r"(?<=\d)\.(?=\d+%)", ",", cell)),
    "scientific": lambda s: saved(s.shares(lambda x: f"{float(x):.4E}").rows),
    "mixed fractions": lambda s: saved(s.shares(lambda x: f"0 {x}" if x < 1 else "1").rows),
    "shares as dates": lambda s: saved(
        s.shares(as_excel_reads).each(lambda c: c if isinstance(c, str) else f"{c.day}-{c:%b}").rows
    ),
    "blank rows": lambda s: saved([line for row in s.rows for line in (row, [])]),
    "rows of commas": lambda s: saved(_padded([line for row in s.rows for line in (row, [])], 3)),
    "blank first columns": lambda s: saved([["", "", *row] for row in s.rows]),
    "blank columns": lambda s: saved([[x for cell in row for x in (cell, "")] for row in s.rows]),
    "short rows": lambda s: re.sub(rb",+\n", b"\n", saved(s.rows)),
    "titles": lambda s: saved(_padded(s.with_titles(*TITLES).rows)),
    "no gap": lambda s: saved([row for row in s.rows if row]),
    "caption below": lambda s: saved([s.headings, *s.body, [], *s.above]),
    "footer": lambda s: saved(
        [*s.rows, [], ["Prepared by J.T.", "", "3/14/2021"], ["Page 1 of 1"]]
    ),
    "columns reversed": lambda s: saved([*s.above, *(r[::-1] for r in [s.headings, *s.body])]),
    "row index": lambda s: saved(
        [*s.above, ["", *s.headings], *([n, *row] for n, row in enumerate(s.body, 1))]
    ),
    "snake headings": lambda s: saved(
        replace(s, headings=[re.sub(r"\W+", "_", h).upper() for h in s.headings]).rows
    ),
    "spilled remarks": lambda s: saved(_spilled(s, 30).rows),
    "ditto marks": lambda s: saved(_dittoed(s).rows),
    "repeated headings": lambda s: saved(_paged(s, s.headings)),
    "running heads": lambda s: saved(_paged(s, ["Page 2 of 3"], [], *s.above, s.headings)),
    "heads inside an entry": lambda s: saved(_paged(_spilled(s, 30), ["Page 2"], s.headings)),
    "footer inside an entry": lambda s: saved(
        _paged(_spilled(s, 30), [*[""] * (len(s.headings) - 1), "Page 2 of 3"], s.headings)
    ),
    "lined up": _aligned,
}
