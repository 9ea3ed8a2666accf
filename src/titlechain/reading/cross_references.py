"""References in one entry's remarks, tied to the entries recorded there."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from titlechain.reading.drafts import Draft, Field
from titlechain.record.instruments import Citation, Entry
from titlechain.values.references import KNOWN_SLASH, Reference

_USUAL_DENOMINATORS = frozenset({2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32})


def mark_own_references(drafts: list[Draft], references: Iterable[Reference]) -> None:
    """88/202 in a remark is a book and page, not a fraction, when an entry is recorded there."""
    held = {reference.key for reference in references}

    def spelled_out(match: re.Match[str]) -> str:
        book, page = (part.lstrip("0") for part in match.groups())
        return (
            match[0].replace("/", KNOWN_SLASH)
            if (book, page) in held and int(page) not in _USUAL_DENOMINATORS
            else match[0]
        )

    for draft in drafts:
        if "/" in (remarks := draft.get(Field.REMARKS)).text:
            draft.fields[Field.REMARKS] = remarks.reading_as(
                re.sub(r"(?<![\d/])(\d{1,5})/(\d{1,5})(?![\d/])", spelled_out, remarks.text)
            )


def resolve_citations(entries: list[Entry]) -> None:
    held: dict[tuple[str, str], list[tuple[Reference, str]]] = defaultdict(list)
    for entry in entries:
        for reference in entry.references:
            held[reference.key].append((reference, entry.id))
    ids = {entry.id for entry in entries}

    def resolved(citation: Citation) -> Citation:
        matches = [
            (own, entry)
            for own, entry in held.get(citation.reference.key, ())
            if own.agrees_with(citation.reference)
        ]
        exact = [entry for own, entry in matches if own.series == citation.reference.series]
        plat = citation.reference.series == "plat"
        return replace(
            citation, entry=next(iter(exact or [entry for _, entry in matches if not plat]), None)
        )

    for entry in entries:
        citations = [
            c if c.entry else resolved(c)
            for c in entry.citations
            if c.entry is None or c.entry in ids
        ]
        entry.citations = tuple(c for c in citations if c.entry or c.reference.series != "plat")
