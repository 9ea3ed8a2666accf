"""What a table's first rows show: its headings, what it lists, and how it writes its values."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from titlechain.evidence.passage import Passage
from titlechain.reading.columns import Column, Header, settle_columns
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.index.columns import (
    Meaning,
    Part,
    listed,
    may_be_headings,
    meaning_of,
    role_of,
    squashed,
)
from titlechain.reading.index.parcels import is_a_parcel_number, usual_shapes
from titlechain.reading.index.table import Lists, Table, filled
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import date_order

Rows = Sequence[Sequence[str]]
_HEADINGS_WITHIN = 30
_SAMPLE = 200
_LOT_PARTS = (Part.BOROUGH, Part.DISTRICT, Part.BLOCK, Part.LOT)
_NAME_PARTS = (Part.NAME, Part.SURNAME, Part.GIVEN_NAME, Part.REST_OF_NAME)
_CITING = (Field.CITES, Part.CITED_NUMBER, Part.CITED_BOOK)
_IDENTIFIERS: tuple[tuple[Meaning, ...], ...] = (
    (Part.DOCUMENT,),
    (Field.INSTRUMENT_NUMBER,),
    (Field.REFERENCE,),
    (Field.BOOK, Field.PAGE),
)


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
            _Settler(list(row), meanings, sound[:_SAMPLE], names).settle(labels)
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


class _Settler:
    """Lets the cells decide what the headings leave open."""

    def __init__(
        self, headings: list[str], meanings: list[Meaning | None], body: Rows, names: FieldNames
    ) -> None:
        self._headings, self._meanings, self._body, self._names = headings, meanings, body, names

    def settle(self, labels: LabelTable) -> None:
        meanings = self._meanings
        for n in self._free(Field.LABEL):
            if squashed(self._headings[n]) == "recordtype" and self._share(n, _is_a_letter) > 0.9:
                meanings[n] = Field.IGNORED
        if Part.ROLE not in meanings and {Part.NAME, Part.SURNAME} & set(meanings):
            for n in (*self._free(None), *self._free(Field.LABEL), *self._free(Field.PARTIES)):
                if self._share(n, role_of) > 0.9:
                    meanings[n] = Part.ROLE
                    break
        if Part.ROLE not in meanings:
            self._replace(_NAME_PARTS, None)
        self._keep_best(Field.LABEL, labels.kind_of)
        self._keep_best(Field.PARCEL, is_a_parcel_number)
        if Field.PARCEL in meanings or not {Part.BLOCK, Part.LOT} <= set(meanings):
            self._replace(_LOT_PARTS, Field.IGNORED)
        self._as_a_runsheet(labels)

    def _as_a_runsheet(self, labels: LabelTable) -> None:
        """Several columns may hold parcels, and a column headed "type" may hold numeric codes."""
        shared = [
            n
            for n, meaning in enumerate(self._meanings)
            if not isinstance(meaning, Part) and meaning is not Field.PARCEL
            if not (meaning is Field.LABEL and re.search("(?i)type|code", self._headings[n]))
        ]
        columns = [
            Column(
                Passage.decided(heading),
                meaning if isinstance(meaning, Field) else Field.IGNORED if meaning else None,
            )
            for heading, meaning in zip(self._headings, self._meanings, strict=True)
        ]
        body = [
            [Passage.decided(filled(cell) if n in shared else "") for n, cell in enumerate(row)]
            for row in self._body[:60]
        ]
        settle_columns(Header(0, 1, columns), body, self._names, labels)
        for n in shared:
            was, now = self._meanings[n], columns[n].field
            self._meanings[n] = (
                was if now is None and was in (*_CITING, Field.INSTRUMENT_NUMBER) else now
            )

    def _keep_best(self, field: Field, test: Callable[[str], object]) -> None:
        """Columns that differ only by a number, as Parcel 1 and Parcel 2 do, are all kept."""
        rivals = [n for n, meaning in enumerate(self._meanings) if meaning is field]
        if len(rivals) < 2:
            return
        best = max(
            rivals, key=lambda n: (self._names.is_mapped(self._headings[n]), self._share(n, test))
        )
        stems = [squashed(heading).rstrip("0123456789") for heading in self._headings]
        for n in rivals:
            if n != best and (stems[n] != stems[best] or field is Field.LABEL):
                self._meanings[n] = Field.IGNORED

    def _free(self, meaning: Meaning | None) -> list[int]:
        return [
            n
            for n, own in enumerate(self._meanings)
            if own is meaning and not self._names.is_mapped(self._headings[n])
        ]

    def _replace(self, old: Sequence[Meaning], new: Meaning | None) -> None:
        self._meanings[:] = [new if meaning in old else meaning for meaning in self._meanings]

    def _share(self, column: int, test: Callable[[str], object]) -> float:
        cells = [text for row in self._body if (text := filled(row[column]))]
        return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0


def _is_a_letter(text: str) -> bool:
    return len(text) == 1


def _lists_codes(meanings: list[Meaning | None]) -> bool:
    """A code and its description, which reads as a second label or as land."""
    found = set(meanings) - {None, Field.IGNORED, Part.FIRST_PARTY}
    return (
        Field.LABEL in found
        and found <= {Field.LABEL, Field.LAND}
        and sum(meaning in found for meaning in meanings) > 1
    )


def _listed(table: Table) -> Lists | None:
    has_a_key = table.has(Part.DOCUMENT, Field.INSTRUMENT_NUMBER)
    if table.has(Field.LABEL, *DATES):
        is_of_an_index = has_a_key or table.has(Field.NUMBER) or table.has_parcels
        return Lists.INSTRUMENTS if is_of_an_index else None
    if table.has_both_sides and table.has_parcels:
        return Lists.INSTRUMENTS
    if not has_a_key:
        return None
    if table.has_roles or table.has(*SIDES):
        return Lists.PARTIES
    if table.has_parcels:
        return Lists.PARCELS
    return Lists.DETAILS if table.has(*_CITING, Field.REMARKS) else None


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

    for meanings in _IDENTIFIERS:
        if all(map(table.has, meanings)) and (cells(*meanings) or not body):
            table.key = [table.columns[meaning][0] for meaning in meanings]
            break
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
    for n, heading in enumerate(table.headings):
        if squashed(heading) in ("county", "countyname") and table.has_parcels:
            counties = {squashed(row[n]).removesuffix("county") for row in body} - {""}
            is_a_city = table.has(Part.BOROUGH) or counties <= listed("boroughs").keys()
            table.county = n if len(counties) > 1 and not is_a_city else None
