"""Workers of a Dask cluster that is already running."""

import logging
import pickle
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import Any, TypeVar

from titlechain.evidence.notices import RunStoppedError
from titlechain.workbench.batch.workers import WorkerDiedError

_Done = TypeVar("_Done")
_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 5
_CONTINUE = "Start it again. A run with --resume goes on from where it stopped."


class Cluster:
    """Dask itself gives a lost worker's tasks to another."""

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        self._address, self._tell = address, tell
        try:
            import distributed
        except ImportError:
            next_step = 'In the titlechain folder, run: pip install ".[cluster]"'
            raise RunStoppedError("--scheduler", "Dask is not installed", next_step) from None
        self._dask: Any = distributed
        for name in ("distributed", "distributed.client"):  # they log a traceback for each failure
            logging.getLogger(name).setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise RunStoppedError(
                address,
                f"no Dask scheduler answered ({error})",
                "Check that it is running, and give its address, like tcp://127.0.0.1:8786.",
            ) from None
        self._version = version("titlechain")
        self._workers, self._counted = -1, -float("inf")

    @property
    def size(self) -> int:
        """Workers may join and leave during a run."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            workers = len(self._asked(self._client.nthreads))
            if not workers and self._workers:
                self._tell(f"Waiting for a worker to join {self._address}.")
            self._workers, self._counted = workers, time.monotonic()
        return max(self._workers, 1)

    def start(self, task: Callable[[], _Done]) -> Callable[[], _Done]:
        # As bytes, so that only workers need titlechain, and a wrong version is told as such.
        sent = pickle.dumps(task)
        future = self._asked(
            lambda: self._client.submit(_runner(), self._version, sent, pure=False)
        )

        def wait() -> _Done:
            while True:
                try:
                    reply = self._asked(lambda: future.result(timeout=_SECONDS_BETWEEN_COUNTS))
                except TimeoutError:
                    _ = self.size
                    continue
                except self._dask.KilledWorker:
                    raise WorkerDiedError from None
                if isinstance(reply, str):
                    cause = f"a worker has {reply}, and this machine has titlechain {self._version}"
                    next_step = "Install the same version on every worker."
                    raise RunStoppedError(self._address, cause, next_step)
                done: _Done = pickle.loads(reply)
                return done

        return wait

    def close(self) -> None:
        self._client.close()

    def _asked(self, question: Callable[[], _Done]) -> _Done:
        try:
            return question()
        except TimeoutError:
            if self._client.status == "running":
                raise
        except (CancelledError, OSError):
            pass
        except Exception:
            if self._client.status == "running":
                raise
        raise RunStoppedError(self._address, "the scheduler stopped answering", _CONTINUE)


def _runner() -> Callable[[str, bytes], bytes | str]:
    """A nested function travels as its code, so it runs where titlechain cannot be imported."""

    def titlechain_task(wanted: str, sent: bytes) -> bytes | str:
        import pickle
        from importlib.metadata import PackageNotFoundError, version

        try:
            found = version("titlechain")
        except PackageNotFoundError:
            return "no titlechain"
        return pickle.dumps(pickle.loads(sent)()) if found == wanted else f"titlechain {found}"

    return titlechain_task
