"""Tasks shared among workers, with their results in the order of the tasks."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

from titlechain.evidence.notices import RunStoppedError, TitlechainError
from titlechain.intake.files import Format, format_of, read_file
from titlechain.intake.paged import Paged
from titlechain.intake.scan_cache import cache_page, cached_page
from titlechain.workbench.batch.files import step_of
from titlechain.workbench.batch.results import Step, defect
from titlechain.workbench.batch.settings import Settings
from titlechain.workbench.batch.tasks import Files, Pages, Result, Task, Unit

_Done = TypeVar("_Done")
# A task takes about a quarter of a second: long enough to be worth sending, and soon redone.
_TASK_BYTES = 120_000
_TASKS_FOR_EACH_WORKER = 4


class WorkerDiedError(Exception):
    """A task has killed every worker that tried it."""


class Workers(Protocol):
    @property
    def size(self) -> int: ...

    def start(self, task: Callable[[], _Done]) -> Callable[[], _Done]:
        """Returns what waits for the result."""

    def close(self) -> None: ...


def in_order(workers: Workers, tasks: Iterable[Task[Unit, Result]]) -> Iterator[Result]:
    """Only a few tasks are out at a time, so memory does not grow with their number."""
    started: deque[tuple[Task[Unit, Result], Callable[[], list[Result]]]] = deque()
    for task in tasks:
        started.append((task, workers.start(task)))
        while len(started) >= _TASKS_FOR_EACH_WORKER * workers.size:
            yield from _results(workers, *started.popleft())
    while started:
        yield from _results(workers, *started.popleft())


def in_lots(
    units: Iterable[Unit], count: int, weigh: Callable[[Unit], int], workers: Workers
) -> Iterator[list[Unit]]:
    """`count` is the number of units, so that a short run still reaches every worker."""
    most = -(-count // (_TASKS_FOR_EACH_WORKER * workers.size))
    lot: list[Unit] = []
    weight = 0
    for unit in units:
        lot.append(unit)
        weight += weigh(unit)
        if weight >= _TASK_BYTES or len(lot) >= most:
            yield lot
            lot, weight = [], 0
    if lot:
        yield lot


def steps_on(
    workers: Workers, paths: list[Path], settings: Settings, scanned: Callable[[int, int], None]
) -> Iterator[Step]:
    lots = in_lots(map(_with_content, paths), len(paths), _weight, workers)
    for result in in_order(workers, (Files(settings, lot) for lot in lots)):
        if isinstance(result, Paged):
            _share_out(workers, result, settings, scanned)
            yield step_of(result, settings)
        else:
            yield result


def _results(
    workers: Workers, task: Task[Unit, Result], wait: Callable[[], list[Result]]
) -> list[Result]:
    try:
        return wait()
    except WorkerDiedError:
        if len(task.units) == 1:
            return [task.lost(task.units[0])]
    return [r for one in task.one_by_one() for r in _results(workers, one, workers.start(one))]


def _share_out(
    workers: Workers, file: Paged, settings: Settings, scanned: Callable[[int, int], None]
) -> None:
    from titlechain.intake.scanning import pictures

    for scan in file.scans:
        file.pages[scan.number - 1] = cached_page(file.digest, scan.number) or scan
    total, name = len(file.scans), str(file.path)
    tasks = (Pages(settings, [page], name, file.digest) for page in pictures(file))
    scanned(0, total)
    try:
        for done, read in enumerate(in_order(workers, tasks), 1):
            if isinstance(read, TitlechainError):
                file.error = file.error or read
            else:
                file.pages[read.page.number - 1] = read
                cache_page(file.digest, read)
            scanned(done, total)
    except RunStoppedError:
        raise
    except TitlechainError as error:
        file.error = error
    except Exception as error:
        file.error = defect(name, error)


def _with_content(path: Path) -> tuple[str, bytes | TitlechainError]:
    try:
        return str(path), read_file(path)
    except TitlechainError as error:
        return str(path), error


def _weight(unit: tuple[str, bytes | TitlechainError]) -> int:
    """A PDF or an image may need OCR however small it is, so it ends its task."""
    content = unit[1]
    if not isinstance(content, bytes):
        return 0
    return _TASK_BYTES if format_of(content) in (Format.PDF, Format.IMAGE) else len(content)
