"""Finding the structure of a source: a table, labelled entries or paragraphs."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from titlechain.evidence.document import Document
from titlechain.evidence.notices import Hold, UnknownHeadingsError
from titlechain.evidence.passage import EMPTY, Passage, Span
from titlechain.evidence.source import Sheet, Source, cell_address
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.caption_fields import caption_fields
from titlechain.reading.columns import Header, Row
from titlechain.reading.drafts import SIDES, Field, Outline
from titlechain.reading.field_names import FieldNames, plain_heading
from titlechain.reading.footnotes import attach_footnotes
from titlechain.reading.later_sheets import carried_header, without_copied_rows
from titlechain.reading.lines import Line, source_lines
from titlechain.reading.merged_cells import with_merged_cells
from titlechain.reading.relevance import could_be_a_record
from titlechain.reading.tables import find_header, read_table
from titlechain.reading.text import read_text
from titlechain.reading.typed_tables import typed_rows
from titlechain.rulebook.labels import LabelTable
from titlechain.values.land import divide, find_land, parse_land

_OWN_REPORT = "examiners reading"


def find_outlines(source: Source, names: FieldNames, labels: LabelTable) -> list[Outline]:
    """One outline for each abstract, runsheet or parcel that the source holds."""
    if source.document:
        outlines = _from_pages(source, source.document, names, labels)
    elif source.lines:
        grids = [partial(_first_rows, source.file, sheet) for sheet in source.sheets]
        lines = partial(source_lines, source)
        outlines = _from_text(source.file, grids, lines, source.lines, names, labels)
    else:
        outlines = _from_workbook(source, names, labels)
    for outline in outlines:
        attach_footnotes(outline)
    return [part for outline in outlines for part in _by_parcel(outline)]


def _from_pages(
    source: Source, document: Document, names: FieldNames, labels: LabelTable
) -> list[Outline]:
    from titlechain.reading.paged.arranging import arrange, complete
    from titlechain.reading.paged.separated import separated_grids

    arrangement = arrange(source, document, names, labels)
    outlines: list[Outline] = []
    skipped: list[Header] = []
    for section in arrangement.sections:
        header = find_header(section.rows[:1], names)
        if not header or not header.names_both_sides:
            lists = header and _lists_instruments(header) and len(section.rows) > 2
            skipped += [header] if header and lists else []
            continue
        outline = read_table(section.rows, header, names, labels)
        outline.header = section.above
        outline.notes += section.notes
        if outlines and _continues(outlines[-1], outline):
            _append(outlines[-1], outline)
        else:
            outlines.append(outline)
    if not any(outline.drafts for outline in outlines):
        if skipped:
            raise _headings_error(source.file, skipped[0])
        arrangement.doubts.clear()
        tables = (*arrangement.turned, *separated_grids(arrangement.lines, names))
        grids = [partial(_head_of, rows) for rows in tables]
        texts = tuple(line.shape for line in arrangement.lines)
        outlines = _from_text(source.file, grids, arrangement.lines.copy, texts, names, labels)
    _hold_skipped(source.file, outlines, skipped)
    complete(outlines, arrangement)
    return outlines


def _first_rows(file: str, sheet: Sheet, count: int | None) -> list[Row]:
    return _grid(file, Sheet(None, sheet.rows[:count]))


def _head_of(rows: list[Row], count: int | None) -> list[Row]:
    return rows[:count]


def _from_text(
    file: str,
    grids: Sequence[Callable[[int | None], list[Row]]],
    typed_lines: Callable[[], list[Line]],
    texts: tuple[str, ...],
    names: FieldNames,
    labels: LabelTable,
) -> list[Outline]:
    """Each grid gives its first rows, or all. Making passages of a long file takes time."""
    near_miss: Header | None = None
    samples = []
    for grid in grids:
        sample = grid(300)
        header = find_header(sample, names)
        header = header if header and _is_tabular(sample, header) else None
        if header and header.names_both_sides:
            return [read_table(grid(None), header, names, labels)]
        near_miss = near_miss or header
        samples.append(sample)
    for grid, sample in zip(grids, samples, strict=True):
        if _first_column_names_sides(sample, names) and (
            outline := _sideways(grid(None), names, labels)
        ):
            return [outline]
    lines = typed_lines()
    rows = None if near_miss else typed_rows(lines, names)
    if rows and (header := find_header(rows, names)) and header.names_both_sides:
        outline = read_table(rows, header, names, labels, typed=True)
        if any(draft.has_both_sides or draft.get(Field.PARTIES) for draft in outline.drafts):
            return [outline]
    if near_miss and near_miss.known * 3 >= len(near_miss.columns):
        raise _headings_error(file, near_miss)
    if not could_be_a_record(texts):
        return []
    return [read_text(part, names, labels) for part in _abstracts(lines)]


def _is_tabular(rows: list[Row], header: Header) -> bool:
    """A sentence with commas in it can pass for a header, but not for a table."""
    body = [row for row in rows[header.body_from :] if any(row)]
    width = sum(bool(column.heading) for column in header.columns)
    wordy = sum(len(column.heading.text.split()) > 5 for column in header.columns)
    near_the_top = sum(map(any, rows[: header.first_row])) < 8
    return (
        (header.known > 2 or near_the_top)
        and wordy * 4 < width
        and (
            (header.known > 4 and header.names_both_sides)
            or sum(len(row) >= max(2, width - 2) for row in body) * 3 >= len(body)
        )
    )


def _abstracts(lines: list[Line]) -> list[list[Line]]:
    """Several abstracts saved in one file each repeat the title and start counting again."""
    title = next((line.shape.strip() for line in lines if not line.blank), "")
    starts = [n for n, line in enumerate(lines) if line.shape.strip() == title]
    parts = [lines[a:b] for a, b in zip(starts, [*starts[1:], len(lines)], strict=False)]
    restarts = (
        any(re.match(r"(?i)\W*(?:(?:entry|no\.?|item) E?1\b|1\. )", line.shape) for line in part)
        for part in parts
    )
    return parts if len(parts) > 1 and all(restarts) else [lines]


def _from_workbook(source: Source, names: FieldNames, labels: LabelTable) -> list[Outline]:
    grids = [(sheet, _grid(source.file, sheet)) for sheet in source.sheets]
    found = [(sheet, rows, find_header(rows, names)) for sheet, rows in grids]
    ours = [
        item
        for item in found
        if item[2] and any(plain_heading(c.heading.text) == _OWN_REPORT for c in item[2].columns)
    ]
    outlines: list[Outline] = []
    cover: list[Row] = []
    skipped: list[Header] = []
    last: Header | None = None
    for sheet, rows, own in ours or found:
        header, outline = own or (last and carried_header(last, rows)), None
        if header and header.names_both_sides:
            last = header
            table = with_merged_cells(rows, header, sheet.merged)
            outline = read_table(table, header, names, labels)
        if outline is None and _first_column_names_sides(rows, names):
            outline = _sideways(rows, names, labels)
        if outline is None or not outline.drafts:
            if header and header is not last and header.known > 2 and _lists_instruments(header):
                skipped.append(header)
            # A later sheet of owners is the examiner's result, not the opening ownership.
            is_a_cover = (
                not header
                and (
                    not outlines
                    or re.search(r"(?i)cover|head|info|caption", sheet.name or "")
                    or (not outlines[0].header and tract_and_opening(rows[:10])[0])
                )
                and not re.search(r"(?i)owner", sheet.name or "")
            )
            cover += [row for row in rows[:40] if any(row)] if is_a_cover else []
            continue
        if sheet.name and (
            find_land(sheet.name) or re.match(r"(?i)(?:tract|parcel|tr)\W*\w{1,3}$", sheet.name)
        ):
            outline.tract = Passage.of(Span(source.file, 1, 1, sheet.name, 0, "A1", sheet.name))
        if outlines and not ours and _continues(outlines[-1], outline):
            outline.drafts = without_copied_rows(outlines[-1], outline)
            _append(outlines[-1], outline)
        else:
            outlines.append(outline)
    if not outlines and skipped:
        raise _headings_error(source.file, skipped[0])
    for outline in outlines:
        outline.header += cover if len(outlines) == 1 else _of_every_tract(cover, outline)
    _hold_skipped(source.file, outlines, skipped)
    if outlines:
        return outlines
    lines = [_as_line(row) for _, rows in grids for row in rows]
    readable = could_be_a_record(tuple(line.shape for line in lines))
    return [read_text(lines, names, labels)] if readable else []


def _of_every_tract(cover: list[Row], outline: Outline) -> list[Row]:
    """The rows of a cover that hold for all of a job's tracts, unless one says otherwise."""

    def names(rows: list[Row]) -> set[str | None]:
        return {name for name, *_ in caption_fields(rows)}

    lacking = {"county", "state", "certified"} - names(outline.header)
    return [row for row in cover if names([row]) and names([row]) <= lacking]


def _hold_skipped(file: str, outlines: list[Outline], skipped: list[Header]) -> None:
    for header in skipped:
        error = _headings_error(file, header)
        why = f"The table at {error.place} was not read: {error.cause}."
        for outline in outlines:
            outline.holds.append(Hold("heading_unknown", None, why, error.next_step))
            outline.unknown_headings += error.headings


def _lists_instruments(header: Header) -> bool:
    fields = {column.field for column in header.columns}
    return bool(fields & {Field.LABEL, *SIDES}) and bool(
        fields & {Field.EXECUTED, Field.RECORDED, Field.BOOK, Field.REFERENCE}
    )


def _continues(earlier: Outline, later: Outline) -> bool:
    """A sheet goes on with the one before unless it names another tract or opening owner."""
    before, after = (tract_and_opening(outline.header) for outline in (earlier, later))
    if before[0] and after[0]:
        return before[0] == after[0] and (not after[1] or before[1] == after[1])
    return earlier.tract.text == later.tract.text and (not after[1] or before[1] == after[1])


def _append(earlier: Outline, later: Outline) -> None:
    earlier.drafts += later.drafts
    earlier.notes += later.notes
    earlier.holds += later.holds
    earlier.findings += later.findings
    earlier.unknown_headings += later.unknown_headings


def _grid(file: str, sheet: Sheet) -> list[Row]:
    return [
        [
            Passage.of(
                Span(file, 1, number, text, 0, cell_address(number, column), sheet.name)
            ).strip()
            if text
            else EMPTY
            for column, text in enumerate(row)
        ]
        for number, row in enumerate(sheet.rows, 1)
    ]


def _first_column_names_sides(rows: list[Row], names: FieldNames) -> bool:
    return set(SIDES) <= {
        names.listed(row[0].text)
        for row in rows[:60]
        if len(row) > 1 and row[1] and len(row[0].text) < 30
    }


def _sideways(rows: list[Row], names: FieldNames, labels: LabelTable) -> Outline | None:
    """Labels down the first column: an entry in each further column, or one block after another."""
    fields = [names.listed(row[0].text) if row else None for row in rows]
    if fields.count(Field.GRANTOR) > 1:
        return read_text([_as_line(row) for row in rows], names, labels)
    width = sum(map(bool, rows[fields.index(Field.GRANTOR)]))
    top = next(n for n, row in enumerate(rows) if fields[n] and sum(map(bool, row)) >= width)
    turned = [list(row) for row in zip_longest(*rows[top:], fillvalue=EMPTY)]
    header = find_header(turned, names)
    if not header or not header.names_both_sides:
        return None
    outline = read_table(turned, header, names, labels)
    outline.header = [row for row in rows[:top] if any(row)]
    return outline


def _as_line(row: Row) -> Line:
    passage = Passage.join(row, "   ")
    return Line(passage, passage.text)


def _by_parcel(outline: Outline) -> list[Outline]:
    """A parcel column makes one record of each parcel, unless its values are overlapping land."""
    keys = [plain_heading(draft.get(Field.PARCEL).text) for draft in outline.drafts]
    parcels = {
        key: draft.get(Field.PARCEL)
        for key, draft in zip(keys, outline.drafts, strict=True)
        if key and key not in ("all", "same")
    }
    if len(parcels) < 2:
        outline.tract = outline.tract or next(iter(parcels.values()), EMPTY)
        return [outline]
    lands = [parse_land(passage.text) for passage in list(parcels.values())[:200]]
    comparable = [land for land in lands if land.plots and not land.uncertain]
    if comparable and any(
        len(piece.covered_by) > 1 for piece in divide(None, comparable, None).pieces
    ):
        for draft in outline.drafts:
            draft.fields[Field.LAND] = draft.get(Field.LAND) or draft.get(Field.PARCEL)
        return [outline]
    listed = {
        key: [plain_heading(part) for part in re.split(r",|&|;| and ", passage.text)]
        for key, passage in parcels.items()
    }
    several = {
        key: parts
        for key, parts in listed.items()
        if len(parts) > 1 and all(part in parcels for part in parts)
    }
    parts = {
        key: replace(outline, drafts=[], tract=passage, numbered_with_others=True)
        for key, passage in parcels.items()
        if key not in several
    }
    for position, (key, draft) in enumerate(zip(keys, outline.drafts, strict=True), 1):
        draft.number = draft.number or str(position)
        if not key:
            draft.doubts.append(
                (
                    "parcel_missing",
                    "The row names no parcel, so it was applied to each",
                    draft.whole,
                )
            )
        for parcel in several.get(key) or ([key] if key in parts else parts):
            parts[parcel].drafts.append(draft)
    return list(parts.values())


def _headings_error(file: str, header: Header) -> UnknownHeadingsError:
    missing = [side for side in SIDES if side not in {column.field for column in header.columns}]
    unknown = [
        column.heading for column in header.columns if column.heading and column.field is None
    ]
    cause = f"no column is headed {' or '.join(missing)}"
    if unknown:
        cause += (
            ", and these headings are not understood: "
            f"{', '.join(heading.quoted(40) for heading in unknown)}"
        )
    example = unknown[0].printed if unknown else "HEADING"
    place = next(column.heading for column in header.columns if column.heading).place
    next_step = f'Say which is which, for example --map "{example}={missing[0]}".'
    error = UnknownHeadingsError(file, cause, next_step, place)
    error.headings = tuple(heading.printed for heading in unknown)
    return error
