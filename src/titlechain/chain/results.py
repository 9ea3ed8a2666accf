"""A followed piece of land, written out as an examination."""

from collections import defaultdict
from datetime import date
from fractions import Fraction
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace

from titlechain.chain.deciding import Decisions
from titlechain.chain.ledger import Move
from titlechain.chain.opening import Root
from titlechain.chain.owners import Stake
from titlechain.chain.piece import Outcome
from titlechain.chain.requirements import list_requirements
from titlechain.chain.revenue import Payment
from titlechain.chain.suspense import Suspense
from titlechain.chain.verdict import verdict_of, with_provisional_marks
from titlechain.chain.waivers import settled
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.examination import (
    Encumbrance,
    EntryResult,
    Examination,
    Movement,
    Owner,
    ParsedParty,
    Revenue,
)
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import Estate, InstrumentClass, Kind
from titlechain.record.parties import Side
from titlechain.values.shares import decimal_text

_NOT_A_LINK = {
    InstrumentClass.CORRECTION: "Not a link: a correction.",
    InstrumentClass.ENCUMBRANCE: "Not a link: an encumbrance.",
    InstrumentClass.RELEASE: "Not a link: a release.",
    InstrumentClass.EVIDENTIARY: "Not a link: evidence only.",
    InstrumentClass.SUCCESSION: "Not a link: it moves no share of record.",
    InstrumentClass.UNKNOWN: "Not placed: what it does is unknown.",
}
_TWINS = {Estate.SURFACE: Estate.MINERALS, Estate.MINERALS: Estate.SURFACE}
_PAID_FROM = {
    "royalty": Estate.MINERALS,
    "unleased": Estate.MINERALS,
    "non_participating_royalty": Estate.ROYALTY,
    "override": Estate.OVERRIDE,
    "working_interest": Estate.LEASEHOLD,
}


class Tract(Struct):
    """The land that one examination reports on."""

    name: str | None
    acres: Fraction | None
    root: Root
    outcome: Outcome
    holds: list[Hold]
    findings: list[Finding]
    moves: list[tuple[Move, str | None]]


def write_up(
    decisions: Decisions, entries: dict[str, Entry], tract: Tract, as_of: date | None
) -> Examination:
    record, outcome = decisions.record, tract.outcome
    caption = record.caption
    walk = outcome.walk
    holds = list(dict.fromkeys((*tract.holds, *walk.holds)))
    findings = list(dict.fromkeys((*tract.findings, *walk.findings)))
    raised = list_requirements(walk, walk.breaks, holds, findings, outcome.encumbrances)
    closed = settled(raised, decisions)
    requirements = [item for item in raised if item.id not in closed]
    # The requirements begin with one for each break, and go on with one for each hold.
    is_open = [item.id not in closed for item in raised]
    holds = list(compress(holds, is_open[len(walk.breaks) :]))
    breaks = list(compress(with_provisional_marks(walk, holds), is_open))
    met = {r.entries[0]: closed[r.id] for r in raised if r.id in closed and r.code == "open_lien"}
    suspense = Suspense(walk, requirements, findings)
    rows = [(stake.claim, _owner(walk, stake, tract.acres, suspense)) for stake in outcome.stakes]
    in_unit = tract.acres / caption.unit_acres if tract.acres and caption.unit_acres else None
    return Examination(
        file=record.file,
        sources=list(record.sources or (record.file,)),
        tract=tract.name,
        standard=walk.book.name,
        state=caption.state,
        county=caption.county,
        gross_acres=float(tract.acres) if tract.acres else None,
        unit_acres=float(caption.unit_acres) if caption.unit_acres else None,
        estate_abstracted=caption.estate,
        certified_through=caption.certified_through,
        as_of=as_of,
        root_owner=tract.root.printed,
        root_assumed=tract.root.assumed,
        verdict=verdict_of(breaks, holds),
        current_holder=walk.takers[walk.chain[-1]] if walk.chain else tract.root.printed,
        chain=walk.chain,
        breaks=breaks,
        holds=holds,
        findings=findings,
        aliases=[join.names for join in walk.who.joins if join.basis == "recital"],
        joins=walk.who.joins,
        owners=[owner for claim, owner in rows if not claim],
        claims=[owner for claim, owner in rows if claim],
        encumbrances=[_noted(item, met.get(item.entry)) for item in outcome.encumbrances],
        revenue=[_revenue(walk, payment, in_unit, suspense) for payment in outcome.payments],
        requirements=requirements,
        movements=_movements(walk, tract.moves),
        entries=[
            _entry(walk, read, entries.get(read.id, read), as_of, decisions.excluded.get(read.id))
            for read in decisions.listed
        ],
        caption_rows=list(caption.rows),
        evidence=caption.evidence
        | ({"root_owner": tract.root.evidence} if tract.root.evidence else {}),
        decided=caption.decided,
        decisions=decisions.results(set(closed.values())),
    )


def _noted(lien: Encumbrance, met_by: str | None) -> Encumbrance:
    note = f"{lien.note} Its requirement is settled by decision {met_by}.".strip()
    return replace(lien, note=note) if met_by else lien


def _owner(walk: Walk, stake: Stake, acres: Fraction | None, suspense: Suspense) -> Owner:
    of_a_lease = (
        stake.estate in (Estate.LEASEHOLD, Estate.OVERRIDE) and stake.estate not in walk.estates
    )
    has_acres = acres is not None and (
        stake.estate in walk.estates or stake.estate not in (Estate.ROYALTY, Estate.OVERRIDE)
    )
    return Owner(
        party=walk.listed([stake.party]),
        estate=stake.estate,
        interest=stake.share,
        decimal=decimal_text(stake.share),
        net_acres=float(decimal_text(stake.share * acres)) if acres and has_acres else None,
        vested_by=stake.vested_by,
        leased_by=() if of_a_lease else stake.leased_by,
        leased_interest=stake.leased,
        note=stake.note,
        suspense=suspense.of(
            stake.party, stake.estate, stake.leased_by if of_a_lease else (), stake.claim
        ),
    )


def _revenue(walk: Walk, payment: Payment, in_unit: Fraction | None, suspense: Suspense) -> Revenue:
    working = payment.working
    return Revenue(
        party=walk.listed([payment.party]),
        kind=payment.kind,
        interest=payment.share,
        decimal=decimal_text(payment.share),
        working_interest=working,
        working_decimal=decimal_text(working) if working else None,
        unit_interest=payment.share * in_unit if in_unit else None,
        unit_decimal=decimal_text(payment.share * in_unit) if in_unit else None,
        unit_working_decimal=decimal_text(working * in_unit) if working and in_unit else None,
        leases=payment.leases,
        arithmetic=payment.arithmetic,
        suspense=suspense.of(payment.party, _PAID_FROM[payment.kind], payment.leases),
    )


def _movements(walk: Walk, moves: list[tuple[Move, str | None]]) -> list[Movement]:
    """A move of the surface and the same move of the minerals are one move of the fee."""
    # Keyed by text and compared only within a key, since a Fraction is slow to hash.
    listed: dict[tuple[object, ...], list[Move]] = defaultdict(list)
    for move, land in moves:
        listed[move.entry, move.estate, move.grantor, move.grantee, land].append(move)
    movements = []
    for move, land in moves:
        twin = _TWINS.get(move.estate)
        others = listed.get((move.entry, twin, move.grantor, move.grantee, land))
        in_fee = others and replace(move, estate=twin) in others
        if not (in_fee and move.estate is Estate.MINERALS):
            grantor = walk.listed([move.grantor]) if move.grantor else None
            estate = Estate.FEE if in_fee else move.estate
            movements.append(
                Movement(
                    move.entry,
                    estate,
                    grantor,
                    walk.listed([move.grantee]),
                    move.held,
                    move.moved,
                    move.claim,
                    move.arithmetic,
                    land,
                )
            )
    return movements


def _entry(
    walk: Walk, read: Entry, entry: Entry, as_of: date | None, excluded_by: str | None
) -> EntryResult:
    """`read` is the entry as printed, and `entry` as corrected and reclassified."""
    succession = (
        entry.id in walk.takers and entry.instrument_class is not InstrumentClass.CONVEYANCE
    )
    effect = walk.effects.get(entry.id) or _NOT_A_LINK.get(entry.instrument_class, "")
    if excluded_by:
        effect = f"Excluded by decision {excluded_by}."
    elif as_of and entry.effective and entry.effective > as_of and entry.id not in walk.takers:
        effect = f"Left out: dated after {as_of}."
    elif entry.id not in walk.entries and not as_of:
        effect = "Left out: it describes other land."
    elif not effect:
        effect = (
            "Not a link: it takes effect only on its grantor's death."
            if entry.kind is Kind.DEATH_DEED
            else "Left out: it describes other land."
        )
    citation = min(entry.citations, key=lambda c: c.purpose is Purpose.BURDEN, default=None)
    return EntryResult(
        entry=entry.id,
        label=entry.label,
        kind=entry.kind,
        instrument_class=InstrumentClass.SUCCESSION if succession else entry.instrument_class,
        grantor=read.grantor.printed or None,
        grantee=read.grantee.printed or None,
        grantors=_parsed(read.grantor),
        grantees=_parsed(read.grantee),
        interest=walk.interests.get(entry.id),
        interest_text=read.interest_text,
        executed_on=entry.executed_on,
        recorded_on=entry.recorded_on,
        executed_text=entry.executed_text,
        recorded_text=entry.recorded_text,
        reference=entry.reference_text,
        recites=(citation.entry or "absent") if citation else None,
        land=read.land_text,
        remarks=entry.remarks,
        source=read.source,
        effect=effect,
        evidence=entry.evidence,
        decided=entry.decided,
        excluded_by=excluded_by,
    )


def _parsed(side: Side) -> list[ParsedParty]:
    return [
        ParsedParty(p.name.printed, p.capacity, p.acts_for.printed if p.acts_for else None)
        for p in side.parties
    ]
