"""A source made ready for claims, and the faults that a claim shows against it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from titlechain.clauses.extracting import clause_around
from titlechain.clauses.model import Clause
from titlechain.clauses.reading import SectionReading
from titlechain.clauses.tokens import Parser
from titlechain.clauses.verifier.aligning import (
    PREDICATE,
    TARGET,
    Alignment,
    align,
    claimed_terms,
    fit,
)
from titlechain.clauses.verifier.claim import Claim
from titlechain.clauses.verifier.form import form_faults
from titlechain.clauses.verifier.meaning import meaning_faults
from titlechain.clauses.verifier.roles import is_modal_word, role_faults
from titlechain.clauses.verifier.scope import scope_faults
from titlechain.clauses.verifier.terms import terms_of
from titlechain.evidence.passage import Passage

_MOST_COMPARED = 12
_MOST_GUESSED = 3


class Evidence:
    """Every verb of the source is a candidate, whether or not a triple was made of it."""

    def __init__(self, readings: Sequence[SectionReading], parse: Parser) -> None:
        self._parse = parse
        self._clauses = [clause for reading in readings for clause in reading.clauses]
        self._sentences = [
            read.provision.whole or read.provision.words for one in readings for read in one.reads
        ]
        self._with_term: dict[str, list[int]] = defaultdict(list)
        for number, clause in enumerate(self._clauses):
            own = (clause.subject, *clause.predicate, clause.target)
            text = clause.text(*own, *(q.region for q in clause.qualifiers if not q.history))
            for key in {term.key for term in terms_of(text) if term.is_content}:
                self._with_term[key].append(number)
        headings = [one.section.heading for one in readings if one.section.heading]
        texts = (*headings, *(block for one in readings for block in one.section.blocks))
        self._terms = frozenset(term.key for words in texts for term in terms_of(words.text))

    def alignment(self, claim: Claim) -> Alignment | None:
        """With the clause that the claim is about. None if they share no word."""
        said = claimed_terms(claim)
        keys = {one.term.key for one in said if one.term.is_content}
        shared = Counter(n for key in sorted(keys) for n in self._with_term.get(key, ()))
        found = [align(claim, self._clauses[n]) for n, _ in shared.most_common(_MOST_COMPARED)]
        verbs = {
            one.term.key
            for one in said
            if one.part == PREDICATE and one.term.is_content and not is_modal_word(one)
        }
        best = max(found, key=fit, default=None)
        # "Has priority over" and "is appurtenant to" carry their meaning after the verb.
        printed = (best.printed(PREDICATE) or best.printed(TARGET)[:2]) if best else []
        if not any(one.term.key in verbs for one in printed):
            found += [align(claim, clause) for clause in self._around(verbs, keys)]
        return max(found, key=fit, default=None)

    def faults(self, alignment: Alignment) -> dict[str, float]:
        found = role_faults(alignment, self._terms) | meaning_faults(alignment, self._terms)
        found |= scope_faults(alignment) | form_faults(alignment.claim)
        return {name: float(size) for name, size in found.items()}

    def _around(self, verbs: set[str], keys: set[str]) -> list[Clause]:
        """The sentence read again, on the claim's word that its predicate is a verb."""
        places: list[tuple[int, Passage, int]] = []
        for sentence in self._sentences:
            terms = terms_of(sentence.text)
            overlap = len(keys & {term.key for term in terms})
            places += [(overlap, sentence, term.start) for term in terms if term.key in verbs]
        places.sort(key=lambda place: -place[0])
        guessed = (clause_around(words, at, self._parse) for _, words, at in places[:_MOST_GUESSED])
        return [clause for clause in guessed if clause]
