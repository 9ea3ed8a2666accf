"""The stretch of a source that is indexed as one passage, and quotations cut from it."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from titlechain.answers.model import Evidence, labelled
from titlechain.answers.terms import plain, terms_of, with_codes_spelled
from titlechain.evidence.passage import Span
from titlechain.grammar.sentences import Region, sentences

LONGEST_QUOTE = 560


class Piece(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Part of a line, at `offset` in the chunk's text. A cell carries its own text instead."""

    page: int
    line: int
    start: int
    offset: int = 0
    length: int = 0
    cell: str | None = None
    sheet: str | None = None
    text: str = ""
    heading: str = ""


class Chunk(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`text` is the source's own. `breaks` are where its paragraphs start, after the first."""

    text: str
    pieces: tuple[Piece, ...]
    breaks: tuple[int, ...] = ()
    section: str = ""
    is_a_row: bool = False

    @property
    def reading(self) -> str:
        if not self.is_a_row:
            return self.text
        return with_codes_spelled(labelled((p.heading, p.text) for p in self.pieces))

    @property
    def terms(self) -> list[str]:
        return terms_of(f"{self.section} {self.reading}")

    def sentences(self) -> list[Region]:
        return [(0, len(self.text))] if self.is_a_row else _sentences(self.text, self.breaks)

    def units(self) -> list[Region]:
        """Its sentences, with any that is too long to quote cut at its pauses."""
        if self.is_a_row:
            return self.sentences()
        return [part for region in self.sentences() for part in cut_to_size(self.text, region)]


class Hit(Struct, frozen=True):
    """A chunk of the file with this name and SHA-256."""

    file: str
    source: str
    chunk: Chunk

    def quoted(self, start: int = 0, end: int | None = None) -> Evidence:
        chunk = self.chunk
        end = len(chunk.text) if end is None else end
        spans = []
        for p in chunk.pieces:
            low, high = max(start, p.offset), min(end, p.offset + p.length)
            if chunk.is_a_row:
                spans.append(Span(self.file, p.page, p.line, p.text, p.start, p.cell, p.sheet))
            elif low < high:
                at = p.start + low - p.offset
                spans.append(Span(self.file, p.page, p.line, chunk.text[low:high], at))
        return Evidence(
            file=self.file,
            page=spans[0].page,
            line=spans[0].line,
            quote=chunk.text[start:end],
            source=self.source,
            spans=tuple(spans),
            headings=tuple(p.heading for p in chunk.pieces) if chunk.is_a_row else (),
        )


@lru_cache(maxsize=8192)
def _sentences(text: str, breaks: tuple[int, ...]) -> list[Region]:
    flat = plain(text)
    regions = (
        trimmed(flat, (start + low, start + high))
        for start, end in pairwise((0, *breaks, len(text)))
        for low, high in sentences(flat[start:end])
    )
    return [(low, high) for low, high in regions if low < high]


def trimmed(text: str, region: Region) -> Region:
    words = text[slice(*region)]
    return region[1] - len(words.lstrip()), region[0] + len(words.rstrip())


def cut_to_size(text: str, region: Region, longest: int = LONGEST_QUOTE) -> list[Region]:
    start, end = region
    parts = []
    while end - start > longest:
        reach = (start + longest // 4, start + longest * 3 // 4)
        pauses = (list(re.compile(m).finditer(text, *reach)) for m in (r"[;:]\s", r",\s", r"\s"))
        cut = next((found[-1].end() for found in pauses if found), reach[1])
        parts.append(trimmed(text, (start, cut)))
        start = cut
    return [(a, b) for a, b in (*parts, trimmed(text, (start, end))) if a < b]
