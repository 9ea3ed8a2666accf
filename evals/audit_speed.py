"""Time the audit on invented reports of growing length: `python -m evals.audit_speed`.

Two sentences in three have a figure, and names recur, so the comparisons are dense.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

LENGTHS = (7_500, 15_000, 30_000, 75_000)
_THINGS = "pump valve depot kiln crane ferry boiler turbine silo furnace barge conveyor"
_MEASURES = "cost price rent fee deposit budget revenue subsidy"
_SYLLABLES = "har low mer ton vel dun bry wick cal nor tam ley"


def _section(number, choose):
    place = "".join(choose.sample(_SYLLABLES.split(), 3)).title()
    lines = [f"## {number}. {place}", ""]
    for _ in range(4):
        thing, measure = choose.choice(_THINGS.split()), choose.choice(_MEASURES.split())
        lines += [
            f"The {thing} {measure} at {place} is ${choose.randrange(100, 900)},000. "
            f"The site will run {choose.randrange(5, 60)} {thing}s in "
            f"{choose.randrange(2025, 2031)}. "
            f"Work on Module {choose.randrange(1, 40)} does not depend on the {thing}, and is "
            f"planned with the rest (see Section {choose.randrange(1, number + 1)}).",
            "",
        ]
    costs = {thing: choose.randrange(10, 99) for thing in choose.sample(_THINGS.split(), 3)}
    rows = (f"| {name.title()} | {cost} |" for name, cost in costs.items())
    total = f"| Total | {sum(costs.values())} |"
    return "\n".join([*lines, "| Item | Cost ($000) |", "|---|---|", *rows, total, "", ""])


def invented_report(words):
    choose, sections, length = random.Random(words), ["# Works programme\n\n"], 0
    while length < words:
        sections.append(_section(len(sections), choose))
        length += len(sections[-1].split())
    return "".join(sections)


def seconds_for(text):
    """Processor time, in a process of its own so that no cache is warm."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.md")
        path.write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "titlechain", "audit", str(path), "--json"]
        start = sum(os.times()[2:4])
        subprocess.run(command, check=True, capture_output=True)
        return sum(os.times()[2:4]) - start


def main():
    start_up = seconds_for("# Empty\n\nNothing is claimed.\n")
    print(f"start-up: {start_up:.1f} s")
    for words in LENGTHS:
        seconds = seconds_for(invented_report(words))
        rate = (seconds - start_up) / words * 1000
        print(f"{words:6,} words: {seconds:5.1f} s, {rate:.2f} s per 1,000 after start-up")


if __name__ == "__main__":
    main()
