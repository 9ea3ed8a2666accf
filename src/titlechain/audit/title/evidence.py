"""What the instruments of one record say, and where their words are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from titlechain.audit.claims import Canonical, Mention
from titlechain.audit.outline import Outline
from titlechain.evidence.passage import Span
from titlechain.reading.gathered.reconciling import Reading
from titlechain.record.examination import Examination
from titlechain.record.instruments import Entry, Record

Documents = Mapping[str, Outline]


class TitleWork(NamedTuple):
    """`readings` has each source's own reading of each entry. All are as corrected by decisions."""

    record: Record
    readings: Sequence[Reading]
    examinations: Sequence[Examination]


def mention(documents: Documents, spans: Sequence[Span], value: str) -> Mention | None:
    """The sentence or row in which some words stand."""
    for span in spans:
        document = documents.get(span.file)
        if document and (statement := document.holding(span)):
            return Mention(statement, value)
        if document and span.quote:  # a stamp or a running head, which is in no statement
            return Mention(document.statements[0], value, (span,))
    return None


def field(documents: Documents, entry: Entry, key: str, value: str) -> Mention | None:
    """Where an entry states a field, or else where it stands."""
    decided = entry.decided.get(key)
    spans = (
        *entry.evidence.get(key, ()),
        *(decided.evidence if decided else ()),
        *(
            span
            for name in ("grantee", "grantor", "reference")
            for span in entry.evidence.get(name, ())
        ),
    )
    return mention(documents, spans, value)


def of_record(work: TitleWork, entry: Entry, key: str, side: Mention) -> Canonical | None:
    """A runsheet's row is only someone's reading, so it settles nothing."""
    if decided := entry.decided.get(key):
        return Canonical(side.value, "decision", decision=decided.decision)
    files = {one.source for one in work.readings if one.is_the_instrument}
    doubted = any(
        hold.code == "ocr_doubtful" and set(hold.evidence) & set(entry.evidence.get(key, ()))
        for hold in work.record.holds
    )
    sure = side.statement.document.file in files and not doubted
    return Canonical(side.value, "instrument", side) if sure else None
