"""An abstract saved again as text."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from unicodedata import normalize

HEAD = "HARLOW ABSTRACT COMPANY"


def _wrapped(width: int, indent: str, text: str) -> bytes:
    """Lines in columns are left alone, since no editor would wrap them and keep the columns."""
    lines = (
        line
        if re.search(r"\S  +\S", line)
        else textwrap.fill(
            line,
            width,
            subsequent_indent=line[: len(line) - len(line.lstrip())] + indent,
            break_on_hyphens=False,
        )
        for line in text.split("\n")
    )
    return "\n".join(lines).encode()


def _paged(length: int, turn: str, text: str) -> bytes:
    """`turn` is put after every `length` lines, wherever in an entry that falls."""
    lines = text.split("\n")
    pages = ["\n".join(lines[top : top + length]) for top in range(0, len(lines), length)]
    title, last = lines[0], len(pages)
    turns = (turn.format(n=n, next=n + 1, last=last, title=title) for n in range(1, last))
    return "".join(
        page + between for page, between in zip(pages, [*turns, ""], strict=True)
    ).encode()


def _replaced(old: str, new: str, encoding: str = "utf-8") -> Callable[[str], bytes]:
    return lambda text: re.sub(old, new, text).encode(encoding)


_TURNS = {
    "form feeds": "\n\f",
    "page numbers": "\n\n" + " " * 35 + "{n}\n\f\n",
    "dashed page numbers": "\n\n" + " " * 33 + "- {n} -\n\n",
    "page n of m": "\n\nPage {n} of {last}\n\n",
    "title on each page": "\n\nPage {n} of {last}\n\f{title}\n\n",
    "running heads": f"\n\n\f{HEAD}          File 21-0457          Page {{next}}\n\n",
    "plain running heads": f"\n\f{HEAD}\nOrder No. 21-0457\n\n",
    "continued": "\n(continued on next page)\n\f(continued)\n",
}
WAYS: dict[str, Callable[[str], bytes]] = {
    "text Windows": _replaced("\n", "\r\n", "utf-8-sig"),
    "text old Mac": _replaced("\n", "\r"),
    "text UTF-16": _replaced("\n", "\r\n", "utf-16"),
    "text line separators": _replaced("\n", "\u2028"),
    "text Word line breaks": _replaced(r"(?<=.)\n(?=.)", "\v"),
    "text upper case": lambda text: text.upper().encode(),
    "text lower case": lambda text: text.lower().encode(),
    "text double spaced": _replaced("\n", "\n\n"),
    "text no blank lines": _replaced("\n+", "\n"),
    "text trailing spaces": _replaced("\n", "  \t\n"),
    "text indented": _replaced("(?m)^", "      "),
    "text not indented": _replaced("(?m)^ +", ""),
    "text quoted in a mail": _replaced("(?m)^", "> "),
    "text tabs": _replaced("  +", "\t"),
    "text single spaces": _replaced("  +", " "),
    "text two spaces": _replaced(r"(?:(?<=:)|(?<=\w{4}\.)|(?<=\d\.)) (?=\S)", "  "),
    "text hard spaces": _replaced(" ", "\xa0", "cp1252"),
    "text dashes": _replaced("--", "—", "cp1252"),
    "text halves": _replaced(r"\b1/2\b", "½", "cp1252"),
    "text soft hyphens": _replaced(r"(?<=[a-z]{3})(?=[a-z]{4}\b)", "\xad"),
    "text separate accents": lambda text: normalize("NFD", text).encode(),
    "text ligatures": _replaced("fi", "ﬁ"),
    "text letterhead": lambda text: f"{HEAD}\n12 Main Street\nTel. 555-0142\n\n{text}".encode(),
    **{f"text wrapped at {n}": partial(_wrapped, n, "") for n in (30, 45, 60)},
    **{f"text hanging at {n}": partial(_wrapped, n, "    ") for n in (30, 60)},
    **{
        f"text {name} every {length}": partial(_paged, length, turn)
        for name, turn in _TURNS.items()
        for length in (7, 11, 20)
    },
}
