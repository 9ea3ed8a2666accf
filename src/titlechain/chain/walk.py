"""The state of one piece of land while its instruments are applied in order."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from titlechain.chain.identity import Identities
from titlechain.chain.ledger import (
    NOTHING,
    Holding,
    Ledger,
    LifeEstate,
    Lot,
    Move,
    Standing,
    plus,
    times,
)
from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.wording import listed
from titlechain.record.examination import Break
from titlechain.record.instruments import Entry
from titlechain.record.kinds import Estate
from titlechain.record.parties import Party, Side, Tenancy
from titlechain.rulebook.loading import Rulebook
from titlechain.values.names import Name
from titlechain.values.shares import fraction_text


class CoTenancy(Struct, frozen=True):
    """`kind` is None for spouses whose deed states no tenancy."""

    kind: Tenancy | None
    members: frozenset[str]
    spouse_unnamed: bool = False


class Walk:
    def __init__(
        self, book: Rulebook, identities: Identities, fixed: Estate | None, on: date
    ) -> None:
        self.book, self.rules, self.who, self.on = book, book.rules, identities, on
        self.fixed = fixed
        one_estate = not book.rules.reservations or fixed not in (None, Estate.FEE)
        self.estates = (fixed or Estate.FEE,) if one_estate else (Estate.SURFACE, Estate.MINERALS)
        self.ledger = Ledger()
        self.entries: dict[str, Entry] = {}
        self.acres: dict[str, Fraction | None] = {}  # of the land that each entry describes

        self.of_part_of_the_land: set[str] = set()  # entries that miss some other piece

        self.names: dict[str, Name] = {}
        self.vested: dict[str, str | None] = {}  # everyone who has held, and under what
        self.first_conveyance: dict[tuple[str, Estate], tuple[str, Fraction]] = {}
        self.tenancies: dict[str, CoTenancy] = {}
        self.tenancies_of: dict[str, list[tuple[int, str]]] = defaultdict(list)  # place and deed
        self.life_estates: list[LifeEstate] = []
        self.died: dict[str, tuple[date | None, str]] = {}
        self.devisees: dict[str, set[str]] = defaultdict(set)
        self.awaiting_companions: list[tuple[Entry, list[str], Estate, Fraction]] = []

        self.chain: list[str] = []
        self.takers: dict[str, str] = {}  # each link's grantee as printed
        self.interests: dict[str, Fraction] = {}
        self.effects: dict[str, str] = {}
        self.breaks: list[Break] = []
        self.holds: list[Hold] = []
        self.findings: list[Finding] = []

    @cached_property
    def entries_by_grantor(self) -> dict[str, list[Entry]]:
        """Not to be asked for before `entries` is set."""
        signed: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            for party in self.parties(entry.grantor):
                signed.setdefault(party, []).append(entry)
        return signed

    def parties(self, side: Side) -> list[str]:
        if len(side.parties) == 1:
            return [self.party(side.parties[0])]
        return list(dict.fromkeys(map(self.party, side.parties)))

    def party(self, party: Party) -> str:
        return self.named(self.who.holder_name(party))

    def named(self, name: Name) -> str:
        key = self.who.of_name(name)
        if key not in self.names:
            self.names[key] = self.who.shown_as(name)
        return key

    def listed(self, parties: list[str]) -> str:
        if len(parties) == 1:
            return self.names[parties[0]].printed
        return listed(self.names[party].printed for party in parties)

    def share_of(self, share: Fraction, estate: Estate) -> str:
        return fraction_text(share) + (
            "" if len(self.estates) == 1 or estate is Estate.FEE else f" of the {estate}"
        )

    def hold(
        self, code: str, entry: Entry, why: str, next_step: str, field: str = "remarks"
    ) -> None:
        """A hold under a rule is a use of that rule, and so a finding too."""
        hold = Hold(
            code,
            entry.id,
            why,
            next_step,
            entry.evidence.get(field) or entry.evidence.get("grantor", ()),
        )
        if hold not in self.holds[-6:]:
            self.holds.append(hold)
            self.find(code, why, entry.id)

    def find(self, code: str, why: str, *entries: str | None) -> None:
        finding = Finding(code, tuple(dict.fromkeys(filter(None, entries))), why)
        if finding not in self.findings[-6:]:
            self.findings.append(finding)

    def link(self, entry: Entry, takers: str) -> None:
        if entry.id not in self.takers:
            self.chain.append(entry.id)
        self.takers[entry.id] = takers

    def vest(self, name: Name, entry: str | None) -> str:
        party = self.who.of_name(name)
        self.names[party] = self.who.shown_as(name)
        self.vested[party] = entry
        self.ledger.credited.append(party)
        return party

    def new_life_estate(self, entry: str, tenants: list[str]) -> LifeEstate:
        self.find("life_estate", f"It is held for life by {self.listed(tenants)}.", entry)
        self.life_estates.append(LifeEstate(entry, tenants))
        return self.life_estates[-1]

    def life_estates_in_force(self, wanted: Callable[[LifeEstate], object]) -> list[LifeEstate]:
        """The wanted ones that still burden a share."""
        if not any(map(wanted, self.life_estates)):
            return []
        holdings = (holding for estate in self.estates for holding in self.ledger.holdings(estate))
        return list(filter(wanted, {h.lot.life: None for h in holdings if h.lot.life}))

    def give(
        self,
        entry: str | None,
        since: date | None,
        estate: Estate,
        taken: list[Holding],
        parts: list[tuple[str, Fraction]],
        had: dict[str, Fraction],
        how: str = "",
    ) -> None:
        """Divide what was taken and log each move. `had` is each giver's holding."""
        moved: dict[tuple[str, bool], Fraction] = {}
        for holding in taken:
            if holding.lot.standing < Standing.OVERSTATED:
                source = holding.party, holding.lot.standing is Standing.CLAIM
                moved[source] = plus(moved.get(source, NOTHING), holding.lot.share)
        for taker, part in parts:
            if not self.ledger.holds(estate, taker):
                self.first_conveyance.pop((taker, estate), None)
            lots = [
                replace(h.lot, share=times(h.lot.share, part), vested_by=entry, since=since)
                for h in taken
            ]
            self.ledger.add(estate, taker, lots)
            for (giver, claim), share in moved.items():
                passed, arithmetic = times(share, part), how
                if part != 1:
                    product = f"{fraction_text(part)} x {fraction_text(share)}"
                    arithmetic += f"{'; ' if how else ''}{product} = {fraction_text(passed)}"
                held = had.get(giver, NOTHING)
                self.ledger.log(
                    Move(entry, estate, giver or None, taker, held, passed, claim, arithmetic)
                )


def held_by(holdings: list[Holding]) -> dict[str, Fraction]:
    held: dict[str, Fraction] = {}
    for holding in holdings:
        share = holding.lot.share if holding.lot.standing <= Standing.CLAIM else NOTHING
        held[holding.party] = plus(held.get(holding.party, NOTHING), share)
    return held


def outright(holdings: list[Holding], **changes: object) -> list[Holding]:
    """The same shares free of the givers' own tenancy and estate administration."""
    return [
        Holding(h.party, replace(h.lot, **{"tenancy": None, "devised_by": None, **changes}))
        for h in holdings
    ]


def claim(party: str, share: Fraction, standing: Standing = Standing.CLAIM) -> Holding:
    return Holding(party, Lot(share, standing=standing))
