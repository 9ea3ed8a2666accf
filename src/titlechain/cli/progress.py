"""How far OCR has got, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_LABEL = "Reading scanned pages"
_PLAIN_STEPS = 10


@contextmanager
def ocr_progress() -> Iterator[Callable[[int, int], None]]:
    """Yields `progress(done, total)`. Nothing is shown until it is first called."""
    if not sys.stderr.isatty():
        yield _print_plainly
        return
    with closing(_Bar()) as bar:
        yield bar.show


def _print_plainly(done: int, total: int) -> None:
    """A log gets a line for each tenth, however many pages there are."""
    if total and (done == 0 or done * _PLAIN_STEPS // total > (done - 1) * _PLAIN_STEPS // total):
        print(f"{_LABEL}: {done} of {total}", file=sys.stderr, flush=True)


class _Bar:
    """Goes when the last page is read, so that results are never printed through it."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def show(self, done: int, total: int) -> None:
        if done >= total:
            self.close()
            return
        self._bar = self._bar or self._started()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None

    @staticmethod
    def _started() -> "Progress":
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            _LABEL,
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(_LABEL)
        bar.start()
        return bar
