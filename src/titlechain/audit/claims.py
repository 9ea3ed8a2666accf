"""The rows of the registry, and the candidates that the checks make of them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from titlechain.audit.amounts import Amount
from titlechain.audit.events import Event
from titlechain.audit.outline import Statement
from titlechain.audit.terms import NO_TERMS, Terms
from titlechain.evidence.passage import Span

Scope = dict[str, Terms]  # by axis: {"year": {"2024"}, "tract": {"2"}}


class ClaimType(StrEnum):
    QUANTITY = "quantity"
    DEFINITION_SCOPE = "definition_scope"
    REPUDIATION = "repudiation"
    IDENTITY_NUMBERING = "identity_numbering"
    BENCHMARK_ANALOGY = "benchmark_analogy"
    DERIVED_ARITHMETIC = "derived_arithmetic"
    JUSTIFICATION_COUNT = "justification_count"


class Check(StrEnum):
    VALUE_GROUP = "value_group"
    JUSTIFICATION_COUNT = "justification_count"
    INTERNAL_ARITHMETIC = "internal_arithmetic"
    REPUDIATION_VS_USE = "repudiation_vs_use"
    NUMBERING_IDENTITY = "numbering_identity"
    FRAMING = "framing"
    STALE_REFERENCE = "stale_reference"
    WORDS_AND_FIGURES = "words_and_figures"
    ACREAGE_DRIFT = "acreage_drift"
    ROW_AGAINST_DEED = "row_against_deed"
    RECITAL = "recital"
    OWNERSHIP_TABLE = "ownership_table"
    RELEASE_REFERENCE = "release_reference"
    RECORDED_BEFORE_SIGNING = "recorded_before_signing"


class Claim(NamedTuple):
    type: ClaimType
    subject: str
    statement: Statement
    value: str = ""


@dataclass(eq=False)
class Quantity:
    """A figure and what it measures. `label` and `owner` are bound to it; `near` is only nearby."""

    statement: Statement
    amount: Amount
    subject: str
    label: Terms
    owner: Terms = NO_TERMS
    near: Terms = NO_TERMS
    head: str = ""  # the label's main word
    noun: str = ""  # what a count counts
    counted: str = ""  # that noun as printed
    scope: Scope = field(default_factory=dict)
    setting: Scope = field(default_factory=dict)  # the scope that its headings and lead-in give
    is_whole: bool = False  # "the 48 buses", not "48 buses"
    purpose: Terms = NO_TERMS  # what a count is said to justify
    is_restricted: bool = False  # "revenue from services"
    is_of_a_base: bool = False  # "30% of households", whose label is not what it measures
    anchor: Terms = NO_TERMS  # what a figure taken for granted is of: "the 620-acre unit"
    is_dated: bool = False  # "2025 revenue", where a log's own date would be no scope
    dates_a_figure: bool = False  # the 2023 of "revenue in 2023 was $4M"
    event: Event | None = None  # what a date is the date of
    is_former: bool = False  # the first figure of "from 20 to 24"

    @property
    def claim(self) -> Claim:
        kind = ClaimType.JUSTIFICATION_COUNT if self.purpose else ClaimType.QUANTITY
        return Claim(kind, self.subject, self.statement, self.amount.text)


class Mention(NamedTuple):
    """One side of a candidate. `value` is as printed, unless the check derived it."""

    statement: Statement
    value: str = ""
    spans: tuple[Span, ...] = ()  # the words to quote, where they are not the whole statement


class Canonical(NamedTuple):
    value: str
    basis: str  # authority, decision, changelog, instrument or ledger
    mention: Mention | None = None
    decision: str | None = None


@dataclass(eq=False)
class Candidate:
    check: Check
    subject: str
    why: str
    fix: str
    mentions: list[Mention]
    canonical: Canonical | None = None
    quantities: list[Quantity] = field(default_factory=list)
    options: list[str] = field(default_factory=list)  # where they are not the mentions' values
    found_by: str = "rules"
