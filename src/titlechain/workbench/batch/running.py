"""A run from start to end: title files, then files and indexes as given, then the stack."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from titlechain.evidence.notices import RunStoppedError, TitlechainError
from titlechain.workbench.batch.files import steps_here
from titlechain.workbench.batch.parts import parts_of
from titlechain.workbench.batch.results import (
    Item,
    Loose,
    Problem,
    Step,
    Tract,
    defect,
    item_of,
)
from titlechain.workbench.batch.settings import Settings
from titlechain.workbench.job import Job, Outcome
from titlechain.workbench.titles.recognising import titles_apart

if TYPE_CHECKING:
    from titlechain.intake.index.grouping import Grouped
    from titlechain.reading.index.table import Export
    from titlechain.workbench.batch.indexes import Index
    from titlechain.workbench.batch.journal import Journal
    from titlechain.workbench.batch.workers import Workers

Steps = Generator[Step, None, None]


class Watcher(Protocol):
    def advance(self, what: str, done: int, total: int | None) -> None: ...
    def scanned(self, done: int, total: int) -> None: ...


class Batch:
    """Steps are the same on every path, so a run may be resumed with other workers."""

    def __init__(
        self,
        files: list[Path],
        settings: Settings,
        job: Job,
        workers: "Workers | None" = None,
        journal: "Journal | None" = None,
    ) -> None:
        self._files, self._settings, self._job = files, settings, job
        self._workers, self._journal = workers, journal
        job.today = settings.today
        self._titles, self.sources = titles_apart(files)
        self._parts = parts_of(self.sources, settings)
        self.has_an_index = not all(isinstance(part, list) for part in self._parts)
        self.in_titles = 0

    def results(self, watcher: Watcher) -> Generator[Tract | Problem, None, None]:
        """Those of an earlier, killed run first, so that the output is always whole."""
        journal = self._journal
        first, finished = journal.next_step if journal else (0, 0)
        for item in journal.earlier() if journal else ():
            self._keep(item)
            if not isinstance(item, Loose):
                yield item
        stages: list[Callable[[int], Steps]] = [
            self._of_titles,
            *(
                partial(self._of_files, part, watcher)
                if isinstance(part, list)
                else partial(self._of_an_index, part, watcher)
                for part in self._parts
            ),
            self._of_the_stack,
        ]
        for number, stage in enumerate(stages[first:], first):
            done = finished if number == first else 0
            with closing(stage(done)) as steps:
                for step in steps:
                    done += 1
                    step += [more for item in step for more in self._keep(item)]
                    if journal:
                        journal.add(number, done, step)
                    yield from (item for item in step if not isinstance(item, Loose))
            if journal:
                journal.add(number + 1, 0, [])

    def _keep(self, item: Item) -> Step:
        """Gives the stack what it needs to know."""
        if isinstance(item, Loose):
            return _guarded(item.source.file, lambda: self._job.add(item.source))
        if isinstance(item, Problem) and item.holds_the_stack:
            self._job.add(item.error)
        return []

    def _of_titles(self, done: int) -> Steps:
        for title in self._titles[done:]:
            step = _guarded(str(title), partial(self._job.add_title, title))
            self.in_titles += len(step)
            yield step

    def _of_the_stack(self, done: int) -> Steps:
        if not done:
            yield _guarded(str(self._files[0]), self._job.finish)

    def _of_files(self, paths: list[Path], watcher: Watcher, done: int) -> Steps:
        if self._workers:
            from titlechain.workbench.batch.workers import steps_on

            steps = steps_on(self._workers, paths[done:], self._settings, watcher.scanned)
        else:
            steps = steps_here(paths[done:], self._settings, watcher.scanned)
        for count, step in enumerate(steps, done + 1):
            watcher.advance("Examining files", count, len(paths))
            yield step

    def _of_an_index(self, index: "Index", watcher: Watcher, done: int) -> Steps:
        scratch = self._journal.scratch if self._journal else None
        try:
            with index.grouped(scratch, lambda n: watcher.advance("Reading rows", n, None)) as both:
                yield from self._of_parcels(*both, watcher, done)
        except RunStoppedError:
            raise
        except TitlechainError as error:
            yield [item_of(error)]

    def _of_parcels(
        self, export: "Export", grouped: "Grouped", watcher: Watcher, done: int
    ) -> Iterator[Step]:
        """Then the rows that no parcel has, where they are seen beside the summary."""
        from titlechain.reading.index.records import unplaced_error
        from titlechain.workbench.batch.tasks import Parcels
        from titlechain.workbench.batch.workers import in_lots, in_order

        packed = islice(grouped.packed_parcels(), done, None)
        if workers := self._workers:
            lots = in_lots(packed, max(grouped.parcels - done, 1), len, workers)
            steps = in_order(workers, (Parcels(self._settings, lot, export) for lot in lots))
        else:
            steps = map(Parcels(self._settings, (), export).perform, packed)
        for count, step in enumerate(steps, done + 1):
            watcher.advance("Examining parcels", count, grouped.parcels)
            yield step
        for row in islice(grouped.unplaced(), max(done - grouped.parcels, 0), None):
            yield [Problem.of_a("row", unplaced_error(export, row))]


def _guarded(file: str, outcomes: Callable[[], Iterable[Outcome]]) -> Step:
    step: Step = []
    try:
        for outcome in outcomes():
            step.append(item_of(outcome))
    except Exception as error:
        step.append(item_of(defect(file, error)))
    return step
