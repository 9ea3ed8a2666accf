"""Transfers that the owner did not sign: foreclosures, sheriff's and tax deeds, and decrees."""

from fractions import Fraction

from msgspec.structs import replace

from titlechain.chain.burdens import Burden
from titlechain.chain.conveying import Deed
from titlechain.chain.encumbrances import Encumbrances
from titlechain.chain.ledger import Holding, Standing, total
from titlechain.chain.walk import Walk, held_by, outright
from titlechain.record.instruments import Entry
from titlechain.record.kinds import DECREES, FORCED_SALES, Estate, Kind
from titlechain.record.parties import Capacity


def is_forced(walk: Walk, entry: Entry, encumbrances: Encumbrances) -> bool:
    """A sheriff's deed that prints an ordinary grantor is followed as an ordinary deed."""
    if not walk.rules.forced_transfer:
        return False
    parties = entry.grantor.parties
    by_an_officer = not parties or any(
        party.capacity is Capacity.OFFICER or party.name.words[-1:] == ("county",)
        for party in parties
    )
    if entry.kind is Kind.SHERIFF_DEED:
        return by_an_officer or (
            not walk.fixed
            and bool(entry.terms.divested)
            and not set(walk.parties(entry.grantor))
            & {walk.who.of_name(n) for n in entry.terms.divested}
        )
    bare_trustee = (
        any(party.capacity is Capacity.TRUSTEE and not party.acts_for for party in parties)
        or "trustee" in entry.label.lower()
    )
    under_a_lien = bare_trustee and any(
        b.kind == "lien"
        and (set(b.holders) & set(walk.parties(entry.grantor)) or b in encumbrances.cited_by(entry))
        for b in encumbrances.burdens.values()
    )
    return entry.kind in FORCED_SALES | DECREES or (
        under_a_lien and not any(party.acts_for for party in parties)
    )


def named_parties(walk: Walk, entry: Entry) -> list[str]:
    signers = [walk.party(p) for p in entry.grantor.parties if p.capacity is not Capacity.OFFICER]
    return list(dict.fromkeys((*signers, *(walk.named(name) for name in entry.terms.divested))))


def apply_forced(walk: Walk, entry: Entry, encumbrances: Encumbrances) -> None:
    encumbrances.attach(
        [h.party for estate in walk.estates for h in walk.ledger.holdings(estate)], entry.effective
    )
    named = [party for party in named_parties(walk, entry) if party in walk.vested]
    lien = _foreclosed_lien(walk, entry, named, encumbrances)
    if lien:
        _foreclose(walk, entry, lien, encumbrances)
        return
    if entry.kind is Kind.TAX_DEED:
        why = "A tax deed is only as good as the notice and sale behind it. It is shown as a link."
        walk.hold(
            "forced_transfer",
            entry,
            why,
            "Obtain the tax sale record, or a decree confirming the sale.",
            "instrument_class",
        )
    elif (not named and not named_parties(walk, entry)) or (
        not named and entry.kind not in DECREES and not entry.terms.divested
    ):
        why = (
            f"The {entry.label} does not say whose interest it takes, or under what lien. "
            "It is shown as taking the whole."
        )
        walk.hold(
            "forced_transfer",
            entry,
            why,
            "Name the debtor or the defendants, or cite the lien.",
            "grantor",
        )
    elif entry.kind is Kind.FORECLOSURE_DEED:
        why = (
            "The lien that was foreclosed could not be identified, so what the debtor held "
            "when it attached is unknown."
        )
        walk.hold(
            "forced_transfer",
            entry,
            why,
            "Cite the lien in the remarks, and add it to the record.",
            "grantor",
        )
    elif (
        entry.kind is Kind.PARTITION
        and not entry.terms.allotments
        and set(named) == set(walk.parties(entry.grantee))
        and len(named) > 1
    ):
        why = "The partition does not say who takes which land."
        walk.hold(
            "forced_transfer",
            entry,
            why,
            "Enter one row for each allotment, with its land.",
            "grantee",
        )
    elif not named:
        Deed(walk, entry, named_parties(walk, entry)).apply()
        return
    takers = walk.parties(entry.grantee)
    losers = named or list(dict.fromkeys(h.party for h in walk.ledger.holdings(walk.estates[0])))
    losers = [party for party in losers if party not in takers or len(takers) > 1]
    if (
        entry.kind is Kind.TITLE_DECREE and not any(map(walk.ledger.holds_anything, losers))
    ) or not losers:
        walk.effects[entry.id] = "Not a link: the parties it names have no record share to lose."
    else:
        Deed(
            walk, replace(entry, executed=None if entry.kind in DECREES else entry.executed), losers
        ).apply()
    walk.find(
        "forced_transfer",
        f"The {entry.label} takes only from {walk.listed(losers) or 'the parties it names'}.",
        entry.id,
    )


def _foreclosed_lien(
    walk: Walk, entry: Entry, named: list[str], encumbrances: Encumbrances
) -> Burden | None:
    if entry.kind in DECREES or entry.kind is Kind.TAX_DEED:
        return None
    cited = [burden for burden in encumbrances.cited_by(entry) if burden.kind == "lien"]
    cited = [
        lien for lien in cited if "pendens" not in walk.book.labels.spell_out(lien.entry.label)
    ] or cited
    if cited or entry.kind is Kind.SHERIFF_DEED or entry.citations:
        return (
            cited[0]
            if len(cited) == 1 and cited[0].status == "open" and cited[0].attached
            else None
        )
    liens = [lien for lien in encumbrances.open_liens(entry.effective) if lien.attached]
    sides = set(walk.parties(entry.grantor)) | set(walk.parties(entry.grantee))
    for candidates in (
        liens,
        [b for b in liens if sides & set(b.holders)],
        [b for b in liens if set(named) & set(b.makers)],
    ):
        if len(candidates) == 1:
            return candidates[0]
    return None


def _foreclose(walk: Walk, entry: Entry, lien: Burden, encumbrances: Encumbrances) -> None:
    takers = [walk.vest(walk.who.holder_name(party), entry.id) for party in entry.grantee.parties]
    parts = [(taker, Fraction(1, len(takers))) for taker in takers]
    order = {burden: position for position, burden in enumerate(walk.entries)}
    if (lien.entry.terms.partial and lien.entry.kind is Kind.LIEN) or lien.partly_released_by:
        why = (
            f"{lien.entry.id} covered only part of the title, or was partly released. "
            "It is shown as taking all that the debtor held."
        )
        walk.hold(
            "forced_transfer",
            entry,
            why,
            "Compare the lien, its releases and the sale, and enter what passed as a deed.",
        )
    lien.close("foreclosed", entry.id)
    for other in encumbrances.open_liens(entry.effective):
        about_this_lien = (
            lien in encumbrances.cited_by(other.entry)
            or other in encumbrances.cited_by(entry)
            or set(lien.holders) & {*other.holders, *other.makers}
        )
        if about_this_lien and "pendens" in walk.book.labels.spell_out(other.entry.label):
            other.close("ended", entry.id)
    cut_off: dict[str, None] = {}
    for estate in walk.estates if parts else ():
        pledged = [h for h in walk.ledger.holdings(estate) if lien.entry.id in h.lot.burdens]
        freed = []
        for holding in walk.ledger.take(estate, pledged, total(pledged)):
            junior = {other for other in holding.lot.burdens if order[other] > order[lien.entry.id]}
            for later in junior:
                encumbrances.burdens[later].close("apparently ended", entry.id)
            senior_royalties = tuple(
                item for item in holding.lot.bears if order[item[0].entry] <= order[lien.entry.id]
            )
            _end_royalties(walk, holding, senior_royalties)
            later_deed = (
                holding.lot.vested_by
                if order.get(holding.lot.vested_by or "", -1) > order[lien.entry.id]
                else None
            )
            cut_off |= dict.fromkeys(
                filter(
                    None,
                    (
                        later_deed,
                        *sorted(junior),
                        *(r.entry for r, _ in holding.lot.bears[len(senior_royalties) :]),
                    ),
                )
            )
            walk.first_conveyance.setdefault((holding.party, estate), (entry.id, holding.lot.share))
            life = (
                holding.lot.life
                if holding.lot.life and order[holding.lot.life.entry] < order[lien.entry.id]
                else None
            )
            freed.append(
                Holding(
                    holding.party,
                    replace(
                        holding.lot,
                        burdens=holding.lot.burdens - junior - {lien.entry.id},
                        bears=senior_royalties,
                        life=life,
                    ),
                )
            )
        walk.give(
            entry.id,
            entry.executed_on,
            estate,
            outright(freed),
            parts,
            held_by(pledged),
            f"on foreclosure of {lien.entry.id}",
        )
        walk.interests.setdefault(entry.id, total(freed, Standing.CLAIM))
    walk.link(entry, entry.grantee.printed)
    walk.effects[entry.id] = f"Passes what the debtor held when {lien.entry.id} attached."
    juniors = f" Later interests are apparently ended: {', '.join(cut_off)}." if cut_off else ""
    walk.find(
        "forced_transfer",
        f"The foreclosure of {lien.entry.id} passes what the debtor held when it "
        f"attached.{juniors}",
        lien.entry.id,
        entry.id,
        *cut_off,
    )


def _end_royalties(walk: Walk, minerals: Holding, senior: tuple[object, ...]) -> None:
    for royalty, rate in minerals.lot.bears[len(senior) :]:
        owners = [h for h in walk.ledger.holdings(Estate.ROYALTY) if h.lot.royalty == royalty]
        walk.ledger.take(Estate.ROYALTY, owners, minerals.lot.share * rate)
