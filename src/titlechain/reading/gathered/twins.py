"""Entries of different sources that were not taken for one instrument, but may be."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from titlechain.evidence.notices import Hold
from titlechain.reading.gathered.sameness import may_be_one, principals, share_a_reference
from titlechain.record.instruments import Entry
from titlechain.values.names import variance_family

_NEXT_STEP = "If they are one instrument, exclude one of the entries. If not, mark this as met."


def twin_holds(entries: Sequence[Entry], sources: Mapping[str, set[str]]) -> Iterator[Hold]:
    if len(set().union(*sources.values())) < 2:
        return
    seen: dict[Hashable, list[Entry]] = defaultdict(list)
    for entry in entries:
        givers, takers = (
            {variance_family(name) for name in principals(side)}
            for side in (entry.grantor, entry.grantee)
        )
        keys = [*(r.key for r in entry.references), *((a, b, "") for a in givers for b in takers)]
        for other in {one.id: one for key in keys for one in seen[key]}.values():
            if sources[entry.id].isdisjoint(sources[other.id]) and (why := _why(entry, other)):
                spans = entry.evidence.get("reference") or entry.evidence.get("grantor", ())
                yield Hold("same_instrument", entry.id, why, _NEXT_STEP, spans)
        for key in keys:
            seen[key].append(entry)


def _why(entry: Entry, other: Entry) -> str | None:
    if share_a_reference(entry, other):
        alike = f"the recording reference of {other.id} ({entry.reference_text})"
    elif may_be_one(entry, other):
        alike = f"the parties of {other.id}, and nothing shows it to be of another time"
    else:
        return None
    return f"{entry.id} has {alike}. Both are counted."
