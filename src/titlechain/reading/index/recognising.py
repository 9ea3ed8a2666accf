"""Telling an index from a runsheet of a few tracts."""

import re
from collections import Counter

from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.index.columns import Part
from titlechain.reading.index.filing import instrument_key, is_no_entry
from titlechain.reading.index.parcels import MOST_TRACTS_IN_A_RUNSHEET, parcels_of
from titlechain.reading.index.table import Row, Rows, Table, is_zero
from titlechain.values.land import divide, parse_land

_DITTO = re.compile(r"(?i)\"|''|do\.?|ditto|same(?: as above)?")


def is_an_index(table: Table, head: Rows, is_whole: bool, names: FieldNames) -> bool:
    """A short table is left to the runsheet reader, unless it does what only exports do."""
    if table.has_roles or table.has(Part.BOROUGH):
        return True
    body, width = head[len(table.above) + 1 :], len(table.headings)
    rows = [Row(table, 0, 0, list(cells)) for cells in body if len(cells) >= width]
    parcels = dict(parcel for row in rows for parcel in parcels_of(table, row.cells)[0])
    many = len(parcels) > MOST_TRACTS_IN_A_RUNSHEET
    if not table.numbered_parcels and (not many or _overlap(list(parcels.values()))):
        return False
    if not is_whole:
        return True
    if _is_kept_by_hand(table, rows):
        return False
    if many and (table.numbered_parcels or table.has(Part.LOT)):
        return True
    misaligned = any(len(cells) not in table.widths and not is_no_entry(cells) for cells in body)
    return (
        (misaligned and len(parcels) > 1 and not table.has(Field.REMARKS))
        or _has_an_exports_headings(table, names)
        or _has_an_exports_rows(table, rows, many)
    )


def _has_an_exports_headings(table: Table, names: FieldNames) -> bool:
    needed = (n for meaning in (Field.PARCEL, *SIDES) for n in table.columns.get(meaning, ()))
    return (
        table.is_of_acris
        or table.has(Part.THROUGH, Part.CITED_NUMBER, Part.CITED_BOOK)
        or any(not names.field(table.headings[n]) for n in needed)
    )


def _has_an_exports_rows(table: Table, rows: list[Row], many: bool) -> bool:
    """Several parcels in a cell, several rows to an instrument, or a share of zero."""
    filed: Counter[tuple[str, str]] = Counter()
    for row in rows:
        parcels, complete = parcels_of(table, row.cells)
        named, share = row.text(Field.PARCEL).lower(), row.text(Field.INTEREST)
        # Among a few tracts, a row under "all" or under none is applied to each.
        is_lost = not complete and named != "all" and bool(named or many)
        if (
            (is_lost and not is_no_entry(row.cells))
            or len(parcels) > 1
            or ("0" in share and is_zero(share))
        ):
            return True
        if key := instrument_key(table, row.cells):
            filed.update((key, parcel) for parcel, _ in parcels)
    return max(filed.values(), default=0) > 1 and not table.has(Field.REMARKS, Field.NUMBER)


def _is_kept_by_hand(table: Table, rows: list[Row]) -> bool:
    """Ditto marks and rows of remarks lean on the row above, which sorting would take away."""
    return any(
        any(_DITTO.fullmatch(row.text(field)) for field in (*SIDES, Field.LABEL, Field.PARCEL))
        or (
            row.text(Field.REMARKS)
            and not any(row.text(field) for field in (*SIDES, *DATES, Field.LABEL))
            and not instrument_key(table, row.cells)
        )
        for row in rows
    )


def _overlap(descriptions: list[str]) -> bool:
    lands = [parse_land(text) for text in descriptions[:200]]
    comparable = [land for land in lands if land.plots and not land.uncertain]
    return bool(comparable) and any(
        len(piece.covered_by) > 1 for piece in divide(None, comparable, None).pieces
    )
