"""What a table's first rows show: its headings, what it lists, and how it writes its values."""

import re
from collections import Counter

from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.index.columns import (
    CITING,
    JOINING,
    Meaning,
    Part,
    listed,
    may_be_headings,
    meaning_of,
    squashed,
)
from titlechain.reading.index.filing import identifier
from titlechain.reading.index.parcels import fixed_shapes, is_a_parcel_number, usual_shapes
from titlechain.reading.index.settling import Settler
from titlechain.reading.index.table import Lists, Rows, Table, filled
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import date_order

_HEADINGS_WITHIN = 30
_IDENTIFIERS: tuple[tuple[Meaning, ...], ...] = (
    (Field.INSTRUMENT_NUMBER,),
    (Part.DOCUMENT,),
    (Field.BOOK, Field.PAGE),
    (Field.REFERENCE,),
)
_OF_ACRIS = re.compile(r"crfn|recordedborough|bbl|reel(?:nbr|year|yr)")


def lay_out(
    file: str, sheet: str | None, rows: Rows, names: FieldNames, labels: LabelTable
) -> Table | None:
    """None for rows that could be no table of an index."""
    for top, row in enumerate(rows[:_HEADINGS_WITHIN]):
        if not may_be_headings(row):
            continue
        meanings = [meaning_of(cell, names) if cell.strip() else None for cell in row]
        if len(set(meanings) - {None, Field.IGNORED}) < 2 and meanings.count(Field.LABEL) < 2:
            continue
        body = [below for below in rows[top + 1 :] if any(map(filled, below))]
        sound = [below for below in body if len(below) >= len(row)] or [
            [*below, *[""] * (len(row) - len(below))] for below in body
        ]
        is_codes = _lists_codes(meanings)
        if not is_codes:
            Settler(list(row), meanings, sound, names).settle(labels)
        table = Table(
            file=file,
            sheet=sheet,
            above=[list(cells) for cells in rows[:top]],
            headings=list(row),
            columns={},
            unknown=[n for n, meaning in enumerate(meanings) if meaning is None],
            widths=_widths(len(row), body),
        )
        for position, meaning in enumerate(meanings):
            if meaning and meaning is not Field.IGNORED:
                table.columns.setdefault(meaning, []).append(position)
        lists = Lists.CODES if is_codes else _listed(table)
        if lists is not None:
            table.lists = lists
            _note_conventions(table, sound)
            return table
        if all(map(table.has, SIDES)):
            return None
    return None


def _lists_codes(meanings: list[Meaning | None]) -> bool:
    """A code and its description, which reads as a second label or as land."""
    found = set(meanings) - {None, Field.IGNORED, Part.FIRST_PARTY}
    return (
        Field.LABEL in found
        and found <= {Field.LABEL, Field.LAND}
        and sum(meaning in found for meaning in meanings) > 1
    )


def _listed(table: Table) -> Lists | None:
    """A runsheet's "No." or "Entry" joins nothing, though its other sheets may repeat it."""
    ids = [n for n in table.columns.get(Field.NUMBER, ()) if squashed(table.headings[n]) == "id"]
    has_a_key = bool(ids) or table.has(Part.DOCUMENT, Field.INSTRUMENT_NUMBER)
    has_names = table.has_roles or table.has(*SIDES)
    if table.has_both_sides and table.has_parcels:
        return Lists.INSTRUMENTS
    if not has_a_key:
        return None
    # A table of references may give the kind of instrument cited, and any table a date.
    if table.has(*CITING) and not (has_names or table.has(*DATES)):
        return Lists.DETAILS
    if table.has(Field.LABEL) or (table.has(*DATES) and not (table.has_roles or table.has_parcels)):
        return Lists.INSTRUMENTS
    if has_names:
        return Lists.PARTIES
    if table.has_parcels:
        return Lists.PARCELS
    return Lists.DETAILS if table.has(Field.REMARKS) else None


def _widths(headings: int, body: Rows) -> frozenset[int]:
    """Some programs end each row with a delimiter, and some leave off its empty last cells."""
    padded = Counter(len(row) for row in body if len(row) > headings and not any(row[headings:]))
    widths = {width for width, count in padded.items() if count * 2 > len(body)} or {headings}
    short = [len(row) for row in body if 1 < len(row) < headings]
    ends_empty = any(len(row) == headings and not row[-1] for row in body)
    if len(short) * 10 > len(body) and len(short) > 2 and not ends_empty:
        usual = Counter(short)
        widths |= {width for width, count in usual.items() if count * 20 > len(body)}
    return frozenset(widths)


def _note_conventions(table: Table, body: Rows) -> None:
    def cells(*meanings: Meaning) -> list[str]:
        columns = [n for meaning in meanings for n in table.columns.get(meaning, ())]
        return [text for row in body for n in columns if (text := filled(row[n]))]

    table.keys = [
        [table.columns[meaning][0] for meaning in meanings]
        for meanings in _IDENTIFIERS
        if all(map(table.has, meanings))
    ]
    table.key_shapes = {
        n: usual_shapes([identifier(row[n]) for row in body[:200]])
        for meaning in JOINING
        for n in table.columns.get(meaning, ())
    }
    roles = {role.upper() for role in cells(Part.ROLE)} & {"D", "E"}
    table.role_r = {"E": "grantor", "D": "grantee"}.get("".join(roles))
    codes = {code.upper() for code in cells(Field.LABEL)}
    table.is_of_acris = (
        any(_OF_ACRIS.fullmatch(squashed(heading)) for heading in table.headings)
        or table.has(Part.BOROUGH)
        or ("MTGE" in codes and bool(codes & {"SAT", "ASST", "CORRD", "DEEDO"}))
    )
    order = date_order(set(cells(*DATES)))
    table.day_first = not order.month_first and bool(order.day_first or order.dotted)
    if table.has(Field.INTEREST):
        figures = [cell for cell in cells(Field.INTEREST) if re.fullmatch(r"\d+(?:\.\d+)?", cell)]
        heading = table.headings[table.columns[Field.INTEREST][0]]
        table.in_percent = any(
            float(figure) == 100 or (float(figure) > 1 and re.search("(?i)%|percent|pct", heading))
            for figure in figures
        )
    parcels = cells(Field.PARCEL)
    table.numbered_parcels = sum(map(is_a_parcel_number, parcels)) > 0.7 * len(parcels)
    table.parcel_shapes = usual_shapes(parcels)
    table.fixed_shapes = fixed_shapes(parcels)
    for n, heading in enumerate(table.headings):
        if squashed(heading) in ("county", "countyname") and table.has_parcels:
            counties = {squashed(row[n]).removesuffix("county") for row in body} - {""}
            is_a_city = table.has(Part.BOROUGH) or counties <= listed("boroughs").keys()
            table.county = n if len(counties) > 1 and not is_a_city else None
