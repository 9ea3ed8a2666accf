"""A death in the ledger: life estates end, survivors take, then deeds on death, then heirs."""

from fractions import Fraction

from msgspec.structs import replace

from titlechain.chain.conveying import Deed
from titlechain.chain.encumbrances import Encumbrances
from titlechain.chain.heirs import STATE_THE_SHARES, Passing, check_proofs, divide_estate
from titlechain.chain.identity import look_alike
from titlechain.chain.ledger import Holding, Standing, total
from titlechain.chain.signers import SET_TENANCY
from titlechain.chain.walk import Walk, held_by, outright
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import Kind
from titlechain.record.parties import Tenancy
from titlechain.values.dates import When
from titlechain.values.shares import fraction_text


def apply_death(walk: Walk, passing: Passing, encumbrances: Encumbrances) -> None:
    entry, death = passing.governing
    party, name = passing.party, death.decedent.printed
    walk.died[party] = (passing.died, entry.id)
    proof = next((e for e, _ in passing.proofs if e.kind is Kind.DEATH_PROOF), entry)
    for other, _ in passing.proofs:
        walk.effects.setdefault(
            other.id, f"Not a link: proof of the death of {name}, which moves no share of record."
        )
    _end_life_estates(walk, party, proof)
    _pass_to_survivors(walk, passing, proof, encumbrances)
    _apply_death_deeds(walk, passing)
    if walk.ledger.holds_anything(party):
        check_proofs(walk, passing)
        _pass_to_takers(walk, passing)
    elif party not in walk.vested and not walk.fixed:
        _hold_a_strangers_death(walk, passing)


def check_dead_owners(walk: Walk) -> None:
    for party, (_, proof) in walk.died.items():
        if any(
            total(walk.ledger.holdings(estate, [party]), Standing.RECORD)
            for estate in walk.ledger.estates
        ):
            why = (
                f"{walk.listed([party])} has died, and nothing of record says who took their share."
            )
            walk.hold(
                "succession",
                walk.entries[proof],
                why,
                f"Pull the probate, or obtain an affidavit of heirship. {STATE_THE_SHARES}",
            )


def _hold_a_strangers_death(walk: Walk, passing: Passing) -> None:
    """It may be a spouse's or an heir's. Otherwise a deed, or another name, is missing."""
    entry, death = passing.governing
    proofs = [proof for proof, _ in passing.proofs]
    signed_with_an_owner = any(
        other not in proofs and other.id in walk.takers
        for other in walk.entries_by_grantor.get(passing.party, ())
    )
    told_of_beside_another = death is not entry.terms.deaths[0]
    alike = [
        party
        for party in walk.vested
        if walk.ledger.holds_anything(party) and look_alike(death.decedent, walk.names[party])
    ]
    if (death.takers or alike) and not signed_with_an_owner and not told_of_beside_another:
        why = f"No instrument here gave title to {death.decedent.printed}, whose death is recorded."
        why += f" They may be {walk.listed(alike[:1])}." if alike else ""
        walk.hold(
            "succession",
            entry,
            why,
            "Find the deed into the decedent, prove the identity, or remove the entry if it "
            "concerns other land.",
            "grantor",
        )


def _end_life_estates(walk: Walk, party: str, proof: Entry) -> None:
    for life in walk.life_estates_in_force(lambda life: party in life.lives):
        life.lives.remove(party)
        life.tenants = [tenant for tenant in life.tenants if tenant != party]
        if not life.lives:
            walk.find(
                "life_estate",
                f"The life estate ends on the death of {walk.listed([party])} and merges "
                "into the remainder.",
                life.entry,
                proof.id,
            )
            walk.effects[proof.id] = f"Not a link: ends the life estate under {life.entry}."


def _pass_to_survivors(
    walk: Walk, passing: Passing, proof: Entry, encumbrances: Encumbrances
) -> None:
    party = passing.party
    for estate in walk.ledger.estates:
        own = walk.ledger.holdings(estate, [party])
        for deed in dict.fromkeys(holding.lot.tenancy for holding in own if holding.lot.tenancy):
            tenancy = walk.tenancies[deed]
            others = walk.ledger.holdings(
                estate, sorted(p for p in tenancy.members if p != party and p not in walk.died)
            )
            survivors = list(dict.fromkeys(h.party for h in others if h.lot.tenancy == deed))
            if tenancy.kind is None and (survivors or tenancy.spouse_unnamed):
                why = (
                    f"Spouses took under {deed} with no stated tenancy, and one has died. "
                    "By the entirety the survivor has the whole; otherwise the decedent's half "
                    "goes by will or descent. The second is shown."
                )
                walk.hold("spouse_joins", passing.governing[0], why, SET_TENANCY)
            elif survivors:
                shares = [holding for holding in own if holding.lot.tenancy == deed]
                taken = [
                    _free_of_own_liens(h, survivors, proof, encumbrances)
                    for h in walk.ledger.take(estate, shares, total(shares))
                ]
                parts = [(survivor, Fraction(1, len(survivors))) for survivor in survivors]
                # A survivor has held the whole since the deed, so there is no new date of vesting.
                walk.give(
                    proof.id,
                    shares[0].lot.since,
                    estate,
                    taken,
                    parts,
                    held_by(shares),
                    "by survivorship",
                )
                how = "as joint tenant" if tenancy.kind is Tenancy.JOINT else "by the entirety"
                walk.find(
                    "survivorship",
                    f"{walk.listed(survivors)} survives {walk.listed([party])} {how}, ahead of "
                    "any will.",
                    deed,
                    proof.id,
                )
                _link(walk, proof, survivors, total(taken, Standing.CLAIM), "by survivorship")


def _free_of_own_liens(
    holding: Holding, survivors: list[str], proof: Entry, encumbrances: Encumbrances
) -> Holding:
    ended = set()
    for entry in holding.lot.burdens:
        burden = encumbrances.burdens[entry]
        if (
            burden.kind == "lien"
            and holding.party in burden.makers
            and not set(survivors) & set(burden.makers)
        ):
            burden.close("ended", proof.id)
            ended.add(entry)
    return Holding(holding.party, replace(holding.lot, burdens=holding.lot.burdens - ended))


def _apply_death_deeds(walk: Walk, passing: Passing) -> None:
    party = passing.party
    own = walk.entries_by_grantor.get(party, []) if walk.rules.death_deeds else []
    deeds = [entry for entry in own if entry.kind is Kind.DEATH_DEED]
    if not deeds:
        return
    deed = deeds[-1]
    for earlier in deeds[:-1]:
        walk.effects[earlier.id] = f"Not a link: replaced by {deed.id}."
    revoked = next((e for e in own if e.kind is Kind.REVOCATION and _revokes(e, deed)), None)
    beneficiaries = [p for p in deed.grantee.parties if walk.party(p) != party and not p.for_life]
    if revoked or not walk.ledger.holds_anything(party):
        reason = f"revoked by {revoked.id}" if revoked else "the grantor had nothing left at death"
        walk.effects[deed.id] = f"Not a link: {reason}."
        walk.find("deed_on_death", f"The deed passes nothing: {reason}.", deed.id)
        return
    if any(walk.party(beneficiary) in walk.died for beneficiary in beneficiaries):
        walk.hold(
            "deed_on_death",
            deed,
            "A beneficiary died before the grantor, and states differ on who then takes.",
            STATE_THE_SHARES,
            "grantee",
        )
    died = passing.died
    at_death = replace(
        deed,
        executed=When(died.year, died.month, died.day) if died else None,
        grantee=replace(deed.grantee, parties=tuple(beneficiaries)),
        terms=replace(deed.terms, reserves_life_estate=False),
    )
    Deed(walk, at_death, [party]).apply()
    walk.find(
        "deed_on_death",
        f"The deed takes effect on the death of {walk.listed([party])}.",
        deed.id,
        passing.governing[0].id,
    )


def _revokes(revocation: Entry, deed: Entry) -> bool:
    if revocation.citations:
        return deed.id in revocation.cited(*Purpose)
    later = not (revocation.effective and deed.effective) or revocation.effective >= deed.effective
    return later and "attorney" not in revocation.label.lower()


def _pass_to_takers(walk: Walk, passing: Passing) -> None:
    entry, death = passing.governing
    party = passing.party
    tenants = [
        walk.vest(taker.name, entry.id)
        for taker in death.takers
        if taker.for_life and walk.rules.life_estates
    ]
    life = walk.new_life_estate(entry.id, tenants) if tenants else None
    if life and any(taker.for_life and (taker.share or taker.estate) for taker in death.takers):
        walk.hold(
            "life_estate",
            entry,
            "The life estate is in only part of the property. It is shown over the whole.",
            STATE_THE_SHARES,
        )
    takers: dict[str, Fraction] = {}
    moved = Fraction(0)
    for estate in walk.ledger.estates:
        own = walk.ledger.holdings(estate, [party])
        parts = (
            [
                (walk.vest(taker.name, entry.id), part)
                for taker, part in divide_estate(walk, entry, death, estate)
            ]
            if own
            else []
        )
        if not parts:
            continue
        taken = outright(
            walk.ledger.take(estate, own, total(own)),
            devised_by=party,
            **({"life": life} if life else {}),
        )
        walk.first_conveyance.setdefault((party, estate), (entry.id, total(own)))
        walk.give(entry.id, passing.died, estate, taken, parts, held_by(own))
        takers = takers | dict(parts)
        moved = moved or total(own, Standing.CLAIM)
    if takers:
        walk.devisees[party] |= set(takers)
        shares = ", ".join(
            f"{walk.listed([taker])} {fraction_text(part)}" for taker, part in takers.items()
        )
        walk.find(
            "succession",
            f"On the death of {death.decedent.printed}, their share passes to {shares}.",
            entry.id,
        )
        _link(walk, entry, list(takers), moved, f"on the death of {death.decedent.printed}")


def _link(walk: Walk, entry: Entry, takers: list[str], moved: Fraction, how: str) -> None:
    walk.link(entry, walk.listed(takers))
    walk.interests.setdefault(entry.id, moved)
    effect = f"Passes {fraction_text(moved)} {how}."
    earlier = walk.effects.get(entry.id, "")
    walk.effects[entry.id] = (
        f"{earlier} {effect}" if earlier.startswith("Passes") and how not in earlier else effect
    )
