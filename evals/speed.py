"""Time the product: `python -m evals.speed FOLDER`, on a folder from `evals.generate`."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

import titlechain

COLD_STARTS = 5
LONG_RUNSHEETS = (1_000, 10_000)


def straight_chain(deeds: int) -> str:
    rows = (
        f"WD,{1800 + n // 50}-01-01,Holder {n} Oil Co.,Holder {n + 1} Oil Co." for n in range(deeds)
    )
    return "Instrument,Dated,Grantor,Grantee\n" + "\n".join(rows)


def cold_start(file: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "titlechain", "examine", str(file), "--json"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    first, *others = sorted(parser.parse_args().folder.glob("*.txt"))
    titlechain.examine(first)
    start = time.perf_counter()
    for file in others:
        titlechain.examine(file)
    print(f"one abstract, warm: {(time.perf_counter() - start) / len(others) * 1000:.0f} ms")
    cold = statistics.median(cold_start(first) for _ in range(COLD_STARTS))
    print(f"one abstract, cold start: {cold:.2f} s")
    for deeds in LONG_RUNSHEETS:
        start = time.perf_counter()
        [tract] = titlechain.examine_text(straight_chain(deeds))
        print(f"{deeds:,} deeds: {time.perf_counter() - start:.1f} s, {tract.verdict}")


if __name__ == "__main__":
    main()
