"""Lines of text as the tables they might be."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from titlechain.evidence.source import Sheet
from titlechain.intake.limits import MAX_CELLS, over_the_limit

_DELIMITERS = "\t|;,^~"
_BOX_BARS = str.maketrans("│┃║", "|||")
_SAMPLE = 400  # lines
_WIDE = 100  # columns
_ONE_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"[,;\t]*')


def delimited_sheets(lines: tuple[str, ...], file: str) -> tuple[Sheet, ...]:
    """One reading for each delimiter in use. The reader keeps the one whose headings it knows."""
    sheets = []
    top = _plain_bars("\n".join(lines[:_SAMPLE]))
    for delimiter in _DELIMITERS:
        if top.count(delimiter) < 2:
            continue
        bars = [_plain_bars(line) for line in lines] if delimiter == "|" else lines
        if sum(delimiter in line for line in bars[:_SAMPLE]) < 2:
            continue
        try:
            sheets.append(_sheet(_rows(bars, delimiter, top), file))
        except csv.Error:
            continue
    if " / " in top and sum(line.count(" / ") > 3 for line in lines[:_SAMPLE]) > 1:
        sheets.append(_sheet((re.split(r"(?<= )/(?= |$)", line) for line in lines), file))
    return tuple(sheets)


def _sheet(rows: Iterable[list[str]], file: str) -> Sheet:
    kept, cells = [], 0
    for row in rows:
        if len(row) > _WIDE and not any(row[_WIDE:]):
            del row[_WIDE:]  # Excel writes out every column that was ever formatted
        cells += len(row)
        if cells > MAX_CELLS:
            raise over_the_limit(file, f"{MAX_CELLS:,} cells")
        kept.append(tuple(row))
    return Sheet(None, tuple(kept))


def _rows(lines: Sequence[str], delimiter: str, top: str) -> Iterator[list[str]]:
    # Bars frame typed tables, where a quotation mark is only a ditto mark.
    quoted = delimiter != "|" or re.search(r'(?m)\|"[^"|]{2,}"(?:\||$)', top)
    quote = "'" if top.count(f"'{delimiter}'") > 3 + top.count('"') else '"'
    read = partial(
        csv.reader,
        delimiter=delimiter,
        skipinitialspace=True,
        quotechar=quote,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        escapechar="\\" if f"\\{delimiter} " in top else None,
    )
    lines = _out_of_one_cell(lines, delimiter) if '"' in top else lines
    reader = read(line + "\n" for line in lines)
    start = width = 0
    for row in reader:
        own, start = lines[start : reader.line_num], reader.line_num
        if (
            width
            and len(own) > 1
            and (_swallows_rows(row, delimiter, width) or _all_full(own, delimiter, width))
        ):
            for line in own:
                [alone] = read([line])
                yield alone if len(alone) == width else line.split(delimiter)
            continue
        if not width and sum(map(bool, row)) > 3:
            width = len(row)
        yield _rejoined(own[0], row, delimiter, width) if 0 < width < len(row) else row


def _out_of_one_cell(lines: Sequence[str], delimiter: str) -> Sequence[str]:
    """A spreadsheet that opened the file with another separator saves each row as one cell."""
    wide = [line for line in lines[:_SAMPLE] if line.count(delimiter) > 3 and line.strip(delimiter)]
    cells = [_ONE_QUOTED_CELL.fullmatch(line) for line in wide if '"' in line]
    if sum(bool(cell and cell[1].count(delimiter) > 3) for cell in cells) * 2 <= len(
        cells
    ) or not any(
        cell and re.search(rf"(?:\S{re.escape(delimiter)}[^\s\d].*?){{2}}", cell[1])
        for cell in cells
    ):
        return lines
    return [
        cell[1].replace('""', '"') if (cell := _ONE_QUOTED_CELL.fullmatch(line)) else line
        for line in lines
    ]


def _all_full(lines: Sequence[str], delimiter: str, width: int) -> bool:
    """Two stray quotation marks, such as ditto marks, can pair up from one row to the next."""
    return all(line.count(delimiter) >= width - 1 for line in lines)


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """After a stray quotation mark, whole rows land in one cell."""
    return any(
        "\n" in cell and cell.count(delimiter) - cell.count(f"{delimiter} ") >= width - 2
        for cell in row
    )


def _rejoined(line: str, row: list[str], delimiter: str, width: int) -> list[str]:
    """In a row that is too long, an unquoted comma before a space may be punctuation."""
    tight = re.split(rf"{re.escape(delimiter)}(?! )", line)
    return tight if len(tight) == width and '"' not in line else row


def _plain_bars(text: str) -> str:
    return text if text.isascii() else text.translate(_BOX_BARS)
