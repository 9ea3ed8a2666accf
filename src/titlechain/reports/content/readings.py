"""The rules' reading, a model's raw answer and the rechecked one, side by side."""

from titlechain.evidence.wording import counted
from titlechain.record.model_reading import Compared, ModelReading, Usage
from titlechain.reports.content.phrases import term
from titlechain.reports.content.table import Column, Row, Table

_COLUMNS = (
    Column("Entry", 7),
    Column("Field", 16),
    Column("Rules", 28),
    Column("Model, raw", 28),
    Column("Rechecked", 28),
    Column("Outcome", 11),
)
_HELD = ("not found", "differs")


def readings(reading: ModelReading, in_full: bool = False) -> Table:
    rows = [_row(row) for row in reading.rows if in_full or not _is_routine(row)]
    hidden = len(reading.rows) - len(rows)
    note = "A model only proposes. Its own chain, breaks and verdict are never used."
    note += "".join(f" It gave no reading: {fault}." for fault in reading.faults)
    note += " The title file's result does not use any of this." * reading.advisory
    note += f" Not listed: {counted(hidden, 'value')} on which it agrees or is silent." * bool(
        hidden
    )
    return Table(f"Three readings, with {reading.name}", _COLUMNS, rows, note)


def _is_routine(row: Compared) -> bool:
    return row.outcome in ("agrees", "left out") or not (row.rules or row.raw or row.rechecked)


def _row(row: Compared) -> Row:
    values = (text or "" for text in (row.rules, row.raw, row.rechecked))
    # Beyond a break the last grantee owns nothing of record, so is not called the holder.
    field = "Last grantee" if row.field == "current_holder" else term(row.field)
    cells = (row.entry or "", field, *values, term(row.outcome))
    return Row(cells, "attention" if row.outcome in _HELD else "plain")


def usage_sentence(usage: Usage) -> str:
    parts = [f"{counted(usage.calls, 'call')}, {usage.replayed} replayed free"]
    if usage.calls:
        cached = f" ({usage.cached_tokens:,} cached)" * bool(usage.cached_tokens)
        parts.append(f"{usage.input_tokens:,} tokens in{cached} and {usage.output_tokens:,} out")
        parts.append(f"median {usage.median_seconds:g} s, longest {usage.longest_seconds:g} s")
    parts += [f"cost {usage.cost} by the rate card"] if usage.cost else []
    return "; ".join(parts) + "."
