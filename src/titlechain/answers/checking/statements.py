"""A sentence as the checker sees it: a row of words, names, numbers and dates."""

import re
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from titlechain.answers.terms import WORD, flattened, is_stop_word, stem, stems, with_codes_spelled
from titlechain.grammar.sentences import blank, sentences
from titlechain.values.dates import When, find_dates
from titlechain.values.figures import find_figures
from titlechain.values.names import LEGAL_FORMS, SUFFIXES, fold, is_given_name
from titlechain.values.numbers import ORDINALS
from titlechain.vocabulary import spellings, words

Kind = Literal["word", "stop", "name", "number", "date", "not", "pause"]

_SLIGHT, _NEGATORS = words("answers", "slight"), words("answers", "negators")
_ALIKE = {stem(word): stem(meant) for word, meant in spellings("answers", "alike").items()}
_NO_DENIAL = re.compile(r"(?i)no ?[.:#]|no \d|not (?:only|just|until)\b|(?<=or )not\b")
_TOKEN = re.compile(rf"{WORD.pattern}|[,;:()|]")
_LABELLED = re.compile(r"(?i)\bgrantors?\b ?[: ] .*\bgrantees?\b ?[: ] ", re.S)
DENIERS = stems("deniers")


def meaning(word: str) -> str:
    return _ALIKE.get(stem(word), stem(word))


class Item(NamedTuple):
    """A name's `value` is its folded words. `terms` are what it counts for in an overlap."""

    kind: Kind
    value: Hashable
    text: str
    terms: tuple[str, ...] = ()


class Statement(NamedTuple):
    text: str
    items: tuple[Item, ...]
    terms: frozenset[str]


class Reading(NamedTuple):
    """A record is one instrument, whose values cannot be pooled with another's."""

    statements: tuple[Statement, ...]
    terms: frozenset[str]
    is_a_record: bool


@lru_cache(maxsize=4096)
def read_passage(text: str, is_a_record: bool) -> Reading:
    if is_a_record or (len(text) < 900 and "\n" in text and _LABELLED.search(text)):
        joined = text if is_a_record else re.sub(r" *\n\s*(?![a-z\d])", "; ", text)
        whole = read_statement(with_codes_spelled(joined))
        return Reading((whole,), whole.terms, True)
    flat = flattened(text)
    found = tuple(read_statement(flat[start:end]) for start, end in sentences(flat))
    return Reading(found, frozenset().union(*(one.terms for one in found)), False)


@lru_cache(maxsize=16384)
def read_statement(text: str) -> Statement:
    text = flattened(text)
    placed: list[tuple[int, Item]] = []
    dates = [found for found in find_dates(text) if found.when.month]
    for found in dates:
        when = found.when
        terms = (f"#{when.year}",) * bool(when.year) + (f"#month{when.month}",)
        placed.append((found.start, Item("date", when, text[found.start : found.end], terms)))
    rest = blank(text, ((found.start, found.end) for found in dates), "\0")
    figures = [f for f in find_figures(rest) if rest[f.start : f.end].lower() != "one"]
    for before, figure in zip([None, *figures], figures, strict=False):
        if not (before and figure.restates and figure.value == before.value):
            placed.append((figure.start, _number(figure.value, text[figure.start : figure.end])))
    placed += _words(blank(rest, ((figure.start, figure.end) for figure in figures), "\0"))
    items = tuple(item for _, item in sorted(placed, key=lambda pair: pair[0]))
    return Statement(text, items, frozenset(term for item in items for term in item.terms))


def _number(value: Fraction, text: str) -> Item:
    return Item("number", value, text, (f"#{value}",))


def _words(text: str) -> list[tuple[int, Item]]:
    placed: list[tuple[int, Item]] = []
    tokens = list(_TOKEN.finditer(text))
    name_ends = -1
    for number, token in enumerate(tokens):
        word, at, lower = token[0], token.start(), token[0].lower()
        following = tokens[number + 1][0] if number + 1 < len(tokens) else ""
        item: Item | None = None
        if word == "," and name_ends >= at - 1 and fold(following) in {*SUFFIXES, *LEGAL_FORMS}:
            continue
        if not word[0].isalnum():
            item = Item("pause", word, word)
        elif lower in _NEGATORS and not _NO_DENIAL.match(text, at):
            item = Item("not", "not", word)
        elif lower in ORDINALS and word.islower():
            item = _number(Fraction(ORDINALS[lower]), word)
        elif _is_a_name(token, following, first=not number or tokens[number - 1][0] in ":;"):
            item = Item("name", (fold(word),), word, (meaning(word),) * (len(word) > 1))
            if name_ends > 0 and re.fullmatch(r"\.?,? |[-'.]", text[name_ends:at]):
                at, before = placed.pop()
                parts = (*name_words(before), fold(word))
                item = Item("name", parts, text[at : token.end()], before.terms + item.terms)
        elif lower in _SLIGHT:
            name_ends = -1
            continue
        elif is_stop_word(word) or lower in _NEGATORS:
            item = Item("stop", lower, word)
        else:
            item = Item("word", meaning(word), word, (meaning(word),))
        placed.append((at, item))
        name_ends = token.end() if item.kind == "name" else -1
    return placed


def _is_a_name(token: re.Match[str], following: str, first: bool) -> bool:
    word, after = token[0], token.string[token.end() : token.end() + 1]
    if not word[0].isupper() or (after == ":" and first):
        return False
    if len(word) == 1:
        return after == "." or word not in "AI"
    if is_stop_word(word) or word.lower() in ("grantor", "grantee", "grantors", "grantees"):
        return False
    goes_on = following[:1].isupper() and (len(following) == 1 or not is_stop_word(following))
    return not first or goes_on or is_given_name(word) or word.isupper()


def name_words(item: Item) -> tuple[str, ...]:
    return item.value if isinstance(item.value, tuple) else ()


def agree(claimed: Item, stated: Item) -> bool:
    """The source may be the more exact: "Wendt" agrees with "Ezra Wendt", 1921 with a day in it."""
    ours, theirs = claimed.value, stated.value
    if isinstance(theirs, When):
        if isinstance(ours, When):
            parts = ((ours.month, theirs.month), (ours.day, theirs.day))
            return _same_year(ours.year, theirs.year) and all(a in (None, b) for a, b in parts)
        return claimed.kind == "number" and ours == theirs.year
    if claimed.kind == stated.kind == "name":
        return names_agree(name_words(claimed), name_words(stated))
    if {claimed.kind, stated.kind} == {"name", "word"}:
        return bool(claimed.terms) and set(claimed.terms) <= set(stated.terms)
    return claimed.kind == stated.kind and ours == theirs


def _same_year(ours: int | None, theirs: int | None) -> bool:
    return ours in (None, theirs) or bool(ours and theirs and theirs < 100 and ours % 100 == theirs)


def names_agree(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """One may leave out words of the other, but no initial or suffix may differ."""
    extra, missing = set(ours) - set(theirs), set(theirs) - set(ours)
    spelled = {word for word in extra if len(word) == 1 and word in (other[0] for other in missing)}
    if not any(len(word) > 1 for word in set(ours) & set(theirs)) and ours != theirs:
        return False
    if any(word in SUFFIXES for word in extra):
        return False
    return not (extra - spelled) or not {word for word in missing if word not in SUFFIXES}
