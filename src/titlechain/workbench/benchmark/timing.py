"""One command, timed from outside as a user would see it."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence

from msgspec import Struct

from titlechain.evidence.notices import TitlechainError


class Timing(Struct, frozen=True):
    """Windows gives no processor time or memory."""

    seconds: float
    cpu_seconds: float | None  # of the process and its workers
    peak_bytes: int | None  # of the largest process
    messages: str


def timed(arguments: Sequence[str]) -> Timing:
    """Runs Python with these arguments. What it prints is made in full, and thrown away."""
    start = time.perf_counter()
    command = [sys.executable, *arguments]
    # An installed package is compiled once, and not at each start.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment
    ) as process:
        assert process.stderr
        messages = process.stderr.read().decode(errors="replace")
        cpu = peak = None
        if sys.platform != "win32":
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            cpu = usage.ru_utime + usage.ru_stime
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    seconds = time.perf_counter() - start
    if process.returncode:
        cause = f"python {' '.join(arguments)} ended with code {process.returncode}"
        raise TitlechainError("benchmark", cause, f"It said: {messages.strip()[-500:]}")
    return Timing(seconds, cpu, peak, messages)
