"""The labels by which a document divides itself: chapters, and the sections within them."""

import re

from titlechain.headings.wording import is_phrase, listed, plain_words

_SPELLED = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_COUNTED = rf"(?:\d{{1,3}}|[IVXLC]+|[A-Z]|(?i:{_SPELLED}))"
_LABELLED = re.compile(rf"([^\W\d]+) +{_COUNTED}(?![\w'’])(?!\.\d)[ .:–—-]*(.*)")
_NUMBERED = re.compile(
    r"(?:(?i:section|article|item|step|§) ?[\dIVX][\d.IVX]*:?|[A-Z]?\.?\d{1,2}(?:\.\d{1,2})*[.)]?"
    r"|[IVX]+[.)]|\(?[A-Ha-h][.)]|\(\w{1,3}\))(?: +|$)"
)


def division_label(text: str) -> str | None:
    """Gives "chapter" for "Chapter 4. Rivers", and None for "Chapter 4 describes rivers"."""
    found = _LABELLED.match(text[:200])
    if not found or not text[0].isupper() or re.match(r"[a-z,)]", found[2]):
        return None
    label = "".join(plain_words(found[1]))
    return label if label in listed("division_labels") else None


def is_bare_label(text: str) -> bool:
    """As "Chapter 4" is, when the chapter's name has a line of its own."""
    found = _LABELLED.fullmatch(text[:200])
    return bool(found and not found[2] and (division_label(text) or found[1].lower() == "exhibit"))


def section_depth(text: str) -> int:
    """1 for "2. Scope", 2 for "2.1 Scope", and 0 without a number."""
    found = _NUMBERED.match(text)
    return 1 + len(re.findall(r"\w\.\d", found[0])) if found else 0


def names_section(text: str) -> bool:
    found = _NUMBERED.match(text)
    return is_phrase(text[found.end() :] if found else text, "sections")
