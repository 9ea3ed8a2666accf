"""Telling an index from a runsheet of a few tracts, and which tables belong together."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from titlechain.evidence.notices import TitlechainError
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.index.codes import codes_in, is_acris
from titlechain.reading.index.columns import Part, squashed
from titlechain.reading.index.filing import instrument_key
from titlechain.reading.index.parcels import parcels_of
from titlechain.reading.index.table import Export, Lists, Row, Table, is_zero
from titlechain.values.land import divide, parse_land

Rows = Sequence[Sequence[str]]
MOST_TRACTS_IN_A_RUNSHEET = 12
_DITTO = re.compile(r"(?i)\"|''|do\.?|ditto|same(?: as above)?")
_NEEDED = {
    "instruments, with their kinds and dates": lambda table: table.lists is Lists.INSTRUMENTS,
    "parties": lambda table: table.has_roles or table.has(*SIDES, Field.PARTIES),
    "parcels": lambda table: table.has_parcels,
}


def is_an_index(table: Table, head: Rows, is_whole: bool, names: FieldNames) -> bool:
    """A short table is left to the runsheet reader, unless it does what only exports do."""
    width = len(table.headings)
    rows = [
        Row(table, 0, 0, list(cells))
        for cells in head[len(table.above) + 1 :]
        if len(cells) >= width
    ]
    filed = [parcels_of(table, row.cells)[0] for row in rows]
    parcels = dict(parcel for listed in filed for parcel in listed)
    if table.has_roles or table.has(Part.BOROUGH):
        return True
    if not parcels or (not table.numbered_parcels and _overlap(list(parcels.values()))):
        return False
    if is_whole and _is_kept_by_hand(table, rows):
        return False
    if len(parcels) > MOST_TRACTS_IN_A_RUNSHEET:
        return table.has(Field.PARCEL, Part.DISTRICT) or not is_whole
    if not table.numbered_parcels:
        return False
    keys = Counter(
        (key, parcel)
        for row, listed in zip(rows, filed, strict=True)
        if (key := instrument_key(table, row.cells))
        for parcel, _ in listed
    )
    own_headings = (n for m in (Field.PARCEL, *SIDES) for n in table.columns.get(m, ()))
    return (
        not is_whole
        or table.has(Part.THROUGH, Part.CITED_NUMBER, Part.CITED_BOOK)
        or is_acris([table])
        or any(not names.field(table.headings[n]) for n in own_headings)
        or any(len(listed) > 1 for listed in filed)
        or (max(keys.values(), default=0) > 1 and not table.has(Field.REMARKS, Field.NUMBER))
        or any(
            (share := row.text(Field.INTEREST)) and "0" in share and is_zero(share) for row in rows
        )
    )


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


def exports_among(
    tables: list[Table], folders: list[str], heads: list[Rows], flat: list[bool]
) -> list[tuple[list[int], Export | TitlechainError]]:
    """The tables of each export, by their places in the lists. `flat` marks whole indexes."""
    parts: dict[str, list[int]] = defaultdict(list)
    whole: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for n, table in enumerate(tables):
        if flat[n]:
            whole[folders[n], *map(squashed, table.headings)].append(n)
        elif table.lists is not Lists.CODES and not table.stands_alone:
            parts[folders[n]].append(n)
    groups, rest = list(whole.values()), []
    for folder, group in parts.items():
        beside = [flats for key, flats in whole.items() if key[0] == folder]
        if all(tables[n].lists is Lists.DETAILS for n in group) and len(beside) == 1:
            beside[0] += group
        elif _missing([tables[n] for n in group]):
            rest += group
        else:
            groups.append(_without_runsheets(group, tables))
    # Tables may each be kept in a folder of their own.
    if any(tables[n].has_roles or tables[n].lists is Lists.PARCELS for n in rest):
        groups.append(_without_runsheets(rest, tables))
    code_tables = [n for n, table in enumerate(tables) if table.lists is Lists.CODES]
    exports = []
    for group in groups:
        group.sort(key=lambda n: (tables[n].lists, n))
        codes: dict[str, tuple[str, str]] = {}
        for n in sorted(code_tables, key=lambda n: folders[n] == folders[group[0]]):
            codes |= codes_in(tables[n], heads[n])
        exports.append(([*group, *code_tables], _export([tables[n] for n in group], codes)))
    return exports


def _without_runsheets(group: list[int], tables: list[Table]) -> list[int]:
    """Beside a table of parties, a table with parties of its own is no part of the export."""
    if all(tables[n].lists is not Lists.PARTIES for n in group):
        return group
    masters = [n for n in group if tables[n].lists is Lists.INSTRUMENTS]
    runsheets = [n for n in masters if tables[n].has_both_sides]
    return [n for n in group if n not in runsheets]


def _missing(tables: list[Table]) -> list[str]:
    return [what for what, has in _NEEDED.items() if not any(map(has, tables))]


def _export(tables: list[Table], codes: dict[str, tuple[str, str]]) -> Export | TitlechainError:
    if missing := _missing(tables):
        return TitlechainError(
            tables[0].file,
            "this is part of a county export, and no table given lists its "
            + " or its ".join(missing),
            'Give all its tables together, or name a column, like --map "HEADING=parcel".',
        )
    if any(table.lists is not Lists.INSTRUMENTS for table in tables) and not _join(tables):
        return TitlechainError(
            tables[0].file,
            "the tables of this export have no column in common that identifies an instrument",
            'Name it in each, like --map "HEADING=instrument_number".',
        )
    return Export(tables, codes, is_acris(tables))


def _join(tables: list[Table]) -> bool:
    """Keys each table by the identifier that they share, by heading or else by meaning."""
    offers = [
        {
            squashed(table.headings[n]): n
            for meaning in (Part.DOCUMENT, Field.INSTRUMENT_NUMBER, Field.NUMBER)
            for n in table.columns.get(meaning, ())
        }
        for table in tables
    ]
    if not all(offers):
        return False
    shared = next((name for name in offers[0] if all(name in offer for offer in offers)), "")
    by_number = not all(table.has(Part.DOCUMENT) for table in tables) and all(
        table.has(Field.INSTRUMENT_NUMBER) for table in tables
    )
    for table, offer in zip(tables, offers, strict=True):
        own = table.columns[Field.INSTRUMENT_NUMBER][0] if by_number else next(iter(offer.values()))
        table.key = [offer.get(shared, own)]
    return True
