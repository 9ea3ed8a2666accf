"""The engine's one entry point."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from titlechain.chain.amendments import amend
from titlechain.chain.cautions import (
    date_findings,
    doubts_the_land,
    hold_doubtful_excess,
    land_findings,
    rough_date_holds,
    undated_holds,
)
from titlechain.chain.deciding import Decisions
from titlechain.chain.identity import Identities
from titlechain.chain.ledger import MAX_SHARE_DIGITS, ShareTooFineError
from titlechain.chain.merging import merge_alike
from titlechain.chain.opening import open_ledger
from titlechain.chain.piece import follow
from titlechain.chain.results import Tract, write_up
from titlechain.chain.stray_deeds import stray_deed_holds
from titlechain.chain.timeline import recorded_days
from titlechain.chain.waivers import bridge_waived_gaps
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import TitlechainError
from titlechain.record.collection import collection_paused
from titlechain.record.decisions import Decision
from titlechain.record.examination import Examination
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import InstrumentClass, Kind
from titlechain.rulebook.loading import Rulebook
from titlechain.values.land import Division, Piece, divide


@collection_paused()
def examine_record(
    record: Record,
    book: Rulebook,
    today: date,
    as_of: date | None = None,
    decided: Sequence[Decision] = (),
) -> list[Examination]:
    """One examination for each part of the land whose ownership differs."""
    decisions = Decisions(record, decided, book.rules.succession)
    record, caption = decisions.record, record.caption
    who = Identities(record, book.rules, decisions.same, decisions.apart)
    bridge_waived_gaps(decisions, who)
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
    holds = [*record.holds, *who.holds, *amended.holds, *undated_holds(record, as_of)]
    holds += rough_date_holds([part for _, part in parts], who)
    followed = division if book.rules.land else None
    holds += stray_deed_holds(record, [part for _, part in parts], who, followed)
    findings = [
        *record.findings,
        *who.findings,
        *amended.findings,
        *date_findings(record),
        *land_findings(division, [part for _, part in parts]),
    ]
    everywhere = frozenset.intersection(*(piece.covered_by for piece in division.pieces))
    tracts = []
    for piece in division.pieces:
        walk = Walk(book, who, caption.estate, as_of or caption.certified_through or today)
        walk.effects |= amended.effects
        walk.of_part_of_the_land = {
            part.id
            for n, (_, part) in enumerate(parts)
            if n not in everywhere and n not in division.uncertain
        }
        own = [
            (day, part) for number, (day, part) in enumerate(parts) if number in piece.covered_by
        ]
        walk.acres = {
            part.id: acres for (_, part), acres in zip(parts, division.acres_of, strict=True)
        }
        # Under one caption the first grantor owns every piece that has no patent of its own.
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
        try:
            root = open_ledger(walk, caption, opening)
            outcome = follow(walk, own, as_of)
        except ShareTooFineError:
            cause = f"a share grows past the limit of {MAX_SHARE_DIGITS} digits"
            next_step = "Write long decimals as the fractions they stand for, such as 1/3."
            raise TitlechainError(record.file, cause, next_step) from None
        hold_doubtful_excess(walk, {parts[number][1].id for number in division.uncertain})
        elsewhere = {part.id for _, part in parts} - set(walk.entries)
        outside = {parts[number][1].id for number in division.outside}
        tract = Tract(
            _name(record, piece, division),
            piece.acres,
            root,
            outcome,
            [
                hold
                for hold in holds
                if hold.entry not in elsewhere
                or (hold.entry in outside and doubts_the_land(hold, entries[hold.entry]))
            ],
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
    return [
        write_up(decisions, entries, tract, as_of) for tract in merge_alike(tracts, caption.tract)
    ]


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
