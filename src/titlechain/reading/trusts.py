"""Trusts that share a name and differ in date."""

from collections.abc import Iterator
from typing import NamedTuple

from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Passage
from titlechain.grammar.parties import parse_side
from titlechain.grammar.trust_dates import dated_trusts
from titlechain.reading.drafts import SIDES, Draft
from titlechain.record.instruments import Entry
from titlechain.values.dates import When
from titlechain.values.names import Name, variance_family


class _Mention(NamedTuple):
    entry: str
    trust: Name
    dates: list[When]
    words: Passage
    sure: bool  # in "to the Holt Trust dated May 1, 1990" the date may be the deed's


def namesake_trust_holds(drafts: list[Draft], entries: list[Entry]) -> Iterator[Hold]:
    """A party is known by its name alone, so the chain would run from one trust to the other."""
    first: dict[str, _Mention] = {}
    mentions = [m for pair in zip(drafts, entries, strict=True) for m in _mentions(*pair)]
    for mention in sorted(mentions, key=lambda mention: not mention.sure):
        name = mention.trust
        earlier = first.setdefault(
            variance_family(name) if name.organisation else name.key, mention
        )
        if any(_agree(one, other) for one in earlier.dates for other in mention.dates):
            earlier.dates.extend(when for when in mention.dates[:] if when not in earlier.dates)
        elif earlier.sure:
            why = (
                f"{name.printed} is {mention.words.quoted()} here and {earlier.words.quoted()} "
                f"in {earlier.entry}, so these may be two trusts. They are shown as one party."
            )
            next_step = (
                "Read the trust instruments. If it is one trust, correct the date; "
                "if two, put the year in each name."
            )
            yield Hold("name_variance", mention.entry, why, next_step, mention.words.spans)


def _mentions(draft: Draft, entry: Entry) -> Iterator[_Mention]:
    whole = draft.whole
    for side in map(draft.get, SIDES):
        lowered = side.text.lower()
        if "trust" not in lowered and "ttee" not in lowered:
            continue
        at = whole.text.find(side.text)
        run_on = whole.cut(at, at + len(side.text) + 60) if at >= 0 else side
        for (start, end), dates in dated_trusts(run_on.text):
            sure = start < len(side.text)
            parties = parse_side(side.text[:start]).parties
            if parties and (sure or (start == len(side.text) and run_on.text[start] != ",")):
                words = run_on.cut(start, min(end, len(side.text)) if sure else end).strip(" ,")
                yield _Mention(entry.id, parties[-1].principal, dates, words, sure)


def _agree(one: When, other: When) -> bool:
    """In each part that both give. A year may be written in two figures."""
    parts = ((one.year or 0) % 100, (other.year or 0) % 100), (one.month, other.month)
    return all(a is None or b is None or a == b for a, b in (*parts, (one.day, other.day)))
