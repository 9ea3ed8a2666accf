"""Score owners, liens and revenue under the default standard against each folder's key."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from evals import product
from evals.keys import UnusableKeyError, load_key
from evals.scoring.ownership import OUTCOMES, grade_ownership


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.score_ownership", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--misses", action="store_true", help="list every differing field")
    parser.add_argument("--check", action="store_true", help="exit 1 unless all match")
    args = parser.parse_args(argv)
    try:
        keys = {folder: load_key(folder) for folder in args.folders}
    except UnusableKeyError as error:
        parser.error(str(error))
    for folder, key in keys.items():
        if any("entries" in row for row in key.values()):
            parser.error(f"the key in {folder} lists entries; is it for evals.score?")

    missed = False
    for folder, key in keys.items():
        answers = product.examine(list(key))
        grades = [
            (row["file"], *grade_ownership(row, answers.get(path, []))) for path, row in key.items()
        ]
        counted = Counter(outcome for _, outcome, _ in grades)
        print(f"{folder}: {len(key)} records")
        for outcome in OUTCOMES:
            print(f"  {outcome:<18}{counted[outcome]:>4}/{len(key)}")
        for file, outcome, differences in grades:
            if args.misses and differences:
                print(f"{file}: {outcome}", *differences, sep="\n    ")
        missed |= counted["matched"] < len(key)
    return 1 if args.check and missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
