"""The words of the instruments behind a line of the ledger."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec.structs import replace

from titlechain.answers.chunks import Hit
from titlechain.answers.ledger.tract import PARTIES, Line
from titlechain.answers.model import Evidence
from titlechain.answers.ranking import Search
from titlechain.evidence.passage import Span
from titlechain.record.examination import EntryResult, Examination

_MOST_ENTRIES = 8
_LONGEST = 700
_QUOTATIONS_OF_AN_ENTRY = 3


class Sources(Search, Protocol):
    def hits_in(self, file: str) -> list[Hit]: ...


class Quoter:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_line: dict[str, dict[int, list[Hit]]] = {}

    def behind(self, line: Line, result: Examination) -> Iterator[Evidence]:
        if not line.entries:
            holds = (hold.evidence for hold in result.holds if hold.why in line.text)
            header = (result.evidence.get(field, ()) for field in (*line.fields, "root_owner"))
            yield from self._quoted(next(filter(None, (*holds, *header)), ()))
        for entry in (
            e for id in line.entries[:_MOST_ENTRIES] for e in result.entries if e.entry == id
        ):
            spans = [span for field in line.fields for span in entry.evidence.get(field, ())]
            spans = spans or [span for own in entry.evidence.values() for span in own]
            yield from (replace(one, entry=entry.entry) for one in self._quoted(spans))

    def words_in(
        self, entry: EntryResult, result: Examination, wanted: re.Pattern[str]
    ) -> list[Evidence]:
        """Its sentences that match: in its own row or paragraphs, or in a file that it fills."""
        spans = [span for own in entry.evidence.values() for span in own]
        files = {span.file for span in spans}
        others = (one for one in result.entries if one.entry != entry.entry)
        named = (span for one in others for f in PARTIES for span in one.evidence.get(f, ()))
        beside = [span for span in named if span.file in files]
        own = [place for span in spans for place in self._round(span)]
        theirs = {hit for span in beside for hit, _ in self._round(span)}
        hits = [hit for hit, _ in own]
        for file in sorted(files - {span.file for span in beside}):
            hits += self._sources.hits_in(file)
        return [
            replace(hit.quoted(start, end), entry=entry.entry)
            for hit in dict.fromkeys(hits)
            for start, end in hit.chunk.units()
            if wanted.search(hit.chunk.text, start, end)
            if hit not in theirs or (hit, (start, end)) in own
        ][:_QUOTATIONS_OF_AN_ENTRY]

    def _quoted(self, spans: Sequence[Span]) -> list[Evidence]:
        """A row whole, and otherwise the sentences that hold the spans."""
        regions: dict[Hit, list[tuple[int, int]]] = {}
        for span in spans:
            for hit, region in self._round(span):
                regions.setdefault(hit, []).append(region)
        found = []
        for hit, own in regions.items():
            joined: list[tuple[int, int]] = []
            for start, end in sorted(set(own)):
                if joined and end - joined[-1][0] <= _LONGEST:
                    start = joined.pop()[0]
                joined.append((start, end))
            found += [hit.quoted(*region) for region in joined]
        return found[:_QUOTATIONS_OF_AN_ENTRY]

    def _round(self, span: Span) -> Iterator[tuple[Hit, tuple[int, int]]]:
        for hit in self._lines(span.file).get(span.line, ()):
            chunk = hit.chunk
            if chunk.is_a_row:
                if chunk.pieces[0].sheet == span.sheet:
                    yield hit, (0, len(chunk.text))
                continue
            for piece in (piece for piece in chunk.pieces if piece.line == span.line):
                # A cell's span counts from the cell, so its whole line is taken.
                start = piece.offset + (0 if span.cell else span.start - piece.start)
                end = start + (piece.length if span.cell else len(span.quote))
                start, end = max(start, piece.offset), min(end, piece.offset + piece.length)
                yield from ((hit, (a, b)) for a, b in chunk.units() if a < end and start < b)

    def _lines(self, file: str) -> dict[int, list[Hit]]:
        if file not in self._by_line:
            lines = self._by_line[file] = {}
            for hit in self._sources.hits_in(file) if file else ():
                for line in {piece.line for piece in hit.chunk.pieces}:
                    lines.setdefault(line, []).append(hit)
        return self._by_line[file]
