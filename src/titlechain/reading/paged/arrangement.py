"""A paged source, arranged as tables or as lines of text."""

from collections.abc import Iterable

from msgspec import Struct

from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Passage
from titlechain.reading.columns import Row
from titlechain.reading.lines import Line

Doubt = tuple[str, str, Passage]  # hold code, why, and the words in doubt


class Section(Struct):
    """One table of entries, however many pages it covers. Its rows start with its headings."""

    above: list[Row] = []
    rows: list[Row] = []
    notes: list[Passage] = []


class Arrangement(Struct):
    sections: list[Section] = []
    lines: list[Line] = []  # the whole source, for when no table holds its entries
    turned: list[list[Row]] = []  # a table with an entry in each column, under what precedes it
    running_heads: list[Row] = []
    doubts: list[Doubt] = []
    holds: list[Hold] = []
    footnotes: list[tuple[Passage, Passage]] = []  # the words that call a note, and the note


def as_header(lines: Iterable[Line]) -> list[Row]:
    return [[line.passage] for line in lines]
