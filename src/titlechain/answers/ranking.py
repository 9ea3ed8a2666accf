"""From the chunks that a search finds to the few sentences most likely to answer."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from rapidfuzz import fuzz, process

from titlechain.answers.chunks import LONGEST_QUOTE, Chunk, Hit
from titlechain.answers.model import Evidence
from titlechain.answers.terms import WORD, flattened, is_stop_word, stem, stems, terms_of
from titlechain.grammar.sentences import Region
from titlechain.values.numbers import CARDINAL

MOST_SENTENCES = 3
_CHUNKS_READ = 24
_ASKING = stems("asking")
_ANSWER_SHAPES = (
    (r"(?i)^when\b|\b(?:what|which) (?:year|date|day|month|decade|century)\b", r"\d{4}|\d\dth\b"),
    (r"(?i)\bhow (?:many|much|long|old|far|large)\b|\bpercent", rf"(?i)\d|\b{CARDINAL}\b"),
)


class Search(Protocol):
    def weights(self, terms: Iterable[str]) -> Mapping[str, float]:
        """How telling each term is. One that no passage has is left out."""

    @property
    def heaviest(self) -> float:
        """The weight of a term that only one passage has."""

    def hits(self, terms: Iterable[str], limit: int) -> list[Hit]: ...


class Quotation(NamedTuple):
    """`cover` is the share of the question, by weight, that stands in or near it."""

    evidence: Evidence
    score: float
    cover: float


class Wanted:
    """A question's terms, weighted. One that the sources lack counts against every passage."""

    def __init__(self, question: str, search: Search) -> None:
        self.text = flattened(question)
        self.terms = terms_of(self.text)
        self.known = known = search.weights(self.terms)
        self.weights = {
            term: known.get(term, search.heaviest * 0.7) * (0.3 if term in _ASKING else 1)
            for term in self.terms
        }
        later = WORD.findall(self.text)[1:]
        capitals = [w for w in later if w[0].isupper() and not is_stop_word(w)]
        self.names = {stem(w) for w in capitals} if any(w.islower() for w in later) else set()
        self.hits = search.hits(self.terms, _CHUNKS_READ)
        if unknown := [t for t in self.weights if t not in known and len(t) > 4 and t.isalpha()]:
            self._respell(unknown)
        self.total = sum(self.weights.values()) or 1.0

    def _respell(self, unknown: list[str]) -> None:
        nearby = sorted({term for hit in self.hits[:8] for term in terms_in(hit.chunk)})
        for term in unknown:
            found = process.extractOne(term, nearby, scorer=fuzz.ratio, score_cutoff=82)
            if found and found[0] not in self.weights:
                self.weights[found[0]] = self.weights.pop(term)
                self.terms = [found[0] if one == term else one for one in self.terms]

    def cover(self, terms: frozenset[str]) -> float:
        return sum(weight for term, weight in self.weights.items() if term in terms) / self.total


@lru_cache(maxsize=8192)
def terms_in(chunk: Chunk) -> frozenset[str]:
    return frozenset(chunk.terms)


class _Unit(NamedTuple):
    region: Region
    text: str
    terms: frozenset[str]
    pairs: frozenset[tuple[str, str]]


@lru_cache(maxsize=4096)
def _units(chunk: Chunk, whole: bool) -> list[_Unit]:
    units = []
    for start, end in chunk.sentences() if whole else chunk.units():
        text = chunk.reading if chunk.is_a_row else chunk.text[start:end]
        terms = terms_of(text)
        units.append(_Unit((start, end), text, frozenset(terms), frozenset(pairwise(terms))))
    return units


def best_quotations(wanted: Wanted, limit: int, whole: bool = False) -> list[Quotation]:
    """With `whole`, a sentence is never cut, however long it is."""
    pairs = set(pairwise(wanted.terms))
    shapes = [shape for asks, shape in _ANSWER_SHAPES if re.search(asks, wanted.text)]
    scored: list[tuple[float, int, int, float]] = []
    for rank, hit in enumerate(wanted.hits):
        units, around = _units(hit.chunk, whole), wanted.cover(terms_in(hit.chunk))
        for at, unit in enumerate(units):
            if own := wanted.cover(unit.terms):
                round_it = (one.terms for one in units[max(at - 1, 0) : at + 2])
                near = wanted.cover(frozenset().union(*round_it))
                phrase = len(pairs & unit.pairs) / (len(pairs) + 1)
                fits = any(re.search(shape, unit.text) for shape in shapes)
                score = (
                    own + 0.5 * near + 0.6 * around + 0.4 * phrase + 0.15 * (fits + 1 / (rank + 1))
                )
                scored.append((-score, rank, at, (own + near + around) / 3))
    taken: dict[int, set[int]] = {}
    found: dict[str, Quotation] = {}
    for score, rank, at, cover in sorted(scored):
        used, hit = taken.setdefault(rank, set()), wanted.hits[rank]
        if at not in used and len(found) < limit:
            units = _units(hit.chunk, whole)
            first, last = _widened(units, at, used, wanted)
            used.update(range(first, last + 1))
            evidence = hit.quoted(units[first].region[0], units[last].region[1])
            found.setdefault(evidence.quote, Quotation(evidence, -score, cover))
    return list(found.values())


def _widened(units: Sequence[_Unit], at: int, used: set[int], wanted: Wanted) -> tuple[int, int]:
    first = last = at
    while True:
        have = frozenset().union(*(unit.terms for unit in units[first : last + 1]))
        options = [
            (wanted.cover(units[n].terms - have) + wanted.cover(units[n].terms), n)
            for n in (first - 1, last + 1)
            if 0 <= n < len(units) and n not in used
            if _is_short(units[min(n, first) : max(n, last) + 1])
        ]
        if not options:
            return first, last
        first, last = min(first, max(options)[1]), max(last, max(options)[1])


def _is_short(units: Sequence[_Unit]) -> bool:
    """The labelled lines of an abstract's entry are not sentences."""
    whole = sum(len(unit.text) > 90 or unit.text[-1] in '.?!"”' for unit in units)
    return whole <= MOST_SENTENCES and units[-1].region[1] - units[0].region[0] <= LONGEST_QUOTE


def answers_it(wanted: Wanted, quotations: Sequence[Quotation]) -> bool:
    """Whether enough of the question stands together. It cannot see a false premise."""
    lacking = wanted.names.intersection(wanted.weights).difference(wanted.known)
    needed = 0.27 + 0.15 * len(lacking) + 0.25 * (len(wanted.weights) < 4 and _lacks_a_term(wanted))
    return max((one.cover for one in quotations), default=0) >= needed


def _lacks_a_term(wanted: Wanted) -> bool:
    return any(term not in wanted.known and term not in _ASKING for term in wanted.weights)
