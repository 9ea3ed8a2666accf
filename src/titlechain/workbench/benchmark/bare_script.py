"""The baseline: regular expressions over fixed columns, and the five breaks for one estate.

Run as a script on a folder, with the standard library only. It reads no recital, keeps no evidence
and knows one layout.
"""

import json
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

_ROOT = re.compile(r"^Record begins with +(.+), holder of record$", re.MULTILINE)
_ENTRY = re.compile(
    r"^ENTRY (?P<entry>E\d+)\n"
    r" +Recording reference +(?P<reference>.+?) {2,}Recorded +(?P<recorded_on>.+)\n"
    r" +Instrument +(?P<label>.+?) {2,}Executed +(?P<executed_on>.+)\n"
    r" +Grantor +(?P<grantor>.+)\n +Grantee +(?P<grantee>.+)\n"
    r" +Interest conveyed +(?P<interest>\d+/\d+)?.*\n.*\n"
    r" +Remarks +(?:.*?(?P<recites>Book \d+, Page \d+))?",
    re.MULTILINE,
)
_CLASSES = (
    ("correction", re.compile("Correction")),
    ("release", re.compile("Release")),
    ("encumbrance", re.compile("Mortgage|Lease")),
    ("conveyance", re.compile("Deed|Assignment")),
    ("evidentiary", re.compile("")),
)
_WORD = re.compile(r"\w+")


def examine(text: str) -> dict[str, Any]:
    root = _ROOT.findall(text)[0]
    entries: list[Entry] = [match.groupdict() for match in _ENTRY.finditer(text)]
    recorded_at = {entry["reference"]: entry["entry"] for entry in entries}
    for entry in entries:
        entry["instrument_class"] = next(c for c, words in _CLASSES if words.search(entry["label"]))
        entry["recites"] = entry["recites"] and recorded_at.get(entry["recites"], "absent")
        entry["executed_on"] = entry["executed_on"] if entry["executed_on"][0].isdigit() else None
    chain, breaks = _follow(root, [e for e in entries if e["instrument_class"] == "conveyance"])
    return {
        "root_owner": root,
        "entries": entries,
        "chain": [deed["entry"] for deed in chain],
        "current_holder": chain[-1]["grantee"] if chain else root,
        "breaks": breaks,
        "verdict": "BROKEN" if breaks else "CLEAN",
    }


def _party(name: str) -> str:
    surname, _, given = name.lower().partition(",")
    return " ".join(_WORD.findall(f"{given} {surname}"))


def _follow(root: str, deeds: list[Entry]) -> tuple[list[Entry], list[dict[str, Any]]]:
    waiting = [(deed, _party(deed["grantor"]), _party(deed["grantee"])) for deed in deeds]
    held = {_party(root): Fraction(1)}
    vested_by: dict[str, Entry] = {}
    first_sale: dict[str, Entry] = {}
    chain: list[Entry] = []
    breaks = []
    while waiting:
        ready = next((n for n, (_, grantor, _) in enumerate(waiting) if grantor in held), 0)
        deed, grantor, grantee = waiting.pop(ready)
        share, vesting = Fraction(deed["interest"] or 0), vested_by.get(grantor)
        kind, before = None, vesting
        if grantor not in held:
            kind = "missing_link" if deed["recites"] == "absent" else "grantor_gap"
            before = chain[-1] if chain else None
        elif vesting and (deed["executed_on"] or "9") < (vesting["executed_on"] or ""):
            kind = "out_of_sequence"
        elif share > held[grantor]:
            kind = "overlapping_conveyance" if grantor in first_sale else "fraction_mismatch"
            before = first_sale.get(grantor, vesting)
        if kind:
            pair = {"from_instrument": before and before["entry"], "to_instrument": deed["entry"]}
            breaks.append({"break_type": kind, **pair})
        if grantor in held:
            held[grantor] = max(held[grantor] - share, Fraction(0))
            first_sale.setdefault(grantor, deed)
        held[grantee] = held.get(grantee, 0) + share
        vested_by[grantee] = deed
        chain.append(deed)
    return chain, breaks


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).iterdir()):
        print(json.dumps({"file": str(path), **examine(path.read_text(encoding="utf-8"))}))
