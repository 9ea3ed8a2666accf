"""The result for one tract. `--json` prints exactly these fields."""

from datetime import date
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import Span
from titlechain.record.instruments import DecidedValue
from titlechain.record.kinds import BreakType, Estate, InstrumentClass, Kind
from titlechain.record.model_reading import ModelReading

FORMAT_VERSION = 1

Verdict = Literal["CLEAN", "BROKEN", "HOLD"]
Severity = Literal["critical", "major", "advisory"]
EncumbranceKind = Literal["lien", "lease", "easement", "other"]
EncumbranceStatus = Literal[
    "open",
    "released",
    "foreclosed",
    "ended",
    "apparently ended",
    "expired unless held by production",
]
RevenueKind = Literal[
    "royalty", "non_participating_royalty", "override", "working_interest", "unleased"
]


class ParsedParty(Struct, frozen=True, omit_defaults=True):
    name: str
    capacity: str | None = None
    acts_for: str | None = None


class EntryResult(Struct, kw_only=True):
    """One instrument. `effect` says in a sentence what it did, or why it is not a link."""

    entry: str
    label: str
    kind: Kind
    instrument_class: InstrumentClass
    grantor: str | None
    grantee: str | None
    grantors: list[ParsedParty]
    grantees: list[ParsedParty]
    interest: Fraction | None
    interest_text: str
    executed_on: date | None
    recorded_on: date | None
    executed_text: str
    recorded_text: str
    reference: str
    recites: str | None
    land: str
    remarks: str
    source: str = ""
    effect: str
    evidence: dict[str, tuple[Span, ...]]
    decided: dict[str, DecidedValue] = {}
    excluded_by: str | None = None


class Join(Struct, frozen=True):
    """Two names taken as one party, with the words or the rule that joins them."""

    names: tuple[str, str]
    basis: Literal["recital", "name_variance", "ocr", "decision"]
    entry: str | None
    quote: str
    evidence: tuple[Span, ...] = ()


class Break(Struct, frozen=True):
    """`provisional` is true when a hold, once settled, might remove the break."""

    break_type: BreakType
    from_instrument: str | None
    to_instrument: str
    why: str
    cure: str
    provisional: bool = False


class Movement(Struct, frozen=True):
    """A share passing between two parties. `grantor` is None for opening ownership."""

    entry: str | None
    estate: Estate
    grantor: str | None
    grantee: str
    held: Fraction
    moved: Fraction
    claim: bool
    arithmetic: str
    land: str | None = None  # set when the move concerns only part of the tract


class Owner(Struct, frozen=True, kw_only=True):
    """`suspense` lists the requirements that must be met before the decimal is relied on."""

    party: str
    estate: Estate
    interest: Fraction
    decimal: str
    net_acres: float | None
    vested_by: tuple[str, ...]
    leased_by: tuple[str, ...] = ()
    leased_interest: Fraction | None = None
    note: str = ""
    suspense: tuple[str, ...] = ()
    decided: bool = False  # the record as printed does not give this row


class Encumbrance(Struct, frozen=True, kw_only=True):
    entry: str
    kind: EncumbranceKind
    status: EncumbranceStatus
    released_by: str | None
    label: str
    given_by: str
    holder: str
    note: str = ""


class Revenue(Struct, frozen=True, kw_only=True):
    """A share of the tract's production. `working_interest` is the share of its costs."""

    party: str
    kind: RevenueKind
    interest: Fraction
    decimal: str
    working_interest: Fraction | None = None
    working_decimal: str | None = None
    unit_interest: Fraction | None = None
    unit_decimal: str | None = None
    unit_working_decimal: str | None = None
    leases: tuple[str, ...] = ()
    arithmetic: str = ""
    suspense: tuple[str, ...] = ()
    decided: bool = False


class Requirement(Struct, frozen=True):
    id: str
    severity: Severity
    code: str
    entries: tuple[str, ...]
    problem: str
    action: str


class DecisionResult(Struct, frozen=True, kw_only=True):
    """`applied` is false when the point that it decided does not arise in this result."""

    id: str
    kind: str
    summary: str
    entries: tuple[str, ...]
    by: str
    at: str
    reason: str
    applied: bool


class Examination(Struct, kw_only=True):
    """What the instruments of one tract show. It is not a title opinion."""

    format_version: int = FORMAT_VERSION
    file: str
    sources: list[str] = []
    tract: str | None
    standard: str
    state: str | None
    county: str | None
    gross_acres: float | None
    unit_acres: float | None
    estate_abstracted: Estate | None
    certified_through: date | None
    as_of: date | None
    root_owner: str | None
    root_assumed: bool
    verdict: Verdict
    current_holder: str | None
    chain: list[str]
    breaks: list[Break]
    holds: list[Hold]
    findings: list[Finding]
    aliases: list[tuple[str, str]]
    joins: list[Join]
    owners: list[Owner]
    claims: list[Owner]
    encumbrances: list[Encumbrance]
    revenue: list[Revenue]
    requirements: list[Requirement]
    movements: list[Movement]
    entries: list[EntryResult]
    caption_rows: list[tuple[str, str]]
    evidence: dict[str, tuple[Span, ...]]
    decided: dict[str, DecidedValue] = {}  # fields of the header
    decisions: list[DecisionResult] = []
    verdict_as_printed: Verdict | None = None  # set when the result rests on a decision
    head_hash: str | None = None  # of the title file's log
    model: ModelReading | None = None
