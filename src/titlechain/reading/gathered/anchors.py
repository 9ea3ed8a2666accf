"""Finding an entry again after its source has been read anew."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from titlechain.evidence.passage import Span
from titlechain.record.instruments import Anchor, Entry
from titlechain.values.names import fold

_FIRST = ("grantor", "grantee", "instrument_class", "entry")


def first_span(entry: Entry) -> Span | None:
    spans = (*(entry.evidence.get(field, ()) for field in _FIRST), *entry.evidence.values())
    return next((span for found in spans for span in found), None)


def anchor_of(entry: Entry, entry_id: str) -> Anchor:
    span = first_span(entry) or Span("", 0, 0, "", 0)
    return Anchor(
        entry=entry_id,
        sheet=span.sheet or "",
        page=span.page,
        line=span.line,
        cell=span.cell or "",
        start=span.start,
        reference="; ".join("/".join(reference.key) for reference in entry.references),
        parties=f"{fold(entry.grantor.printed)} > {fold(entry.grantee.printed)}",
    )


# From the surest to the least. New OCR moves lines, and a better reader moves or respells words.
_LIKENESSES: tuple[Callable[[Anchor], Hashable], ...] = (
    lambda a: (a.sheet, a.page, a.line, a.cell, a.start, a.parties),
    lambda a: a.reference and (a.reference, a.parties),
    lambda a: (a.sheet, a.page, a.parties),
    lambda a: a.reference,
    lambda a: a.line and (a.sheet, a.page, a.line),
    lambda a: a.parties.split(" > ")[0] and (a.sheet, a.page, a.parties.split(" > ")[0]),
    lambda a: a.parties.split(" > ")[-1] and (a.sheet, a.page, a.parties.split(" > ")[-1]),
)


def recover_ids(anchors: Sequence[Anchor], entries: Sequence[Entry]) -> list[str | None]:
    """The id that each entry of one source was given before, where that is beyond doubt."""
    ids: list[str | None] = [None] * len(entries)
    fresh = {position: anchor_of(entry, "") for position, entry in enumerate(entries)}
    left = list(anchors)
    for likeness in _LIKENESSES:
        before: dict[Hashable, list[Anchor]] = defaultdict(list)
        now: dict[Hashable, list[int]] = defaultdict(list)
        for anchor in left:
            before[likeness(anchor)].append(anchor)
        for position, anchor in fresh.items():
            now[likeness(anchor)].append(position)
        for key, positions in now.items():
            twins = likeness is _LIKENESSES[0] and len(positions) == len(before[key])
            if key and (twins or len(positions) == len(before[key]) == 1):
                for position, anchor in zip(positions, before[key], strict=True):
                    ids[position] = anchor.entry
                    del fresh[position]
        found = set(ids)
        left = [anchor for anchor in left if anchor.entry not in found]
    return ids
