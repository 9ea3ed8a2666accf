"""The examinations of a library's records, made only when a question needs them."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

from titlechain.answers.keys import digest_of
from titlechain.answers.terms import stems
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.opening import open_sources
from titlechain.record.examination import Examination
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.answers.library import Library
from titlechain.workbench.job import Job
from titlechain.workbench.titles.title import Title

# In a larger library, a file with none of the words of a record is not examined.
_ALL_EXAMINED = 20_000


class Ledgers:
    def __init__(self, library: Library, titles: Sequence[Title], book: Rulebook | None) -> None:
        self.library, self._titles, self._book = library, titles, book
        self._of_files: dict[date | None, list[Examination]] = {}

    @cached_property
    def decisions(self) -> str:
        """What was decided, whoever decided it and when. Empty when nothing was."""
        made = [(d.id, d.record, d.choice) for t in self._titles for d in t.now().dossier.in_force]
        return digest_of(made) if made else ""

    def tracts(self, as_of: date | None, record: int | None) -> list[Examination]:
        if as_of not in self._of_files:
            self._of_files[as_of] = self._examined(as_of)
        stored = (tract for title in self._titles for tract in title.now().tracts(as_of))
        return [one for n, one in stored if record in (None, n)] + self._of_files[as_of]

    def _examined(self, as_of: date | None) -> list[Examination]:
        library = self.library
        files = library.files
        if library.passages > _ALL_EXAMINED:
            likely = library.files_with(sorted(stems("record_signs")))
            likely |= {one.path for one in library.documents if one.indexed.unread}
            indexed = {one.path for one in library.documents}
            files = [file for file in files if file in likely or file not in indexed]
        job = Job(self._book, as_of, {})
        outcomes = [outcome for source in open_sources(files) for outcome in job.add(source)]
        return [one for one in (*outcomes, *job.finish()) if not isinstance(one, TitlechainError)]
