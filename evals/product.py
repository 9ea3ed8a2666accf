"""Run the product through its command line, as a user would."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from evals.keys import Row

# Keeps one command line under the shortest limit among operating systems.
FILES_PER_RUN = 100
TIMEOUT_SECONDS = 600


def examine(
    paths: Sequence[Path], standard: str | None = None, reader: str = "rules"
) -> dict[Path, list[Row]]:
    """Each file's tracts. A file the product did not answer is left out; its errors pass on."""
    options = ["--reader", reader, *(["--standard", standard] if standard else [])]
    limit = TIMEOUT_SECONDS if reader == "rules" else None  # a model's calls have their own
    printed = []
    for start in range(0, len(paths), FILES_PER_RUN):
        files = [str(path) for path in paths[start : start + FILES_PER_RUN]]
        command = [sys.executable, "-m", "titlechain", "examine", *files, *options, "--json"]
        try:
            run = subprocess.run(command, stdout=subprocess.PIPE, timeout=limit)
        except subprocess.TimeoutExpired as expired:
            print(f"titlechain did not finish in {TIMEOUT_SECONDS} s", file=sys.stderr)
            printed.append(expired.stdout or b"")
            continue
        if run.returncode:
            print(f"titlechain exited with {run.returncode}", file=sys.stderr)
        printed.append(run.stdout)
    return answers_by_file(b"\n".join(printed).decode("utf-8", errors="replace"))


def answers_by_file(stdout: str) -> dict[Path, list[Row]]:
    answers: dict[Path, list[Row]] = {}
    for line in filter(str.strip, stdout.split("\n")):
        try:
            answer = json.loads(line)
            path = Path(answer["file"]).resolve()
        except (json.JSONDecodeError, KeyError, TypeError):
            print(f"not an answer, ignored: {line[:100]}", file=sys.stderr)
            continue
        answers.setdefault(path, []).append(answer)
    return answers
