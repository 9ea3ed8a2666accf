"""A job in which a model may propose. Results wait for the end, so that calls can overlap."""

from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path

from titlechain.evidence.notices import Hold, TitlechainError
from titlechain.evidence.source import Source
from titlechain.reading.drafts import Field, Outline
from titlechain.reading.instruments.stacks import read_stack
from titlechain.reading.proposals.numbered import NumberedLines
from titlechain.reading.proposals.subjects import Subject
from titlechain.reading.records import read_list
from titlechain.reading.relevance import could_be_a_record
from titlechain.reading.revisions import Revision
from titlechain.record.instruments import Record
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.job import Job, Outcome
from titlechain.workbench.models.consulting import Consultation, Readers
from titlechain.workbench.models.model import Model


class ModelJob(Job):
    def __init__(
        self, book: Rulebook | None, as_of: date | None, mapped: Mapping[str, Field], model: Model
    ) -> None:
        super().__init__(book, as_of, mapped)
        self._model = model
        self._waiting: list[Consultation] = []

    def finish(self) -> Iterator[Outcome]:
        errors = list(super().finish())
        for consultation in self._waiting:
            yield from consultation.outcomes()
        yield from errors

    def add_title(self, path: Path) -> list[Outcome]:
        from titlechain.workbench.models.titles import examine_title_beside_a_model

        return examine_title_beside_a_model(
            self._model, path, self._chosen, self._as_of, self._mapped
        )

    def _of_lists(self, source: Source, lists: list[tuple[Outline, Record]]) -> list[Outcome]:
        for subject in Subject.of_lists(source, lists):
            self._consult(subject, self._list_readers(source))
        return []

    def _of_the_unread(self, source: Source, error: TitlechainError) -> list[Outcome]:
        lines = NumberedLines(source)
        # A book or a dump of data in the folder is not worth the day's calls.
        if (
            not could_be_a_record(tuple(lines.texts))
            or max(map(len, lines.texts), default=0) > 20_000
        ):
            return super()._of_the_unread(source, error)
        self._errors.append(error)  # it is not in the stack, whatever the model makes of it
        self._consult(Subject([lines], None, None), self._list_readers(source), error)
        return []

    def _of_the_stack(self, record: Record, unread: list[Hold]) -> list[Outcome]:
        def read(_: Outline | None, revision: Revision) -> Record:
            again = read_stack(self._stack, self._book, self.today, revision)
            again.holds += unread
            return again

        subject = Subject(list(map(NumberedLines, self._stack)), record, None)
        self._consult(subject, Readers(read, self._examine))
        return []

    def _list_readers(self, source: Source) -> Readers:
        def read(outline: Outline | None, _: Revision) -> Record:
            return read_list(source, outline or Outline(), self._book, self.today)

        return Readers(read, self._examine)

    def _consult(
        self, subject: Subject, readers: Readers, unread: TitlechainError | None = None
    ) -> None:
        self._waiting.append(Consultation(self._model, self._book, subject, readers, unread))
