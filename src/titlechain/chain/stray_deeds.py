"""Deeds between the chain's parties that describe other land."""

from collections import defaultdict
from collections.abc import Iterator

from titlechain.chain.identity import Identities
from titlechain.evidence.notices import Hold
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import InstrumentClass
from titlechain.record.parties import Side
from titlechain.values.land import Division, divide

_NEXT_STEP = "Look for a correction deed. If the deed is of other land, take it out of the list."


def stray_deed_holds(
    record: Record, entries: list[Entry], who: Identities, followed: Division | None
) -> list[Hold]:
    """`followed` is None under a standard that does not follow land, where every deed is a link.

    Where land is followed, only a record with no caption can give a slip a clean title of its own.
    """
    caption = record.caption
    if followed and (len(followed.pieces) == 1 or (caption.land and caption.land.plots)):
        return []
    division = followed or divide(caption.land, [e.land for e in entries], caption.gross_acres)
    if len(division.pieces) == 1 and not division.outside:
        return []
    deeds = {
        n: e for n, e in enumerate(entries) if e.instrument_class is InstrumentClass.CONVEYANCE
    }
    passed_over = {hold.entry for hold in record.holds if hold.code == "land_differs"} | {
        citation.entry
        for number, entry in enumerate(entries)
        if entry.instrument_class is InstrumentClass.CORRECTION and not followed
        if entry.land and number not in division.outside
        for citation in entry.citations
    }
    return [
        Hold("land_differs", deed.id, why, _NEXT_STEP, deed.evidence.get("land", ()))
        for deed, why in _strays(deeds, division, who, in_mid_chain=bool(followed))
        if deed.id not in passed_over
    ]


def _strays(
    deeds: dict[int, Entry], division: Division, who: Identities, in_mid_chain: bool
) -> Iterator[tuple[Entry, str]]:
    pieces_of: dict[int, set[int]] = defaultdict(set)
    for place, piece in enumerate(division.pieces):
        for number in piece.covered_by:
            pieces_of[number].add(place)
    took: dict[str, set[int]] = defaultdict(set)
    gave: dict[str, set[int]] = defaultdict(set)
    for number, deed in deeds.items():
        for side, pieces in ((deed.grantee, took), (deed.grantor, gave)):
            for party in side.parties:
                pieces[who.of(party)] |= pieces_of[number]
    if not in_mid_chain:  # the first grantor is taken to own it all
        for party in next((deed.grantor.parties for deed in deeds.values()), ()):
            took[who.of(party)].clear()

    def of_all(side: Side, pieces: dict[str, set[int]]) -> set[int]:
        return set().union(*(pieces[who.of(party)] for party in side.parties))

    for number, deed in deeds.items():
        held = of_all(deed.grantor, took)
        land = deed.land.text if deed.land else ""
        if number in division.outside:
            yield deed, f'It describes "{land}", which lies outside the captioned tract.'
        elif (
            held
            and held.isdisjoint(pieces_of[number])
            and (not in_mid_chain or held & of_all(deed.grantee, gave))
        ):
            taken = division.pieces[min(held)].name
            yield deed, f'It describes "{land}", but its grantor took "{taken}".'
