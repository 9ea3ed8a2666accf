"""The blocks of a page whose lines have places: a PDF's or a scan's."""

import re
from statistics import median

from titlechain.evidence.document import Origin, Page, PageLine
from titlechain.evidence.rows import box_of, rows_of
from titlechain.headings.blocks import Block
from titlechain.headings.bylines import credits_someone, surely_names
from titlechain.headings.captions import starts_caption
from titlechain.headings.instruments import (
    ends_with_name,
    is_attestation,
    is_formal_opening,
    is_stamp,
    names_instrument,
)
from titlechain.headings.wording import in_capitals, is_prose, reads_on, runs_on, word_count

_ITEM_LABEL = re.compile(r"(?i)(?:[a-z]+\.? )?(?:[a-z]?[\d.]+|[ivx]+\.?|[a-z][.)])[:)]?|[^\w\s]")
# Sizes that OCR estimates for one type differ by this much.
_SCAN_NOISE = 0.18


def placed_blocks(page: Page, lines: list[PageLine], body: float) -> list[Block]:
    scanned = page.origin is Origin.OCR
    level = [line for line in lines if not line.sideways and any(map(str.isalnum, line.text))]
    strips = [strip for row in rows_of(level) for strip in _strips(row, body)]
    groups: list[list[Block]] = []
    reachable: list[list[Block]] = []
    for strip in strips:
        reachable = [g for g in reachable if strip.box.top - g[-1].box.bottom < 2 * g[-1].size]
        above = [group for group in reachable if group[-1].space_to(strip) is not None]
        nearest = max(above, key=lambda group: group[-1].box.bottom, default=None)
        if nearest and _continues(nearest, strip, page, body):
            nearest.append(strip)
        else:
            groups.append([strip])
            reachable.append(groups[-1])
    middles = _middles(page, level)
    blocks = []
    for group in groups:
        block = Block([line for strip in group for line in strip.lines], scanned=scanned)
        block.scale = (median(strip.size for strip in group) or body) / body
        if scanned and abs(block.scale - 1) < _SCAN_NOISE:
            block.scale = 1.0
        block.bold = all(strip.bold for strip in group)
        block.in_row = group[0].in_row
        block.depth = block.box.top / (page.height or 1.0)
        block.centred = _centred(group, middles, page.width or 1.0)
        blocks.append(block)
    return sorted(blocks, key=lambda block: block.numbers[0])


def _strips(row: list[PageLine], body: float) -> list[Block]:
    """A row's lines, with a section's number joined to its name, and widely set words joined."""
    runs: list[list[PageLine]] = []
    for line in row:
        if runs and _shares_strip(runs[-1], line, body):
            runs[-1].append(line)
        else:
            runs.append([line])
    strips = [Block(run, bold=run[-1].bold) for run in runs]
    for strip in strips:
        alike = sum(
            abs(other.size - strip.size) < 0.1 * strip.size and not is_prose(other.text)
            for other in strips
        )
        strip.in_row = alike > 1
    return strips


def _shares_strip(run: list[PageLine], line: PageLine, body: float) -> bool:
    last, size = run[-1], line.size or body
    gap = (box_of(line).left - box_of(last).right) / size
    if len(run) == 1 and _ITEM_LABEL.fullmatch(last.text) and word_count(line.text):
        return gap < 4 and (last.size or body) > 0.8 * size
    alike = abs((last.size or body) - size) < 0.05 * size and last.bold == line.bold
    return alike and gap < 0.6 + 1.4 * (word_count(last.text) == 1) and size > 1.25 * body


def _continues(group: list[Block], strip: Block, page: Page, body: float) -> bool:
    last = group[-1]
    size = max(last.size, strip.size) or body
    noise = _SCAN_NOISE if page.origin is Origin.OCR else 0.04
    if abs(last.size - strip.size) > noise * size or last.bold != strip.bold:
        return False
    plain = size < 1.15 * body and not strip.bold
    upper, lower = last.box, strip.box
    centred = abs(upper.left + upper.right - lower.left - lower.right) < 3 * size
    shift = min(abs(upper.left - lower.left), abs(upper.right - lower.right))
    if not centred and shift > (6 if plain or len(last.lines) > 1 else 3) * size:
        return False
    unfinished = runs_on(last.text) or reads_on(strip.text)
    # Large type is the title's alone, however like a name its second line may be.
    may_sign = not plain and size < 1.3 * body and not runs_on(last.text)
    if may_sign and _signs(strip.text) and not _signs(last.text):
        return False
    if starts_caption(strip.text) and not (plain and unfinished):
        return False
    if is_formal_opening(strip.text) or is_stamp(last.text) != is_stamp(strip.text):
        return False
    if len(group) == 1 and size < 1.3 * body and ends_with_name(last.text, strip.text):
        return False
    if plain and not unfinished and _stands_apart(group, strip, centred):
        return False
    wraps = (
        unfinished
        or (centred and last.capitals and strip.capitals and plain)
        or upper.width > (0.35 if plain else 0.5) * (page.width or 0)
    )
    space = last.space_to(strip) or 0.0
    if len(group) > 1 and space > (group[-2].space_to(last) or 0.0) + 0.45:
        return False
    return space < (1.45 if wraps and (plain or lower.width < 1.2 * upper.width) else 0.85)


def _signs(text: str) -> bool:
    return (surely_names(text) and "." in text) or credits_someone(text)


def _stands_apart(group: list[Block], strip: Block, centred: bool) -> bool:
    """In typewriting only capitals and centring tell a heading from the lines around it."""
    last = group[-1]
    indented = last.box.left - strip.box.left > 5 * last.size
    if names_instrument(strip.text) and in_capitals(strip.text) and not last.capitals:
        return True
    if is_attestation(last.text) or is_attestation(strip.text):
        return True
    if len(group) == 1 and credits_someone(last.text) and is_prose(strip.text):
        return True
    if len(group) > 3 or strip.capitals:
        return False
    return last.capitals or (centred and indented and is_prose(strip.text))


def _middles(page: Page, lines: list[PageLine]) -> list[float]:
    """Of the paper, and of the text, which a binding or a margin for notes moves aside."""
    boxes = [box_of(line) for line in lines if is_prose(line.text)]
    middles = [(page.width or 0.0) / 2]
    if len(boxes) >= 3:
        lefts, rights = sorted(box.left for box in boxes), sorted(box.right for box in boxes)
        middles.append((lefts[len(boxes) // 10] + rights[-1 - len(boxes) // 10]) / 2)
    return middles


def _centred(group: list[Block], middles: list[float], width: float) -> bool:
    boxes = [strip.box for strip in group]
    fills = min(box.width for box in boxes) > 0.68 * width and not group[0].bold
    return not fills and any(
        all(abs((box.left + box.right) / 2 - middle) < 0.03 * width for box in boxes)
        for middle in middles
    )
