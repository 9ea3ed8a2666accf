"""Carving a non-participating royalty out of minerals."""

from fractions import Fraction

from msgspec.structs import replace

from titlechain.chain.amounts import Ask
from titlechain.chain.ledger import Holding, Lot, Royalty, Standing, total
from titlechain.chain.walk import Walk, held_by
from titlechain.record.instruments import Entry
from titlechain.record.kinds import Estate


def carve_royalty(
    walk: Walk, entry: Entry, ask: Ask, minerals: list[Holding], takers: list[tuple[str, Fraction]]
) -> None:
    """The burden rides on these mineral lots, into whatever hands they pass."""
    bearing = [holding for holding in minerals if holding.lot.standing < Standing.OVERSTATED]
    if not bearing:
        return
    royalty = Royalty(entry.id, ask.floating)
    rate = min(ask.amount / total(bearing), Fraction(1))
    for holding in bearing:
        walk.ledger.rewrite(
            Estate.MINERALS,
            holding,
            replace(holding.lot, bears=(*holding.lot.bears, (royalty, rate))),
        )
    carved = [
        Holding(h.party, Lot(h.lot.share * rate, standing=h.lot.standing, royalty=royalty))
        for h in bearing
    ]
    measure = "of the lease royalty" if ask.floating else "of production"
    how = "; ".join(
        filter(None, (ask.how, f"a non-participating share {measure}, borne by the minerals"))
    )
    walk.give(entry.id, entry.executed_on, Estate.ROYALTY, carved, takers, held_by(bearing), how)
