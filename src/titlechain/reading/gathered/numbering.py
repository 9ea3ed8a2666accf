"""The ids of a record's entries, which never change as sources are added or read again."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from titlechain.reading.gathered.anchors import recover_ids
from titlechain.reading.gathered.combining import Contribution, Weight
from titlechain.reading.gathered.sameness import Instruments
from titlechain.record.instruments import Anchor


def known_ids(part: Contribution, anchors: Mapping[str, Sequence[Anchor]]) -> list[str | None]:
    """`anchors` are by source. An entry that has none yet gets None."""
    ids: list[str | None] = [None] * len(part.sources)
    positions: dict[str, list[int]] = defaultdict(list)
    for position, source in enumerate(part.sources):
        positions[source].append(position)
    for source, own in positions.items():
        found = recover_ids(anchors.get(source, ()), [part.record.entries[n] for n in own])
        for position, entry_id in zip(own, found, strict=True):
            ids[position] = entry_id
    return ids


def highest_number(ids: Iterable[str]) -> int:
    return max((int(number) for one in ids for number in re.findall(r"\d+", one)), default=0)


Known = tuple[Contribution, Sequence[str | None]]


def completed_ids(
    parts: Sequence[Known], set_aside: Sequence[Known], ever_used: set[str]
) -> list[list[str]]:
    """An entry takes the id of the same instrument in another source, or else a new one."""
    numbered = Instruments()
    for part, known in (*parts, *set_aside):
        for entry, source, entry_id in zip(part.record.entries, part.sources, known, strict=True):
            if entry_id:
                numbered.add(entry_id, entry, source)
    completed: list[list[str]] = []
    for part, known in parts:
        used = ever_used.union(*completed)
        completed.append(_numbered(part, list(known), numbered, used))
    return completed


def _numbered(
    part: Contribution, ids: list[str | None], numbered: Instruments, used: set[str]
) -> list[str]:
    entries, highest = part.record.entries, highest_number(used)

    def same(n: int) -> tuple[int, str] | None:
        return numbered.same_as(entries[n], part.sources[n], part.replaces)

    # The surest go first, since two entries may fit one that was there before.
    sureness = {n: found[0] for n, known in enumerate(ids) if not known and (found := same(n))}
    for n in sorted(sureness, key=lambda n: -sureness[n]):
        if found := same(n):
            ids[n] = found[1]
            numbered.add(found[1], entries[n], part.sources[n])
    completed = []
    for n, (entry, entry_id) in enumerate(zip(entries, ids, strict=True)):
        if not entry_id:
            goes_on = "entry" in entry.evidence and highest_number([entry.id]) > highest
            keeps_its_own = part.weight is Weight.LIST and (not used or goes_on)
            found = same(n) if part.weight is Weight.INSTRUMENT else None
            entry_id = found[1] if found else entry.id if keeps_its_own else f"E{highest + 1}"
            numbered.add(entry_id, entry, part.sources[n])
            highest = max(highest, highest_number([entry_id]))
        completed.append(entry_id)
    return completed
