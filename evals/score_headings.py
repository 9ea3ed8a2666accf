"""Score printed titles, and line roles, against the labels in a folder."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from evals.scoring.heading_roles import block_report, newspaper_report
from evals.scoring.heading_titles import PARTS, title_report


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.score_headings", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--part", choices=PARTS, default="all", help="a third of groups is held out"
    )
    parser.add_argument("--misses", action="store_true", help="list every title that is not right")
    args = parser.parse_args(argv)
    reports = {
        "labels.jsonl": lambda path: title_report(path, args.part, args.misses),
        "newspaper_lines.jsonl": newspaper_report,
        "dpbench_blocks.jsonl": block_report,
    }
    present = [name for name in reports if (args.folder / name).is_file()]
    if not present:
        parser.error(f"{args.folder} holds none of {', '.join(reports)}")
    for name in present:
        print(name, *reports[name](args.folder / name), sep="\n  ")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
