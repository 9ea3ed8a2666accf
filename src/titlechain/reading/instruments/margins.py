"""Stamps, margin notes and running heads, told from the text that they interrupt."""

import re
from itertools import groupby

from msgspec.structs import replace

from titlechain.evidence.document import Box
from titlechain.reading.instruments.printed import Printed
from titlechain.values.patterns import pattern

_ONLY_A_PLACE_IN_THE_RECORDS = pattern(
    r"""\W*(?:(?:(?:deed |mortgage |o\.?r\.? |d\.?)?(?:book|bk|b|vol(?:ume)?|liber)|pages?|pg
      | doc(?:ument)?|inst(?:r|rument)?|cfn|no|number|of)[\s.:#]*[A-Z]?[\d-]*[\s,/|-]*)+(?<=\d)
    [\s\W]*"""
)
_PAGE_NUMBER = re.compile(r"\s*-? ?\d{1,4} ?-?\s*")
_REVENUE_STAMP = pattern(
    r"\W*(?:\$?[\d.]+ (?:in )?)?(?:(?:i\. ?r\.|rev\w*|u\.s\.) )*stamps?\b.{0,30}"
)
_LEADS_TO_A_REFERENCE = pattern(r"(?:\b(?:in|at|as|of|on|see|deeds|records|under|no)|[,:])\s*$")
_WORDS_IN_A_FULL_LINE = 7


def with_margins_marked(lines: list[Printed], furniture: frozenset[int]) -> list[Printed]:
    marked: list[Printed] = []
    for _, group in groupby(lines, key=lambda line: line.sheet):
        page = list(group)
        column = _text_column(page)
        for at, line in enumerate(page):
            marginal = (
                line.line.sideways
                or (line.line.number in furniture and not _continues(page, at))
                or _is_beside(line.line.box, column)
                or _is_stamp(page, at)
            )
            marked.append(replace(line, marginal=True) if marginal else line)
    return marked


def _text_column(page: list[Printed]) -> Box | None:
    full = [
        line.line.box
        for line in page
        if line.line.box and line.text.count(" ") + 1 >= _WORDS_IN_A_FULL_LINE
    ]
    if len(full) < 4:
        return None
    lefts, rights = sorted(box.left for box in full), sorted(box.right for box in full)
    stray = len(full) // 8
    top, bottom = min(box.top for box in full), max(box.bottom for box in full)
    return Box(lefts[stray], top, rights[-1 - stray], bottom)


def _is_beside(box: Box | None, column: Box | None) -> bool:
    if box is None or column is None or not column.top <= box.middle <= column.bottom:
        return False
    return box.right < column.left + 2 or box.left > column.right - 2


def _is_stamp(page: list[Printed], at: int) -> bool:
    text = page[at].text
    if len(text) > 60:
        return False
    if text.strip() == "Jo":  # the "To" of a handwritten caption
        return True
    if _PAGE_NUMBER.fullmatch(text):
        return (at < 3 or at > len(page) - 3) and not _shares_a_row(page, at)
    if _ONLY_A_PLACE_IN_THE_RECORDS.fullmatch(text):
        return not _continues(page, at) and text.strip()[-1] not in ",;"
    return bool(_REVENUE_STAMP.fullmatch(text))


def _continues(page: list[Printed], at: int) -> bool:
    return (
        at > 0 and not page[at].after_gap and bool(_LEADS_TO_A_REFERENCE.search(page[at - 1].text))
    )


def _shares_a_row(page: list[Printed], at: int) -> bool:
    """A figure typed into a blank of a form is a line of its own, between the form's words."""
    box = page[at].line.box
    return box is not None and any(
        other.line.box and other.line.box.top < box.middle < other.line.box.bottom
        for other in page[max(at - 1, 0) : at]
        if other.text.strip()[-1:].islower()
    )
