"""The result of an audit. `--json` prints exactly these fields."""

from typing import Literal

from msgspec import Struct

from titlechain.audit.claims import Check, ClaimType
from titlechain.evidence.passage import Span

FORMAT_VERSION = 1
UNRESOLVED = "UNRESOLVED"
NOTICE = (
    "No findings does not mean consistent. The audit compares statements with each other, "
    "does not test whether they are true, and is not a title opinion."
)

Severity = Literal["unresolved", "value_drift", "numbering", "framing", "stale_reference"]


class Quotation(Struct, frozen=True, kw_only=True):
    """`deviates` is null until the canonical value is known."""

    file: str
    page: int
    line: int
    quote: str
    section: str
    value: str
    deviates: bool | None = None
    spans: tuple[Span, ...]


class Drift(Struct, frozen=True):
    """`measure` is values times sections, doubled while the concept is unresolved."""

    values: int
    sections: int
    resolved: bool
    measure: int


class Card(Struct, frozen=True, kw_only=True):
    id: str
    check: Check
    subject: str
    severity: Severity
    why: str
    canonical: str
    canonical_basis: str | None
    canonical_source: Quotation | None
    decision: str | None
    options: list[str]
    sides: list[Quotation]
    fix: str
    drift: Drift
    found_by: str


class Dropped(Struct, frozen=True):
    subject: str
    found_by: str
    why: str


class RegistryRow(Struct, frozen=True, kw_only=True):
    type: ClaimType
    subject: str
    value: str
    section: str
    file: str
    page: int
    line: int
    quote: str
    spans: tuple[Span, ...]


class Audit(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    files: list[str]
    findings: list[Card]
    claims: dict[str, int]
    dropped: list[Dropped]
    not_checked: list[str]
    notice: str = NOTICE
