"""One table in a PDF or a scan, followed from page to page and made into rows of cells."""

from statistics import median

from msgspec.structs import replace
from rapidfuzz.fuzz import ratio

from titlechain.evidence.passage import Passage
from titlechain.evidence.source import cell_address
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.columns import Row
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.arrangement import Doubt, Section
from titlechain.reading.paged.gutters import Columns
from titlechain.reading.paged.loose_text import add_loose_text, keeps_something_back
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import Level, text_across, text_of
from titlechain.reading.paged.placed_rows import Block, page_blocks
from titlechain.reading.paged.rejoining import rejoined, rejoined_parties
from titlechain.reading.paged.row_breaks import Band, RowFinder
from titlechain.reading.tables import stands_apart
from titlechain.rulebook.labels import LabelTable

_FOOT_OF_THE_PAGE = 0.72  # of its height


class PlacedTable:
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
        blocks = [block for block in blocks if not self._is_misread_headings(block)]
        if not blocks:
            return
        if self.open_at_foot and self._is_the_rest(self.blocks[-1], blocks[0]):
            last = self.blocks.pop()
            blocks[0] = last._replace(band=last.band + blocks[0].band)
        elif self.blocks and not (self.open_at_foot and blocks[0].across):
            blocks[0] = blocks[0]._replace(gap=9)
        self.blocks += blocks
        self.open_at_foot = blocks[-1].band[-1].height > _FOOT_OF_THE_PAGE * (leaf.page.height or 0)

    def _is_misread_headings(self, block: Block) -> bool:
        headings = self.section.rows[0]
        alike = sum(
            ratio(text_of(p for s in block.band for p in s.cells.get(n, ())), heading.text) > 70
            for n, heading in enumerate(headings)
            if heading
        )
        return alike * 2 > len(headings)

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
            text = rejoined(map(text_across, block.levels))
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
        self.section.above += [[text_across(level)] for block in before for level in block.levels]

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


def _width(line: Level) -> float:
    return line[-1].right - line[0].left


def _widths(rows: list[Band]) -> dict[int, float]:
    widths: dict[int, float] = {}
    for strip in (strip for row in rows for strip in row):
        for column, line in strip.cells.items():
            widths[column] = max(widths.get(column, 0), _width(line))
    return widths
