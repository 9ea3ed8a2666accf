"""What a clause does, in an examiner's terms. Granting words are read by the deeds' own grammar."""

from enum import StrEnum

from titlechain.clauses.force import Force, force_of, is_negated
from titlechain.clauses.model import Clause
from titlechain.grammar import formulas
from titlechain.grammar.grants import granting_mode
from titlechain.values.patterns import pattern


class Effect(StrEnum):
    GRANTS = "grants"
    RESERVES = "reserves"
    EXCEPTS = "excepts"
    REQUIRES = "requires"
    FORBIDS = "forbids"
    PERMITS = "permits"
    DEFINES = "defines"
    STATES = "states"


DEFINES = pattern(
    r"(?:shall )?(?:means?|refers? to|(?:is|are) defined as|ha(?:s|ve) the meaning)\b"
)
_INCLUDES = pattern(r"(?:shall |does not |also )?includes?\b")
_A_TERM = pattern(r'"|the (?:term|word|phrase)s? ')
# The runsheet grammar also takes these for granting words, which in a sentence they seldom are.
_LOOSE = pattern(r"\b(?:cover|pass|keep|kept|includ|award|give|deed|withh|remain|stay|hold)")
_LETS = pattern(r"\b(?:leases?|lets|demises?|mortgages|devises?|bequeaths?|dedicates)\b")
_KEEPS_A_RIGHT = pattern(r"(?:hereby |expressly |further )*(?:reserve|retain)")
_A_COMMAND = pattern(r"(?!save|less|except|there|to\b)\w+\b(?<![^s]s)(?<!ed)(?<!ing)")
_BY_FORCE = {
    Force.OBLIGATION: Effect.REQUIRES,
    Force.PROHIBITION: Effect.FORBIDS,
    Force.PERMISSION: Effect.PERMITS,
}
_BY_MODE = {"grant": Effect.GRANTS, "reserve": Effect.RESERVES, "except": Effect.EXCEPTS}
# "Shall" with these declares how things are. It puts nobody under a duty.
DECLARES = pattern(
    r"""(?:shall|will) (?:not |\w+ly )?(?:mean|include|apply|run|inure|bind|terminate|expire|revert
    | cease|receive|continue|remain|constitute|govern|survive|become|vest|affect|control|commence
    | begin|end|be (?:deemed|construed|binding|considered|governed|entitled|void|effective|liable
      | subject))\b"""
)


def effect_of(clause: Clause) -> Effect:
    subject, target = clause.text(clause.subject), clause.text(clause.target)
    verbs = clause.text(*clause.predicate)
    if (DEFINES.match(verbs) and not verbs.endswith("that")) or (
        _INCLUDES.match(verbs) and _A_TERM.match(subject)
    ):
        return Effect.DEFINES
    force, negated = force_of(subject, verbs, target), is_negated(subject, verbs, target)
    if negated and "apply" in verbs.lower().split():
        return Effect.EXCEPTS
    if force is Force.PERMISSION and _KEEPS_A_RIGHT.match(verbs):
        return Effect.RESERVES
    if force is Force.EXEMPTION:
        return Effect.PERMITS
    if not subject and force is Force.NONE and _A_COMMAND.match(verbs):
        return Effect.FORBIDS if negated else Effect.REQUIRES
    if force is Force.NONE and not negated:
        if (
            formulas.GRANTS.match(f"{verbs} to")
            or _LETS.search(verbs)
            or (subject, verbs) == ("I", "give")
        ):
            return Effect.GRANTS
        mode = None if _LOOSE.search(verbs) else granting_mode(verbs)
        return _BY_MODE.get(mode or "", Effect.STATES)
    declares = DECLARES.match(f"{verbs} {target}") and not (
        "include" in verbs and not _A_TERM.match(subject)
    )
    return Effect.STATES if declares else _BY_FORCE.get(force, Effect.STATES)
