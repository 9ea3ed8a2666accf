"""A title file as it stands at one head of its log: its records and their examinations."""

from collections.abc import Hashable, Mapping
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.chain.deciding import Decisions
from titlechain.chain.examining import examine_record
from titlechain.evidence.notices import Hold, TitlechainError
from titlechain.evidence.source import Source
from titlechain.reading.field_names import plain_heading
from titlechain.reading.sorting import unread_file_hold
from titlechain.record.decisions import Decision, MapColumn, MapLabel, RemoveSource, UseStandard
from titlechain.record.examination import Examination, Owner, Verdict
from titlechain.record.instruments import Record
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.gathering import Gathering
from titlechain.workbench.titles.placing import Destination, Members, Placing
from titlechain.workbench.titles.shelf import Part, Shelf

_WORST_FIRST: tuple[Verdict, ...] = ("BROKEN", "HOLD", "CLEAN")
_ROWS_WITH_HEADINGS = 80

# The last examinations of each record, with all that they were made from.
Examined = dict[Hashable, tuple[object, list[Examination]]]


class Tract(NamedTuple):
    record: int
    examination: Examination


class Standing:
    def __init__(
        self,
        file: str,
        dossier: Dossier,
        sources: Mapping[str, Source],
        shelf: Shelf,
        examined: Examined,
        to: Destination = None,
    ) -> None:
        self.file, self.dossier, self.sources, self.book = file, dossier, sources, shelf.book
        self._shelf, self._examined = shelf, examined
        placing = Placing(dossier, sources, shelf, to)
        self.errors = {n: error for n, error in placing.errors.items() if n not in dossier.removed}
        parts = {n: self._parts(members, False) for n, members in sorted(placing.records.items())}
        self.records = {
            n: Gathering(
                n, file, own, self._parts(placing.records[n], True), self._unread(n), dossier, shelf
            )
            for n, own in parts.items()
            if own
        }

    def with_decisions(self, number: int) -> Record:
        """The record with every entry, and with the takers whom only a decision names."""
        record = self.records[number].as_decided
        return replace(record, entries=Decisions(record, self._decisions(number)).listed)

    def tracts(self, as_of: date | None = None) -> list[Tract]:
        return [Tract(n, one) for n in self.records for one in self.examinations(n, as_of)]

    def examinations(self, number: int, as_of: date | None = None) -> list[Examination]:
        printed = self._examine(number, as_of, [])
        decisions = self._decisions(number)
        results = self._examine(number, as_of, decisions) if decisions else printed
        return [replace(_told_from(one, printed), head_hash=self.dossier.head) for one in results]

    def _examine(
        self, number: int, as_of: date | None, decisions: list[Decision]
    ) -> list[Examination]:
        gathering = self.records[number]
        parts = [
            (part, ids)
            for part, ids in zip(gathering.parts, gathering.ids, strict=True)
            if decisions or part.printed.file
        ]
        made_from = (self._shelf, parts, gathering.holds, decisions, as_of)
        slot = (number, bool(decisions), bool(as_of))
        kept = self._examined.get(slot)
        if not kept or kept[0] != made_from:
            record = gathering.as_decided if decisions else gathering.as_printed
            results = examine_record(record, self.book, self._shelf.today, as_of, decisions)
            kept = self._examined[slot] = (made_from, results)
        return kept[1]

    def _parts(self, members: Members, set_aside: bool) -> list[Part]:
        removed = self.dossier.removed
        lists = [part for part in members.lists if (part.printed.file in removed) is set_aside]
        deeds = [one for one in members.instruments if (one.file in removed) is set_aside]
        try:
            return [*lists, self._shelf.stack(deeds)] if deeds else lists
        except TitlechainError as error:
            self.errors |= {} if set_aside else {error.file: error}
            return lists

    def _is_placed(self, source: str, number: int) -> bool:
        return number in self.dossier.records_of(source)

    def _unread(self, number: int) -> list[Hold]:
        stored = (error for name, error in self.errors.items() if self._is_placed(name, number))
        refused = (
            TitlechainError(event.given_as, event.cause, event.next_step)
            for event in self.dossier.unread.values()
            if number in event.records
        )
        return [unread_file_hold(error) for error in (*stored, *refused)]

    def _decisions(self, number: int) -> list[Decision]:
        return [decision for decision in self.dossier.in_force if self._bears_on(decision, number)]

    def _bears_on(self, decision: Decision, number: int) -> bool:
        parts = self.records[number].parts
        match decision.choice:
            case UseStandard():
                return False  # every report names its standard
            case RemoveSource(source):
                return self._is_placed(source, number)
            case MapLabel(printed):
                labels = {entry.label for part in parts for entry in part.printed.entries}
                return plain_heading(printed) in set(map(plain_heading, labels))
            case MapColumn(heading):
                lists = (
                    self.sources.get(part.printed.file) for part in parts if part.name is not None
                )
                return any(source and has_heading(source, heading) for source in lists)
        return decision.record == number


def has_heading(source: Source, heading: str) -> bool:
    cells = (c for sheet in source.sheets for row in sheet.rows[:_ROWS_WITH_HEADINGS] for c in row)
    lines = (line.text for line in source.document.lines) if source.document else source.lines
    words = set(plain_heading(" ".join((*cells, *lines))).split())
    return words.issuperset(plain_heading(heading).split())


def _told_from(decided: Examination, printed: list[Examination]) -> Examination:
    """Marks what the decisions changed."""
    if not any(decision.applied for decision in decided.decisions):
        return decided
    same = [one for one in printed if one.tract == decided.tract] or printed
    rows = {(o.party, o.estate, o.interest) for one in same for o in one.owners}

    def told(owner: Owner) -> Owner:
        return replace(owner, decided=(owner.party, owner.estate, owner.interest) not in rows)

    paid = {(r.party, r.kind, r.interest) for one in same for r in one.revenue}
    revenue = [
        replace(r, decided=(r.party, r.kind, r.interest) not in paid) for r in decided.revenue
    ]
    verdict = min((one.verdict for one in same), key=_WORST_FIRST.index)
    owners = list(map(told, decided.owners))
    return replace(decided, verdict_as_printed=verdict, owners=owners, revenue=revenue)
