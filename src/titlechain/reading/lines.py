"""Lines of text, without the page furniture that a printer put between them."""

import re
from collections import Counter

from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Source
from titlechain.grammar.sentences import Region
from titlechain.values.patterns import pattern

_WRITING = pattern(r"[^\s\-=_*~#+.|─━═│┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬]", re.NOFLAG)
_PAGE_MARK = pattern(
    r"""(?:^|\s{2}|^[\W_]+|[-|,(\[] ?)(?:(?:page|sheet|p\.) \d{1,3} (?:of|/) \d{1,3}
      | continued(?: (?:on|from) [\w ]+)?|cont'?d\.?|page break)[\W_]*(?:$|\s{2})
    | ^[\W_]*(?:page|sheet) \d{1,3}[\W_]*$|^\s*- ?\d{1,3} ?-\s*$"""
)
_A_PAGE_WORD = pattern(r"page|sheet|cont|p\.", cues="page|sheet|cont|p.")
_OWN_PAGE = pattern(r"\b(?:book|vol\w*|liber|bk|grant(?:or|ee))\b")
_TRAILING_PAGE = pattern(r"\s{3}(?:page|sheet) \d{1,3}\s*$")
_EMPHASIS = pattern(
    r"\*\*|(?<![\w_])_(?=[^\W_])|(?<=[^\W_]|[.,])_(?![\w_])|^\s*[|│║](?=\s)|(?<=\s)[|│║]\s*$"
    r"|(?<=\s\s)[)}\]§|│](?=\s|$)|(?<=\s)[)}](?=\s\s)|(?i:(?<![\w-])-+ ?(?=to ?-)"
    r"|(?:(?<=-to)|(?<=- to)) ?-+(?![\w-]))",
    re.NOFLAG,
)
_MAY_BE_MARKUP = pattern(r"[-*_|│║)}\]§](?:(?<!-)|(?<=[oO]-)|(?<=[oO] -))", re.NOFLAG)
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
    lines, page = [], 1
    for number, raw in enumerate(source.lines, 1):
        page += raw.count("\f")
        lines.append(typed_line(Passage.of(Span(source.file, page, number, raw, 0)), raw))
    return _without_furniture(lines, source.lines)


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


def _without_furniture(lines: list[Line], raw: tuple[str, ...]) -> list[Line]:
    marks = {n for n, line in enumerate(lines) if _is_page_mark(lines, n)}
    turns = marks | {n for n, text in enumerate(raw) if "\f" in text}
    if not turns:
        return lines
    shapes = [re.sub(r"(?i)page \d+|\W|continued", "", line.shape) for line in lines]
    near = {n for turn in turns for n in range(max(0, turn - 3), min(len(lines), turn + 5))}
    first_entry = next(
        (
            n
            for n, line in enumerate(lines)
            if re.search(r"(?i)\bgrant(?:or|ee)\b|\bfrom\b.*\bto\b", line.shape)
        ),
        0,
    )
    top = set(shapes[: min(first_entry, 8)])
    counts, near_counts = Counter(shapes), Counter(shapes[n] for n in near)
    kept: list[Line] = []
    for number, line in enumerate(lines):
        shape = shapes[number]
        running = shape in top or (
            1 < counts[shape] == near_counts[shape] >= len(turns) / 2
            and ":" not in line.shape
            and len(line.chunks()) == 1
            and line.indent > 8
        )
        repeated = number in near and len(shape) > 8 and running and number > first_entry
        if number in marks and number < first_entry and (mark := _PAGE_MARK.search(line.shape)):
            kept.append(line.erased(*mark.span()))
        elif number not in marks and not repeated:
            kept.append(line)
    return kept


def _is_page_mark(lines: list[Line], number: int) -> bool:
    shape = lines[number].shape
    dashed = shape.lstrip().startswith("-")
    if not (dashed or _A_PAGE_WORD.search(shape)) or _OWN_PAGE.search(shape):
        return False
    if (
        re.fullmatch(r"\s*- ?\d+ ?-\s*", shape)
        and number + 1 < len(lines)
        and not lines[number + 1].blank
    ):
        return False  # it heads an entry
    after_a_book = number and re.search(
        r"(?i)\b(?:book|vol\w*|liber|bk)\W+\w+\W*$", lines[number - 1].shape
    )
    wrapped = (
        number
        and not lines[number - 1].blank
        and lines[number].indent < 20
        and re.fullmatch(r"(?i)\s*page \d+[.,;)]*\s*", shape)
    )
    return (
        bool(_PAGE_MARK.search(shape) or _TRAILING_PAGE.search(shape))
        and not wrapped
        and not (after_a_book and " of " not in shape)
    )
