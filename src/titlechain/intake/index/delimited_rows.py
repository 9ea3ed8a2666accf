"""Delimited lines as rows, so that one damaged line never swallows those after it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator

LONGEST_LINE = 100_000
_MOST_LINES_IN_A_ROW = 200


def delimited_rows(lines: Iterable[str], delimiter: str, width: int) -> Iterator[list[str]]:
    """`width` is the table's number of columns, or 0 while that is not known."""
    source = iter(lines)
    ahead: deque[str] = deque()
    dialect = csv.reader((), delimiter=delimiter, skipinitialspace=True, strict=True).dialect
    while line := ahead.popleft() if ahead else next(source, ""):
        if len(line) > LONGEST_LINE:
            yield line[:LONGEST_LINE].split(delimiter, 200)
        elif '"' not in line:
            yield line.rstrip("\r\n").split(delimiter)
        else:
            try:
                yield next(csv.reader((line,), dialect))
            except csv.Error:
                wrapped = _wrapped(line, ahead, source, delimiter, width)
                yield wrapped or _leniently(line.rstrip("\r\n"), delimiter, width)


def _wrapped(
    line: str, ahead: deque[str], source: Iterator[str], delimiter: str, width: int
) -> list[str] | None:
    """A row with line breaks in a quoted cell. Takes its other lines from `ahead`."""
    quotes, taken = line.count('"'), 0
    while quotes % 2 and taken < _MOST_LINES_IN_A_ROW:
        if taken == len(ahead):
            if not (following := next(source, "")):
                return None
            ahead.append(following)
        quotes += ahead[taken].count('"')
        taken += 1
    lines = [line, *list(ahead)[:taken]]
    try:
        [row] = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return None
    # Two stray quotation marks can pair up around whole rows.
    swallows = width > 3 and all(text.count(delimiter) >= width - 1 for text in lines)
    if swallows or sum(map(len, lines)) > LONGEST_LINE or (width and len(row) != width):
        return None
    for _ in range(taken):
        ahead.popleft()
    return row


def _leniently(line: str, delimiter: str, width: int) -> list[str]:
    try:
        row = next(csv.reader((line,), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        row = []
    return row if len(row) == width else line.split(delimiter)
