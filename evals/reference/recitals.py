"""Find the pairs of names that the remarks declare to be one party."""

import re

from evals.keys import Row
from evals.reference.names import fold, words

MARKER = re.compile(
    r"\b(formerly known as|now known as|f k a|n k a|one and the same|erroneously named as"
    r"|successor by (conversion|merger) to|formerly named)\b"
)
# Looked for just ahead of the marker: a "not" elsewhere in the remarks is about something else.
DENIAL = re.compile(r"\b(not|never|whether|may be|possibly)( \w+){0,3} $")


def recited_aliases(entries: list[Row]) -> list[tuple[str, str]]:
    parties = {entry[side] for entry in entries for side in ("grantor", "grantee")}
    pairs = []
    for entry in entries:
        text = " ".join(words(entry["remarks"]))
        marker = MARKER.search(text)
        if not marker or DENIAL.search(text[: marker.start()]):
            continue
        named = _named_in(text, parties)
        for side in ("grantor", "grantee"):
            if len(named) == 1 and side in text.split():
                named.setdefault(fold(entry[side]), entry[side])
        if len(named) == 2:
            first, second = named.values()
            pairs.append((first, second))
    return pairs


def _named_in(text: str, parties: set[str]) -> dict[str, str]:
    named = {}
    text = f" {text} "
    # Longest first, and struck out once found, so a son's name is not also his father's.
    for party in sorted(parties, key=lambda name: (-len(name), name)):
        phrase = f" {' '.join(words(party))} "
        if phrase in text:
            named[fold(party)] = party
            text = text.replace(phrase, " | ")
    return named
