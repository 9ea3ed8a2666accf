"""The blocks of a text or Word file, whose lines have no places."""

import re
from collections.abc import Mapping

from titlechain.evidence.document import PageLine
from titlechain.headings.blocks import Block
from titlechain.headings.bylines import credits_someone
from titlechain.headings.instruments import (
    ends_with_name,
    is_attestation,
    is_formal_opening,
    is_stamp,
    names_instrument,
)
from titlechain.headings.markup import LITERAL, SUBTITLE, TITLE, is_rule, unmarked
from titlechain.headings.wording import in_capitals, in_title_case, is_prose, runs_on

# The size at which a declared level would be shown.
_SCALES = {TITLE: 2.4, SUBTITLE: 1.25, 1: 1.7, 2: 1.35, LITERAL: 1.0}
_LOWER_LEVEL_SCALE = 1.1
_CENTRING_INDENT = 8
_CELLS = re.compile(r"\t.*\t|\|.*\||\S {3,}\S.* {3,}\S|\w\W? {8,}\S|[,;]\S.*[,;]\S")


def typed_blocks(lines: list[PageLine], levels: Mapping[int, int], body: float) -> list[Block]:
    groups: list[list[PageLine]] = []
    for line in lines:
        if is_rule(line.text) or not any(map(str.isalnum, line.text)):
            continue
        if groups and _continues(groups[-1], line, levels, body):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_block(group, levels.get(group[0].number), body) for group in groups]


def _block(lines: list[PageLine], level: int | None, body: float) -> Block:
    first = lines[0]
    scale = (first.size or body) / body
    if level is not None:
        scale = max(scale, _SCALES.get(level, _LOWER_LEVEL_SCALE))
    return Block(
        lines,
        scale=scale,
        bold=first.bold or bool(re.fullmatch(r"\s*(\*\*|__)[^*]+\1\s*", first.text)),
        centred=all(line.centred or _indent(line) >= _CENTRING_INDENT for line in lines),
        level=level,
        in_row=level is None and bool(_CELLS.search(first.text.strip()[:300])),
    )


def _indent(line: PageLine) -> int:
    text = line.text.lstrip("\f").expandtabs()
    return len(text) - len(text.lstrip())


def _continues(
    group: list[PageLine], line: PageLine, levels: Mapping[int, int], body: float
) -> bool:
    last, level = group[-1], levels.get(line.number)
    if line.number != last.number + 1 or level != levels.get(last.number):
        return False
    before, text = unmarked(last), unmarked(line)
    if line.size is not None:
        return _continues_in_word(last, line, level, body)
    if level is not None:
        return level == LITERAL
    if is_attestation(before) or is_attestation(text) or ends_with_name(before, text):
        return False
    if is_formal_opening(text) or credits_someone(text) or is_stamp(before) != is_stamp(text):
        return False
    if (
        len(group) == 1
        and _is_field(line.text)
        and not _is_field(last.text)
        and not runs_on(before)
    ):
        return False
    if runs_on(before) or text[:1].islower():
        return True
    if names_instrument(text) and in_capitals(text) and not in_capitals(before):
        return False
    if len(group) > 3 or in_capitals(text):
        return True
    short = len(before) < 0.7 * len(text) and in_title_case(before) and is_prose(text)
    return not (in_capitals(before) or (short and not before.endswith(".")))


def _is_field(text: str) -> bool:
    return bool(re.match(r"[A-Z][\w .]{1,25}(?:: | {3}) *\S", text))


def _continues_in_word(last: PageLine, line: PageLine, level: int | None, body: float) -> bool:
    """Each line is a paragraph, but people break a long title by hand."""
    if any(getattr(last, key) != getattr(line, key) for key in ("size", "bold", "centred")):
        return False
    if level == TITLE:
        return True
    shown = (line.size or body) > 1.15 * body or (line.bold and line.centred)
    whole = level is None and line.centred and not names_instrument(line.text)
    return shown and (whole or runs_on(last.text) or line.text[:1].islower())
