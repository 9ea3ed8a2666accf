"""Whether a new source goes on with a record that the title file already has."""

from collections.abc import Sequence
from enum import IntEnum

from titlechain.reading.gathered.sameness import principals, share_a_party, share_a_reference
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import InstrumentClass
from titlechain.values.land import Land, are_comparable, divide
from titlechain.values.names import fold

_MOST_LANDS_COMPARED = 40


class Tie(IntEnum):
    OTHER_LAND = 0
    NONE = 1
    RIVAL_ROOTS = 2  # the same land, but each opens with an owner whom the other never names
    PARTIES = 3
    LAND = 4
    INSTRUMENTS = 5


def tie_between(new: Record, old: Record) -> Tie:
    if _differ(new.caption.county, old.caption.county) or _estates_differ(new, old):
        return Tie.OTHER_LAND
    same_land = _same_land(new, old)
    if same_land is False:
        return Tie.OTHER_LAND
    tie = tie_of_deeds(new.entries, old)
    from_another_root = _opens_with_a_stranger(new, old)
    if from_another_root and _opens_with_a_stranger(old, new) and tie < Tie.INSTRUMENTS:
        return Tie.RIVAL_ROOTS if same_land else Tie.OTHER_LAND
    if same_land:
        return max(tie, Tie.LAND)
    described_otherwise = _lands(new) and _lands(old)
    unrelated = tie is Tie.NONE and (from_another_root or described_otherwise)
    return Tie.OTHER_LAND if unrelated else tie


def _opens_with_a_stranger(record: Record, to: Record) -> bool:
    opening = {name.key for side in record.caption.opening for name in principals(side)}
    return bool(opening) and not opening & to.names().keys()


def tie_of_deeds(entries: Sequence[Entry], old: Record) -> Tie:
    by_reference: dict[object, list[Entry]] = {}
    for entry in old.entries:
        for reference in entry.references:
            by_reference.setdefault(reference.key, []).append(entry)
    if any(
        share_a_reference(entry, other)
        and (
            share_a_party(entry.grantor, other.grantor)
            or share_a_party(entry.grantee, other.grantee)
        )
        for entry in entries
        for reference in entry.references
        for other in by_reference.get(reference.key, ())
    ):
        return Tie.INSTRUMENTS
    known = old.names().keys()
    # A bank or "The Public" takes under instruments of every tract in the county.
    sides = (
        side
        for entry in entries
        for side in (entry.grantor, entry.grantee)
        if side is entry.grantor or entry.instrument_class is InstrumentClass.CONVEYANCE
    )
    shared = any(name.key in known for side in sides for name in principals(side))
    return Tie.PARTIES if shared else Tie.NONE


def _differ(one: str | None, other: str | None) -> bool:
    """Neither has all the words of the other."""
    first, second = (set(fold(text or "").split()) for text in (one, other))
    return not (first <= second or second <= first)


def _estates_differ(new: Record, old: Record) -> bool:
    return len({new.caption.estate, old.caption.estate} - {None}) > 1


def _lands(record: Record) -> list[Land]:
    captioned = record.caption.land
    described = [captioned] if captioned and captioned.plots else [e.land for e in record.entries]
    distinct = {land.plots: land for land in described if land and land.plots}
    return list(distinct.values())[:_MOST_LANDS_COMPARED]


def _same_land(new: Record, old: Record) -> bool | None:
    """None when the sources do not say."""
    ours, theirs = _lands(new), _lands(old)
    if ours and theirs:
        if not any(are_comparable(one, other) for one in ours for other in theirs):
            return None
        pieces = divide(None, [*ours, *theirs], None).pieces
        return any(
            min(piece.covered_by) < len(ours) <= max(piece.covered_by)
            for piece in pieces
            if piece.covered_by
        )
    if not (new.caption.land and old.caption.land):
        return None
    return not _differ(new.caption.tract, old.caption.tract)
