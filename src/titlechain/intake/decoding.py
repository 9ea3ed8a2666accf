"""Bytes as text."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def decode(content: bytes) -> str | None:
    """None for binary content. Guessers misread ½ in short files, so the order is fixed."""
    for encoding in encodings_of(content):
        try:
            text = content.decode(encoding).lstrip("\ufeff").rstrip("\x00\x1a")
        except UnicodeDecodeError:
            continue
        return (
            None if len(_CONTROL.findall(text, 0, 65536)) > min(len(text), 65536) // 100 else text
        )
    return None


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
