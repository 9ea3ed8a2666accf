"""A stretch of a source with some words marked: cells, lines, or boxes on a page's picture."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from titlechain.evidence.document import SURE, Box, Document, Page, PageLine
from titlechain.evidence.passage import Span
from titlechain.evidence.source import Sheet, Source, cell_address

_WINDOW = 80
_BEFORE_THE_MARK = 25
_HEADINGS_WITHIN = 40
_MARGIN = 1.5  # points round a marked word

Segments = list[tuple[str, bool]]


class Wanted(Struct, forbid_unknown_fields=True):
    """`start` is a line, a row or a page. Without it the excerpt opens at the first span."""

    spans: list[Span] = []
    source: str = ""
    start: int | None = None
    sheet: str | None = None


def excerpt(source: Source, number: int, wanted: Wanted) -> dict[str, object]:
    spans = [span for span in wanted.spans if span.file == source.file]
    document = source.document
    if document and document.pages[0].width:
        view = _page(document, spans, wanted.start)
    elif not document and (not source.lines or any(span.cell for span in spans)):
        view = _cells(source, spans, wanted)
    else:
        view = _lines(source.as_document().lines, spans, wanted.start)
    files = list(dict.fromkeys(span.file for span in wanted.spans))
    return {"source": source.file, "number": number, "sources": files, **view}


def _region(text: str, span: Span) -> tuple[int, int]:
    start = span.start if text.startswith(span.quote, span.start) else text.find(span.quote)
    return (start, start + len(span.quote)) if start >= 0 else (0, 0)


def _regions(text: str, spans: Iterable[Span]) -> list[tuple[int, int]]:
    """In order, and joined where only a space or a comma parts them."""
    regions: list[tuple[int, int]] = []
    for start, end in sorted(_region(text, span) for span in spans):
        if regions and not text[regions[-1][1] : start].strip(" ,"):
            regions[-1] = regions[-1][0], max(regions[-1][1], end)
        elif start < end:
            regions.append((start, end))
    return regions


def _segments(text: str, spans: Iterable[Span]) -> Segments:
    segments, done = [], 0
    for start, end in _regions(text, spans):
        segments += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [segment for segment in (*segments, (text[done:], False)) if segment[0]]


def _window(
    count: int, spans: Sequence[Span], start: int | None
) -> tuple[range, dict[str, object]]:
    first = start or (spans[0].line - _BEFORE_THE_MARK if spans else 1)
    first = max(min(first, count), 1)
    last = min(first + _WINDOW - 1, count)
    paging = {
        "text": f"{first:,} to {last:,} of {count:,}",
        "previous": max(first - _WINDOW, 1) if first > 1 else None,
        "next": last + 1 if last < count else None,
    }
    return range(first, last + 1), {"paging": paging}


def _by_line(spans: Iterable[Span]) -> dict[int, list[Span]]:
    by_line: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        by_line[span.line].append(span)
    return by_line


def _lines(lines: Sequence[PageLine], spans: list[Span], start: int | None) -> dict[str, object]:
    numbers, view = _window(len(lines), spans, start)
    marks = _by_line(spans)
    rows = [{"number": n, "segments": _segments(lines[n - 1].text, marks[n])} for n in numbers]
    return view | {"kind": "lines", "rows": rows}


def _cell(sheet: Sheet, span: Span) -> str:
    row = sheet.rows[span.line - 1] if 0 < span.line <= len(sheet.rows) else ()
    return next((text for n, text in enumerate(row) if cell_address(span.line, n) == span.cell), "")


def _cells(source: Source, spans: list[Span], wanted: Wanted) -> dict[str, object]:
    name = wanted.sheet or next((span.sheet for span in spans), None)
    spans = [span for span in spans if span.sheet == name]
    # Delimited text has a sheet for each separator that might be its own.
    sheet = max(
        [one for one in source.sheets if one.name == name] or source.sheets or [Sheet(None, ())],
        key=lambda one: sum(_cell(one, span).startswith(span.quote, span.start) for span in spans),
    )
    numbers, view = _window(len(sheet.rows), spans, wanted.start)
    top = sheet.rows[:_HEADINGS_WITHIN]
    filled = [sum(map(bool, row)) for row in top]
    headings = next((n for n, count in enumerate(filled, 1) if count * 4 >= max(filled) * 3), 0)
    shown = sorted({*numbers, headings} - {0}) if headings < numbers.stop else list(numbers)
    width = max((len(sheet.rows[n - 1]) for n in shown), default=0)
    marks = _by_line(spans)
    rows = [
        {
            "number": n,
            "heads": n == headings,
            "cells": [
                _segments(text, (s for s in marks[n] if s.cell == cell_address(n, column)))
                for column, text in enumerate((*sheet.rows[n - 1], *[""] * width)[:width])
            ],
        }
        for n in shown
    ]
    sheets = [one.name for one in source.sheets if one.name]
    return view | {"kind": "cells", "sheet": sheet.name, "sheets": sheets, "rows": rows}


def _page(document: Document, spans: list[Span], start: int | None) -> dict[str, object]:
    count = len(document.pages)
    number = max(min(start or (spans[0].page if spans else 1), count), 1)
    page = document.pages[number - 1]
    marks = _by_line(spans)
    boxes = [
        _placed(box, page)
        | {"text": line.text[slice(*region)], "doubtful": line.confidence(*region) < SURE}
        for line in document.lines
        if line.page == number
        for region in _regions(line.text, marks.get(line.number, ()))
        if (box := _box(line, region))
    ]
    if any(span.page == number and not span.quote for span in spans):  # the page's unread writing
        boxes += [_placed(box, page) | {"text": "", "doubtful": True} for box in page.unread]
    paging = {
        "text": f"Page {number} of {count}",
        "previous": number - 1 or None,
        "next": number + 1 if number < count else None,
    }
    elsewhere = sorted({span.page for span in spans} - {number})
    size = {"width": page.width, "height": page.height}
    return {
        "kind": "page",
        "page": number,
        **size,
        "boxes": boxes,
        "also_on": elsewhere,
        "paging": paging,
    }


def _box(line: PageLine, region: tuple[int, int]) -> Box | None:
    start, end = region
    words = [word for word in line.words if word.start < end and start < word.end]
    if not line.box:
        return None
    if not words or line.sideways:
        return line.box
    return Box(words[0].left, line.box.top, words[-1].right, line.box.bottom)


def _placed(box: Box, page: Page) -> dict[str, object]:
    across, down = page.width or 1.0, page.height or 1.0
    return {
        "left": f"{(box.left - _MARGIN) / across:.3%}",
        "top": f"{(box.top - _MARGIN) / down:.3%}",
        "width": f"{(box.width + 2 * _MARGIN) / across:.3%}",
        "height": f"{(box.height + 2 * _MARGIN) / down:.3%}",
    }
