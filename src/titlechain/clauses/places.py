"""Finding what stands at the same place in a source as some other words."""

from collections import defaultdict
from typing import Generic, TypeVar

from titlechain.evidence.passage import Passage, Span

_T = TypeVar("_T")


class Places(Generic[_T]):
    def __init__(self) -> None:
        self._on_line: dict[object, list[tuple[int, int, _T]]] = defaultdict(list)

    def add(self, words: Passage, value: _T) -> None:
        for span in words.spans:
            self._on_line[_line(span)].append((span.start, span.start + len(span.quote), value))

    def at(self, words: Passage) -> list[_T]:
        return [value for span in words.spans for _, _, value in self.within(span)]

    def within(self, span: Span) -> list[tuple[int, int, _T]]:
        """Each value with the part of the span's quote that it covers."""
        length = len(span.quote)
        return [
            (max(start - span.start, 0), min(end - span.start, length), value)
            for start, end, value in self._on_line.get(_line(span), ())
            if start < span.start + length and span.start < end
        ]


def _line(span: Span) -> object:
    return span.sheet, span.line, span.cell
