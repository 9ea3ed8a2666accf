"""Telling decided values from printed ones, once corrections have been read."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from titlechain.evidence.passage import Passage, Span
from titlechain.grammar.mentions import KnownNames
from titlechain.reading.caption import read_caption
from titlechain.reading.caption_rows import restated
from titlechain.record.decisions import ENTRY_FIELDS
from titlechain.record.instruments import Caption, DecidedValue, Entry, Record

_HEADER_LABELS = {
    "tract": ("Tract", ("tract", "land")),
    "county": ("County", ("county",)),
    "state": ("State", ("state",)),
    "gross_acres": ("Gross acres", ("gross_acres",)),
    "unit_acres": ("Unit acres", ("unit_acres",)),
    "opening": ("Record owner", ("opening", "opening_estates")),
}


def field_text(entry: Entry, field: str) -> str:
    texts = {
        "label": entry.label,
        "grantor": entry.grantor.printed,
        "grantee": entry.grantee.printed,
        "executed": entry.executed_text,
        "recorded": entry.recorded_text,
        "reference": entry.reference_text,
        "interest": entry.interest_text,
        "land": entry.land_text,
        "remarks": entry.remarks,
    }
    if decided := entry.decided.get(ENTRY_FIELDS[field]):
        return decided.value
    quoted = " ".join(span.quote for span in entry.evidence.get(ENTRY_FIELDS[field], ()))
    return texts.get(field) or quoted


def marked(revised: Record, printed: Record, by: Sequence[Mapping[str, tuple[str, str]]]) -> Record:
    """`by` has, for each entry, its corrected fields with the text and the decision of each."""
    entries = []
    for entry, original, decisions in zip(revised.entries, printed.entries, by, strict=True):
        decided = {
            ENTRY_FIELDS[field]: DecidedValue(
                decision,
                field_text(original, field),
                original.evidence.get(ENTRY_FIELDS[field], ()),
                text,
            )
            for field, (text, decision) in decisions.items()
        }
        evidence = {name: _printed(spans) for name, spans in entry.evidence.items()}
        kept = {name: spans for name, spans in evidence.items() if spans and name not in decided}
        entries.append(replace(entry, decided=decided, evidence=kept) if decided else entry)
    return _with_printed_evidence(replace(revised, entries=entries))


def typed_in(record: Record, decision: str) -> Record:
    """An entry that no source prints."""
    decided = {"entry": DecidedValue(decision, "")}
    entries = [replace(entry, decided=decided, evidence={}) for entry in record.entries]
    return _with_printed_evidence(replace(record, entries=entries))


def _with_printed_evidence(record: Record) -> Record:
    return replace(
        record,
        holds=[replace(hold, evidence=_printed(hold.evidence)) for hold in record.holds],
        recitals=[replace(one, evidence=_printed(one.evidence)) for one in record.recitals],
    )


def _printed(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    return tuple(span for span in spans if span.file)


def header_as_printed(caption: Caption, field: str) -> str:
    if earlier := caption.decided.get(field):
        return earlier.printed
    if field == "opening":
        return "; ".join(side.printed for side in caption.opening)
    return dict(caption.rows).get(_HEADER_LABELS[field][0], "")


def correct_header(record: Record, field: str, text: str, decision: str) -> bool:
    """Changes the record's caption. Returns whether the text could be read as that field."""
    label, attributes = _HEADER_LABELS[field]
    row = [Passage.decided(label), Passage.decided(text)]
    read = read_caption([row], [], KnownNames(record.names().values()), set()).caption
    value = DecidedValue(decision, header_as_printed(record.caption, field), value=text)
    record.caption.decided = record.caption.decided | {field: value}
    for attribute in attributes:
        setattr(record.caption, attribute, getattr(read, attribute))
    record.caption.evidence.pop("root_owner" if field == "opening" else field, None)
    record.caption.rows = restated(record.caption)
    if field == "opening":
        record.holds = [hold for hold in record.holds if hold.code != "opening_unread"]
    return bool(getattr(read, attributes[0])) or not text
