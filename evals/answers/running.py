"""Questions put to the product through `ask --batch`, as a user would."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from evals.keys import Row


def read_lines(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def asked(lines: Sequence[Row], folder: Path, *options: str) -> list[Row]:
    batch = folder / "batch.jsonl"
    batch.write_text("".join(f"{json.dumps(line)}\n" for line in lines), encoding="utf-8")
    command = [sys.executable, "-m", "titlechain", "ask", "--batch", str(batch), "--json", *options]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=folder).stdout
    return [json.loads(line) for line in printed.splitlines()]


def report(name: str, outcomes: Sequence[object]) -> None:
    count = sum(map(bool, outcomes))
    print(f"  {name}: {count} of {len(outcomes)} ({count / max(len(outcomes), 1):.1%})")
