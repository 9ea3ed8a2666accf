"""Rows with no readable parcel, held against the parcels whose owners they name."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from titlechain.evidence.index_rows import Mark, PlacedRow, Standing
from titlechain.evidence.notices import Hold
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.index.drafting import draft_of
from titlechain.reading.index.filing import guessed_names, name_keys
from titlechain.reading.index.instruments import instruments_of
from titlechain.reading.index.records import row_of, where
from titlechain.reading.index.table import Export, Row
from titlechain.record.examination import Examination
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import parse_date

_PASS_NOTHING = (InstrumentClass.ENCUMBRANCE, InstrumentClass.RELEASE)


class _Stray(Struct, frozen=True):
    row: Row
    grantors: set[str]
    grantees: set[str]
    day: date | None = None
    passes_nothing: bool = False


def stray_holds(
    export: Export, placed: list[PlacedRow], result: Examination, labels: LabelTable
) -> list[Hold]:
    """A broken parcel is held only by a row that might mend it, which names two of its parties."""
    strays = [row for row in placed if row.standing == Standing.STRAY]
    if not strays:
        return []
    named = {
        key
        for entry in result.entries
        for key in name_keys(f"{entry.grantor or ''};{entry.grantee or ''}")
    }
    root = set(name_keys(result.root_owner or ""))
    holds = []
    for stray in _strays(export, strays, labels):
        owners = _owners(result, stray, root)
        parties = stray.grantors | stray.grantees
        is_between_them = len(parties & named) > 1
        is_by_an_owner = owners & (parties if stray.passes_nothing else stray.grantors)
        if is_between_them or (
            result.verdict != "BROKEN" and (is_by_an_owner or root & stray.grantees)
        ):
            words = stray.row.whole
            why = (
                "A row with no readable parcel names a party of this one: "
                f"{words.quoted()} ({where(stray.row)})."
            )
            spans = words.cut(0, 500).spans
            holds.append(Hold("parcel_missing", None, why, "Fill in the row's parcel.", spans))
    return holds


def _strays(export: Export, placed: list[PlacedRow], labels: LabelTable) -> Iterator[_Stray]:
    for one in placed:
        if one.mark == Mark.DAMAGED:
            names = set(guessed_names(one.cells))
            yield _Stray(row_of(export, one), names, names)
    for instrument in instruments_of(export, (one for one in placed if one.mark != Mark.DAMAGED)):
        draft = draft_of(instrument, export, labels)
        grantors, grantees = (set(name_keys(draft.get(side).text)) for side in SIDES)
        kind = labels.kind_of(draft.implied_label or draft.get(Field.LABEL).text)
        when = parse_date((draft.get(DATES[1]) or draft.get(DATES[0])).text)
        day = when.not_after(date.max.replace(year=2049)).exact if when else None
        passes_nothing = kind is not None and labels.class_of(kind) in _PASS_NOTHING
        yield _Stray(instrument.rows[0], grantors, grantees, day, passes_nothing)


def _owners(result: Examination, stray: _Stray, root: set[str]) -> set[str]:
    """Who had taken title by the row's date. A seller may sell again, but a lien needs an owner."""
    owners, links = set(root), set(result.chain)
    for entry in sorted(result.entries, key=lambda e: e.recorded_on or e.executed_on or date.min):
        day = entry.executed_on or entry.recorded_on
        if entry.entry not in links or (stray.day and day and day > stray.day):
            continue
        if stray.passes_nothing and stray.day and day and entry.interest == 1:
            owners -= set(name_keys(entry.grantor or ""))
        owners |= set(name_keys(entry.grantee or ""))
    return owners
