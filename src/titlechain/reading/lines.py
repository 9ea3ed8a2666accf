"""Lines of text, without the page furniture that a printer put between them."""

import re
from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter

from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Source
from titlechain.grammar.sentences import Region
from titlechain.reading.cells import SOFT_HYPHEN, without_soft_hyphens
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
# Word's and other programs' own line breaks, which an editor does not count as lines.
_UP_TO_A_BREAK = re.compile(r"(?!\Z)([^\v\x85\u2028\u2029]*).?")
_QUOTED = pattern(r"(?:> ?)+", re.NOFLAG)
_BARE_NUMBER = pattern(r"\s*\d{1,3}\s*", re.NOFLAG)
_MID_SENTENCE = pattern(r"(?:,|\b(?:[A-Z]\.|and|of|the|to|from|in|as|at|dated|recorded|Book|Page|Vol\.|Pg\.))\s*$", re.NOFLAG)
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
    return _single_spaced(_without_furniture(_unquoted(lines), raws))


def is_only_a_page_mark(text: str) -> bool:
    mark = _PAGE_MARK.search(text) if len(text) < 40 else None
    return bool(mark and is_blank(text[: mark.start()] + text[mark.end() :]))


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


def _single_spaced(lines: list[Line]) -> list[Line]:
    """In double-spaced text, one blank line parts nothing and three part paragraphs."""
    if any(not (one.blank or other.blank) for one, other in pairwise(lines)):
        return lines
    gaps = Counter(len(list(run)) for blank, run in groupby(lines, attrgetter("blank")) if blank)
    if not 1 < gaps[3] < gaps[1] or any(len(line.shape) > _LONGEST_TYPED_LINE for line in lines):
        return lines
    return [lines[0], *(line for above, line in pairwise(lines) if above.blank)]


def _without_furniture(lines: list[Line], raw: list[str]) -> list[Line]:
    feeds = [n for n, text in enumerate(raw) if "\f" in text]
    marks = {n for n, line in enumerate(lines) if _is_page_mark(lines, n)}
    marks |= _page_numbers(lines, feeds) | _running_heads(lines, feeds)
    turns = marks.union(feeds)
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
    turned = False
    for number, line in enumerate(lines):
        shape = shapes[number]
        running = shape in top or (
            1 < counts[shape] == near_counts[shape] >= len(turns) / 2
            and ":" not in line.shape
            and len(line.chunks()) == 1
            and line.indent > 8
        )
        repeated = number in near and len(shape) > 8 and running and number > first_entry
        turned = turned or number in turns
        if number in marks and number < first_entry and (mark := _PAGE_MARK.search(line.shape)):
            kept.append(line.erased(*mark.span()))
        elif number not in marks and not repeated:
            if turned and not line.blank:
                _close_up(kept, line)
                turned = False
            kept.append(line)
    return kept


def _close_up(kept: list[Line], following: Line) -> None:
    """The margins of two pages are no gap, where a sentence runs from one to the other."""
    last = next((n for n in reversed(range(len(kept))) if not kept[n].blank), None)
    if last is not None and (
        _MID_SENTENCE.search(kept[last].shape[-20:])
        or re.match(r"\s*[a-z]{2}", following.shape)
        or re.search(r"\b[a-z]+\s*$", kept[last].shape[-20:]) and ":" not in kept[last].shape and len(kept[last].chunks()) == 1 and len(kept[last].shape) > 55
    ):
        del kept[last + 1 :]


def _page_numbers(lines: list[Line], feeds: list[int]) -> set[int]:
    """A figure set apart at the foot or head of a page, which is that page's number."""
    return {
        n
        for page, feed in enumerate(feeds, 1)
        for n in range(max(1, feed - 3), min(len(lines) - 1, feed + 3))
        if _BARE_NUMBER.fullmatch(lines[n].shape)
        and int(lines[n].shape) == page + (n >= feed)
        and lines[n].indent > 12
    }


def _running_heads(lines: list[Line], feeds: list[int]) -> set[int]:
    """Lines that open every later page, and stand nowhere else below the first page's top."""
    heads: set[int] = set()
    tops = [feed for feed in feeds if feed < len(lines) - 2]
    for offset in range(4 if len(tops) > 1 else 0):
        places = {top + offset for top in tops if top + offset < len(lines)}
        texts = {lines[n].shape.strip() for n in places}
        elsewhere = (line for n, line in enumerate(lines) if n > 8 and n not in places)
        if len(texts) > 1 or _OWN_PAGE.search(text := texts.pop()):
            break
        if text and any(line.shape.strip() == text for line in elsewhere):
            break
        heads |= places if text and re.fullmatch(r"[^:]*|.*\d.*", text) and len(text) > 8 else set()
    return heads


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
