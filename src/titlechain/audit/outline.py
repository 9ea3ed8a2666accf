"""A document as sections of statements: its sentences, headings and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from titlechain.audit.amounts import Amount, amounts_in
from titlechain.audit.terms import Terms, cue, terms_of
from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Source
from titlechain.evidence.text_blocks import BlockKind, TextBlock
from titlechain.grammar.sentences import sentences
from titlechain.headings.markup import LITERAL, outline_levels
from titlechain.reading.text_blocks import blocks_of

ITEM = re.compile(r"(?:[-*•o+▪◦–]|\(?(?:\d{1,2}|[A-Za-z]|[ivx]{1,4})[.)]) +")
_LABEL = re.compile(
    r"""(?x)(?:(?P<kind>(?i:section|article|chapter|part|appendix|annex|exhibit|schedule"
    r"|attachment))
      \ +(?P<named>\d+(?:\.\d+)*|(?:[IVX]+|[A-Z])(?:[.-]\d+)*)\b
    | §?\ ?(?P<number>\d{1,2}(?:\.\d+)*|[A-Z](?:\.\d+)+|[IVX]+(?=\.)|[A-Z](?=\.)))
    (?:[.:)]|\ -+|\b)(?:\ +|$)"""
)
_MARKUP = re.compile(r"[*`]|(?<![^\W_])_+|_+(?![^\W_])|\]\([^)\s]*\)")
_CONTENTS = re.compile(r"(?:\. ?){4,} *\d+")
_NOTATION = re.compile(r"::=|[{}\\]|\d\.\.\d|\w=\w|<https?:|^[CS]: |\w\(\d+\)|[-+]{4}")
_APPARATUS = re.compile(r"(?i)^(?:\w+ )?references$|bibliography|authors?'? address")
_NO_INITIAL = re.compile(
    r"(?:(?<=\d )|(?<=°)|(?<=Appendix )|(?<=Exhibit )|(?<=Series ))[A-Za-z](?=\. [A-Z])"
)
_LONGEST_STATEMENT = 1500  # characters; anything longer is no sentence


class Role(Enum):
    """What a statement is worth when two disagree, the weakest first."""

    BODY = 0
    LOG = 1
    AUTHORITY = 2


@dataclass(eq=False)
class Section:
    title: str
    position: int
    depth: int = 0
    kind: str = ""  # "appendix", where the heading says so
    number: str = ""
    parent: "Section | None" = None
    heading: "Statement | None" = None
    statements: list["Statement"] = field(default_factory=list)

    @property
    def lineage(self) -> list["Section"]:
        return [self, *(self.parent.lineage if self.parent else ())]

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.kind.title(), self.number, self.title)))

    @cached_property
    def is_a_log(self) -> bool:
        return any(cue("log_headings").search(one.title) for one in self.lineage)


@dataclass(eq=False)
class Statement:
    """`text` has its markup blanked, and the offsets of `passage`."""

    passage: Passage
    text: str
    block: TextBlock
    paragraph: int
    section: Section
    position: int
    document: "Outline"

    @property
    def is_a_row(self) -> bool:
        return self.block.kind is BlockKind.ROW

    @property
    def is_prose(self) -> bool:
        return self.block.kind is BlockKind.PARAGRAPH

    @cached_property
    def role(self) -> Role:
        logged = self.document.role is Role.BODY and self.section.is_a_log
        return Role.LOG if logged else self.document.role

    @cached_property
    def words(self) -> str:
        """For patterns that need no offsets."""
        return " ".join(self.text.split())

    @cached_property
    def unnumbered(self) -> str:
        """Its words, without the bullet or the paragraph number that opens them."""
        text = (
            ITEM.sub("", self.words, 1)
            if self.marker and self.words.startswith(self.marker)
            else self.words
        )
        return re.sub(r"^\d+(?:\.\d+)+\.? (?=[A-Z\"(])", "", text)

    @cached_property
    def amounts(self) -> tuple[Amount, ...]:
        return amounts_in(self.words)

    @property
    def terms(self) -> Terms:
        return terms_of(self.words)

    @cached_property
    def is_in_words(self) -> bool:
        """Not a line of code, a protocol's trace or an entry in a bibliography."""
        text = self.words
        if _NOTATION.search(text) or _APPARATUS.search(self.section.title):
            return False
        letters = [character for character in text if character.isalpha()]
        return self.is_a_row or sum(map(str.islower, letters)) * 2 > len(letters) or len(text) < 25

    @cached_property
    def cells(self) -> list[str]:
        return [" ".join(_unmarked(cell.text).split()) for cell in self.block.cells]

    @cached_property
    def marker(self) -> str:
        """The bullet or number of the list item that it is in."""
        found = ITEM.match(self.block.passage.text) if not self.is_a_row else None
        return found[0].strip() if found else ""

    def is_near(self, other: "Statement") -> bool:
        """Near enough that the writer had both in view."""
        return self.section is other.section and abs(self.paragraph - other.paragraph) < 3

    def neighbour(self, by: int) -> "Statement | None":
        at, statements = self.position + by, self.document.statements
        return statements[at] if 0 <= at < len(statements) else None


class Outline:
    """`is_a_record` is true of a deed or a runsheet, whose entries are each a thing apart."""

    def __init__(self, source: Source, role: Role = Role.BODY, is_a_record: bool = False) -> None:
        self.source, self.file, self.role, self.is_a_record = source, source.file, role, is_a_record
        self.sections = [Section("", 0)]
        self.statements: list[Statement] = []
        lines = source.as_document().lines
        self.lines = {line.number: line for line in lines}
        self._levels = outline_levels(lines)
        for paragraph, block in enumerate(blocks_of(source)):
            if block.passage and not self._is_code_or_contents(block):
                self._add(block, paragraph)
        if role is Role.BODY and cue("log_headings").fullmatch(_stem_of(self.file)):
            self.role = Role.LOG

    @cached_property
    def title(self) -> str:
        first = self.statements[0].words if self.statements else ""
        return first if len(first.split()) < 20 else ""

    @cached_property
    def is_a_specification(self) -> bool:
        """Its figures are mostly examples and codes, and what it rejects is bad input."""
        normative = re.compile(r"\b(?:MUST|SHOULD|SHALL|MAY)\b|\[RFC ?\d+\]")
        return sum(bool(normative.search(one.words)) for one in self.statements) > 12

    @cached_property
    def paragraphs(self) -> dict[int, list[Statement]]:
        grouped: dict[int, list[Statement]] = {}
        for statement in self.statements:
            grouped.setdefault(statement.paragraph, []).append(statement)
        return grouped

    def holding(self, span: Span) -> Statement | None:
        """The statement in which a span of this source begins."""
        on_the_line = self._by_line.get((span.sheet, span.line), [])
        begun = [one for start, one in on_the_line if start <= span.start] or [
            one for _, one in on_the_line
        ]
        return begun[-1] if begun else None

    @cached_property
    def _by_line(self) -> dict[tuple[str | None, int], list[tuple[int, Statement]]]:
        index: dict[tuple[str | None, int], list[tuple[int, Statement]]] = {}
        for statement in self.statements:
            for span in statement.passage.spans:
                index.setdefault((span.sheet, span.line), []).append((span.start, statement))
        return index

    def _is_code_or_contents(self, block: TextBlock) -> bool:
        first = block.passage.spans[0].line
        literal = self._levels.get(first) == LITERAL and block.kind is not BlockKind.ROW
        return literal or bool(_CONTENTS.search(block.passage.text))

    def _add(self, block: TextBlock, paragraph: int) -> None:
        text = _unmarked(block.passage.text)
        if self._is_a_heading(block, text.strip()):
            block = TextBlock(BlockKind.HEADING, block.passage)
            self._open(block, " ".join(text.split()))
        elif block.kind is BlockKind.HEADING:
            block = TextBlock(BlockKind.PARAGRAPH, block.passage)
        section = self.sections[-1]
        whole = block.kind is not BlockKind.PARAGRAPH
        for start, end in [(0, len(text))] if whole else _sentences(text):
            passage = block.passage.cut(start, end).strip()
            if any(map(str.isalnum, passage.text)):
                place = (paragraph, section, len(self.statements), self)
                self.statements.append(Statement(passage, text[start:end], block, *place))
                section.statements.append(self.statements[-1])
        if block.kind is BlockKind.HEADING and section.statements:
            section.heading = section.statements[0]

    def _is_a_heading(self, block: TextBlock, text: str) -> bool:
        first = block.passage.spans[0].line
        if block.kind is BlockKind.ROW or first in self._levels:
            return block.kind is BlockKind.HEADING
        line, label = self.lines.get(first), _LABEL.match(text)
        if re.match(r"[-*•+] ", block.passage.text) or (line and "List" in line.style):
            return False
        indented = line and line.box is None and line.text.startswith("   ")
        if label and (label["number"] or "").isdigit() and (self._marks_its_headings or indented):
            return False
        if block.kind is BlockKind.HEADING:
            return not re.search(r"[$€£%]", text)
        short = len(text.split()) < 13 and text[-1:] not in ".,;:" and text[:1].isalnum()
        named = label and text[label.end() : label.end() + 1].isupper()
        return short and bool(
            (line and line.bold and ": " not in text)
            or cue("log_headings").fullmatch(text)
            or (named and label and (label["kind"] or self._comes_next(label["number"])))
        )

    @cached_property
    def _marks_its_headings(self) -> bool:
        return sum(level > 0 for level in self._levels.values()) > 2

    def _comes_next(self, number: str) -> bool:
        """A numbered line in sentence case is a heading if it continues the headings' numbers."""
        if "." in number:
            return True
        last = next((s.number for s in reversed(self.sections) if s.number[:1].isdigit()), "0")
        previous = self.statements[-1] if self.statements else None
        listed = previous and previous.is_prose and previous.marker.rstrip(".)").isdigit()
        led = previous and previous.words.endswith(":")
        expected = int(last.split(".")[0]) + 1
        continues = listed and previous and previous.marker[:-1] == str(expected - 1)
        return number == str(expected) and not continues and not led

    def _open(self, block: TextBlock, text: str) -> None:
        label = _LABEL.match(text)
        number = (label["named"] or label["number"]) if label else ""
        kind = (label["kind"] or "").lower() if label else ""
        declared = self._levels.get(block.passage.spans[0].line)
        numbered = next((one for one in self.sections[-1].lineage if one.number), None)
        if declared is not None:
            depth = declared
        elif number:
            lettered = not kind and re.fullmatch("[A-H]", number)
            depth = 1 + number.count(".") + bool(lettered)
        else:
            apart = text.isupper() or cue("log_headings").search(text)
            depth = numbered.depth + 1 if numbered and not apart else 1
        parent = next((one for one in self.sections[-1].lineage if one.depth < depth), None)
        title = text[label.end() :] if label else text
        self.sections.append(Section(title, len(self.sections), depth, kind, number, parent))


def _stem_of(file: str) -> str:
    return re.sub(r"[-_]", " ", re.split(r"[/\\]", file)[-1].rsplit(".", 1)[0])


def _unmarked(text: str) -> str:
    return _MARKUP.sub(
        lambda match: " " * len(match[0]), re.sub(r"(?<=\d) \* (?=[\d$])", " × ", text)
    )


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    """A list's number, or a label such as "Table 2.", stays with the sentence that it opens."""
    begun: int | None = None
    for start, end in sentences(_NO_INITIAL.sub("0", re.sub(r"[$€£§]", "S", text))):
        begun = start if begun is None else begun
        if not re.fullmatch(r"\W*(?:[A-Za-z]+ (?:No\. )?)?#?[\w.]{1,5}\.\s*", text[begun:end]) or (
            end == len(text) or begun
        ):
            for at in range(begun, end, _LONGEST_STATEMENT):
                yield at, min(end, at + _LONGEST_STATEMENT)
            begun = None
