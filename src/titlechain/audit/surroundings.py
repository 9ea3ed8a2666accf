"""The words around a value, and how strongly two such sets of words point at one thing."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import log
from typing import NamedTuple

from titlechain.audit.outline import Statement
from titlechain.audit.propositions import stretch_around
from titlechain.audit.terms import NO_TERMS, Part, Terms, Token, content, stems, terms_of, tokens
from titlechain.grammar.sentences import blank

_CLOSE = 3  # content words on each side
_FEWEST_STATEMENTS = 40  # a note of three sentences has no common words


class Surroundings(NamedTuple):
    close: Terms
    clause: Terms
    passage: Terms  # the sentence and its heading
    modifiers: dict[str, str]  # the word before each word: "adult" for "adult tickets"
    complements: dict[str, str]  # and the one attached after: "north" for "wells in the north"


class Rarity:
    """How few of a document's statements have a word."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        own = [one.terms for one in statements]
        self._all = max(len(own), _FEWEST_STATEMENTS)
        self.scale = log(self._all / 2) / log(_FEWEST_STATEMENTS / 2)  # of the rarest word
        self._counts = Counter(term for terms in own for term in terms)

    def of(self, term: str) -> float:
        general = term in stems("vague") or term in stems("selves") or term in stems("neutral")
        return log(self._all / max(self._counts[term], 2)) * (0.4 if general else 1)

    def shared(self, one: Surroundings, other: Surroundings) -> float:
        """A word counts for more the closer it stands to both values."""
        return sum(
            self.of(term) * (0.3, 0.65, 1)[(term in one.close) + (term in other.close)]
            for term in sorted(one.clause & other.clause)
        )


def surroundings(
    statement: Statement, start: int, end: int, within: Terms = NO_TERMS
) -> Surroundings:
    """Of a span of the statement's words. `within` narrows the clause, where more is known."""
    text = statement.words
    marked = f"{text[:start]}{'0' * (end - start)}{text[end:]}"
    stretch = stretch_around(marked, start, end)
    first = marked.find(stretch, max(0, end - len(stretch)))
    others = ((one.start, one.end) for one in statement.amounts)
    run = [t for t in tokens(blank(marked, others, "0")) if first <= t.start < first + len(stretch)]
    named = [t for t in run if content([t]) and (not within or t.term in within)]
    before, after = [t for t in named if t.start < start], [t for t in named if t.start >= end]
    close = [*before[-_CLOSE:], *after[: _CLOSE if before else _CLOSE + 1]]
    modifiers = {
        b.term: a.term
        for a, b in pairwise(run)
        if a.part is Part.WORD and content([b]) and text[a.end : b.start] in (" ", "-")
    }
    passage = statement.terms | terms_of(statement.section.title)
    return Surroundings(
        content(close), content(named), passage, modifiers, _complements(named, text)
    )


def _complements(named: list[Token], text: str) -> dict[str, str]:
    return {
        f"{a.term} {link[1]}": b.term
        for a, b in pairwise(named)
        if (link := re.fullmatch(r" (of|for|in|on|at|to|from) (?:the )?", text[a.end : b.start]))
    }


def are_contrasted(one: Surroundings, other: Surroundings) -> bool:
    """Each has a word that the other lacks in one slot, or one has a word such as "draft"."""
    ours, theirs = one.clause - other.passage, other.clause - one.passage
    marks = [own & stems("distinguishing") for own in (ours, theirs)]
    shared = one.clause & other.clause
    modify = (
        s.modifiers.get(t) in own
        for s, own in zip((one, other), marks, strict=True)
        for t in shared
    )
    if (marks[0] & one.close and marks[1] & other.close) or any(modify):
        return True
    slots = ((one.modifiers, other.modifiers), (one.complements, other.complements))
    return any(a[key] in ours and b[key] in theirs for a, b in slots for key in a.keys() & b.keys())
