"""A PDF, a scan or a Word file made ready for the readers of tables and text."""

from titlechain.evidence.document import Document
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.passage import Passage
from titlechain.evidence.source import Source
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.drafts import Draft, Field, Outline
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.arrangement import Arrangement
from titlechain.reading.paged.finding_tables import placed_sections
from titlechain.reading.paged.flowed import Flow
from titlechain.reading.paged.margins import without_margins
from titlechain.reading.paged.typesetting import typeset
from titlechain.rulebook.labels import LabelTable

_REPORT_NOTICE = "This report is not a title opinion or legal advice. It covers only the listed"


def arrange(
    source: Source, document: Document, names: FieldNames, labels: LabelTable
) -> Arrangement:
    if source.body:
        return Flow(document, source.file, names).arranged(source.body)
    _refuse_own_report(source.file, document)
    leaves, head = without_margins(document, source.file, names)
    arrangement = Arrangement(
        lines=typeset(leaves, names),
        running_heads=[[phrase.passage for phrase in level] for level in head],
    )
    if sum(line.shape.count("|") > 2 for line in arrangement.lines) < 3:
        arrangement.sections = placed_sections(
            leaves, names, labels, arrangement.doubts, arrangement.holds
        )
    return arrangement


def complete(outlines: list[Outline], arrangement: Arrangement) -> None:
    """Gives each entry the doubts and footnotes on its lines, and the header what it lacks."""
    owners: dict[int, Draft] = {
        span.line: draft
        for outline in outlines
        for draft in outline.drafts
        for words in (draft.whole, *draft.fields.values())
        for span in words.spans
    }

    def owner(words: Passage) -> Draft | None:
        return next((owners[span.line] for span in words.spans if span.line in owners), None)

    for outline in outlines:
        outline.holds += arrangement.holds
    for doubt in arrangement.doubts:
        if draft := owner(doubt[2]):
            draft.doubts.append(doubt)
    for call, note in arrangement.footnotes:
        if draft := owner(call):
            draft.add(Field.REMARKS, note, "; ")
        elif outlines:
            outlines[-1].notes.append(note)
    if len(outlines) == 1 and arrangement.running_heads:
        header = outlines[0].header
        own, running = tract_and_opening(header), tract_and_opening(arrangement.running_heads)
        if any(theirs and not ours for ours, theirs in zip(own, running, strict=True)):
            outlines[0].header = [*arrangement.running_heads, *header]


def _refuse_own_report(file: str, document: Document) -> None:
    if any(line.text.startswith(_REPORT_NOTICE) for line in document.lines if line.page == 1):
        cause = "this is a report that titlechain wrote"
        next_step = "Examine the record that it came from, or its xlsx or CSV report."
        raise TitlechainError(file, cause, next_step)
