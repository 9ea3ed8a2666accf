"""Whether entries in two sources are one instrument."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from difflib import get_close_matches

from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass
from titlechain.record.parties import Side
from titlechain.values.land import are_apart
from titlechain.values.names import LEGAL_FORMS, Name, are_variants

_WORD_LENGTH = 3
_DAYS_APART = 10


def principals(side: Side) -> list[Name]:
    return [party.principal for party in side.parties]


def share_a_party(one: Side, other: Side) -> bool:
    return any(
        a.key == b.key or are_variants(a, b) for a in principals(one) for b in principals(other)
    )


def share_a_reference(one: Entry, other: Entry) -> bool:
    return any(a.agrees_with(b) for a in one.references for b in other.references)


def _share_a_date(one: Entry, other: Entry) -> bool:
    return bool(
        (one.executed_on and one.executed_on == other.executed_on)
        or (one.recorded_on and one.recorded_on == other.recorded_on)
    )


def _unrelated(one: Side, other: Side) -> bool:
    """Both name someone, and not so much as a word or a near spelling is common to them."""
    ours, theirs = (
        {word for name in principals(side) for word in name.words if len(word) >= _WORD_LENGTH}
        - LEGAL_FORMS
        for side in (one, other)
    )
    return bool(ours and theirs) and not any(
        get_close_matches(word, theirs, 1, 0.8) for word in ours
    )


def names_no_other(fuller: Side, side: Side) -> bool:
    """An index may list only the first of the parties, or drop an initial."""
    return all(
        any(
            name.key == other.key or (are_variants(name, other) and name.suffix == other.suffix)
            for other in principals(fuller)
        )
        for name in principals(side)
    ) and not any(party.share for party in side.parties)


def _likeness(new: Entry, old: Entry, is_a_new_version: bool) -> int:
    """Zero for different instruments."""
    sides = share_a_party(new.grantor, old.grantor) + share_a_party(new.grantee, old.grantee)
    classes = {new.instrument_class, old.instrument_class} - {InstrumentClass.UNKNOWN}
    dated_alike, one_class = _share_a_date(new, old), len(classes) < 2
    worded_alike = (new.remarks, new.interest_text) == (old.remarks, old.interest_text)
    # A row's place counts least, since inserting one row moves all the others.
    score = 8 * dated_alike + 4 * sides + 2 * worded_alike + one_class + (new.id == old.id)
    if share_a_reference(new, old):
        # Two instruments can begin on one page, or in two books of one number.
        strangers = _unrelated(new.grantor, old.grantor) + _unrelated(new.grantee, old.grantee)
        shares = [{p.share.value for p in e.terms.grants if p.share} for e in (new, old)]
        dates_differ = new.effective and old.effective and not dated_alike
        otherwise_differ = dates_differ or not one_class or (all(shares) and shares[0] != shares[1])
        return 0 if strangers == 2 or (strangers and otherwise_differ) else 100 + score
    if is_a_new_version and one_class and sides + dated_alike + (new.id == old.id) >= 3:
        return score
    comparable = any(bool(a.book) == bool(b.book) for a in new.references for b in old.references)
    undated = not (new.effective and old.effective) and is_a_new_version
    return score if sides == 2 and one_class and not comparable and (dated_alike or undated) else 0


def may_be_one(one: Entry, other: Entry) -> bool:
    """Too alike to count twice unasked, as when a reference or a date was mistyped."""
    days = ((one.executed_on, other.executed_on), (one.recorded_on, other.recorded_on))
    near = any(a and b and abs((a - b).days) <= _DAYS_APART for a, b in days)
    unplaced = not (one.effective and other.effective) and not (one.references and other.references)
    described = one.land and other.land and one.land.plots and other.land.plots
    return (
        (near or unplaced)
        and one.instrument_class is other.instrument_class
        and share_a_party(one.grantor, other.grantor)
        and share_a_party(one.grantee, other.grantee)
        and not (described and one.land and other.land and are_apart(one.land, other.land))
    )


class Instruments:
    """The entries that have ids, each with the sources that it was read from."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, list[tuple[str, Entry, str]]] = defaultdict(list)
        self._sources: dict[str, set[str]] = defaultdict(set)

    def add(self, entry_id: str, entry: Entry, source: str) -> None:
        self._sources[entry_id].add(source)
        for key in self._keys(entry):
            self._by_key[key].append((entry_id, entry, source))

    def same_as(
        self, entry: Entry, source: str, versions: frozenset[str]
    ) -> tuple[int, str] | None:
        """How sure, and the id. `versions` are the earlier sources of the same file name."""
        scored = (
            (_likeness(entry, old, old_source in versions), entry_id)
            for key in self._keys(entry)
            for entry_id, old, old_source in self._by_key.get(key, ())
            if source not in self._sources[entry_id]
        )
        return max((one for one in scored if one[0]), key=lambda one: one[0], default=None)

    @staticmethod
    def _keys(entry: Entry) -> Iterator[Hashable]:
        yield from (reference.key for reference in entry.references)
        yield from filter(None, (entry.executed_on, entry.recorded_on))
        yield entry.grantor.printed, entry.grantee.printed, None
