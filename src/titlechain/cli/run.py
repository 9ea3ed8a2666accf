"""One run over many files: progress, errors that do not stop the rest, and the exit code."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path

from titlechain.cli.progress import ocr_progress
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.opening import open_sources
from titlechain.reading.drafts import Field
from titlechain.record.examination import Examination
from titlechain.reports.json_lines import to_json
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.job import Outcome
from titlechain.workbench.readers import job_for, model_for
from titlechain.workbench.titles.recognising import titles_apart

EXIT_BROKEN, EXIT_UNUSABLE, EXIT_HOLD = 1, 2, 3
_IN_FULL_UP_TO = 3


def printable(text: str) -> str:
    """A name in a record must not be able to move the cursor or recolour the screen."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _defect(file: str, error: Exception) -> TitlechainError:
    """A defect met in one file must not cost the rest of a folder."""
    cause = f"titlechain failed on this file, which is a defect ({type(error).__name__}: {error})"
    next_step = "Please report it; titlechain.examine() in Python gives the traceback."
    return TitlechainError(file, cause, next_step)


class Run:
    def __init__(
        self,
        files: list[Path],
        book: Rulebook | None,
        as_of: date | None,
        mapped: Mapping[str, Field],
        reader: str = "rules",
    ) -> None:
        self.files, self._book, self._as_of, self._mapped = files, book, as_of, mapped
        self._verdicts: Counter[str] = Counter()
        self._breaks: Counter[str] = Counter()
        self._unread = 0
        self._model = model_for(reader, complain)
        self._titles, self._sources = titles_apart(files)
        self._in_titles = 0

    def examinations(self) -> Iterator[Examination]:
        for outcome in self._outcomes():
            if isinstance(outcome, TitlechainError):
                complain(f"error: {outcome}")
                self._unread += 1
            else:
                self._verdicts[outcome.verdict] += 1
                self._breaks.update(item.break_type.value for item in outcome.breaks)
                yield outcome

    def _outcomes(self) -> Iterator[Outcome]:
        job = job_for(self._book, self._as_of, self._mapped, self._model)
        for title in self._titles:
            try:
                outcomes = job.add_title(title)
            except Exception as error:
                outcomes = [_defect(str(title), error)]
            self._in_titles += len(outcomes)
            yield from outcomes
        with ocr_progress() as progress:
            for opened in open_sources(self._with_progress(), progress):
                try:
                    yield from job.add(opened)
                except Exception as error:
                    yield from job.add(_defect(opened.file, error))
        try:
            yield from job.finish()
        except Exception as error:
            yield _defect(str(self.files[0]), error)
        if self._model:
            self._model.report_usage()

    def show(self, examinations: Iterable[Examination], json: bool, full: bool) -> None:
        brief = False
        for examination in examinations:
            own = 1 if examination.head_hash else len(examination.sources)
            others = len(self._sources) + self._in_titles - self._unread - own
            brief = others >= _IN_FULL_UP_TO and not full
            self._show(examination, json, brief, full)
        if len(self.files) > 1 or self._verdicts.total() > 1:
            print(self._summary(brief and not json), file=sys.stderr if json else sys.stdout)

    def exit_code(self, check: bool) -> int:
        if self._unread:
            return EXIT_UNUSABLE
        if check and self._verdicts["BROKEN"]:
            return EXIT_BROKEN
        return EXIT_HOLD if check and self._verdicts["HOLD"] else 0

    @staticmethod
    def _show(examination: Examination, json: bool, brief: bool, full: bool) -> None:
        if json:
            print(to_json(examination))
            return
        from titlechain.cli.terminal import print_examination, print_one_line

        if brief:
            print_one_line(examination)
        else:
            print_examination(examination, full)

    def _with_progress(self) -> Iterator[Path]:
        if len(self._sources) < 2 or not sys.stderr.isatty():
            yield from self._sources
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(
            console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
        ) as progress:
            yield from progress.track(self._sources, description="Examining")

    def _summary(self, brief: bool) -> str:
        verdicts = ", ".join(
            f"{self._verdicts[verdict]} {verdict}" for verdict in ("CLEAN", "BROKEN", "HOLD")
        )
        lines = [
            f"\nTracts: {verdicts}. Files: {max(len(self.files) - self._unread, 0)} examined, "
            f"{self._unread} not read."
        ]
        if self._breaks:
            lines.append(
                "Breaks: "
                + ", ".join(f"{count} {name}" for name, count in self._breaks.most_common())
                + "."
            )
        if brief:
            lines.append(
                "Examine one file, or add --full, for the details. This is not a title opinion."
            )
        return "\n".join(lines)
