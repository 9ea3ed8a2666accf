"""Damage each line of each broken abstract in turn, and count the wrong CLEANs."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from evals.damaging.harms import HARMS
from evals.damaging.remains import Remains, judge
from evals.keys import Row, UnusableKeyError, load_key
from titlechain import TitlechainError, examine_text

STANDARDS = ("tc-9", "practice")
COLUMNS = ("BROKEN", "HOLD", "refused", "defect", "CLEAN, connects", "CLEAN, wrong")


@dataclass(frozen=True)
class Trial:
    file: str
    standard: str
    harm: str
    line: int
    before: str
    after: list[str]
    outcome: str


def trials(path: Path, key: Row, seed: int, share: float = 1) -> Iterator[Trial]:
    """`share` is the part of the damaged copies to try. The seed fixes which, and each harm."""
    lines = path.read_text(encoding="utf-8").splitlines()
    standards = [s for s in STANDARDS if verdict_of(lines, path.name, s) != "CLEAN"]
    for number, line in enumerate(lines):
        for name, harm in HARMS.items():
            rng = Random(f"{seed} {path.name} {number} {name}")
            if rng.random() >= share or (not line.strip() and name != "deleted"):
                continue
            if (after := harm(line, rng)) == [line]:
                continue
            for standard in standards:
                damaged = [*lines[:number], *after, *lines[number + 1 :]]
                outcome = verdict_of(damaged, path.name, standard)
                if outcome == "CLEAN":
                    connects = judge(key, lines, number, after) is Remains.CONNECTS
                    outcome = "CLEAN, connects" if connects else "CLEAN, wrong"
                yield Trial(path.name, standard, name, number + 1, line, after, outcome)


def verdict_of(lines: list[str], name: str, standard: str) -> str:
    """The worst verdict among the tracts. In this process, since there are thousands of copies."""
    try:
        tracts = examine_text("\n".join(lines) + "\n", name=name, standard=standard)
    except TitlechainError:
        return "refused"
    except Exception:  # counted, so that one crash does not hide the rest
        return "defect"
    verdicts = {tract.verdict for tract in tracts}
    return next(verdict for verdict in ("BROKEN", "HOLD", "CLEAN") if verdict in verdicts)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.damage", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--share", type=float, default=1, help="the part of the copies to try")
    parser.add_argument("--list", action="store_true", help="print every CLEAN and defect")
    parser.add_argument("--check", action="store_true", help="exit 1 on a wrong CLEAN or defect")
    args = parser.parse_args(argv)
    try:
        keys = {folder: load_key(folder) for folder in args.folders}
    except UnusableKeyError as error:
        parser.error(str(error))
    failed = False
    for folder, key in keys.items():
        broken = {path: row for path, row in key.items() if row["verdict"] == "BROKEN"}
        counts: Counter[tuple[str, str]] = Counter()
        for path, row in broken.items():
            for trial in trials(path, row, args.seed, args.share):
                counts.update([(trial.harm, trial.outcome), ("all", trial.outcome)])
                if args.list and trial.outcome in COLUMNS[3:]:
                    where = f"{trial.file}:{trial.line} {trial.standard} {trial.harm}"
                    print(
                        f"{trial.outcome}: {where}: {trial.before!r} -> {trial.after}", flush=True
                    )
        print(f"{folder}: {len(broken)} broken abstracts, seed {args.seed}")
        print(f"{'':12}", *(f"{column:>16}" for column in COLUMNS))
        for harm in (*HARMS, "all"):
            print(f"{harm:12}", *(f"{counts[harm, column]:16,}" for column in COLUMNS))
        failed |= bool(counts["all", "CLEAN, wrong"] or counts["all", "defect"])
    return 1 if args.check and failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
