"""Numbered things, such as Invention #3: where each is named, cited or ended."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from titlechain.audit.outline import ITEM, Outline, Statement
from titlechain.audit.tables import Table
from titlechain.audit.terms import alternatives, cue
from titlechain.vocabulary import words

_ID = r"(?:\d{1,3}[A-Za-z]?|[A-Z]|[IVX]{1,4})(?![\w%/]|[.,-]\d)"
_CITED = re.compile(
    rf"(?<![\w-])(?:(?P<kind>(?=[A-Z])(?i:{alternatives(words('audit', 'listed'))})"
    rf"|[A-Z][a-z]+(?=s? #))s? (?:No\. ?|#)?(?P<number>{_ID})|(?P<code>[A-Z]{{1,4}})-?"
    r"(?P<serial>\d{1,3})(?![\w%/-]|\.\d))"
)
_NAME = r"[A-Za-z][\w'&/-]*(?: [\w'&/-]+){0,6}"
_NAMED_AFTER = re.compile(
    rf" ?\((?:the )?\"?({_NAME})\"?\)|, (?:the|our) ({_NAME})(?:,|\.?$)| ?-+ (?:the )?({_NAME}) -"
    rf"|,? \"({_NAME}),?\"| is (?:the|our) ({_NAME})(?:[,.;]|$)"
)
_DECLARED = re.compile(rf"(?: ?[:.]| ?-+) +(?:[Tt]he )?({_NAME})(?:[.,:;(]| [(-]|$)")
_NAMED_BEFORE = re.compile(r"(?:\b[Tt]he|\b[Oo]ur|^) ?((?:[\w'&/-]+ ){1,4})\($")
_ASIDE = re.compile(
    r"(?i)see\b|above|below|if\b|now\b|formerly|in\b|as\b|which|per\b|not\b|continued|optional"
    r"|recommended|preferred|\w+ed\b(?! \w)"
)
_STILL = re.compile(
    r"(?i)\b(?:not|never|if|unless|could|may|might|would|should|until|whether|once"
    r"|when)\b(?: \w+){0,3} $"
)
_TAKES_OVER = re.compile(
    r"(?i)\b(?:into|by|with|of|to|in|under|from|for) (?:the )?(?:[\w-]+ ){0,3}\(?$"
)
_NOT_A_CODE = frozenset(
    {"Q", "H", "FY", "CY", "Y", "P", "CO", "V", "S", "EC", "L", "RFC", "SHA", "UTF"}
)

Key = tuple[str, str]


class Citation(NamedTuple):
    key: Key
    printed: str
    statement: Statement
    name: str = ""
    declares: bool = False  # it opens a heading, a row or an item
    ends: bool = False


def citations_in(document: Outline, tables: Sequence[Table]) -> Iterator[Citation]:
    listed = {row: one for table in tables for row, one in _of_a_table(table)}
    listed |= dict(_of_lists(document))
    for statement in document.statements:
        if statement in listed:
            yield listed[statement]
        own = listed[statement].key if statement in listed else None
        yield from (one for one in _of_a_statement(statement) if one.key != own)


def _key(match: re.Match[str]) -> Key | None:
    if match["code"]:
        plain = match["code"] in _NOT_A_CODE and not re.fullmatch(r"[A-Z]-\d+", match[0])
        return None if plain else (match["code"], str(int(match["serial"])))
    return match["kind"].lower(), match["number"].lstrip("0") or "0"


def _of_a_table(table: Table) -> Iterator[tuple[Statement, Citation]]:
    kinds = re.findall(
        r"[a-z]+", f"{' '.join(table.headings[:2])} {table.rows[0].section.title}".lower()
    )
    kind = next(
        (w.removesuffix("s") for w in kinds if w.removesuffix("s") in words("audit", "listed")), ""
    )
    for row in table.rows:
        first = row.cells[0]
        match = _CITED.fullmatch(first) or _CITED.fullmatch(f"{kind.title()} {first}")
        if match and len(row.cells) > 1 and (key := _key(match)):
            name = row.cells[1] if re.fullmatch(_NAME, row.cells[1]) else ""
            named = re.search(
                rf"(?i)name|title|description|{kind or 'component'}", table.heading(1)
            )
            ends = any(cue("ended").match(cell) for cell in row.cells[1:])
            yield row, Citation(key, match[0], row, name if named else "", True, ends)


def _of_lists(document: Outline) -> Iterator[tuple[Statement, Citation]]:
    """A numbered list under "Inventions" numbers the inventions."""
    for section in document.sections:
        last = section.title.lower().split()[-1:] or [""]
        kind = last[0].removesuffix("s")
        if kind == last[0] or kind not in words("audit", "listed"):
            continue
        for statement in section.statements:
            number = statement.marker.strip("(.)")
            if (
                statement.is_prose
                and number.isdigit()
                and statement.words.startswith(statement.marker)
            ):
                name = _DECLARED.match(": " + ITEM.sub("", statement.words, 1))
                ends = bool(cue("ended").search(statement.words))
                label = f"{kind.title()} {number}"
                yield (
                    statement,
                    Citation((kind, number), label, statement, name[1] if name else "", True, ends),
                )


def _of_a_statement(statement: Statement) -> Iterator[Citation]:
    text = statement.words
    matches = [(match, key) for match in _CITED.finditer(text) if (key := _key(match))]
    ended = _ended(text, [match for match, _ in matches]) if matches else set()
    for match, key in matches:
        opens = bool(re.fullmatch(r"\W*(?:[\d.]+\)? )?", text[: match.start()]))
        declared = _DECLARED.match(text, match.end()) if opens else None
        after = declared or _NAMED_AFTER.match(text, match.end())
        before = (
            _NAMED_BEFORE.search(text[: match.start()]) if text[match.end() :][:1] == ")" else None
        )
        name = next(filter(None, after.groups())) if after else before[1].strip() if before else ""
        name = "" if _ASIDE.match(name) or cue("ended").search(name) else name
        declares = opens and (
            bool(re.match(r" ?[:.(-]|$", text[match.end() :])) or not statement.is_prose
        )
        following = statement.neighbour(1)
        tagged = (
            opens and re.search(r"(?:\(|\[| - |: |; )(?:now |status: )?$", text[: found.start()])
            if (found := cue("ended").search(text))
            else None
        )
        ends = (
            match.start() in ended
            or bool(tagged)
            or bool(
                declares
                and following
                and cue("ended").match(
                    re.sub(
                        r"(?i)^\W*(?:status:? |this \w+ (?:was|has been|is) )?", "", following.words
                    )
                )
            )
        )
        yield Citation(key, match[0], statement, name, declares, ends)


def _ended(text: str, matches: list[re.Match[str]]) -> set[int]:
    """Of "A was folded into B" and "we dropped A", it is A."""
    ended: set[int] = set()
    for found in cue("ended").finditer(text):
        if _STILL.search(text[: found.start()]):
            continue
        before = [m for m in matches if m.end() <= found.start()]
        after = [m for m in matches if m.start() >= found.end()]
        between = (
            re.sub(r"\([^()]*\)|, [^,]*,", "", text[before[-1].end() : found.start()])
            if before
            else ""
        )
        passive = re.fullmatch(
            r"\)?[ :,(-]*(?:(?:which|that|itself|is|are|was|were|has|have|had|been|being|now"
            r"|since|later|therefore|\w+ly)\b ?)*",
            between,
        )
        if (
            before
            and passive
            and (between.strip() or not after or "into" in text[found.start() : found.end() + 6])
        ):
            ended.add(before[-1].start())
        elif (
            after
            and re.fullmatch(r" (?:the )?(?:[\w-]+ ){0,3}\(?", text[found.end() : after[0].start()])
            and not _TAKES_OVER.search(text[found.start() : after[0].start()])
        ):
            ended.add(after[0].start())
    return ended
