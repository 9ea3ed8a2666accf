"""One row of a table as an entry's fields, or as more of the entry above."""

import re
from collections.abc import Callable
from itertools import pairwise

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.cells import is_an_error, plain_cell
from titlechain.reading.columns import Header, Row
from titlechain.reading.drafts import DATES, SIDES, Draft, Field
from titlechain.reading.wrapping import party_separator
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import find_dates, parse_date
from titlechain.values.patterns import pattern
from titlechain.values.shares import parse_share

_DITTO = pattern(r"\"|''|do\.?|ditto|same(?: as above)?")
_PART_OF_A_NAME = pattern(r"last|first|given|surname|middle")
_PERCENT = pattern(r"%|percent|pct")


def row_draft(row: Row, header: Header, previous: Draft | None) -> Draft:
    draft = Draft(whole=Passage.join(row, "  "))
    for column, cell in zip(header.columns, row, strict=False):
        if not cell or column.field is None:
            continue
        if (
            previous
            and _DITTO.fullmatch(cell.text)
            and column.field not in (Field.REMARKS, Field.LAND)
        ):
            cell = previous.get(column.field)
        if column.field is not Field.IGNORED and is_an_error(cell, column.field):
            draft.doubts.append(
                ("row_unclear", "A cell shows an error in place of its value", cell)
            )
        if column.field in SIDES:
            cell = _one_party_a_line(cell)
        if not (cell := plain_cell(cell, column.field)):
            continue
        separator = "; " if column.field in (*SIDES, Field.REMARKS) else " "
        if column.field in SIDES and _PART_OF_A_NAME.search(column.heading.text):
            surname_so_far = not draft.get(column.field).text.count(",") and not re.search(
                r"(?i)last|surname|middle", column.heading.text
            )
            separator = ", " if surname_so_far else " "
        draft.add(column.field, cell, separator)
        if column.field is Field.INTEREST and _PERCENT.search(column.heading.text):
            draft.percent_column = True
    if surplus := [cell for cell in row[len(header.columns) :] if cell]:
        if _only_remarks_overflow(draft, header):
            draft.add(Field.REMARKS, Passage.join(surplus, ", "), ", ")
        else:
            draft.doubts.append(
                (
                    "row_misaligned",
                    "The row has more cells than the table has headings",
                    Passage.join(surplus, ", "),
                )
            )
    if number := re.fullmatch(
        r"\D{0,8}?0*(\d+[A-Za-z]?)(?:\.0?)?\)?", draft.get(Field.NUMBER).text
    ):
        draft.number = number[1]
    return draft


def _only_remarks_overflow(draft: Draft, header: Header) -> bool:
    """A date in its place shows that no comma split a cell before it, such as a name."""
    fields = [column.field for column in header.columns]
    checked = [field for field in fields if field in (*DATES, *SIDES, Field.PARTIES)]
    return (
        fields[-1] is Field.REMARKS
        and (checked[-1] in DATES or not any(draft.get(side) for side in SIDES))
        and all(parse_date(draft.get(f).text) for f in DATES if f in draft.fields)
    )


def _one_party_a_line(cell: Passage) -> Passage:
    raw = cell.spans[0].quote if len(cell.spans) == 1 else ""
    if "\n" not in raw:
        return cell
    edges = [0, *(match.end() for match in re.finditer(r"\n", raw)), len(raw)]
    joined = EMPTY
    for start, end in pairwise(edges):
        line = cell.cut(start, end).strip()
        joined = Passage.join((joined, line), party_separator(joined.text, line.text))
    return joined


def continue_entry(entry: Draft, row: Draft, labels: LabelTable, typed: bool) -> None:
    separators = {
        side: party_separator(entry.get(side).text, row.get(side).text)
        for side in SIDES
        if row.get(side)
    }
    readers: dict[Field, Callable[[str], object]] = {
        Field.INTEREST: parse_share,
        Field.NET_ACRES: bool,
        Field.EXECUTED: find_dates,
        Field.RECORDED: find_dates,
    }
    own_figures = any(
        read(row.get(field).text) and read(entry.get(field).text) for field, read in readers.items()
    )
    label = row.get(Field.LABEL).text
    own_figures = own_figures or bool(
        label
        and not labels.kind_of(f"{entry.get(Field.LABEL).text} {label}")
        and labels.kind_of(label)
    )
    if (not typed and own_figures) or list(separators.values()) == ["; ", "; "]:
        why = "A row with no instrument of its own could continue this entry, or be another"
        entry.doubts.append(("row_unclear", why, row.whole))
        return
    for field, value in row.fields.items():
        if field is not Field.NUMBER:
            entry.add(field, value, separators.get(field, " "))
    entry.doubts += row.doubts
