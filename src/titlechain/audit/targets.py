"""What a document has that a cross-reference can point at."""

import re
from collections import defaultdict

from titlechain.audit.outline import Outline, Section
from titlechain.audit.terms import Terms

NUMBER = r"(?:\d{1,3}(?:\.\d+)*|(?:[IVX]{1,5}|[A-Z])(?:[.-]\d+)*)(?![\w%/]|[.,-]\d)"
_CAPTION = re.compile(
    rf"\W*((?i:table|figure|fig\.|exhibit|schedule|appendix|annex|attachment)) ({NUMBER})"
    r"(?: ?[:.-]|$| [A-Z(])"
)
_PARAGRAPH_NUMBER = re.compile(
    r"\W*(?:§ ?|(?i:section|article|clause) )?(\d+(?:\.\d+)+|\d+(?=\.)|[A-Z](?:\.\d+)+)\b"
)
SAME_AS = {
    "subsection": "section",
    "paragraph": "section",
    "clause": "section",
    "article": "section",
    "chapter": "section",
    "part": "section",
    "sec.": "section",
    "fig.": "figure",
    "appendices": "appendix",
    "annex": "appendix",
}
_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI"
_ROMAN = {numeral: str(n) for n, numeral in enumerate(_NUMERALS.split(), 1)}


class Targets:
    """What a document has that can be referred to, by kind and number."""

    def __init__(self, document: Outline) -> None:
        self.document = document
        self.numbers: dict[str, dict[str, Section | None]] = defaultdict(dict)
        self.words = {section.kind for section in document.sections if section.number}
        for section in document.sections:
            if section.number:
                kind = SAME_AS.get(section.kind, section.kind) or "section"
                self.numbers[kind].setdefault(plain(kind, section.number), section)
        self.has_sections = len(self.numbers["section"]) > 1
        for statement in document.statements:
            opens = statement is document.paragraphs[statement.paragraph][0]
            if opens and (caption := _CAPTION.match(statement.words)):
                kind = caption[1].lower()
                self.numbers[SAME_AS.get(kind, kind)].setdefault(caption[2], None)
        for line in document.lines.values():
            if caption := _CAPTION.match(line.text.replace("–", "-").replace("—", "-")):
                kind = caption[1].lower()
                if not line.text.rstrip().endswith(f"{caption[2]}."):
                    self.numbers[SAME_AS.get(kind, kind)].setdefault(caption[2], None)
            elif (
                (number := _PARAGRAPH_NUMBER.match(line.text))
                and ("." in number[1] or not self.has_sections)
                and re.match(r"[.:)*]* +\W*[A-Za-z]", line.text[number.end() :])
                and not re.match(r"(?i)\W*[s§ac]\w* \d", line.text)
            ):
                self.numbers["section"].setdefault(number[1], None)

    def has(self, kind: str, number: str) -> bool:
        lettered = self.numbers["section"] | self.numbers["appendix"] if number[0].isalpha() else {}
        known = (self.numbers[kind], lettered if kind in ("section", "appendix") else {})
        if any(
            number in one or (kind != "section" and number.split("-")[0] in one) for one in known
        ):
            return True
        parent, _, last = number.rpartition(".")
        above = self.numbers[kind].get(parent)
        return bool(above and any(one.marker.strip("(.)") == last for one in above.statements[1:]))

    def continues(self, other: "Targets") -> bool:
        """The files of one work share no section numbers."""
        ours, theirs = (
            {n for n, s in one.numbers["section"].items() if s} for one in (self, other)
        )
        return not ours & theirs

    def text_of(self, section: Section) -> Terms:
        found: set[str] = set()
        for later in self.document.sections[section.position :]:
            if section not in later.lineage:
                break
            found.update(*(statement.terms for statement in later.statements))
        return frozenset(found)


def plain(kind: str, number: str) -> str:
    return _ROMAN.get(number, number) if kind == "section" else number
