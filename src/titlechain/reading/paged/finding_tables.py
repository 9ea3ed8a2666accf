"""The tables of entries in a PDF or a scan."""

from collections.abc import Iterator
from typing import NamedTuple

from titlechain.evidence.document import Origin
from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import EMPTY
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.arrangement import Doubt, Section, as_header
from titlechain.reading.paged.gutters import find_columns
from titlechain.reading.paged.loose_text import caption_start
from titlechain.reading.paged.margins import Leaf
from titlechain.reading.paged.phrases import Level, height_of, text_across
from titlechain.reading.paged.placed_table import PlacedTable
from titlechain.reading.paged.table_heads import Head, find_heads
from titlechain.reading.paged.typesetting import typeset
from titlechain.rulebook.labels import LabelTable


class _Run(NamedTuple):
    """Headings, and everything down to the next ones."""

    head: Head
    height: float
    above: list[Leaf]
    body: list[Leaf]


def placed_sections(
    leaves: list[Leaf],
    names: FieldNames,
    labels: LabelTable,
    doubts: list[Doubt],
    holds: list[Hold],
) -> list[Section]:
    heads: list[list[Head]] = []
    latest = None
    for leaf in leaves:
        heads.append(find_heads(leaf, names, latest))
        latest = next((head for head in heads[-1] if head.names_both_sides), latest)
    if any(head.names_both_sides for found in heads for head in found):
        heads = [[head for head in found if head.names_both_sides] for found in heads]
    if _labels_each_entry(leaves, heads, names):
        return []
    tables: list[PlacedTable] = []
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
            tables.append(PlacedTable(Section(above, [columns.headings]), fields, labels))
        else:
            tables[-1].section.notes += [row[0].strip() for row in above if row[0].strip()]
        for leaf in run.body:
            fitted = columns if leaf is run.body[0] else columns.fitted_to(leaf.levels)
            tables[-1].add_page(leaf, fitted, doubts)
    most_rows = max((table.entries for table in tables), default=0)
    # Headings over every single entry are its labels, and the text reader takes those.
    if sum(map(len, heads)) > max(len(leaves), 0.7 * sum(table.entries for table in tables)):
        return []
    holds += _overflow_holds(leaves, heads, names)
    return [table.finished(names, doubts) for table in tables] if most_rows else []


def _labels_each_entry(leaves: list[Leaf], heads: list[list[Head]], names: FieldNames) -> bool:
    """In a form, the line of values under the headings is followed by more headings."""
    following = [
        leaf.levels[head.end + 1 : head.end + 3]
        for leaf, found in zip(leaves, heads, strict=True)
        for head in found
    ]
    forms = sum(
        any(
            len(level) > 1 and not {names.listed(p.text) for p in level} & {None, *SIDES}
            for level in levels
        )
        for levels in following
    )
    return forms > max(1, len(following) / 2)


def _overflow_holds(leaves: list[Leaf], heads: list[list[Head]], names: FieldNames) -> list[Hold]:
    """A spreadsheet too wide for the paper prints its last columns on pages of their own."""
    first, found = next(((f, h) for f, h in zip(leaves, heads, strict=True) if h), (None, []))
    if first is None:
        return []
    heights = [height_of(level) for level in first.levels[found[0].start : found[0].end]]
    for leaf, own in zip(leaves, heads, strict=True):
        for level in [] if own or leaf.page.number < first.page.number else leaf.levels:
            fields = {names.field(phrase.text) for phrase in level}
            abreast = any(abs(height_of(level) - height) < level[0].em for height in heights)
            if abreast and None not in fields and fields - {Field.IGNORED, *found[0].fields}:
                words = text_across(level)
                why = f"The table's columns go on at {words.quoted()} on page {leaf.page.number}."
                next_step = "Print it one page wide, or give the spreadsheet itself."
                return [Hold("cell_unclear", None, why, next_step, words.spans)]
    return []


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
    rows = [[text_across(level)] for level in levels[last_row:]]
    # What a cell wraps onto starts well to the right of the table's edge.
    edge = min((level[0].left for level in levels), default=0)
    rows = [
        row if level[0].left < edge + 2 * level[0].em or ":" in row[0].text else [EMPTY]
        for row, level in zip(rows, levels[last_row:], strict=True)
    ]
    start = caption_start(rows)
    return len(levels) if start is None else last_row + start
