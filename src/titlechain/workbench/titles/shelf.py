"""A title file's sources as they read under one rulebook, kept so that a decision is quick."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import date
from functools import partial

from titlechain.evidence.passage import Passage
from titlechain.evidence.source import Source
from titlechain.reading.drafts import Draft, Field, Outline
from titlechain.reading.gathered.anchors import first_span
from titlechain.reading.gathered.combining import Weight
from titlechain.reading.gathered.marking import typed_in
from titlechain.reading.records import read_list, read_record
from titlechain.reading.revisions import UNREVISED, Revision
from titlechain.reading.sorting import Sorted, sort_source
from titlechain.record.instruments import Record
from titlechain.rulebook.loading import Rulebook


class Part:
    """One list, one stack or one typed entry. `name` is None for a stack."""

    def __init__(
        self,
        name: str | None,
        weight: Weight,
        printed: Record,
        read: Callable[[Revision], Record],
        outline: Outline | None = None,
        shares_its_source: bool = False,
    ) -> None:
        self.name, self.weight, self.printed, self.read = name, weight, printed, read
        self.outline, self.shares_its_source = outline, shares_its_source
        spans = map(first_span, printed.entries)
        self.sources = [span.file if span else printed.file for span in spans]
        self._lately: dict[bool, tuple[Revision, Record]] = {}

    def revised(self, revision: Revision) -> Record:
        if revision == UNREVISED:
            return self.printed
        corrected = bool(revision.corrections)
        kept = self._lately.get(corrected)
        if not kept or kept[0] != revision:
            kept = self._lately[corrected] = (revision, self.read(revision))
        return kept[1]


class Shelf:
    def __init__(self, book: Rulebook, columns: Mapping[str, Field], today: date) -> None:
        self.book, self.columns, self.today = book, columns, today
        self._sorted: dict[str, tuple[Source, Sorted, list[Part]]] = {}
        self._parts: dict[Hashable, Part] = {}

    def sort(self, source: Source) -> tuple[Sorted, list[Part]]:
        kept = self._sorted.get(source.file)
        if not kept or kept[0] is not source:
            found = sort_source(source, self.book, self.columns, self.today)
            tracts = [outline.tract.text for outline, _ in found.lists]
            named = len(set(tracts)) == len(tracts)
            parts = [
                Part(
                    tracts[number] if named else str(number),
                    Weight.LIST,
                    record,
                    partial(read_list, source, outline, self.book, self.today),
                    outline,
                    len(tracts) > 1,
                )
                for number, (outline, record) in enumerate(found.lists)
            ]
            kept = self._sorted[source.file] = (source, found, parts)
        return kept[1], kept[2]

    def stack(self, sources: Sequence[Source]) -> Part:
        from titlechain.reading.instruments.stacks import read_stack

        key = tuple(map(id, sources))  # the part keeps them alive, so no id is used again
        if key not in self._parts:
            read = partial(read_stack, list(sources), self.book, self.today)
            self._parts[key] = Part(None, Weight.INSTRUMENT, read(UNREVISED), read)
        return self._parts[key]

    def typed(self, decision: str, fields: Mapping[str, str]) -> Part:
        def read(revision: Revision) -> Record:
            words = {Field(field): Passage.decided(text) for field, text in fields.items()}
            draft = Draft(words, Passage.join(words.values(), "; "))
            outline = revision.applied(Outline([draft]))
            return typed_in(read_record("", outline, self.book, self.today, revision), decision)

        key = (decision, tuple(fields.items()))
        if key not in self._parts:
            self._parts[key] = Part(decision, Weight.TYPED_IN, read(UNREVISED), read)
            self._parts[key].sources = [f"decision {decision}"]
        return self._parts[key]
