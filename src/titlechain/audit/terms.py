"""Words reduced to what they mean, so that two wordings of one thing compare equal."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from titlechain.grammar.stems import stem as english_stem
from titlechain.vocabulary import phrases, spellings, words

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()

_TOKEN = re.compile(r"[^\W\d_](?:[^\W_]|&(?=\w))*(?:'[a-z]{1,2}\b)?|[,;:()\[\]=|]|(?<= )-+(?= )|--")
_AUXILIARIES = frozenset({"is", "are", "was", "were", "be", "been", "has", "have", "had"})


class Part(Enum):
    """As much of a part of speech as a word list can tell."""

    WORD = auto()
    VERB = auto()
    LINK = auto()
    FILLER = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    PRONOUN = auto()
    MARK = auto()
    FIGURE = auto()


class Token(NamedTuple):
    text: str  # in lower case
    term: str
    part: Part
    start: int
    end: int


_PARTS = {
    word: part
    for key, part in (
        ("verbs", Part.VERB),
        ("links", Part.LINK),
        ("fillers", Part.FILLER),
        ("pronouns", Part.PRONOUN),
        ("prepositions", Part.PREPOSITION),
        ("conjunctions", Part.CONJUNCTION),
        ("determiners", Part.DETERMINER),
    )
    for word in words("audit", key)
}


def alternatives(spelled: Iterable[str]) -> str:
    return "|".join(re.escape(one) for one in sorted(spelled, key=lambda one: (-len(one), one)))


@cache
def cue(*keys: str) -> re.Pattern[str]:
    """Any phrase of these lists in the vocabulary."""
    listed = (phrase for key in keys for phrase in phrases("audit", key))
    return re.compile(rf"(?i)(?<![\w-])(?:{alternatives(listed)})(?![\w-])")


@cache
def _synonyms() -> dict[tuple[str, ...], str]:
    listed = spellings("audit", "synonyms").items()
    return {tuple(_TOKEN.findall(phrase)): meaning for phrase, meaning in listed}


@cache
def _openings() -> frozenset[tuple[str, ...]]:
    return frozenset(key[:n] for key in _synonyms() for n in range(1, len(key) + 1))


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    word = word.lower().removesuffix("'s")
    if meaning := _synonyms().get((word,)):
        word = meaning
    root = english_stem(re.sub(r"(?<=\w{3})is(?=e[sd]?$|ation|ing$)", "iz", word))
    return root[:7] if root.isalpha() else root  # so that "delivery" is "delivered"


@cache
def stems(key: str) -> Terms:
    return frozenset(map(stem, words("audit", key)))


def tokens(text: str) -> list[Token]:
    """A phrase that has a synonym is one token."""
    found = [(match[0].lower(), *match.span()) for match in _TOKEN.finditer(text)]
    result: list[Token] = []
    at = 0
    while at < len(found):
        word, start, end = found[at]
        length, meaning = 1, None
        for n in range(2, 7):
            key = tuple(one[0] for one in found[at : at + n])
            if len(key) < n or key not in _openings():
                break
            if key in _synonyms() and found[at + n - 1][2] - start < len(" ".join(key)) + 2:
                length, meaning = n, _synonyms()[key]
        if meaning:
            end = found[at + length - 1][2]
            result.append(Token(text[start:end].lower(), stem(meaning), Part.WORD, start, end))
        else:
            part = _part(word, result[-1] if result else None, text[start - 1 : start] == "-")
            following = found[at + 1][0] if at + 1 < len(found) else ""
            measured = text[start - 2 : start] in ("0 ", "0-")
            if part is Part.WORD and result and not measured and _acts(word, result[-1], following):
                part = Part.VERB
            elif measured and word in words("audit", "also_nouns"):
                part = Part.WORD
            elif part is Part.VERB and (text[end : end + 1] == "-" or not result):
                part = Part.WORD  # "follow-up", or a sentence's first word
            result.append(Token(word, stem(word), part, start, end))
        at += length
    return result


def _part(word: str, before: Token | None, hyphenated: bool) -> Part:
    if not word[0].isalpha():
        return Part.MARK
    part = _PARTS.get(word, Part.WORD)
    if hyphenated and before and before.part is not Part.MARK and part is not Part.FILLER:
        return Part.FILLER if part in (Part.PREPOSITION, Part.DETERMINER) else Part.WORD
    if (part is Part.VERB or word == "well") and before and before.part is Part.DETERMINER:
        return Part.WORD  # "the raise", "our cost"
    if part is Part.WORD and len(word) > 5 and word.endswith("ly") and word != "supply":
        return Part.FILLER
    return part


def _acts(word: str, before: Token, following: str) -> bool:
    """A word that no list knows is a verb after "will", or between a subject and "the"."""
    passive = word.endswith("ed") and before.text in _AUXILIARIES
    takes_an_object = following in ("the", "a", "an", "our", "its", "their", "all")
    takes_an_object = takes_an_object and (word.endswith(("s", "ed", "ing")) or before.text == "to")
    governed = before.part in (Part.DETERMINER, Part.PREPOSITION) and before.text != "to"
    return passive or before.text in words("audit", "modals") or (takes_an_object and not governed)


@cache
def meanings() -> Terms:
    """The terms that name a measure or an event even as verbs: "costs", "employs", "launches"."""
    return frozenset(map(stem, _synonyms().values())) - stems("things") | stems("attributes")


def content(run: Iterable[Token]) -> Terms:
    return frozenset(t.term for t in run if t.part in (Part.WORD, Part.VERB) and len(t.text) > 1)


@lru_cache(maxsize=32768)
def terms_of(text: str) -> Terms:
    return content(tokens(text))


def overlap(one: Terms, other: Terms) -> float:
    """The share of the smaller set that the other has."""
    return len(one & other) / min(len(one), len(other)) if one and other else 0.0
