"""Telling an index from a runsheet of a few tracts."""

import re
from collections import defaultdict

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
    if _has_an_exports_headings(table, names):
        return True
    misaligned = any(len(cells) not in table.widths and not is_no_entry(cells) for cells in body)
    shares = (row.text(Field.INTEREST) for row in rows)
    return len(parcels) > 1 and (
        (misaligned and not table.has(Field.REMARKS))
        or any("0" in share and is_zero(share) for share in shares)
        or _loses_parcels(table, rows, many)
        or _repeats_instruments(table, rows)
    )


def is_a_runsheet(head: Rows, names: FieldNames) -> bool:
    """Enough to keep a sheet of a workbook from being passed over."""
    return any(set(SIDES) <= set(map(names.field, row)) for row in head[:30])


def _has_an_exports_headings(table: Table, names: FieldNames) -> bool:
    needed = (n for meaning in (Field.PARCEL, *SIDES) for n in table.columns.get(meaning, ()))
    return (
        table.is_of_acris
        or table.has(Part.THROUGH, Part.CITED_NUMBER, Part.CITED_BOOK)
        or any(not names.field(table.headings[n]) for n in needed)
    )


def _loses_parcels(table: Table, rows: list[Row], many: bool) -> bool:
    """A runsheet's cell may list tracts that have rows of their own, or say "all", or be blank."""
    filed = [(row, *parcels_of(table, row.cells)) for row in rows if not is_no_entry(row.cells)]
    alone = {parcels[0][0] for _, parcels, _ in filed if len(parcels) == 1}
    for row, parcels, complete in filed:
        text = row.text(Field.PARCEL).lower()
        if not complete and text != "all" and (text or many):
            return True
        is_a_list = alone.issuperset(dict(parcels)) and re.search(r"[,;&]| and ", text)
        if len(parcels) > 1 and not is_a_list:
            return True
    return False


def _repeats_instruments(table: Table, rows: list[Row]) -> bool:
    """A runsheet gives an instrument more rows only for other shares, or other parties in a run."""
    seen: dict[tuple[str, str], list[tuple[int, list[str]]]] = defaultdict(list)
    for place, row in enumerate(rows):
        key, sides = instrument_key(table, row.cells), [row.text(side) for side in SIDES]
        earlier = seen[key, row.text(Field.PARCEL)]
        share = row.text(Field.INTEREST)
        if key and earlier and all(sides) and not table.has(Field.NUMBER):
            is_apart = earlier[-1][0] < place - 1 and not (share or row.text(Field.REMARKS))
            if is_apart or share == "100" or any(sides == other for _, other in earlier):
                return True
        earlier.append((place, sides))
    return False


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
