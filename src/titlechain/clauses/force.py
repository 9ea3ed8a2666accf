"""Whether a clause requires, forbids or permits, and whether it is negated."""

from enum import StrEnum

from titlechain.values.patterns import pattern


class Force(StrEnum):
    OBLIGATION = "obligation"
    PROHIBITION = "prohibition"
    PERMISSION = "permission"
    EXEMPTION = "exemption"
    RECOMMENDATION = "recommendation"
    NONE = "none"


# In "no more than" and "not later than" the negative is part of a limit.
_NOT_A_BOUND = r"(?! (?:more|less|fewer|later|earlier|sooner|greater|longer) than| only| to exceed)"
_NEGATES = pattern(
    rf"(?:\b(?:not(?! (?:be )?limited)|never|no|cannot)|n't)\b{_NOT_A_BOUND}|^(?:nor|neither)\b"
    r"|\bneither\b"
)
_NEGATIVE_NOUN = pattern(rf"\W*(?:no|none|nothing|nobody|neither)\b(?!\.){_NOT_A_BOUND}")
_FORBIDS = pattern(
    r"\b(?:(?:is|are|be|being|was|were) (?:\w+ ){0,2}(?:prohibited|forbidden|barred|unlawful"
    r"|illegal|enjoined|precluded)|refrains?|^(?:prohibited|forbidden))\b"
)
_BINDS = pattern(
    r"\b(?:required|obligated|obliged|bound|obligation|duty|need|needs)\b|\b(?:has|have) to\b"
)
_PERMITS = pattern(
    r"\b(?:may|can|cannot|could|might)\b|\b(?:permitted|allowed|free|empowered|authori[sz]ed"
    r"|entitled|right|power|option|authority|privilege) (?:to \w|of \w+ing)"
    r"|\b(?:permitted|allowed)\b"
)
_KEEPS = pattern(r"\b(?:ha(?:s|ve)|retains?|reserves?|given|granted)$")
A_RIGHT = pattern(
    r"(?:(?:the|an?) )?(?:\w+ )?(?:right|power|option|privilege)(?: to | of \w+ing|,)"
)
_PROMISES = pattern(
    r"\b(?:shall|must|will|wo|sha)\b|\b(?:agree|covenant|promise|undertake)s? (?:not )?to\b"
    r"|\b(?:is|are) (?:not )?to be\b|\bbinds? \w+sel"
)
_ADVISES = pattern(r"\b(?:should|ought)\b")


def is_negated(subject: str, predicate: str, target: str = "") -> bool:
    negations = (
        bool(_NEGATIVE_NOUN.match(subject)),
        bool(_NEGATES.search(predicate)),
        bool(_FORBIDS.search(f"{predicate} {_first_word(target)}")),
        bool(_NEGATIVE_NOUN.match(target)),
    )
    return sum(negations) % 2 == 1


def force_of(subject: str, predicate: str, target: str = "") -> Force:
    negated = is_negated(subject, predicate, target)
    verbs = f"{predicate} {_first_word(target)}"
    if _FORBIDS.search(verbs):
        return Force.PROHIBITION if negated else Force.PERMISSION
    if _BINDS.search(predicate):
        return Force.EXEMPTION if negated else Force.OBLIGATION
    if _ADVISES.search(predicate):
        return Force.RECOMMENDATION
    if _PERMITS.search(predicate) or (_KEEPS.search(predicate) and A_RIGHT.match(target)):
        return Force.PROHIBITION if negated else Force.PERMISSION
    if _PROMISES.search(predicate):
        return Force.PROHIBITION if negated else Force.OBLIGATION
    return Force.NONE


def _first_word(target: str) -> str:
    return next(iter(target.split()), "")
