"""Dirt on a scan, which OCR reads as punctuation.

A mark is dropped or changed only where the words on both sides show that it cannot be meant. A
stop that may end a sentence stays, or a reservation could be lost in the clause before it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from titlechain.evidence.passage import Passage
from titlechain.grammar.name_lists import STATES
from titlechain.reading.instruments.form_words import is_form_word
from titlechain.values.dates import MONTHS
from titlechain.values.names import LEGAL_FORMS, SUFFIXES, is_given_name
from titlechain.values.numbers import CARDINALS
from titlechain.vocabulary import phrases, words

_WORD = re.compile(r"[^\W_]+")
_BULLETS = str.maketrans("•·་", "   ")
_ONLY_MARKS = re.compile(r"""[ .,;:'"`-]+""")
_INSIDE_A_WORD = re.compile(r"""[.,:'-]""")
_AFTER_AN_APOSTROPHE = ("s", "d", "t", "r", "rs", "x", "ll", "re", "ve", "ee", "or")
_LETTERED = re.compile(
    r"(?i)(?:blocks?|blk|lots?|exhibit|schedule|unit|tract|parcel|book|volume|section|phase|item)$"
)
_NUMBERED = re.compile(r"(?i)(?:(?:sub)?lots?|block|book|volume|page|number|numbered|section)$")
_MONTH = re.compile(rf"(?i)(?:{'|'.join(MONTHS)})$")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d$")
_NO_STOP = words("prose", "abbreviations") | LEGAL_FORMS | set(SUFFIXES)


def without_specks(lines: list[Passage]) -> list[Passage]:
    """The lines of one instrument, in order, since a phrase or a name may run over two."""
    lines = [line.reading_as(line.text.translate(_BULLETS)) for line in lines]
    text = "\n".join(line.text for line in lines)
    changes = list(_changes(text))
    cleaned, start = [], 0
    for line in lines:
        end, position, pieces = start + len(line.text), 0, []
        for low, high, meant in changes:
            if start <= low <= high <= end:
                pieces += [line.cut(position, low - start), Passage(meant, ())]
                position = high - start
        cleaned.append(Passage.join([*pieces, line.cut(position)], "") if pieces else line)
        start = end + 1
    return cleaned


def _changes(text: str) -> Iterator[tuple[int, int, str]]:
    found = list(_WORD.finditer(text))
    texts = ["", *(word[0] for word in found), ""]
    bare = {
        (one[0].lower(), other[0].lower())
        for one, other in pairwise(found)
        if text[one.end() : other.start()] == " "
    }
    for at, (one, other) in enumerate(pairwise(found)):
        start, end = one.end(), other.start()
        gap = text[start:end].replace("\n", " ")
        if gap.isspace():
            continue
        if not _ONLY_MARKS.fullmatch(gap):
            yield from _beside_a_bracket(gap, start)
            continue
        meant = _meant(gap, texts[at], one[0], other[0], texts[at + 3], bare)
        if meant is None or f"{meant} " == gap:
            continue
        if "\n" in text[start:end]:
            yield start, text.index("\n", start), meant
            yield text.rindex("\n", start, end) + 1, end, ""
        else:
            yield start, end, f"{meant} "


def _beside_a_bracket(gap: str, start: int) -> Iterator[tuple[int, int, str]]:
    for marks in re.finditer(
        r"(?<=\))[.'](?=,)|(?<=\),)[.']+|(?<= )[.'](?=\()|^[.'](?= ?\(\d)", gap
    ):
        yield start + marks.start(), start + marks.end(), ""


def _meant(
    gap: str, earlier: str, left: str, right: str, later: str, bare: set[tuple[str, str]]
) -> str | None:
    """The one mark that belongs between two words: "" for none, or None to leave them as read."""
    if _is_its_own(gap, earlier, left, right):
        return None
    marks = set(gap)
    if left == "I" and "," in marks:
        return None
    if len(left) == 1 and left.isupper():
        return _after_a_capital(gap, earlier, right)
    if left.lower() in _NO_STOP or (len(left) == 1 and left.isalpha()):
        return ".," if marks >= {".", ","} else "." if "." in marks else _likeliest(gap)
    if _takes_a_comma(earlier, left, right, later) or _is_a_worn_comma(gap, left, right, later):
        return ","
    if _is_unbroken(gap, left, right, later) or _begins_a_name(gap, earlier, left, right, later):
        return ""
    in_a_name = left[0].isupper() and right[0].isupper() and not marks & {",", ";", ":"}
    if in_a_name and (left.lower(), right.lower()) in bare and _is_a_surname(right):
        return ""
    if gap in (".", ":", "'", '"') and right[0].islower():
        return ""
    return _likeliest(gap)


def _is_its_own(gap: str, earlier: str, left: str, right: str) -> bool:
    """Quotation marks, dashes, and the marks within figures, abbreviations and names."""
    if '"' in gap:
        return gap != '"' or not (left.isalpha() and right.isalpha())
    if "-" in gap:
        paired = f"{left} {right}".lower() in phrases("deeds", "unbroken")
        leads = left.lower() in ("the", "unto", "said", "and") or right == "the"
        one_sided = gap.strip(",") in (" -", "- ") and (
            right.islower() or left.lower() in words("deeds", "leading_words")
        )
        return "--" in gap or not (paired or leads or one_sided or _MONTH.match(left))
    if right[0].isdigit() and gap.endswith("."):  # a decimal, unless it is a year or has a label
        a_year = _YEAR.match(right) and left.isdigit() and _MONTH.match(earlier)
        return not (a_year or _is_a_label(left))
    if left[-1].isdigit() and (gap[0] == "'" or (" " not in gap and right[0].isdigit())):
        return True
    if gap.endswith("'") and right.isdigit():  # '68
        return len(right) == 2 and not _is_a_label(left)
    if gap == "'":
        short = len(left) < 4 and left.lower() not in words("deeds", "leading_words")
        ending = right.lower() in _AFTER_AN_APOSTROPHE and right.isupper() == left.isupper()
        return short or ending
    if gap.startswith("' ") and left[-1] in "sS":
        return left.lower() not in words("deeds", "leading_words")
    return bool(_INSIDE_A_WORD.fullmatch(gap)) and len(left) == 1 == len(right)


def _is_a_label(word: str) -> bool:
    named = word.lower() in ("no", "vol", "recorded", "filed")
    return named or bool(_MONTH.match(word) or _NUMBERED.match(word))


def _after_a_capital(gap: str, earlier: str, right: str) -> str | None:
    """An initial has a stop, but the letter of a block or an exhibit has what follows it."""
    if earlier.lower() in words("deeds", "leading_words") and "." in gap and right[0].isupper():
        return "."
    if _LETTERED.match(earlier):
        return "," if "," in gap or ";" in gap else _likeliest(gap)
    named = earlier[:1].isupper() and (is_given_name(earlier) or len(earlier) == 1)
    surname = right[0].isupper() and right.lower() not in words("deeds", "not_in_names")
    if surname and earlier[:1].isupper() and gap.rstrip() != ".,":
        return "." if named or set(gap) & {".", ":"} or _is_a_surname(right) else None
    return ".," if set(gap) >= {".", ","} else _likeliest(gap)


def _takes_a_comma(earlier: str, left: str, right: str, later: str) -> bool:
    if left.isdigit() and _YEAR.match(right):
        return bool(_MONTH.match(earlier))
    if right.lower() == "block":
        return left.isdigit()
    ending = right.lower() in ("llc", "inc", "jr", "sr")
    spouse = f"{right} {later}".lower() in ("his wife", "her husband") and right.islower()
    return left[0].isupper() and (ending or spouse)


def _is_a_worn_comma(gap: str, left: str, right: str, later: str) -> bool:
    """Before words that only go on from what precedes them."""
    if not set(gap) & set(",;:.") or left.lower() in words("deeds", "leading_words"):
        return False
    if right.lower() in ("grantor", "grantors", "grantee", "grantees"):
        return later.lower() in ("and", "party", "parties", "witnesseth") and gap[0] in ";."
    return right in words("deeds", "after_a_comma") or (right, left.isupper()) == ("Made", True)


def _begins_a_name(gap: str, earlier: str, left: str, right: str, later: str) -> bool:
    """No party has a name of one word, so what follows "unto Priya." is the rest of it."""
    led = earlier.lower() in ("to", "unto", "and", "between", "that", "we", "i", "by", "said")
    if not (led and left[0].isupper() and right[0].isupper()) or is_form_word(left.lower()):
        return False
    if len(right) == 1:
        return later[:1].isupper() and right != "I" and left.lower() not in STATES
    return not set(gap) & {",", ";"} and not is_form_word(right.lower()) and _is_a_surname(right)


def _is_unbroken(gap: str, left: str, right: str, later: str) -> bool:
    """Whether the two words are of one phrase or one name."""
    one, other = left.lower(), right.lower()
    if f"{one} {other}" in phrases("deeds", "unbroken"):
        # "his wife, and Ida Pell" and "Trustee, of Springfield" have their commas by right.
        return "," not in gap or other not in ("and", "of") or one in ("party", "parties", "day")
    if one in words("deeds", "leading_words"):
        if "," in gap and other in words("deeds", "not_in_names") and other != "the":
            return False  # "of, in and to"
        ends_a_lead_in = ":" in gap and one in ("to", "by", "of", "for", "from", "as", "between")
        closes = (one not in ("the", "and", "unto") or ";" in gap) and _opens_a_sentence(right)
        return not (ends_a_lead_in and right[0].isupper()) and not closes
    a_number = right[0].isdigit() or other in CARDINALS or other in ("no", "number")
    if a_number and (_MONTH.match(left) or _NUMBERED.match(left)):
        return not (_YEAR.match(right) and "," in gap) and ":" not in gap
    if re.fullmatch(r"\d+(?:st|nd|rd|th)", one) and other == "day":
        return True
    if not (left[0].isupper() and right[0].isupper()) or set(gap) & {",", ";"}:
        return False
    if other in words("deeds", "inside_a_title"):
        return ":" not in gap and one not in words("deeds", "not_in_names")
    initial = len(right) == 1 and right not in "AI" and later[:1].isupper()
    return is_given_name(left) and (initial or _is_a_surname(right))


def _is_a_surname(word: str) -> bool:
    return not (_opens_a_sentence(word) or is_given_name(word))


def _opens_a_sentence(word: str) -> bool:
    lists = ("not_in_names", "formula_words", "openers")
    return word[0].isupper() and any(word.lower() in words("deeds", key) for key in lists)


def _likeliest(gap: str) -> str:
    """Of several marks, the one that a speck is least like. One before a word is never meant."""
    own = gap.split(" ")[0] or gap.strip(" .'`")
    if own == ".,":  # after an abbreviation
        return own
    return next((mark for mark in ",;:." if mark in own), "")
