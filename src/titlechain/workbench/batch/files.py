"""Files as steps of a run, here or on workers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeGuard

from msgspec.structs import replace

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.evidence.wording import storable
from titlechain.intake.files import read_file
from titlechain.intake.opening import open_content
from titlechain.workbench.batch.results import Loose, Step, defect, item_of
from titlechain.workbench.batch.settings import Settings

if TYPE_CHECKING:
    from titlechain.intake.paged import Paged

    Opened = Source | Paged | TitlechainError

_MOST_FILES_WAITING = 200


def opened(path: Path, content: bytes | None = None) -> Opened:
    try:
        return open_content(path, read_file(path) if content is None else content)
    except TitlechainError as error:
        return error
    except Exception as error:
        return defect(str(path), error)


def has_scans(file: Opened) -> TypeGuard[Paged]:
    return not isinstance(file, Source | TitlechainError) and bool(file.scans)


def step_of(file: Opened, settings: Settings) -> Step:
    """Every page of the file has been read by now."""
    try:
        source = file if isinstance(file, Source | TitlechainError) else file.source()
        if isinstance(source, Source) and not source.file.isascii():
            source = replace(source, file=storable(source.file))
        if isinstance(source, Source) and settings.reader != "rules":
            return [Loose(source)]
        job = settings.job()
        step: Step = [item_of(outcome, holds_the_stack=True) for outcome in job.add(source)]
        if job.awaits_other_files and isinstance(source, Source):
            step.append(Loose(source))
    except TitlechainError as error:
        return [item_of(error, holds_the_stack=True)]
    except Exception as error:
        name = file.file if isinstance(file, Source | TitlechainError) else str(file.path)
        return [item_of(defect(name, error), holds_the_stack=True)]
    return step


def steps_here(
    paths: Iterable[Path], settings: Settings, scanned: Callable[[int, int], None]
) -> Iterator[Step]:
    """Files wait behind a scan, so that the pages of several share the cores."""
    waiting: list[Opened] = []
    for file in map(opened, paths):
        if not waiting and not has_scans(file):
            yield step_of(file, settings)
            continue
        waiting.append(file)
        if len(waiting) == _MOST_FILES_WAITING:
            yield from _scanned_steps(waiting, settings, scanned)
            waiting = []
    yield from _scanned_steps(waiting, settings, scanned)


def scan(files: list[Paged], progress: Callable[[int, int], None] | None, threads: int) -> None:
    """After a defect each file is tried alone, so that only the one at fault is lost."""
    from titlechain.intake.scanning import read_scans

    try:
        read_scans(files, progress, threads)
    except Exception as error:
        if len(files) == 1:
            files[0].error = defect(str(files[0].path), error)
            return
        for file in files:
            scan([file], progress, threads)


def _scanned_steps(
    waiting: list[Opened], settings: Settings, scanned: Callable[[int, int], None]
) -> Iterator[Step]:
    if files := [file for file in waiting if has_scans(file)]:
        scan(files, scanned, threads=0)
    return (step_of(file, settings) for file in waiting)
