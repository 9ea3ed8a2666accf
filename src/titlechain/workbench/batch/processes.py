"""Workers as processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from titlechain.workbench.batch.workers import WorkerDiedError

_Done = TypeVar("_Done")


class Processes:
    def __init__(self, size: int) -> None:
        self.size = size
        self._pool = _pool(size)

    def start(self, task: Callable[[], _Done]) -> Callable[[], _Done]:
        try:
            future = self._pool.submit(task)
        except BrokenProcessPool:
            self._pool = _pool(self.size)
            future = self._pool.submit(task)

        def wait() -> _Done:
            try:
                return future.result()
            except BrokenProcessPool:
                return _alone(task)

        return wait

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _alone(task: Callable[[], _Done]) -> _Done:
    """One death fails every task in a pool. Only a task with a process to itself can be blamed."""
    with _pool(1) as pool:
        try:
            return pool.submit(task).result()
        except BrokenProcessPool:
            raise WorkerDiedError from None


def _pool(size: int) -> ProcessPoolExecutor:
    # Forking would copy the locks of the progress bar's thread, and Windows cannot.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A worker would otherwise wait for ever after its run was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
