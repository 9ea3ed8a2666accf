"""A header's rows and lines as labels and values."""

import re
from collections.abc import Iterator
from functools import lru_cache

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar.estates import estates_named
from titlechain.grammar.sentences import sentences, without_values
from titlechain.reading.field_names import plain_heading
from titlechain.values.patterns import pattern
from titlechain.values.shares import find_shares, parse_share
from titlechain.vocabulary import spellings

_LISTED = spellings("fields", "caption")
_BEGINNING = (
    r"(?:begin\w*|began|start\w*|open(?:s|ed|ing)|commenc\w+|root\w*|origin\w*|initial\w*|first"
    r"|earliest|base|outset|inception|source|forward|onward|down from|runs? from|traced from"
    r"|deraign\w*|derived from|prior|former|previous)"
)
_OWNING = (
    r"(?:own(?:er|ers|ed|s|ership|ing)|title|holder|held|holds?|vest\w+|seized|chain|record"
    r"|search|abstract|examination|with|from|party|grantor|proprietor)"
)
OPENS = pattern(
    rf"\b{_BEGINNING}\b.*\b{_OWNING}\b|\b{_OWNING}\b.*\b{_BEGINNING}\b"
    r"|^(?:begin\w*|start\w*|opening|root|origin)$"
)
OWNS = pattern(
    r"\b(?:own(?:er|ers|ed|s)|holder|held|vested|seized|title (?:\w+ )?in|stood in|belong\w+"
    r"|title\b.*\b(?:in|from))\b"
)
TODAY = pattern(r"\b(?:current\w*|present\w*|today|now|last|final|ending|apparent)\b")
_LABELLED = pattern(
    r"(?:^|(?<=\s\s)|(?<=\| )|(?<=; ))[\s#*>/-]*([A-Za-z][\w'/&#(). ,-]{0,60}?)\s*(?::(?!\d\d\b)"
    r"|=|\.{3,}|\s{2,}|\s--?\s)[\s.:]*",
    re.NOFLAG,
)
_UP_TO_AN_INITIAL = pattern(r"\w+(?: [A-Z]\.)+", re.NOFLAG)
# Tabs, and text copied from a page, leave one space between a label and its value.
_BARE_LABEL = pattern(r"(interest abstracted|gross acres|unit acres|entries(?= \d+(?:,|$))) ")


@lru_cache(maxsize=1024)
def _name_of(label: str) -> str | None:
    plain = plain_heading(re.sub(r"\(.*\)", "", label))
    if plain in _LISTED:
        return _LISTED[plain]
    if len(plain.split()) > 8 or TODAY.search(plain):
        return None
    if OPENS.search(plain) and not re.search(r"\b(?:date|newest|oldest)\b$", plain):
        return "opening"
    return "owner" if OWNS.search(plain) and len(plain.split()) < 6 else None


def caption_fields(
    header: list[list[Passage]],
) -> Iterator[tuple[str | None, str, Passage, Passage]]:
    """Each caption field's name, label, value and further cells; unlabelled text has no name."""
    pending: tuple[str, str, Passage, Passage] | None = None
    for row, following in zip(header, [*header[1:], []], strict=False):
        cells = [cell.strip() for cell in row if cell.text.strip()]
        single = len(cells) == 1
        indented = bool(row) and (row[0].text.startswith("  ") or not row[0])
        found = (
            list(_labelled_cells(cells))
            if not single and cells and _name_of(cells[0].text)
            else list(
                _labelled_text(
                    Passage.join(cells, ", " if len(cells) > 1 and ":" in cells[0].text else "  ")
                )
            )
        )
        heads_the_next_line = (
            single
            and len(cells[0].text.split()) < 7
            and not re.search(r"\d|\b[A-Z]\.", cells[0].text)
            and following
            and following[0].text.startswith("  ")
        )
        if heads_the_next_line and found[0][0] is None and (name := _name_of(cells[0].text)):
            found = [(name, cells[0].text, EMPTY, EMPTY)]
        if (
            pending
            and cells
            and found[0][0] is None
            and len(found) == 1
            and (indented or not pending[2] or _UP_TO_AN_INITIAL.fullmatch(pending[2].text))
        ):
            if pending[0] in ("opening", "owner") and (
                not pending[2] or len(cells) > 1 or find_shares(found[0][2].text)
            ):
                yield from [pending] if pending[2] else []
                pending = (pending[0], pending[1], cells[0], Passage.join(cells[1:]))
            else:
                pending = (
                    pending[0],
                    pending[1],
                    Passage.join((pending[2], found[0][2])),
                    pending[3],
                )
            continue
        yield from [pending] if pending else []
        pending = None
        for name, label, value, extra in found:
            yield from [pending] if pending else []
            pending = (name, label, value, extra) if name else None
            if name is None:
                yield None, "", value, EMPTY
    yield from [pending] if pending else []


def _labelled_cells(cells: list[Passage]) -> Iterator[tuple[str | None, str, Passage, Passage]]:
    starts = [0]
    for position in range(2, len(cells) - 1):
        if position - starts[-1] > 1 and (
            cells[position].text.endswith(":") or plain_heading(cells[position].text) in _LISTED
        ):
            starts.append(position)
    for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
        name = _name_of(cells[start].text) or "ignored"
        values = cells[start + 1 : end]
        shares = [
            v
            for v in values[1:]
            if name in ("opening", "owner")
            and (parse_share(v.text) or (estates_named(v.text) and len(v.text) < 20))
        ]
        yield (
            name,
            cells[start].text,
            Passage.join((v for v in values if v not in shares), ", "),
            Passage.join(shares),
        )


def _labelled_text(line: Passage) -> Iterator[tuple[str | None, str, Passage, Passage]]:
    matches = [
        (match, name)
        for match in _LABELLED.finditer(line.text + "  ")
        if (
            name := _name_of(match[1]) or ("ignored" if match.start() and ":" in match[0] else None)
        )
        and (match.end() <= len(line.text) or ":" in match[0])
    ]
    if not matches and (bare := _BARE_LABEL.match(line.text)) and (name := _name_of(bare[1])):
        yield name, bare[1], line.cut(bare.end()).strip(), EMPTY
        return
    if not matches or matches[0][0].start():
        yield None, "", line.cut(0, matches[0][0].start() if matches else None).strip(), EMPTY
    for (match, name), following in zip(matches, [*matches[1:], None], strict=False):
        yield (
            name,
            match[1],
            line.cut(match.end(), following[0].start() if following else None).strip(" |;"),
            EMPTY,
        )


def header_sentences(lines: list[Passage]) -> list[Passage]:
    """A title line stands alone; a wrapped sentence is put back together."""
    joined: list[Passage] = []
    for line in lines:
        wraps = (
            joined
            and len(joined[-1].text) > 55
            and not joined[-1].text.isupper()
            and not re.search(r"\w{3}[.:]$", joined[-1].text)
        )
        in_a_name = joined and re.search(r"[a-z] [A-Z]\.$", joined[-1].text)
        if joined and (wraps or in_a_name or line.text[0].islower()):
            joined[-1] = Passage.join((joined[-1], line))
        else:
            joined.append(line)
    return [
        passage.cut(*region).strip()
        for passage in joined
        for region in sentences(without_values(passage.text))
    ]
