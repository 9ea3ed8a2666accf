"""Signs that a claim gives its parts other roles than the source does. Each is from 0 to 1."""

from collections.abc import Sequence
from itertools import pairwise

from titlechain.clauses.force import A_RIGHT
from titlechain.clauses.model import LIMITS, QualifierKind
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
      | withheld|set|put|let|sublet|cut|dug|brought|fed|done|drawn|driven|known|met|bound|laid
      | payable)\b
    (?<!defined)(?<!required)(?<!obligated)(?<!entitled)
    (?!.* (?:to (?!be\b)\w|from \w+ing))"""
)
PRONOUN = pattern(r"they|them|it|he|she|(?:the )?same")
PARTIES = words("clauses", "parties")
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
    printed_passive = _is_passive(clause.text(*clause.predicate), clause.text(clause.target))
    turned = _is_passive(*alignment.claim.parts[1:3]) != printed_passive
    subject = [one for one in alignment.claimed(SUBJECT) if one.partner is not None]
    carried = [alignment.part_of(one) for one in alignment.printed(SUBJECT)]
    if not turned:
        misplaced = [zone_of(one) != SUBJECT for one in subject]
        displaced = [part != SUBJECT for part in carried if part is not None]
    else:
        agent = _agent_zone(alignment) if printed_passive else None
        misplaced = [zone_of(one) != agent if agent else zone_of(one) == SUBJECT for one in subject]
        displaced = [part == SUBJECT for part in carried if part is not None]
    if named := _names_what_a_pronoun_stands_for(alignment, SUBJECT):
        misplaced, displaced, carried, subject = [], [], [], []
    verbs = [one for one in alignment.claimed(PREDICATE) if not is_modal_word(one)]
    printed_verbs = [one for one in alignment.printed(PREDICATE) if not is_modal_word(one)]
    target, printed_target = alignment.claimed(TARGET), alignment.printed(TARGET)
    if _names_what_a_pronoun_stands_for(alignment, TARGET):
        target, printed_target = [], []
    target_missed = share([one.partner is None for one in printed_target[:4]])
    stray = [zone_of(one) in (None, OTHER) and not one.repeats for one in target]
    return {
        "subject_misplaced": share(misplaced),
        "subject_wholly_misplaced": bool(misplaced) and all(misplaced),
        "subject_displaced": share(displaced),
        "subject_unknown": not named
        and share([o.partner is None for o in alignment.claimed(SUBJECT)]),
        "party_moved": not (turned or named) and _moves_a_party(alignment),
        "subject_missed": bool(carried) and all(part is None for part in carried[:4]),
        "subject_after_verb": not turned and _follows_the_verb(alignment, subject),
        "parsed_subject_missed": not (turned or named) and _misses_the_parsed_subject(alignment),
        "verb_unknown": share([one.partner is None for one in verbs]),
        "verb_elsewhere": bool(verbs) and all(zone_of(one) == OTHER for one in verbs),
        "verb_missed": bool(printed_verbs) and all(one.partner is None for one in printed_verbs),
        "target_unknown": share(
            [o.partner is None and o.term.key not in elsewhere for o in target]
        ),
        "target_missed": target_missed,
        "target_replaced": share(stray) * target_missed,
        "target_exchanged": _exchanges_the_target(alignment),
        "order_inverted": _is_inverted(alignment),
        **_link_faults(alignment, turned),
    }


def _is_passive(predicate: str, target: str) -> bool:
    """One who "is given the right to enter" does the entering."""
    bare = predicate.endswith(" be") and " " not in target
    return bool(
        _PASSIVE.search(f"{predicate} {target}" if bare else predicate)
    ) and not A_RIGHT.match(target)


def _names_what_a_pronoun_stands_for(alignment: Alignment, part: int) -> bool:
    """With words from before the pronoun that have no other role in its clause."""
    clause = alignment.clause
    region = clause.subject if part == SUBJECT else clause.target
    places = [alignment.source[o.partner] for o in alignment.claimed(part) if o.partner is not None]
    earlier = all(one.part == OTHER and one.term.end <= region[0] for one in places)
    return bool(PRONOUN.fullmatch(clause.text(region))) and bool(places) and earlier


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


def _moves_a_party(alignment: Alignment) -> bool:
    """One party has come into the subject, and another has left it."""
    moves = {
        one.part == SUBJECT
        for one in alignment.said
        if one.term.key in PARTIES and one.partner is not None
        if (one.part == SUBJECT) != (alignment.zone_of(one) == SUBJECT)
    }
    return len(moves) == 2


def _exchanges_the_target(alignment: Alignment) -> bool:
    """The claim's target comes from a condition or a time, and the true one has gone there."""
    kinds = (*LIMITS, QualifierKind.TEMPORAL)
    limits = {n for n, q in enumerate(alignment.clause.qualifiers, QUALIFIER) if q.kind in kinds}
    taken = [alignment.zone_of(one) in limits for one in alignment.claimed(TARGET)]
    given = [(alignment.part_of(one) or 0) >= QUALIFIER for one in alignment.printed(TARGET)]
    return share(taken) == share(given) == 1 and len(taken) < 4


def _follows_the_verb(alignment: Alignment, subject: list[Placed]) -> bool:
    verb = alignment.clause.predicate[-1][0]
    places = [alignment.source[one.partner] for one in subject if one.partner is not None]
    return bool(places) and all(one.term.start > verb and one.part != SUBJECT for one in places)


def _misses_the_parsed_subject(alignment: Alignment) -> bool:
    start, end = alignment.clause.parsed_subject or (0, 0)
    head = [one for one in alignment.source if start <= one.term.start < end]
    if any(one.part == SUBJECT and one not in alignment.naming() for one in head):
        return False
    return bool(head) and all(alignment.part_of(one) != SUBJECT for one in head)


def _is_inverted(alignment: Alignment) -> bool:
    """Two parties or two numbers that have changed places within one part."""
    text = alignment.clause.words.text
    for kind in (Kind.WORD, Kind.NUMBER):
        placed = [
            (one.part, there.part, one.partner)
            for one in alignment.said
            if one.partner is not None and one.term.kind is kind
            for there in (alignment.source[one.partner],)
            if kind is Kind.NUMBER or one.term.key in PARTIES or text[there.term.start].isupper()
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
        elif turned and alignment.zone_of(one) == SUBJECT and claimed in {"to", "from"} - {printed}:
            reversed_ = True
    return {"link_reversed": reversed_, "link_moved": gained and lost and not turned}


def _link_before(terms: list[Placed], at: int) -> str | None:
    return terms[at - 1].term.key if at and terms[at - 1].term.kind is Kind.LINK else None
