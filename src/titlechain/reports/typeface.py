"""Measuring and wrapping text in Bitstream Vera, which ships with ReportLab.

A bundled font gives the same line breaks on every machine. It is wider than the fonts that a
browser substitutes, so what fits here fits in the SVG too.
"""

import re
import unicodedata
from functools import lru_cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "Vera", "VeraBd"
_FONTS = {False: TTFont(REGULAR, "Vera.ttf"), True: TTFont(BOLD, "VeraBd.ttf")}
for _font in _FONTS.values():
    pdfmetrics.registerFont(_font)
_GLYPHS = frozenset(map(chr, _FONTS[False].face.charWidths))
_LOOKALIKES = str.maketrans("‐‑‒′″∕", "---'\"/")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]")


def width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


def wrap(text: str, limit: float, size: float, bold: bool = False) -> list[str]:
    """Lines no wider than `limit`. A word that is too long alone is cut."""
    lines = []
    space = width(" ", size, bold)
    for paragraph in _CONTROL.sub("", text).splitlines():
        line, used = "", 0.0
        for word in paragraph.split():
            if line and used + space + width(word, size, bold) > limit:
                lines.append(line)
                line, used = "", 0.0
            for character in f" {word}" if line else word:
                advance = size * _advance(character, bold)
                if line and used + advance > limit + 1e-6:
                    lines.append(line)
                    line, used = "", 0.0
                line, used = line + character, used + advance
        lines.append(line)
    return lines


def shortened(text: str, limit: float, size: float, most: int, bold: bool = False) -> list[str]:
    lines = wrap(text, limit, size, bold)
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1][:-3] + "…"]


def printable(text: str) -> str:
    """The text in characters that Vera has, since a missing one would print as an empty box."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", _CONTROL.sub("", text)).translate(_LOOKALIKES)
    text = re.sub(r"(?<=\d)(?=[⅐-⅞])", " ", text)  # or 33⅓ would become 331/3
    return "".join(map(_substitute, text))


def loses_characters(text: str) -> bool:
    """Whether `printable` would change the spelling of a name."""
    characters = set(unicodedata.normalize("NFC", text)) - _GLYPHS
    return any(c.isalpha() or _substitute(c).startswith("[U+") for c in characters)


@lru_cache(maxsize=4096)
def _substitute(character: str) -> str:
    if character in _GLYPHS or character.isspace():
        return character
    parts = unicodedata.normalize("NFKD", character).replace("⁄", "/")
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return bare if bare and _GLYPHS.issuperset(bare) else f"[U+{ord(character):04X}]"


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    return float(_FONTS[bold].face.charWidths.get(ord(character), 1100)) / 1000
