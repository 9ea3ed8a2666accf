"""Lines of text as the tables they might be."""

import csv
import re

from titlechain.evidence.source import Sheet

_DELIMITERS = "\t|;,"
_BOX_BARS = str.maketrans("│┃║", "|||")


def delimited_sheets(lines: tuple[str, ...]) -> tuple[Sheet, ...]:
    """One reading for each delimiter in use. The reader keeps the one whose headings it knows."""
    sheets = []
    top = _plain_bars("\n".join(lines[:400]))
    for delimiter in _DELIMITERS:
        if top.count(delimiter) < 2:
            continue
        bars = [_plain_bars(line) for line in lines] if delimiter == "|" else lines
        if sum(delimiter in line for line in bars[:400]) < 2:
            continue
        # Bars frame typed tables, where a quotation mark is only a ditto mark.
        quoted = delimiter != "|" or any(
            re.search(r'\|"[^"|]{2,}"(?:\||$)', line) for line in bars[:400]
        )
        reader = csv.reader(
            (line + "\n" for line in bars),
            delimiter=delimiter,
            skipinitialspace=True,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        try:
            sheets.append(Sheet(None, tuple(tuple(row) for row in reader)))
        except csv.Error:
            continue
    if " / " in top and sum(line.count(" / ") > 3 for line in lines[:400]) > 1:
        sheets.append(
            Sheet(None, tuple(tuple(re.split(r"(?<= )/(?= |$)", line)) for line in lines))
        )
    return tuple(sheets)


def _plain_bars(text: str) -> str:
    return text if text.isascii() else text.translate(_BOX_BARS)
