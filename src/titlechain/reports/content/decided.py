"""What a person decided, told apart from what the record prints."""

from titlechain.record.examination import DecisionResult, EntryResult, Examination
from titlechain.reports.content.table import Column, Row, Table

_FIELD_NAMES = {
    "instrument_class": "Instrument",
    "executed_on": "Executed",
    "recorded_on": "Recorded",
    "recites": "Citation",
}
_NOT_FIELDS = {
    "entry": "No source lists this entry: it was",
    "heirs": "The takers and their shares were",
    "double_fraction": "The reading of the double fraction was",
}
BY_DECISION = "Rests on a decision"


def decisions(examination: Examination) -> Table:
    columns = (
        Column("No.", 6),
        Column("Decision", 52),
        Column("Reason", 38),
        Column("By", 14),
        Column("When", 14),
    )
    rows = [
        Row((one.id, decision_text(one), one.reason, one.by, one.at.replace("T", " ")))
        for one in examination.decisions
    ]
    return Table(
        "Decisions", columns, rows, "An examiner decided these. The record does not print them."
    )


def decision_text(decision: DecisionResult) -> str:
    return decision.summary + ("" if decision.applied else " (It has no effect on this result.)")


def decision_line(decision: DecisionResult) -> str:
    signed = f"{decision.by}, {decision.at[:10]}"
    return f"{decision.id}: {decision_text(decision)} {signed}: {decision.reason}"


def decided_note(entry: EntryResult) -> str:
    notes = []
    for field, value in entry.decided.items():
        if field in _NOT_FIELDS:
            notes.append(f"{_NOT_FIELDS[field]} decided in {value.decision}.")
            continue
        printed = f'printed as "{value.printed}"' if value.printed else "blank in the source"
        name = _FIELD_NAMES.get(field, field.capitalize())
        notes.append(f"{name} decided in {value.decision}; {printed}.")
    return " ".join(notes)


def decided_tag(entry: EntryResult) -> str:
    """Short enough for a flowchart's arrow, or a row of the chain."""
    ids = dict.fromkeys(value.decision for value in entry.decided.values())
    return f" (decided, {', '.join(ids)})" if ids else ""
