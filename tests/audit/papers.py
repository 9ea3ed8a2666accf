"""Invented documents, audited from the command line."""

import json

from instruments.deeds import deed

MINERALS = "Reserving unto the grantor an undivided one-half (1/2) of the oil, gas and minerals."
DEEDS = {
    "deed-1950.txt": deed("Nora Vane", "Mary Holt", 1950, terms=MINERALS),
    "deed-1960.txt": deed("Mary Holt", "Ida Pell", 1960, heading="QUITCLAIM DEED"),
}
HEADINGS = "Instrument,Dated,Recorded,Reference,Grantor,Grantee,Remarks\n"
FIRST = (
    "WD,1950-05-03,1950-05-06,Book 150 Page 10,Nora Vane,Mary Holt,Reserves 1/2 of the minerals\n"
)
SECOND = "QCD,1960-05-03,1960-05-06,Book 160 Page 10,Mary Holt,Ida Pell,\n"
OPINION = """# Title Opinion

We have examined the instruments that affect Lot 7, Block 3, Alder Street Addition.

## Mineral ownership

| Owner | Interest |
|---|---|
| Nora Vane | 50% |
| Ida Pell | 1/2 |

## Chain of title

By Warranty Deed dated May 3, 1950, recorded in Book 150, Page 10, Nora Vane conveyed the land to
Mary Holt, reserving one-half of the minerals.
"""


def write(job, files):
    for name, text in files.items():
        (job.folder / name).write_text(text, encoding="utf-8")
    return " ".join(files)


def audited(job, files, options=""):
    return json.loads(job.run(f"audit {write(job, files)} {options} --json"))


def findings(job, files, options=""):
    return audited(job, files, options)["findings"]


def quotes(finding):
    return [side["quote"] for side in finding["sides"]]
