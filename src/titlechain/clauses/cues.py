"""The words that open a qualifier or a subordinate clause."""

import re
from functools import cache
from typing import NamedTuple

from titlechain.clauses.model import QualifierKind
from titlechain.clauses.tokens import NOUNS, Tokens, tag_at, word_at
from titlechain.vocabulary import phrases, spellings, words

_TIMES, _SUBORDINATORS = words("clauses", "times"), words("clauses", "subordinators")
_PARTIES = words("clauses", "parties")
_LONGEST_CUE = 5
_ADVERBS_OF_TIME = ("annually", "monthly", "quarterly", "weekly", "daily", "immediately", "pending")
# After these, "upon" names a place or completes the verb.
_NOT_AN_EVENT = re.compile(
    r"(?:(?:the|any|said|such|each|a|all|its|this|that|those) )?(?:\w+ )?(?:lands?|premises|lots?"
    r"|property|tracts?|parcel|surface|streets?|highways?|roads?|easement|area|part|portion|which"
    r"|heirs|successors|part(?:y|ies))\b"
)


class Cue(NamedTuple):
    kind: QualifierKind
    length: int


@cache
def _cues() -> dict[str, QualifierKind]:
    return {phrase: QualifierKind(kind) for phrase, kind in spellings("clauses", "cues").items()}


def cue_at(tokens: Tokens, index: int) -> Cue | None:
    ahead = [token.word for token in tokens[index : index + _LONGEST_CUE]]
    for length in range(len(ahead), 0, -1):
        phrase = " ".join(ahead[:length])
        if (kind := _cues().get(phrase)) and _is_meant(tokens, index, phrase):
            return Cue(kind, length)
        if phrase in phrases("clauses", "time_leads") and _names_a_time(tokens, index + length):
            return Cue(QualifierKind.TEMPORAL, length)
    return None


def _is_meant(tokens: Tokens, index: int, phrase: str) -> bool:
    token, before = tokens[index], word_at(tokens, index - 1)
    following = " ".join(t.word for t in tokens[index + 1 : index + 4])
    if before == "-" and tokens[index - 1].end == token.start:
        return False
    match phrase:
        case "provided":
            return before in (",", ";", "") and tag_at(tokens, index + 1) != "IN"
        case (
            "save" | "absent" | "less" | "not exceeding" | "not to exceed" | "up to" | "limited to"
        ):
            opens = before in (",", ";") or (not before and phrase in ("save", "absent"))
            return opens and not following.startswith("than")
        case "upon":
            return not _NOT_AN_EVENT.match(following) and not _is_party(tokens, index + 1)
        case "once":
            return opens_a_clause(tokens, index) and tag_at(tokens, index + 1)[:1] in ("N", "D")
        case "where" | "when":
            return (token.head > index and tokens[token.head].dep != "relcl") or before in (",", "")
        case _ if phrase in _ADVERBS_OF_TIME:
            modifies = tag_at(tokens, index + 1).startswith(("NN", "JJ", "VBN", "VBG"))
            return not modifies or (phrase == "pending" and before in (",", ""))
    return True


def _is_party(tokens: Tokens, index: int) -> bool:
    index += tag_at(tokens, index) == "DT"
    party = word_at(tokens, index).removesuffix("s") in _PARTIES
    return party and tag_at(tokens, index + 1) != "POS"


def _names_a_time(tokens: Tokens, index: int) -> bool:
    for at in range(index, min(index + 6, len(tokens))):
        token = tokens[at]
        if token.word.removesuffix("s") in _TIMES and token.tag != "MD":
            compound = token.dep in ("compound", "nmod", "poss") and token.pos != "PROPN"
            return not compound and word_at(tokens, at + 1) not in ("'", "'s")
        if re.fullmatch(r"(?:1[6-9]|20)\d\d|[ap]\.?m\.?", token.word):
            return tag_at(tokens, at + 1) not in ("NN", "NNS")
        bounds = token.word in ("at", "than", "least", "-")
        if token.pos in ("ADP", "VERB", "PUNCT", "AUX") and not bounds:
            return False
    return False


def opens_a_clause(tokens: Tokens, index: int) -> bool:
    """Whether the next finite verb is subordinate to this word. "If any" and "when due" are not."""
    token, after = tokens[index], tag_at(tokens, index + 1)
    if token.tag in ("WDT", "WP", "WP$"):
        return True
    if token.word == "that":
        follows = word_at(tokens, index - 1) in ("except", "save") and after[:1] != "N"
        return token.tag == "IN" or follows or (after in ("VBZ", "VBP", "VBD", "MD") and index > 0)
    if token.word == "as" and word_at(tokens, index - 1) == "long":
        return True
    if token.word in ("as", "than") and after in ("VBZ", "VBP", "MD"):
        return True
    if token.word in _SUBORDINATORS or token.tag == "WRB" or token.dep == "mark":
        return token.word != "for" and not _has_no_subject(tokens, index + 1)
    return False


def _has_no_subject(tokens: Tokens, index: int) -> bool:
    for token in tokens[index:]:
        if (token.pos in NOUNS and token.word != "any") or token.tag in ("VBZ", "VBP", "EX"):
            return False
        if token.text == "," and token is tokens[index]:
            return False  # "if, after notice, the lessee fails"
        participle = token.tag in ("VBN", "VBD", "VBG") and token.dep != "amod"
        if token.text == "," or participle or token.tag == "TO":
            return True
    return True
