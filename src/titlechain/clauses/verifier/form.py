"""Signs that a claim was cut from its sentence in the wrong places.

They need no parse, so they also catch triples that the extractor misread.
"""

from titlechain.clauses.verifier.claim import Claim
from titlechain.grammar import formulas
from titlechain.values.patterns import pattern

_FINITE = pattern(
    r"\b(?:hereby covenants?|shall|must|is|are|was|were|has|hath|does|doth"
    r"|certif(?:y|ies)|desires|witnes+eth)\b"
)
_BARE_RELATIVE = pattern(r"(?<=[a-z]s|nd|ty|on|nt) (?:you|he|she|it|they|we|the|an?) ")
_RELATES = pattern(
    r"\b(?:wh(?:o|om|ose|ich|ere|en|at)(?:\w*ever|by|in|of)?|that|as|if|unless)\b|\("
)
_NO_NOUN = pattern(
    r"(?:and|but|being|personally|here\w+|there\w+|whereas|witnes\w+|do|paid by|provided)\b"
    r"|the above$|the receipt where"
)
_LONGEST_SUBJECT = 60  # words


def form_faults(claim: Claim) -> dict[str, float]:
    subject, target = (_RELATES.split(part, 1)[0] for part in (claim.subject, claim.target))
    reports = claim.predicate.endswith("that")
    return {
        "subject_holds_a_clause": _has_a_verb(subject) or len(subject.split()) > _LONGEST_SUBJECT,
        "subject_is_no_noun": bool(_NO_NOUN.match(claim.subject)),
        "target_holds_a_grant": not reports and bool(_grants(target)),
    }


def _has_a_verb(text: str) -> bool:
    # A pronoun can open a relative clause by itself: "the land she has sold".
    own = _BARE_RELATIVE.split(text, 1)[0]
    return bool(_FINITE.search(own) or _grants(own))


def _grants(text: str) -> bool:
    return any(" " in match[0] for match in formulas.GRANTS.finditer(text))
