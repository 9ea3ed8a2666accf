"""The engine's one entry point."""

from datetime import date

from msgspec.structs import replace

from titlechain.chain.amendments import amend
from titlechain.chain.identity import Identities
from titlechain.chain.merging import merge_alike
from titlechain.chain.opening import open_ledger
from titlechain.chain.piece import follow
from titlechain.chain.results import Tract, write_up
from titlechain.chain.timeline import recorded_days
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.examination import Examination
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import BreakType, InstrumentClass, Kind
from titlechain.rulebook.loading import Rulebook
from titlechain.values.land import Division, Piece, divide


def examine_record(
    record: Record, book: Rulebook, today: date, as_of: date | None = None
) -> list[Examination]:
    """One examination for each part of the land whose ownership differs."""
    caption = record.caption
    who = Identities(record, book.rules)
    timeline = recorded_days(record.entries, who)
    in_force = [
        e
        for _, e in timeline
        if not (
            as_of
            and e.instrument_class is InstrumentClass.CORRECTION
            and e.effective
            and e.effective > as_of
        )
    ]
    amended = amend(record, in_force, who, book.rules)
    entries = {entry.id: entry for entry in (*record.entries, *amended.entries)}
    parts = [(day, part) for day, entry in timeline for part in _allotted(entries[entry.id])]
    division = divide(
        caption.land,
        [part.land if book.rules.land else None for _, part in parts],
        caption.gross_acres,
    )
    holds = [*record.holds, *who.holds, *amended.holds, *_undated_holds(record, as_of)]
    findings = [
        *record.findings,
        *who.findings,
        *amended.findings,
        *_date_findings(record),
        *_land_findings(division, [part for _, part in parts]),
    ]
    tracts = []
    for piece in division.pieces:
        walk = Walk(book, who, caption.estate, as_of or caption.certified_through or today)
        walk.effects |= amended.effects
        own = [
            (day, part) for number, (day, part) in enumerate(parts) if number in piece.covered_by
        ]
        walk.acres = {
            part.id: acres for (_, part), acres in zip(parts, division.acres_of, strict=True)
        }
        # Under one caption the first grantor is taken to own every piece, unless it has its own patent.
        whole_caption = (
            caption.land
            and caption.land.plots
            and not any(part.kind is Kind.PATENT for _, part in own)
        )
        opening = (
            [part for number, (_, part) in enumerate(parts) if number not in division.outside]
            if whole_caption
            else [part for _, part in own]
        )
        root = open_ledger(walk, caption, opening)
        outcome = follow(walk, own, as_of)
        _hold_doubtful_excess(walk, {parts[number][1].id for number in division.uncertain})
        elsewhere = {part.id for _, part in parts} - set(walk.entries)
        outside = {parts[number][1].id for number in division.outside}
        tract = Tract(
            _name(record, piece, division),
            piece.acres,
            root,
            outcome,
            [hold for hold in holds if hold.entry not in elsewhere],
            [
                f
                for f in findings
                if not f.entries
                or not elsewhere.issuperset(f.entries)
                or outside.issuperset(f.entries)
            ],
            [(move, None) for move in walk.ledger.moves],
        )
        tracts.append((piece, tract))
    return [write_up(record, entries, tract, as_of) for tract in merge_alike(tracts, caption.tract)]


def _allotted(entry: Entry) -> list[Entry]:
    """A partition is one instrument with a different grantee for each allotment."""
    return [replace(entry, land=land, grantee=side) for land, side in entry.terms.allotments] or [
        entry
    ]


def _name(record: Record, piece: Piece, division: Division) -> str | None:
    if len(division.pieces) > 1:
        return piece.name
    described = {entry.land_text for entry in record.entries if entry.land_text}
    agreed = described.pop() if len(described) == 1 else None
    return (
        record.caption.tract
        or agreed
        or (piece.name if described and not division.uncertain else None)
    )


def _hold_doubtful_excess(walk: Walk, uncertain: set[str]) -> None:
    """An excess that may come only from land that could not be compared, or from unnamed grantors."""
    for item in walk.breaks:
        entry = walk.entries[item.to_instrument]
        if item.break_type is BreakType.OVERLAPPING_CONVEYANCE and uncertain & {
            item.from_instrument,
            entry.id,
        }:
            why = f"{item.from_instrument} and {entry.id} overlap only if they describe the same land, and their descriptions could not be compared."
            walk.hold(
                "land_uncertain",
                entry,
                why,
                "Plat both descriptions, and examine each parcel on its own runsheet.",
                "land",
            )
    for entry in map(walk.entries.__getitem__, walk.chain):
        passed_the_whole = walk.interests.get(entry.id) == 1 and not any(
            b.to_instrument == entry.id for b in walk.breaks
        )
        if entry.grantor.others_unnamed and not passed_the_whole and not entry.terms.deaths:
            why = "Some grantors are not named, so it is not known whose shares pass."
            walk.hold("parties_unnamed", entry, why, "List every grantor.", "grantor")


def _undated_holds(record: Record, as_of: date | None) -> list[Hold]:
    undated = [
        e
        for e in record.entries
        if as_of and not e.effective and e.instrument_class is InstrumentClass.CONVEYANCE
    ]
    return [
        Hold(
            "undated",
            e.id,
            f"It has no date, so it may be before or after {as_of}.",
            "Add its date.",
        )
        for e in undated
    ]


def _date_findings(record: Record) -> list[Finding]:
    links = [
        entry for entry in record.entries if entry.instrument_class is InstrumentClass.CONVEYANCE
    ]
    unsigned = tuple(entry.id for entry in links if not entry.executed_on)
    unrecorded = tuple(entry.id for entry in links if not entry.recorded_on)
    findings = (
        [
            Finding(
                "date_missing",
                unsigned,
                "No full date of execution is given, so the order of signing is not tested.",
            )
        ]
        if unsigned
        else []
    )
    return findings + (
        [Finding("not_recorded", unrecorded, "No recording date is given.")] if unrecorded else []
    )


def _land_findings(division: Division, parts: list[Entry]) -> list[Finding]:
    return [
        *(
            Finding(
                "land_uncertain",
                (parts[n].id,),
                f'The land ("{parts[n].land_text}") could not be compared, and is taken as the captioned tract.',
            )
            for n in sorted(division.uncertain)
        ),
        *(
            Finding(
                "other_land",
                (parts[n].id,),
                f'The land ("{parts[n].land_text}") lies outside the captioned tract.',
            )
            for n in sorted(division.outside)
        ),
    ]
