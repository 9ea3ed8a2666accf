"""Headings that a file declares: Word styles, and Markdown's marks and underlines."""

import re
from collections.abc import Sequence

from titlechain.evidence.document import PageLine

# Outline levels. A section's level counts up from 1.
TITLE, SUBTITLE, LITERAL = 0, -1, -2

_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
_RULE = re.compile(r"\s*([-=_*~#])(?: ?\1){2,}\s*")
_FENCE = re.compile(r" {0,3}(?:```|~~~(?!~))")
_TITLE_FIELD = re.compile(r"(?i)title:\s+(?=\S)")


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def unmarked(line: PageLine) -> str:
    """The line's words as a reader sees them. Marks go from its two ends only."""
    text = line.text.strip()
    if line.size is None:
        if mark := _HASHES.match(text):
            text = re.sub(r"\s#+$", "", text[mark.end() :])
        elif mark := _TITLE_FIELD.match(text):
            text = text[mark.end() :].strip("\"'")
        if wrapped := re.fullmatch(r"(\*{1,3}|_{1,3})([^*_]+)\1", text):
            text = wrapped[2]
    return " ".join(text.split())


def outline_levels(lines: Sequence[PageLine]) -> dict[int, int]:
    """By line number. Code and front matter are LITERAL, and so never a heading."""
    levels = {line.number: level for line in lines if (level := _of_style(line.style)) is not None}
    text = [line for line in lines if line.size is None and line.box is None]
    levels |= _front_matter(text)
    fenced = False
    for index, line in enumerate(text):
        fence = bool(_FENCE.match(line.text))
        fenced ^= fence
        if fenced or fence or line.number in levels:
            levels.setdefault(line.number, LITERAL)
        elif mark := _HASHES.match(line.text.lstrip("\f")):
            levels[line.number] = len(mark[1])
        elif level := _underlined(text, index):
            levels[line.number] = level
    return levels


def _of_style(style: str) -> int | None:
    if numbered := re.fullmatch(r"heading ?([1-9])", style.lower()):
        return int(numbered[1])
    if style.lower().startswith("toc"):
        return LITERAL
    return {"title": TITLE, "subtitle": SUBTITLE}.get(style.lower())


def _front_matter(lines: list[PageLine]) -> dict[int, int]:
    fences = [index for index, line in enumerate(lines[:40]) if line.text.strip() == "---"]
    if len(fences) < 2 or fences[0] or not re.match(r"\w+:", lines[1].text):
        return {}
    return {
        line.number: TITLE if _TITLE_FIELD.match(line.text) else LITERAL
        for line in lines[: fences[1] + 1]
    }


def _underlined(lines: list[PageLine], index: int) -> int | None:
    text = lines[index].text.strip()
    above = lines[index - 1].text if index else ""
    below = lines[index + 1].text.strip() if index + 1 < len(lines) else ""
    starts = not above.strip() or is_rule(above)
    # A table's headings are underlined too, but have gaps between them.
    if (
        not text
        or not starts
        or is_rule(text)
        or not is_rule(below)
        or re.search(r"\s{3}|\|", text)
    ):
        return None
    return {"=": 1, "-": 2}.get(below[0])
