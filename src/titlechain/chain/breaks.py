"""The five breaks: which one a deed carries, between which instruments, and what would cure it."""

from fractions import Fraction

from titlechain.chain.amounts import Ask
from titlechain.chain.identity import PROVE_IDENTITY, look_alike
from titlechain.chain.ledger import Holding, Standing, total
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Hold
from titlechain.record.examination import Break
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import GAPS, BreakType, Estate

_MOST_COMPARED = 200


def report_first(walk: Walk, entry: Entry, fitting: list[Break]) -> None:
    """A waived break must not hide the next one that fits."""
    reported: set[BreakType] = set()
    for item in sorted(fitting, key=lambda one: walk.book.break_precedence.index(one.break_type)):
        if item.break_type not in reported:
            walk.breaks.append(item)
            if item.break_type not in entry.terms.waived:
                return
        reported |= GAPS if item.break_type in GAPS else {item.break_type}


def stranger_breaks(walk: Walk, entry: Entry, grantors: list[str]) -> list[Break]:
    previous = walk.chain[-1] if walk.chain else None
    grantor = walk.listed(grantors) or "The grantor"
    holder = (
        walk.takers[previous]
        if previous
        else walk.listed([p for p, by in walk.vested.items() if by is None])
    )
    alike = _offer_look_alikes(walk, entry, grantors)
    why = f"No instrument here gave title to {grantor}, who conveyed."
    cure = f"Search the grantee index and the probate records for {grantor}"
    cure += (
        f", or prove that they are {alike}."
        if alike
        else f", or obtain a deed from the record owner ({holder})."
        if walk.ledger.has_one_lot(walk.estates[-1])
        else ", or obtain a deed from whichever record owner they claim under."
    )
    fitting = [Break(BreakType.GRANTOR_GAP, previous, entry.id, why, cure)]
    absent = [
        c.reference.printed
        for c in entry.citations
        if c.entry is None and c.purpose is Purpose.SOURCE
    ]
    if absent:
        why = f"{grantor} claimed under {absent[0]}, which is not in this record."
        fitting.append(
            Break(
                BreakType.MISSING_LINK,
                previous,
                entry.id,
                why,
                f"Pull the instrument at {absent[0]} and add it.",
            )
        )
    return fitting


def dead_principal_break(walk: Walk, entry: Entry, principal: str) -> Break:
    died, proof = walk.died[principal]
    name = walk.listed([principal])
    why = (
        f"It was signed for {name} on {entry.executed_on}, after their death on {died} "
        f"({proof}), and passes nothing."
    )
    return Break(
        BreakType.GRANTOR_GAP,
        walk.chain[-1] if walk.chain else None,
        entry.id,
        why,
        f"Obtain a deed from those who took on the death of {name}.",
    )


def sequence_break(walk: Walk, entry: Entry, late: Holding, passes: bool) -> Break:
    grantor, vesting = walk.listed([late.party]), late.lot.vested_by
    why = (
        f"{grantor} signed on {entry.executed_on}, before taking title on {late.lot.since} "
        f"under {vesting}."
    )
    cure = f"Check both dates against the instruments, or obtain a confirming deed from {grantor}."
    if walk.rules.after_acquired_title and passes:
        basis = (
            "the deed's warranty" if entry.terms.warranty else "a warranty, if the deed has one,"
        )
        cure = (
            f"Under {basis} the after-acquired title passes, so the examiner may waive this. "
            f"Otherwise obtain a confirming deed from {grantor}."
        )
    elif walk.rules.after_acquired_title:
        cure = (
            "A deed without warranty does not pass after-acquired title. "
            f"Obtain a new deed from {grantor}."
        )
    return Break(BreakType.OUT_OF_SEQUENCE, vesting, entry.id, why, cure)


def excess_break(
    walk: Walk,
    entry: Entry,
    grantors: list[str],
    ask: Ask,
    amount: Fraction,
    sources: list[Holding],
) -> Break:
    holders = [party for party in grantors if party in walk.vested]
    grantor = walk.listed(holders)
    estate = (
        Estate.FEE
        if ask.estate is Estate.SURFACE and not any(p.estate for p in entry.terms.grants)
        else ask.estate
    )
    has, conveys = (
        walk.share_of(total(sources, Standing.CLAIM), estate),
        walk.share_of(amount, estate),
    )
    if first := first_conveyance(walk, holders, ask.estate):
        left = f"only {has}" if sources else "nothing"
        why = f"{grantor} conveyed {conveys}, but had {left} left after {first[0]}."
        cure = (
            "Obtain a quitclaim or a stipulation between the two grantees. "
            "Which of them prevails turns on notice, which the record does not show."
        )
        return Break(BreakType.OVERLAPPING_CONVEYANCE, first[0], entry.id, why, cure)
    vesting = sources[-1].lot.vested_by if sources else walk.vested[holders[0]]
    why = (
        f"{grantor} conveyed {conveys}, but took only "
        f"{has}{f' under {vesting}' if vesting else ' at the start of the record'}."
    )
    cure = f"Find the instrument that gave {grantor} the rest, or obtain a correction deed."
    return Break(BreakType.FRACTION_MISMATCH, vesting, entry.id, why, cure)


def first_conveyance(
    walk: Walk, grantors: list[str], estate: Estate
) -> tuple[str, Fraction] | None:
    """The grantors' first deed since they last had nothing, and what they held before it."""
    return next(
        (
            walk.first_conveyance[p, estate]
            for p in grantors
            if (p, estate) in walk.first_conveyance
        ),
        None,
    )


def _offer_look_alikes(walk: Walk, entry: Entry, grantors: list[str]) -> str:
    alike = []
    for party in grantors:
        name = walk.names[party]
        if recital := walk.who.unclear_recital(party, walk.vested.keys()):
            why = (
                f"The record may join {recital.names[0].printed} and "
                f"{recital.names[1].printed}, but not in words that could be read as a recital: "
                f'"{recital.quote}"'
            )
            walk.holds.append(
                Hold("recital_unread", entry.id, why, PROVE_IDENTITY, recital.evidence)
            )
        represented = {walk.who.of_name(p.acts_for) for p in entry.grantor.parties if p.acts_for}
        for holder in walk.ledger.holders[:_MOST_COMPARED]:
            other = walk.names[holder]
            if (look_alike(name, other) or holder in represented) and not walk.who.denied(
                name, other
            ):
                alike.append(holder)
                why = (
                    f"{name.printed} may be {other.printed}, but nothing in the record joins them."
                )
                tenancy = walk.tenancies.get(walk.vested.get(holder) or "")
                others = (
                    [
                        p
                        for p in sorted(tenancy.members)
                        if p != holder and walk.ledger.holds_anything(p) and p not in grantors
                    ]
                    if tenancy
                    else []
                )
                why += (
                    f" Even so, no death or deed is shown for the co-tenant, {walk.listed(others)}."
                    if others
                    else ""
                )
                walk.find("possible_same_party", why, walk.vested.get(holder), entry.id)
    return walk.listed(alike[:1])
