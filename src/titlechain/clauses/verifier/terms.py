"""A text as the terms that are compared: stems, exact numbers, bounds and relations."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from titlechain.grammar.stems import stem
from titlechain.values.figures import find_figures
from titlechain.values.numbers import ORDINALS
from titlechain.vocabulary import spellings, words

_WORD = re.compile(r"\b(?i:non)(?=[a-z]{5})|[^\W\d_]+(?=n't)|n't|[^\W\d_]+")
_NEGATORS = {"not", "no", "never", "neither", "nor", "none", "nothing", "n't", "cannot", "non"}
_TIMES_OVER = {"double": 2, "twice": 2, "triple": 3, "treble": 3}
_LONGEST_PHRASE = 5


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    BOUND = auto()
    RELATION = auto()
    NEGATOR = auto()
    LINK = auto()


_BEFORE_A_NUMBER = dict.fromkeys(("over", "above"), ("over", Kind.BOUND))
_BEFORE_A_NUMBER |= dict.fromkeys(("under", "below"), ("under", Kind.BOUND))


class Term(NamedTuple):
    key: str
    kind: Kind
    start: int
    end: int

    @property
    def is_content(self) -> bool:
        return self.kind in (Kind.WORD, Kind.NUMBER)


@lru_cache(maxsize=2048)
def terms_of(text: str) -> tuple[Term, ...]:
    """ "Thirty (30)" and "30" are the same one term."""
    figures = find_figures(text)
    found = [
        Term(str(figure.value), Kind.NUMBER, figure.start, figure.end)
        for figure, before in zip(figures, [None, *figures], strict=False)
        if not (figure.restates and before and before.value == figure.value)
    ]
    numeric = {at for figure in figures for at in range(figure.start, figure.end)}
    counts = {figure.start for figure in figures}
    said = [word for word in _WORD.finditer(text) if word.start() not in numeric]
    index = 0
    while index < len(said):
        length, key, kind = _reading([w[0].lower() for w in said[index : index + _LONGEST_PHRASE]])
        if said[index].end() + 1 + text.startswith(" $", said[index].end()) in counts:
            key, kind = _BEFORE_A_NUMBER.get(said[index][0].lower(), (key, kind))
        if key:
            found.append(Term(key, kind, said[index].start(), said[index + length - 1].end()))
        index += length
    return tuple(sorted(found, key=lambda term: term.start))


def _reading(ahead: list[str]) -> tuple[int, str, Kind]:
    for length in range(len(ahead), 0, -1):
        if known := _phrases().get(" ".join(ahead[:length])):
            return length, *known
    word = ahead[0]
    if number := ORDINALS.get(word) or _TIMES_OVER.get(word):
        return 1, str(number), Kind.NUMBER
    if word in _NEGATORS:
        return 1, "non" if word == "non" else "not", Kind.NEGATOR
    if word in words("clauses", "links"):
        return 1, word.removeprefix("un") if word == "unto" else word, Kind.LINK
    if (party := word.removesuffix("s")) in words("clauses", "parties"):
        return 1, party, Kind.WORD  # "insurer" and "insured" have one stem
    return 1, "" if word in words("clauses", "unweighed") else stem(word), Kind.WORD


@cache
def _phrases() -> dict[str, tuple[str, Kind]]:
    tables = {"synonyms": Kind.WORD, "bounds": Kind.BOUND, "relations": Kind.RELATION}
    return {
        spelling: (stem(key) if kind is Kind.WORD else key, kind)
        for table, kind in tables.items()
        for spelling, key in spellings("clauses", table).items()
    }
