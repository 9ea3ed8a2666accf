"""Long work, done one piece at a time beside the server."""

import queue
import threading
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.opening import Progress


class Job(Struct):
    """`done` and `total` count scanned pages, and are 0 while there are none to read."""

    id: int
    subject: str
    state: Literal["waiting", "running", "finished", "failed"] = "waiting"
    done: int = 0
    total: int = 0
    result: object = None
    error: str | None = None

    def advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


Work = Callable[[Progress], object]


class Jobs:
    def __init__(self) -> None:
        self.all: dict[int, Job] = {}
        self._waiting: queue.SimpleQueue[tuple[Job, Work]] = queue.SimpleQueue()
        self._numbering = threading.Lock()
        # A daemon, so that Ctrl+C need not wait for a scan. An unfinished write rolls back.
        threading.Thread(target=self._work, name="titlechain-jobs", daemon=True).start()

    def start(self, subject: str, work: Work) -> Job:
        with self._numbering:
            job = Job(len(self.all) + 1, subject)
            self.all[job.id] = job
        self._waiting.put((job, work))
        return job

    def _work(self) -> None:
        while True:
            job, work = self._waiting.get()
            job.state = "running"
            try:
                job.result = work(job.advance)
            except TitlechainError as error:
                job.error = str(error)
            except OSError as error:
                job.error = f"{job.subject}: {error.strerror}. Check the disk and try again."
            except Exception as error:  # one defect must not stop every later job
                job.error = f"{job.subject}: titlechain failed, which is a defect ({error!r})."
            job.state = "failed" if job.error else "finished"
