"""Whether the text that a PDF declares can be the text that it shows."""

import re
from collections import defaultdict
from collections.abc import Sequence

from titlechain.evidence.document import PageLine
from titlechain.intake.common_words import COMMON_WORDS

_UNKNOWN = "\ufffd\ue000-\uf8ff"
# A lone unknown sign is a bullet or a check box. "Ã©" is UTF-8 read as Latin-1.
_BROKEN = re.compile(rf"[{_UNKNOWN}]{{2}}|\w[{_UNKNOWN}]\w|Ã[\x80-\xbf]|â€|\(cid:\d")
_MISREAD = re.compile(r"[a-z][A-Z]+[a-z]*[A-Z]|[a-z][\d^~|\\{}<>*!]+[a-z]|^[b-df-hj-np-tv-xz]{4,}$")
_STOPS = ".,;:()\"'“”‘’"
# Acrobat can replace a scan's letters with fonts of this name, keeping its OCR errors unseen.
_TRACED_FONT = re.compile(r"Fd\d+|\*.*-\d{3,}")
_ADDRESS = re.compile(r"@.*\.|://|www\.")
_FEWEST_LETTERS = 60
_FREQUENT_LETTERS = frozenset("etaoinsr")  # two thirds of English, and of its names


def ungarbled(lines: Sequence[PageLine]) -> list[PageLine]:
    """A font without a sound map to Unicode gives unknown signs, or one letter for another."""
    by_font: defaultdict[str, list[str]] = defaultdict(list)
    for line in lines:
        by_font[line.font] += line.text.split()
    words = [word for part in by_font.values() for word in part]
    if _is_cipher(words) or sum(bool(_BROKEN.search(word)) for word in words) > 0.2 * len(words):
        return []
    ciphers = {font for font, part in by_font.items() if _is_cipher(part)}
    return [line for line in lines if line.font not in ciphers and not _BROKEN.search(line.text)]


def is_traced(lines: Sequence[PageLine]) -> bool:
    return 2 * sum(bool(_TRACED_FONT.fullmatch(line.font)) for line in lines) > len(lines)


def reads_well(lines: Sequence[PageLine]) -> bool:
    """Whether another program's OCR gave a page of ordinary words."""
    words = [word.strip(_STOPS) for line in lines for word in line.text.split()]
    plain = [word for word in words if len(word) > 1 and word[0].islower()]
    return (
        len(plain) >= 15
        and _common_share(plain) > 0.7
        and sum(bool(_MISREAD.search(word)) for word in words) < 0.015 * len(words)
    )


def _is_cipher(words: list[str]) -> bool:
    long = [word.strip(_STOPS) for word in dict.fromkeys(words) if len(word) > 2]
    long = [word for word in long if not _ADDRESS.search(word)]
    signs = [s for word in long for s in word.lower() if not s.isdigit() and s not in "./-,:$%"]
    if len(signs) < _FEWEST_LETTERS or _common_share(long) > 0.05:
        return False
    return sum(sign in _FREQUENT_LETTERS for sign in signs) < 0.42 * len(signs)


def _common_share(words: list[str]) -> float:
    return sum(word.lower() in COMMON_WORDS for word in words) / len(words)
