"""Whether a damaged abstract still connects, by its key and the reference engine alone."""

import re
from datetime import date
from enum import StrEnum

from evals.keys import Row
from evals.reference.engine import derive

_ENTRY_START = re.compile(r"(?:ENTRY E|No\. )?(\d+)(?:$|\. |,(?! recorded| conveying))")
_A_SHARE = re.compile(r"(?<![\w/])\d+/\d+(?![\d/])|\b[Aa]ll\b|\b[a-z]+-[a-z]+\b|[\d.]+%")


class Remains(StrEnum):
    BROKEN = "broken"  # the damage left the break in sight
    OBSCURED = "obscured"  # it spoiled a fact that the break rests on, and left a trace
    CONNECTS = "connects"  # it took the entry away whole, or a date, which is then not compared


def judge(key: Row, lines: list[str], number: int, replacement: list[str]) -> Remains:
    """`replacement` stands where line `number`, counted from 0, stood."""
    spans = _entry_spans(lines, len(key["entries"]))
    gone = not "".join(replacement).strip() or _ends_before_its_date(lines[number], replacement)
    entries, root = list(key["entries"]), key["root_owner"]
    place = next((n for n, span in enumerate(spans) if number in span), None)
    if place is None:
        if root not in lines[number] or root in " ".join(replacement):
            return Remains.BROKEN
        root = next(e["grantor"] for e in entries if e["instrument_class"] == "conveyance")
    else:
        span = spans[place]
        before = " ".join(lines[span.start : span.stop])
        after = " ".join(
            [*lines[span.start : number], *replacement, *lines[number + 1 : span.stop]]
        )
        if after.strip():
            entries[place] = _legible(entries[place], before, after)
        else:
            del entries[place]
    if derive(root, entries, key["aliases"])["verdict"] == "BROKEN":
        return Remains.BROKEN
    # A deed's lost share is never taken to connect: nothing says that it was small enough.
    share_lost = len(entries) == len(key["entries"]) and any(
        left["interest"] != whole["interest"]
        for left, whole in zip(entries, key["entries"], strict=True)
    )
    return Remains.CONNECTS if gone and not share_lost else Remains.OBSCURED


def _ends_before_its_date(line: str, replacement: list[str]) -> bool:
    """All that was cut is a labelled date, with some or all of its label."""
    date_field = re.search(r"(?:Executed +|^Dated: )(?P<day>.*)", line)
    kept = "".join(replacement)
    if not date_field or not line.startswith(kept):
        return False
    return len(line[: date_field.start()].rstrip()) <= len(kept) <= date_field.start("day")


def _entry_spans(lines: list[str], count: int) -> list[range]:
    starts: list[int] = []
    for number, line in enumerate(lines):
        start = _ENTRY_START.match(line)
        if start and int(start[1]) == len(starts) + 1:
            starts.append(number)
    if len(starts) != count:
        raise ValueError(f"the key lists {count} entries, and {len(starts)} are numbered")
    return [range(a, b) for a, b in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _legible(entry: Row, before: str, after: str) -> Row:
    """The entry without the date of signing or the share, if the damage reached them."""
    before, after = " ".join(before.split()), " ".join(after.split())
    left = dict(entry)
    if any(after.count(day) < before.count(day) for day in _spellings(entry["executed_on"])):
        left["executed_on"] = None
    if any(after.count(share) < before.count(share) for share in _A_SHARE.findall(before)):
        left["interest"] = None
    return left


def _spellings(iso: str) -> tuple[str, ...]:
    day = date.fromisoformat(iso)
    return iso, f"{day:%B} {day.day}, {day.year}", f"{day.month}/{day.day}/{day.year}"
