"""The wording of a recorded instrument: its name, its first words and the recorder's marks."""

import re

from rapidfuzz import fuzz, process

from titlechain.headings.wording import (
    has_phrase,
    in_title_case,
    is_prose,
    listed,
    plain_words,
    runs_on,
    starts_with_phrase,
    word_count,
)

_NOUN = "(?i:deed|indenture|mortgage|lease|agreement|assignment|conveyance|easement|release)"
_RUN_IN = re.compile(
    rf"\W*(?i:this) +(?:[A-Z][\w'’,-]* +|of +|and +){{0,6}}?(?=[A-Z]){_NOUN}\b"
    r"(?:\W*$|.{0,60}?\b(?i:made|dated|executed|entered|given|witnesseth|between)\b)"
    rf"|\W*This (?:\w+ )?{_NOUN}(?: of \w+)?,? (?:is )?(?:made|executed|entered)\b"
    r"|\W*TH\w\w [A-Z]\w{3,9}[,.]? (?i:made)\b"  # as OCR leaves it
)
_PROCLAMATION = re.compile(
    r"(?i)\W*(?:\w{3,4} all \w+ by th\w+ pres|know ye\b|to all \w* ?to whom)"
)
_FIRST_PERSON = re.compile(r"\W*(?:That )?(?:I|We|WE),? [A-Z][\w.]+ [A-Z]")
_BOOK = r"(?:(?:deed|o\.? ?r\.?|record|mortgage)\s*)?(?:book|bk|liber|vol(?:ume)?|reel)"
_BOOK_AND_PAGE = re.compile(
    rf"(?i)\W*{_BOOK}\W*(?:no\W*)?\w?\d[\d ]*\w?"
    r"(?:\W*(?:pa[gc]e|pg|p|folio)s?(?: [a-z]+)?\W*\d[\d -]*)?\W*"
)
_DOCUMENT_NUMBER = re.compile(r"(?i)\W*(?:doc(?:ument)?|inst(?:r|rument)?|crfn)\W*[\d -]{5,}")
_ATTESTATION = re.compile(r"(?:.*(?:Attest|Teste).*\W)?(?:Register|Registrar|Recorder|Clerk)\W*")
_VENUE = re.compile(
    r"(?i)\W*(?:(?:the )?(?:state|commonwealth|county|parish) of(?: [\w.]+){1,3}\W*){1,2}"
    r"(?:ss\W*|to.wit\W*)?|(?:[\w.]+ ){1,3}(?:county|parish)(?:,? [\w.]+){0,2}\W*"
)
_LONGEST_NAME = 14  # words


def names_instrument(text: str) -> bool:
    """True of "WARRANTY DEED", but not of "THIS DEED" or "Deed Book 12"."""
    name = re.sub(r"\(.*?\)", "", text).strip()
    if word_count(name) > _LONGEST_NAME or re.search(r"[\d:;]|,$", name):
        return False
    found = [_as_listed(word) for word in plain_words(name)]
    if not found or not in_title_case(name) or {"this", "book", "said", "page"} & set(found):
        return False
    nouns = sum(word in listed("instrument_nouns") for word in found)
    known = sum(word in _name_words() for word in found)
    alone = found in (["attorney"], ["way"], ["instrument"], ["sale"])
    return nouns > 0 and known >= 0.65 * len(found) and not alone


def ends_with_name(upper: str, lower: str) -> bool:
    """The upper line is an instrument's name, and the lower is plainly no part of it."""
    if not names_instrument(upper) or runs_on(upper):
        return False
    return is_venue(lower) or may_open_instrument(lower) or bool(re.search(r"[:§]|\d", lower))


def _name_words() -> frozenset[str]:
    return listed("instrument_nouns") | listed("instrument_qualifiers")


def _as_listed(word: str) -> str:
    """OCR may have cost a long word one letter."""
    if len(word) < 7 or word in _name_words():
        return word
    near = process.extractOne(word, _name_words(), scorer=fuzz.ratio, score_cutoff=86)
    return near[0] if near and len(near[0]) == len(word) else word


def is_formal_opening(text: str) -> bool:
    """Words that stand only at the start of an instrument."""
    begins = text.lstrip(" \t\f\"“'*")[:1].isupper()
    quoted = re.match(r'\s*["“][^"”]{1,60}["”]', text)
    return begins and not quoted and bool(_RUN_IN.match(text) or _PROCLAMATION.match(text))


def may_open_instrument(text: str) -> bool:
    return (
        is_formal_opening(text) or has_phrase(text, "openings") or bool(_FIRST_PERSON.match(text))
    )


def closes_instrument(text: str) -> bool:
    return has_phrase(text, "closings")


def is_attestation(text: str) -> bool:
    """The recorder's signature, with which an entry in a deed book ends."""
    return len(text) < 60 and bool(_ATTESTATION.fullmatch(text.strip()))


def is_book_and_page(text: str) -> bool:
    return bool(_BOOK_AND_PAGE.fullmatch(text))


def is_stamp(text: str) -> bool:
    if is_book_and_page(text) or _DOCUMENT_NUMBER.match(text):
        return True
    named = has_phrase(text, "recorders") and not is_prose(text)
    return word_count(text) <= 12 and (named or starts_with_phrase(text, "stamps"))


def is_venue(text: str) -> bool:
    """A state or a county, and nothing more."""
    about_one = {"in", "for", "on", "at", "and"} & set(plain_words(text))
    return len(text) < 90 and not about_one and bool(_VENUE.fullmatch(text.strip()))
