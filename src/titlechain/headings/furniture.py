"""Running heads, running feet and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from titlechain.evidence.document import Document, Origin, Page, PageLine
from titlechain.evidence.rows import box_of, rows_of
from titlechain.headings.instruments import (
    is_book_and_page,
    is_venue,
    may_open_instrument,
    names_instrument,
)
from titlechain.headings.sections import is_bare_label
from titlechain.headings.typography import body_size, lines_by_page
from titlechain.headings.wording import has_phrase, has_word, in_capitals, is_prose, plain_words

_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(rf"(?:\W*|\S )(?:(?:[A-Z]-)?\d{{1,4}}(?: ?/ ?\d+)?|{_ROMAN})(?:\W*| \S)")
_PAGE_LABEL = re.compile(
    r"(?i)\b(?:page|pg\.?|seite|p[aá]gina)\W*\d+(?: ?(?:of|/|de|von) ?\d+)?\W*$"
)
# These are furniture wherever they stand, as text saved from pages has them in mid-file.
_PAGE_MARK = re.compile(
    r"(?i)\s*(?:[-=\[*]+ ?page \d+ ?[-=\]*]+|page \d+ of \d+|- ?\d{1,3} ?-|.*\s\[page \d+\])\s*"
)
_FOLIO = re.compile(r"^\d{1,3} [^a-z\d]|[^\d,] \d{1,3}$")
_IMPRINT = re.compile(r"(?i)©|\(c\) ?\d{4}|\bdoi\b|\bissn\b|\bvol(?:\.|ume) ?\d|www\.|https?:")
_EDGE_ROWS = 3
# As shares of the page's height or width.
_MARGIN, _NEAR_EDGE, _SIDE = 0.075, 0.16, 0.1


class _EdgeLine(NamedTuple):
    line: PageLine
    at_top: bool
    depth: float  # from the edge to the line's middle; 0 where lines have no place
    outermost: bool
    set_off: bool  # white space parts it from the page's text
    numbered_row: bool


def furniture(document: Document) -> frozenset[int]:
    """The numbers of the lines that belong to the page and not to what is written on it."""
    found = {
        line.number
        for line in document.lines
        if line.style in ("Header", "Footer") or _PAGE_MARK.fullmatch(line.text[:200])
    }
    body, by_page = body_size(document.lines), lines_by_page(document)
    edges: list[_EdgeLine] = []
    for page in document.pages:
        lines = [line for line in by_page[page.number] if line.number not in found]
        found.update(line.number for line in lines if _in_side_margin(line, page))
        near = [edge for edge in _edge_lines(page, lines) if not _begins_something(edge, lines)]
        found.update(edge.line.number for edge in near if _by_position(edge, page, body))
        edges += near
    return frozenset(found | set(_repeated(edges, body)))


def is_page_number(text: str) -> bool:
    text = text.strip()
    numbers_an_item = re.fullmatch(r"\(?\w{1,2}\)|\w{1,2}\.|\$.*|.*%", text)
    return not numbers_an_item and bool(_PAGE_NUMBER.fullmatch(text) or _PAGE_LABEL.match(text))


def printed_page_number(margins: Iterable[PageLine]) -> int | None:
    for line in margins:
        if is_page_number(line.text) and (digits := re.search(r"\d{1,4}", line.text)):
            return int(digits[0])
    return None


def _in_side_margin(line: PageLine, page: Page) -> bool:
    if not line.box or not page.width:
        return False
    outside = line.box.right < _SIDE * page.width or line.box.left > (1 - _SIDE) * page.width
    return (outside and line.sideways) or line.box.right > 1.02 * page.width > 10 * len(line.text)


def _edge_lines(page: Page, lines: list[PageLine]) -> Iterator[_EdgeLine]:
    placed = bool(page.height) and all(line.box for line in lines)
    level = [line for line in lines if not line.sideways]
    rows = rows_of(level) if placed else [[line] for line in level]
    for at_top, inward in ((True, rows), (False, rows[::-1])):
        outer = inward[: _EDGE_ROWS + 1]
        gaps = [_parted(row, after) for row, after in pairwise(outer)]
        for index, row in enumerate(outer[:_EDGE_ROWS]):
            depth = box_of(row[0]).middle / page.height if placed and page.height else None
            depth = 0.0 if depth is None else depth if at_top else 1 - depth
            if depth > _NEAR_EDGE:
                break
            set_off = any(gaps[index : index + 2]) or len(rows) == 1
            numbered = len(row) <= 3 and sum(is_page_number(line.text) for line in row) == 1
            for line in row:
                yield _EdgeLine(line, at_top, depth, index == 0, set_off, numbered)


def _parted(row: list[PageLine], other: list[PageLine]) -> bool:
    if row[0].box is None or other[0].box is None:
        return abs(row[0].number - other[0].number) > 1
    if not any(map(str.isalnum, other[0].text)):  # a typed rule
        return True
    one, two = row[0].box, other[0].box
    return max(one.top - two.bottom, two.top - one.bottom) > 0.9 * min(one.height, two.height)


def _begins_something(edge: _EdgeLine, lines: list[PageLine]) -> bool:
    """Deeds on one printed form repeat their heading and first words from page to page."""
    text = edge.line.text
    if may_open_instrument(text) or has_phrase(text, "closings") or is_venue(text):
        return True
    if not edge.at_top or not names_instrument(text):
        return False
    after = [line for line in lines if line.number > edge.line.number][:15]
    return edge.line.page == 1 or any(may_open_instrument(line.text) for line in after)


def _by_position(edge: _EdgeLine, page: Page, body: float) -> bool:
    line, text = edge.line, edge.line.text.strip()
    if is_book_and_page(text):
        # A wrapped reference to another deed ends in punctuation, or has text hard against it.
        return edge.set_off or (edge.at_top and not text.endswith((".", ",", ";")))
    if is_page_number(text):
        return edge.numbered_row and (edge.outermost or (edge.set_off and edge.depth < _MARGIN))
    if line.box is None or not edge.set_off:
        return False
    scale = (line.size or body) / body
    if scale > 1.3:
        return False
    if _PAGE_LABEL.search(text) and not is_prose(text):
        return True
    if edge.outermost and edge.numbered_row and not re.match(r"(?i)(?:fig|tab)\w*\W+\d", text):
        return edge.depth < (0.11 if edge.at_top else _MARGIN + 0.02) or not is_prose(text)
    if edge.outermost and edge.depth < 0.09 and _FOLIO.search(text) and _may_run(edge):
        return True
    if _IMPRINT.search(text) or has_phrase(text, "periodicals"):
        return scale <= 1.05
    # A scan may be cropped to its text, and a deed's last line there is a signature or a date.
    if page.origin is Origin.OCR and not (edge.at_top and edge.outermost and scale < 1.15):
        return False
    if edge.depth >= _MARGIN or (text.endswith(".") and is_prose(text) and scale > 0.95):
        return False
    # A bold line high on the page may be a title in a narrow margin.
    centre = (line.box.left + line.box.right) / 2 / (page.width or 1)
    capitals_in_scan = page.origin is Origin.OCR and in_capitals(text)
    prominent = (line.bold or scale > 1.15 or capitals_in_scan) and abs(centre - 0.5) < 0.05
    return not edge.at_top or not (prominent or (line.bold and edge.depth > 0.06))


def _may_run(edge: _EdgeLine) -> bool:
    """A number at one end makes a running head, but not of a footnote, a date or a chapter."""
    text = edge.line.text
    if (
        text.endswith(".")
        or has_word(text, "months")
        or names_instrument(text.rstrip("0123456789"))
    ):
        return False
    return "|" in text or not (edge.at_top and (edge.line.bold or is_bare_label(text)))


def _repeated(edges: list[_EdgeLine], body: float) -> Iterator[int]:
    groups: defaultdict[tuple[bool, str], list[_EdgeLine]] = defaultdict(list)
    for edge in edges:
        key = "".join(plain_words(edge.line.text))
        divides = re.fullmatch(r"chapter|part|appendix|exhibit|table|figure|section|article", key)
        short = not is_prose(edge.line.text)
        if len(key) >= 3 and not divides and (edge.set_off or (edge.outermost and short)):
            groups[edge.at_top, key].append(edge)
    for group in groups.values():
        size = median_low(edge.line.size or body for edge in group)
        depth = median(edge.depth for edge in group)
        # The first page prints larger, or lower, the title that later pages repeat.
        alike = [
            edge.line
            for edge in group
            if (edge.line.size or body) < 1.25 * size and abs(edge.depth - depth) < 0.025
        ]
        if len({line.page for line in alike}) > 1:
            # A form repeats its title, large and unchanged, over every page.
            title = size >= 1.3 * body and len({line.text for line in alike}) == 1
            yield from (line.number for line in alike if line.page > 1 or not title)
