"""The paragraphs and tables of a Word file as tables of entries, or as typed lines."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

from titlechain.evidence.document import Document
from titlechain.evidence.passage import EMPTY, Passage, Span
from titlechain.evidence.source import Cell, Paragraph, Table, cell_address, paragraphs_of
from titlechain.reading.columns import Header, Row
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.lines import typed_line
from titlechain.reading.paged.arrangement import Arrangement, Section
from titlechain.reading.paged.loose_text import add_loose_text, caption_start, keeps_something_back
from titlechain.reading.paged.spacing import SetLine, in_columns, with_blank_lines
from titlechain.reading.tables import find_header
from titlechain.reading.wrapping import party_separator

_LINE, _CHARACTER = 14.0, 5.0  # points
_WIDEST_COLUMN = 60  # characters


class Flow:
    def __init__(self, document: Document, file: str, names: FieldNames) -> None:
        self.lines, self.file, self.names = document.lines, file, names

    def arranged(self, body: Sequence[Paragraph | Table]) -> Arrangement:
        heads = (line.number for line in self.lines if line.style == "Header")
        return Arrangement(
            sections=self._sections(body),
            lines=with_blank_lines(
                [line for block in body for line in self._set(block)], self.names
            ),
            turned=self._turned(body),
            running_heads=[[self._text((number,))] for number in heads],
            footnotes=[
                (self._text(paragraph.lines), self._text(paragraph.footnotes).strip())
                for paragraph in paragraphs_of(body)
                if paragraph.footnotes
            ],
        )

    def _text(self, numbers: Sequence[int], cell: str | None = None) -> Passage:
        lines = (self.lines[number - 1] for number in numbers)
        return Passage.join(
            Passage.of(Span(self.file, line.page, line.number, line.text, 0, cell))
            for line in lines
        )

    def _set(self, block: Paragraph | Table) -> Iterator[SetLine]:
        if isinstance(block, Paragraph):
            line = self.lines[block.lines[0] - 1]
            indent = round(block.indent / _CHARACTER)
            passage = in_columns([(indent, self._text(block.lines), 0)])
            turned = line.number > 1 and self.lines[line.number - 2].page < line.page
            space = None if turned and not block.space_above else block.space_above / _LINE
            yield SetLine(typed_line(passage, " " * indent + line.text), space)
            return
        widths: dict[int, int] = {}
        for cell in (cell for row in block.rows for cell in row if cell.width == 1):
            longest = max((len(self._text(p.lines).text) for p in cell.paragraphs), default=0)
            widths[cell.column] = max(widths.get(cell.column, 0), min(longest, _WIDEST_COLUMN) + 3)
        count = max(cell.column for row in block.rows for cell in row)
        stops = [0, *accumulate(widths.get(column, 3) for column in range(count))]
        space = 1.0
        for row in block.rows:
            for level in zip_longest(*(cell.paragraphs for cell in row)):
                passage = in_columns(
                    (stops[cell.column], self._text(paragraph.lines).strip(), 3)
                    for cell, paragraph in zip(row, level, strict=True)
                    if paragraph
                )
                yield SetLine(typed_line(passage), space)
                space = 0.0
            # A row of several lines in each cell, or an empty row, ends an entry.
            space = float(all(len(cell.paragraphs) != 1 for cell in row))

    def _sections(self, body: Sequence[Paragraph | Table]) -> list[Section]:
        sections: list[Section] = []
        header: Header | None = None
        between: list[Row] = []
        remarks_follow = False
        for block in body:
            if isinstance(block, Paragraph):
                between.append([self._text(block.lines).strip()])
                continue
            rows = [self._row(row, n, None) for n, row in enumerate(block.rows[:80], 1)]
            found = find_header(rows, self.names)
            if found and not _heads_entries(found, rows, self.names):
                found = None
            goes_on = header and not found and max(map(len, rows)) == len(header.columns) > 3
            if not found and not goes_on:
                between += [self._row(row, n, None) for n, row in enumerate(block.rows, 1)]
                continue
            cut = caption_start(between) if sections and found else None
            cut = 0 if not sections else len(between) if cut is None else cut
            for row in filter(any, between[:cut]):
                add_loose_text(sections[-1], Passage.join(row, "  "), True, self.names)
                remarks_follow = True
            start = 0
            if found:
                header, start = found, found.body_from
                above = between[cut:] + rows[: found.first_row]
                sections.append(Section(above, [[column.heading for column in found.columns]]))
            between = []
            self._add_rows(sections[-1], block, start, header)
        for number, row in enumerate(filter(any, between) if sections else ()):
            text = Passage.join(row, "  ")
            under = not number and (remarks_follow or keeps_something_back(text))
            add_loose_text(sections[-1], text, under, self.names)
        return sections

    def _turned(self, body: Sequence[Paragraph | Table]) -> list[list[Row]]:
        rows: list[Row] = []
        for block in body:
            if isinstance(block, Paragraph):
                rows.append([self._text(block.lines).strip()])
            else:
                rows += [self._row(row, n, None) for n, row in enumerate(block.rows, 1)]
        grantors = [row for row in rows if row and self.names.listed(row[0].text) is Field.GRANTOR]
        values = [cell for row in grantors for cell in row[1:] if cell]
        abreast = len(values) > 1 and not any(self.names.listed(cell.text) for cell in values)
        return [rows] if len(grantors) == 1 and abreast else []

    def _add_rows(self, section: Section, table: Table, start: int, header: Header | None) -> None:
        for number, cells in enumerate(table.rows[start:], start + 1):
            row = self._row(cells, number, header)
            filled = [cell for cell in cells if cell.paragraphs]
            if len(filled) == 1 and filled[0].width > 2:
                add_loose_text(section, row[filled[0].column], True, self.names)
            else:
                section.rows.append(row)

    def _row(self, cells: Sequence[Cell], number: int, header: Header | None) -> Row:
        row = [EMPTY] * max((cell.column + cell.width for cell in cells), default=0)
        fields = dict(enumerate(column.field for column in header.columns)) if header else {}
        for cell in cells:
            for paragraph in cell.paragraphs:
                so_far = row[cell.column]
                line = self._text(paragraph.lines, cell_address(number, cell.column)).strip()
                is_party = fields.get(cell.column) in SIDES
                separator = party_separator(so_far.text, line.text) if is_party else " "
                row[cell.column] = Passage.join((so_far, line), separator)
        return row


def _heads_entries(header: Header, rows: list[Row], names: FieldNames) -> bool:
    """In a table of labels and values, "Grantor" and "Grantee" may share a row too."""
    fields = [column.field for column in header.columns if column.heading]
    labels_below = sum(
        bool(row) and names.listed(row[0].text) not in (None, Field.IGNORED, Field.LABEL, *SIDES)
        for row in rows[header.body_from :]
    )
    alternates = len(fields) % 2 == 0 and all(fields[::2]) and not any(fields[1::2])
    return (
        not alternates
        and labels_below * 4 < len(rows)
        and (header.names_both_sides or header.known > 2)
    )
