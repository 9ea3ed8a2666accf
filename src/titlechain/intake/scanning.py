"""Running OCR over the pages that need it, on every core, with few pictures in memory.

Threads, not processes: the networks run outside the interpreter lock, and a caller's script needs
no main guard.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.overlaying import overlaid
from titlechain.intake.paged import Paged
from titlechain.intake.pages import Picture, ReadPage, Scan
from titlechain.intake.scan_cache import cache_page

if TYPE_CHECKING:
    from titlechain.intake.ocr.models import Models

Progress = Callable[[int, int], None]

_MOST_PAGES_AT_ONCE = 2  # bounds memory; the lines of a page spread over the other cores
_MOST_WORKERS = 8


def read_scans(files: list[Paged], progress: Progress | None, threads: int = 0) -> None:
    """Fills in each file's pages, or its error. With no number of threads it takes every core."""
    total = sum(len(file.scans) for file in files)
    try:
        from titlechain.intake.ocr.models import Models
        from titlechain.intake.ocr.page import read_picture  # noqa: F401

        models = Models(threads or min(cores(), _MOST_WORKERS))
    except ImportError as error:
        for file in files:
            _do_without_ocr(file, error)
        return
    report = progress or (lambda done, total: None)
    report(0, total)
    with ThreadPoolExecutor(_MOST_PAGES_AT_ONCE, "titlechain-page") as pool, closing(models):
        done = 0
        for done, (file, result) in enumerate(_started(files, pool, models), 1):
            read = result.result()
            file.pages[read.page.number - 1] = read
            report(done, total)
        if done < total:
            report(total, total)


def has_ocr() -> bool:
    try:
        from titlechain.intake.ocr.page import read_picture  # noqa: F401
    except ImportError:
        return False
    return True


def pictures(file: Paged) -> Iterator[tuple[Scan, Picture]]:
    with closing(file.reopen()) as opened:
        for scan in file.scans:
            hidden = scan.printed is not None and not scan.garbled
            yield scan, opened.picture(scan.number, without_text=hidden)


def read_one_scan(digest: str, scan: Scan, picture: Picture) -> ReadPage:
    """On one thread, for a worker that is one of many."""
    from titlechain.intake.ocr.models import Models

    with closing(Models(1)) as models:
        return _read(digest, scan, picture, models)


def _started(
    files: list[Paged], pool: ThreadPoolExecutor, models: Models
) -> Iterator[tuple[Paged, Future[ReadPage]]]:
    """Keeps one picture ready beyond those being read."""
    running: deque[tuple[Paged, Future[ReadPage]]] = deque()
    for file in files:
        try:
            for scan, picture in pictures(file):
                running.append((file, pool.submit(_read, file.digest, scan, picture, models)))
                if len(running) > _MOST_PAGES_AT_ONCE:
                    yield running.popleft()
        except TitlechainError as error:
            file.error = error
    yield from running


def _read(digest: str, scan: Scan, picture: Picture, models: Models) -> ReadPage:
    from titlechain.intake.ocr.page import read_picture

    read = read_picture(picture, scan.number, models)
    read = overlaid(read, scan)
    cache_page(digest, read)
    return read


def _do_without_ocr(file: Paged, error: ImportError) -> None:
    for scan in file.scans:
        if scan.stand_in:
            file.pages[scan.number - 1] = scan.stand_in
            continue
        missing = isinstance(error, ModuleNotFoundError)
        state = "is not installed" if missing else f"could not be loaded ({error})"
        file.error = TitlechainError(
            str(file.path),
            f"this is a scan, and OCR {state}",
            'In the titlechain folder, run: pip install ".[ocr]"',
            f"page {scan.number}" if len(file.scans) < len(file.pages) else None,
        )
        return


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
