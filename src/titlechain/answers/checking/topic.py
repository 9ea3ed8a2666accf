"""Whether an answer has left its question, however well it is grounded."""

from collections.abc import Sequence

from titlechain.answers.checking.statements import meaning
from titlechain.answers.checking.verdicts import is_within
from titlechain.answers.model import Claim, Evidence
from titlechain.answers.ranking import Wanted, terms_in
from titlechain.answers.terms import terms_of

# Shares of the question's weight.
_IN_THE_ANSWER = 0.08
_IN_ITS_PARAGRAPH = 0.1
_NEAREST = 6
_KNOWN = 0.5
_SHORT = 4  # terms


def leaves_the_topic(wanted: Wanted, claims: Sequence[Claim], ledger: Sequence[Evidence]) -> bool:
    """True when neither the answer nor a passage that it could come from is about the question."""
    said = frozenset(term for claim in claims for term in terms_of(claim.text))
    # A question whose words the sources lack has no topic there to leave.
    if wanted.cover(frozenset(wanted.known)) < _KNOWN and not ledger and len(said) <= _SHORT:
        return False
    if not said or not wanted.weights or any(claim.derived for claim in claims):
        return False
    meant = set(map(meaning, said))
    if wanted.cover(frozenset(t for t in wanted.weights if meaning(t) in meant)) >= _IN_THE_ANSWER:
        return False
    if any(len(said.intersection(terms_of(one.reading))) >= 0.5 * len(said) for one in ledger):
        return False
    for rank, hit in enumerate(wanted.hits):
        near = terms_in(hit.chunk)
        if rank < _NEAREST or wanted.cover(near) >= _IN_ITS_PARAGRAPH:
            if len(said & near) >= 0.6 * len(said):
                return False
            if any(is_within(claim.text, hit.chunk.reading) for claim in claims):
                return False
    # A word or two, such as "No" or "Twice", say too little to tell.
    return len(said) > 2 or bool(wanted.hits and any(c.label == "grounded" for c in claims))
