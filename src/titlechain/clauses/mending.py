"""Parts of speech that the parser gets wrong in legal sentences."""

from itertools import takewhile

from titlechain.clauses.tokens import Token, tag_at, word_at
from titlechain.vocabulary import words

_ACTS = words("clauses", "acts") | words("clauses", "saying")
_PARTIES = words("clauses", "parties")
_THINGS_GRANTED = ("land", "lands", "premises", "property", "interest", "rights", "easement")
_OPENS_AN_OBJECT = ("DT", "PRP$", "CD", "PDT", "$")
_NO_VERB_FOLLOWS = ("the", "a", "an", "any", "such", "other", "by", "all", "of", "no")


def mend_tags(tokens: list[Token]) -> None:
    for n, token in enumerate(tokens):
        word, before = token.word, word_at(tokens, n - 1)
        if word in ("shall", "must"):
            token.pos, token.tag = "AUX", "MD"
        elif word in _PARTIES and token.pos not in ("NOUN", "PROPN") and token.text.istitle():
            token.pos, token.tag = "PROPN", "NNP"
            if before == "to":
                tokens[n - 1].pos, tokens[n - 1].tag = "ADP", "IN"
        elif word == "except" and before != "hereby" and tag_at(tokens, n - 1) != "MD":
            token.pos, token.tag = "SCONJ", "IN"
        elif word.endswith("ed") and before == "hereby" and tokens[n - 2].lemma == "be":
            token.pos, token.tag, token.dep = "VERB", "VBN", "ROOT"
        elif word.endswith("ed") and before == "hereby" and tokens[n - 2].word in _THINGS_GRANTED:
            token.pos, token.tag, token.dep, token.head = "VERB", "VBN", "acl", n - 2
        elif token.tag == "VBD" and _describes_a_subject(tokens, n):
            token.tag = "VBN"
        elif n and (act := _act(tokens, n)):
            token.pos, token.tag, token.lemma = "VERB", "VBP" if word == act else "VBZ", act
    if not any(token.tag in ("MD", "VBZ", "VBP", "VBD") for token in tokens):
        _find_a_verb(tokens)


def _describes_a_subject(tokens: list[Token], n: int) -> bool:
    """ "Units pooled for oil shall": the modal has no other subject to take."""
    earlier = takewhile(lambda token: token.text not in (",", ";"), reversed(tokens[:n]))
    if any(token.tag[0] == "W" for token in earlier) or tag_at(tokens, n + 1) not in ("IN", "RB"):
        return False
    later = takewhile(lambda token: token.pos not in ("PUNCT", "CCONJ", "PRON"), tokens[n + 1 :])
    verbs = (token.tag for token in later if token.tag in ("MD", "VBZ", "VBP", "VBD"))
    return tag_at(tokens, n - 1).startswith("NN") and next(verbs, None) == "MD"


def _act(tokens: list[Token], n: int) -> str | None:
    """ "Grantor reserves the minerals" has a verb, though the parser sees three nouns."""
    word, before, after = tokens[n].word, word_at(tokens, n - 1), word_at(tokens, n + 1)
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    act = next((form for form in forms if form in _ACTS or form == "except"), None)
    if not act or before in _NO_VERB_FOLLOWS:
        return None
    if word == "conveys" or (before == "hereby" and tokens[n - 2].pos != "AUX"):
        return act
    if word == "means":
        return act if after not in ("of", "as", ",", ".") and tokens[n - 1].pos != "ADJ" else None
    if word == act:
        agrees = before in ("i", "we") or (before.endswith("s") and before[:-1] in _PARTIES)
    else:
        named = before in _PARTIES or tag_at(tokens, n - 1) == "NNP"
        agrees = named or before in ("further", "part")  # "the party of the first part"
    modal_ahead = any(token.tag == "MD" for token in tokens[n : n + 12])
    governs = tag_at(tokens, n + 1) in _OPENS_AN_OBJECT or after == "that"
    links = after in ("to", "and", "with") and (before in _PARTIES or not modal_ahead)
    asked = tag_at(tokens, n - 2) == "MD"  # "in no event shall lessors pay"
    return act if agrees and (governs or links) and not asked and word != "except" else None


def _find_a_verb(tokens: list[Token]) -> None:
    """In a sentence with none, a plural noun between two noun phrases."""
    for n, token in enumerate(tokens[1:-1], 1):
        governs = tag_at(tokens, n + 1) in _OPENS_AN_OBJECT or token.word[:-1] in _ACTS
        if token.tag == "NNS" and tag_at(tokens, n - 1) in ("NN", "NNP") and governs:
            if tokens[-1].text == "." and word_at(tokens, n + 1) not in ("of", "."):
                token.pos, token.tag, token.lemma = "VERB", "VBZ", token.word[:-1]
            return
