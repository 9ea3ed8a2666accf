"""The tables of entries in a PDF or a scan, followed from page to page."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.evidence.document import Origin
from titlechain.evidence.passage import EMPTY, Passage
from titlechain.evidence.source import cell_address
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.columns import Row
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.arrangement import Doubt, Section, as_header
from titlechain.reading.paged.gutters import Columns, find_columns
from titlechain.reading.paged.loose_text import add_loose_text, caption_start, keeps_something_back
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import Level, height_of, text_of
from titlechain.reading.paged.placed_rows import Block, page_blocks
from titlechain.reading.paged.rejoining import rejoined, rejoined_parties
from titlechain.reading.paged.row_breaks import Band, RowFinder
from titlechain.reading.paged.table_heads import Head, find_heads
from titlechain.reading.paged.typesetting import typeset
from titlechain.reading.tables import stands_apart
from titlechain.rulebook.labels import LabelTable

_FOOT_OF_THE_PAGE = 0.72  # of its height


class _Run(NamedTuple):
    """Headings, and everything down to the next ones."""

    head: Head
    height: float
    above: list[Leaf]
    body: list[Leaf]


def placed_sections(
    leaves: list[Leaf], names: FieldNames, labels: LabelTable, doubts: list[Doubt]
) -> list[Section]:
    heads: list[list[Head]] = []
    latest = None
    for leaf in leaves:
        heads.append(find_heads(leaf, names, latest))
        latest = next((head for head in heads[-1] if head.names_both_sides), latest)
    if any(head.names_both_sides for found in heads for head in found):
        heads = [[head for head in found if head.names_both_sides] for found in heads]
    tables: list[_Table] = []
    for run in _runs(leaves, heads):
        body = [level for leaf in run.body for level in leaf.levels]
        if not body:
            run.body.append(Leaf(run.above[-1].page if run.above else leaves[0].page, []))
        scanned = run.body[0].page.origin is Origin.OCR
        sample = run.body[0].levels if scanned and len(run.body[0].levels) > 5 else body
        columns = find_columns(run.head.headings, sample, run.body[0].page, run.height)
        above = as_header(typeset(run.above, names))
        fields = [names.field(heading.text) if heading else None for heading in columns.headings]
        if not tables or not tables[-1].goes_on(fields, above):
            tables.append(_Table(Section(above, [columns.headings]), fields, labels))
        else:
            tables[-1].section.notes += [row[0].strip() for row in above if row[0].strip()]
        for leaf in run.body:
            fitted = columns if leaf is run.body[0] else columns.fitted_to(leaf.levels)
            tables[-1].add_page(leaf, fitted, doubts)
    most_rows = max((table.entries for table in tables), default=0)
    # Headings over every single entry are its labels, and the text reader takes those.
    if sum(map(len, heads)) > max(len(leaves), 0.7 * sum(table.entries for table in tables)):
        return []
    return [table.finished(names, doubts) for table in tables] if most_rows else []


def _runs(leaves: list[Leaf], heads: list[list[Head]]) -> Iterator[_Run]:
    run: _Run | None = None
    before: list[Leaf] = []
    for leaf, found in zip(leaves, heads, strict=True):
        position = 0
        for head in found:
            between = leaf.levels[position : head.start]
            cut = _caption_from(between) if run and position else 0
            if run and not position and any(len(level) > 3 for level in between):
                cut = _caption_from(between)
            if run:
                run.body.append(Leaf(leaf.page, between[:cut]))
                yield run
            before.append(Leaf(leaf.page, between[cut:]))
            height = height_of([p for level in leaf.levels[head.start : head.end] for p in level])
            run, before, position = _Run(head, height, before, []), [], head.end
        (run.body if run else before).append(Leaf(leaf.page, leaf.levels[position:]))
    if run:
        yield run


def _caption_from(levels: list[Level]) -> int:
    last_row = max((n for n, level in enumerate(levels) if len(level) > 4), default=-1) + 1
    rows = [[_across(level)] for level in levels[last_row:]]
    # What a cell wraps onto starts well to the right of the table's edge.
    edge = min((level[0].left for level in levels), default=0)
    rows = [
        row if level[0].left < edge + 2 * level[0].em or ":" in row[0].text else [EMPTY]
        for row, level in zip(rows, levels[last_row:], strict=True)
    ]
    start = caption_start(rows)
    return len(levels) if start is None else last_row + start


class _Table:
    def __init__(self, section: Section, fields: list[Field | None], labels: LabelTable) -> None:
        self.section, self.fields = section, fields
        numbered = not section.rows[0][0]
        self.finder = RowFinder([Field.NUMBER, *fields[1:]] if numbered else fields, labels)
        self.blocks: list[Block] = []
        self.open_at_foot = False

    def goes_on(self, fields: list[Field | None], above: list[Row]) -> bool:
        named = tract_and_opening(above) if above else ("", ())
        return fields == self.fields and all(
            not now or now == before
            for now, before in zip(named, tract_and_opening(self.section.above), strict=True)
        )

    @property
    def entries(self) -> int:
        return sum(map(self._is_an_entry, self.blocks))

    def add_page(self, leaf: Leaf, columns: Columns, doubts: list[Doubt]) -> None:
        blocks = page_blocks(leaf, columns, self.finder, doubts)
        if not blocks:
            return
        if self.open_at_foot and self._is_the_rest(self.blocks[-1], blocks[0]):
            last = self.blocks.pop()
            blocks[0] = last._replace(band=last.band + blocks[0].band)
        elif self.blocks and not (self.open_at_foot and blocks[0].across):
            blocks[0] = blocks[0]._replace(gap=9)
        self.blocks += blocks
        self.open_at_foot = blocks[-1].band[-1].height > _FOOT_OF_THE_PAGE * (leaf.page.height or 0)

    def _is_the_rest(self, foot: Block, top: Block) -> bool:
        """A row broken over two pages."""
        if foot.across or top.across or stands_apart(text_of(top.levels[0])):
            return False
        finder, both = self.finder, foot.band + top.band
        if finder.anchors(foot.band) and finder.anchors(top.band):
            return len(finder.anchors(both)) == 1 and not finder.starts_new_parties(
                foot.band, top.band
            )
        whole = [finder.has_both_sides(block.band) for block in (foot, top)]
        if all(whole) and (not finder.anchoring or finder.starts_new_parties(foot.band, top.band)):
            return False
        return any(whole) or finder.has_both_sides(both)

    def _is_an_entry(self, block: Block) -> bool:
        finder, band = self.finder, block.band
        signs = (
            finder.has_both_sides(band),
            finder.has_kind(band),
            bool(finder.anchors(band)) or not finder.anchoring,
        )
        filled = len({column for strip in band for column in strip.cells})
        return not block.across and (sum(signs) > 1 or (signs[2] and filled > 3))

    def finished(self, names: FieldNames, doubts: list[Doubt]) -> Section:
        if not self.entries:
            return self.section
        self._start_at_first_entry()
        entries = [n for n, block in enumerate(self.blocks) if self._is_an_entry(block)]
        usual = median([self.blocks[n].gap for n in entries[1:]] or [1.6])
        rows = [self.blocks[n].band for n in entries]
        widths = _widths(rows)
        remarks_run_across = Field.REMARKS not in self.fields or any(
            block.across for block in self.blocks[entries[0] : entries[-1]]
        )
        attached, columns_hold, is_entry = False, False, set(entries)
        for n, block in enumerate(self.blocks):
            near = block.gap < 1.25 * max(usual, 1.2)
            attached = n in is_entry or (attached and (near or n < entries[-1]))
            columns_hold = n in is_entry or (columns_hold and near and not block.across)
            if columns_hold or (
                n < entries[-1] and self.finder.has_both_sides(block.band) and not block.across
            ):
                self.section.rows.append(self._row(block.band, widths, doubts))
                continue
            text = rejoined(map(_across, block.levels))
            in_remarks = {self.fields[c] for s in block.band for c in s.cells} == {Field.REMARKS}
            under = attached and (n < entries[-1] or remarks_run_across or in_remarks)
            under = under or (attached and keeps_something_back(text))
            add_loose_text(self.section, text, under, names)
        return self.section

    def _start_at_first_entry(self) -> None:
        """What stands just above it is the top of a tall cell. The rest belongs to the header."""
        first = next(n for n, block in enumerate(self.blocks) if self._is_an_entry(block))
        before, self.blocks = self.blocks[:first], self.blocks[first:]
        while before and not before[-1].across and self._is_in_a_cell(before[-1]):
            top = before.pop()
            self.blocks[0] = top._replace(band=top.band + self.blocks[0].band)
        self.section.above += [[_across(level)] for block in before for level in block.levels]

    def _is_in_a_cell(self, block: Block) -> bool:
        fields = {self.fields[column] for strip in block.band for column in strip.cells}
        return self.blocks[0].gap < 2.2 and fields <= {Field.REMARKS, Field.LAND, Field.RESERVATION}

    def _row(self, band: Band, widths: dict[int, float], doubts: list[Doubt]) -> Row:
        row: Row = []
        for column, field in enumerate(self.fields):
            lines = [strip.cells[column] for strip in band if column in strip.cells]
            address = cell_address(len(self.section.rows) + 1, column)
            passages = [
                Passage.join(Passage.of(replace(p.passage.spans[0], cell=address)) for p in line)
                for line in lines
            ]
            if field not in SIDES:
                row.append(rejoined(passages))
                continue
            full = [
                _width(above) + line[0].words[0].right - line[0].left + 0.4 * line[0].em
                > widths.get(column, 0)
                for above, line in zip([lines[0], *lines] if lines else [], lines, strict=False)
            ]
            row.append(rejoined_parties(list(zip(passages, full, strict=True)), doubts))
        return row


def _across(level: Level) -> Passage:
    return Passage.join((phrase.passage for phrase in level), "   ")


def _width(line: Level) -> float:
    return line[-1].right - line[0].left


def _widths(rows: list[Band]) -> dict[int, float]:
    widths: dict[int, float] = {}
    for strip in (strip for row in rows for strip in row):
        for column, line in strip.cells.items():
            widths[column] = max(widths.get(column, 0), _width(line))
    return widths
