"""Page numbers, running heads and margins that a printer put between lines of text."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING

from titlechain.reading.drafts import DATES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.values.patterns import pattern

if TYPE_CHECKING:
    from titlechain.reading.lines import Line

_PAGE_MARK = pattern(
    r"""(?:^|\s{2}|^[\W_]+|[-|,(\[] ?)(?:(?:page|sheet|p\.) \d{1,3} (?:of|/) \d{1,3}
      | continued(?: (?:on|from) [\w ]+)?|cont'?d\.?|page break)[\W_]*(?:$|\s{2})
    | ^[\W_]*(?:page|sheet) \d{1,3}[\W_]*$|^\s*- ?\d{1,3} ?-\s*$"""
)
_A_PAGE_WORD = pattern(r"page|sheet|cont|p\.", cues="page|sheet|cont|p.")
_OWN_PAGE = pattern(r"\b(?:book|vol\w*|liber|bk|grant(?:or|ee))\b")
_TRAILING_PAGE = pattern(r"\s{3}(?:page|sheet) \d{1,3}\s*$")
_BARE_NUMBER = pattern(r"\s*\d{1,3}\s*", re.NOFLAG)
_MID_SENTENCE = pattern(
    r"(?:,|\b(?:[A-Z]\.|and|of|the|to|from|in|as|at|dated|recorded|Book|Page|Vol\.|Pg\.))\s*$",
    re.NOFLAG,
)


def is_only_a_page_mark(text: str) -> bool:
    mark = _PAGE_MARK.search(text) if len(text) < 40 else None
    return bool(mark and not re.search(r"\w", text[: mark.start()] + text[mark.end() :]))


def without_furniture(lines: list[Line], raw: list[str]) -> list[Line]:
    feeds = [n for n, text in enumerate(raw) if "\f" in text]
    marks = {n for n, line in enumerate(lines) if _is_page_mark(lines, n)}
    marks |= _page_numbers(lines, feeds) | _running_heads(lines, feeds)
    turns = marks.union(feeds)
    if not turns:
        return lines
    shapes = [re.sub(r"(?i)page \d+|\W|continued", "", line.shape) for line in lines]
    near = {n for turn in turns for n in range(max(0, turn - 3), min(len(lines), turn + 5))}
    first_entry = next(
        (
            n
            for n, line in enumerate(lines)
            if re.search(r"(?i)\bgrant(?:or|ee)\b|\bfrom\b.*\bto\b", line.shape)
        ),
        0,
    )
    top = {shapes[n] for n in range(min(first_entry, 8)) if not _is_an_entrys_field(lines[n])}
    counts, near_counts = Counter(shapes), Counter(shapes[n] for n in near)
    kept: list[Line] = []
    turned = False
    for number, line in enumerate(lines):
        shape = shapes[number]
        running = shape in top or (
            1 < counts[shape] == near_counts[shape] >= len(turns) / 2
            and ":" not in line.shape
            and len(line.chunks()) == 1
            and line.indent > 8
        )
        repeated = number in near and len(shape) > 8 and running and number > first_entry
        turned = turned or number in turns
        if number in marks and number < first_entry and (mark := _PAGE_MARK.search(line.shape)):
            kept.append(line.erased(*mark.span()))
        elif number not in marks and not repeated:
            if turned and not line.blank:
                _close_up(kept, line)
                turned = False
            kept.append(line)
    return kept


def _is_an_entrys_field(line: Line) -> bool:
    """The first entry's "Instrument: Deed" is near the top too, and later entries repeat it."""
    label, *value = re.split(r":|\s\s|\t", line.shape.strip(), maxsplit=1)
    return bool(value) and FieldNames({}).listed(label) in (Field.LABEL, Field.INTEREST, *DATES)


def _close_up(kept: list[Line], following: Line) -> None:
    """The margins of two pages are no gap, where a sentence runs from one to the other."""
    last = next((n for n in reversed(range(len(kept))) if not kept[n].blank), None)
    if last is None:
        return
    text = kept[last].shape.strip()
    is_a_full_line = len(text) > 55 and ":" not in text and len(kept[last].chunks()) == 1
    hangs = len(text) > 55 and text[-1] != "." and kept[last].indent < following.indent < 28
    if (
        hangs
        or _MID_SENTENCE.search(text[-20:])
        or re.match(r"\s*[a-z]{2}", following.shape)
        or (is_a_full_line and text.split()[-1].isalpha() and text.split()[-1].islower())
    ):
        del kept[last + 1 :]


def _page_numbers(lines: list[Line], feeds: list[int]) -> set[int]:
    """A figure set apart at the foot or head of a page, which is that page's number."""
    return {
        n
        for page, feed in enumerate(feeds, 1)
        for n in range(max(1, feed - 3), min(len(lines) - 1, feed + 3))
        if _BARE_NUMBER.fullmatch(lines[n].shape)
        and int(lines[n].shape) == page + (n >= feed)
        and lines[n].indent > 12
    }


def _running_heads(lines: list[Line], feeds: list[int]) -> set[int]:
    """Lines that open every later page, and stand nowhere else below the first page's top."""
    heads: set[int] = set()
    tops = [feed for feed in feeds if feed < len(lines) - 2]
    for offset in range(4 if len(tops) > 1 else 0):
        places = {top + offset for top in tops if top + offset < len(lines)}
        texts = {lines[n].shape.strip() for n in places}
        elsewhere = (line for n, line in enumerate(lines) if n > 8 and n not in places)
        if len(texts) > 1 or _OWN_PAGE.search(text := texts.pop()):
            break
        if text and any(line.shape.strip() == text for line in elsewhere):
            break
        heads |= places if text and re.fullmatch(r"[^:]*|.*\d.*", text) and len(text) > 8 else set()
    return heads


def _is_page_mark(lines: list[Line], number: int) -> bool:
    shape = lines[number].shape
    dashed = shape.lstrip().startswith("-")
    if not (dashed or _A_PAGE_WORD.search(shape)) or _OWN_PAGE.search(shape):
        return False
    if (
        re.fullmatch(r"\s*- ?\d+ ?-\s*", shape)
        and number + 1 < len(lines)
        and not lines[number + 1].blank
    ):
        return False  # it heads an entry
    after_a_book = number and re.search(
        r"(?i)\b(?:book|vol\w*|liber|bk)\W+\w+\W*$", lines[number - 1].shape
    )
    wrapped = (
        number
        and not lines[number - 1].blank
        and lines[number].indent < 20
        and re.fullmatch(r"(?i)\s*page \d+[.,;)]*\s*", shape)
    )
    return (
        bool(_PAGE_MARK.search(shape) or _TRAILING_PAGE.search(shape))
        and not wrapped
        and not (after_a_book and " of " not in shape)
    )
