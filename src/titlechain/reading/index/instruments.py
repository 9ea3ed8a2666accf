"""A parcel's rows gathered into instruments, without the rows that repeat or were replaced."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from msgspec import Struct

from titlechain.evidence.index_rows import PlacedRow, Standing
from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.index.columns import Part, squashed
from titlechain.reading.index.filing import day_of, instrument_key
from titlechain.reading.index.table import Export, Lists, Row, is_zero

TERMS = (Field.INTEREST, Field.NET_ACRES, Field.MINERAL_INTEREST, Field.RESERVATION, Field.LAND)
_FILING = (Part.THROUGH, Part.DOCUMENT, Field.NUMBER, Field.PARCEL, Part.BLOCK, Part.LOT)


class Doubt(Struct, frozen=True):
    code: str
    why: str
    next_step: str
    words: Passage


class Instrument(Struct):
    """`masters` give its kind and dates. It has none when that table has lost its row."""

    masters: list[Row]
    others: list[Row]
    standing: int
    doubts: list[Doubt]

    @property
    def rows(self) -> list[Row]:
        return self.masters + self.others


def instruments_of(export: Export, placed: Iterable[PlacedRow]) -> list[Instrument]:
    """In the order of a flat table. Joined tables have none, so by the day of recording."""
    by_key: dict[str, dict[int, Row]] = defaultdict(dict)
    standings: dict[int, int] = {}
    is_joined = export.is_joined
    for one in placed:
        row = Row(export.tables[one.table], one.line, one.position, one.cells)
        key = one.instrument if is_joined else instrument_key(row.table, row.cells)
        by_key[key][row.position] = row
        standings[row.position] = one.standing
    found: list[tuple[tuple[int, str], Instrument]] = []
    for key, by_position in by_key.items():
        masters = [row for row in by_position.values() if row.table.lists is Lists.INSTRUMENTS]
        others = [row for row in by_position.values() if row.table.lists is not Lists.INSTRUMENTS]
        for own, doubts in [_one(masters)] if is_joined else _apart(masters, key):
            first = (own or others)[0]
            instrument = Instrument(own, others, standings[first.position], doubts)
            if len(others) > 1 and any(row.table.has(Part.THROUGH) for row in others):
                instrument.others = _current_others(instrument)
            if instrument.standing == Standing.OUTDATED:
                why = "A later extract no longer files this instrument under the parcel"
                next_step = "Check the instrument, and remove the row that is wrong."
                doubts.append(Doubt("row_unclear", why, next_step, first.whole))
            day = _day(first, Field.RECORDED) or _day(first, Field.EXECUTED) if is_joined else 0
            found.append(((day, key.zfill(30)) if is_joined else (first.position, ""), instrument))
    return [instrument for _, instrument in sorted(found, key=lambda item: item[0])]


def _one(rows: list[Row]) -> tuple[list[Row], list[Doubt]]:
    doubts: list[Doubt] = []
    return (_current(rows, doubts, restated=False) if len(rows) > 1 else rows), doubts


def _apart(rows: list[Row], key: str) -> Iterator[tuple[list[Row], list[Doubt]]]:
    """Rows of a flat table under one number, which two instruments may share."""
    if len(rows) < 2:
        yield from [(rows, [])] if rows else []
        return
    table = rows[0].table
    if not key:
        if table.has_roles:
            yield from ((_distinct(group), []) for group in _split(rows, _heading))
        else:
            yield from (([row], []) for row in _distinct(rows))
        return
    is_unique = len(_split(rows, lambda row: row.text(Part.DOCUMENT))) == 1 and rows[0].text(
        Part.DOCUMENT
    )
    for year in (
        [rows] if is_unique else _split(rows, lambda row: _day(row, Field.RECORDED) // 10_000)
    ):
        current, doubts = _one(year)
        for group in _split(current, lambda row: squashed(row.text(Field.LABEL))):
            yield from ((grant, list(doubts)) for grant in _grants(group, "/" in key))


def _grants(rows: list[Row], is_a_page: bool) -> list[list[Row]]:
    """Rows that only add a party or a description are one grant."""
    table = rows[0].table
    if len(rows) < 2 or table.has_roles:
        return [rows]
    grantors, grantees = ([text for row in rows if (text := row.text(side))] for side in SIDES)
    unrelated = len({*grantors}) == len({*grantees}) == len(rows)
    # A page may hold two deeds, and a number may be given twice.
    if unrelated and (is_a_page or len(_split(rows, _heading)) > 1):
        return [[row] for row in rows]
    by_terms = _split(rows, _terms)
    sides = {frozenset(tuple(map(row.text, SIDES)) for row in group) for group in by_terms}
    return by_terms if len(sides) > 1 and len(grantors) == len(grantees) == len(rows) else [rows]


def _split(rows: list[Row], by: Callable[[Row], Hashable]) -> list[list[Row]]:
    """A row that leaves the value blank stays with the first that gives one."""
    values = list(map(by, rows))
    first = next(filter(None, values), None)
    groups: dict[Hashable, list[Row]] = defaultdict(list)
    for row, value in zip(rows, values, strict=True):
        groups[value or first].append(row)
    return list(groups.values())


def _current_others(instrument: Instrument) -> list[Row]:
    stated = max((_day(row, Part.THROUGH) for row in instrument.masters), default=0)
    kept: list[Row] = []
    for rows in _split(instrument.others, lambda row: row.table.lists):
        latest = max(_day(row, Part.THROUGH) for row in rows)
        in_every_role = set(map(_role, rows)) == {
            _role(row) for row in rows if _day(row, Part.THROUGH) == latest
        }
        kept += _current(rows, instrument.doubts, in_every_role and stated >= latest)
    return kept


def _current(rows: list[Row], doubts: list[Doubt], restated: bool) -> list[Row]:
    """A later extract replaces an earlier. One that only repeats some rows takes nothing away."""
    kept: list[Row] = []
    for group in _split(rows, _role):
        latest = max(_day(row, Part.THROUGH) for row in group)
        new = _distinct([row for row in group if _day(row, Part.THROUGH) == latest])
        earlier = [row for row in group if _day(row, Part.THROUGH) < latest]
        last_day = max((_day(row, Part.THROUGH) for row in earlier), default=0)
        old = _distinct([row for row in earlier if _day(row, Part.THROUGH) == last_day])
        if not restated and set(map(_content, new)) < set(map(_content, old)):
            kept += old
            continue
        if not restated and len(new) < len(old):
            why = "A later extract changes this instrument and lists fewer of its rows"
            next_step = "Check the instrument, and remove the rows that are out of date."
            doubts.append(Doubt("row_unclear", why, next_step, new[0].whole))
        kept += new
    return sorted(kept, key=lambda row: row.position)


def _distinct(rows: list[Row]) -> list[Row]:
    by_content: dict[tuple[str, ...], Row] = {}
    for row in rows:
        by_content.setdefault(_content(row), row)
    return list(by_content.values())


def _content(row: Row) -> tuple[str, ...]:
    meanings = [meaning for meaning in sorted(row.table.columns) if meaning not in _FILING]
    return tuple(" ".join(row.text(meaning).lower().split()) for meaning in meanings)


def _role(row: Row) -> str:
    if row.table.lists is Lists.PARTIES and not row.table.has_roles:
        return " ".join(side for side in SIDES if row.table.has(side))
    return row.role or row.text(Part.ROLE)


def _heading(row: Row) -> tuple[object, ...]:
    return squashed(row.text(Field.LABEL)), *(_day(row, field) for field in DATES)


def _terms(row: Row) -> tuple[str, ...]:
    return tuple(text.lower() for field in TERMS if not is_zero(text := row.text(field)))


def _day(row: Row, meaning: Field | Part) -> int:
    return day_of(row.text(meaning), row.table.day_first)
