"""Text that remembers where each of its characters came from."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter, itemgetter

from msgspec import Struct

from titlechain.evidence.wording import storable

# One character for one, so that an offset in the plain text is an offset in the printed text.
_PLAIN = str.maketrans(
    "‘’‚′“”„–—‐‑−⁄∕\xa0\u2007\u2009\u202f\t\n\r\f\v\u200b\ufeff", "''''\"\"\"-----//" + " " * 11
)
_PLAIN |= {full_width: full_width - 0xFEE0 for full_width in range(0xFF01, 0xFF5F)}
# Control characters, and the private-use ones that stand for blanked values in the grammar.
_PLAIN |= dict.fromkeys((*range(0x20), *range(0xE000, 0xE010)), ord(" "))
_SPAN, _FILE = itemgetter(2), attrgetter("file")


class Span(Struct, frozen=True, omit_defaults=True):
    """The source's own words for a value. A table gives its row as `line` and adds `cell`."""

    file: str
    page: int
    line: int
    quote: str
    start: int
    cell: str | None = None
    sheet: str | None = None


class Passage:
    """A run of source text, possibly wrapped over several lines or cells.

    `text` has typographic quotes, dashes and spaces made plain, for matching. Slicing keeps the
    origin, so whatever a parser finds in `text` can be quoted from the source.
    """

    __slots__ = ("_parts", "text")

    def __init__(self, text: str, parts: tuple[tuple[int, int, Span], ...]) -> None:
        self.text = text
        self._parts = parts  # each span with its start and end in `text`

    @classmethod
    def of(cls, span: Span) -> Passage:
        quote = span.quote
        text = quote if quote.isascii() and quote.isprintable() else quote.translate(_PLAIN)
        return cls(text, ((0, len(quote), span),))

    @classmethod
    def decided(cls, text: str) -> Passage:
        """Words that a person supplied. Their span names no file."""
        return cls.of(Span("", 0, 0, text, 0)).strip() if text else cls("", ())

    @classmethod
    def join(cls, passages: Iterable[Passage], separator: str = " ") -> Passage:
        texts: list[str] = []
        parts: list[tuple[int, int, Span]] = []
        offset = 0
        for passage in passages:
            if passage.text:
                for at, to, span in passage._parts:
                    parts.append((offset + at, offset + to, span))
                texts.append(passage.text)
                offset += len(passage.text) + len(separator)
        return cls(separator.join(texts), tuple(parts))

    def __bool__(self) -> bool:
        return bool(self.text)

    def __repr__(self) -> str:
        return f"Passage({self.text!r})"

    def cut(self, start: int, end: int | None = None) -> Passage:
        length = len(self.text)
        if end is None or end > length:
            end = length
        if start == 0 and end == length:
            return self
        parts = []
        for at, to, span in self._parts:
            low, high = start - at if start > at else 0, end - at if end < to else to - at
            if low >= high:
                continue
            part = span
            if to - at == len(span.quote):  # a respelled word is quoted whole
                quote = span.quote[low:high]
                part = Span(
                    span.file, span.page, span.line, quote, span.start + low, span.cell, span.sheet
                )
            parts.append((at + low - start, at + high - start, part))
        return Passage(self.text[start:end], tuple(parts))

    def reading_as(self, text: str) -> Passage:
        """The same source under another text of equal length, as when markup is blanked."""
        return Passage(text, self._parts)

    def respelled(self, word: str) -> Passage:
        """A misread word as the word it stands for. It is still quoted as the source has it."""
        whole = len(self._parts) == 1 or all(len(word) != len(s.quote) for s in self.spans)
        return Passage(word, tuple((0, len(word), s) for s in self.spans)) if whole else self

    def after(self, lead: str) -> Passage:
        """With words of ours before it, which are shown but never quoted."""
        if not self.text:
            return self
        shifted = tuple((at + len(lead), to + len(lead), span) for at, to, span in self._parts)
        return Passage(lead + self.text, shifted)

    def strip(self, characters: str = " ") -> Passage:
        return self.cut_and_strip(0, None, characters)

    def cut_and_strip(self, start: int, end: int | None, characters: str = " ") -> Passage:
        text = self.text[start:end]
        kept = text.lstrip(characters)
        start += len(text) - len(kept)
        return self.cut(start, start + len(kept.rstrip(characters)))

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(map(_SPAN, self._parts))

    @property
    def is_decided(self) -> bool:
        return not all(map(_FILE, self.spans))

    @property
    def printed(self) -> str:
        """The source's own characters, with each run of white space as one space."""
        pieces, position = [], 0
        for at, to, span in self._parts:
            pieces += [self.text[position:at], span.quote]
            position = to
        return " ".join("".join(pieces).split())

    @property
    def place(self) -> str:
        """Where a person would look for this text."""
        if not self._parts:
            return "an empty field"
        span = self._parts[0][2]
        if self.is_decided:
            return "as decided"
        if span.cell is None:
            return f"line {span.line}"
        return f"cell {span.cell}" + (f" of sheet {span.sheet}" if span.sheet else "")

    def quoted(self, limit: int = 120) -> str:
        printed = self.printed
        return f'"{printed}"' if len(printed) <= limit else f'"{printed[:limit]}..."'


EMPTY = Passage("", ())


def file_name(path: str) -> str:
    """A client should not see the examiner's folders. Windows paths split on either slash."""
    name = path.replace("\\", "/").rstrip("/").rsplit("/", 1)[-1]
    return storable(name)
