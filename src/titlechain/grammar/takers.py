"""Whether a person named in a will or an affidavit takes, and as what kin."""

import re

from titlechain.grammar.kinship import (
    CHATTELS,
    NO_SPOUSE,
    NOT_A_TAKER_AFTER,
    NOT_A_TAKER_BEFORE,
    RELATION,
    TAKING,
)
from titlechain.grammar.mentions import KnownNames, Mention
from titlechain.grammar.sentences import (
    SHARE,
)
from titlechain.values.patterns import words_before


def is_a_taker(sentence: str, mention: Mention, known: KnownNames) -> bool:
    named_as_taking = TAKING.search(sentence) or RELATION.search(sentence) or SHARE in sentence
    return bool(named_as_taking) and not takes_nothing(sentence, mention, known)


def takes_nothing(sentence: str, mention: Mention, known: KnownNames) -> bool:
    """An affiant, an executor or a place."""
    lead, after = words_before(sentence, mention.start), sentence[mention.end :]
    if NOT_A_TAKER_BEFORE.search(lead) and not re.search(
        r"(?i)(?:vest\w*(?: \w+){0,3}|estate|remainder) in $", lead
    ):
        return True
    gift = (
        re.split(r"[;.]", lead)[-1].rsplit(" to ", 2)[-2:][0]
        if re.search(r"\bto (?:\w+,? ){0,2}$", lead)
        else ""
    )
    if CHATTELS.search(gift) and not re.search(
        r"(?i)real|land|estate|resid|rest\b|mineral|everything", gift
    ):
        return True
    if NOT_A_TAKER_AFTER.match(after) and not re.search(r"(?i)\bto (?:\w+,? ){0,2}$", lead):
        return True
    if (
        re.search(r"(?i)\b(?:in|at|of) (?-i:[A-Z])[\w. ]+, $", lead)
        and len(mention.name.printed.split()) <= 2
        and mention.name.key not in known.names
        and not RELATION.search(lead[-40:])
    ):
        return True
    if re.search(
        r"(?i)\b(?:by|under) the will of\b|\binherited\b.* from\b|\bcounty$",
        f"{sentence} {mention.name.printed}",
    ):
        return True
    if re.search(r"(?i)\bmarried (?:\w+,? )?(?:to )?$", lead):
        return True
    return mention.name.organisation and not TAKING.search(sentence)


def relation_of(sentence: str, mention: Mention, current: str | None, before: str) -> str | None:
    following = re.match(
        r"(?: ?\(|, (?:his|her|a|an|the|their) |,? (?:is|was|as) (?:his|her"
        r"|the) |, (?=\w+(?:[;.]|$)))(?:(?:only|sole|surviving) )*",
        sentence[mention.end :],
    )
    apposed = RELATION.match(sentence, mention.end + following.end()) if following else None
    if (apposed and not re.match(r",? (?-i:[A-Z])", sentence[apposed.end() :])) or (
        apposed and sentence[apposed.end() : apposed.end() + 1] == ")"
    ):
        return apposed.lastgroup
    earlier = list(
        RELATION.finditer(
            NO_SPOUSE.sub("", re.sub(r"(?i)^ ?\([^()]*\)|\bno \w+(?: or \w+)?", "", before))
        )
    )
    return earlier[-1].lastgroup if earlier else (None if current == "spouse" else current)
