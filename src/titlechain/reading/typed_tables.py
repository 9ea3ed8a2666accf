"""A table whose columns are lined up with spaces, as rows of cells."""

import re
from bisect import bisect_right
from itertools import pairwise

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.columns import Row
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.lines import Line

_WORD = re.compile(r"\S+")
_NOT_IN_HEADINGS = re.compile(r"\d\d|:")


def typed_rows(lines: list[Line], names: FieldNames) -> list[Row] | None:
    """None unless one line heads a grantor and a grantee column for the whole list."""
    headers = [n for n, line in enumerate(lines[:2000]) if _heading_starts(line, names)]
    if not headers or (
        len(headers) > 1
        and len(_heading_starts(lines[headers[0]], names)) < 6
        and _one_row_each(lines, headers)
    ):
        return None
    top = headers[0]
    starts = _heading_starts(lines[top], names)
    if top + 1 < len(lines) and len(
        ruled := re.findall(r"(?<![-=])[-=]{2,}", lines[top + 1].shape)
    ) == len(starts):
        starts = [match.start() for match in re.finditer(r"[-=]{2,}", lines[top + 1].shape)][
            : len(ruled)
        ]
    elif not any("\t" in line.shape for line in lines[top:]):
        starts = _widened(starts, lines[top:])
    headings = _cells(lines[top], starts)
    remarks = next(
        (n for n, cell in enumerate(headings) if names.field(cell.text) is Field.REMARKS), None
    )
    if remarks is None:
        remarks = len(headings)
        headings.append(lines[top].passage.cut(0, 0).reading_as("Remarks"))
    rows: list[Row] = [[line.passage.strip()] for line in lines[:top]]
    if (
        top
        and len(lines[top - 1].chunks()) > 1
        and all(names.listed(c.text) for c in _cells(lines[top - 1], starts) if c)
    ):
        rows[-1] = _cells(lines[top - 1], starts)
    rows.append(headings)
    running = False
    for number, line in enumerate(lines[top + 1 :], top + 1):
        if number in headers:
            continue
        running = not line.blank and _runs_across(line, starts, names, running)
        if running and (line.indent > starts[0] or not lines[number - 1].blank):
            label = re.match(r"\s*([\w' ]{1,20}):", line.shape)
            text = line.passage.cut(
                label.end() if label and names.listed(label[1]) is Field.REMARKS else 0
            ).strip()
            rows.append([*[EMPTY] * remarks, text])
        elif running:
            rows.append([line.passage.strip()])
        else:
            rows.append([] if line.blank else _cells(line, starts))
    return rows


def _heading_starts(line: Line, names: FieldNames) -> list[int]:
    if len(line.chunks()) < 2 or _NOT_IN_HEADINGS.search(line.shape):
        return []
    chunks: list[tuple[int, int]] = []
    for start, end in line.chunks():
        text = line.shape[start:end]
        words = text.split()
        if len(words) > 1 and all(map(names.listed, words)) and not names.listed(text):
            chunks += [word.span() for word in _WORD.finditer(line.shape, start, end)]
        else:
            chunks.append((start, end))
    if len(chunks) < 3:
        return []
    fields = [names.field(line.shape[start:end]) for start, end in chunks]
    sides = set(SIDES) <= set(fields) or Field.PARTIES in fields
    if not sides or sum(map(bool, fields)) < 0.6 * len(chunks):
        return []
    return [line.column(start) for start, _ in chunks]


def _one_row_each(lines: list[Line], headers: list[int]) -> bool:
    """Headings repeated above every entry are its labels, not a table's."""
    return all(
        sum(len(line.chunks()) > 2 and ":" not in line.shape for line in lines[a + 1 : b]) < 2
        or b - a < 6
        for a, b in pairwise(headers)
    )


def _widened(starts: list[int], lines: list[Line]) -> list[int]:
    """Move each start left to the gutter, since a heading may be centred over its column."""
    rows = [line for line in lines if len(line.chunks()) > 2 and not line.blank]
    widened = [0]
    for previous, start in pairwise(starts):
        position = start
        while (
            position > previous + 1
            and sum(row.shape[position - 1 : position].strip() != "" for row in rows)
            > len(rows) // 4
        ):
            position -= 1
        widened.append(position if position > previous + 1 else start)
    return widened


def _runs_across(line: Line, starts: list[int], names: FieldNames, after_another: bool) -> bool:
    """A sentence under a row, which ignores the columns."""
    chunks = line.chunks()
    label = re.match(r"\s*([\w' ]{1,20}):", line.shape)
    if label and names.listed(label[1]) is Field.REMARKS:
        return True
    if len(chunks) > (2 if label else 1):
        return False
    low, high = line.column(chunks[0][0]), line.column(chunks[-1][1])
    return any(low < start < high - 1 for start in starts[1:]) or (
        after_another and line.indent > starts[0]
    )


def _cells(line: Line, starts: list[int]) -> Row:
    spans: dict[int, tuple[int, int]] = {}
    for start, end in line.chunks():
        column = max(0, bisect_right(starts, line.column(start) + 1) - 1)
        for word in _WORD.finditer(line.shape, start, end):
            # A full cell leaves one space before the next, which then starts on its own column.
            if line.column(word.start()) in starts:
                column = starts.index(line.column(word.start()))
            spans[column] = (spans.get(column, word.span())[0], word.end())
    cells: list[Passage] = [
        line.passage.cut(*spans[n]) if n in spans else EMPTY for n in range(len(starts))
    ]
    return cells
