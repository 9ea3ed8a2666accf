"""Numbers as deeds write them: "31", "Thirty-one (31)", "seven and 68/100"."""

import re
from fractions import Fraction

from titlechain.values.numbers import CARDINALS

_VALUES = {word: value for word, value in CARDINALS.items() if value < 100}
_SMALL = "|".join(word for word, value in _VALUES.items() if value < 20)
_TENS = "|".join(word for word, value in _VALUES.items() if value >= 20)
NUMBER_WORDS = tuple(_VALUES)
_GLYPHS = {"½": Fraction(1, 2), "¼": Fraction(1, 4), "¾": Fraction(3, 4)}

BELOW_100 = rf"(?:(?:{_TENS})(?:[ -]?(?:{_SMALL}))?|{_SMALL})\b"
_WORDS = rf"{BELOW_100}(?: hundred(?: (?:and |& )?{BELOW_100})?)?"
_DECIMAL = r"(?:(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,7})(?:\.\d{1,8})?|\.\d{1,8})"
_FRACTION = r"(?:\d{1,4}/[1-9]\d{0,4}|[½¼¾])"

WHOLE_NUMBER = rf"(?:\d{{1,5}}|{BELOW_100}(?: ?\(\d{{1,3}}\))?)"
LOT_NUMBER = rf"(?:\d{{1,5}}|{_WORDS}(?: ?\(\d{{1,4}}\))?)"
QUANTITY = (
    rf"(?:{_FRACTION}|(?:{_DECIMAL}|{_WORDS})(?:(?: and | & |[ -])?{_FRACTION})?)"
    rf"(?: ?\({_DECIMAL}\))?"
)


def read_number(text: str) -> Fraction | None:
    """The value of a `WHOLE_NUMBER` or `QUANTITY`; None when its words and figures differ."""
    if text.isdecimal():
        return Fraction(int(text))
    written, _, figures = text.lower().partition("(")
    total = Fraction(0)
    for part in re.findall(rf"{_FRACTION}|{_DECIMAL}|{_TENS}|[a-z]+", written):
        if part == "hundred":
            total *= 100
        elif part.isalpha():
            total += _VALUES.get(part, 0)
        else:
            total += _GLYPHS.get(part) or Fraction(part.replace(",", ""))
    if figures and Fraction(figures.rstrip(") ").replace(",", "")) != total:
        return None
    return total
