"""The items that a sentence or a heading introduces, and counts that are said to match them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.amounts import COUNT, Amount
from titlechain.audit.outline import ITEM, Section, Statement
from titlechain.audit.propositions import without_reasons
from titlechain.audit.terms import Part, stem, terms_of, tokens
from titlechain.values.numbers import CARDINALS, ORDINALS

_ANNOUNCES = re.compile(r"(?i):$|\b(?:following|below|as follows|these|there (?:are|were))\b")
_SOME_OF = re.compile(
    r"(?i)\b(?:including|such as|for example|for instance|e\.g|among (?:them|others)|of which"
    r"|notably|etc|most important|largest|chief)\b"
)
_NOT_THE_LIST = re.compile(
    r"(?i)\b(?:of(?: the| these| our| its)?|than|least|most|to|or|first|last|top|next|past|other"
    r"|every|over|across|within|for|from|between|per|than the) $"
)
_LEADS = re.compile(r"(?i)\b(?:of|across|for|from|to) (?:the |these )?$")
_ORDINAL = re.compile(
    r"(?i)\W*(?:the |and )?(first|second|third|fourth|fifth|sixth|seventh|finally|lastly)"
    r"(?:ly)?\b(?!-)"
)
_LARGEST_COUNT = 30


class Count(NamedTuple):
    statement: Statement
    amount: Amount
    noun: str
    items: list[Statement]
    found: int


def _style(statement: Statement) -> tuple[str, float]:
    span = statement.block.passage.spans[0]
    line = statement.document.lines.get(span.line)
    shape = re.sub(
        r"\d+", "1", re.sub(r"[a-z]+(?=[.)])", "a", re.sub(r"[A-Z]", "A", statement.marker))
    )
    nested = line and re.search(r"\d$", line.style)
    indent = round(line.box.left / 8) if line and line.box else span.start
    return shape, indent + (10 if nested else 0)


def items_after(lead: Statement) -> list[Statement]:
    """The first sentence of each item of the list that follows, without nested items."""
    first = lead.neighbour(1)
    if not first or not first.marker or first.paragraph == lead.paragraph:
        return []
    shape, indent = _style(first)
    if lead.marker and lead.is_prose and _style(lead) == (shape, indent):
        return []
    items: list[Statement] = []
    one: Statement | None = first
    while one and (one.section is first.section or one.marker):
        own_shape, own_indent = _style(one)
        if one.paragraph != (items[-1].paragraph if items else -1):
            if own_shape == shape and abs(own_indent - indent) < 2:
                if items and one.marker == first.marker and shape != first.marker:
                    break  # the numbering starts again
                items.append(one)
            elif (
                own_indent <= indent
                and not (one.marker and shape != first.marker)
                and not _resumes(one, items)
            ):
                break
        one = one.neighbour(1)
    return items


def _resumes(statement: Statement, items: list[Statement]) -> bool:
    """A numbered list may have paragraphs between its items."""
    number = items[-1].marker.strip("(.)")
    wanted = items[-1].marker.replace(number, str(int(number) + 1)) if number.isdigit() else None
    later = (statement.neighbour(n) for n in range(1, 15))
    marked = next((one for one in later if one and one.marker), None)
    return bool(marked and marked.marker == wanted and marked.section is statement.section)


def counted_nouns(statement: Statement) -> Iterator[tuple[Amount, str, int]]:
    """Each small count with its plural noun, and where that ends."""
    text = statement.words
    for amount in statement.amounts:
        if amount.unit != COUNT or amount.low != amount.high or amount.qualifier or amount.per:
            continue
        if statement.section.heading is statement and amount.text == statement.section.number:
            continue
        within = re.search(r"[a-z,] $" if statement.is_prose else ", $", text[: amount.start])
        if within and amount.text.istitle():
            continue  # a name, such as Three Rivers
        if amount.low.denominator > 1 or not 2 <= amount.low <= _LARGEST_COUNT:
            continue
        for token in (
            tokens(text[amount.end : amount.end + 60])[:4]
            if text[amount.end : amount.end + 1] == " "
            else ()
        ):
            plural = re.fullmatch(r"[a-z -]+[^su']s|criteria|people|staff", token.text)
            plural = (
                None
                if text[amount.end + token.start : amount.end + token.end].isupper()
                and not text.isupper()
                else plural
            )
            if token.part in (Part.MARK, Part.PREPOSITION, Part.CONJUNCTION, Part.DETERMINER):
                break
            if plural and token.text not in ("was", "has", "does", "yes", "its", "this"):
                yield amount, token.text, amount.end + token.end
                break


def counts_in(statement: Statement) -> Iterator[Count]:
    text = statement.words
    counts = [
        one
        for one in counted_nouns(statement)
        if not _NOT_THE_LIST.search(text[: one[0].start])
        or ":" in text[one[2] : one[2] + 2]
        or (text.endswith(":") and _LEADS.search(text[: one[0].start]))
    ]
    if statement.is_a_row or _SOME_OF.search(text):
        return
    found: list[Count] = []
    for amount, noun, end in counts:
        if re.search(
            r"(?i)\b(?:one|two|any|each|some) of (?:the |these )?$", text[: amount.start]
        ) and not re.search(r":", text[end:]):
            continue
        following = statement.neighbour(1)
        named = following and re.match(r"(?:They|These) (?:are|were):? (.*, .*)", following.words)
        if inline := _inline(text[end:]):
            found.append(Count(statement, amount, noun, [], inline))
        elif following and named and (inline := _inline(f": {named[1]}")):
            found.append(Count(statement, amount, noun, [following], inline))
        elif items := _introduced(statement, noun, end):
            found.append(Count(statement, amount, noun, items, len(items)))
    # Of two counts in one sentence, the list is that of the one that fits.
    yield from [one for one in found if one.found == one.amount.low][:1] or found[-1:]


def _inline(rest: str) -> int:
    """How many things a colon, a dash or a bracket lists."""
    if "[" in rest:
        return 0
    rest = re.sub(
        r"(?<= and )([^,]+), (?:which|who|all of|each of)\b.*", r"\1", without_reasons(rest)
    )
    if apposed := re.match(
        r", ((?:[A-Z][\w.]*(?: [A-Z][\w.]*)*,? ){2,}and [A-Z][\w. ]*?)(?:,|\.?$)", rest
    ):
        rest = f": {apposed[1]}"
    listed = re.match(
        r"(?:[\w' -]{0,50}?:| ?-+ |--|,? namely,?|(?: \w+){0,3} (?:are|were|will be) (?=[A-Z]"
        r"|the ))(.+?)"
        r"(?: -+ |--|\.?$)| \(([^()]+)\)",
        rest,
    )
    if not listed:
        return 0
    text = listed[1] or listed[2]
    if len(marked := re.findall(r"\((?:\d|[a-h]|[ivx]+)\)", text)) > 1:
        return len(marked)
    text = re.sub(r"\([^()]*\)|\"[^\"]*\"|(?<=\d),(?=\d)", "x", text)
    pieces = [piece.strip() for piece in text.split(";" if ";" in text else ",")]
    if (
        any(
            re.match(r"(?:which|who|where|with|each|all|both|but|so|\w+ing)\b(?! and|$)", p)
            for p in pieces[1:]
        )
        and ";" not in text
    ):
        return 0
    if any(len(piece.split()) > 22 for piece in pieces):
        return 0  # too long to tell where one item ends
    if re.match(r"(?i)first\b", pieces[0]) or (";" in text and text.count(":")):
        return 0
    closed = re.match(r"(?:and|or) ", pieces[-1])
    joins = len(re.findall(r" (?:and|or) ", pieces[-1]))
    if any(re.match(r"(?:and|or) ", piece) for piece in pieces[1:-1]) or len(pieces) < 2:
        return 0
    every = re.split(r", (?:and )?| and ", text)
    sizes = [re.match(r"(an?|one|two|three|four|five|six) ", piece.strip()) for piece in every]
    if all(sizes) and sum(one[1] not in ("a", "an") for one in sizes if one) == 1:
        return sum(int(CARDINALS.get(one[1], 1)) for one in sizes if one)
    if any(re.match(r"(?:\d|one|two|three|four|five|six)\w* ", piece) for piece in pieces):
        return 0  # a breakdown, which is added up instead
    if ";" in text or closed:
        return len(pieces)
    return len(pieces) + 1 if joins == 1 else len(pieces) if not joins and len(pieces) > 2 else 0


def _introduced(statement: Statement, noun: str, end: int) -> list[Statement]:
    text, following = statement.words, statement.neighbour(1)
    if not following:
        return []
    if statement.section.heading is statement:
        lead = following if not following.marker and following.words.endswith(":") else statement
        return _subsections(statement.section) or items_after(lead)
    lead = statement
    if following.paragraph == statement.paragraph and re.fullmatch(
        r"(?i)(?:they|these|each)\b.{0,50}", following.words
    ):
        lead = following
    closes = len(terms_of(text[end:])) < 8
    items = items_after(lead)
    if items and closes and (_ANNOUNCES.search(lead.words) or len(terms_of(text[end:])) < 5):
        nested = any(one.words.endswith(":") for one in items)
        return items if len(items) > 1 and not nested else []
    rows = _rows_after(lead)
    if rows and closes and (stem(noun) in terms_of(rows[0].words) or lead.words.endswith(":")):
        across = stem(noun) not in terms_of(rows[0].cells[0]) and stem(noun) in terms_of(
            rows[0].words
        )
        body = [row for row in rows[1:] if not re.search(r"(?i)total|^all\b|average", row.cells[0])]
        named = stem(noun) in terms_of(" ".join(rows[0].cells[:2]))
        return body if named and not across else []
    return _labelled(statement, noun) or _by_ordinals(statement)


def _rows_after(lead: Statement) -> list[Statement]:
    row = lead.neighbour(1)
    if row and not row.is_a_row and row.words.startswith("Table"):
        row = row.neighbour(1)
    rows: list[Statement] = []
    while row and row.is_a_row and (not rows or row.block.table == rows[0].block.table):
        rows.append(row)
        row = row.neighbour(1)
    return rows


def _subsections(section: Section) -> list[Statement]:
    headings = []
    for later in (
        section.heading.document.sections[section.position + 1 :] if section.heading else ()
    ):
        if section not in later.lineage:
            break
        headings += [later.heading] if later.parent is section and later.heading else []
    return headings if len(headings) > 1 else []


def _labelled(statement: Statement, noun: str) -> list[Statement]:
    """ "three requirements", and then paragraphs that open "Requirement 1" and so on."""
    opens = re.compile(
        rf"(?i)\W*(?:[\d.]+ )?{re.escape(noun[:-3])}\w{{0,3}} (?:No\. ?|#)?(\d+|[A-Z])\b"
    )
    items: dict[str, Statement] = {}
    for later in statement.document.statements[statement.position + 1 : statement.position + 200]:
        if statement.section not in later.section.lineage and not opens.match(later.section.name):
            break
        if found := opens.match(ITEM.sub("", later.words, 1) if later.marker else later.words):
            items.setdefault(found[1], later)
    near = items and next(iter(items.values())).paragraph <= statement.paragraph + 1
    return list(items.values()) if near and len(items) > 1 and next(iter(items)) in "1A" else []


def _by_ordinals(statement: Statement) -> list[Statement]:
    items: list[Statement] = []
    for later in statement.document.statements[statement.position + 1 : statement.position + 40]:
        found = _ORDINAL.match(later.words)
        if later.section is not statement.section or (not items and not found):
            break
        if found:
            if ORDINALS.get(found[1].lower(), len(items) + 1) != len(items) + 1:
                break
            items.append(later)
    following = next((word for word, n in ORDINALS.items() if n == len(items) + 1), "")
    rest = statement.document.statements[statement.position + 1 : statement.position + 60]
    goes_on = any(
        following in one.words.lower() for one in rest if one.section is statement.section
    )
    return items if len(items) > 1 and not goes_on else []
