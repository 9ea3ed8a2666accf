"""Who holds each lease and each override on it, after assignments and deaths."""

import re
from collections import defaultdict
from datetime import date
from fractions import Fraction

from msgspec import Struct

from titlechain.chain.burdens import Burden
from titlechain.chain.encumbrances import Encumbrances
from titlechain.chain.heirs import Passing, divide_estate
from titlechain.chain.ledger import NOTHING, WHOLE
from titlechain.chain.walk import Walk
from titlechain.record.instruments import Entry, Portion
from titlechain.record.kinds import Estate, Kind
from titlechain.values.shares import Basis, fraction_text


class Leasehold(Struct):
    """Shares of the lease, and overrides as shares of 8/8 of the production that it covers."""

    working: dict[str, Fraction]
    overrides: dict[str, Fraction]
    borne: dict[str, Fraction]  # the overrides that come out of each working owner's share
    vested_by: dict[str, list[str]]


def leaseholds(
    walk: Walk, encumbrances: Encumbrances, deaths: list[Passing]
) -> dict[str, Leasehold]:
    result = {}
    for lease in encumbrances.burdens.values():
        lessees = walk.parties(lease.entry.grantee)
        if lease.kind == "lease" and lessees:
            working = {party: WHOLE / len(lessees) for party in lessees}
            result[lease.entry.id] = Leasehold(
                defaultdict(Fraction, working),
                defaultdict(Fraction),
                defaultdict(Fraction),
                defaultdict(list, {p: [lease.entry.id] for p in lessees}),
            )
    steps: list[tuple[date | None, tuple[Entry, list[Burden]] | Passing]] = [
        (step[0].effective, step) for step in encumbrances.assignments
    ]
    for _, step in sorted(
        [*steps, *((death.about, death) for death in deaths)], key=lambda item: item[0] or date.max
    ):
        if isinstance(step, Passing):
            for leasehold in result.values():
                _inherit(walk, leasehold, step)
            continue
        entry, leases = step
        live = [lease for lease in leases if lease.entry.id in result and lease.status == "open"]
        if not leases and any(
            b.kind == "lease" and b.status == "open" and b.entry.terms.lease_royalty
            for b in encumbrances.burdens.values()
        ):
            walk.hold(
                "lease_assignment",
                entry,
                "The lease that this assigns could not be identified.",
                "Cite the lease, and add any assignment that is missing.",
                "grantor",
            )
        for lease in live:
            _assign(walk, entry, lease, result[lease.entry.id])
    for entry_id, leasehold in result.items():
        if any(leasehold.working.values()):
            encumbrances.burdens[entry_id].holders = [
                party for party, share in leasehold.working.items() if share
            ]
    return result


def _assign(walk: Walk, entry: Entry, lease: Burden, leasehold: Leasehold) -> None:
    assignors, assignees = walk.parties(entry.grantor), walk.parties(entry.grantee)
    portion = entry.terms.grants[0] if entry.terms.grants else Portion(None)
    working, overriding = (
        sum((table[p] for p in assignors), NOTHING)
        for table in (leasehold.working, leasehold.overrides)
    )
    of_an_override = (
        entry.kind is Kind.OVERRIDE_ASSIGNMENT
        or portion.estate is Estate.OVERRIDE
        or (overriding and not working)
    )
    has = overriding if of_an_override and not working else working
    share = portion.share
    amount = (
        has
        if share is None or share.basis is Basis.ALL
        else share.value * (has if share.basis is Basis.HOLDING else 1)
    )
    limited = entry.terms.depth_limit or re.search(
        r"(?i)wellbore|depth|formation|payout|back-?in|difference between|\bnri\b|net revenue",
        entry.remarks,
    )
    if (
        not has
        or not assignees
        or amount > has
        or limited
        or (of_an_override and working and share is None)
    ):
        problem = (
            "it turns on wells, depths, payout or a net revenue figure, not a plain share"
            if limited
            else f"its assignor holds {fraction_text(has)} of it"
        )
        if lease.entry.terms.lease_royalty:
            walk.hold(
                "lease_assignment",
                entry,
                f"The assignment of {lease.entry.id} is not applied: {problem}.",
                "Find the missing assignment, or restate what passes.",
                "grantor",
            )
        else:
            walk.find(
                "lease_assignment",
                f"The assignment of {lease.entry.id} is not applied: {problem}.",
                entry.id,
            )
        return
    parts = _assignees_parts(walk, entry)
    if of_an_override and working:
        _carve(leasehold, amount, parts, {p: leasehold.working[p] / working for p in assignors})
    else:
        for table in (
            (leasehold.overrides,) if of_an_override else (leasehold.working, leasehold.borne)
        ):
            _move(table, assignors, parts, amount / has)
    for kept in entry.terms.reservations:
        if kept.share and kept.estate in (Estate.OVERRIDE, Estate.ROYALTY) and not of_an_override:
            # An override is reduced in proportion to the share of the lease assigned.
            _carve(
                leasehold,
                kept.share.value * amount,
                {p: WHOLE / len(assignors) for p in assignors},
                parts,
            )
            for party in assignors:
                leasehold.vested_by[party] = (
                    [entry.id]
                    if not leasehold.working[party]
                    else [*leasehold.vested_by[party], entry.id]
                )
        else:
            walk.hold(
                "share_unread",
                entry,
                f"The assignment keeps back {kept.quote}, which is not an override.",
                "Restate what is assigned and what is kept.",
            )
    for party in parts:
        leasehold.vested_by[party].append(entry.id)
    walk.find(
        "lease_assignment",
        "The assignment moves only an interest in the leasehold, not the minerals.",
        entry.id,
    )


def _assignees_parts(walk: Walk, entry: Entry) -> dict[str, Fraction]:
    stated = all(party.share for party in entry.grantee.parties)
    weights = {
        walk.party(p): p.share.value if stated and p.share else WHOLE for p in entry.grantee.parties
    }
    return {party: weight / sum(weights.values()) for party, weight in weights.items()}


def _move(
    table: dict[str, Fraction], givers: list[str], parts: dict[str, Fraction], proportion: Fraction
) -> None:
    moved = sum((table[party] for party in givers), NOTHING) * proportion
    for party in givers:
        table[party] *= 1 - proportion
    for party, part in parts.items():
        table[party] += moved * part


def _carve(
    leasehold: Leasehold,
    amount: Fraction,
    takers: dict[str, Fraction],
    bearers: dict[str, Fraction],
) -> None:
    for party, part in takers.items():
        leasehold.overrides[party] += amount * part
    for party, part in bearers.items():
        leasehold.borne[party] += amount * part


def _inherit(walk: Walk, leasehold: Leasehold, passing: Passing) -> None:
    if not leasehold.working[passing.party] and not leasehold.overrides[passing.party]:
        return
    entry, death = passing.governing
    parts = {
        walk.named(taker.name): part
        for taker, part in divide_estate(walk, entry, death, Estate.MINERALS)
    }
    if not parts:
        walk.hold(
            "succession",
            entry,
            f"{death.decedent.printed} has died holding an interest in a lease, and nothing "
            "says who took it.",
            "Pull the probate.",
        )
    for table in (leasehold.working, leasehold.overrides, leasehold.borne) if parts else ():
        _move(table, [passing.party], parts, WHOLE)
    for party in parts:
        leasehold.vested_by[party].append(entry.id)
