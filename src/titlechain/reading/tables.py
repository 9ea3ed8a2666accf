"""Rows of cells as entries."""

import re

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar.grants import read_granting
from titlechain.grammar.sentences import without_values
from titlechain.reading.cells import plain_cell, plain_figure
from titlechain.reading.columns import Header, Row, header_at, settle_columns
from titlechain.reading.drafts import DATES, REFERENCES, SIDES, Draft, Field, Outline
from titlechain.reading.field_names import FieldNames, plain_heading
from titlechain.reading.limits import check_columns, check_entries
from titlechain.reading.lower_captions import caption_field_of, heads_a_tract, take_lower_captions
from titlechain.reading.page_furniture import is_only_a_page_mark
from titlechain.reading.party_rows import with_party_rows_joined
from titlechain.reading.row_drafts import continue_entry, row_draft
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import find_dates, parse_date
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references
from titlechain.values.shares import find_shares

_HEADER_WITHIN = 60
_SUBTOTAL = pattern(
    r"\W*(?:sub-?|grand )?totals?\b|\W*(?:ownership|owners?|balance|interest)s? (?:after|now"
    r"|as of|forward)|\W*(?:current|resulting) own"
)
_CLOSING = pattern(
    r"\W*(?:prepared|certified|examined|page \d|end of"
    r"|notes? (?:to|on|for) |\d+ (?:records|entries|instruments))"
)
_SIGNED_OFF = pattern(r"\W*(?:prepared|examined|certified|compiled|checked) (?:by|for|on)\b")
_MAY_MATTER = pattern(
    r"reserv|retain|except|formerly|[fna]/k/a|same person|died|deceased|life estate|\bvoid"
)
_HAS_A_VERB = pattern(
    r"\b(?:is|was|are|were|being|has|had|(?!deceased|married|unmarried|limited)\w{3,}ed|reserves"
    r"|releases|corrects|recites|conveys|subject)\b"
)
_RULE = pattern(r"[-=_+:*~ ─━═┼╪╬├┤┌┐└┘┬┴]*")
MAP_IT = 'Say what it holds with --map "{}=FIELD", or set it aside with --map "{}=ignored".'


def find_header(rows: list[Row], names: FieldNames) -> Header | None:
    """The first row that names both sides; failing that, the row that comes nearest."""
    nearest: Header | None = None
    filled = (index for index, row in enumerate(rows) if any(row))
    for _, index in zip(range(_HEADER_WITHIN), filled, strict=False):
        header = header_at(rows, index, names)
        if header and header.names_both_sides:
            return header
        if header and len(header.columns) > 3 and header.known > (nearest.known if nearest else 1):
            nearest = header
    labelled = (
        cells for row in rows[:_HEADER_WITHIN] if len(cells := list(filter(None, row))) == 2
    )
    if nearest and any(names.listed(label.text) is Field.GRANTOR for label, _ in labelled):
        return None  # labels and their values, parted by tabs
    return nearest


def read_table(
    rows: list[Row], header: Header, names: FieldNames, labels: LabelTable, typed: bool = False
) -> Outline:
    """`typed` is for columns lined up with spaces, where any cell may wrap onto the next line."""
    check_columns([column.heading for column in header.columns])
    one_tract = all(column.field is not Field.PARCEL for column in header.columns)
    body = rows[header.body_from :]
    settle_columns(header, body, names, labels)
    above = [row for row in rows[: header.first_row] if any(row)]
    outline = Outline(header=[[plain_figure(plain_cell(cell)) for cell in row] for row in above])
    captions: list[tuple[int, Row]] = []
    headings = {_signature(row) for row in rows[: header.body_from] if any(row)}
    first_words = {"", *(heading.partition(" ")[0] for heading in headings)}
    after_a_gap = False
    for offset, row in enumerate(body):
        cells = [cell for cell in row if cell]
        if all(_RULE.fullmatch(cell.text) for cell in cells) or (
            (_first_word(cells[0]) in first_words) and _signature(row) in headings
        ):
            after_a_gap = not cells
            continue
        if len(cells) == 1 and is_only_a_page_mark(cells[0].text):
            continue
        another = (
            header_at(body, offset, names)
            if any(names.listed(cell.text) in SIDES for cell in cells)
            else None
        )
        if another and another.names_both_sides:
            settle_columns(another, body[offset + 1 :], names, labels)
            header = another
            continue
        draft = row_draft(row, header, outline.drafts[-1] if outline.drafts else None)
        if _SUBTOTAL.match(cells[0].text) and not draft.has_both_sides:
            outline.notes.append(Passage.join(cells, "  "))
        elif not draft.has_both_sides and (
            caption_field_of(cells) or (after_a_gap and heads_a_tract(row, header))
        ):
            captions.append((len(outline.drafts), cells))
        elif (
            _SIGNED_OFF.match(cells[0].text)
            and not draft.has_both_sides
            and cells[0].text != draft.get(Field.REMARKS).text
        ):
            outline.notes.append(Passage.join(cells, "  "))
        elif (
            outline.drafts
            and len(cells) == 1
            and (remark := _as_remark(cells[0], names, after_a_gap))
        ):
            outline.drafts[-1].add(Field.REMARKS, remark)
        elif _starts_an_entry(draft, header, outline.drafts, labels, typed):
            outline.drafts.append(draft)
            check_entries(len(outline.drafts) if one_tract else 0, draft.whole)
        elif (
            set(draft.fields) <= {Field.PARCEL, Field.IGNORED} and len(cells) == 1 and draft.fields
        ):
            outline.notes.append(cells[0])
        elif _is_a_note(row, draft, outline.drafts, after_a_gap, typed):
            if outline.drafts and not after_a_gap and _is_a_short_remark(cells, header):
                outline.drafts[-1].add(Field.REMARKS, plain_cell(cells[0]))
            else:
                outline.notes.append(Passage.join(cells, "  "))
        else:
            continue_entry(outline.drafts[-1], draft, labels, typed)
        after_a_gap = False
    take_lower_captions(outline, captions)
    outline.drafts = with_party_rows_joined(outline.drafts)
    report_unknown_columns(header, body, outline)
    return outline


def stands_apart(text: str) -> bool:
    """A total or a closing line, which is no part of the row above it."""
    return bool(_SUBTOTAL.match(text) or _CLOSING.match(text))


def _as_remark(cell: Passage, names: FieldNames, after_a_gap: bool) -> Passage:
    """A lone cell under a row is that row's remark, in whichever column it was typed."""
    label = re.match(r"([\w' ]{1,20}): *", cell.text)
    if after_a_gap or _CLOSING.match(cell.text):
        return EMPTY
    if label and names.listed(label[1]) is Field.REMARKS:
        return cell.cut(label.end())
    is_a_sentence = cell.text.endswith(".") and len(re.findall(r"\b[a-z]{2,}", cell.text)) > 2
    return cell if is_a_sentence and _HAS_A_VERB.search(cell.text) else EMPTY


def _is_a_short_remark(cells: Row, header: Header) -> bool:
    """Under a table with no column for remarks, "17/84 MI" needs no verb to be one."""
    text = cells[0].text
    if len(cells) > 1 or stands_apart(text):
        return False
    if any(column.field is Field.REMARKS for column in header.columns):
        return bool(_MAY_MATTER.search(text))
    return bool(find_shares(without_values(text)) or find_references(text)) or _bears_on_title(text)


def _first_word(cell: Passage) -> str:
    return plain_heading(cell.text).partition(" ")[0]


def _signature(row: Row) -> str:
    return re.sub(
        r" (?:continued|contd?|page \d+(?: of \d+)?)$",
        "",
        plain_heading(" ".join(cell.text for cell in row)),
    )


def _starts_an_entry(
    draft: Draft, header: Header, earlier: list[Draft], labels: LabelTable, typed: bool
) -> bool:
    columns = {column.field for column in header.columns}
    sides = draft.has_both_sides or bool(draft.get(Field.PARTIES))
    label = draft.get(Field.LABEL).text
    dated = any(find_dates(draft.get(field).text) for field in DATES) or (
        not typed and any(parse_date(draft.get(f).text) for f in DATES)
    )
    cited = any(re.search(r"\d", draft.get(field).text) for field in REFERENCES)
    wraps = bool(
        earlier
        and label
        and not dated
        and not cited
        and labels.kind_of(f"{earlier[-1].get(Field.LABEL).text} {label}")
        and not labels.kind_of(earlier[-1].get(Field.LABEL).text)
    )
    anchors = sum(
        (not wraps and (bool(labels.kind_of(label)) if typed else bool(label)), dated, cited)
    )
    if not draft.number and earlier and earlier[-1].number and not dated and not cited:
        return False
    if draft.number:
        substance = set(draft.fields) - {Field.NUMBER, Field.IGNORED, Field.PARCEL}
        repeats = bool(earlier) and earlier[-1].number == draft.number and not (sides and anchors)
        return bool(substance) and not repeats
    if not columns & {Field.LABEL, *DATES, *REFERENCES}:
        return sides or (not typed and any(draft.get(field) for field in SIDES))
    if typed and earlier and earlier[-1].number:
        return sides and anchors > 1 and bool(labels.kind_of(label))
    return (
        anchors > (1 if typed and not dated else 0)
        if sides
        else anchors > 1 and (not typed or bool(labels.kind_of(label)))
    )


def _is_a_note(
    row: Row, draft: Draft, earlier: list[Draft], after_a_gap: bool, typed: bool
) -> bool:
    cells = [cell for cell in row if cell]
    if not earlier or any(_SUBTOTAL.match(cell.text) for cell in cells):
        return True
    if set(draft.fields) <= {Field.REMARKS, Field.LAND, Field.IGNORED} and draft.fields:
        return False
    if typed:
        return after_a_gap
    in_first_column = bool(row[0]) and (
        len(cells) == 1 or not any(draft.get(side) for side in SIDES)
    )
    return (
        in_first_column
        and not (
            len(cells) == 1
            and draft.get(Field.GRANTOR)
            and not after_a_gap
            and len(cells[0].text) < 40
        )
    ) or not draft.fields


def report_unknown_columns(header: Header, body: list[Row], outline: Outline) -> None:
    known = {column.field for column in header.columns}
    for position, column in enumerate(header.columns):
        if column.field is not None:
            continue
        cells = [
            row[position]
            for row in body
            if position < len(row) and row[position] and not _RULE.fullmatch(row[position].text)
        ]
        if not cells:
            continue
        heading = column.heading.printed or f"the column of {cells[0].place}"
        why = f'The heading "{heading}" is not understood, so its column was not read.'
        next_step = (
            MAP_IT.format(heading, heading) if column.heading else "Give the column a heading."
        )
        outline.unknown_headings += [heading] if column.heading else []
        dates_missing = not known.issuperset(DATES) and any(
            find_dates(cell.text) or re.fullmatch(r"(?:19|20)\d{6}", cell.text) for cell in cells
        )
        kinds_missing = Field.LABEL not in known and any(
            cell.text.isalpha() or " " in cell.text for cell in cells
        )
        if (
            dates_missing
            or kinds_missing
            or any(_bears_on_title(cell.text) for cell in cells[:500])
        ):
            outline.holds.append(
                Hold("heading_unknown", None, why, next_step, (column.heading or cells[0]).spans)
            )
        else:
            outline.findings.append(Finding("heading_unknown", (), f"{why} {next_step}"))


def _bears_on_title(text: str) -> bool:
    granting = read_granting(text)
    return bool(_MAY_MATTER.search(text) or granting.grants or granting.unread)
