"""The markers of numbered paragraphs and of lists inside a sentence."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from titlechain.values.numbers import CARDINAL
from titlechain.values.patterns import pattern

_LABEL = r"\d{1,3}|[ivx]{1,6}|[IVX]{1,6}|[a-z]|[A-Z]"
_LEADING = re.compile(
    rf"(?:\((?P<bracketed>{_LABEL})\)|(?P<dotted>\d{{1,3}}(?:\.\d+)*(?=[.)])|[ivx]{{1,4}}|[a-z]"
    rf"|[A-Z](?=\. +(?:The|An?|No|Each|Any|If|Less|Grant)))[.)](?= )|(?P<decimal>\d+(?:\.\d+)+)"
    r"(?= +[A-Z])|(?P<bullet>[-*•·▪o](?= )))\s*"
)
_INLINE = re.compile(rf"(?<=[\s:-])\(({_LABEL})\) ")
_CITES = pattern(
    rf"(?:\b(?:(?:sub)?(?:paragraph|section|clause|part|division)s?|items?|{CARDINAL})|\d) $"
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()  # noqa: SIM905


class Marker(NamedTuple):
    label: str
    form: str
    end: int


class Item(NamedTuple):
    marker: int
    start: int
    end: int


def leading_marker(text: str) -> Marker | None:
    match = _LEADING.match(text)
    if not match or not match.lastgroup:
        return None
    return Marker(match[match.lastgroup], match.lastgroup, match.end())


def style_of(marker: Marker, open_labels: Mapping[str, str]) -> str:
    """Markers of one style are siblings. "(i)" is a letter only after "(h)"."""
    label = marker.label
    if not label.isalpha():
        return f"{marker.form} {label.count('.')}"
    letters = f"{marker.form} {'A' if label.isupper() else 'a'}"
    follows = len(label) == 1 and open_labels.get(letters) == chr(ord(label) - 1)
    return f"{letters} roman" if label.lower() in _ROMAN and not follows else letters


def inline_items(text: str) -> list[Item]:
    """ "(a) ... (b) ..." in sequence, or the stretches between semicolons after a colon."""
    marks = [m for m in _INLINE.finditer(text) if not _CITES.search(text[: m.start()][-16:])]
    for number, first in enumerate(marks):
        if first[1] in ("a", "A", "1", "i"):
            run = [first]
            for mark in marks[number + 1 :]:
                run += [mark] if mark[1] == _nth(first[1], len(run)) else []
            ends = [*(mark.start() for mark in run[1:]), len(text)]
            items = [Item(m.start(), m.end(), end) for m, end in zip(run, ends, strict=True)]
            if len(items) > 1 and all(item.end - item.start > 4 for item in items):
                return items
    colon = text.find(": ")
    listed = text[colon + 2 :]
    if colon < 0 or not re.search(r"; (?:and|or) ", listed) or "thence" in listed.lower():
        return []
    starts = [colon + 2, *(colon + 2 + m.end() for m in re.finditer(r"; (?:and |or )?", listed))]
    return [Item(at, at, end) for at, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def _nth(first: str, index: int) -> str:
    if first == "i":
        return _ROMAN[index] if index < len(_ROMAN) else ""
    return str(index + 1) if first == "1" else chr(ord(first) + index)
