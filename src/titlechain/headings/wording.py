"""The shape of a line's words: their case, their number, and the listed phrases among them."""

import re
import unicodedata
from functools import cache, lru_cache

from titlechain.vocabulary import phrases, words

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
# Chinese and Japanese have no spaces; two characters make about a word.
_UNSPACED = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
_WEEKDAY = re.compile(r"\w+day|mon|tues?|wed|thur?s?|fri|sat|sun")


def listed(key: str) -> frozenset[str]:
    return words("headings", key)


@lru_cache(maxsize=4096)
def plain_words(text: str) -> tuple[str, ...]:
    """In lower case, without accents, figures or punctuation."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return tuple(_WORD.findall(text.lower()))


def word_count(text: str) -> int:
    return max(len(plain_words(text)), len(_UNSPACED.findall(text)) // 2)


def has_word(text: str, key: str) -> bool:
    return not listed(key).isdisjoint(plain_words(text))


def is_phrase(text: str, key: str) -> bool:
    return " ".join(plain_words(text)) in phrases("headings", key)


def starts_with_phrase(text: str, key: str) -> bool:
    return bool(_any_of(key).match(" ".join(plain_words(text))))


def has_phrase(text: str, key: str) -> bool:
    return bool(_any_of(key).search(" ".join(plain_words(text))))


@cache
def _any_of(key: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(phrases('headings', key))))})\b")


def in_capitals(text: str) -> bool:
    upper, lower = sum(map(str.isupper, text)), sum(map(str.islower, text))
    return upper >= 3 and lower <= 0.15 * upper


def in_title_case(text: str) -> bool:
    """True of capitals too."""
    long = [word for word in _WORD.findall(text) if word.lower() not in listed("joining_words")]
    return bool(long) and sum(word[0].isupper() for word in long) >= 0.8 * len(long)


def is_prose(text: str) -> bool:
    return word_count(text) >= 6 and not in_title_case(text)


def runs_on(text: str) -> bool:
    """The line cannot be the end of a phrase."""
    last = text.rstrip().rpartition(" ")[2].lower()
    return last.endswith((",", "-", "–", "—", ":", "&")) or last in listed("joining_words")


def reads_on(text: str) -> bool:
    """The line cannot be the start of a phrase."""
    return text[:1].islower() or text.partition(" ")[0].lower() in ("of", "and", "in", "for", "&")


def is_date(text: str) -> bool:
    """A date, and nothing more."""
    if re.fullmatch(r"\W*(?:\w+:?\s+)?\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\W*", text):
        return True
    others = [w for w in plain_words(text) if len(w) > 2 and w not in listed("months")]
    others = [word for word in others if not _WEEKDAY.fullmatch(word)]
    return has_word(text, "months") and bool(re.search(r"\d", text)) and not others
