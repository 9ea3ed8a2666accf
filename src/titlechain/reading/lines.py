"""Lines of text, as they were before a printer, a mail program or a clipboard had them."""

import re
from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter

from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Source
from titlechain.grammar.sentences import Region
from titlechain.reading.cells import SOFT_HYPHEN, without_soft_hyphens
from titlechain.reading.drafts import Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.page_furniture import without_furniture
from titlechain.values.patterns import pattern

_WRITING = pattern(r"[^\s\-=_*~#+.|─━═│┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬]", re.NOFLAG)
_EMPHASIS = pattern(
    r"\*\*|(?<![\w_])_(?=[^\W_])|(?<=[^\W_]|[.,])_(?![\w_])|^\s*[|│║](?=\s)|(?<=\s)[|│║]\s*$"
    r"|(?<=\s\s)[)}\]§|│](?=\s|$)|(?<=\s)[)}](?=\s\s)|(?i:(?<![\w-])-+ ?(?=to ?-)"
    r"|(?:(?<=-to)|(?<=- to)) ?-+(?![\w-]))",
    re.NOFLAG,
)
_MAY_BE_MARKUP = pattern(r"[-*_|│║)}\]§](?:(?<!-)|(?<=[oO]-)|(?<=[oO] -))", re.NOFLAG)
# Word's and other programs' own line breaks, which an editor does not count as lines.
_UP_TO_A_BREAK = re.compile(r"(?!\Z)([^\v\x85\u2028\u2029]*).?")
_QUOTED = pattern(r"(?:> ?)+", re.NOFLAG)
_A_SIDE_AND_ONE_SPACE = pattern(r" ?Grant(?:or|ee) (?=[A-Z])", re.NOFLAG)
_LEADING_WORDS = pattern(r" ?([A-Z][a-z]+)( [a-z]+)? (?=\S)", re.NOFLAG)
_A_DATES_LABEL = pattern(r" (Recorded|Executed|Dated|Filed) ", re.NOFLAG)
_LONGEST_TYPED_LINE = 110
_CHUNK = re.compile(r"[^ \t]+(?: [^ \t]+)*")


class Line:
    """`shape` is the passage's text with its tabs, for finding gaps and columns."""

    __slots__ = ("_chunks", "blank", "passage", "shape")

    def __init__(self, passage: Passage, shape: str) -> None:
        self.passage, self.shape = passage, shape
        self.blank = is_blank(shape)
        self._chunks: tuple[Region, ...] | None = None

    @property
    def indent(self) -> int:
        return self.column(len(self.shape) - len(self.shape.lstrip()))

    def column(self, offset: int) -> int:
        return len(self.shape[:offset].expandtabs())

    def chunks(self) -> tuple[Region, ...]:
        """The stretches between gaps of two spaces or a tab."""
        if self._chunks is None:
            self._chunks = tuple(map(re.Match.span, _CHUNK.finditer(self.shape)))
        return self._chunks

    def erased(self, start: int, end: int) -> "Line":
        """The same line with a stretch turned to spaces, so that the rest keeps its columns."""
        gone = self.shape[start:end]
        spaces = re.sub(r"[^\t]", " ", gone) if "\t" in gone else " " * len(gone)
        shape = self.shape[:start] + spaces + self.shape[end:]
        return Line(self.passage.reading_as(shape.replace("\t", " ")), shape)


def is_blank(shape: str) -> bool:
    """Nothing but space, or a rule."""
    return not _WRITING.search(shape)


def source_lines(source: Source) -> list[Line]:
    lines, raws, page = [], [], 1
    for number, raw in enumerate(source.lines, 1):
        page += raw.count("\f")
        if raw.isascii() and "\v" not in raw:
            lines.append(typed_line(Passage.of(Span(source.file, page, number, raw, 0)), raw))
            raws.append(raw)
            continue
        for part in _UP_TO_A_BREAK.finditer(raw):
            passage = Passage.of(Span(source.file, page, number, part[1], part.start()))
            plain = without_soft_hyphens(passage)
            lines.append(typed_line(plain, part[1].replace(SOFT_HYPHEN, "")))
            raws.append(part[1])
    if _is_double_spaced(lines):
        kept = [n for n, raw in enumerate(raws) if not n or lines[n - 1].blank or "\f" in raw]
        lines, raws = [lines[n] for n in kept], [raws[n] for n in kept]
    return _with_gaps(without_furniture(_unquoted(lines), raws))


def typed_line(passage: Passage, raw: str = "") -> Line:
    """With markup blanked. `raw` shows where the passage's spaces were tabs."""
    shape = passage.text
    if "\t" in raw:
        shape = "".join(
            "\t" if printed == "\t" else plain
            for printed, plain in zip(raw.ljust(len(shape)), shape, strict=True)
        )
    line = Line(passage, shape)
    for match in _EMPHASIS.finditer(shape) if _MAY_BE_MARKUP.search(shape) else ():
        line = line.erased(*match.span())
    return line


def _unquoted(lines: list[Line]) -> list[Line]:
    """Without the marks that a mail program puts before each line of a reply."""
    if sum(line.shape.startswith(">") for line in lines) * 2 <= len(lines):
        return lines
    marks = (_QUOTED.match(line.shape) for line in lines)
    return [
        Line(line.passage.cut(mark.end()), line.shape[mark.end() :]) if mark else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def _is_double_spaced(lines: list[Line]) -> bool:
    """Then one blank line parts nothing, and three part paragraphs."""
    if any(not (one.blank or other.blank) for one, other in pairwise(lines)):
        return False
    gaps = Counter(len(list(run)) for blank, run in groupby(lines, attrgetter("blank")) if blank)
    return 1 < gaps[3] < gaps[1] and all(len(line.shape) <= _LONGEST_TYPED_LINE for line in lines)


def _with_gaps(lines: list[Line]) -> list[Line]:
    """Text copied from a page has one space where a gap parted each label from its value."""
    sides = (line.shape.split()[0] for line in lines if _A_SIDE_AND_ONE_SPACE.match(line.shape))
    counts = Counter(sides)
    if len(counts) < 2 or min(counts.values()) < 2 or any(len(x.chunks()) > 1 for x in lines):
        return lines
    names = FieldNames({})
    return [Line(line.passage, _gapped(line.shape, names)) for line in lines]


def _gapped(shape: str, names: FieldNames) -> str:
    words = _LEADING_WORDS.match(shape)
    ends = (words.end(n) for n in (2, 1) if words[n]) if words else ()
    end = next((end for end in ends if names.listed(shape[:end].strip())), None)
    if end is None:
        return shape
    value = shape[end + 1 :]
    if names.listed(shape[:end].strip()) is not Field.REMARKS:
        value = _A_DATES_LABEL.sub(r"\t\1\t", value)
    return f"{shape[:end]}\t{value}"
