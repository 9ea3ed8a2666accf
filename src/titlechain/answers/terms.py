"""Words as the index and the checker compare them."""

import re
from functools import lru_cache

from titlechain.evidence.passage import Passage, Span
from titlechain.grammar import stems as snowball
from titlechain.values.names import fold
from titlechain.values.numbers import ORDINALS
from titlechain.vocabulary import spellings, words

STOP_WORDS = words("answers", "stop_words")
# 1,200 and 3/16 and 2.5 are one word each; the three parts of 03/09/1908 are three.
WORD = re.compile(r"(?<![\d/])\d+/\d+(?![\d/])|\d+(?:,\d{3}(?!\d))*(?:\.\d+)?[^\W_]*|[^\W_]+")
_IRREGULAR = spellings("answers", "irregular")
_CODES = spellings("answers", "codes")
_CODE = re.compile(rf"\b(?:{'|'.join(_CODES)})\b")
_CONTRACTED = re.compile(r"(?i)\b(?:(ca)n'?no?t|(ca|wo|sha|[a-z]+?)n't)\b")
_UNCONTRACTED = {"ca": "can", "wo": "will", "sha": "shall"}


def plain(text: str) -> str:
    """Typographic marks and line ends made plain, one character for one."""
    return Passage.of(Span("", 0, 0, text, 0)).text


def flattened(text: str) -> str:
    """Plain, with single spaces, and with "n't" spelled out."""
    text = " ".join(plain(text).split())
    return _CONTRACTED.sub(_spelled_out, text) if "n't" in text or "annot" in text else text


def _spelled_out(match: re.Match[str]) -> str:
    verb = match[1] or match[2]
    return f"{_UNCONTRACTED.get(verb.lower(), verb)} not"


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    if word[0].isdigit():
        return re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", word.lower().replace(",", ""))
    folded = fold(word).replace(" ", "") or word
    if folded in ORDINALS:
        return str(ORDINALS[folded])
    return snowball.stem(_IRREGULAR.get(folded, folded))


def is_stop_word(word: str) -> bool:
    return word.lower() in STOP_WORDS and word not in ("US", "May", "Will")


@lru_cache(maxsize=200_000)
def _term(word: str) -> str:
    return "" if is_stop_word(word) else stem(word)


def terms_of(text: str) -> list[str]:
    """The stems of its words, in order, without stop words."""
    return list(filter(None, map(_term, WORD.findall(text))))


def with_codes_spelled(row: str) -> str:
    return _CODE.sub(lambda found: f"{_CODES[found[0]]} {found[0].lower()}", row)


def stems(key: str) -> frozenset[str]:
    """A word list of vocabulary/answers.toml."""
    return frozenset(map(stem, words("answers", key)))
