"""Files given together: each list is examined alone, and the loose instruments as one stack."""

from collections.abc import Mapping
from datetime import date

from titlechain.chain.examining import examine_record
from titlechain.evidence.notices import Hold, TitlechainError
from titlechain.evidence.passage import file_name
from titlechain.evidence.source import Source
from titlechain.reading.drafts import Field
from titlechain.reading.instruments.recognising import (
    Likeness,
    bears_an_instruments_name,
    is_a_list,
    likeness_to_an_instrument,
    series_of,
)
from titlechain.reading.records import read_records
from titlechain.record.examination import Examination
from titlechain.record.instruments import Record
from titlechain.rulebook.loading import Rulebook

Outcome = Examination | TitlechainError


class Job:
    def __init__(self, book: Rulebook, as_of: date | None, mapped: Mapping[str, Field]) -> None:
        self._book, self._as_of, self._mapped = book, as_of, mapped
        self._today = date.today()
        self._stack: list[Source] = []
        self._loose_pages: list[tuple[Source, TitlechainError]] = []
        self._errors: list[TitlechainError] = []

    def add(self, opened: Source | TitlechainError) -> list[Outcome]:
        """The results that need no other file."""
        if isinstance(opened, TitlechainError):
            self._errors.append(opened)
            return [opened]
        likeness = likeness_to_an_instrument(opened, self._book.labels)
        try:
            plain = likeness is Likeness.PLAIN
            records = [] if plain else read_records(opened, self._book, self._mapped, self._today)
        except TitlechainError as error:
            if likeness or bears_an_instruments_name(opened, self._book.labels):
                self._stack.append(opened)
            elif opened.document and len(opened.document.pages) == 1:
                self._loose_pages.append((opened, error))
            else:
                return self.add(error)
            return []
        if plain or (likeness and not is_a_list(records, opened)):
            self._stack.append(opened)
            return []
        return [examination for record in records for examination in self._examine(record)]

    def finish(self) -> list[Outcome]:
        outcomes: list[Outcome] = []
        series = {series_of(source) for source in self._stack}
        for page, error in self._loose_pages:
            if series_of(page) in series:  # perhaps the middle page of a deed
                self._stack.append(page)
            else:
                outcomes += self.add(error)
        if not self._stack:
            return outcomes
        from titlechain.reading.instruments.stacks import read_stack

        try:
            record = read_stack(self._stack, self._book, self._today)
        except TitlechainError as error:
            return [*outcomes, error]
        record.holds += map(_missing_from_the_stack, self._errors)
        return [*outcomes, *self._examine(record)]

    def _examine(self, record: Record) -> list[Examination]:
        return examine_record(record, self._book, self._today, self._as_of)


def _missing_from_the_stack(error: TitlechainError) -> Hold:
    why = f"{file_name(error.file)} was given with these instruments, but {error.cause}."
    next_step = f"{error.next_step} If it is no instrument, leave it out."
    return Hold("file_unread", None, why, next_step)
