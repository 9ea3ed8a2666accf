"""`ask` against `examine`, on abstracts and runsheets: python -m evals.answers.records FOLDER..."""

import argparse
import os
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.answers.running import asked, report
from evals.keys import Row
from evals.product import examine

_LINKS_A_TRACT = 3


def _cases(tract: Row) -> Iterator[tuple[str, Row, list[str]]]:
    """Each has its kind, what is asked, and the words that a composed answer must have."""
    shares = [f"{one['party']} owns {one['interest']} " for one in tract["owners"]]
    verdict = [f"The verdict is {tract['verdict']}"] * (tract["verdict"] != "CLEAN")
    yield "owners and verdict as examined", {"question": "Who owns it?"}, shares + verdict
    breaks = [f"break at {one['to_instrument']} " for one in tract["breaks"]]
    yield "breaks as examined", {"question": "Where is the break?"}, breaks or ["The verdict"]
    links = [
        one
        for one in tract["entries"]
        if one["instrument_class"] == "conveyance" and one["entry"] in tract["chain"]
        if len(one["grantors"]) == len(one["grantees"]) == 1 and one["executed_on"]
    ]
    pairs = {(one["grantors"][0]["name"], one["grantees"][0]["name"]) for one in links}
    for one in links[:_LINKS_A_TRACT]:
        giver, taker = one["grantors"][0]["name"], one["grantees"][0]["name"]
        question = {"question": f"Who did {taker} buy from?"}
        yield "grantor named", question, [giver, f"{one['entry']} ("]
        day = date.fromisoformat(one["executed_on"])
        claims = {
            "true claims grounded": (giver, taker, day.year),
            "grounded though the year is changed": (giver, taker, day.year + 3),
        }
        if (taker, giver) not in pairs:
            claims["grounded though the parties are swapped"] = (taker, giver, day.year)
        for kind, (a, b, year) in claims.items():
            answer = f"{a} conveyed to {b} on {day:%B} {day.day}, {year}."
            yield kind, question | {"answer": answer}, []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print each miss")
    given = parser.parse_args()
    files = [
        f for folder in given.folders for f in folder.iterdir() if f.suffix in (".txt", ".csv")
    ]
    cases = [
        (kind, line | {"sources": [str(file)]}, words)
        for file, tracts in sorted(examine(files).items())
        for tract in tracts
        for kind, line, words in _cases(tract)
    ]
    with TemporaryDirectory() as scratch:
        os.environ["TITLECHAIN_HOME"] = scratch
        answers = asked([line for _, line, _ in cases], Path(scratch))
    outcomes = defaultdict(list)
    for (kind, line, words), got in zip(cases, answers, strict=True):
        met = all(w in got["answer"] for w in words) if words else got["label"] == "grounded"
        outcomes[kind].append(met)
        if given.show and met == kind.startswith("grounded though"):
            print(kind, line, [claim["why"] for claim in got["claims"]][:2])
        if words:
            outcomes["ledger claims that cite"] += [claim["cites"] for claim in got["claims"]]
        text = Path(line["sources"][0]).read_text(encoding="utf-8-sig")
        outcomes["quotations verbatim"] += [one["quote"] in text for one in got["evidence"]]
    print(f"{len(files)} files")
    for kind, own in outcomes.items():
        report(kind, own)


if __name__ == "__main__":
    main()
