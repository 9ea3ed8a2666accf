"""Print a tract as a continuation certificate."""

from datetime import timedelta
from random import Random

from evals.corpus.facts import Instrument, Tract

COUNTIES = ("Tamarack", "Bluestem", "Larkspur", "Caliche")
ESTATES = ("mineral", "royalty")


def print_certificate(rng: Random, tract: Tract) -> str:
    quarter = rng.choice(("NE/4", "NW/4", "SE/4", "SW/4"))
    section, township, west = rng.randint(1, 36), rng.randint(1, 12), rng.randint(1, 9)
    entries = tract.entries
    lines = [
        "ABSTRACT OF TITLE  --  continuation certificate",
        f"Tract                {quarter} of Section {section}, Township {township} North, "
        f"Range {west} West, {rng.choice(COUNTIES)} County",
        f"Interest abstracted  the {rng.choice(ESTATES)} interest, the whole (1/1)",
        f"Record begins with   {tract.root_owner}, holder of record",
        f"Certified through    {entries[-1].recorded + timedelta(days=rng.randint(20, 400))}",
        f"Entries              {len(entries)}, listed in the order the county recorded them",
    ]
    for number, entry in enumerate(entries, 1):
        lines += _entry_lines(number, entry, f"{quarter} Sec {section}-{township}N-{west}W")
    return "\n".join(lines) + "\n"


def _entry_lines(number: int, entry: Instrument, land: str) -> list[str]:
    executed = "see remarks" if entry.date_in_remarks else entry.executed
    interest = "--"
    if entry.share is not None:
        interest = f"{entry.share.numerator}/{entry.share.denominator} of the interest abstracted"
    remarks = " ".join(entry.remarks).format(ref=entry.cites.reference if entry.cites else "")
    return [
        "",
        f"ENTRY E{number}",
        f"  Recording reference  {entry.reference:<35}Recorded   {entry.recorded}",
        f"  Instrument           {entry.label:<35}Executed   {executed}",
        f"  Grantor              {entry.grantor}",
        f"  Grantee              {entry.grantee}",
        f"  Interest conveyed    {interest}",
        f"  Land described       {land}",
        f"  Remarks              {remarks or '--'}",
    ]
