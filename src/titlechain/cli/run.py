"""One run over many files: progress, errors that do not stop the rest, and the exit code."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from titlechain.cli.progress import Watcher
from titlechain.record.examination import Examination
from titlechain.workbench.batch.results import Problem, Tract
from titlechain.workbench.batch.running import Batch
from titlechain.workbench.batch.settings import Settings
from titlechain.workbench.readers import job_for, model_for

if TYPE_CHECKING:
    from titlechain.workbench.batch.journal import Journal
    from titlechain.workbench.batch.tables import Tables
    from titlechain.workbench.batch.workers import Workers

EXIT_BROKEN, EXIT_UNUSABLE, EXIT_HOLD = 1, 2, 3
_IN_FULL_UP_TO = 3
_ROWS_TOLD = 100


def printable(text: str) -> str:
    """A name in a record must not be able to move the cursor or recolour the screen."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


class Means(Struct):
    """How a run is carried out, none of which changes a result."""

    workers: int = 1
    scheduler: str | None = None
    resume: Path | None = None
    tables: list[Path] = []


class Run:
    def __init__(self, files: list[Path], settings: Settings, means: Means) -> None:
        self.files = files
        self._verdicts: Counter[str] = Counter()
        self._breaks: Counter[str] = Counter()
        self._holds: Counter[str] = Counter()
        self._unread: Counter[str] = Counter()
        self._model = model_for(settings.reader, complain)
        self._tables: Tables | None = None
        with ExitStack() as self._open:
            journal = self._journal(means.resume, settings) if means.resume else None
            job = job_for(settings.chosen, settings.as_of, settings.mapped, self._model)
            self._batch = Batch(files, settings, job, self._workers(means), journal)
            if means.tables:
                from titlechain.workbench.batch import tables

                self._tables = tables.Tables(means.tables, journal.scratch if journal else None)
                self._open.callback(self._tables.close)
            self._open = self._open.pop_all()
        if self._model and self._batch.has_an_index:
            complain("A county index is read by the rules alone, and is not sent to the model.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def tracts(self) -> Iterator[Tract]:
        watcher = self._open.enter_context(Watcher())
        for result in self._open.enter_context(closing(self._batch.results(watcher))):
            if self._tables:
                self._tables.add(result)
            if isinstance(result, Problem):
                self._report(result)
                continue
            gist = result.gist
            self._verdicts[gist.verdict] += 1
            if gist.verdict != "CLEAN":
                self._breaks.update(item.break_type.value for item in gist.breaks)
                self._holds.update(hold.code for hold in gist.holds)
            yield result
        watcher.close()
        if self._model:
            self._model.report_usage()

    def write_tables(self) -> list[Path]:
        return self._tables.write() if self._tables else []

    def show(self, tracts: Iterable[Tract], json: bool, full: bool) -> None:
        brief = False
        for tract in tracts:
            if json:
                print(tract.line.decode())
            else:
                brief = self._show(tract.examination, full)
        if len(self.files) > 1 or self._verdicts.total() > 1 or self._batch.has_an_index:
            print(self._summary(brief), file=sys.stderr if json else sys.stdout)

    def exit_code(self, check: bool) -> int:
        if self._unread:
            return EXIT_UNUSABLE
        if check and self._verdicts["BROKEN"]:
            return EXIT_BROKEN
        return EXIT_HOLD if check and self._verdicts["HOLD"] else 0

    def _journal(self, folder: Path, settings: Settings) -> "Journal":
        from titlechain.workbench.batch.journal import Journal

        journal = self._open.enter_context(closing(Journal(folder, self.files, settings)))
        settings.today = journal.today
        if journal.next_step > (1, 0):
            complain(f"Going on with the run in {folder}.")
        return journal

    def _workers(self, means: Means) -> "Workers | None":
        if means.scheduler is not None:
            from titlechain.workbench.batch.cluster import Cluster

            return self._open.enter_context(closing(Cluster(means.scheduler, complain)))
        if means.workers > 1:
            from titlechain.workbench.batch.processes import Processes

            return self._open.enter_context(closing(Processes(means.workers)))
        return None

    def _report(self, problem: Problem) -> None:
        self._unread[problem.of] += 1
        if problem.of != "row" or self._unread["row"] <= _ROWS_TOLD:
            complain(f"error: {problem.error}")

    def _show(self, examination: Examination, full: bool) -> bool:
        """Returns whether it took one line."""
        from titlechain.cli.terminal import print_examination, print_one_line

        batch = self._batch
        own = 1 if examination.head_hash else len(examination.sources)
        others = len(batch.sources) + batch.in_titles - self._unread["file"] - own
        brief = (others >= _IN_FULL_UP_TO or batch.has_an_index) and not full
        if brief:
            print_one_line(examination)
        else:
            print_examination(examination, full)
        return brief

    def _summary(self, brief: bool) -> str:
        verdicts = ", ".join(
            f"{self._verdicts[verdict]} {verdict}" for verdict in ("CLEAN", "BROKEN", "HOLD")
        )
        files, rows, parcels = (self._unread[what] for what in ("file", "row", "parcel"))
        lines = [
            f"\nTracts: {verdicts}. Files: {max(len(self.files) - files, 0)} examined, "
            f"{files} not read."
        ]
        if self._breaks:
            lines.append(_counted("Breaks", self._breaks))
        if self._holds and self._batch.has_an_index:
            lines.append(_counted("Holds", self._holds))
        if parcels:
            lines.append(f"Parcels not examined: {parcels}.")
        if rows:
            told = f" The first {_ROWS_TOLD} are above, and --table lists all." * (
                rows > _ROWS_TOLD
            )
            lines.append(f"Rows with no readable parcel: {rows}.{told}")
        if brief:
            how = (
                "Add --full or --json"
                if self._batch.has_an_index
                else "Examine one file, or add --full,"
            )
            lines.append(f"{how} for the details. This is not a title opinion.")
        return "\n".join(lines)


def _counted(heading: str, counts: Counter[str]) -> str:
    return f"{heading}: " + ", ".join(f"{n} {name}" for name, n in counts.most_common()) + "."
