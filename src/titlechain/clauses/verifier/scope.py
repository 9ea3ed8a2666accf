"""Signs that a claim has lost, or gained, something that governs the source's clause."""

import re

from titlechain.clauses.force import Force, force_of
from titlechain.clauses.model import LIMITS
from titlechain.clauses.verifier.aligning import (
    OTHER,
    PREDICATE,
    QUALIFIER,
    TARGET,
    Alignment,
    Placed,
)
from titlechain.clauses.verifier.claim import claim_of
from titlechain.clauses.verifier.roles import PARTIES, share
from titlechain.clauses.verifier.terms import Kind

_LIMITING = ("if", "except", "without", "subject_to", "until")
_TIMING = ("within", "before", "after", "during")
_RESTRICTS = re.compile(r"\b(?:who|whose|that|which|with|having|\w+ed|\w+ing|in|of|under|over)\b")
_THEN_A_NAME = re.compile(r", [A-Z]")
_SUCCESSORS = {"heir", "successor", "executor", "administrator"}
_HEAD = 6  # terms at the start of a qualifier, which say what it is about


def scope_faults(alignment: Alignment) -> dict[str, float]:
    lost = dict.fromkeys(("limit", "temporal", "participant", "alternative", "other"), 0.0)
    thinned = 0.0
    for zone, qualifier in enumerate(alignment.clause.qualifiers, QUALIFIER):
        terms = alignment.printed(zone)
        if not terms or not alignment.governs(terms[0]):
            continue
        name = "limit" if qualifier.kind in LIMITS else qualifier.kind.value
        name = name if name in lost else "other"
        lost[name] = max(lost[name], _loss(terms))
        if name in ("limit", "temporal"):
            thinned = max(thinned, _has_lost_a_branch(alignment, zone))
        if name == "limit":
            thinned = max(thinned, _unclaimed(terms))
    lost["alternative"] = max(lost["alternative"], _loses_an_alternative_verb(alignment))
    narrowing = alignment.naming()
    described = alignment.clause.text(alignment.clause.subject).partition(",")[0]
    distant = (
        _loss(alignment.printed(zone))
        for zone, one in enumerate(alignment.clause.qualifiers, QUALIFIER)
        if one.kind in LIMITS and alignment.is_distant(one)
    )
    return {
        **{f"{name}_lost": loss for name, loss in lost.items()},
        "limit_thinned": thinned,
        "distant_limit_lost": max(distant, default=0.0),
        "limiting_words_lost": _loses_what_follows(alignment, _LIMITING),
        "timing_words_lost": _loses_what_follows(alignment, _TIMING),
        "limiting_cue_lost": _loses_only_the_cue(alignment),
        "subject_thinned": _unclaimed(narrowing),
        "restriction_lost": _unclaimed(narrowing) > 0.4 and bool(_RESTRICTS.search(described)),
        "target_thinned": _unclaimed(alignment.printed(TARGET)),
        "subject_cut_short": _is_cut_short(narrowing),
        "target_cut_short": _is_cut_short(alignment.printed(TARGET)),
        "party_lost": _loses_a_party(alignment),
        "limit_added": _adds_a_limit(alignment),
    }


def _unclaimed(terms: list[Placed]) -> float:
    return share([one.partner is None for one in terms])


def _loses_an_alternative_verb(alignment: Alignment) -> bool:
    """A duty to "destroy or export" is not a duty to destroy."""
    joiners = (one for one in alignment.source if (one.part, one.term.key) == (PREDICATE, "or"))
    binds = force_of(*claim_of(alignment.clause).parts[:3]) is Force.OBLIGATION
    return binds and any(joiners) and _unclaimed(alignment.printed(PREDICATE)) >= 0.5


def _is_cut_short(terms: list[Placed]) -> bool:
    """English puts what narrows a noun after it: "vehicles left overnight"."""
    return len(terms) > 2 and _unclaimed(terms[-2:]) == 1 > _unclaimed(terms)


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
    for at, one in enumerate(alignment.source):
        if one.term.key in cues and one.partner is None and alignment.governs(one):
            ahead = [o for o in alignment.source[at + 1 : at + 7] if o.part == one.part]
            if _unclaimed([other for other in ahead if other.term.is_content][:3]) > 0.6:
                return True
    return False


def _loses_only_the_cue(alignment: Alignment) -> bool:
    """ "The lessor consents", without its "unless"."""
    return any(
        one.term.key in ("except", "without") and one.partner is None and alignment.governs(one)
        for one in alignment.source
    )


def _loses_a_party(alignment: Alignment) -> bool:
    named = {one.term.key for one in alignment.said} | _SUCCESSORS
    return any(
        one.term.key in PARTIES - named
        and (one.part == TARGET or _is_a_participant(alignment, one))
        and not _THEN_A_NAME.match(alignment.clause.words.text, one.term.end)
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
