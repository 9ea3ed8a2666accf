"""Signs that a claim has lost, or gained, something that governs the source's clause."""

import re

from titlechain.clauses.model import LIMITS, QualifierKind
from titlechain.clauses.verifier.aligning import (
    OTHER,
    QUALIFIER,
    SUBJECT,
    TARGET,
    Alignment,
    Placed,
)
from titlechain.clauses.verifier.roles import share
from titlechain.clauses.verifier.terms import Kind
from titlechain.grammar.stems import stem
from titlechain.vocabulary import words

_LIMITING = ("if", "unless", "except", "without", "subject_to", "until")
_TIMING = ("within", "before", "after", "during")
_RESTRICTS = re.compile(r"\b(?:who|whose|that|which|with|having|\w+ed|\w+ing|in|of|under|over)\b")
_HEAD = 6  # terms at the start of a qualifier, which say what it is about


def scope_faults(alignment: Alignment) -> dict[str, float]:
    lost = dict.fromkeys(("limit", "temporal", "participant", "alternative", "other"), 0.0)
    thinned = 0.0
    for zone, qualifier in enumerate(alignment.clause.qualifiers, QUALIFIER):
        terms = alignment.printed(zone)
        if qualifier.history or qualifier.kind is QualifierKind.CONSIDERATION or not terms:
            continue
        name = "limit" if qualifier.kind in LIMITS else qualifier.kind.value
        name = name if name in lost else "other"
        lost[name] = max(lost[name], _loss(terms))
        if name == "limit":
            thinned = max(thinned, _unclaimed(terms), _has_lost_a_branch(alignment, zone))
    subject = alignment.printed(SUBJECT)
    described = alignment.clause.text(alignment.clause.subject).partition(",")[0]
    narrowing = [
        one for one in subject if one.term.end <= alignment.clause.subject[0] + len(described)
    ]
    return {
        **{f"{name}_lost": loss for name, loss in lost.items()},
        "limit_thinned": thinned,
        "limiting_words_lost": _loses_what_follows(alignment, _LIMITING),
        "timing_words_lost": _loses_what_follows(alignment, _TIMING),
        "limiting_cue_lost": _loses_only_the_cue(alignment),
        "subject_thinned": _unclaimed(narrowing),
        "restriction_lost": _unclaimed(narrowing) > 0.4 and bool(_RESTRICTS.search(described)),
        "target_thinned": _unclaimed(alignment.printed(TARGET)),
        "party_lost": _loses_a_party(alignment),
        "limit_added": _adds_a_limit(alignment),
    }


def _unclaimed(terms: list[Placed]) -> float:
    return share([one.partner is None for one in terms])


def _loss(terms: list[Placed]) -> float:
    """Nothing if half is kept, since a qualifier may be shortened, and 1 if none is."""
    return max(0.0, 2 * min(_unclaimed(terms), _unclaimed(terms[:_HEAD])) - 1)


def _has_lost_a_branch(alignment: Alignment, zone: int) -> bool:
    """One of two conditions that "and" or "or" joins."""
    terms = [one for one in alignment.source if one.part == zone]
    joins = (n for n, one in enumerate(terms) if one.term.key in ("and", "or"))
    branches = ([one for one in terms[n + 1 : n + 6] if one.term.is_content] for n in joins)
    return any(len(branch) > 1 and _unclaimed(branch) == 1 for branch in branches)


def _loses_what_follows(alignment: Alignment, cues: tuple[str, ...]) -> bool:
    """By the words alone, in case the clause was cut wrongly."""
    history = {n for n, one in enumerate(alignment.clause.qualifiers, QUALIFIER) if one.history}
    for at, one in enumerate(alignment.source):
        if one.term.key in cues and one.partner is None and one.part not in (OTHER, *history):
            ahead = [o for o in alignment.source[at + 1 : at + 7] if o.part == one.part]
            if _unclaimed([other for other in ahead if other.term.is_content][:3]) > 0.6:
                return True
    return False


def _loses_only_the_cue(alignment: Alignment) -> bool:
    """ "The lessor consents", without its "unless"."""
    labelled = any(
        re.match(r"(?i)\W*(?:except|unless|excl)", q) for q in alignment.claim.qualifiers
    )
    return not labelled and any(
        one.term.key in ("unless", "except", "without")
        and one.partner is None
        and one.part != OTHER
        for one in alignment.source
    )


def _loses_a_party(alignment: Alignment) -> bool:
    parties = {stem(party) for party in words("clauses", "parties")}
    named = {one.term.key for one in alignment.said}
    return any(
        one.term.key in parties - named
        and (one.part == TARGET or _is_a_participant(alignment, one))
        for one in alignment.source
    )


def _is_a_participant(alignment: Alignment, one: Placed) -> bool:
    qualifiers = alignment.clause.qualifiers
    return one.part >= QUALIFIER and qualifiers[one.part - QUALIFIER].kind == "participant"


def _adds_a_limit(alignment: Alignment) -> bool:
    """A condition that the source attaches to some other rule, or to none."""
    for part in range(QUALIFIER, len(alignment.claim.parts)):
        terms = [one for one in alignment.said if one.part == part]
        foreign = [alignment.zone_of(o) in (None, OTHER) and not o.repeats for o in terms]
        if any(one.term.kind is Kind.RELATION for one in terms[:2]) and share(foreign) > 0.6:
            return True
    return False
