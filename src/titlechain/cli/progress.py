"""How far a run has got, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_LABEL = "Reading scanned pages"
_PLAIN_STEPS = 10
_FIRST_LINE_SECONDS, _LINE_SECONDS = 3, 10
_FIRST_BAR_SECONDS, _BAR_SECONDS = 0.5, 0.1


@contextmanager
def ocr_progress() -> Iterator[Callable[[int, int], None]]:
    """Yields `progress(done, total)`. Nothing is shown until it is first called."""
    if not sys.stderr.isatty():
        yield _print_plainly
        return
    with closing(_Bar()) as bar:
        yield lambda done, total: bar.show(_LABEL, done, total)


def _print_plainly(done: int, total: int) -> None:
    """A log gets a line for each tenth, however many pages there are."""
    if total and (done == 0 or done * _PLAIN_STEPS // total > (done - 1) * _PLAIN_STEPS // total):
        print(f"{_LABEL}: {done} of {total}", file=sys.stderr, flush=True)


class Watcher:
    """A short run shows nothing. A long one has a bar, or in a log a line every ten seconds."""

    def __init__(self) -> None:
        self._bar = _Bar() if sys.stderr.isatty() else None
        self._due = time.monotonic() + (_FIRST_BAR_SECONDS if self._bar else _FIRST_LINE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def advance(self, what: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        if done == total:
            self.close()
        elif now >= self._due and self._bar:
            self._due = now + _BAR_SECONDS
            self._bar.show(what, done, total)
        elif now >= self._due:
            self._due = now + _LINE_SECONDS
            print(
                f"{what}: {done:,}" + (f" of {total:,}" if total else ""),
                file=sys.stderr,
                flush=True,
            )

    def scanned(self, done: int, total: int) -> None:
        if self._bar:
            self._bar.show(_LABEL, done, total)
        else:
            _print_plainly(done, total)

    def close(self) -> None:
        if self._bar:
            self._bar.close()


class _Bar:
    """Goes when its work is done. Until then, results on the same screen are printed above it."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._label = ""

    def show(self, label: str, done: int, total: int | None) -> None:
        finished = total is not None and done >= total
        if finished or label != self._label:
            self.close()
        if not finished:
            self._bar, self._label = self._bar or self._started(label, done, total), label
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None

    @staticmethod
    def _started(label: str, done: int, total: int | None) -> "Progress":
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            label,
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=label != _LABEL and sys.stdout.isatty(),
        )
        bar.add_task(label, completed=done, total=total)
        bar.start()
        return bar
