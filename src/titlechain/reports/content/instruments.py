"""The instruments, as listed and in the order in which title passed."""

from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.record.examination import Examination, Movement
from titlechain.reports.content.decided import decided_note, decided_tag
from titlechain.reports.content.phrases import term
from titlechain.reports.content.scope import tract_name
from titlechain.reports.content.table import Column, Row, Table
from titlechain.values.shares import fraction_text

# The readers know these headings, so a delivered workbook can be examined again.
_RUNSHEET = (
    Column("Entry", 6),
    Column("Instrument", 13),
    Column("Grantor", 19),
    Column("Grantee", 19),
    Column("Executed", 10),
    Column("Recorded", 10),
    Column("Reference", 13, optional=True),
    Column("Interest", 12, optional=True),
    Column("Land", 13, optional=True),
    Column("Remarks", 30, optional=True),
    Column("Examiner's reading", 32),
)
_READ_FROM = Column("Read from", 14)
_EVIDENCE_FIELDS = {
    "Instrument": ("label", "instrument_class"),
    "Grantor": ("grantor",),
    "Grantee": ("grantee",),
    "Executed": ("executed_on",),
    "Recorded": ("recorded_on",),
    "Reference": ("reference",),
    "Interest": ("interest",),
    "Land": ("land",),
    "Remarks": ("remarks", "recites"),
}


def runsheet(examination: Examination) -> Table:
    rows = []
    of_a_stack = any(entry.source for entry in examination.entries)
    for entry in examination.entries:
        cells = (
            entry.entry,
            entry.label,
            entry.grantor or "",
            entry.grantee or "",
            entry.executed_text,
            entry.recorded_text,
            entry.reference,
            entry.interest_text,
            entry.land,
            entry.remarks,
            *([entry.source] if of_a_stack else []),
            f"{entry.effect} {decided_note(entry)}".strip(),
        )
        sources = {
            heading: next(filter(None, map(entry.evidence.get, fields)), ())
            for heading, fields in _EVIDENCE_FIELDS.items()
        }
        decided = {
            heading: value.decision
            for heading, fields in _EVIDENCE_FIELDS.items()
            for field, value in entry.decided.items()
            if field in fields or (field, heading) == ("entry", "Instrument")
        }
        rows.append(Row(cells, sources=sources, decided=decided))
    columns = (*_RUNSHEET[:-1], _READ_FROM, _RUNSHEET[-1]) if of_a_stack else _RUNSHEET
    return Table("Runsheet", columns, rows, if_empty="No instruments are listed.")


def record_runsheets(examinations: Sequence[Examination]) -> list[tuple[Examination, Table]]:
    """One runsheet for each source record, with the first of the tracts that it was split into."""
    records: dict[object, list[tuple[Examination, Table]]] = {}
    for examination in examinations:
        table = runsheet(examination)
        # The last cell is the reading, which differs from tract to tract.
        source = tuple(row.cells[:-1] for row in table.rows)
        key = (examination.file, tuple(examination.caption_rows), source)
        records.setdefault(key, []).append((examination, table))
    return [(tracts[0][0], _with_every_reading(tracts)) for tracts in records.values()]


def _with_every_reading(tracts: list[tuple[Examination, Table]]) -> Table:
    table, rows = tracts[0][1], []
    for index, row in enumerate(table.rows):
        readings: dict[str, list[str]] = {}
        for examination, own in tracts:
            readings.setdefault(own.rows[index].cells[-1], []).append(tract_name(examination))
        lines = [f"{'; '.join(names)}: {reading}" for reading, names in readings.items()]
        rows.append(row if len(lines) == 1 else Row((*row.cells[:-1], "\n".join(lines))))
    return replace(table, rows=rows)


def chain(examination: Examination) -> Table:
    tags = {entry.entry: decided_tag(entry) for entry in examination.entries}
    columns = (
        Column("Entry", 7),
        Column("From", 27),
        Column("To", 27),
        Column("Estate", 11),
        Column("Land", 14, optional=True),
        Column("Held before", 9, "fraction"),
        Column("Passed", 9, "fraction"),
        Column("Calculation", 28, optional=True),
        Column("Standing", 11, optional=True),
    )
    rows = [
        Row(
            (
                movement.entry or "",
                movement.grantor or "Root of title",
                movement.grantee,
                term(movement.estate),
                movement.land or "",
                _held(movement),
                fraction_text(movement.moved),
                movement.arithmetic,
                ("Claim only" * movement.claim + tags.get(movement.entry or "", "")).strip(),
            ),
            "attention" if movement.claim else "plain",
        )
        for movement in examination.movements
    ]
    return Table("Chain of title", columns, rows, "Each share, in the order in which it passed.")


def _held(movement: Movement) -> str:
    if movement.grantor is None:
        return ""
    return fraction_text(movement.held) if movement.held else "Nothing"
