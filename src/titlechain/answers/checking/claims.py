"""An answer's text as claims, each with the labels that it cites."""

import re
from typing import NamedTuple

from titlechain.answers.terms import plain
from titlechain.grammar.sentences import sentences

_LABELS = r"[Ss]\d{1,6}(?:(?: ?[,;&] ?| and | )[Ss]\d{1,6})*"
_CITATION = re.compile(rf" ?(?:\[{_LABELS}\]|\({_LABELS}\))")
_BULLET = re.compile(r"[ \t]*(?:[-*•]|(\d{1,2})[.)])[ \t]+")
_ASSENT = re.compile(r"(?i)(yes|no)(?:[,:;!] |\.(?: (?!\d)|$)|$)")


class Asserted(NamedTuple):
    text: str
    cites: tuple[str, ...]


def assent_in(answer: str) -> str | None:
    found = _ASSENT.match(_CITATION.sub("", answer).strip())
    return found[1].lower() if found else None


def claims_in(answer: str) -> list[Asserted]:
    """A claim is a sentence or a list's item. A citation just after a full stop is still its."""
    parts = re.split(r"\n\s*\n|\0", _items_marked(answer.replace("\0", " ")))
    claims = [claim for part in parts for claim in _of_paragraph(" ".join(part.split()))]
    if claims and (assent := _ASSENT.match(claims[0].text)):
        rest = claims[0].text[assent.end() :]
        claims[:1] = [claims[0]._replace(text=rest)] if rest else claims[: len(claims) == 1]
    return claims


def _items_marked(answer: str) -> str:
    """A list counts from 1. Any other number that begins a line belongs to a wrapped sentence."""
    lines, expected, above = [], 1, ""
    for line in answer.split("\n"):
        bullet = _BULLET.match(line)
        if bullet and bullet[1]:
            starts = int(bullet[1]) == 1 and (not above or above[-1] in ".:?!]")
            if starts or int(bullet[1]) == expected > 1:
                expected = int(bullet[1]) + 1
            else:
                bullet = None
        lines.append(f"\0{line[bullet.end() :]}" if bullet else line)
        above = line.strip()
    return "\n".join(lines)


def _of_paragraph(paragraph: str) -> list[Asserted]:
    cited: list[tuple[int, list[str]]] = []
    removed = 0
    for found in _CITATION.finditer(paragraph):
        cited.append((found.start() - removed, re.findall(r"S\d+", found[0].upper())))
        removed += len(found[0])
    text = _CITATION.sub("", paragraph)
    ends = {end for _, end in sentences(plain(text))}
    ends |= {at + 1 for at, _ in cited if re.match(r'[.?!"”] [^a-z]', text[at - 1 : at + 2])}
    claims, start = [], 0
    for end in sorted(ends):
        own = (labels for at, labels in cited if start < at <= end or at == start == 0)
        if any(map(str.isalnum, text[start:end])):
            labels = tuple(dict.fromkeys(label for group in own for label in group))
            claims.append(Asserted(text[start:end].strip(), labels))
        start = end
    return claims
