"""Bytes as text."""

import codecs
import re
from unicodedata import normalize

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# In Windows-1252 these would be "grantorÕs" and "JosŽ".
_MAC_ROMAN = re.compile(rb"[a-z][\xd5\x8e]|\b[OD]\xd5[A-Z][a-z]|[A-Za-z]\x87[a-z\x96]")
_TWICE_ENCODED = re.compile("â€[™˜œ“”¦\x9d]|â…[“”›œž\x9d]|Â[\xa0-\xbf]|Ã[\xa1-\xbc‰‘]")


def decode(content: bytes) -> str | None:
    """None for binary content. Guessers misread ½ in short files, so the order is fixed."""
    for encoding in encodings_of(content):
        is_mac = encoding == "cp1252" and _MAC_ROMAN.search(content)
        try:
            text = content.decode("mac_roman" if is_mac else encoding)
        except UnicodeDecodeError:
            continue
        text = text.lstrip("\ufeff").rstrip("\x00\x1a")
        if len(_CONTROL.findall(text, 0, 65536)) > min(len(text), 65536) // 100:
            return None
        return text if text.isascii() else normalize("NFC", _TWICE_ENCODED.sub(_as_meant, text))
    return None


def _as_meant(garbled: re.Match[str]) -> str:
    """Excel opens UTF-8 as Windows-1252, and then saves "Â½" for "½"."""
    return b"".join(c.encode("latin-1" if c < "\xff" else "cp1252") for c in garbled[0]).decode()


def split_lines(text: str) -> tuple[str, ...]:
    """Numbered as an editor numbers them: a form feed starts a page, not a line."""
    return tuple(re.split(r"\r\r\n|\r\n|\r|\n", text) if "\r" in text else text.split("\n"))


def encodings_of(content: bytes) -> tuple[str, ...]:
    """Those to try, in order."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    sample = content[:4096]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if zeros.count(0) > 0.8 * len(zeros) > 0:
            return (encoding,)
    return ("utf-8", "cp1252", "latin-1")
