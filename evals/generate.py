"""Write 60 invented abstracts and their key. The same random seed gives the same bytes."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

from evals.corpus.history import invent_tracts
from evals.corpus.key import key_row
from evals.corpus.page import print_certificate
from evals.keys import KEY_NAME, Row

DEFAULT_SEED = 1


def write_corpus(folder: Path, seed: int = DEFAULT_SEED) -> list[Row]:
    rng = Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for number, tract in enumerate(invent_tracts(rng), 1):
        name = f"abstract-{number:02}.txt"
        (folder / name).write_bytes(print_certificate(rng, tract).encode())
        rows.append(key_row(name, tract))
    (folder / KEY_NAME).write_bytes("".join(json.dumps(row) + "\n" for row in rows).encode())
    return rows


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.generate", description=__doc__)
    parser.add_argument("out_dir", type=Path, metavar="OUT_DIR")
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="N")
    args = parser.parse_args(argv)
    try:
        rows = write_corpus(args.out_dir, args.seed)
    except OSError as error:
        parser.error(f"cannot write to {args.out_dir}: {error}")
    entries, links, breaks = (
        sum(len(row[field]) for row in rows) for field in ("entries", "chain", "breaks")
    )
    print(
        f"{args.out_dir}: {len(rows)} abstracts, {entries} entries, {links} links, {breaks} breaks"
    )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
