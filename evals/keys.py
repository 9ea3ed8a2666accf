"""Read the `key.jsonl` that sits beside a folder of records."""

import json
from pathlib import Path
from typing import Any

Row = dict[str, Any]

KEY_NAME = "key.jsonl"
ENTRY_FIELDS = (
    "instrument_class",
    "grantor",
    "grantee",
    "interest",
    "executed_on",
    "recorded_on",
    "recites",
)


class UnusableKeyError(Exception):
    """The key is missing, empty or malformed, so nothing can be measured against it."""


def load_key(folder: Path) -> dict[Path, Row]:
    """Key rows by the resolved path of the record that each describes."""
    source = folder / KEY_NAME
    try:
        lines = source.read_text(encoding="utf-8").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise UnusableKeyError(f"cannot read {source}: {error}") from error
    rows: dict[Path, Row] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise UnusableKeyError(f"{source}:{number}: not JSON: {error}") from error
        if not isinstance(row, dict) or not {"file", "verdict"} <= row.keys():
            raise UnusableKeyError(f"{source}:{number}: a row needs `file` and `verdict`")
        path = (folder / row["file"]).resolve()
        if path in rows:
            raise UnusableKeyError(f"{source}:{number}: {row['file']} is keyed twice")
        rows[path] = row
    if not rows:
        raise UnusableKeyError(f"{source} has no rows")
    return rows
