"""Scores the instrument reader against a folder with a labels.jsonl.

    python -m evals.score_instruments FOLDER [--scans] [--misses]

A field is right, or else held (its entry has a hold) or wrong (it has none, or reads as empty).
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import titlechain
from titlechain.record.examination import EntryResult

FIELDS = ("class", "grantor", "grantee", "executed", "recorded")
_SCANS = (".pdf", ".tif", ".tiff", ".png", ".jpg")


def _words(name: str) -> list[str]:
    return [
        word for word in re.findall(r"[a-z\d]+", name.lower().replace("'", "")) if word != "the"
    ]


def _same_party(read: list[Any], labelled: list[str]) -> bool:
    """Every word of the name must agree. A label may go on to give a capacity or a place."""
    if not labelled or not read:
        return not labelled and not read
    label = _words(labelled[0])
    cut = [_words(part) for part in re.split(r",| as | \(", labelled[0])]
    allowed = [label, *([w for part in cut[:n] for w in part] for n in range(1, len(cut)))]
    return _words(read[0].name) in allowed


def compare(entry: EntryResult, label: dict[str, Any]) -> dict[str, bool]:
    classes = {"succession": "evidentiary"}
    return {
        "class": label["class"] in (entry.instrument_class, classes.get(entry.instrument_class)),
        "grantor": _same_party(entry.grantors, label["grantors"]),
        "grantee": _same_party(entry.grantees, label["grantees"]),
        "executed": (entry.executed_on and entry.executed_on.isoformat()) == label["executed"],
        "recorded": (entry.recorded_on and entry.recorded_on.isoformat()) == label["recorded"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scans", action="store_true", help="read only the scans")
    parser.add_argument("--misses", action="store_true", help="print each miss")
    options = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    total = with_holds = 0
    for line in (options.folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        files = label.get("files") or [label["file"]]
        files = [file for file in files if file.endswith(_SCANS)] if options.scans else files
        if not files:
            continue
        total += 1
        try:
            result = titlechain.examine(options.folder / files[0])[0]
        except titlechain.TitlechainError as error:
            counts.update((field, "held") for field in FIELDS)
            with_holds += 1
            print(f"{files[0]}: refused: {error.cause}")
            continue
        # A scan may hold its neighbours too. The labelled one is that whose parties fit best.
        entry = max(result.entries, key=lambda entry: sum(compare(entry, label).values()))
        held = any(hold.entry in (entry.entry, None) for hold in result.holds)
        with_holds += held
        for field, right in compare(entry, label).items():
            counts[field, "right" if right else "held" if held else "wrong"] += 1
            if options.misses and not right:
                read = {
                    "class": entry.label,
                    "executed": entry.executed_on,
                    "recorded": entry.recorded_on,
                }
                wanted = label.get(field) or label.get(f"{field}s")
                print(
                    f"{files[0]}: {field}: {read.get(field, getattr(entry, field, None))!s} / "
                    f"{wanted}"
                )
    print(f"{total} instruments, {with_holds} with a hold\n{'':10} right  held wrong")
    for field in FIELDS:
        print(f"{field:10}", *(f"{counts[field, kind]:5}" for kind in ("right", "held", "wrong")))


if __name__ == "__main__":
    main()
