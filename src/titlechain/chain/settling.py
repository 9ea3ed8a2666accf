"""Questions that only the end of the chain can answer."""

from msgspec.structs import replace

from titlechain.chain.ledger import NOTHING, Standing, total
from titlechain.chain.walk import Walk
from titlechain.record.kinds import Estate


def check_companions(walk: Walk) -> None:
    """A deed of the whole from a part owner is settled if its grantees gathered the rest."""
    for entry, grantees, estate, got in walk.awaiting_companions:
        gathered, best = NOTHING, NOTHING
        for move in walk.ledger.moves_of(grantees):
            if move.estate is estate:
                gathered += move.moved * ((move.grantee in grantees) - (move.grantor in grantees))
                best = max(best, gathered)
        why = (
            "The deed states no share, so it purports to pass the whole, but its grantors had "
            f"{walk.share_of(got, Estate.FEE if estate is Estate.SURFACE else estate)}."
        )
        if best >= 1:
            walk.find(
                "short_of_whole", f"{why} Other instruments give the grantee the rest.", entry.id
            )
        else:
            walk.hold(
                "short_of_whole",
                entry,
                why,
                "Check whether the deed is limited to the grantors' share, or find the other "
                "owners' deeds.",
                "grantor",
            )
    walk.awaiting_companions.clear()


def drop_ripened_claims(walk: Walk) -> None:
    """A claim adds nothing once its holder has the whole of the record title."""
    for estate in walk.estates:
        for holding in walk.ledger.holdings(estate):
            if (
                holding.lot.standing is Standing.CLAIM
                and total(walk.ledger.holdings(estate, [holding.party]), Standing.RECORD) == 1
            ):
                walk.ledger.rewrite(estate, holding, replace(holding.lot, share=NOTHING))
                why = (
                    f"{walk.listed([holding.party])} now has the whole record title as well as "
                    "the claim, so the examiner may waive the break behind it."
                )
                walk.find("claim_united", why, holding.lot.vested_by)
