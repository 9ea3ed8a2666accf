"""Where a title ends and its subtitle begins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from titlechain.evidence.document import PageLine
from titlechain.headings.bylines import credits_someone
from titlechain.headings.markup import unmarked
from titlechain.headings.sections import is_bare_label
from titlechain.headings.wording import in_capitals, is_date, listed, runs_on, word_count

_SMALLER, _SMALLER_IN_A_SCAN = 0.93, 0.75


class Caught(NamedTuple):
    start: int  # the index of the subtitle's first line
    sign: str


def caught_subtitle(lines: Sequence[PageLine], scanned: bool = False) -> Caught | None:
    """Finds a subtitle among lines given as one title. A colon in unchanged type is no sign."""
    for index in range(1, len(lines)):
        before, line = lines[index - 1], lines[index]
        if line.box and before.box and line.box.middle < before.box.bottom:
            continue  # the rest of the same row
        said = unmarked(before)
        if is_bare_label(said) or said.rpartition(" ")[2].lower() in listed("joining_words"):
            continue
        if sign := _change_of_type(before, line, scanned) or _change_of_words(lines, index):
            return Caught(index, sign)
    return None


def _change_of_type(before: PageLine, line: PageLine, scanned: bool) -> str | None:
    if line.style.lower() == "subtitle" != before.style.lower():
        return "has the Subtitle style"
    if 0 < _hashes(before) < (_hashes(line) or 7):
        return "is of a lower level"
    ratio = _SMALLER_IN_A_SCAN if scanned else _SMALLER
    if line.size and before.size and line.size < ratio * before.size:
        return "is in smaller type"
    if before.bold and not line.bold:
        return "is in lighter type"
    # A species or a case name in italics may fill a short last line.
    if line.italic and not before.italic and word_count(line.text) > 3:
        return "is in italics"
    return None


def _change_of_words(lines: Sequence[PageLine], index: int) -> str | None:
    before, text = unmarked(lines[index - 1]), unmarked(lines[index])
    rest = " ".join(map(unmarked, lines[index:]))
    if credits_someone(text) and not in_capitals(text):
        return "names an author"
    # An acronym and a colon begin a title; they are not the whole of it.
    ends_phrase = before.endswith(":") and word_count(before) > 2
    if (runs_on(before) and not ends_phrase) or text[:1].islower():
        return None
    if in_capitals(before) and sum(map(str.islower, text)) > 0.5 * len(text) and len(before) > 4:
        return "leaves capitals for small letters"
    if re.fullmatch(r"\([^()]+\)", rest) and (word_count(rest) > 1 or not in_capitals(rest)):
        return "is in brackets"
    return "is a date" if is_date(rest) else None


def _hashes(line: PageLine) -> int:
    marks = re.match(r"(#{1,6}) ", line.text) if line.size is None else None
    return len(marks[1]) if marks else 0
