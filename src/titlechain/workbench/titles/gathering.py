"""One record of a title file: its parts, their entries' ids, and the corrections to them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from titlechain.evidence.notices import Hold
from titlechain.reading.drafts import Field
from titlechain.reading.gathered.anchors import anchor_of
from titlechain.reading.gathered.combining import Contribution, Weight, combine
from titlechain.reading.gathered.marking import correct_header, marked
from titlechain.reading.gathered.numbering import Known, completed_ids, known_ids
from titlechain.reading.gathered.twins import twin_holds
from titlechain.reading.revisions import Revision
from titlechain.record.decisions import (
    HEADER,
    AddEntry,
    Correct,
    Exclude,
    MapLabel,
    Reclassify,
)
from titlechain.record.instruments import Anchor, Entry, Record
from titlechain.values.names import fold
from titlechain.workbench.titles.contradictions import contradicted
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.shelf import Part, Shelf

# The text of each corrected field, with the decision that gave it.
Corrections = dict[str, tuple[str, str]]


class Gathering:
    def __init__(
        self,
        number: int,
        file: str,
        parts: list[Part],
        set_aside: list[Part],
        holds: list[Hold],
        dossier: Dossier,
        shelf: Shelf,
    ) -> None:
        self.number, self.holds, self._file, self._dossier = number, holds, file, dossier
        typed = dossier.chosen(AddEntry, number)
        self._of_sources = len(parts)
        self.parts = [*parts, *(shelf.typed(d.id, choice.fields) for d, choice in typed)]
        self._corrections: dict[str, Corrections] = defaultdict(dict)
        for decision, correction in dossier.chosen(Correct, number):
            self._corrections[correction.entry][correction.field] = correction.value, decision.id
        for decision, choice in dossier.chosen(Reclassify, number):
            self._corrections[choice.entry]["label"] = choice.label, decision.id
        self._labels = {fold(c.printed): (c.label, d.id) for d, c in dossier.chosen(MapLabel)}
        logged = dossier.anchors.get(number, {})
        anchors = {name: list(own.values()) for name, own in logged.items()}
        self._known = [known_ids(self._contribution(p, p.printed), anchors) for p in parts]
        self._known += [[choice.entry] for _, choice in typed]
        former = (self._contribution(part, part.printed) for part in set_aside)
        self._former = [(part, known_ids(part, anchors)) for part in former]

    @cached_property
    def ids(self) -> list[list[str]]:
        if all(all(known) for known in self._known):
            return [list(filter(None, known)) for known in self._known]
        corrected = [
            (self._contribution(part, self._corrected(part, known)), known)
            for part, known in zip(self.parts, self._known, strict=True)
        ]
        return completed_ids(corrected, self._former, self._dossier.ids_ever_used(self.number))

    def unlogged(self) -> Iterator[tuple[str, str | None, tuple[Anchor, ...]]]:
        """Each source and part that the log does not yet place, with its newly numbered entries."""
        for part, known, ids in zip(
            self.parts[: self._of_sources], self._known, self.ids, strict=False
        ):
            fresh: dict[str, list[Anchor]] = defaultdict(list)
            for n, entry in enumerate(part.printed.entries):
                fresh[part.sources[n]] += [] if known[n] else [anchor_of(entry, ids[n])]
            for source in part.printed.sources or (part.printed.file,):
                placed = self._dossier.places.get(source, {}).get(part.name, ())
                if fresh[source] or self.number not in placed:
                    yield source, part.name, tuple(fresh[source])

    @cached_property
    def as_printed(self) -> Record:
        parts = self.parts[: self._of_sources]
        records = [part.revised(_beside(part, [p.printed for p in parts])) for part in parts]
        return self._combined(records)

    @cached_property
    def as_decided(self) -> Record:
        excluded = {choice.entry for _, choice in self._dossier.chosen(Exclude, self.number)}
        pairs = list(zip(self.parts, self.ids, strict=True))
        printed = [part.printed for part in self.parts]
        record = self._combined(
            [self._corrected(part, ids, printed) for part, ids in pairs], excluded
        )
        for field, (text, decision) in self._corrections.get(HEADER, {}).items():
            correct_header(record, field, text, decision)
        in_use = zip(self.parts[: self._of_sources], self.ids, strict=False)
        read: list[Known] = [(self._contribution(p, p.printed), ids) for p, ids in in_use]
        record.holds += contradicted(record, [*self._former, *read], self._dossier, self.number)
        return record

    def _combined(self, records: list[Record], excluded: Collection[str] = ()) -> Record:
        parts = zip(self.parts, records, self.ids, strict=False)
        contributions = [(self._contribution(part, read), ids) for part, read, ids in parts]
        record = combine(self._file, contributions, self._dossier.order)
        sources: dict[str, set[str]] = defaultdict(set)
        for part, ids in contributions:
            for entry_id, source in zip(ids, part.sources, strict=True):
                sources[entry_id].add(source)
        counted = [entry for entry in record.entries if entry.id not in excluded]
        record.holds += (*twin_holds(counted, sources), *self.holds)
        return record

    def _contribution(self, part: Part, record: Record) -> Contribution:
        stored = list(self._dossier.sources.values()) if part.weight is Weight.LIST else []
        own = next((n for n, one in enumerate(stored) if one.source == record.file), 0)
        earlier = (one.source for one in stored[:own] if one.given_as == stored[own].given_as)
        return Contribution(record, part.weight, part.sources, frozenset(earlier))

    def _corrected(
        self, part: Part, ids: Sequence[str | None], beside: Sequence[Record] = ()
    ) -> Record:
        own = [self._of(e, entry_id) for e, entry_id in zip(part.printed.entries, ids, strict=True)]
        changes = tuple(
            (position, Field(field), text)
            for position, corrections in enumerate(own)
            for field, (text, _) in corrections.items()
        )
        context = _beside(part, beside)
        record = part.revised(Revision(changes, context.names, context.references))
        return marked(record, part.printed, own) if changes else record

    def _of(self, entry: Entry, entry_id: str | None) -> Corrections:
        mapped = self._labels.get(fold(entry.label)) if self._labels else None
        return ({"label": mapped} if mapped else {}) | self._corrections.get(entry_id or "", {})


def _beside(part: Part, records: Sequence[Record]) -> Revision:
    """What only the other sources name, since a recital or a citation may be about it."""
    others = [record for record in records if record is not part.printed]
    if not others:
        return Revision()
    own = part.printed.names()
    names = {key: name for record in others for key, name in record.names().items()}
    references = (r for record in others for entry in record.entries for r in entry.references)
    return Revision((), tuple(n for key, n in names.items() if key not in own), tuple(references))
