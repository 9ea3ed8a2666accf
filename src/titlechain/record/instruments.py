"""A record as it was read: what each entry states, before anything is derived from it."""

from datetime import date
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import Span
from titlechain.record.kinds import BreakType, Estate, InstrumentClass, Kind
from titlechain.record.parties import Side
from titlechain.values.dates import When
from titlechain.values.land import Land
from titlechain.values.names import Name
from titlechain.values.references import Reference
from titlechain.values.shares import Share


class Portion(Struct, frozen=True):
    """A share of an estate that is granted or reserved. `estate` is None when none is named."""

    share: Share | None
    estate: Estate | None = None
    floating: bool = False  # of royalty: a share of the lease royalty, not of production
    quote: str = ""
    excepted: bool = False  # left out of the grant, whoever has it, rather than reserved
    kept_by: Name | None = None  # when only one of several grantors reserves it


class Purpose(StrEnum):
    SOURCE = "source"  # how the grantor took title, or no stated purpose
    TARGET = "target"  # what this instrument corrects, releases, assigns or forecloses
    BURDEN = "burden"  # what the grant is subject to, or a mention in passing


class Citation(Struct, frozen=True):
    reference: Reference
    purpose: Purpose
    entry: str | None = None  # None when the record does not hold the instrument


class Taker(Struct, frozen=True):
    name: Name
    share: Fraction | None = None
    estate: Estate | None = None
    relation: str | None = None  # spouse, child, grandchild, sibling, nephew or parent
    through: str | None = None  # the dead parent whose share this taker divides
    for_life: bool = False


class Death(Struct, frozen=True):
    decedent: Name
    died: When | None = None
    takers: tuple[Taker, ...] = ()
    surviving_spouse: bool = False


class Terms(Struct, kw_only=True):
    """What an instrument says beyond its parties and dates."""

    grants: tuple[Portion, ...] = ()
    reservations: tuple[Portion, ...] = ()
    mentions_outstanding: bool = False
    recites_owning: Fraction | None = None
    outstanding_minerals: Fraction | None = None  # the share said to have been severed earlier
    warranty: bool | None = None
    reserves_life_estate: bool = False
    vendors_lien: bool = False
    lease_royalty: Fraction | None = None
    term_months: int | None = None
    partial: bool = False  # a release, lien or lease of less than the whole
    parts_executive_right: bool = False
    rerecorded: bool = False
    grantee_signed: bool = False
    probated: bool = False
    states_a_death: bool = False
    depth_limit: str | None = None
    term_limit: str | None = None
    term_ends: When | None = None
    deaths: tuple[Death, ...] = ()
    recited_dead: tuple[Name, ...] = ()  # whom a deed says, but does not prove, to have died
    divested: tuple[Name, ...] = ()  # parties whom the remarks of a forced transfer name
    allotments: tuple[tuple[Land, Side], ...] = ()
    double_fraction: tuple[str, str] | None = None  # the reading, and the decision that chose it
    waived: frozenset[BreakType] = frozenset()

    @property
    def has_a_double_fraction(self) -> bool:
        return any(p.share and p.share.of_one_eighth for p in (*self.grants, *self.reservations))


class DecidedValue(Struct, frozen=True):
    """A value that a person supplied, with the source's own words that it replaces."""

    decision: str
    printed: str
    evidence: tuple[Span, ...] = ()
    value: str = ""


class Entry(Struct, kw_only=True):
    id: str
    position: int
    label: str = ""
    kind: Kind = Kind.AMBIGUOUS
    instrument_class: InstrumentClass = InstrumentClass.UNKNOWN
    label_estates: tuple[Estate, ...] = ()  # what "Mineral Deed" says of the estate
    grantor: Side = Side()
    grantee: Side = Side()
    executed: When | None = None
    recorded: When | None = None
    references: tuple[Reference, ...] = ()
    reference_text: str = ""
    citations: tuple[Citation, ...] = ()
    land: Land | None = None
    land_text: str = ""
    interest_text: str = ""
    executed_text: str = ""
    recorded_text: str = ""
    remarks: str = ""
    source: str = ""  # the file and pages of an instrument that was read itself
    terms: Terms
    evidence: dict[str, tuple[Span, ...]]
    decided: dict[str, DecidedValue] = {}

    @property
    def executed_on(self) -> date | None:
        return self.executed.exact if self.executed else None

    @property
    def recorded_on(self) -> date | None:
        return self.recorded.exact if self.recorded else None

    @property
    def effective(self) -> date | None:
        """The best date for placing the entry in time, however roughly it is known."""
        when = self.executed or self.recorded
        return when.earliest if when else None

    def cited(self, *purposes: Purpose) -> list[str]:
        return [c.entry for c in self.citations if c.entry and c.purpose in purposes]


class Anchor(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where an entry stood in its source when it was given its id. Title files store these."""

    entry: str
    sheet: str = ""
    page: int
    line: int
    cell: str = ""
    start: int
    reference: str = ""
    parties: str


class Stance(StrEnum):
    AFFIRMED = "affirmed"
    DENIED = "denied"  # or doubted, or asked
    UNCLEAR = "unclear"  # about identity, but not a recital that could be read
    MISREAD = "misread"  # no recital: the names differ only where OCR was unsure


class Recital(Struct, frozen=True):
    names: tuple[Name, Name]
    stance: Stance
    entry: str | None
    quote: str
    evidence: tuple[Span, ...]


class Caption(Struct, kw_only=True):
    """The header block: what land and estate the record is about, and who opens it."""

    tract: str | None = None
    land: Land | None = None
    state: str | None = None
    county: str | None = None
    gross_acres: Fraction | None = None
    unit_acres: Fraction | None = None
    estate: Estate | None = None
    opening: tuple[Side, ...] = ()
    opening_estates: tuple[Estate | None, ...] = ()
    certified_through: date | None = None
    rows: tuple[tuple[str, str], ...] = ()  # the header restated, so that a report reads back
    evidence: dict[str, tuple[Span, ...]]
    decided: dict[str, DecidedValue] = {}


class Record(Struct, kw_only=True):
    file: str
    caption: Caption
    entries: list[Entry]
    recitals: list[Recital]
    holds: list[Hold]
    findings: list[Finding]
    sources: tuple[str, ...] = ()  # every file of a stack
    unknown_headings: tuple[str, ...] = ()

    def names(self) -> dict[str, Name]:
        """Everyone named, by key, as first printed."""
        sides = [*self.caption.opening, *(s for e in self.entries for s in (e.grantor, e.grantee))]
        deaths = [death for entry in self.entries for death in entry.terms.deaths]
        named = (
            *(name for side in sides for p in side.parties for name in (p.principal, p.name)),
            *(name for d in deaths for name in (d.decedent, *(taker.name for taker in d.takers))),
            *(name for recital in self.recitals for name in recital.names),
        )
        names: dict[str, Name] = {}
        for name in named:
            names.setdefault(name.key, name)
        return names
