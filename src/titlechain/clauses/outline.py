"""A document's sections and sentences, with each list under the words that lead into it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from titlechain.clauses.markers import inline_items, leading_marker, style_of
from titlechain.evidence.passage import Passage
from titlechain.evidence.text_blocks import BlockKind, TextBlock
from titlechain.grammar.sentences import sentences
from titlechain.values.patterns import pattern

_HISTORY = pattern(
    r"""[(\[] ?(?:(?:effective|eff\.|amended|adopted|added|transferred|repealed|renumbered|enacted
      | filed|source|history|formerly|as amended|ord\.|acts? \d|laws \d|p\.a\.|code \d)(?=.*\d{4})
      | \d+ FR \d).*[)\]]\.?$
    | (?:history|source|history note|credits?): .*\d{4}"""
)
_SECTION_NAME = pattern(r"(?:sec(?:tion|\.)|§+|article|rule) ?\d[\w.-]*(?:\s|$)")
_HAS_A_VERB = pattern(
    r"\b(?:shall|must|may|will|should|can|is|are|was|were|has|have|does|do|means?|hereby)\b"
)
_OPENS_A_SENTENCE = pattern(r"(?:the|an?|each|every|any|no|this|all|it|grantors?|less(?:or|ee))\b")
_ITEM_LABEL = pattern(r"(?:tract|parcel|lot|item|unit|exception)s? \w|(?:first|second|third)\b")
_A_CONDITION = pattern(r"(?:if|when|where|unless)\b[^.]*$")
_LONGEST_CAPTION, _SHORTEST_CELL, _DEEPEST = 10, 5, 8


@dataclass
class Provision:
    """A sentence, or the lead-in of a list. `path` is its paragraph, such as ("b", "2")."""

    words: Passage
    path: tuple[str, ...] = ()
    paragraph: int = 0
    items: list["Provision"] = field(default_factory=list)
    whole: Passage | None = None  # the sentence that an inline list was cut from
    then: list["Provision"] = field(default_factory=list)  # an item's further sentences

    @property
    def in_full(self) -> Passage:
        return self.whole or Passage.join((self.words, *(item.in_full for item in self.items)))


@dataclass
class Section:
    heading: Passage | None = None
    blocks: list[Passage] = field(default_factory=list)
    provisions: list[Provision] = field(default_factory=list)
    history: list[Passage] = field(default_factory=list)
    published: list[Passage] = field(default_factory=list)  # every block, heading and all


@dataclass
class _Paragraph:
    style: str
    path: tuple[str, ...]
    number: int
    sentences: list[Passage] = field(default_factory=list)
    children: list["_Paragraph"] = field(default_factory=list)


def sections_of(blocks: Iterable[TextBlock]) -> list[Section]:
    sections = [Section()]
    for block in blocks:
        text = block.passage.text
        named = (
            _SECTION_NAME.match(text) and len(text.split()) < 25 and not _HAS_A_VERB.search(text)
        )
        if named or (block.kind is BlockKind.HEADING and not _HAS_A_VERB.search(text)):
            sections.append(Section(block.passage))
        elif block.kind is BlockKind.ROW:
            sections.append(Section(blocks=_prose_in(block.cells)))
        else:
            if sections[-1].history and not _HISTORY.match(text):
                sections.append(Section())
            words, note = _history_apart(block.passage)
            if sections[-1].blocks and _is_cut_off(sections[-1].blocks[-1].text, words.text):
                words = Passage.join((sections[-1].blocks.pop(), words))
            sections[-1].blocks += [words] if words else []
            sections[-1].history += [note] if note else []
        sections[-1].published.append(block.passage)
    for section in sections:
        section.provisions = list(_provisions(_paragraphs(section.blocks)))
    return [section for section in sections if section.published]


def _prose_in(cells: Iterable[Passage]) -> list[Passage]:
    """A cell that is only a condition governs the next."""
    prose: list[Passage] = []
    for cell in cells:
        if prose and _A_CONDITION.match(prose[-1].text) and "," not in prose[-1].text:
            prose.append(Passage.join((prose.pop(), cell), ", "))
        elif len(cell.text.split()) >= _SHORTEST_CELL or _HAS_A_VERB.search(cell.text):
            prose.append(cell)
    return prose


def _is_cut_off(before: str, after: str) -> bool:
    """A line that was broken short must not part a rule from its condition."""
    last = before[sentences(before)[-1][0] :]
    unclosed = last[-1].isalnum() and not re.search(r"[;,] (?:and|or)$", last)
    return unclosed and bool(_HAS_A_VERB.search(last)) and not leading_marker(after)


def _history_apart(block: Passage) -> tuple[Passage, Passage | None]:
    for start in (0, *(match.end() for match in re.finditer(r"\. +(?=[(\[])", block.text))):
        if _HISTORY.match(block.text, start):
            return block.cut(0, start).strip(), block.cut(start).strip("()[] ")
    return block, None


def _paragraphs(blocks: list[Passage]) -> list[_Paragraph]:
    """Nested by the style of their markers. Paragraphs with none are at the top."""
    top: list[_Paragraph] = []
    stack: list[_Paragraph] = []
    count = 0
    for block in blocks:
        for start, end in _sentence_regions(block.text):
            sentence, marked = block.cut(start, end).strip(), False
            while marker := leading_marker(sentence.text):
                siblings = {one.style: one.path[-1] for one in stack if one.style}
                style = style_of(marker, siblings)
                styles = [one.style for one in stack]
                del stack[styles.index(style) if style in styles else _DEEPEST :]
                count, marked = count + 1, True
                path = (*(stack[-1].path if stack else ()), marker.label)
                opened = _Paragraph(style, path, count)
                (stack[-1].children if stack else top).append(opened)
                stack.append(opened)
                sentence = sentence.cut(marker.end).strip()
            if not marked and not start:
                count += 1
                if _is_an_unmarked_item(stack, sentence):
                    stack[-1].children.append(_Paragraph("", stack[-1].path, count, [sentence]))
                    continue
                top.append(_Paragraph("", (), count))
                stack = [top[-1]]
            stack[-1].sentences += [sentence] if sentence else []
    return top


def _sentence_regions(text: str) -> list[tuple[int, int]]:
    """The full stop of a marker such as "1." ends no sentence."""
    skip = marker.end if (marker := leading_marker(text)) else 0
    found = [(skip + start, skip + end) for start, end in sentences(text[skip:])]
    return [(0, found[0][1]), *found[1:]]


def _is_an_unmarked_item(stack: list[_Paragraph], sentence: Passage) -> bool:
    """A line after a colon, after one that ended in a semicolon, or "Tract 2" after "Tract 1"."""
    if not stack or not stack[-1].sentences or not stack[-1].sentences[-1].text.endswith(":"):
        return False
    earlier = stack[-1].children
    if earlier:
        above = earlier[-1].sentences[0].text
        labelled = _ITEM_LABEL.match(above) and _ITEM_LABEL.match(sentence.text)
        return bool(labelled or re.search(r"[;,](?: and| or)?$", above))
    lead = stack[-1].sentences[-1].text
    return not re.search(r"(?i)presents|witnesseth|whereas", lead[-30:])


def _provisions(paragraphs: list[_Paragraph], listed: bool = False) -> Iterator[Provision]:
    """As the items of a list, each paragraph gives one provision, which carries the rest."""
    for paragraph in paragraphs:
        own = [
            _with_inline_items(sentence, paragraph)
            for sentence in _without_a_caption(paragraph, listed)
        ]
        leads = bool(own and paragraph.children) and not re.search(r"[.?!]\W*$", own[-1].words.text)
        if leads and not own[-1].items:
            own[-1].items = list(_provisions(paragraph.children, listed=True))
        else:
            own += _provisions(paragraph.children)
        if listed and own:
            own[0].then = own[1:]
        yield from own[:1] if listed else own


def _without_a_caption(paragraph: _Paragraph, listed: bool) -> list[Passage]:
    """A run-in heading, as in "(a) Scope. This part applies"."""
    first, *rest = paragraph.sentences or [Passage.join(())]
    caption = (
        (rest or (paragraph.children and first.text[-1:] not in ":-,"))
        and (paragraph.style or len(first.text.split()) < 4 or _SECTION_NAME.match(first.text))
        and len(first.text.split()) <= _LONGEST_CAPTION
        and not _HAS_A_VERB.search(first.text)
        and not (_OPENS_A_SENTENCE.match(first.text) and len(first.text.split()) > 3)
        and not (listed and first.text[:1].islower())
    )
    return rest if caption or not first else [first, *rest]


def _with_inline_items(sentence: Passage, paragraph: _Paragraph, depth: int = 0) -> Provision:
    provision = Provision(sentence, paragraph.path, paragraph.number)
    if depth < _DEEPEST and (items := inline_items(sentence.text)):
        provision.whole, provision.words = sentence, sentence.cut(0, items[0].marker).strip()
        provision.items = [
            _with_inline_items(sentence.cut(item.start, item.end).strip(), paragraph, depth + 1)
            for item in items
        ]
    return provision
