"""A record as it is put to a model: its lines, the rules' entries among them, and its portions."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from titlechain.evidence.source import Source
from titlechain.reading.drafts import Outline
from titlechain.reading.proposals.numbered import NumberedLines
from titlechain.record.instruments import Entry, Record

MOST_ENTRIES, MOST_CHARACTERS = 15, 16_000
_LONGEST_HEADER = 40  # lines repeated with each portion
_STARTS_AN_ENTRY = re.compile(r"(?i)\W*(?:(?:entry|item|no\.?) *E?\d|\d{1,4}[.)] )")


class Block(NamedTuple):
    """Lines that are sent together. `position` is that of the rules' entry, if they read one."""

    lines: tuple[int, ...]
    position: int | None = None


class Portion(NamedTuple):
    source: NumberedLines
    header: tuple[int, ...]
    blocks: tuple[Block, ...]

    @property
    def lines(self) -> set[int]:
        return {number for block in self.blocks for number in block.lines}

    @property
    def text(self) -> str:
        return self.source.shown({*self.header, *self.lines})

    def halves(self) -> list["Portion"]:
        middle = len(self.blocks) // 2
        parts = (self.blocks[:middle], self.blocks[middle:]) if middle else ()
        return [self._replace(blocks=part) for part in parts]


class Subject:
    """`record` is None when the rules read nothing, and `outline` is None for a stack."""

    def __init__(
        self,
        sources: Sequence[NumberedLines],
        record: Record | None,
        outline: Outline | None,
        shares_its_source: bool = False,
    ) -> None:
        self.sources = {source.file: source for source in sources}
        self.record, self.outline = record, outline
        self.entries: list[Entry] = record.entries if record else []
        self.own_lines: dict[str, dict[int, set[int]]] = {}
        self._wholes: list[Portion] = []
        for source in sources:
            own = {
                n: lines for n in range(len(self.entries)) if (lines := self._read_from(n, source))
            }
            whole = self._of_a_part(source, own) if shares_its_source else self._whole(source, own)
            if outline is None:  # all of a deed is its own, and not only the words that were used
                own = {b.position: set(b.lines) for b in whole.blocks if b.position is not None}
            self.own_lines[source.file] = own
            self._wholes.append(whole)

    @classmethod
    def of_lists(cls, source: Source, lists: Sequence[tuple[Outline, Record]]) -> list["Subject"]:
        lines = NumberedLines(source)
        return [cls([lines], record, outline, len(lists) > 1) for outline, record in lists]

    def portions(self, only: Collection[str] | None = None) -> Iterator[Portion]:
        """`only` limits them to the entries with those ids."""
        for whole in self._wholes:
            blocks: list[Block] = []
            size = 0
            for block in whole.blocks:
                entry = None if block.position is None else self.entries[block.position].id
                if only is not None and entry not in only:
                    continue
                length = sum(len(whole.source.texts[number - 1]) for number in block.lines)
                if blocks and (len(blocks) == MOST_ENTRIES or size + length > MOST_CHARACTERS):
                    yield whole._replace(blocks=tuple(blocks))
                    blocks, size = [], 0
                blocks.append(block)
                size += length
            if blocks:
                yield whole._replace(blocks=tuple(blocks))

    def _read_from(self, position: int, source: NumberedLines) -> set[int]:
        spans = [span for found in self.entries[position].evidence.values() for span in found]
        spans += self.outline.drafts[position].whole.spans if self.outline else ()
        return {number for number in source.numbers(spans) if 0 < number <= len(source)}

    def _whole(self, source: NumberedLines, own: dict[int, set[int]]) -> Portion:
        if not own:
            return _unread(source)
        starts = sorted((min(lines), position) for position, lines in own.items())
        first = starts[0][0] if self.outline else 1
        header = tuple(range(1, min(first, _LONGEST_HEADER + 1)))
        edges = [len(header) + 1, *(start for start, _ in starts[1:]), len(source) + 1]
        blocks = (
            Block(tuple(sorted({*range(*edge), *own[position]})), position)
            for edge, (_, position) in zip(pairwise(edges), starts, strict=True)
        )
        return Portion(source, header, tuple(blocks))

    def _of_a_part(self, source: NumberedLines, own: dict[int, set[int]]) -> Portion:
        outline = self.outline or Outline()
        above = source.numbers(s for row in outline.header for cell in row for s in cell.spans)
        headings = (
            [max(above, default=0) + 1] if own and max(above, default=0) < len(source) else []
        )
        notes = sorted(source.numbers(span for note in outline.notes for span in note.spans))
        blocks = [Block(tuple(sorted(lines)), position) for position, lines in own.items()]
        header = (*sorted(above)[:_LONGEST_HEADER], *headings)
        return Portion(source, header, (*blocks, *([Block(tuple(notes))] if notes else ())))


def _unread(source: NumberedLines) -> Portion:
    """With no entries to go by: at blank lines and numbers, or failing those at every line."""
    numbers = [n for n, text in enumerate(source.texts, 1) if text.strip()]
    starts = [
        n
        for n in numbers
        if n == numbers[0]
        or not source.texts[n - 2].strip()
        or _STARTS_AN_ENTRY.match(source.texts[n - 1])
    ]
    starts = numbers if len(starts) * _LONGEST_HEADER < len(numbers) else starts
    blocks = [Block(tuple(range(*edge))) for edge in pairwise([*starts, len(source) + 1])]
    header = blocks[0].lines[:_LONGEST_HEADER] if len(blocks) > 1 else ()
    return Portion(source, header, tuple(blocks))
