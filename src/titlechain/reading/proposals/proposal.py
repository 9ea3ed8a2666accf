"""A model's reply in a form that is safe to handle, whatever types it came in."""

import re
from collections.abc import Mapping

from msgspec import Struct

FIELDS = (
    "instrument_class",
    "grantor",
    "grantee",
    "interest",
    "executed_on",
    "recorded_on",
    "recites",
)
_LONGEST_VALUE = 2000
_MOST_ITEMS = 500
_LINE_ID = re.compile(r"(?i)(?<![\w.-])L?(\d{1,7})(?: ?(?:-|–|to|\.\.) ?L?(\d{1,7}))?(?![\w.])")


class ProposedEntry(Struct, frozen=True):
    """`lines` has only those that exist. A field that was null or left out is not in `values`."""

    file: str
    entry: str
    values: Mapping[str, str]
    lines: frozenset[int]


class ProposedAlias(Struct, frozen=True):
    file: str
    names: tuple[str, ...]
    lines: frozenset[int]


class Proposal(Struct):
    root_owner: str | None = None
    entries: list[ProposedEntry] = []
    aliases: list[ProposedAlias] = []


def read_proposal(content: Mapping[str, object], file: str, line_count: int) -> Proposal | None:
    """None when it has no list of entries, or one too long to be an answer."""
    entries, aliases = content.get("entries"), content.get("aliases")
    aliases = aliases if isinstance(aliases, list) else []
    if not isinstance(entries, list) or max(len(entries), len(aliases)) > _MOST_ITEMS:
        return None
    proposal = Proposal(text_of(content.get("root_owner")))
    for item in entries:
        row = item if isinstance(item, dict) else {}
        values = {field: text for field in FIELDS if (text := text_of(row.get(field)))}
        lines = line_numbers(row.get("lines"), line_count)
        proposal.entries.append(ProposedEntry(file, entry_id(row.get("entry")), values, lines))
    for item in aliases:
        row = item if isinstance(item, dict) else {"names": item}
        names = row.get("names") if isinstance(row.get("names"), list) else [row.get("names")]
        texts = tuple(filter(None, map(text_of, names or ())))[:8]
        proposal.aliases.append(
            ProposedAlias(file, texts, line_numbers(row.get("lines"), line_count))
        )
    return proposal


def text_of(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "; ".join(value)
    text = "" if value is None else " ".join(str(value)[:_LONGEST_VALUE].split())
    return None if text.lower() in ("", "null", "none", "n/a") else text


def entry_id(value: object) -> str:
    text = (text_of(value) or "?")[:12].upper()
    return f"E{text}" if text[0].isdigit() else text


def line_numbers(value: object, count: int) -> frozenset[int]:
    """Ids such as "L7", plain numbers, and ranges such as "L7-L12"."""
    items = value if isinstance(value, list) else [value]
    text = " , ".join(str(item) for item in items[:5000] if isinstance(item, str | int))
    ranges = {(int(m[1]), min(int(m[2] or m[1]), count)) for m in _LINE_ID.finditer(text)}
    return frozenset(n for first, last in ranges for n in range(max(first, 1), last + 1))
