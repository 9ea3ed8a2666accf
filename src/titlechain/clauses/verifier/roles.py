"""Signs that a claim gives its parts other roles than the source does. Each is from 0 to 1."""

from collections.abc import Sequence
from itertools import pairwise

from titlechain.clauses.model import QualifierKind
from titlechain.clauses.verifier.aligning import (
    OTHER,
    PREDICATE,
    QUALIFIER,
    SUBJECT,
    TARGET,
    Alignment,
    Placed,
)
from titlechain.clauses.verifier.terms import Kind
from titlechain.grammar.stems import stem
from titlechain.values.patterns import pattern
from titlechain.vocabulary import words

_PASSIVE = pattern(
    r"""\b(?:be|is|are|was|were|been|being|am) (?:(?:not|never|also|hereby|\w+ly) )*
    (?:\w{2,}ed|given|taken|written|shown|borne|worn|paid|sold|made|kept|held|sent|built|left|lent
      | withheld|set|put|let|sublet|cut|dug|brought|fed|done|drawn|driven|known|met)\b
    (?!.* (?:to (?!be\b)\w|from \w+ing))"""
)
_DIRECTED = {"by", "to", "from"}
# These carry a predicate's modality, which is compared as a whole.
_MODAL_WORDS = frozenset(
    map(
        stem,
        """required obligated obliged prohibited forbidden permitted allowed entitled authorized
        agrees covenants promises undertakes right power option authority duty obligation unlawful
        barred event""".split(),  # noqa: SIM905
    )
)


def share(flags: Sequence[bool]) -> float:
    return sum(flags) / len(flags) if flags else 0.0


def is_modal_word(one: Placed) -> bool:
    return one.part == PREDICATE and one.term.key in _MODAL_WORDS


def role_faults(alignment: Alignment, elsewhere: frozenset[str]) -> dict[str, float]:
    clause, zone_of = alignment.clause, alignment.zone_of
    printed_passive = bool(_PASSIVE.search(clause.text(*clause.predicate)))
    turned = bool(_PASSIVE.search(alignment.claim.predicate)) != printed_passive
    subject = [one for one in alignment.claimed(SUBJECT) if one.partner is not None]
    carried = [alignment.part_of(one) for one in alignment.printed(SUBJECT)]
    if not turned:
        misplaced = [zone_of(one) != SUBJECT for one in subject]
        displaced = [part != SUBJECT for part in carried if part is not None]
    else:
        agent = _agent_zone(alignment) if printed_passive else None
        misplaced = [zone_of(one) != agent if agent else zone_of(one) == SUBJECT for one in subject]
        displaced = [part == SUBJECT for part in carried if part is not None]
    verbs = [one for one in alignment.claimed(PREDICATE) if not is_modal_word(one)]
    printed_verbs = [one for one in alignment.printed(PREDICATE) if not is_modal_word(one)]
    target, printed_target = alignment.claimed(TARGET), alignment.printed(TARGET)
    target_missed = share([one.partner is None for one in printed_target[:4]])
    stray = [zone_of(one) in (None, OTHER) and not one.repeats for one in target]
    return {
        "subject_misplaced": share(misplaced),
        "subject_wholly_misplaced": bool(misplaced) and all(misplaced),
        "subject_displaced": share(displaced),
        "subject_unknown": share([one.partner is None for one in alignment.claimed(SUBJECT)]),
        "subject_missed": bool(carried) and all(part is None for part in carried[:4]),
        "subject_after_verb": not turned and _follows_the_verb(alignment, subject),
        "parsed_subject_missed": not turned and _misses_the_parsed_subject(alignment),
        "verb_unknown": share([one.partner is None for one in verbs]),
        "verb_elsewhere": bool(verbs) and all(zone_of(one) == OTHER for one in verbs),
        "verb_missed": bool(printed_verbs) and all(one.partner is None for one in printed_verbs),
        "target_unknown": share(
            [o.partner is None and o.term.key not in elsewhere for o in target]
        ),
        "target_missed": target_missed,
        "target_replaced": share(stray) * target_missed,
        "order_inverted": _is_inverted(alignment),
        **_link_faults(alignment, turned),
    }


def _agent_zone(alignment: Alignment) -> int | None:
    clause = alignment.clause
    if clause.text(*clause.predicate).lower().endswith(" by"):
        return TARGET
    agents = (
        zone
        for zone, one in enumerate(clause.qualifiers, QUALIFIER)
        if one.kind is QualifierKind.PARTICIPANT and clause.text(one.region).lower()[:3] == "by "
    )
    return next(agents, None)


def _follows_the_verb(alignment: Alignment, subject: list[Placed]) -> bool:
    verb = alignment.clause.predicate[-1][0]
    places = [alignment.source[one.partner] for one in subject if one.partner is not None]
    return bool(places) and all(one.term.start > verb and one.part != SUBJECT for one in places)


def _misses_the_parsed_subject(alignment: Alignment) -> bool:
    start, end = alignment.clause.parsed_subject or (0, 0)
    head = [one for one in alignment.source if start <= one.term.start < end]
    return bool(head) and all(alignment.part_of(one) != SUBJECT for one in head)


def _is_inverted(alignment: Alignment) -> bool:
    """Two parties or two numbers that have changed places within one part."""
    parties = {stem(party) for party in words("clauses", "parties")}
    text = alignment.clause.words.text
    for kind in (Kind.WORD, Kind.NUMBER):
        placed = [
            (one.part, there.part, one.partner)
            for one in alignment.said
            if one.partner is not None and one.term.kind is kind
            for there in (alignment.source[one.partner],)
            if kind is Kind.NUMBER or one.term.key in parties or text[there.term.start].isupper()
        ]
        if any(a[:2] == b[:2] and a[2] > b[2] for a, b in pairwise(placed)):
            return True
    return False


def _link_faults(alignment: Alignment, turned: bool) -> dict[str, float]:
    """ "By the tenant" where the source has "to the tenant"."""
    reversed_, gained, lost = False, False, False
    for at, one in enumerate(alignment.said):
        if one.partner is None or not one.term.is_content or one.part == PREDICATE:
            continue
        claimed, printed = (
            _link_before(alignment.said, at),
            _link_before(alignment.source, one.partner),
        )
        if claimed != printed and one.part != SUBJECT != alignment.zone_of(one):
            reversed_ |= {claimed, printed} <= _DIRECTED
            gained |= claimed in _DIRECTED and printed is None
            lost |= printed in _DIRECTED and claimed is None
        elif turned and alignment.zone_of(one) == SUBJECT and claimed in ("to", "from"):
            reversed_ = True
    return {"link_reversed": reversed_, "link_moved": gained and lost and not turned}


def _link_before(terms: list[Placed], at: int) -> str | None:
    return terms[at - 1].term.key if at and terms[at - 1].term.kind is Kind.LINK else None
