"""Where a name ends in running text, and whether it is a party's or a place's."""

import re
from collections.abc import Iterator

from titlechain.grammar import formulas
from titlechain.grammar.descriptions import DESCRIPTION
from titlechain.grammar.name_lists import STATES
from titlechain.reading.instruments.form_words import is_form_word
from titlechain.reading.instruments.wording import Wording
from titlechain.values.names import LEGAL_FORMS, SUFFIXES, fold, is_given_name, parse_name
from titlechain.values.numbers import CARDINALS
from titlechain.vocabulary import words

Region = tuple[int, int]

_WORD = re.compile(
    r" ?([^\W\d_][\w'.&-]*|&\.?(?= [A-Z])|\d[\dA-Z-]*|\"[A-Z][a-z]+\"|\([A-Z][a-z]+\))"
)
_CAPITAL = re.compile(r"(?<![\w'])[A-Z]")
_ENDING = re.compile(
    r"(?i),? (?:jr|sr|junior|senior|ii|iii|iv|2n?d|3r?d|inc|incorporated|l\.? ?l\.? ?(?:c|l?p)"
    r"|l\.? ?p"
    r"|n\.? ?a|f\.?s\.?b|ltd|p\.?c|pllc|national association)\b\.?(?![\w'])"
)
_LINK = re.compile(r"(?i) (?:of the|of|for|and|&)(?= (?-i:[A-Z]))")
_ENDS_A_FIRMS_NAME = re.compile(r"(?i) (?:and|&) (?:loan|trust|savings|gas|sons?|co(?:mpany)?)\b")
_STATE_FOLLOWS = re.compile(
    rf"(?i), (?:{'|'.join(sorted(STATES))}|(?-i:[A-Z]{{2}}) \d{{5}})\b(?! [A-Z]\."
    r"| (?-i:[A-Z][a-z]))"
)
_KEEPS_ITS_STOP = LEGAL_FORMS | words("prose", "abbreviations") | set(SUFFIXES)
_FILING_PLACES = ("box", "book", "drawer")
_MOST_WORDS = 12


def name_end(wording: Wording, start: int, limit: int) -> int:
    """The end of the run of name words at `start`, which is `start` if there is none."""
    text, end = wording.text, start
    tokens: list[str] = []
    while len(tokens) < _MOST_WORDS:
        organisation = bool(tokens) and parse_name(" ".join(tokens)).organisation
        closed = organisation and parse_name(" ".join(tokens)).words[-1] in LEGAL_FORMS
        if tokens and (ending := _ENDING.match(text, end, limit)) and _ends_a_name(ending, tokens):
            tokens.append(ending[0].strip())
            end = ending.end()
            continue
        link = _LINK.match(text, end, limit) if tokens and not closed else None
        link = (
            link
            if organisation or (link and _ENDS_A_FIRMS_NAME.match(text, link.start()))
            else None
        )
        word = _WORD.match(text, link.end() if link else end, limit)
        if not word or not (
            _is_name_word(word, tokens, organisation)
            or (wording.is_ocr and _lost_its_capital(word, tokens))
        ):
            break
        if link and not _links_on(link, word, tokens):
            break
        whole = len(tokens) > 1 and len(tokens[-1].strip(".")) > 1
        if tokens and (
            (whole and word.start(1) in wording.breaks)
            or (whole and formulas.LAND_BEGINS.match(text, word.start(1)))
            or DESCRIPTION.match(text, link.start() + 1 if link else word.start(1), limit)
        ):
            break
        if not organisation and len(word[1]) > 2 and word[1] in tokens[1:]:
            # A surname does not come twice: the margin's caption has run into the name.
            return text.index(word[1], start) + len(word[1])
        tokens += [*([link[0].strip()] if link else []), word[1]]
        end = word.end()
        bare = word[1].rstrip(".-")
        abbreviated = len(bare) < 3 or "." in bare or fold(bare) in _KEEPS_ITS_STOP
        if bare != word[1] and not abbreviated and (len(tokens) > 1 or not is_given_name(bare)):
            return end - (len(word[1]) - len(bare))
    while tokens and (
        tokens[-1] == "&"
        or (
            len(tokens) > 2
            and len(tokens[-1].strip(".")) == 1
            and not parse_name(" ".join(tokens)).organisation
            and tokens[-1] != "V"
        )
    ):
        end = len(text[: end - len(tokens.pop())].rstrip())
    return max(end, start)


def name_runs(wording: Wording, start: int, limit: int) -> Iterator[Region]:
    """Every run of words that could be a party's name."""
    text = wording.text
    while capital := _CAPITAL.search(text, start, limit):
        end = name_end(wording, capital.start(), limit)
        if is_name(text[capital.start() : end]) and not is_place(text, capital.start(), end):
            yield capital.start(), end
        start = max(end, capital.end())


def is_name(run: str) -> bool:
    tokens = fold(run).split()
    telling = [t for t in tokens if len(t) > 1 and t not in words("deeds", "not_names_alone")]
    telling = [t for t in telling if t not in ("of", "the", "and") and not t.isdigit()]
    telling = [] if all(t in CARDINALS for t in telling) else telling
    if parse_name(run).organisation:
        return len(tokens) > 1 and bool(telling)
    if tokens and tokens[-1] in _FILING_PLACES and len(tokens[0]) == 1:
        return False
    initialled = any(len(token) == 1 for token in tokens[:-1])
    return len(tokens) > 1 and (bool(telling) or (initialled and len(tokens[-1]) > 1))


def is_personal(run: str) -> bool:
    """It shows by an initial or a common given name that it is a person's."""
    tokens = fold(run).split()
    if len(tokens) < 2 or len(tokens[-1]) == 1:
        return False
    return is_given_name(tokens[0]) or any(len(token) == 1 for token in tokens)


def is_place(text: str, start: int, end: int) -> bool:
    run = text[start:end]
    tokens = fold(run).split()
    if fold(run) in STATES or fold(run).startswith("united states"):
        return True
    if parse_name(run).words[-1] in LEGAL_FORMS:
        return False
    if words("deeds", "jurisdictions").intersection((tokens[0], tokens[-1])):
        return not re.search(r"(?i)\b(?:bank|trust|savings|union)\b", run)
    if tokens[-1] in ("street", "avenue", "road") and parse_name(run).organisation:
        return True  # Bank Street, Church Road
    has_initial = any(len(token) == 1 for token in tokens[1:-1])
    if parse_name(run).organisation or has_initial:
        return False
    in_an_address = tokens[-1] in words("deeds", "addresses") and not is_given_name(tokens[0])
    return in_an_address or bool(_STATE_FOLLOWS.match(text, end))


def _is_name_word(word: re.Match[str], tokens: list[str], organisation: bool) -> bool:
    token, after = word[1], word.string[word.end() : word.end() + 60]
    if token[0].isdigit():
        numbered = re.match(
            r"(?: [A-Z][\w.&'-]*){1,4},? (?:L\.?L\.?C|L\.?P|Inc|INC|Corp|CORP)\b", after
        )
        return (organisation and tokens[-1].lower() in ("trust", "series", "no.")) or bool(numbered)
    if token[0] in '&"(':
        return bool(tokens) and (token[0] == "&" or bool(re.match(r" [A-Z][a-z]", after)))
    if len(token.rstrip(".")) == 1:
        return token.isupper() and (token.endswith(".") or bool(tokens) or token not in "AI")
    folded = fold(token).split(" ")[0] if "'" not in token else fold(token.split("'")[0])
    if folded in words("deeds", "not_in_names") and len(folded) > 1:
        return False
    if token[0].islower():
        return bool(tokens) and token in words("names", "particles") and after[1:2].isupper()
    if folded == "name" and after.startswith(":"):
        return False
    return not (after.startswith(":") and len(tokens) > 1 and word.string[word.start() - 1] != ".")


def _lost_its_capital(word: re.Match[str], tokens: list[str]) -> bool:
    """OCR's "lary A. Jones" and "S. T. williams"."""
    token, before = word[1], word.string[max(word.start(1) - 5, 0) : word.start(1)]
    common = is_form_word(token) or token in words("deeds", "not_misreadings")
    if len(token) < 4 or not token.isalpha() or common:
        return False
    if tokens:
        return all(len(earlier.strip(".")) == 1 for earlier in tokens[-2:]) and len(tokens) > 1
    return before.endswith("and ") and bool(
        re.match(r" [A-Z]\. ?[A-Z]", word.string[word.end() :][:6])
    )


def _ends_a_name(ending: re.Match[str], tokens: list[str]) -> bool:
    """ "Ann Rudd, L. P. Hunt" is two people."""
    initials = re.fullmatch(r",? \w\. ?\w\.", ending[0])
    return not (initials and re.match(r" [A-Z][a-z]", ending.string[ending.end() :][:3]))


def _links_on(link: re.Match[str], word: re.Match[str], tokens: list[str]) -> bool:
    if link[0].strip().lower() not in ("and", "&"):
        return tokens[-1].lower() not in ("trust", "association") or link[0].strip() == "for"
    return parse_name(f"Acme {word[1]}").organisation or link[0].strip() == "&"
