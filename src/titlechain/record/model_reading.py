"""What a model proposed for a record, beside what the rules read and what was kept."""

from typing import Literal

from msgspec import Struct


class Usage(Struct, frozen=True, kw_only=True):
    """`calls` includes retries. `cost` is in the rate card's currency, and null without one."""

    calls: int
    replayed: int
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    median_seconds: float
    longest_seconds: float
    cost: str | None


class Compared(Struct, frozen=True):
    """`entry` is in brackets when the record has no such entry, and null for the whole record."""

    entry: str | None
    field: str
    rules: str | None
    raw: str | None
    rechecked: str | None
    outcome: Literal["agrees", "accepted", "not found", "differs", "left out", "not used"]


class ModelReading(Struct, frozen=True):
    """`advisory` is true for a title file, whose result no model changes."""

    name: str
    provider: str
    usage: Usage
    rows: list[Compared]
    replies: list[str]
    faults: list[str]
    advisory: bool = False
