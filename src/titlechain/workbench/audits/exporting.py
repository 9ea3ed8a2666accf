"""The registry as a file."""

import csv
import io
from collections.abc import Iterable

import msgspec

from titlechain.audit.report import RegistryRow
from titlechain.reports.delimited import inert

ENDINGS = (".csv", ".jsonl")
_COLUMNS = ("type", "subject", "value", "section", "file", "page", "line", "quote")


def rendered(name: str, rows: Iterable[RegistryRow]) -> bytes:
    if name.lower().endswith(".jsonl"):
        return b"".join(msgspec.json.encode(row) + b"\n" for row in rows)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    writer.writerows([inert(str(getattr(row, column))) for column in _COLUMNS] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
