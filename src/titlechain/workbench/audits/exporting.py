"""The registry as a file."""

import csv
import io
from collections.abc import Iterable

import msgspec

from titlechain.audit.report import RegistryRow
from titlechain.evidence.notices import TitlechainError

ENDINGS = (".csv", ".jsonl")
_COLUMNS = ("type", "subject", "value", "section", "file", "page", "line", "quote")


def check_ending(name: str) -> None:
    if not name.lower().endswith(ENDINGS):
        cause = "the registry cannot be written in that format"
        raise TitlechainError(name, cause, f"End the name in {' or '.join(ENDINGS)}.")


def rendered(name: str, rows: Iterable[RegistryRow]) -> bytes:
    check_ending(name)
    if name.lower().endswith(".jsonl"):
        return b"".join(msgspec.json.encode(row) + b"\n" for row in rows)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    writer.writerows([_as_text(str(getattr(row, column))) for column in _COLUMNS] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
