"""Qualifiers from other sentences: an exception, a deed's reservation, and the history note."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.clauses.easing import KEEPING_BACK
from titlechain.clauses.effects import Effect, effect_of
from titlechain.clauses.model import Clause, QualifierKind, Standing
from titlechain.clauses.outline import Provision
from titlechain.evidence.passage import Passage
from titlechain.values.patterns import pattern

EXEMPTS = pattern(r"\b(?:(?:does|do|shall|will) not apply|need not include)\b")
_PROVISO = pattern(r"provided\b(?:,? (?:however|further|always))*,?(?: that)?")
_SUBJECT_TO = pattern(r"(?:(?:this|the) (?:conveyance|deed|grant) is (?:\w+ ){0,3})?subject\b")
_NAMES_A_PARAGRAPH = pattern(
    r"\b(?:sub)?(?:paragraph|section|division|clause)s? (?:\(\w+\)|,| and| or| )+"
    r"(?! ?of (?:§|section|part|the\b))"
)
_THE_WHOLE = pattern(r"\bthis (?:section|part|subpart|chapter|article|ordinance|regulation)\b")
_THE_LAST_RULE = pattern(r"(?:this|these|that|such|it|the (?:foregoing|preceding|above))\b")
_THE_TERM = pattern(r"(?:the|this|such) term(?= (?:also|does|shall|includes|excludes)\b)")
_LIMITS_WHAT_WENT_BEFORE = pattern(
    r"""(?:(?P<several>both|these|all(?: of)? (?:the foregoing|such))|the foregoing|this|that|such)
    (?: \w+){0,3} (?:(?:shall )?appl(?:y|ies) only|may be exercised only
      | (?:is|are|shall be) (?:subject to|conditioned|conditional|contingent))\b"""
)
_A_PIECE_OF_LAND = pattern(r"\b(?:lot|tract|parcel|section) \w+")
_RULES = (Effect.REQUIRES, Effect.FORBIDS, Effect.PERMITS)


class Read(NamedTuple):
    provision: Provision
    clauses: list[Clause]


def attach_limits(section: Sequence[Read], grants: list[Read]) -> None:
    """Changes the clauses in place. `grants` grows, since a later section may limit one."""
    for number, read in enumerate(section):
        words = read.provision.in_full.strip(" .")
        effects = [effect_of(clause) for clause in read.clauses]
        if grants and (kind := _limit_of_a_grant(words.text, effects)):
            grant = _grant_named(words.text, grants)
            if KEEPING_BACK.match(words.text):
                read.clauses[:] = [_by_the_grantor(clause, grant) for clause in read.clauses]
            _qualify(grant, kind, words, (Effect.GRANTS,))
        elif limiting := _LIMITS_WHAT_WENT_BEFORE.match(words.text):
            rules = [one for one in section[:number] if one.clauses]
            for rule in rules if limiting["several"] else rules[-1:]:
                _qualify(rule, QualifierKind.CONDITION, words, (*_RULES, Effect.GRANTS))
        elif _PROVISO.match(words.text) and number:
            _qualify(section[number - 1], QualifierKind.CONDITION, words, tuple(Effect))
        elif number and _THE_TERM.match(words.text):
            read.clauses[:] = [_of_the_term(clause, section[:number]) for clause in read.clauses]
        elif Effect.GRANTS in effects:
            grants.append(read)
        elif read.clauses and EXEMPTS.search(read.clauses[0].text(*read.clauses[0].predicate)):
            for limited in _limited_by(read, section[:number], section[number + 1 :]):
                _qualify(limited, QualifierKind.EXCEPTION, words, _RULES)


def with_history(clause: Clause, notes: Sequence[Passage]) -> Clause:
    for note in notes:
        if not any(note.text in clause.text(one.region) for one in clause.qualifiers):
            clause = clause.qualified(QualifierKind.TEMPORAL, note, True)
    return clause


def _limit_of_a_grant(text: str, effects: list[Effect]) -> QualifierKind | None:
    if effects and effects[0] is Effect.RESERVES:
        return QualifierKind.RESERVATION
    if effects and effects[0] is Effect.EXCEPTS and not EXEMPTS.search(text):
        return QualifierKind.EXCEPTION
    stands_alone = not effects or not text.lower().startswith("subject")
    return QualifierKind.CONDITION if _SUBJECT_TO.match(text) and stands_alone else None


def _grant_named(limit: str, grants: Sequence[Read]) -> Read:
    """The last grant of the land that the limit names, or else the last grant."""
    named = set(_A_PIECE_OF_LAND.findall(limit.lower()))
    for grant in reversed(grants) if named else ():
        if named & set(_A_PIECE_OF_LAND.findall(grant.provision.in_full.text.lower())):
            return grant
    return grants[-1]


def _by_the_grantor(clause: Clause, grant: Read) -> Clause:
    """SAVE AND EXCEPT names nobody. It is the act of whoever made the grant."""
    if clause.subject != (0, 0):
        return clause
    granting = next(one for one in grant.clauses if effect_of(one) is Effect.GRANTS)
    return _with_subject(clause, granting.part(granting.subject))


def _of_the_term(clause: Clause, earlier: Sequence[Read]) -> Clause:
    """ "The term does not include" is about the term last defined."""
    defined = [one for read in earlier for one in read.clauses if effect_of(one) is Effect.DEFINES]
    if not defined or clause.subject[0] or not clause.subject[1]:
        return clause
    return _with_subject(clause, defined[-1].part(defined[-1].subject))


def _with_subject(clause: Clause, subject: Passage) -> Clause:
    words = Passage.join((clause.words, subject))
    region = (len(clause.words.text) + 1, len(words.text))
    return replace(clause, words=words, subject=region, parsed_subject=None)


def _limited_by(exception: Read, before: Sequence[Read], after: Sequence[Read]) -> list[Read]:
    """Nothing, if the rule that it names is not in this section."""
    clause = exception.clauses[0]
    named = clause.text(clause.subject)
    if paragraphs := _NAMES_A_PARAGRAPH.search(named):
        cited = re.findall(r"(?:\(\w+\))+", paragraphs[0])
        paths = [tuple(re.findall(r"\w+", one)) for one in cited]
        return [r for r in (*before, *after) if any(r.provision.path[: len(p)] == p for p in paths)]
    if re.search(r"§|\d|following", named):
        return []
    if _THE_WHOLE.search(named):
        return [*before, *after]
    rules = [read for read in before if any(effect_of(c) in _RULES for c in read.clauses)]
    if re.match(r"(?i)this (?:sub)?(?:paragraph|section|division)", named):
        top = exception.provision.path[:1]
        return [read for read in rules if read.provision.path[:1] == top]
    omits = "include" in clause.text(*clause.predicate)
    return rules[-1:] if omits or _THE_LAST_RULE.match(named) or len(rules) == 1 else []


def _qualify(read: Read, kind: QualifierKind, words: Passage, effects: Sequence[Effect]) -> None:
    read.clauses[:] = [
        clause.qualified(kind, words)
        if clause.standing is Standing.ASSERTED and effect_of(clause) in effects
        else clause
        for clause in read.clauses
    ]
