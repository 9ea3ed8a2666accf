"""Numbers written in words, for dates and shares alike."""

import re

from titlechain.values.patterns import lower_case, pattern

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_UNIT_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

CARDINALS = {word: value for value, word in enumerate(_UNITS.split(), 1)}
CARDINALS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
CARDINALS |= {"hundred": 100, "thousand": 1000}
ORDINALS = {word: value for value, word in enumerate(_UNIT_ORDINALS.split(), 1)}
ORDINALS |= {f"{word[:-1]}ieth": value * 10 for value, word in enumerate(_TENS.split(), 2)}
ORDINALS |= {"hundredth": 100, "thousandth": 1000}

CARDINAL = f"(?:{'|'.join(sorted(CARDINALS, key=len, reverse=True))})"
ORDINAL = f"(?:{'|'.join(sorted(ORDINALS, key=len, reverse=True))})"
NUMBER_IN_WORDS = rf"{CARDINAL}\b(?:[ -]+(?:and )?{CARDINAL}\b){{0,7}}"
_A_NUMBER_WORD = pattern("|".join((*CARDINALS, *ORDINALS)), re.NOFLAG)


def has_number_words(text: str) -> bool:
    """Without any, a pattern can do without its longest parts."""
    return bool(_A_NUMBER_WORD.search(lower_case(text)))


def number_from_words(text: str) -> int:
    """ "eighteen hundred and twenty three" is 1823, and so is "eighteen twenty-three"."""
    total = current = 0
    for word in re.findall(r"[a-z]+", text.lower()):
        value = CARDINALS.get(word) or ORDINALS.get(word)
        if value == 1000:
            total, current = total + (current or 1) * 1000, 0
        elif value == 100:
            current = (current or 1) * 100
        elif value:
            current = (
                current * 100 + value if 10 <= current <= 20 and value >= 10 else current + value
            )
    return total + current
