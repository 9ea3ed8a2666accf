"""Remarks that are printed apart from their entry, as in "Note to item 4: ..."."""

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import Field, Outline
from titlechain.reading.lines import Line
from titlechain.values.patterns import pattern

_FOOTNOTE = pattern(
    r"\s*(?:notes?|remarks?|comments?),? (?:to|on|for|as to|re:?) "
    r"(?:item|entry|line|row|instrument|no\.?|#) ?(?:no\.? ?)?E?(\d+) ?[:.)-]+ *"
)


def lift_footnotes(lines: list[Line]) -> tuple[list[Line], list[Passage]]:
    """The lines without their footnotes, and each footnote up to the next blank line."""
    kept: list[Line] = []
    footnotes: list[Passage] = []
    inside = False
    for line in lines:
        if _FOOTNOTE.match(line.shape):
            footnotes.append(line.passage.strip())
            inside = True
        elif inside and not line.blank:
            footnotes[-1] = Passage.join((footnotes[-1], line.passage.strip()))
        else:
            kept.append(line)
            inside = False
    return kept, footnotes


def attach_footnotes(outline: Outline) -> None:
    numbered = {draft.number: draft for draft in outline.drafts}
    notes, outline.notes = outline.notes, []
    for note in notes:
        match = _FOOTNOTE.match(note.text)
        if match and match[1] in numbered:
            numbered[match[1]].add(Field.REMARKS, note.cut(match.end()), "; ")
        else:
            outline.notes.append(note)
