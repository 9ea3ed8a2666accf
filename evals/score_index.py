"""Score `titlechain examine` on county indexes: `python -m evals.score_index FOLDER`.

FOLDER/key.json maps the name of each file or folder in it to its parcels and their verdicts.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from evals import product


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.score_index", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args(argv).folder
    missed = False
    for name, key in json.loads((folder / "key.json").read_text(encoding="utf-8")).items():
        answers = [row for rows in product.examine([folder / name]).values() for row in rows]
        found = {row["tract"]: row["verdict"] for row in answers}
        wrong = [parcel for parcel in key if found.get(parcel) != key[parcel]]
        clean = sum(found.get(parcel) == "CLEAN" for parcel in wrong)
        extra = len(answers) - len(found.keys() & key.keys())
        print(
            f"{name}: {len(key) - len(wrong)} of {len(key)} right, {clean} wrong CLEAN, "
            f"{extra} not in the key"
        )
        missed |= bool(wrong or extra)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
