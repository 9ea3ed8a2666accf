"""Which record each source belongs to: as the log says, or by what it shares with one."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.reading.gathered.belonging import Tie, tie_between, tie_of_deeds
from titlechain.reading.instruments.recognising import series_of
from titlechain.record.instruments import Record
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.shelf import Part, Shelf

# Where new sources go: into that record, into none that is there, or where they seem to belong.
Destination = int | Literal["apart"] | None


class Members(Struct):
    """Sources that were set aside are members still, so that a corrected one takes their ids."""

    lists: list[Part] = []
    instruments: list[Source] = []


class Placing:
    """`errors` are by source, for those that could not be read as a list or an instrument."""

    def __init__(
        self, dossier: Dossier, sources: Mapping[str, Source], shelf: Shelf, to: Destination
    ) -> None:
        self.records: dict[int, Members] = defaultdict(Members)
        self.errors: dict[str, TitlechainError] = {}
        self._shelf, self._to = shelf, to
        self._highest = max(dossier.anchors, default=0)
        found = {name: shelf.sort(source) for name, source in sources.items()}
        series = {series_of(sources[name]) for name, f in found.items() if f[0].is_an_instrument}
        lists: list[Part] = []
        instruments: list[Source] = []
        for name, (kind, parts) in found.items():
            places = dossier.places.get(name, {})
            everywhere = dossier.records_of(name)
            continues = kind.is_a_lone_page and (everywhere or series_of(sources[name]) in series)
            if kind.is_an_instrument or continues:
                instruments += [] if everywhere else [sources[name]]
                for number in everywhere:
                    self.records[number].instruments.append(sources[name])
            elif kind.error:
                self.errors[name] = kind.error
            for part in parts:
                numbers = places.get(part.name) or (everywhere if len(parts) == 1 else [])
                lists += [] if numbers else [part]
                for number in numbers[:1]:
                    self.records[number].lists.append(part)
        self._earlier = set(self.records)
        for part in lists:
            if home := self._record_for(part.printed):
                self.records[home].lists.append(part)
        if instruments:
            self._place_instruments(instruments)

    def _new_record(self) -> int:
        self._highest += 1
        return self._highest

    def _candidates(self) -> dict[int, list[Record]]:
        return {
            number: self._printed(members)
            for number, members in self.records.items()
            if self._to != "apart" or number not in self._earlier
        }

    def _printed(self, members: Members) -> list[Record]:
        records = [part.printed for part in members.lists]
        try:
            stack = self._shelf.stack(members.instruments) if members.instruments else None
        except TitlechainError:
            stack = None
        return [*records, stack.printed] if stack else records

    def _record_for(self, new: Record) -> int | None:
        if isinstance(self._to, int):
            return self._to
        ties = {
            number: _tie(new, olds)
            for number, olds in self._candidates().items()
            if all(old.file != new.file for old in olds)
        }
        best = max(ties, key=ties.__getitem__, default=None)
        # A stranger's deeds, added later to the only record, are more likely a gap than a new job.
        later = Tie.NONE if len(self.records) == 1 else Tie.RIVAL_ROOTS
        least = later if best in self._earlier else Tie.PARTIES
        if not best or ties[best] < least:
            return self._new_record()
        if sum(tie == ties[best] for tie in ties.values()) > 1:
            self.errors[new.file] = _which_tract(new.file)
            return None
        return best

    def _place_instruments(self, sources: list[Source]) -> None:
        candidates = self._candidates()
        try:
            stack = self._shelf.stack(sources)
        except TitlechainError as error:  # perhaps the last pages of a deed that is there
            stacked = [number for number in candidates if self.records[number].instruments]
            if isinstance(self._to, int) or len(stacked) == 1:
                number = self._to if isinstance(self._to, int) else stacked[0]
                if self.records[number].instruments:
                    self.records[number].instruments += sources
                    return
            for source in sources:
                self.errors[source.file] = TitlechainError(
                    source.file, error.cause, error.next_step
                )
            return
        if isinstance(self._to, int):
            self.records[self._to].instruments += sources
            return
        homes = {source.file: _homes(source.file, stack, candidates) for source in sources}
        votes = Counter(number for numbers in homes.values() for number in numbers or ())
        open_to_all = [n for n, olds in candidates.items() if _tie(stack.printed, olds)]
        alone = open_to_all if len(candidates) == 1 else []
        for_the_rest = next(iter([*(n for n, _ in votes.most_common()), *alone]), None)
        for_the_rest = for_the_rest or self._new_record()
        for source in sources:
            if homes[source.file] is None:
                self.errors[source.file] = _which_tract(source.file)
                continue
            for number in homes[source.file] or [for_the_rest]:
                self.records[number].instruments.append(source)


def _tie(new: Record, olds: list[Record]) -> Tie:
    ties = [tie_between(new, old) for old in olds]
    return max(ties) if ties and ties[0] is not Tie.OTHER_LAND else Tie.OTHER_LAND


def _homes(source: str, stack: Part, candidates: dict[int, list[Record]]) -> list[int] | None:
    """The records that the file's deeds fit best, or None if only a name points to several."""
    pairs = zip(stack.printed.entries, stack.sources, strict=True)
    own = replace(stack.printed, entries=[entry for entry, file in pairs if file == source])
    ties = {
        number: (
            max((tie_of_deeds(own.entries, old) for old in olds), default=Tie.NONE),
            _tie(own, olds),
        )
        for number, olds in candidates.items()
    }
    fitting = {number: (max(tie), tie[1]) for number, tie in ties.items() if max(tie) > Tie.NONE}
    best = [number for number, tie in fitting.items() if tie == max(fitting.values())]
    return None if len(best) > 1 and fitting[best[0]][0] < Tie.LAND else best


def _which_tract(source: str) -> TitlechainError:
    next_step = "Add it with --tract, or on the board with its tract open; once for each tract."
    return TitlechainError(source, "it fits more than one tract equally well", next_step)
