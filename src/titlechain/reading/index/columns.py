"""An index's headings: the fields of a runsheet, and the parts that only an index has."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache

from titlechain.reading.drafts import Field
from titlechain.reading.field_names import FieldNames, plain_heading
from titlechain.vocabulary import spellings

_NOT_A_LETTER_OR_FIGURE = re.compile(r"[\W_]+")


class Part(StrEnum):
    DOCUMENT = "document"
    ROLE = "role"
    NAME = "name"
    SURNAME = "surname"
    GIVEN_NAME = "given_name"
    REST_OF_NAME = "rest_of_name"
    OTHER_NAME = "other_name"
    BOROUGH = "borough"
    DISTRICT = "district"
    BLOCK = "block"
    LOT = "lot"
    PARTIAL_LOT = "partial_lot"
    OTHER_RIGHTS = "other_rights"
    THROUGH = "through"
    CITED_NUMBER = "cited_number"
    CITED_BOOK = "cited_book"
    CITED_PAGE = "cited_page"
    FIRST_PARTY = "first_party"


Meaning = Field | Part
LOT_PARTS = (Part.BOROUGH, Part.DISTRICT, Part.BLOCK, Part.LOT)
NAME_PARTS = (Part.NAME, Part.SURNAME, Part.GIVEN_NAME, Part.REST_OF_NAME)
JOINING = (Part.DOCUMENT, Field.INSTRUMENT_NUMBER, Field.NUMBER)
CITING = (Field.CITES, Part.CITED_NUMBER, Part.CITED_BOOK)
# Tried in order on headings that no vocabulary has.
_BY_KEYWORD: list[tuple[Meaning, str]] = [
    (Part.THROUGH, r"good thr"),
    (
        Part.CITED_NUMBER,
        r"^(?:x?ref\w*|related|cites?|cited|orig\w*)\b.*\b(?:doc|inst|crfn)(?!.*(?:type|date|dt))",
    ),
    (
        Field.PARCEL,
        r"^(?:(?:county|tax|assessors?|state|primary|affected|property|master) )*"
        r"(?:parcels?|apns?|pins?|pid|bbl)(?: (?:ids?|nos?|num\w*|nbr|key|ref\w*|code|list|\d))*$",
    ),
    (Part.DOCUMENT, r"^(?:doc|inst|filing|paper)\w* (?:u?id|key|ref\w*)$"),
]


def squashed(text: str) -> str:
    """Letters and figures only, in lower case."""
    text = text.replace("-", "").replace("/", "")
    return (text if text.isalnum() else _NOT_A_LETTER_OR_FIGURE.sub("", text)).lower()


@cache
def listed(section: str) -> dict[str, str]:
    """A section of the index vocabulary, from squashed spelling to meaning."""
    return {squashed(word): meaning for word, meaning in spellings("index", section).items()}


@lru_cache(maxsize=256)
def role_of(text: str) -> str | None:
    return listed("roles").get(squashed(text.strip().removesuffix(".0")))


def meaning_of(heading: str, names: FieldNames) -> Meaning | None:
    if names.is_mapped(heading):
        return names.field(heading)
    spelled_out = " ".join(_words(squashed(heading)))
    return _meaning(heading, names) or (_meaning(spelled_out, names) if spelled_out else None)


def _words(run: str) -> list[str]:
    """Nothing, unless the whole run is made of known words."""
    for length in range(min(len(run), 11), 1, -1):
        word = listed("words").get(run[:length])
        if word and (length == len(run) or (rest := _words(run[length:]))):
            return [word] if length == len(run) else [word, *rest]
    return []


def _meaning(heading: str, names: FieldNames) -> Meaning | None:
    key = squashed(plain_heading(heading))
    if part := listed("columns").get(key):
        return Field.IGNORED if part == "ignored" else Part(part)
    if field := listed("fields").get(key):
        return Field(field)
    if found := names.listed(heading):
        return found
    plain = plain_heading(heading)
    keyed = next((meaning for meaning, words in _BY_KEYWORD if re.search(words, plain)), None)
    if inferred := keyed or names.field(heading):
        return inferred
    # "Parcel 2" and "Grantor2" go on with the column before them.
    stem = key.rstrip("0123456789")
    found = Field(listed("fields")[stem]) if stem in listed("fields") else names.listed(stem)
    return found if found in (Field.PARCEL, Field.GRANTOR, Field.GRANTEE) else None


def may_be_headings(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell.strip()]
    return len(filled) > 1 and not any(
        len(cell) > 60 or re.search(r"\d{3}|: \S", cell) for cell in filled
    )
