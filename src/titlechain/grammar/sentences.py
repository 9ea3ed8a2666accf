"""Where sentences end, and a text with its values blanked out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from titlechain.values.dates import find_dates
from titlechain.values.land import find_land
from titlechain.values.names import LEGAL_FORMS, fold, is_given_name
from titlechain.values.references import find_references
from titlechain.vocabulary import words

# Each blanked value is a run of its own character, so offsets hold and patterns can see it.
DATE, REFERENCE, LAND, MONEY, LABEL, SHARE = (
    "\ue001",
    "\ue002",
    "\ue003",
    "\ue004",
    "\ue005",
    "\ue006",
)
BLANKED = "\ue001-\ue006"

STOP_WORDS = words("prose", "stop_words")
_ABBREVIATIONS = words("prose", "abbreviations")
_FULL_STOP = re.compile(r"(?<![.?!])[.?!]+[\"')]* +(?=[\"(]?([\w'&]+|[\ue001-\ue006]))")
_MONEY = re.compile(r"\$ ?\d[\d,]*(?:\.\d+)?")
_CARRIES_ON = frozenset({"to", "and", "of", "as", "et", "from", "trustee", "deceased", "is", "was"})

Region = tuple[int, int]


def blank(text: str, regions: Iterable[Region], filler: str) -> str:
    for start, end in regions:
        text = text[:start] + filler * (end - start) + text[end:]
    return text


@lru_cache(maxsize=4096)
def without_values(text: str) -> str:
    """References, dates, sums and land blanked, so that their figures are not taken for shares."""
    text = blank(text, ((item.start, item.end) for item in find_references(text)), REFERENCE)
    text = blank(text, ((item.start, item.end) for item in find_dates(text)), DATE)
    text = blank(text, (match.span() for match in _MONEY.finditer(text)), MONEY)
    return blank(text, find_land(text), LAND)


def sentences(text: str) -> list[Region]:
    regions, start = [], 0
    for match in _FULL_STOP.finditer(text):
        if match[0][0] != "." or _ends_sentence(
            text[max(0, match.start() - 24) : match.start()], match[1]
        ):
            regions.append((start, match.end()))
            start = match.end()
    return [*regions, (start, len(text))]


def clauses(text: str) -> list[Region]:
    """Sentences, cut again at semicolons."""
    regions = []
    for start, end in sentences(text):
        for match in re.finditer(r"[^;|]+[;|]?", text[start:end]):
            regions.append((start + match.start(), start + match.end()))
    return regions


def _ends_sentence(before: str, following: str) -> bool:
    if before.lower().endswith("d.c"):
        return following.istitle()
    last = re.search(r"[\w.'/-]*$", before)
    word = last[0].lower() if last else ""
    starter = (
        following.lower() in STOP_WORDS
        and following.lower() not in _CARRIES_ON
        and len(following) > 1
    )
    if word.replace(".", "") in LEGAL_FORMS or word in ("jr", "sr"):
        if following.isupper() and before[-12:].isupper():
            return starter
        return (
            following[0].isupper()
            and not re.fullmatch(r"[IV]+", following)
            and fold(following) not in LEGAL_FORMS | {"trustee", "trust", "et"}
        )
    if len(following) == 1 and is_given_name(word):  # a stray stop, as in "Ann. L. Rudd"
        return False
    if word in _ABBREVIATIONS or re.fullmatch(r"(?:[a-z]\.)*[a-z]", word):
        return (
            starter and following.istitle() and word not in ("und", "undiv", "res", "min", "subj")
        )
    return True if not following[0].islower() else len(word) > 3 or not word


def without_full_stop(text: str, region: Region) -> Region:
    """Drop the sentence's full stop, but not the one in "Co." or "Jr."."""
    start, end = region
    last = text[start:end].split()[-1]
    kept = (
        len(last) == 2
        or "." in last[:-1]
        or fold(last) in ("jr", "sr", "inc", "corp", "co", "ltd", "al", "ux", "bros", "assn")
    )
    return (start, end - 1) if last.endswith(".") and not kept else region
