"""Holds and findings about a record's dates, land and unnamed parties."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from titlechain.chain.identity import Identities
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import BreakType, InstrumentClass
from titlechain.values.dates import When
from titlechain.values.land import Division


def hold_doubtful_excess(walk: Walk, uncertain: set[str]) -> None:
    """An excess that may come only from uncertain land, or from unnamed grantors."""
    for item in walk.breaks:
        entry = walk.entries[item.to_instrument]
        if item.break_type is BreakType.OVERLAPPING_CONVEYANCE and uncertain & {
            item.from_instrument,
            entry.id,
        }:
            why = (
                f"{item.from_instrument} and {entry.id} overlap only if they describe the same "
                "land, and their descriptions could not be compared."
            )
            walk.hold(
                "land_uncertain",
                entry,
                why,
                "Plat both descriptions, and examine each parcel on its own runsheet.",
                "land",
            )
    broken = {item.to_instrument for item in walk.breaks}
    for entry in map(walk.entries.__getitem__, walk.chain):
        passed_the_whole = entry.id not in broken and walk.interests.get(entry.id) == 1
        if entry.grantor.others_unnamed and not passed_the_whole and not entry.terms.deaths:
            why = "Some grantors are not named, so it is not known whose shares pass."
            walk.hold("parties_unnamed", entry, why, "List every grantor.", "grantor")


def undated_holds(record: Record, as_of: date | None) -> list[Hold]:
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


def rough_date_holds(entries: list[Entry], who: Identities) -> Iterator[Hold]:
    """A month or a year is enough to show a deed signed before its grantor took anything."""
    deeds = [e for e in entries if e.instrument_class is InstrumentClass.CONVEYANCE]
    if all(deed.executed_on or not deed.executed for deed in deeds):
        return
    sources: dict[str, list[Entry]] = defaultdict(list)
    for deed in deeds:
        for party in deed.grantee.parties:
            sources[who.of(party)].append(deed)
    signers: set[str] = set()
    for deed in deeds:
        grantors = set(map(who.of, deed.grantor.parties))
        took = [source for grantor in grantors for source in sources.get(grantor, ())]
        # One who also signs the first deed held title before the record begins.
        signers = signers or grantors
        rough = next((e for e in (deed, *took) if not e.executed_on), None)
        if (
            rough
            and took
            and signers.isdisjoint(grantors)
            and all(_surely_before(deed.executed, source.executed) for source in took)
        ):
            why = (
                f"{deed.id} ({deed.executed_text}) seems to be signed before {took[0].id} "
                f"({took[0].executed_text}) gave its grantor title, but a date is incomplete."
            )
            next_step = "Write the date in full, such as June 2, 1998."
            evidence = rough.evidence.get("executed_on", ())
            yield Hold("date_unresolved", rough.id, why, next_step, evidence)


def _surely_before(one: When | None, other: When | None) -> bool:
    if not (one and other and one.year and other.year):
        return False
    latest = one.year, one.month or 12, one.day or 31
    return latest < (other.year, other.month or 1, other.day or 1)


def date_findings(record: Record) -> list[Finding]:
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


def land_findings(division: Division, parts: list[Entry]) -> list[Finding]:
    return [
        *(
            Finding(
                "land_uncertain",
                (parts[n].id,),
                f'The land ("{parts[n].land_text}") could not be compared, and is taken as the '
                "captioned tract.",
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


def doubts_the_land(hold: Hold, entry: Entry) -> bool:
    """An entry that lies outside the tract only by a doubtful reading may belong in the chain."""
    described = {(span.file, span.line, span.cell) for span in entry.evidence.get("land", ())}
    about_land = any((span.file, span.line, span.cell) in described for span in hold.evidence)
    return about_land and hold.code in ("ocr_doubtful", "sources_differ", "land_differs")
