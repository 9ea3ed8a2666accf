"""What limits a statement to one year, scenario, tract or party."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from titlechain.audit.amounts import DATE, NUMBERED, UNITS, amounts_in
from titlechain.audit.claims import Scope
from titlechain.audit.outline import Outline, Statement
from titlechain.audit.terms import (
    Part,
    Terms,
    alternatives,
    content,
    cue,
    stem,
    stems,
    terms_of,
    tokens,
)
from titlechain.values.numbers import CARDINALS, ORDINALS
from titlechain.vocabulary import spellings, words

WHEN, NAME, TENSE = "when", "name", "tense"
FRONTED, ERA = "circumstance", "era"
_NUMBERED = re.compile(
    rf"\b((?i:{NUMBERED}))s?[ -](?:No\. ?|#)?(\d+[A-Za-z]?|[IVX]+|[A-Z]|(?i:one|two|three|four"
    r"|five))(?![\w%/]|[.,]\d)"
)
_RELATIVE_TIME = re.compile(
    r"(?i)\b(?:(first|second|third|fourth|fifth|final)[ -](?:full |operating )?(year|month"
    r"|quarter|half)|(next|(?:last|this)(?= season| term)) (year|quarter|season|term)"
    r"|(?-i:([QH][1-4]|FY ?\d\d|Y\d))|(?:in|by|for|of|during|end) (?-i:(January|February|March"
    r"|April|May|June|July|August|September|October|November|December))(?! \d)|(at (?:maturity"
    r"|scale|steady state|full \w+)|steady-state|long-(?:term|run)|eventually))\b"
)
_TIMES = frozenset({"year", "month", "week", "day", "quarter"})
_UNSCOPED = words("audit", "places") | {"page", "book", "volume", "rfc", "fig", "no", "requirement"}
_UNSCOPED |= {"township", "range", "block"}
_ALWAYS_NUMBERED = frozenset(
    {"phase", "tier", "tract", "option", "stage", "lot", "scenario", "site"}
)
_NO_SCOPE = re.compile(
    r"(?i)(?<!the )(?<!our )(?<!its )\b(?:first|second|third|final)\b|\d (?:north|south|east"
    r"|west)\b|\b(?:north|south)?(?:east|west)? (?:quarter|half)\b|remaining (?:useful|life|term)"
)
_WOULD_MOVE = re.compile(
    r"(?i)\b(?:would|could|might) (?:\w+ )?(?:fall|rise|drop|increase|cut|reduce|lower|raise|lift"
    r"|push|bring|take|shrink|extend|double|climb|slip|stretch|grow)\b(?: [\w'-]+){0,6} to\b"
)
_NAMED_CASE = re.compile(
    r"(?i)\b(?:in|under|for|on) (?:the|an?|our) (?!business|use|same|latter|former)"
    r"((?:[\w-]+ )?[\w-]+) (?:case|scenario|assumptions?)\b"
)
_CIRCUMSTANCE = re.compile(
    r"(?i)\b(with|without|before|after) (?:the|an?) (?:[\w-]+ )??([a-z-]+)(?=[,.]|$)"
)
_IF_AGREED = re.compile(
    r"(?i)\bif (?:\w+ ){0,3}(?:approves?|approved|agrees?|accepted|adopted|funded|awarded"
    r"|all goes|votes)\b"
)
_ONCE_SAID = re.compile(
    r"(?i)\b(?:draft|version|revision|edition|proposal|letter|issue(?= \d))(?: \w+)?(?: of "
    r"(?:this|the) \w+)? (?:assumed|put|had|gave"
    r"|showed|called|set|proposed|said|quoted|allowed|used|asked|sought)\b"
)
_MONTHS = re.compile(r"(?i)jan|feb|mar(?:ch)?$|apr|may$|jun|jul|aug|sep|oct|nov|dec")


@cache
def axis_values(table: str) -> tuple[re.Pattern[str], dict[str, tuple[str, str]]]:
    values = {
        spelled: (axis, group.split("/")[0])
        for group, axis in spellings("audit", table).items()
        for spelled in group.split("/")
    }
    return re.compile(rf"(?i)(?<![\w-])(?:{alternatives(values)})(?!\w)"), values


@lru_cache(maxsize=32768)
def scope_of(text: str) -> Scope:
    """All but names, which only the whole document can tell from other capitalised words."""
    scope: dict[str, set[str]] = defaultdict(set)
    pattern, values = axis_values("axes")
    plain = re.sub(
        r"(?i)net (?:present|revenue interest|mineral|acre|zero)|(?:per|a|/) ?second", "", text
    )
    plain = re.sub(r"(?i)(?:-|\b(?:an?|one) )(?:third|fourth|second)|gross acre", "", plain)
    plain = _NO_SCOPE.sub("", plain)
    for match in pattern.finditer(_RELATIVE_TIME.sub("", plain)):
        axis, value = values[match[0].lower()]
        scope[axis].add(value)
    for match in _NAMED_CASE.finditer(text) if "scenario" not in scope else ():
        scope["scenario"].add(match[1].lower())
    for match in _CIRCUMSTANCE.finditer(text):
        scope[f"given {stem(match[2])}"].add(match[1].lower())
    for match in _NUMBERED.finditer(text):
        kind, number = match[1].lower(), str(CARDINALS.get(match[2].lower(), match[2]))
        if kind in _TIMES and not re.search(r"(?:per|a|each) $", text[: match.start()]):
            scope[WHEN].add(f"{kind} {number}")
        elif kind not in _UNSCOPED | _TIMES and (match[0][0].isupper() or kind in _ALWAYS_NUMBERED):
            scope[f"#{kind}"].add(number)
    for match in _RELATIVE_TIME.finditer(text):
        ordinal = match[1] and f"{match[2]} {ORDINALS.get(match[1].lower(), match[1])}"
        scope[WHEN].add((ordinal or match[5] or match[6] or match[0]).lower())
    for amount in amounts_in(text):
        if amount.unit == DATE and (
            not amount.is_a_time_of_day or text[: amount.start].lower().endswith(("at ", "by "))
        ):
            scope[WHEN].add(f"{amount.low}-{amount.high}")
    for key in ("historical", "hypothetical"):
        if cue(key).search(_IF_AGREED.sub("", text)):
            scope[TENSE].add(key)
    if _ONCE_SAID.search(text):
        scope[TENSE].add("historical")
    if _WOULD_MOVE.search(text):
        scope[TENSE].add("hypothetical")
    return {axis: frozenset(found) for axis, found in scope.items()}


def fronted(before: str) -> Scope:
    """ "At low tide," and "At high tide," before two figures set them apart."""
    found = re.search(
        r"(?i)(?:^|, )(on|in|at|for|under|with|if|when|during|among) ([^,]{3,60}), [^,]*$", before
    )
    found = found or re.match(
        r"(At|In|On|Under|With|During) ((?:[\w-]+ ){1,2}[\w-]+) (?:the|we|it)\b", before
    )
    said = (
        frozenset(re.findall(r"[\w-]+", found[2].lower())) - words("audit", "determiners")
        if found
        else frozenset()
    )
    idle = not said or said & words("audit", "discourse")
    return {f"{FRONTED} {found[1].lower()}": said} if found and not idle else {}


class Names:
    """The proper names of some documents, less the names of what they are all about."""

    def __init__(self, documents: Iterable[Outline]) -> None:
        capital: dict[str, int] = defaultdict(int)
        lower: dict[str, int] = defaultdict(int)
        titles: set[str] = set()
        self.acronyms: set[str] = set()
        for document in documents:
            titles |= terms_of(document.title)
            for statement in document.statements:
                text = statement.words
                for n, token in enumerate(tokens(text) if statement.is_prose else ()):
                    printed = text[token.start : token.end]
                    if printed.isupper() and 2 < len(printed) < 6:
                        self.acronyms.add(token.text)
                    if token.part is not Part.WORD or printed.isupper():
                        continue
                    if printed[0].islower():
                        lower[token.term] += 1
                    elif n and not re.search(
                        r"[:.(\"-] ?$", text[max(0, token.start - 2) : token.start]
                    ):
                        capital[token.term] += not _MONTHS.match(printed)
        common = stems("numbered") | stems("attributes") | stems("vague") | stems("selves")
        common |= terms_of("north south east west") | frozenset(map(stem, UNITS))
        proper = frozenset(term for term, n in capital.items() if n > lower[term]) - common
        self.titular: Terms = frozenset(term for term in titles if not lower[term])
        self.all: Terms = proper - titles

    def abbreviated(self, text: str) -> dict[str, Terms]:
        """Each acronym that the documents use and this text spells out, with its words."""
        run = [t for t in tokens(text) if t.text not in ("of", "and")] if self.acronyms else []
        spelled = (run[at : at + n] for n in (3, 4) for at in range(len(run) - n + 1))
        return {
            stem(letters): content(some)
            for some in spelled
            if (letters := "".join(t.text[0] for t in some)) in self.acronyms
            and len(content(some)) == len(some)
        }

    def scope(self, text: str) -> Scope:
        named = terms_of(text) & self.all
        return scope_of(text) | ({NAME: named} if named else {})

    def setting(self, statement: Statement) -> Scope:
        """From its headings, the sentence that opens its paragraph, and the one before it."""
        scope: Scope = {}
        for section in reversed(statement.section.lineage):
            if section.title != statement.document.title:
                scope |= self.scope(section.title)
        first = statement.document.paragraphs[statement.paragraph][0]
        for earlier in (first, statement.neighbour(-1)):
            if earlier and earlier is not statement and earlier.paragraph == statement.paragraph:
                found = self.scope(earlier.words).items()
                scope |= {a: v for a, v in found if a == "scenario" or a[0] == "#"}
        return scope


def clash(one: Scope, other: Scope) -> str | None:
    """An axis on which the two differ."""
    common = one.keys() & other.keys()
    if any(axis[0] == "#" for axis in common):
        common -= {NAME}  # a number says which it is better than the names nearby
    for axis in sorted(common):
        ours, theirs = one[axis], other[axis]
        if not (ours <= theirs or theirs <= ours) or (axis == WHEN and ours != theirs):
            return axis.lstrip("#")
    return None
