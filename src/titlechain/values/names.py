"""One name, normalised. Nothing here is fuzzy: two keys are equal or they are not."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from titlechain.values.patterns import pattern
from titlechain.vocabulary import spellings, words

_ORGANISATION = words("names", "organisation")
LEGAL_FORMS = words("names", "legal_forms")
_HONORIFICS = words("names", "honorifics")
_PARTICLES = words("names", "particles")
_GIVEN = words("names", "given")
SUFFIXES = spellings("names", "suffixes")
_ABBREVIATIONS = spellings("names", "abbreviations")
_SPELLINGS = spellings("names", "spellings")
_SPELLING = pattern(rf"\b(?:{'|'.join(sorted(_SPELLINGS, key=len, reverse=True))})\b", re.NOFLAG)
_WORD = pattern(r"[^\W_]+|&", re.NOFLAG)


class Name(Struct, frozen=True):
    """`words` run from the given name to the surname, whichever order was printed."""

    printed: str
    words: tuple[str, ...]
    suffix: str = ""
    organisation: bool = False
    surname_first: bool = False
    key: str = ""

    @property
    def surname(self) -> str:
        """The surname as printed, for a spouse who is given only a first name."""
        tokens = [t for t in self.printed.replace(",", " ").split() if fold(t) not in SUFFIXES]
        if self.surname_first:
            return self.printed.split(",")[0] if "," in self.printed else tokens[0]
        if self.suffix == "v":
            tokens.pop()
        start = len(tokens) - 1
        while start > 1 and fold(tokens[start - 1]) in _PARTICLES:
            start -= 1
        return " ".join(tokens[start:])


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """Lower case, without accents or punctuation. An ampersand stays a word of its own."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    text = text.casefold().replace("'", "").replace("’", "").replace("`", "")
    return " ".join(_WORD.findall(text))


def is_given_name(word: str) -> bool:
    folded = fold(word)
    return folded in _GIVEN or folded in _ABBREVIATIONS


def is_organisation(text: str) -> bool:
    return parse_name(text).organisation


@lru_cache(maxsize=65536)
def parse_name(text: str, index_order: bool = False) -> Name:
    """`index_order` says that the column prints surnames first even without a comma."""
    printed = " ".join(text.split())
    folded = fold(printed)
    respelled = _SPELLING.sub(lambda match: _SPELLINGS[match[0]], folded).split()
    if _names_an_organisation(printed, respelled):
        if len(respelled) > 1 and respelled[-1] == "the":
            respelled = ["the", *respelled[:-1]]
        return Name(printed, tuple(respelled), organisation=True, key=" ".join(respelled))
    return _person(printed, index_order)


def _names_an_organisation(printed: str, tokens: list[str]) -> bool:
    markers = [token for token in tokens if token in _ORGANISATION]
    if not markers:
        return len(tokens) > 1 and tokens[0] == "the"
    if markers in (["lp"], ["na"]):
        # "L. P. Hunt" and "Hunt, N. A." are people; "Hunt Acres, L.P." is not.
        return tokens[-1] in markers and (
            len(tokens) > 2 or (markers == ["lp"] and "L. P" not in printed)
        )
    if len(markers) == 1 and markers[0] in ("church", "lodge", "coop", "coal", "sons", "town"):
        return not any(token in _GIVEN or len(token) == 1 for token in tokens)
    return True


def _person(printed: str, index_order: bool) -> Name:
    suffix = ""
    groups: list[list[str]] = []
    for number, part in enumerate(printed.split(",")):
        tokens = _without_honorifics(fold(part).split())
        if number and tokens == ["v"] and len(groups[-1] if groups else []) > 1:
            suffix, tokens = "v", []
        elif tokens and tokens[-1] in SUFFIXES and (number or len(tokens) > 1):
            suffix = SUFFIXES[tokens.pop()]
        elif len(tokens) > 2 and tokens[1] in SUFFIXES and printed.isupper():
            suffix = SUFFIXES[tokens.pop(1)]
            index_order = True
        if tokens:
            groups.append(tokens)
    tokens = [token for group in (*groups[1:], *groups[:1]) for token in group]
    if not tokens:  # "Esq." alone; the rules about names need a word to go on
        tokens, suffix = fold(printed).split(), ""
    surname_first = len(groups) > 1
    if len(groups) == 1 and len(tokens) > 1:
        if tokens[-1] == "v" and len(tokens) > 2 and not printed.isupper():
            suffix = tokens.pop()
        elif printed.isupper() and (index_order or looks_indexed(printed)):
            length = 1
            while length < len(tokens) - 1 and tokens[length - 1] in _PARTICLES:
                length += 1
            tokens, surname_first = tokens[length:] + tokens[:length], True
    return Name(
        printed, tuple(tokens), suffix, False, surname_first, " ".join([*tokens, suffix]).strip()
    )


def _without_honorifics(tokens: list[str]) -> list[str]:
    # "Mrs." stays: Mrs. John Rudd is not John Rudd. "Judge" and "Col" are surnames too.
    if len(tokens) > 2 and tokens[0] in _HONORIFICS:
        tokens = tokens[1:]
    return [token for token in tokens if token != "esq"]


def looks_indexed(printed: str) -> bool:
    """Whether a name in capitals with no comma shows by itself that the surname comes first."""
    tokens = [token for token in fold(printed).split() if token not in SUFFIXES]
    if len(tokens) < 2 or len(tokens[0]) == 1 or not printed.isupper() or "," in printed:
        return False
    if len(tokens[-1]) == 1:
        return len(tokens) > 2
    return (
        tokens[0] not in _GIVEN
        and tokens[0] not in _ABBREVIATIONS
        and tokens[-1] in _GIVEN
        and tokens[1] in _GIVEN
    )


def variance_family(name: Name) -> str:
    """Names can be variants of each other only when this is equal."""
    if name.organisation:
        return " ".join(word for word in name.words if word not in ("the", "&", "and"))
    return name.words[-1] if name.words else ""


def possible_variants(family: list[Name]) -> Iterator[tuple[Name, list[Name]]]:
    """Each name with those that could be its variants, in order, without comparing every pair."""
    if len(family) < 2:
        return
    bearers: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for position, name in enumerate(family):
        for clue in _clues(name, sought=False):
            bearers[clue].append(position)
    for name in family:
        near = {position for clue in _clues(name, sought=True) for position in bearers[clue]}
        yield name, [family[position] for position in sorted(near)]


def _clues(name: Name, sought: bool) -> list[tuple[object, ...]]:
    """Variants share a first name, or a middle name where just one has a first initial."""
    if name.organisation or len(name.words) < 2:
        return [(name.organisation,)]
    first, *middle = _given_names(name)
    initialled = (len(first) == 1) != sought
    return [(first,), *((first[0], initialled, word) for word in middle if len(word) > 1)]


def are_variants(one: Name, other: Name) -> bool:
    """Whether two names differ only by a middle name, an abbreviation, "The" or "&".

    Suffixes are left to the caller, since each pairing has its own rule.
    """
    if one.organisation != other.organisation or variance_family(one) != variance_family(other):
        return False
    if one.organisation:
        return True
    first, second = _given_names(one), _given_names(other)
    if not first or not second or first[0] != second[0]:
        # "A. Pendleton Mason" and "Arthur Pendleton Mason" agree on a spelled-out middle name.
        spelled = any(a == b and len(a) > 1 for a, b in zip(first[1:], second[1:], strict=False))
        return spelled and len(first) == len(second) and all(map(_initial_fits, first, second))
    if len(first[0]) == 1 and len(first) != len(second):
        return False
    shorter, longer = sorted((first[1:], second[1:]), key=len)
    remaining = iter(longer)
    return all(any(_initial_fits(word, candidate) for candidate in remaining) for word in shorter)


def _given_names(name: Name) -> list[str]:
    return [_ABBREVIATIONS.get(word, word) for word in name.words[:-1]]


def _initial_fits(one: str, other: str) -> bool:
    return one == other or (min(len(one), len(other)) == 1 and one[0] == other[0])
