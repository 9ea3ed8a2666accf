"""Who holds how much of each estate, in exact fractions."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from titlechain.record.kinds import Estate

NOTHING, WHOLE = Fraction(0), Fraction(1)
MAX_SHARE_DIGITS = 300
_TOO_FINE = 10**MAX_SHARE_DIGITS


class ShareTooFineError(ArithmeticError):
    """Exact shares grow with each deed, and so does the time that the next one takes."""


# Fraction's arithmetic is slow, and most sums start from nothing and most parts are the whole.
def plus(one: Fraction, other: Fraction) -> Fraction:
    return other if one is NOTHING else one + other


def minus(one: Fraction, other: Fraction) -> Fraction:
    return NOTHING if one is other else one if other is NOTHING else one - other


def times(share: Fraction, part: Fraction) -> Fraction:
    return share if part is WHOLE else share * part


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
    summed = NOTHING
    for holding in holdings:
        if holding.lot.standing <= up_to:
            summed = plus(summed, holding.lot.share)
    return summed


class Ledger:
    def __init__(self) -> None:
        self._accounts: dict[Estate, dict[str, list[Lot]]] = defaultdict(dict)
        self.moves: list[Move] = []
        self.credited: list[str] = []
        self.holders: list[str] = []  # of any estate, sorted
        self._moves_of: dict[str | None, list[int]] = defaultdict(list)

    def log(self, move: Move) -> None:
        self._moves_of[move.grantor].append(len(self.moves))
        self._moves_of[move.grantee].append(len(self.moves))
        self.moves.append(move)

    def moves_of(self, parties: Iterable[str]) -> list[Move]:
        """Those to or from any of the parties, in order."""
        places = {place for party in parties for place in self._moves_of.get(party, ())}
        return [self.moves[place] for place in sorted(places)]

    def holds(self, estate: Estate, party: str) -> bool:
        return party in self._accounts[estate]

    def has_one_lot(self, estate: Estate) -> bool:
        accounts = self._accounts[estate]
        return len(accounts) == 1 and len(next(iter(accounts.values()))) == 1

    def holdings(self, estate: Estate, parties: Iterable[str] | None = None) -> list[Holding]:
        accounts = self._accounts[estate]
        return [
            Holding(party, lot)
            for party in (accounts if parties is None else parties)
            for lot in accounts.get(party, ())
        ]

    def holds_anything(self, party: str) -> bool:
        position = bisect_left(self.holders, party)
        return position < len(self.holders) and self.holders[position] == party

    @property
    def estates(self) -> list[Estate]:
        return [estate for estate, accounts in self._accounts.items() if accounts]

    def add(self, estate: Estate, party: str, lots: list[Lot]) -> None:
        if added := [lot for lot in (_merged(lots) if len(lots) > 1 else lots) if lot.share]:
            if any(lot.share.denominator >= _TOO_FINE for lot in added):
                raise ShareTooFineError
            if not self.holds_anything(party):
                insort(self.holders, party)
            self._accounts[estate].setdefault(party, []).extend(added)
            self.credited.append(party)

    def take(self, estate: Estate, sources: list[Holding], amount: Fraction) -> list[Holding]:
        """Remove up to `amount`: record shares before claims, and evenly within each."""
        taken: list[Holding] = []
        for standing in sorted({holding.lot.standing for holding in sources}):
            if amount.numerator <= 0:
                break
            tier = [holding for holding in sources if holding.lot.standing is standing]
            available = total(tier)
            part = WHOLE if amount is available or amount >= available else amount / available
            for holding in tier:
                lot = holding.lot
                share = times(lot.share, part)
                self.rewrite(estate, holding, replace(lot, share=minus(lot.share, share)))
                taken.append(Holding(holding.party, replace(lot, share=share)))
            amount = minus(amount, times(available, part))
        return taken

    def rewrite(self, estate: Estate, holding: Holding, lot: Lot) -> None:
        if lot.share.denominator >= _TOO_FINE:
            raise ShareTooFineError
        lots = self._accounts[estate][holding.party]
        position = 0
        while lots[position] is not holding.lot:
            position += 1
        if lot.share:
            lots[position] = lot
        elif len(lots) > 1:
            del lots[position]
        else:
            del self._accounts[estate][holding.party]
            if not any(holding.party in accounts for accounts in self._accounts.values()):
                del self.holders[bisect_left(self.holders, holding.party)]


def _merged(lots: list[Lot]) -> list[Lot]:
    """Lots with the same history as one."""
    merged: dict[Lot, Fraction] = {}
    for lot in lots:
        history = replace(lot, share=NOTHING)
        merged[history] = plus(merged.get(history, NOTHING), lot.share)
    return [replace(history, share=share) for history, share in merged.items()]
