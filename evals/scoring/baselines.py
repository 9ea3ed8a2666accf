"""What can be scored without the product: the floors that its figures are read against."""

from pathlib import Path

from evals.keys import Row
from evals.reference.columns import read_columns
from evals.reference.engine import derive


def always_clean(path: Path) -> list[Row]:
    return [{"verdict": "CLEAN"}]


def fixed_columns(path: Path) -> list[Row]:
    """Regexes and the engine. It reads no recital, no date in the remarks and no other layout."""
    try:
        page = read_columns(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError):
        return []
    if page is None:
        return []
    root_owner, entries = page
    return [{"root_owner": root_owner, "entries": entries, **derive(root_owner, entries, [])}]
