"""Score `titlechain examine` against each folder's key, beside two baselines."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from evals import product
from evals.keys import UnusableKeyError, load_key
from evals.scoring.abstract import grade_abstract
from evals.scoring.baselines import always_clean, fixed_columns
from evals.scoring.table import miss_list, score_table


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.score", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--standard", default="tc-9", help="default: %(default)s")
    parser.add_argument("--misses", action="store_true", help="list every differing field")
    parser.add_argument("--check", action="store_true", help="exit 1 unless all are correct")
    args = parser.parse_args(argv)
    try:
        keys = {folder: load_key(folder) for folder in args.folders}
    except UnusableKeyError as error:
        parser.error(str(error))
    for folder, key in keys.items():
        if any("entries" not in row and row["verdict"] != "HOLD" for row in key.values()):
            parser.error(f"the key in {folder} lists no entries; is it for evals.score_ownership?")

    missed = False
    # Folders are never pooled: a large easy corpus would hide a small hard one.
    for folder, key in keys.items():
        answers = product.examine(list(key), args.standard)
        ours = [grade_abstract(row, answers.get(path, [])) for path, row in key.items()]
        arms = {"titlechain": ours}
        for name, baseline in (("fixed columns", fixed_columns), ("always CLEAN", always_clean)):
            arms[name] = [grade_abstract(row, baseline(path)) for path, row in key.items()]
        print(f"{folder}: {len(key)} abstracts, standard {args.standard}")
        print(*score_table(arms), "", sep="\n")
        if args.misses:
            print(*miss_list(ours), "", sep="\n")
        missed |= any(grade.cause for grade in ours)
    return 1 if args.check and missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
