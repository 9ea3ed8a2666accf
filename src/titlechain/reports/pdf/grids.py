"""Tables for the PDF. Cells are wrapped here and drawn as plain strings, never parsed as markup."""

from typing import Any

from reportlab.platypus import LongTable

from titlechain.reports import palette, typeface
from titlechain.reports.content.table import Row, Table

_PADDING = 4.0
_LINES_IN_A_SLICE = 14  # a page can break between slices, so no cell is ever too tall
_FILLS = {"total": palette.SHADE, "attention": palette.ATTENTION}


def grid(table: Table, width: float, size: float, only: int | None = None) -> LongTable:
    """`only` keeps that many rows, and of each its first slice, to measure how a table starts."""
    widths = _widths(table, width, size)
    heading = Row(tuple(column.heading for column in table.columns))
    data = _slices(heading, widths, size, bold=True)
    style = _base_style(size)
    style += [
        ("BACKGROUND", (0, 0), (-1, 0), palette.NAVY),
        ("TEXTCOLOR", (0, 0), (-1, 0), palette.WHITE),
        ("FONTNAME", (0, 0), (-1, 0), typeface.BOLD),
        ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
    ]
    for index, column in enumerate(table.columns):
        if column.kind != "text":
            style.append(("ALIGN", (index, 0), (index, -1), "RIGHT"))
    for row in table.rows[:only]:
        first = len(data)
        data += _slices(row, widths, size, bold=row.mark == "total")[:only]
        last = len(data) - 1
        style.append(("LINEBELOW", (0, last), (-1, last), 0.4, palette.RULE))
        if last > first:
            style.append(("BOTTOMPADDING", (0, first), (-1, last - 1), 0))
            style.append(("TOPPADDING", (0, first + 1), (-1, last), 0))
        if row.mark in _FILLS:
            style.append(("BACKGROUND", (0, first), (-1, last), _FILLS[row.mark]))
        if row.mark == "total":
            style.append(("FONTNAME", (0, first), (-1, last), typeface.BOLD))
            style.append(("NOSPLIT", (0, first - 1), (-1, first)))  # a total never opens a page
    return LongTable(data, widths, style=style, repeatRows=1, hAlign="LEFT")


def fact_grid(facts: list[tuple[str, str]], width: float) -> LongTable:
    """Labels and values, two pairs to a line."""
    half = (len(facts) + 1) // 2
    widths = [share * width for share in (0.15, 0.35, 0.16, 0.34)]
    data: list[list[str]] = []
    style = _base_style(7.5)
    for left, right in zip(facts[:half], [*facts[half:], ("", "")], strict=False):
        data += _slices(Row((*left, *right)), widths, 7.5, bold=False)
        style.append(("LINEBELOW", (0, len(data) - 1), (-1, len(data) - 1), 0.4, palette.RULE))
    style += [("TEXTCOLOR", (index, 0), (index, -1), palette.MUTED) for index in (0, 2)]
    return LongTable(data, widths, style=style, hAlign="LEFT")


def _base_style(size: float) -> list[Any]:
    whole = ((0, 0), (-1, -1))
    return [
        ("FONT", *whole, typeface.REGULAR, size, size * 1.3),
        ("TEXTCOLOR", *whole, palette.INK),
        ("VALIGN", *whole, "TOP"),
        *((f"{side}PADDING", *whole, _PADDING) for side in ("LEFT", "RIGHT")),
        *((f"{side}PADDING", *whole, 2.5) for side in ("TOP", "BOTTOM")),
    ]


def _widths(table: Table, total: float, size: float) -> list[float]:
    """Every column first gets its longest word, so that no figure or date is cut in two."""
    least, wanted = [], []
    for index, column in enumerate(table.columns):
        texts = [(row.cells[index], row.mark == "total") for row in table.rows]
        words = {(w, bold) for text, bold in [*texts, (column.heading, True)] for w in text.split()}
        word = max(typeface.width(text, size, bold) for text, bold in words)
        line = max(typeface.width(text[:200], size, bold) for text, bold in texts)
        least.append(min(word, total / 6) + 2 * _PADDING + 0.5)
        wanted.append(max(min(line, column.width * size * 0.75) + 2 * _PADDING + 0.5, least[-1]))
    if not sum(least) < total < sum(wanted):
        basis = least if total <= sum(least) else wanted
        return [width * total / sum(basis) for width in basis]
    stretch = (total - sum(least)) / (sum(wanted) - sum(least))
    return [low + (high - low) * stretch for low, high in zip(least, wanted, strict=True)]


def _slices(row: Row, widths: list[float], size: float, bold: bool) -> list[list[str]]:
    cells = [
        typeface.wrap(typeface.printable(cell), width - 2 * _PADDING, size, bold)
        for cell, width in zip(row.cells, widths, strict=True)
    ]
    return [
        ["\n".join(lines[start : start + _LINES_IN_A_SLICE]) for lines in cells]
        for start in range(0, max(1, *map(len, cells)), _LINES_IN_A_SLICE)
    ]
