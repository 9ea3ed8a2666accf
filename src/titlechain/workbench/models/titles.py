"""A model's second opinion on a title file's sources. Only a decision changes a title file."""

from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from titlechain.chain.examining import examine_record
from titlechain.evidence.notices import TitlechainError
from titlechain.reading.drafts import Field, Outline
from titlechain.reading.gathered.anchors import anchor_of, recover_ids
from titlechain.reading.proposals.numbered import NumberedLines
from titlechain.reading.proposals.subjects import Subject
from titlechain.reading.records import read_list
from titlechain.reading.revisions import Revision
from titlechain.record.examination import Examination
from titlechain.record.instruments import Record
from titlechain.record.model_reading import Compared, ModelReading
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.job import Outcome
from titlechain.workbench.models.consulting import Consultation, Readers
from titlechain.workbench.models.model import Model
from titlechain.workbench.titles.examining import outcomes_of
from titlechain.workbench.titles.shelf import Part
from titlechain.workbench.titles.standing import Standing
from titlechain.workbench.titles.title import Title


def examine_title_beside_a_model(
    model: Model,
    path: Path,
    book: Rulebook | None,
    as_of: date | None,
    columns: Mapping[str, Field],
) -> list[Outcome]:
    try:
        standing = Title(path, book, columns).now()
    except TitlechainError as error:
        return [error]
    tracts = standing.tracts(as_of)
    held = {record for record, result in tracts if result.holds or not model.only_where_held}
    opinions = {record: SecondOpinion(model, standing, record) for record in held}
    readings = {record: opinion.reading() for record, opinion in opinions.items()}
    return outcomes_of(standing, [replace(result, model=readings.get(n)) for n, result in tracts])


class SecondOpinion:
    """The calls start at once. `reading` waits for them."""

    def __init__(self, model: Model, standing: Standing, record: int) -> None:
        self._model = model
        gathering = standing.records[record]
        pairs = zip(gathering.parts, gathering.ids, strict=True)
        self._parts = [
            _Asked(model, standing, part, ids) for part, ids in pairs if part.printed.file
        ]

    def reading(self) -> ModelReading | None:
        found = [(part, reading) for part in self._parts if (reading := part.reading())]
        if not found:
            return None
        answers = [answer for part, _ in found for answer in part.consultation.answers]
        rows = [row for part, reading in found for row in part.rows(reading, len(found) > 1)]
        replies = [text for _, reading in found for text in reading.replies]
        faults = list(dict.fromkeys(fault for _, reading in found for fault in reading.faults))
        return replace(
            found[0][1],
            usage=self._model.usage(answers),
            rows=rows,
            replies=replies,
            faults=faults,
            advisory=True,
        )


class _Asked:
    def __init__(self, model: Model, standing: Standing, part: Part, ids: list[str]) -> None:
        self._part, self._ids, self._standing = part, ids, standing
        self._rechecked = part.printed
        names = part.printed.sources or (part.printed.file,)
        lines = [NumberedLines(self._standing.sources[name]) for name in names]
        subject = Subject(lines, part.printed, part.outline, part.shares_its_source)
        readers = Readers(self._read, self._examine)
        self.consultation = Consultation(model, self._standing.book, subject, readers)

    def reading(self) -> ModelReading | None:
        [first, *_] = self.consultation.outcomes()
        return first.model if isinstance(first, Examination) else None

    def rows(self, reading: ModelReading, named: bool) -> Iterator[Compared]:
        """Under the title file's ids. An entry that only the model found has none."""
        anchors = list(map(anchor_of, self._part.printed.entries, self._ids))
        found = recover_ids(anchors, self._rechecked.entries)
        ids = {
            entry.id: entry_id
            for entry, entry_id in zip(self._rechecked.entries, found, strict=True)
        }
        for row in reading.rows:
            entry = row.entry and (ids.get(row.entry) or f"({row.entry.strip('()')})")
            whose = (
                f"{row.field} of {self._part.printed.file}" if named and not entry else row.field
            )
            yield replace(row, entry=entry, field=whose)

    def _read(self, outline: Outline | None, revision: Revision) -> Record:
        standing = self._standing
        if outline:
            source = standing.sources[self._part.printed.file]
            self._rechecked = read_list(source, outline, standing.book, date.today())
        else:
            self._rechecked = self._part.read(revision)
        return self._rechecked

    def _examine(self, record: Record) -> list[Examination]:
        return examine_record(record, self._standing.book, date.today())
