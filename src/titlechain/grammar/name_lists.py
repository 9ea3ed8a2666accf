"""A run of names as its separate people and organisations."""

import re
from bisect import bisect
from functools import lru_cache

from titlechain.values.names import (
    LEGAL_FORMS,
    SUFFIXES,
    Name,
    fold,
    is_given_name,
    is_organisation,
    looks_indexed,
    parse_name,
)
from titlechain.values.patterns import pattern
from titlechain.vocabulary import phrases, words

_SEPARATOR = pattern(r"\s*(,?\s*(?:&|\band/or\b|\band\b)|[,/+])\s*")
_RESIDENCE = re.compile(r"(?:^| )of .*", re.I)
STATES = phrases("prose", "states") | {"d c", "state aforesaid"}
_SECOND_GIVEN = words("names", "second_given")
_TRADES = words("names", "trades")
_PARTICLES = words("names", "particles")
_ORGANISATION = words("names", "organisation")

Chunk = tuple[str, str]  # the separator before it, and its text


def split_names(text: str, index_order: bool, neighbour: Name | None = None) -> list[Name]:
    """`neighbour` lends its surname to a bare first name, as in "Hugh Bell et ux Mae"."""
    pieces = _SEPARATOR.split(text)
    chunks = [
        (s, t.strip(" -:"))
        for s, t in zip(["", *pieces[1::2]], pieces[::2], strict=True)
        if fold(t)
    ]
    texts = _invert(_drop_residences(_join_organisations(_attach_endings(chunks))))
    names: list[Name] = []
    in_full = [position for position, text in enumerate(texts) if not _is_bare_given(text)]
    for position, printed in enumerate(texts):
        if _is_bare_given(printed) and not (
            index_order and not names and not neighbour and len(printed.split()) > 1
        ):
            previous = names[-1] if names else neighbour
            ahead = bisect(in_full, position)
            later = parse_name(texts[in_full[ahead]], index_order) if ahead < len(in_full) else None
            prefers_previous = previous and (previous.surname_first or not names or not later)
            lender = previous if prefers_previous else later
            if lender and not lender.organisation and len(lender.words) > 1:
                names.append(parse_name(f"{printed} {lender.surname}"))
                continue
        names.append(parse_name(printed, index_order))
    return names


def _is_bare_given(text: str) -> bool:
    tokens = fold(text).split()
    if "," in text or is_organisation(text) or looks_indexed(text):
        return False
    return all(len(token) == 1 or token in _SECOND_GIVEN for token in tokens[1:])


@lru_cache(maxsize=4096)
def _is_legal_form(text: str) -> bool:
    name = parse_name(f"Acme Acres {text}")
    return name.organisation and all(
        word in LEGAL_FORMS | {"the"} for word in name.words if word not in ("acme", "acres")
    )


def _attach_endings(chunks: list[Chunk]) -> list[Chunk]:
    """Put "Jr." and "L.L.C." back on the name that they end."""
    joined: list[Chunk] = []
    for separator, text in chunks:
        if not joined:
            joined.append((separator, text))
            continue
        previous = joined[-1][1]
        several_words = len(previous.split()) > 1
        initials = (
            fold(text) in ("l p", "n a", "p c")
            and not several_words
            and not is_organisation(previous)
        )
        ending = (
            fold(text) in SUFFIXES
            or (fold(text) == "v" and several_words)
            or (_is_legal_form(text) and not initials)
        )
        if ending:
            joined[-1] = (joined[-1][0], _rejoin(previous, separator, text))
        else:
            joined.append((separator, text))
    return joined


def _join_organisations(chunks: list[Chunk]) -> list[Chunk]:
    """ "Kane and Stone Partnership" is one party; "Ann Rudd and First State Bank" are two."""
    joined: list[Chunk] = []
    for separator, text in chunks:
        while joined and _continues_organisation(joined[-1][1], separator, text):
            earlier_separator, earlier = joined.pop()
            separator, text = earlier_separator, _rejoin(earlier, separator, text)
        joined.append((separator, text))
    return joined


def _continues_organisation(previous: str, separator: str, text: str) -> bool:
    before, after = parse_name(previous), parse_name(text)
    if before.organisation and before.words[-1] in LEGAL_FORMS:
        return False
    if not after.organisation:
        # "Bank of Tulsa, Oklahoma", "Smith Oil & Supply"
        return before.organisation and (
            fold(text) in STATES or (len(after.words) == 1 and separator != "/")
        )
    if after.words[0] in _ORGANISATION and separator not in (",", "/"):
        return len(after.words) < 4 and after.words[:2] not in (
            ("state", "of"),
            ("bank", "of"),
            ("city", "of"),
        )
    if before.organisation:
        return before.words[0] == "the" and not _ORGANISATION.intersection(before.words)
    if after.words[-1] == "trust" and separator != "," and before.words[-1] in after.words:
        return True
    personal = is_given_name(before.words[0]) or any(len(word) == 1 for word in before.words)
    if before.words[-1] in _TRADES and not personal and separator != ",":
        return True  # "Marsh Land and Fuel Company"
    return len(before.words) == 1 or (separator == "&" and not personal) or _is_bare_given(previous)


def _drop_residences(chunks: list[Chunk]) -> list[Chunk]:
    kept: list[Chunk] = []
    after_residence = False
    for separator, text in chunks:
        residence = _RESIDENCE.search(text)
        place = (
            fold(text) in STATES
            or fold(text).endswith(" county")
            or fold(text).startswith("state of")
        )
        if after_residence and (place or re.fullmatch(r"[A-Z]{2}\.?|[A-Z][a-z]{1,4}\.", text)):
            continue
        after_residence = False
        if residence and not is_organisation(text[: residence.start()]):
            text, after_residence = text[: residence.start()], True
        if text:
            kept.append((separator, text))
    return kept


def _invert(chunks: list[Chunk]) -> list[str]:
    """Rejoin "Smith, John A.", which a comma would otherwise make two people."""
    texts: list[str] = []
    position = 0
    while position < len(chunks):
        text = chunks[position][1]
        separator, following = chunks[position + 1] if position + 1 < len(chunks) else ("", "")
        more = position + 2 < len(chunks)
        if separator == "," and _is_surname_before(text, following, more):
            text, position = f"{text}, {following}", position + 1
        texts.append(text)
        position += 1
    return texts


def _is_surname_before(text: str, following: str, more: bool) -> bool:
    if is_organisation(text) or is_organisation(following):
        return False
    tokens = [
        token
        for token in re.split(r"[ ,]+", text)
        if fold(token) not in SUFFIXES and fold(token) not in _PARTICLES
    ]
    if len(tokens) <= 1:
        return not (more and is_given_name(text) and not _has_initial(following))
    first_names = _is_bare_given(following.split(",")[0])
    return (
        len(tokens) == 2
        and first_names
        and not _has_initial(text)
        and not (more and is_given_name(tokens[0]))
    )


def _has_initial(text: str) -> bool:
    return any(len(token) == 1 for token in fold(text).split())


def _rejoin(left: str, separator: str, right: str) -> str:
    return f"{left}{separator if separator.startswith((',', '/')) else ' ' + separator} {right}"
