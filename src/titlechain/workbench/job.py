"""Files given together: each list is examined alone, and the loose instruments as one stack."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from titlechain.chain.examining import examine_record
from titlechain.evidence.notices import Hold, TitlechainError
from titlechain.evidence.source import Source
from titlechain.reading.drafts import Field, Outline
from titlechain.reading.instruments.recognising import series_of
from titlechain.reading.sorting import sort_source, unread_file_hold
from titlechain.record.examination import Examination
from titlechain.record.instruments import Record
from titlechain.rulebook.loading import Rulebook, bundled_rulebook

Outcome = Examination | TitlechainError


class Job:
    def __init__(
        self, book: Rulebook | None, as_of: date | None, mapped: Mapping[str, Field]
    ) -> None:
        self._chosen, self._as_of, self._mapped = book, as_of, mapped
        self._book = book or bundled_rulebook("practice")
        self.today = date.today()
        self._stack: list[Source] = []
        self._loose_pages: list[tuple[Source, TitlechainError]] = []
        self._errors: list[TitlechainError] = []

    def add(self, opened: Source | TitlechainError) -> list[Outcome]:
        """The results that need no other file."""
        if isinstance(opened, TitlechainError):
            self._errors.append(opened)
            return [opened]
        found = sort_source(opened, self._book, self._mapped, self.today)
        if found.is_an_instrument:
            self._stack.append(opened)
        elif found.error and found.is_a_lone_page:
            self._loose_pages.append((opened, found.error))
        elif found.error:
            return self._of_the_unread(opened, found.error)
        try:
            return self._of_lists(opened, found.lists) if found.lists else []
        except TitlechainError as error:
            return [error]

    @property
    def awaits_other_files(self) -> bool:
        return bool(self._stack or self._loose_pages)

    def add_title(self, path: Path) -> list[Outcome]:
        from titlechain.workbench.titles.examining import examine_title

        return examine_title(path, self._chosen, self._as_of, self._mapped)

    def finish(self) -> Iterable[Outcome]:
        outcomes: list[Outcome] = []
        series = {series_of(source) for source in self._stack}
        for page, error in self._loose_pages:
            if series_of(page) in series:  # perhaps the middle page of a deed
                self._stack.append(page)
            else:
                outcomes += self._of_the_unread(page, error)
        if not self._stack:
            return outcomes
        from titlechain.reading.instruments.stacks import read_stack

        try:
            record = read_stack(self._stack, self._book, self.today)
        except TitlechainError as error:
            return [*outcomes, error]
        unread = list(map(unread_file_hold, self._errors))
        record.holds += unread
        return [*outcomes, *self._of_the_stack(record, unread)]

    def _of_lists(self, source: Source, lists: list[tuple[Outline, Record]]) -> list[Outcome]:
        return [result for _, record in lists for result in self._examine(record)]

    def _of_the_unread(self, source: Source, error: TitlechainError) -> list[Outcome]:
        return self.add(error)

    def _of_the_stack(self, record: Record, unread: list[Hold]) -> list[Outcome]:
        return list(self._examine(record))

    def _examine(self, record: Record) -> list[Examination]:
        return examine_record(record, self._book, self.today, self._as_of)
