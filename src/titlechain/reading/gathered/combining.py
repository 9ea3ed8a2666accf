"""The records of several sources, whose entries have their final ids, as one record."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import asdict, replace

from titlechain.evidence.notices import Finding, Hold
from titlechain.reading.caption_rows import restated
from titlechain.reading.cross_references import resolve_citations
from titlechain.reading.gathered.reconciling import Reading, reconcile, revisions
from titlechain.reading.gathered.sameness import principals
from titlechain.record.instruments import Caption, Entry, Recital, Record, Stance
from titlechain.record.kinds import InstrumentClass


class Weight(IntEnum):
    TYPED_IN = 0
    LIST = 1
    INSTRUMENT = 2


class Contribution(NamedTuple):
    """`sources` has the file of each entry. `replaces` are earlier versions of that file."""

    record: Record
    weight: Weight
    sources: Sequence[str]
    replaces: frozenset[str] = frozenset()


def renumbered(record: Record, ids: Sequence[str]) -> tuple[Record, list[list[Hold]]]:
    """A copy under other ids, and each entry's holds, which the copy no longer has."""
    new = {entry.id: entry_id for entry, entry_id in zip(record.entries, ids, strict=True)}
    holds: dict[str | None, list[Hold]] = defaultdict(list)
    for hold in record.holds:
        holds[hold.entry].append(replace(hold, entry=new.get(hold.entry or "")))
    entries = [
        replace(
            entry,
            id=entry_id,
            citations=tuple(replace(c, entry=new.get(c.entry or "")) for c in entry.citations),
        )
        for entry, entry_id in zip(record.entries, ids, strict=True)
    ]
    copy = replace(
        record,
        entries=entries,
        holds=holds[None],
        findings=[replace(f, entries=tuple(new[e] for e in f.entries)) for f in record.findings],
        recitals=[_renumbered_recital(recital, new) for recital in record.recitals],
    )
    return copy, [holds[entry.id] for entry in record.entries]


def _renumbered_recital(recital: Recital, new: Mapping[str, str]) -> Recital:
    quote = recital.quote
    if recital.stance is Stance.MISREAD:  # its words are ours, and cite entries
        quote = re.sub(r'(?<=" in )E\d+', lambda cited: new.get(cited[0], cited[0]), quote)
    return replace(recital, entry=new.get(recital.entry or ""), quote=quote)


def _left_standing(record: Record, restated_ids: set[str]) -> Record:
    """An earlier version of a list speaks only of the entries that the later one lacks."""
    own = [entry for entry in record.entries if entry.id not in restated_ids]
    if len(own) * 2 > len(record.entries):  # only the name is the same, as with a monthly export
        return record
    kept = {entry.id for entry in own}
    why = f"It is in {record.file}, but not in the later version of that file."
    next_step = "Exclude the entry if it was dropped on purpose, or mark this as met."
    return replace(
        record,
        recitals=[recital for recital in record.recitals if recital.entry in kept],
        findings=[finding for finding in record.findings if kept.intersection(finding.entries)],
        holds=[
            Hold("sources_differ", entry.id, why, next_step, entry.evidence.get("grantor", ()))
            for entry in own
        ],
        unknown_headings=(),
    )


def combine(
    file: str, parts: Sequence[tuple[Contribution, Sequence[str]]], order: Mapping[str, int]
) -> Record:
    """Each part comes with the ids of its entries. Entries with one id become one.

    `order` says when each source was added.
    """
    readings: dict[str, list[tuple[Reading, Contribution]]] = defaultdict(list)
    whole = Record(
        file=file, caption=Caption(evidence={}), entries=[], recitals=[], holds=[], findings=[]
    )
    for part, ids in parts:
        record, holds = renumbered(part.record, ids)
        for entry, own, source in zip(record.entries, holds, part.sources, strict=True):
            is_the_instrument = part.weight is Weight.INSTRUMENT
            readings[entry.id].append(
                (Reading(entry, own, source, is_the_instrument, record.caption.land), part)
            )
        if later := [their_ids for other, their_ids in parts if record.file in other.replaces]:
            record = _left_standing(record, {entry for their_ids in later for entry in their_ids})
        whole.recitals += record.recitals
        whole.holds += record.holds
        whole.findings += record.findings
        whole.sources += record.sources or ((record.file,) if record.file else ())
        whole.unknown_headings += record.unknown_headings
    for position, of_one in enumerate(readings.values()):
        of_one.sort(key=lambda pair: order.get(pair[0].source, 0))
        reading = _reconciled(of_one, whole.findings)
        whole.entries.append(replace(reading.entry, position=position))
        whole.holds += reading.holds
    resolve_citations(whole.entries)
    whole.sources = tuple(dict.fromkeys(whole.sources))
    whole.caption = _caption([part for part, _ in parts], whole.entries)
    return whole


def _reconciled(of_one: list[tuple[Reading, Contribution]], findings: list[Finding]) -> Reading:
    replaced = {source for _, part in of_one for source in part.replaces}
    current = [pair for pair in of_one if pair[0].source not in replaced]
    (reading, best), *others = sorted(current, key=lambda pair: -pair[1].weight)
    for other, part in others:
        reading, noted = reconcile(reading, other, best.weight > part.weight)
        findings += noted
    for earlier, _ in of_one:
        if earlier.source in replaced:  # only compared: what a new version drops must not return
            findings += revisions(current[-1][0], earlier)
    return reading


def _first_day(record: Record) -> date:
    return min(filter(None, (entry.effective for entry in record.entries)), default=date.max)


def _caption(parts: list[Contribution], entries: list[Entry]) -> Caption:
    """A list's header goes before what deeds imply. The opening is that of the earliest list."""
    replaced = {source for part in parts for source in part.replaces}
    current = sorted(parts, key=lambda part: part.record.file in replaced)
    lists = [part.record for part in current if part.weight is Weight.LIST]
    captions = [one.caption for one in (*lists, *(part.record for part in current))]
    stated = {
        name: value
        for caption in captions[::-1]
        for name, value in asdict(caption).items()
        if value
    }
    caption = replace(Caption(evidence={}), **stated)
    caption.evidence = {}
    for one in captions[::-1]:
        caption.evidence |= one.evidence
    caption.certified_through = max(
        filter(None, (one.certified_through for one in captions)), default=None
    )
    if lists:
        earliest = min(lists, key=lambda one: (_first_day(one), not one.caption.opening))
        stands = not _opens_earlier(earliest, entries)
        caption.opening = earliest.caption.opening if stands else ()
        caption.opening_estates = earliest.caption.opening_estates if stands else ()
    caption.rows = restated(caption)
    return caption


def _opens_earlier(listed: Record, entries: list[Entry]) -> bool:
    """Whether another source carries the title back beyond a list's sole opening owner."""
    owners = {name.key for side in listed.caption.opening for name in principals(side)}
    start = _first_day(listed)
    return len(owners) == 1 and any(
        entry.instrument_class is InstrumentClass.CONVEYANCE
        and entry.effective
        and entry.effective < start < date.max
        and owners & {name.key for name in principals(entry.grantee)}
        for entry in entries
    )
