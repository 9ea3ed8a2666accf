"""Read the fixed columns of a continuation certificate. No sentence is interpreted here."""

import re

from evals.keys import Row

CLASSES = {
    "conveyance": (
        *("Warranty Deed", "Special Warranty Deed", "Deed Without Warranty", "Mineral Deed"),
        *("Quitclaim Deed", "Assignment of Interest", "Personal Representative's Deed"),
        "Sheriff's Deed",
    ),
    "correction": ("Correction Deed",),
    "encumbrance": ("Oil and Gas Lease", "Mortgage"),
    "release": ("Release of Mortgage", "Release of Lease"),
    "evidentiary": ("Affidavit of Heirship", "Certificate of Non-Production"),
}
CLASS_OF_LABEL = {label: name for name, labels in CLASSES.items() for label in labels}

ROOT = re.compile(r"^Record begins with +(.+), holder of record *$", re.MULTILINE)
ENTRY_START = re.compile(r"^ENTRY E\d+", re.MULTILINE)
ENTRY = re.compile(
    r"^ENTRY (?P<entry>E\d+) *\n"
    r" +Recording reference +(?P<reference>.+?) {2,}Recorded +(?P<recorded>.+)\n"
    r" +Instrument +(?P<label>.+?) {2,}Executed +(?P<executed>.+)\n"
    r" +Grantor +(?P<grantor>.+)\n"
    r" +Grantee +(?P<grantee>.+)\n"
    r" +Interest conveyed +(?P<interest>.+)\n"
    r" +Land described .*\n"
    r" +Remarks +(?P<remarks>.+(?:\n +\S.*)*)",
    re.MULTILINE,
)
REFERENCE = re.compile(r"Book \d+, Page \d+")
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
SHARE = re.compile(r"\d+/[1-9]\d*")


def read_columns(text: str) -> tuple[str, list[Row]] | None:
    """The root owner and the entries, each with its `remarks`; None for any other layout."""
    root = ROOT.search(text)
    blocks = list(ENTRY.finditer(text))
    if not root or not blocks or len(blocks) != len(ENTRY_START.findall(text)):
        return None
    entry_at = {block["reference"]: block["entry"] for block in blocks}
    return root[1], [_entry(block, entry_at) for block in blocks]


def _entry(block: re.Match[str], entry_at: dict[str, str]) -> Row:
    instrument_class = CLASS_OF_LABEL.get(block["label"])
    remarks = " ".join(block["remarks"].split())
    cited = _first(REFERENCE, remarks)
    return {
        "entry": block["entry"],
        "instrument_class": instrument_class,
        "grantor": block["grantor"].strip(),
        "grantee": block["grantee"].strip(),
        "interest": _first(SHARE, block["interest"]) if instrument_class == "conveyance" else None,
        "executed_on": _first(ISO_DATE, block["executed"]),
        "recorded_on": _first(ISO_DATE, block["recorded"]),
        "recites": entry_at.get(cited, "absent") if cited else None,
        "remarks": remarks,
    }


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    found = pattern.search(text)
    return found[0] if found else None
