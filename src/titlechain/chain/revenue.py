"""Every share of a tract's production, adding up to exactly 1."""

import re
from collections import defaultdict
from fractions import Fraction
from typing import get_args

from msgspec import Struct

from titlechain.chain.burdens import Burden
from titlechain.chain.encumbrances import Encumbrances
from titlechain.chain.leasehold import Leasehold
from titlechain.chain.ledger import NOTHING, WHOLE, Holding, Lot, Royalty, Standing, total
from titlechain.chain.walk import Walk
from titlechain.record.examination import RevenueKind
from titlechain.record.kinds import Estate
from titlechain.values.shares import Basis, fraction_text

_IN_FORCE = ("open", "expired unless held by production")


class Payment(Struct, frozen=True):
    party: str
    kind: RevenueKind
    leases: tuple[str, ...]
    share: Fraction
    working: Fraction | None
    arithmetic: str


def governing_lease(lot: Lot, encumbrances: Encumbrances) -> Burden | None:
    """The earliest lease still in its term; failing that, the latest that production may hold."""
    burdens = encumbrances.among(lot.burdens)
    leases = [b for b in burdens if b.kind == "lease" and b.status in _IN_FORCE]
    in_term = [
        lease for lease in leases if lease.status == "open" and lease.entry.terms.term_months
    ]
    return in_term[0] if in_term else leases[-1] if leases else None


def leased_shares(walk: Walk, encumbrances: Encumbrances) -> list[tuple[Holding, Burden | None]]:
    if Estate.MINERALS not in walk.estates or not walk.rules.leases:
        return []
    minerals = [
        h for h in walk.ledger.holdings(Estate.MINERALS) if h.lot.standing is Standing.RECORD
    ]
    return [(holding, governing_lease(holding.lot, encumbrances)) for holding in minerals]


def payments(
    walk: Walk, encumbrances: Encumbrances, leaseholds: dict[str, Leasehold]
) -> list[Payment]:
    shares = leased_shares(walk, encumbrances)
    leases = {lease.entry.id: lease for _, lease in shares if lease}
    unpriced = [
        lease
        for lease in leases
        if leases[lease].entry.terms.lease_royalty is None or lease not in leaseholds
    ]
    if unpriced:
        walk.find(
            "royalty_missing",
            "The record gives no royalty for the lease, so no revenue is computed.",
            *unpriced,
        )
    if unpriced or not leases or total(holding for holding, _ in shares) != 1:
        return []
    _hold_doubtful_coverage(walk, shares)
    rows: dict[tuple[str, RevenueKind], list[Payment]] = defaultdict(list)

    def pay(
        party: str,
        kind: RevenueKind,
        lease: str | None,
        share: Fraction,
        working: Fraction | None,
        how: str,
    ) -> None:
        if share or working:
            rows[party, kind].append(
                Payment(party, kind, (lease,) if lease else (), share, working, how)
            )

    carved: dict[Royalty, Fraction] = defaultdict(Fraction)
    covered: dict[str, Fraction] = defaultdict(Fraction)
    for holding, lease in shares:
        share = holding.lot.share
        rate = lease.entry.terms.lease_royalty or NOTHING if lease else Fraction(1)
        burden = NOTHING
        for royalty, part in holding.lot.bears:
            # With no lease there is no lease royalty for a floating share to be measured by.
            due = share * part * ((rate if lease else NOTHING) if royalty.floating else 1)
            carved[royalty] += due
            burden += due
        how = (
            f"{fraction_text(share)} of the minerals"
            + (f" x {fraction_text(rate)}" if lease else ", unleased")
            + (f" - {fraction_text(burden)} non-participating" if burden else "")
        )
        if lease:
            covered[lease.entry.id] += share
            if burden > share * rate:
                walk.hold(
                    "royalty_exceeded",
                    lease.entry,
                    "The non-participating royalties are more than this lease's royalty.",
                    "Determine who bears the excess.",
                )
            if holding.lot.life and holding.lot.life.lives:
                walk.find(
                    "life_estate",
                    "Royalty on a share held for life is shown under the remainderman; "
                    "how it is divided depends on the state.",
                    holding.lot.life.entry,
                )
        pay(
            holding.party,
            "royalty" if lease else "unleased",
            lease.entry.id if lease else None,
            share * rate - burden,
            None if lease else share,
            how,
        )
    for royalty, due in carved.items():
        owners = [
            h
            for h in walk.ledger.holdings(Estate.ROYALTY)
            if h.lot.royalty == royalty and h.lot.standing is Standing.RECORD
        ]
        for owner in owners:
            how = (
                f"{fraction_text(owner.lot.share)} "
                f"{'of the lease royalty' if royalty.floating else 'of production'} under "
                f"{royalty.entry}"
            )
            pay(
                owner.party,
                "non_participating_royalty",
                None,
                due * owner.lot.share / total(owners),
                None,
                how,
            )
    for lease_id, share in covered.items():
        leasehold, rate = (
            leaseholds[lease_id],
            leases[lease_id].entry.terms.lease_royalty or NOTHING,
        )
        for party, part in leasehold.overrides.items():
            pay(
                party,
                "override",
                lease_id,
                share * part,
                None,
                f"{fraction_text(part)} x {fraction_text(share)} leased",
            )
        for party, part in leasehold.working.items():
            borne = leasehold.borne[party]
            less = f" - {fraction_text(borne)} override" if borne else ""
            net = f"{fraction_text(part)} x (1 - {fraction_text(rate)}){less}"
            how = f"({net}) x {fraction_text(share)} leased"
            pay(
                party,
                "working_interest",
                lease_id,
                share * (part * (1 - rate) - borne),
                share * part,
                how,
            )
    if sum(part.share for parts in rows.values() for part in parts) != 1:
        why = "A royalty has no record owner to pay, so the revenue would not add up."
        first = next(iter(leases.values())).entry
        walk.hold("lease_coverage", first, why, "Establish who owns each royalty.")
        return []
    return sorted(
        map(_summed, rows.values()),
        key=lambda row: (get_args(RevenueKind).index(row.kind), -row.share),
    )


def _hold_doubtful_coverage(walk: Walk, shares: list[tuple[Holding, Burden | None]]) -> None:
    """A lease is taken to cover its lessor's whole share. These are the signs that it does not."""
    leased: dict[str, tuple[Burden, list[Holding]]] = {}
    for holding, governing in shares:
        if governing:
            leased.setdefault(governing.entry.id, (governing, []))[1].append(holding)
    for lease, holdings in leased.values():
        covered = total(holdings)
        stated = [p.share for p in lease.entry.terms.grants if p.share]
        less = any(
            s.value < {Basis.WHOLE: covered, Basis.HOLDING: WHOLE}.get(s.basis, NOTHING)
            for s in stated
        )
        release = lease.partly_released_by
        if less or (release and not re.search(r"(?i)below|above|depth|formation", release.remarks)):
            why = (
                f"{lease.entry.id} may cover less than the {fraction_text(covered)} that its "
                "lessors hold. It is shown as covering all of it."
            )
            walk.hold(
                "lease_coverage",
                release or lease.entry,
                why,
                "Establish what is leased, and give that land in the land column.",
            )
    if any(lease is None for _, lease in shares):
        for entry in map(walk.entries.__getitem__, walk.chain):
            if entry.terms.parts_executive_right:
                why = (
                    "It separates the right to lease from the minerals, so a share shown as "
                    "unleased may be under another's lease."
                )
                walk.hold(
                    "lease_coverage",
                    entry,
                    why,
                    "Determine who held the executive right when each lease was made.",
                )


def _summed(parts: list[Payment]) -> Payment:
    return Payment(
        parts[0].party,
        parts[0].kind,
        tuple(dict.fromkeys(lease for part in parts for lease in part.leases)),
        sum((part.share for part in parts), NOTHING),
        sum((part.working for part in parts if part.working), NOTHING) or None,
        " + ".join(part.arithmetic for part in parts),
    )
