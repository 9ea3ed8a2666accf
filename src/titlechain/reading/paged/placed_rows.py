"""The levels of one page of a table, gathered into rows and the text between them."""

from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from titlechain.evidence.document import Origin
from titlechain.reading.paged.arrangement import Doubt
from titlechain.reading.paged.gutters import Columns
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import Level, Phrase, centre, height_of, ruled_between
from titlechain.reading.paged.row_breaks import Band, RowFinder, Strip

_WIDEST_LEADING = 1.65  # ems


class Block(NamedTuple):
    band: Band
    across: bool  # it ignores the columns
    gap: float  # from the line above, in lines; 0 at the top of a page

    @property
    def levels(self) -> list[Level]:
        return [[p for cell in strip.cells.values() for p in cell] for strip in self.band]


def page_blocks(
    leaf: Leaf, columns: Columns, finder: RowFinder, doubts: list[Doubt]
) -> list[Block]:
    levels = [level for level in leaf.levels if not _is_a_typed_rule(level)]
    if not levels:
        return []
    scanned = leaf.page.origin is Origin.OCR
    starts = _column_starts(levels, columns)
    parted = [
        [part for phrase in level for part in _at_column_starts(phrase, columns, starts, scanned)]
        for level in levels
    ]
    across = [len(level) < 3 and any(map(columns.crossed_by, level)) for level in parted]
    strips = [_strip(level, columns) for level in parted]
    leading = _leading(strips, scanned)
    slack = 0.22 * leading if scanned else 0.6
    gaps = [0.0, *(lower.height - upper.height for upper, lower in pairwise(strips))]
    ruled = [False, *(ruled_between(leaf.page, *pair) for pair in pairwise(levels))]
    for n in range(1, len(levels)):  # the short last line of a paragraph
        across[n] |= (
            across[n - 1]
            and len(parted[n]) == 1
            and not ruled[n]
            and gaps[n] < max(leading + slack, 1.3 * strips[n].em)
            and parted[n][0].left < parted[n - 1][-1].left + 3 * strips[n].em
        )
    why = "Text runs from one column into the next"
    doubts += [
        ("cell_unclear", why, phrase.passage)
        for level, loose in zip(parted, across, strict=True)
        for phrase in level
        if not loose and columns.at(phrase.left + phrase.em) < columns.at(phrase.right - phrase.em)
    ]
    firm = [n for n in range(len(levels)) if not n or ruled[n] or across[n] != across[n - 1]]
    boxed = [len(finder.anchors(strips[a:b])) for a, b in pairwise([*firm, len(levels)])]
    every_row_ruled = any(ruled) and boxed.count(1) > 2 * sum(count > 1 for count in boxed)
    blocks: list[Block] = []
    for (start, end), count in zip(pairwise([*firm, len(levels)]), boxed, strict=True):
        spaced = [start, *(n for n in range(start + 1, end) if gaps[n] > leading + slack), end]
        closed = end == len(levels) or ruled[end]
        if across[start]:
            bands = [strips[a:b] for a, b in pairwise(spaced)]
        elif (
            every_row_ruled
            and count == 1
            and closed
            and max(gaps[start:end][1:], default=0) < (2.2 * leading)
        ):
            bands = [strips[start:end]]
        else:
            bands = _rows([strips[a:b] for a, b in pairwise(spaced)], finder, leading, doubts)
        for band in bands:
            blocks.append(Block(band, across[start], gaps[start] / leading))
            start += len(band)
    return blocks


def _rows(
    clusters: list[Band], finder: RowFinder, leading: float, doubts: list[Doubt]
) -> list[Band]:
    """Space above and below marks a row, however its cells are aligned."""
    anchors = [finder.anchors(cluster) for cluster in clusters]
    spaced_out = [len(found) for found in anchors].count(1) > 1 and all(len(a) < 2 for a in anchors)
    hangs = all(found[0][0] == 0 for found in anchors if found)
    rows: list[Band] = []
    waiting: Band = []
    for n, (cluster, found) in enumerate(zip(clusters, anchors, strict=True)):
        if found or finder.has_both_sides(cluster):
            cluster, waiting = waiting + cluster, []
            rows += [cluster] if spaced_out else finder.split(cluster, doubts)
            continue
        # A cell's second paragraph, in a row whose other cells are centred or set low.
        above = cluster[0].height - rows[-1][-1].height if rows else 0
        below = clusters[n + 1][0].height - cluster[-1].height if clusters[n + 1 :] else None
        if not hangs and below is not None and below < min(above, 2.2 * leading):
            waiting += cluster
        else:
            rows.append(waiting + cluster)
            waiting = []
    return rows


def _is_a_typed_rule(level: Level) -> bool:
    text = "".join(phrase.text for phrase in level)
    return len(text) > 8 and not text.strip("-=_+|*~ ")


def _column_starts(levels: list[Level], columns: Columns) -> dict[int, float]:
    lefts: dict[int, list[float]] = {}
    for level in levels:
        words = [word for phrase in level for word in phrase.words] if len(level) > 2 else []
        for column, left in {columns.at(centre(word)): word.left for word in words[::-1]}.items():
            lefts.setdefault(column, []).append(left)
    return {column: median_low(found) for column, found in lefts.items()}


def _at_column_starts(
    phrase: Phrase, columns: Columns, starts: dict[int, float], scanned: bool
) -> list[Phrase]:
    """A full cell leaves only a space before the next, which starts where it always does."""
    reach = 0.7 * phrase.em if scanned else 0.3
    cuts = []
    for n, (before, word) in enumerate(pairwise(phrase.words), 1):
        column = columns.at(centre(word))
        if column != columns.at(centre(before)):
            start = starts.get(column, word.left if scanned else columns.edges[column - 1])
            if abs(word.left - start) > reach:
                return [phrase]
            cuts.append(n)
    parts = phrase.cut_before(cuts)
    if scanned:  # its words are placed roughly, and a sentence's will meet some columns by chance
        is_prose = sum(part.text[0].islower() for part in parts[1:]) > 1
        return [phrase] if is_prose else parts
    return [phrase] if any(map(columns.crossed_by, parts)) else parts


def _strip(level: Level, columns: Columns) -> Strip:
    cells: dict[int, list[Phrase]] = {}
    for phrase in level:
        cells.setdefault(columns.at(centre(phrase.words[0])), []).append(phrase)
    return Strip(height_of(level), cells)


def _leading(strips: list[Strip], scanned: bool) -> float:
    """From one line of a cell to the next."""
    em = median(strip.em for strip in strips)
    last: dict[int, float] = {}
    steps = []
    for strip in strips:
        steps += [strip.height - last[column] for column in strip.cells if column in last]
        last |= dict.fromkeys(strip.cells, strip.height)
    close = [step for step in steps if 0.8 * em < step < _WIDEST_LEADING * em]
    if not close:
        return 1.2 * em
    least = min(close)
    return median(step for step in close if step < (1.25 if scanned else 1.03) * least)
