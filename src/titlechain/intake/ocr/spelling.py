"""Choosing among the letters that the network weighed, and saying how sure the word is.

A common word is preferred only where the ink allows it. Names and figures get no such help, so
doubt about them stays in their confidence.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from titlechain.intake.common_words import COMMON_WORDS
from titlechain.intake.ocr.recognizing import Sign

_SHORTEST_NOT_A_NAME = 7
_WORDS = {word for word in COMMON_WORDS if len(word) > 1} | {
    form
    for word in COMMON_WORDS
    if len(word) >= _SHORTEST_NOT_A_NAME
    for form in (word.upper(), word.capitalize())
}
# In worn type the network is too sure which of these it sees.
_LOOK_ALIKES = ("ceo", "aeu", "aes", "bhn", "frt", "bo", "il1", "mn", "nu", "EF", "HR", "CGO")
_ALIKE = {
    sign: {other for group in _LOOK_ALIKES if sign in group for other in group}
    for sign in "".join(_LOOK_ALIKES)
}
_CHANCE_IF_ALIKE = 0.4  # times the line's wear
_DOUBTFUL = 0.5
_A_SURE_ACCENT = 0.95
_BEGINNINGS = frozenset(word[:end] for word in _WORDS for end in range(len(word) + 1))
_PIECE = re.compile(r"[^\W_]+|.")
# Many typewriters had no key for one, and none has a zero unlike its O.
_FIGURE = re.compile(r"(?=.*\d)(?:[\dl]|(?<=[\dl])[IOo]+(?=[\dl])|(?<=\d)O+$)+(?:st|nd|rd|th|d)?")
_AS_DIGIT = {"l": "1", "I": "1", "O": "0", "o": "0"}
# In sans-serif type, I is l. Amid capitals they can only be capitals.
_CAPITALS = re.compile(r"(?=[A-Z]{2}.{2}|B00K)(?:[A-Z]|[l0]+(?=[A-Z]))+")
_AS_CAPITAL = str.maketrans("l0", "IO")
_STOPS = ".,;:'\"‘’“”-–—_()·•"


def spelled(signs: Sequence[Sign], wear: float) -> tuple[str, float, bool]:
    """The word, its confidence, and whether it is made of common words only."""
    signs = list(map(_without_a_doubtful_accent, signs))
    seen = "".join(sign.text for sign in signs)
    text, confidences, common = "", [], True
    for match in _PIECE.finditer(seen):
        part = signs[match.start() : match.end()]
        if match[0].isalnum():
            is_figure = _FIGURE.fullmatch(match[0])
            piece, confidence = _figure(part) if is_figure else _word(part, wear)
            if _CAPITALS.fullmatch(piece):
                piece = piece.translate(_AS_CAPITAL)
            common = common and piece in _WORDS
            confidences.append(confidence)
        else:
            piece = match[0]
            # Doubt about a stop is no doubt about the word, unless it stands among figures.
            before, after = seen[: match.start()][-1:], seen[match.end() :][:1]
            if piece not in _STOPS or (before.isdigit() and after.isdigit()):
                confidences.append(part[0].probability)
        text += piece
    return text, min(confidences or [sign.probability for sign in signs]), common


def _without_a_doubtful_accent(sign: Sign) -> Sign:
    """A speck above a letter divides the network between its accents, not between letters."""
    if all(map(str.isascii, sign.choices)) or sign.probability > _A_SURE_ACCENT:
        return sign
    choices: defaultdict[str, float] = defaultdict(float)
    for text, probability in sign.choices.items():
        choices[unicodedata.normalize("NFD", text)[:1]] += probability
    return Sign(sign.along, dict(choices))


def _figure(signs: Sequence[Sign]) -> tuple[str, float]:
    text = "".join(_AS_DIGIT.get(sign.text, sign.text) for sign in signs)
    return text, min(
        sum(p for choice, p in sign.choices.items() if _AS_DIGIT.get(choice, choice) == wanted)
        for sign, wanted in zip(signs, text, strict=True)
    )


def _word(signs: Sequence[Sign], wear: float) -> tuple[str, float]:
    seen = "".join(sign.text for sign in signs)
    weakest = min(sign.probability for sign in signs)
    if len(seen) < 2 or 2 * sum(map(str.isdigit, seen)) > len(seen):
        return seen, weakest
    may_be_name = seen[0].isupper() and len(seen) < _SHORTEST_NOT_A_NAME
    listed = _listed_readings(signs, 0.0 if may_be_name or seen in _WORDS else wear)
    if seen[0].isupper():
        listed = {word: chance for word, chance in listed.items() if word[0].isupper()}
    weights = {word: chance * _odds(word) for word, chance in listed.items()}
    total = sum(weights.values()) + max(1 - sum(listed.values()), 0.0)
    as_seen = math.prod(sign.probability for sign in signs)
    best = max(weights, key=weights.__getitem__, default=seen)
    if weights.get(best, 0.0) < as_seen:
        # On a worn line, a word that is neither common nor a name is most often a misreading.
        return seen, weakest / max(total, 1.0) * (max(1 - 3 * wear, 0.0) if seen.islower() else 1.0)
    confidence = weights[best] / total
    return best, min(confidence, _DOUBTFUL) if may_be_name and best != seen else confidence


def _odds(word: str) -> float:
    """Over any other string, before the ink is seen. A long word has few near neighbours."""
    odds = 10.0 * 3.3 ** min(len(word) - 2, 6)
    return odds if word.islower() else odds / 10


def _listed_readings(signs: Sequence[Sign], wear: float) -> dict[str, float]:
    begun = {"": 1.0}
    for sign in signs:
        choices = dict(sign.choices)
        for alike in sorted(_ALIKE.get(sign.text, ())) if wear else ():
            choices[alike] = max(choices.get(alike, 0.0), _CHANCE_IF_ALIKE * wear)
        longer: dict[str, float] = {}
        for start, chance in begun.items():
            for choice, probability in choices.items():
                if (text := start + choice) in _BEGINNINGS:
                    longer[text] = longer.get(text, 0.0) + chance * probability
        begun = longer
    return {word: chance for word, chance in begun.items() if word in _WORDS}
