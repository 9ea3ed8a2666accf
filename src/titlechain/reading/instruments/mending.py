"""One line without the marks of the page, and with its misread formula words put right.

Only the text that is matched changes. A quotation is still the source's own characters.
"""

import re
from functools import cache, lru_cache

from rapidfuzz.distance import Hamming, Levenshtein

from titlechain.evidence.passage import Passage
from titlechain.values.names import fold
from titlechain.vocabulary import phrases, spellings, words

_MARKS = re.compile(
    r"[_|•·་†¦«»~^]+|\*+|(?<=[a-z])/(?= )|(?<= )/(?= [a-z])|(?<=\d)[°º²³](?= )"
    r"|(?<= )\.(?=[A-Za-z]{2})|-{3,}"
)
_REPAIRS = re.compile(
    r"""(?P<spaces>(?<=[ ])[ ]+|[ ]+(?=[,;.](?:[ ]|$)))
    | (?P<ditto>(?<=\d)["'%]+(?=,?[ ]?1[789]\d\d\b))
    | (?P<century>(?:(?<=[,.][ ](?:18|19|20))|(?<=(?i:lord)[ ](?:18|19
      | 20)))[ ]+(?=\d\d\b(?![,/]\d)))
    | (?P<glued>(?<=[A-Za-z]{2})[,;:](?=[A-Za-z])|(?<=[A-Za-z]\.),(?=[A-Za-z])|That(?=We\b|I\b)
      | \b(?:to|unto|and|of|by|the|said|from|that|between|in)(?=[A-Z](?:[a-z]{2}|[A-Z]{2}|\.))
      | \b(?:Between|BETWEEN|That)(?=[A-Z](?:[A-Za-z]{2}|\.))
      | \b(?:this|the|of|on)(?=\d)|\d(?=of\b)|(?<=[ ][A-Z])\.(?=[A-Z][A-Za-z]{2})
      | \b(?i:recorded|filed|date:?)(?=\d\d?[/-]\d)
      | \bthis(?=[a-z]+(?:teenth|tieth|first|second|third|[a-z]th)\b))
    | (?P<month>\b(?:Deo|Oot|0ct|Jen|Fob|Sopt|Juns|Ju1y|Apr1l)\b(?=\W{1,2}\d))
    | (?P<spaced>\b(?:[A-Z][ ])+[A-Z]\b(?!\.))
    | (?P<initial>(?<=[A-Za-z]{3}[ ])0(?=\.[ ][A-Z][A-Za-z])(?<!No[ ]0))
    | (?P<numero>(?:(?<=(?i:lot)[ ])|(?<=(?i:block)[ ]))(?:N0|N(?=\.[ ]?\d+(?![\d/.]|[ ]?f))))
    | (?P<one>(?:(?<=(?i:lot)[ ])|(?<=(?i:no)\.[ ])|(?<=(?i:block)[ ]))i(?=\d+\b))
    | (?P<accented>\b(?=[A-Za-z]*[À-ž])[A-Za-zÀ-ž]{3,}\b)
    | (?P<ampersand>(?<=hundred[ ])&)
    | (?P<word>(?<![\w'])[A-Za-z][A-Za-z01ſ]+(?![\w']))""",
    re.VERBOSE,
)
_IN_A_LIST_OF_NAMES = re.compile(
    r"(?P<wife>, his wire)|(?<=[a-z,] )(?:end|add|ind|und)(?= [A-Z]\w*\.? [A-Z])"
)
_A_WORN_COMMA = re.compile(
    r"(?<=[A-Za-z]{4})(?<![Cc]orp|Assn|Bros)\.(?= (?:[a-z]{2}|a |Grant\b|Bargain\b|Sell\b))"
)
_SHORT_AND_NO_NAME = ("this", "that", "the", "these", "july", "know", "seal")
_SPACED_OUT = ("AND", "DEED", "WITNESSETH", "BETWEEN", "MORTGAGE", "INDENTURE", "WHEREAS", "TO")
_MONTH_SLIPS = {"De": "Dec", "Oo": "Oct", "0c": "Oct", "Je": "Jan", "Fo": "Feb", "So": "Sept"}
_MONTH_SLIPS |= {"Ap": "April"}
_ONE_SIGN = {"initial": "O", "numero": "No", "one": "1"}


def mended(line: Passage) -> tuple[Passage, int]:
    """Also gives the number of words that were respelled."""
    line = line.reading_as(_MARKS.sub(lambda mark: " " * len(mark[0]), line.text)).strip()
    pieces: list[Passage] = []
    position = respelled = 0
    for match in _REPAIRS.finditer(line.text):
        start, end = match.span()
        if match["glued"]:
            pieces += [line.cut(position, end), Passage(" ", ())]
        elif match["spaced"] or match["ampersand"]:
            word = "and" if match["ampersand"] else match[0].replace(" ", "")
            if match["spaced"] and word not in _SPACED_OUT:
                continue
            pieces += [line.cut(position, start), line.cut(start, end).respelled(word)]
        elif sign := _ONE_SIGN.get(match.lastgroup or ""):
            pieces += [line.cut(position, start), line.cut(start, end).respelled(sign)]
        elif match["accented"]:
            if (plain := _without_accents(match[0])) is None:
                continue
            pieces += [line.cut(position, start), line.cut(start, end).respelled(plain)]
        elif match["word"] or match["month"]:
            meant = _month(match[0]) if match["month"] else _meant(match[0])
            if meant is None:
                continue
            pieces += [line.cut(position, start), line.cut(start, end).respelled(meant)]
            respelled += 1
        else:
            pieces.append(line.cut(position, start))
        position = end
    return Passage.join([*pieces, line.cut(position)], "") if pieces else line, respelled


def with_set_phrases_mended(text: str) -> str:
    """Letter for letter, so that no offset moves."""
    letters = list(text)
    starts = [word.start() for word in re.finditer(r"(?<![\w'])\w", text)]
    for phrase in sorted(phrases("deeds", "set_phrases")):
        size, slips = len(phrase), len(phrase) // 5
        for at in starts:
            read = text[at : at + size + 1].lower()
            if 0 < Hamming.distance(read[:size], phrase) <= slips and _only_slips(read, phrase):
                letters[at : at + size] = phrase.capitalize() if text[at].isupper() else phrase
    return _IN_A_LIST_OF_NAMES.sub(
        lambda slip: (slip["wife"] and ", his wife") or "and",
        _A_WORN_COMMA.sub(",", "".join(letters)),
    )


def _only_slips(read: str, phrase: str) -> bool:
    """ "Of the first party" is not a misreading of "of the first part"."""
    found, meant = re.findall(r"\w+", read), phrase.split()
    sound = words("deeds", "formula_words") | words("deeds", "other_phrases_words")
    return [*map(len, found)] == [*map(len, meant)] and not any(
        word != wanted and word in sound for word, wanted in zip(found, meant, strict=True)
    )


def _without_accents(word: str) -> str | None:
    """A speck above a letter is read as an accent. A name may have one, but no word of the form."""
    plain = fold(word)
    lists = ("formula_words", "short_words", "not_in_names", "not_names_alone")
    if plain in words("prose", "abbreviations") or any(plain in words("deeds", k) for k in lists):
        return plain.upper() if word.isupper() else plain.title() if word.istitle() else plain
    return None


def _month(misread: str) -> str:
    return _MONTH_SLIPS.get(misread[:2]) or ("July" if "y" in misread else "June")


@cache
def _short_slips() -> dict[str, str]:
    confusions = [pair.split() for pair in sorted(phrases("deeds", "confusions"))]
    return {
        word[: match.start()] + read + word[match.end() :]: word
        for word in sorted(words("deeds", "short_words"))
        for read, printed in confusions
        for match in re.finditer(printed, word)
    }


@lru_cache(maxsize=16384)
def _meant(word: str) -> str | None:
    lower = word.lower()
    if word == lower and (known := spellings("deeds", "misspelled").get(word)):
        return known
    short = None if lower in words("deeds", "not_misreadings") else _short_slips().get(lower)
    if short and (word == lower or short in _SHORT_AND_NO_NAME):
        return short if word == lower else short.title()
    formulas = words("deeds", "formula_words")
    if word.endswith("cl") and lower[:-2] + "d" in formulas:
        return word[:-2] + "d"
    if len(word) < 5 or lower in formulas or lower in words("deeds", "not_misreadings"):
        return None
    near = {
        formula: distance
        for formula in (formulas if word == lower else words("deeds", "mended_with_a_capital"))
        if (distance := Levenshtein.distance(lower, formula, score_cutoff=2))
        <= (2 if len(formula) >= 9 else 1)
    }
    if not near:
        return None
    best = min(sorted(near), key=lambda formula: (near[formula], len(formula) != len(word)))
    return best if word == lower else best.upper() if word.isupper() else best.title()
