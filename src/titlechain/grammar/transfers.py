"""Who gave to whom in a sentence of prose."""

import re

from msgspec import Struct

from titlechain.grammar.mentions import party_phrases
from titlechain.grammar.sentences import BLANKED, Region
from titlechain.grammar.trust_dates import TRUST_AND_DATE, with_trust_date
from titlechain.values.patterns import is_cued, pattern

_GIVES = (
    r"(?:convey(?:s|ed)?|sold|sells?|deed(?:s|ed)|grant(?:s|ed)?|quit-? ?claim(?:s|ed)"
    r"|assign(?:s|ed)|transfer(?:s|red)|mortgage[sd]"
    r"|lease[sd]|release[sd]|gave|gives|devise[sd]|willed|execut(?:ed|es)|made|makes|signs"
    r"|signed|delivered|issued|patented|bargained|warrant(?:s|ed)|passed|parted with)"
)
_TAKES = (
    r"(?:acquire[sd]|purchase[sd]|bought|buys|took|takes|receive[sd]|obtain(?:s|ed)"
    r"|inherit(?:s|ed)|became|becomes|succeeded|derive[sd]|got|came into|holds)"
)
_ASIDE = (
    r"(?:[ ,]|\([^()]*\)|(?:then|later|next|thereafter|subsequently|in turn|also|did|has|had"
    r"|duly|thereupon|hereby|who)\b|(?:by|on|under|in|for|with)\b[^;]{0,90}?(?=[ ,])"
    rf"|[{BLANKED}])*?"
)
_THEN_GIVES = pattern(rf"{_ASIDE}(?<![\w'])(?P<verb>{_GIVES})\b(?! by\b)")
_THEN_TAKES = pattern(
    rf"{_ASIDE}(?<![\w'])(?:{_TAKES}|(?:was|were|is) (?:{_GIVES}|given|vested))\b"
)
_GIVING_ROLES = (
    r"grantors?|sellers?|assignors?|mortgagors?|lessors?|releasors?|vendors?|borrowers?"
    r"|trustors?|donors?|gr?tor"
)
_TAKING_ROLES = (
    r"grantees?|buyers?|purchasers?|assignees?|mortgagees?|lessees?|releasees?|vendees?|lenders?"
    r"|donees?|gr?tee|receiving party|recipients?|takers?"
)
_PART = r"(?:all )?(?:part(?:y|ies) )?(?:of the )?"
_ROLE_AFTER = pattern(
    rf"[ ,]*[(\[]?(?:as |is |was |being |named |the |herein )*(?:(?P<gives>{_GIVING_ROLES}"
    rf"|{_PART}(?:first|one) part)"
    rf"|(?P<takes>{_TAKING_ROLES}|{_PART}(?:second|other) part)"
    rf"|(?P<third>{_PART}third part))\b(?! ?[:=]| (?:is|was|being)\b| (?-i:[A-Z][a-z]))"
)
_ROLE_BEFORE = pattern(
    rf"\b(?:(?P<gives>{_GIVING_ROLES})|(?P<takes>{_TAKING_ROLES}))(?: is| was| are| were"
    r"| being)?[ ,:=]+(?:the )?$"
)
_FROM = pattern(r"(?:\bfrom|\bby|\bout of|\bfr\.?|<-+|←) (?:the |said )*$")
_TO = pattern(
    r"(?:\b(?:to|unto|into|in favou?r of|for the benefit of|vest(?:s|ed|ing)(?: \w+){0,3} in"
    r"|payable to)|-*>|→|⇒)[ :]*(?:the |said |(?:his|her|their) \w+,? )*$"
)
_VERB_THEN_NAME = pattern(rf"\b{_GIVES} $")
_VERSUS = pattern(r" ?\bvs?\.? ")


class Transfer(Struct, frozen=True):
    grantor: Region | None
    grantee: Region | None
    verb: Region | None = None
    named_by_role: bool = False
    roles_unclear: bool = False  # "first part", "second part" and "third part", with no verb


def _with_trust_dates(sentence: str, phrases: list[Region]) -> list[Region]:
    if not is_cued(TRUST_AND_DATE, sentence):
        return phrases
    sides: list[Region] = []
    for phrase in phrases:
        if not sides or phrase[0] >= sides[-1][1]:
            sides.append(with_trust_date(sentence, phrase))
    return sides


def find_transfer(masked: str, start: int, end: int) -> Transfer:
    """`masked` has its dates, references, land, shares and labels blanked."""
    sentence = masked[start:end]
    grantor: Region | None = None
    grantee: Region | None = None
    verb: Region | None = None
    by_parts = False
    phrases = _with_trust_dates(sentence, party_phrases(sentence))
    for number, (low, high) in enumerate(phrases):
        before = sentence[phrases[number - 1][1] if number else 0 : low]
        following = phrases[number + 1][0] if number + 1 < len(phrases) else len(sentence)
        after = sentence[high:following]
        region = (start + low, start + high)
        role = _ROLE_AFTER.match(sentence, high) or _ROLE_BEFORE.search(before)
        gives = _THEN_GIVES.match(after)
        if role and role.lastgroup == "third":
            grantor = (grantor[0], grantee[1]) if grantor and grantee else grantor
            grantee, by_parts = region, True
        elif role:
            by_parts = by_parts or bool(re.search(r"(?i)(?:first|second) part", role[0]))
            if role.lastgroup == "gives":
                grantor = grantor or region
            else:
                grantee = grantee or region
        elif _TO.search(before) or (grantor and _VERB_THEN_NAME.search(before)):
            grantee = grantee or region
        elif _FROM.search(before):
            grantor = grantor or region
        elif _THEN_TAKES.match(after) and not (
            gives
            and gives.end() < len(after)
            and _TO.search(after)
            and not re.search(r"(?i)\b(?:was|were|is) ", after[: gives.end()])
        ):
            grantee = grantee or region
        elif gives or (
            number + 1 < len(phrases) and (_TO.search(after) or _VERSUS.fullmatch(after))
        ):
            grantor = grantor or region
        if gives and grantor == region:
            verb = (start + high + gives.start("verb"), start + high + gives.end("verb"))
    if (
        grantor
        and not grantee
        and not verb
        and len(phrases) > 1
        and grantor[0] == start + phrases[1][0]
        and re.fullmatch(rf"[\W{BLANKED}]*", sentence[: phrases[0][0]])
    ):
        # "Ann Rudd, from Otis Pell": a chain run backwards names the taker first.
        grantee = (
            (start + phrases[0][0], start + phrases[0][1])
            if re.fullmatch(r"(?i)\W*(?:from|<-+|←)\W*", sentence[phrases[0][1] : phrases[1][0]])
            else None
        )
    three_parts = by_parts and bool(re.search(r"(?i)third part", sentence))
    return Transfer(
        grantor,
        grantee,
        verb,
        bool(
            re.search(rf"(?i)\b(?:{_GIVING_ROLES}|{_TAKING_ROLES}) (?:is|was|are|were)\b", sentence)
        ),
        three_parts
        or (
            by_parts
            and not re.search(rf"(?i)\b(?:{_GIVES}|to|indenture|between)\b|\ue005", sentence)
        ),
    )
