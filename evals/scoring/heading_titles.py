"""Whether the title found for a page is the labelled one."""

import hashlib
import json
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import fuzz

from titlechain.evidence.document import Document
from titlechain.evidence.notices import TitlechainError
from titlechain.headings.finding import find_headings
from titlechain.headings.model import HoldCode, PrintedHeading
from titlechain.intake.opening import open_sources

PARTS = ("all", "tuning", "held-out")
OUTCOMES = ("right", "held", "wrong title", "title missed", "title invented", "not read")
# A text layer drops a ligature or adds a footnote mark; a lost or added line costs far more.
_SAME = 95


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]


def part_of(rows: list[dict], part: str) -> list[dict]:
    """Pages of one source share a group, and so fall on one side."""
    groups = sorted(
        {_group(row) for row in rows}, key=lambda name: hashlib.sha256(name.encode()).hexdigest()
    )
    held_out = set(groups[::3])
    return [r for r in rows if part == "all" or (_group(r) in held_out) == (part == "held-out")]


def _group(row: dict) -> str:
    return row.get("group") or row.get("id") or row["file"]


def title_report(labels: Path, part: str, misses: bool) -> Iterator[str]:
    """A row has `file`, `page` and `title`, or for an instrument `files` and `printed_title`."""
    cases = [
        (labels.parent / file, row.get("page", 1), row.get("title", row.get("printed_title")))
        for row in part_of(read_rows(labels), part)
        for file in row.get("files") or [row["file"]]
    ]
    outcomes: Counter[str] = Counter()
    baseline, listed = 0, []
    for (path, page, wanted), source in zip(cases, open_sources(c[0] for c in cases), strict=True):
        if isinstance(source, TitlechainError):
            outcome, found = "not read", source.cause
        else:
            outcome, found = grade(source.as_document(), page, wanted)
            baseline += same_title(_largest_type(source.as_document(), page), wanted)
        outcomes[outcome] += 1
        if misses and outcome != "right":
            listed.append(f"{path.name}: {outcome}: {found!r}, labelled {wanted!r}")
    for name, count in (*((o, outcomes[o]) for o in OUTCOMES), ("largest type alone", baseline)):
        yield f"{name:<20}{count:>4}/{len(cases)}  {count / max(len(cases), 1):.0%}"
    yield from listed


def grade(document: Document, page: int, wanted: str | None) -> tuple[str, str | None]:
    """Takes the page's first unit. TITLE_MISSING answers "none"; other holds do not answer."""
    heading = next((u.heading for u in find_headings(document).units if page in u.pages), None)
    printed = isinstance(heading, PrintedHeading)
    if heading and not printed and heading.code is not HoldCode.MISSING:
        return "held", heading.why
    found = heading.text if printed else None
    if same_title(found, wanted):
        return "right", found
    return "title missed" if not found else "wrong title" if wanted else "title invented", found


def same_title(found: str | None, wanted: str | None) -> bool:
    if found is None or wanted is None:
        return found == wanted
    return fuzz.ratio(_letters(found), _letters(wanted)) >= _SAME


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _largest_type(document: Document, page: int) -> str | None:
    """The lines in the page's largest type, or none if that is hardly larger than the commonest."""
    lines = [line for line in document.lines if line.page == page and line.size]
    sizes = Counter(line.size for line in lines for _ in line.text)
    if not sizes or max(sizes) < 1.15 * sizes.most_common(1)[0][0]:
        return None
    return " ".join(line.text for line in lines if line.size == max(sizes))
