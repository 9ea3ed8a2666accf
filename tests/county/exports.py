"""One small invented county, written out in the ways that recorders export it."""

import csv
import io
import json
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from typer.testing import CliRunner

from titlechain.cli.app import app
from titlechain.workbench.benchmark.people import people

CODES = {"DEED": "DEED", "MORTGAGE": "MTGE", "SATISFACTION OF MORTGAGE": "SAT"}
FLAT = ["Inst No", "Doc Type", "Doc Date", "Recorded", "Grantor", "Grantee", "Parcel ID"]
PARCELS = 14


class Paper(NamedTuple):
    number: int
    label: str
    day: date
    grantors: list[str]
    grantees: list[str]
    lots: list[int]


def papers(count=PARCELS):
    """Five to a lot, and every fourth lot has a gap. Lots 2 and 3 share all but their last deed."""
    listed = []
    for lot in range(1, count + 1):
        a, b, c, d, e, stranger = names(lot)
        history = [
            ("DEED", [a], [b, c]),
            ("MORTGAGE", [b, c], ["TERN STATE BANK"]),
            ("SATISFACTION OF MORTGAGE", ["TERN STATE BANK"], [b, c]),
            ("DEED", [b, c], [d]),
            ("DEED", [stranger if lot % 4 == 0 else d], [e]),
        ]
        for turn, (label, grantors, grantees) in enumerate(history):
            day = date(1970, 1, 1) + timedelta(turn * 1000 + lot * 3)
            lots = [2, 3] if lot == 2 and turn < 4 else [lot]
            if lot != 3 or turn == 4:
                listed.append(Paper(700000 + lot * 10 + turn, label, day, grantors, grantees, lots))
    return listed


def names(lot):
    own, shared = (people(Random(seed), 6) for seed in (lot, 2 if lot == 3 else lot))
    return [f"{last}, {given}".upper() for given, last in (*shared[:4], *own[4:])]


def parcel(lot):
    return f"27-{lot:07}"


def bbl(lot):
    return f"3-910-{lot}"


def expected(tract=parcel, count=PARCELS):
    """Each tract's verdict and record owners."""
    return {
        tract(lot): ("BROKEN", [names(lot)[3]]) if lot % 4 == 0 else ("CLEAN", [names(lot)[4]])
        for lot in range(1, count + 1)
    }


def flat(count=PARCELS):
    rows = [
        [p.number, p.label, p.day, p.day + timedelta(9), *map("; ".join, p[3:5]), parcel(lot)]
        for p in sorted(papers(count), key=lambda paper: paper.day)
        for lot in p.lots
    ]
    return [list(FLAT), *([str(cell) for cell in row] for row in rows)]


def acris():
    master = [["DOCUMENT ID", "RECORD TYPE", "CRFN", "BOROUGH", "DOC. TYPE", "DOC. DATE"]]
    master[0] += ["RECORDED / FILED", "REEL NBR", "REEL PAGE", "% TRANSFERRED"]
    parties = [["DOCUMENT ID", "RECORD TYPE", "PARTY TYPE", "NAME"]]
    legals = [["DOCUMENT ID", "RECORD TYPE", "BOROUGH", "BLOCK", "LOT", "PARTIAL LOT"]]
    for p in papers():
        key = f"FT_{p.number}"
        signed = f"{p.day:%m/%d/%Y}" if p.number % 3 else ""
        share = "0" if p.number % 2 else "100"
        master.append([key, "A", f"1970{p.number}", "3", CODES[p.label], signed])
        master[-1] += [f"{p.day + timedelta(9):%m/%d/%Y}", "88", str(p.number % 1000), share]
        sides = (p.grantees, p.grantors) if CODES[p.label] == "SAT" else (p.grantors, p.grantees)
        parties += [[key, "P", str(n), name] for n, side in enumerate(sides, 1) for name in side]
        legals += [[key, "L", "3", "910", str(lot), "E"] for lot in p.lots]
    tables = {"master": master, "parties": parties, "legals": legals}
    return {name: shuffled(rows) for name, rows in tables.items()}


def shuffled(rows):
    return [rows[0], *Random(1).sample(rows[1:], len(rows) - 1)]


def as_text(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def save(path, rows, delimiter=","):
    Path(path).parent.mkdir(exist_ok=True)
    text = rows if isinstance(rows, str) else as_text(rows, delimiter)
    Path(path).write_text(text, encoding="utf-8")
    return str(path)


def save_all(tables, folder="export"):
    for name, rows in tables.items():
        save(f"{folder}/{name}.csv", rows)
    return folder


def examine(*words):
    return CliRunner().invoke(app, ["examine", *words], catch_exceptions=False)


def tracts(result):
    results = [json.loads(line) for line in result.stdout.splitlines()]
    by_tract = {one["tract"]: one for one in results}
    assert len(by_tract) == len(results)
    return by_tract


def outcome(result):
    return {
        tract: (one["verdict"], [owner["party"] for owner in one["owners"]])
        for tract, one in tracts(result).items()
    }
