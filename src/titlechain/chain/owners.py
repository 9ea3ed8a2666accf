"""The ledger summed by party and estate."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from titlechain.chain.encumbrances import Encumbrances
from titlechain.chain.leasehold import Leasehold
from titlechain.chain.ledger import NOTHING, WHOLE, Holding, LifeEstate, Standing, total
from titlechain.chain.revenue import governing_lease, leased_shares
from titlechain.chain.walk import Walk
from titlechain.record.kinds import Estate
from titlechain.record.parties import Tenancy

_TENANCIES = {
    Tenancy.JOINT: "joint tenant",
    Tenancy.ENTIRETY: "by the entirety",
    None: "with spouse; tenancy not stated",
}


class Stake(Struct, frozen=True):
    party: str
    estate: Estate
    share: Fraction
    claim: bool
    vested_by: tuple[str, ...]
    leased_by: tuple[str, ...] = ()
    leased: Fraction | None = None
    note: str = ""


def stakes(walk: Walk, encumbrances: Encumbrances, leaseholds: dict[str, Leasehold]) -> list[Stake]:
    by_estate = {estate: _estate_stakes(walk, encumbrances, estate) for estate in walk.estates}
    rows = [stake for found in by_estate.values() for stake in found]
    if len(walk.estates) == 2:
        surface, minerals = (
            {(s.party, s.claim, s.estate is Estate.LIFE_ESTATE): s for s in by_estate[e]}
            for e in walk.estates
        )
        if {key: stake.share for key, stake in surface.items()} == {
            key: stake.share for key, stake in minerals.items()
        }:
            rows = [_in_fee(surface[key], stake) for key, stake in minerals.items()]
    if Estate.ROYALTY not in walk.estates:
        rows += _estate_stakes(walk, encumbrances, Estate.ROYALTY)
    return rows + _lease_stakes(walk, encumbrances, leaseholds)


def _in_fee(surface: Stake, minerals: Stake) -> Stake:
    vested_by = tuple(dict.fromkeys((*surface.vested_by, *minerals.vested_by)))
    if minerals.estate is Estate.LIFE_ESTATE:
        return replace(
            minerals,
            vested_by=vested_by,
            note=minerals.note.replace("in the minerals", "in the fee"),
        )
    return replace(minerals, estate=Estate.FEE, vested_by=vested_by)


def _estate_stakes(walk: Walk, encumbrances: Encumbrances, estate: Estate) -> list[Stake]:
    groups: dict[tuple[str, bool, bool], list[Holding]] = defaultdict(list)
    for_life: dict[tuple[str, bool, LifeEstate], Fraction] = defaultdict(Fraction)
    for holding in walk.ledger.holdings(estate):
        lot = holding.lot
        if lot.standing is Standing.OVERSTATED:
            continue
        groups[
            holding.party,
            lot.standing is Standing.CLAIM,
            bool(lot.royalty and lot.royalty.floating),
        ].append(holding)
        if lot.life and lot.life.lives and lot.life.tenants != [holding.party]:
            for tenant in lot.life.tenants:
                for_life[tenant, lot.standing is Standing.CLAIM, lot.life] += lot.share / len(
                    lot.life.tenants
                )
    rows = []
    for (party, claim, floating), holdings in groups.items():
        leases = (
            [(h, governing_lease(h.lot, encumbrances)) for h in holdings]
            if estate is Estate.MINERALS and walk.rules.leases
            else None
        )
        notes = [note for holding in holdings for note in _notes(walk, holding)]
        if estate is Estate.ROYALTY and estate not in walk.estates:
            notes.insert(
                0,
                "non-participating; a share of "
                + ("the lease royalty" if floating else "production"),
            )
        rows.append(
            Stake(
                party,
                estate,
                min(total(holdings), WHOLE),  # several strangers may each have deeded the whole
                claim,
                tuple(dict.fromkeys(h.lot.vested_by for h in holdings if h.lot.vested_by)),
                tuple(dict.fromkeys(lease.entry.id for _, lease in leases or () if lease)),
                None if leases is None else total(h for h, lease in leases if lease),
                "; ".join(dict.fromkeys(notes)),
            )
        )
    rows.sort(key=lambda stake: -stake.share)
    return rows + [
        _life_stake(walk, party, share, claim, life, estate)
        for (party, claim, life), share in for_life.items()
    ]


def _life_stake(
    walk: Walk, party: str, share: Fraction, claim: bool, life: LifeEstate, estate: Estate
) -> Stake:
    whose = "life" if party in life.lives else f"the life of {walk.listed(sorted(life.lives))}"
    vested_by = (life.assigned_by.get(party, life.entry),)
    note = f"for {whose}, in the {estate}"
    return Stake(party, Estate.LIFE_ESTATE, share, claim, vested_by, note=note)


def _notes(walk: Walk, holding: Holding) -> list[str]:
    lot, notes = holding.lot, []
    if lot.life and lot.life.lives and lot.life.tenants != [holding.party]:
        notes.append(f"remainder, after the life of {walk.listed(sorted(lot.life.lives))}")
    if lot.tenancy:
        tenancy = walk.tenancies[lot.tenancy]
        if (
            tenancy.spouse_unnamed
            or sum(walk.ledger.holds_anything(member) for member in tenancy.members) > 1
        ):
            notes.append(_TENANCIES[tenancy.kind])
    if holding.party in walk.died:
        notes.append("deceased")
    terms = walk.entries[lot.vested_by].terms if lot.vested_by in walk.entries else None
    notes += (
        [f'limited: "{limit}"' for limit in (terms.depth_limit, terms.term_limit) if limit]
        if terms and not terms.reservations
        else []
    )
    return notes


def _lease_stakes(
    walk: Walk, encumbrances: Encumbrances, leaseholds: dict[str, Leasehold]
) -> list[Stake]:
    covered: dict[str, Fraction] = defaultdict(Fraction)
    for holding, governing in leased_shares(walk, encumbrances):
        if governing and governing.entry.id in leaseholds:
            covered[governing.entry.id] += holding.lot.share
    parts: dict[tuple[Estate, str], dict[str, Fraction]] = defaultdict(dict)
    for estate in (Estate.LEASEHOLD, Estate.OVERRIDE):
        for lease in filter(covered.__contains__, leaseholds):
            table = (
                leaseholds[lease].working
                if estate is Estate.LEASEHOLD
                else leaseholds[lease].overrides
            )
            for party in filter(table.get, table):
                parts[estate, party][lease] = covered[lease] * table[party]
    rows = []
    for (estate, party), by_lease in parts.items():
        vested_by = tuple(
            dict.fromkeys(
                entry for lease in by_lease for entry in leaseholds[lease].vested_by[party]
            )
        )
        doubtful = [lease for lease in by_lease if encumbrances.burdens[lease].status != "open"]
        note = f"under {', '.join(by_lease)}" + (
            f"; {', '.join(doubtful)} expired unless held by production" if doubtful else ""
        )
        rows.append(
            Stake(
                party,
                estate,
                sum(by_lease.values(), NOTHING),
                False,
                vested_by,
                tuple(by_lease),
                note=note,
            )
        )
    return rows
