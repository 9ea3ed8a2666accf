"""Who holds how much of each estate, in exact fractions."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from titlechain.record.kinds import Estate

NOTHING, WHOLE = Fraction(0), Fraction(1)


class Standing(IntEnum):
    """In the order that a deed draws on them."""

    RECORD = 0
    CLAIM = 1  # across a gap, or as the later grantee of a double sale
    OVERSTATED = 2  # what a deed said it passed beyond what its grantor had


class LifeEstate:
    """One object shared by every lot that it burdens, so that it ends on all of them at once."""

    def __init__(self, entry: str, lives: Iterable[str]) -> None:
        self.entry = entry
        self.lives = set(lives)
        self.tenants = sorted(self.lives)
        self.assigned_by: dict[str, str] = {}  # the deed to each tenant who bought it


class Royalty(Struct, frozen=True):
    """A non-participating royalty carved out by one instrument."""

    entry: str
    floating: bool


class Lot(Struct, frozen=True):
    """A share with one history."""

    share: Fraction
    vested_by: str | None = None
    since: date | None = None
    standing: Standing = Standing.RECORD
    burdens: frozenset[str] = frozenset()  # the leases and liens that attached to it
    bears: tuple[tuple[Royalty, Fraction], ...] = ()  # each royalty, for each unit of this lot
    royalty: Royalty | None = None  # which royalty this lot is a share of
    tenancy: str | None = None  # the deed that made a joint or marital tenancy
    devised_by: str | None = None  # the decedent, while an executor could still sell it
    life: LifeEstate | None = None


class Move(Struct, frozen=True):
    entry: str | None
    estate: Estate
    grantor: str | None
    grantee: str
    held: Fraction
    moved: Fraction
    claim: bool
    arithmetic: str


class Holding(Struct, frozen=True):
    party: str
    lot: Lot


def total(holdings: Iterable[Holding], up_to: Standing = Standing.OVERSTATED) -> Fraction:
    return sum((h.lot.share for h in holdings if h.lot.standing <= up_to), NOTHING)


class Ledger:
    def __init__(self) -> None:
        self._accounts: dict[Estate, dict[str, list[Lot]]] = defaultdict(dict)
        self.moves: list[Move] = []
        self.credited: list[str] = []

    def holdings(self, estate: Estate, parties: Iterable[str] | None = None) -> list[Holding]:
        accounts = self._accounts[estate]
        return [
            Holding(party, lot)
            for party in (accounts if parties is None else parties)
            for lot in accounts.get(party, ())
        ]

    def holds_anything(self, party: str) -> bool:
        return any(party in accounts for accounts in self._accounts.values())

    @property
    def estates(self) -> list[Estate]:
        return [estate for estate, accounts in self._accounts.items() if accounts]

    def add(self, estate: Estate, party: str, lots: Iterable[Lot]) -> None:
        merged: dict[Lot, Fraction] = {}
        for lot in lots:
            history = replace(lot, share=NOTHING)
            merged[history] = merged.get(history, NOTHING) + lot.share
        added = [replace(history, share=share) for history, share in merged.items() if share]
        if added:
            self._accounts[estate].setdefault(party, []).extend(added)
            self.credited.append(party)

    def take(self, estate: Estate, sources: list[Holding], amount: Fraction) -> list[Holding]:
        """Remove up to `amount`: record shares before claims, and evenly within each."""
        taken: list[Holding] = []
        for standing in Standing:
            tier = [holding for holding in sources if holding.lot.standing is standing]
            if not tier or amount <= 0:
                continue
            available = total(tier)
            part = min(WHOLE, amount / available)
            for holding in tier:
                share = holding.lot.share * part
                self.rewrite(estate, holding, replace(holding.lot, share=holding.lot.share - share))
                taken.append(Holding(holding.party, replace(holding.lot, share=share)))
            amount -= available * part
        return taken

    def rewrite(self, estate: Estate, holding: Holding, lot: Lot) -> None:
        lots = self._accounts[estate][holding.party]
        position = next(n for n, candidate in enumerate(lots) if candidate is holding.lot)
        if lot.share:
            lots[position] = lot
        elif len(lots) > 1:
            del lots[position]
        else:
            del self._accounts[estate][holding.party]
