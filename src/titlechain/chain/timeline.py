"""Entries in the order they reached the record, and the party with whom that record opens."""

from datetime import date
from itertools import pairwise

from titlechain.chain.identity import Identities
from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass, Kind


def recorded_days(entries: list[Entry], who: Identities) -> list[tuple[date, Entry]]:
    """Oldest first. An entry with no date keeps its place beside its neighbours."""
    days = [
        (when.earliest if (when := entry.recorded or entry.executed) else None) for entry in entries
    ]
    if _runs_newest_first(entries, [day for day in days if day], who):
        entries, days = entries[::-1], days[::-1]
    numbers = [_book_and_page(entry) for entry in entries]
    if not any(days) and all(numbers) and len({e.references[0].series for e in entries}) == 1:
        entries = [
            entry
            for _, entry in sorted(
                zip(numbers, entries, strict=True), key=lambda pair: pair[0] or ()
            )
        ]
    filled, last = [], date.min
    for day in days:
        last = day or last
        filled.append(last)
    return sorted(zip(filled, entries, strict=True), key=lambda pair: pair[0])


def opening_link(links: list[Entry], who: Identities) -> Entry | None:
    """A patent, else the first deed, unless an earlier one was merely recorded after it."""
    first = next((link for link in links if link.kind is Kind.PATENT), None)
    if first or not links:
        return first
    first, seen = links[0], {links[0].id}
    while True:
        grantors = {who.of(party) for party in first.grantor.parties}
        own_grantees = {who.of(party) for party in first.grantee.parties}
        for link in links:
            if link.id in seen or grantors.isdisjoint(
                who.of(party) for party in link.grantee.parties
            ):
                continue
            signed_earlier = (
                link.executed_on and first.executed_on and link.executed_on <= first.executed_on
            )
            undated = (
                not link.effective
                and not first.effective
                and not _descends_from(link, own_grantees, links, who)
            )
            listed_first = link.position < first.position
            undated = undated or (
                (listed_first or not link.executed_on or not first.executed_on)
                and link.kind is not Kind.QUITCLAIM
                and not _descends_from(link, own_grantees, links, who)
            )
            if (
                signed_earlier
                and own_grantees.isdisjoint(who.of(party) for party in link.grantor.parties)
            ) or undated:
                first = link
                seen.add(link.id)
                break
        else:
            return first


def _descends_from(link: Entry, parties: set[str], links: list[Entry], who: Identities) -> bool:
    reached, size = set(parties), 0
    while size < len(reached):
        size = len(reached)
        for other in links:
            if any(who.of(party) in reached for party in other.grantor.parties):
                if other is link:
                    return True
                reached.update(who.of(party) for party in other.grantee.parties)
    return False


def _runs_newest_first(entries: list[Entry], days: list[date], who: Identities) -> bool:
    falling = sum((a > b) - (a < b) for a, b in pairwise(days))
    if falling or len(days) > 1:
        return falling > 0
    links = [entry for entry in entries if entry.instrument_class is InstrumentClass.CONVEYANCE]

    def follows(earlier: Entry, later: Entry) -> bool:
        return not {who.of(p) for p in earlier.grantee.parties}.isdisjoint(
            who.of(p) for p in later.grantor.parties
        )

    return sum(follows(b, a) - follows(a, b) for a, b in pairwise(links)) > 0


def _book_and_page(entry: Entry) -> tuple[int, ...] | None:
    parts = "-".join(filter(None, entry.references[0].key)).split("-") if entry.references else []
    return tuple(map(int, parts)) if parts and all(part.isdigit() for part in parts) else None
