"""An invented county index, with each parcel's rows spread through the whole file."""

import csv
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from titlechain.workbench.benchmark.people import people, surname

ROWS_OF_A_PARCEL = 8
_HEADINGS = ("Instrument No", "Doc Type", "Doc Date", "Recorded", "Grantor", "Grantee", "Parcel ID")


def write_index(path: Path, rows: int) -> Counter[str]:
    """Returns how many parcels were built to have each verdict."""
    parcels = range(max(rows // ROWS_OF_A_PARCEL, 1))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADINGS)
        # Each parcel is invented again in each turn, so that none need be kept in memory.
        for turn in range(ROWS_OF_A_PARCEL):
            writer.writerows(_row(parcel, turn, len(parcels)) for parcel in parcels)
    return Counter("BROKEN" if _is_broken(parcel) else "CLEAN" for parcel in parcels)


def _is_broken(parcel: int) -> bool:
    return parcel % 10 in (0, 3, 7)


def _row(parcel: int, turn: int, parcels: int) -> tuple[object, ...]:
    label, grantor, grantee = list(_instruments(parcel))[turn]
    signed = date(1950, 1, 1) + timedelta(turn * 2500 + parcel * 7919 % 2400)
    recorded = signed + timedelta(parcel % 40)
    number = f"{recorded.year}{turn * parcels + parcel + 1:08}"
    return number, label, f"{signed:%m/%d/%Y}", recorded, grantor, grantee, f"27-{parcel + 1:07}"


def _instruments(parcel: int) -> Iterator[tuple[str, str, str]]:
    chance = Random(parcel)
    names = [f"{last}, {given}".upper() for given, last in people(chance, 7)]
    bank = f"{surname(chance)} State Bank".upper()
    yield "WARRANTY DEED", names[0], names[1]
    yield "MORTGAGE", names[1], bank
    yield "OIL AND GAS LEASE", names[1], f"{surname(chance)} Petroleum Corp".upper()
    yield "RELEASE OF MORTGAGE", bank, names[1]
    yield "DEED", names[1], names[2]
    yield "WARRANTY DEED", names[6 if _is_broken(parcel) else 2], names[3]
    yield "DEED", names[3], names[4]
    yield "SPECIAL WARRANTY DEED", names[4], names[5]
