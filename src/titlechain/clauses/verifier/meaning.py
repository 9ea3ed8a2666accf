"""Signs that a claim changes the source's negation, modality, numbers or words."""

from itertools import pairwise

from titlechain.clauses.effects import DECLARES
from titlechain.clauses.force import Force, force_of, is_negated
from titlechain.clauses.model import Standing
from titlechain.clauses.verifier.aligning import (
    OTHER,
    PREDICATE,
    QUALIFIER,
    TARGET,
    Alignment,
    Placed,
)
from titlechain.clauses.verifier.claim import claim_of
from titlechain.clauses.verifier.roles import PARTIES, is_modal_word, share
from titlechain.clauses.verifier.terms import Kind
from titlechain.grammar.stems import stem
from titlechain.values.patterns import pattern
from titlechain.vocabulary import words

_EXCLUDES = pattern(r"\bexclude[sd]?\b")


def meaning_faults(alignment: Alignment, elsewhere: frozenset[str]) -> dict[str, float]:
    claim, printed = alignment.claim.parts[:3], claim_of(alignment.clause).parts[:3]
    flipped = _denies(claim) != _denies(printed)
    forces = force_of(*claim), force_of(*printed)
    differs = forces[0] is not forces[1] and not flipped
    declares = any(DECLARES.match(parts[1]) for parts in (claim, printed))
    unbound = Force.NONE in forces and not (declares and Force.PERMISSION not in forces)
    added = [one for one in alignment.said if one.partner is None and not one.repeats]
    dropped = [n for n, one in enumerate(alignment.source) if one.partner is None]
    beside = [alignment.source[n] for n in dropped if _is_beside_a_claimed_term(alignment, n)]
    new = [one for one in added if one.term.key not in elsewhere]
    new_words = [one for one in added if one.term.kind is Kind.WORD and not is_modal_word(one)]
    replaced = [one for one in _replacing(alignment) if not is_modal_word(one)]
    left_out = [alignment.source[n] for n in dropped if alignment.governs(alignment.source[n])]
    return {
        "polarity_flipped": flipped,
        "force_changed": differs and (Force.NONE not in forces or forces[1] is Force.PERMISSION),
        "modal_dropped": differs and unbound and forces[0] is Force.NONE,
        "modal_added": differs and unbound and forces[1] is Force.NONE,
        "negation_added": any(_negates_within(alignment.said, one) for one in added),
        "negation_dropped": any(_negates_within(alignment.source, one) for one in beside),
        "only_supposed": alignment.clause.standing is Standing.SUPPOSED,
        "only_describing": alignment.clause.standing is Standing.DESCRIBING,
        "number_added": _has(new, Kind.NUMBER),
        "number_borrowed": _has(added, Kind.NUMBER) or _takes_a_number_from_outside(alignment),
        "number_dropped": _has(beside, Kind.NUMBER),
        "number_left_out": _has([o for o in left_out if o.part < QUALIFIER], Kind.NUMBER),
        "qualifying_number_left_out": _has([o for o in left_out if o.part > TARGET], Kind.NUMBER),
        "bound_left_out": _has(left_out, Kind.BOUND),
        "number_moved": _moves_a_number(alignment),
        "telling_word_left_out": any(one.term.key in _narrowing_words() for one in beside),
        "bound_added": _has([one for one in added if one.term.key != "only"], Kind.BOUND),
        "bound_dropped": _has(beside, Kind.BOUND),
        "relation_added": _has(added, Kind.RELATION),
        "exception_added": any(one.term.key in ("except", "without") for one in added)
        and not any(_sets_apart(alignment.source[n]) for n in dropped),
        "relation_changed": _has(added, Kind.RELATION) and _has(beside, Kind.RELATION),
        "joiner_changed": any(one.term.key in ("and", "or") for one in replaced),
        "word_replaced": _has(replaced, Kind.WORD),
        "party_or_unit_replaced": any(one.term.key in _telling_words() for one in replaced),
        "words_added": min(sum(one in new for one in new_words), 4) / 4,
        "share_added": share([one in new_words for one in alignment.said]),
    }


def _sets_apart(one: Placed) -> bool:
    return one.term.kind is Kind.NEGATOR or one.term.key in ("except", "without", "exempt")


def _denies(parts: tuple[str, ...]) -> bool:
    return is_negated(*parts) != bool(_EXCLUDES.search(parts[1]))


def _has(terms: list[Placed], kind: Kind) -> bool:
    return any(one.term.kind is kind for one in terms)


def _telling_words() -> set[str]:
    return {*PARTIES, *map(stem, words("clauses", "times"))}


def _narrowing_words() -> set[str]:
    return {stem(word) for word in words("clauses", "narrowing")}


def _is_beside_a_claimed_term(alignment: Alignment, at: int) -> bool:
    """A number, bound or negative that governs words which the claim kept."""
    source, zone = alignment.source, alignment.source[at].part
    ahead = [one for one in source[at + 1 : at + 4] if one.part == zone and one.term.is_content]
    if source[at].term.kind is Kind.NUMBER and not ahead[:1]:
        ahead = [one for one in source[max(0, at - 2) : at] if one.term.is_content][-1:]
    numbers = sum(one.term.kind is Kind.NUMBER for one in ahead[:1])
    return zone != OTHER and any(one.partner is not None for one in ahead[: 1 + numbers])


def _negates_within(terms: list[Placed], one: Placed) -> bool:
    """A negative other than the clause's own, which polarity accounts for."""
    if one.term.kind is not Kind.NEGATOR or one.part == PREDICATE:
        return False
    if one.term.key == "non":
        return True
    opens = one is next(other for other in terms if other.part == one.part)
    joins = one.part < QUALIFIER and one.term.end - one.term.start == 3 and _has_another(terms, one)
    return not (opens and one.part < QUALIFIER) and not joins


def _has_another(terms: list[Placed], one: Placed) -> bool:
    """The "nor" of "neither ... nor"."""
    return any(o.term.kind is Kind.NEGATOR and o.part == one.part and o is not one for o in terms)


def _replacing(alignment: Alignment) -> list[Placed]:
    """Terms of the claim that stand where the source has another term of their kind."""
    said, source, found = alignment.said, alignment.source, []
    for at, one in enumerate(said):
        if one.repeats or alignment.zone_of(one) not in (None, OTHER):
            continue
        for step in (-1, 1):
            there = said[at + step].partner if 0 <= at + step < len(said) else None
            if there is not None and 0 <= there - step < len(source):
                rival = source[there - step]
                alike = rival.term.kind is one.term.kind and rival.term.key != one.term.key
                joiners = {rival.term.key, one.term.key} == {"and", "or"}
                if rival.partner is None and (rival.part != OTHER or joiners) and alike:
                    found += [one] if joiners or one.term.kind is not Kind.LINK else []
    return found


def _takes_a_number_from_outside(alignment: Alignment) -> bool:
    outside = [one for one in alignment.said if alignment.zone_of(one) == OTHER]
    unclaimed = [one for one in alignment.source if one.partner is None and one.part != OTHER]
    return _has(outside, Kind.NUMBER) and _has(unclaimed, Kind.NUMBER)


def _moves_a_number(alignment: Alignment) -> bool:
    """ "Ten days" from a source that has "ten feet" and "thirty days"."""
    said, source = alignment.said, alignment.source
    return any(
        one.term.kind is Kind.NUMBER
        and one.partner is not None
        and unit.part == one.part
        and unit.term.kind is Kind.WORD
        and bool(unit.partner)
        and unit.partner != one.partner + 1
        and source[(unit.partner or 0) - 1].term.kind is Kind.NUMBER
        for one, unit in pairwise(said)
    )
