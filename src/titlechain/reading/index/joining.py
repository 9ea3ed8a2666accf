"""Which tables are one export, and the column that joins them."""

from collections import defaultdict

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import listed
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.index.codes import codes_in
from titlechain.reading.index.columns import Part, squashed
from titlechain.reading.index.table import Export, Lists, Rows, Table

_NEEDED = {
    "instruments, with their kinds and dates": lambda table: table.lists is Lists.INSTRUMENTS,
    "parties": lambda table: table.has_roles or table.has(*SIDES, Field.PARTIES),
    "parcels": lambda table: table.has_parcels,
}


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
        elif _missing([tables[n] for n in group]) or not any(_is_a_part(tables[n]) for n in group):
            rest += group
        else:
            groups.append(_without_runsheets(group, tables))
    # Tables may each be kept in a folder of their own.
    if any(_is_a_part(tables[n]) for n in rest):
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


def _is_a_part(table: Table) -> bool:
    """A table that is neither a runsheet nor what an examiner would keep beside one."""
    if table.lists is Lists.PARTIES:
        return not all(map(table.has, SIDES)) or table.has(Part.DOCUMENT)
    by_number = table.numbered_parcels or table.has(Part.BOROUGH, Part.DISTRICT)
    return table.has_roles or (table.lists is Lists.PARCELS and by_number)


def _without_runsheets(group: list[int], tables: list[Table]) -> list[int]:
    """Beside a table of parties, a table with parties of its own is no part of the export."""
    if not any(tables[n].lists is Lists.PARTIES and _is_a_part(tables[n]) for n in group):
        return group
    return [n for n in group if _is_a_part(tables[n]) or not tables[n].has_both_sides]


def _missing(tables: list[Table]) -> list[str]:
    return [what for what, has in _NEEDED.items() if not any(map(has, tables))]


def _export(tables: list[Table], codes: dict[str, tuple[str, str]]) -> Export | TitlechainError:
    if missing := _missing(tables):
        unknown = dict.fromkeys(f'"{one.headings[n]}"' for one in tables for n in one.unknown)
        return TitlechainError(
            tables[0].file,
            "this is part of a county export, and no table given lists its "
            + " or its ".join(missing)
            + (f". These headings are not known: {listed(unknown)}" if unknown else ""),
            'Give all its tables together, or name a column, like --map "HEADING=parcel".',
        )
    if any(table.lists is not Lists.INSTRUMENTS for table in tables) and not _join(tables):
        return TitlechainError(
            tables[0].file,
            "the tables of this export have no column in common that identifies an instrument",
            'Name it in each, like --map "HEADING=instrument_number".',
        )
    is_acris = any(table.is_of_acris for table in tables)
    return Export(tables, codes, is_acris, is_joined=not tables[0].stands_alone)


def _join(tables: list[Table]) -> bool:
    """Keys each table by a heading that all share, or else by the column most like the last's."""
    offers = [{squashed(table.headings[n]): n for n in table.key_shapes} for table in tables]
    if not all(offers):
        return False
    shared = next((name for name in offers[0] if all(name in offer for offer in offers)), "")
    # Each table may number its own rows under one heading, such as "ID".
    if shared and tables[0].columns.get(Field.NUMBER) == [offers[0][shared]]:
        shared = shared if any(len(offer) == 1 for offer in offers[1:]) else ""
    wanted = next(iter(tables[-1].key_shapes.values()))
    for table, offer in zip(tables, offers, strict=True):
        alike = [n for n, shapes in table.key_shapes.items() if shapes & wanted]
        table.keys = [[offer.get(shared, next(iter(alike or table.key_shapes)))]]
    return True
