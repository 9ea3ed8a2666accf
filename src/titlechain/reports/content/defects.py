"""What is wrong with the record or uncertain in it, and what to do about that."""

from titlechain.record.examination import Break, Examination
from titlechain.reports.content.phrases import term
from titlechain.reports.content.table import Column, Row, Table


def requirements(examination: Examination) -> Table:
    columns = (
        Column("No.", 6),
        Column("Severity", 10),
        Column("Entries", 11),
        Column("Problem", 52),
        Column("Action", 46),
    )
    rows = [
        Row(
            (item.id, term(item.severity), ", ".join(item.entries), item.problem, item.action),
            "attention" if item.severity == "critical" else "plain",
        )
        for item in examination.requirements
    ]
    return Table("Requirements", columns, rows, if_empty="None.")


def break_name(item: Break) -> str:
    return term(item.break_type) + (" (provisional)" if item.provisional else "")


def breaks(examination: Examination) -> Table:
    columns = (
        Column("No.", 5),
        Column("Break", 15),
        Column("Preceding instrument", 24),
        Column("Breaking instrument", 24),
        Column("Why", 36),
        Column("Cure", 34),
    )
    rows = [
        Row(
            (
                str(number),
                break_name(item),
                _cited(item.from_instrument, examination),
                _cited(item.to_instrument, examination),
                item.why,
                item.cure,
            )
        )
        for number, item in enumerate(examination.breaks, 1)
    ]
    return Table("Breaks", columns, rows)


def holds(examination: Examination) -> Table:
    columns = (Column("Entry", 7), Column("Question", 60), Column("Next step", 55))
    rows = [
        Row((hold.entry or "", hold.why, hold.next_step), sources={"Question": hold.evidence})
        for hold in examination.holds
    ]
    return Table("Open questions", columns, rows, "The results are provisional until these close.")


def joins(examination: Examination) -> Table:
    columns = (
        Column("Name", 26),
        Column("Same party as", 26),
        Column("Basis", 14),
        Column("Entry", 7),
        Column("Quotation or rule", 52),
    )
    rows = [
        Row(
            (
                *join.names,
                term(join.basis),
                join.entry or "",
                f"“{join.quote}”" if join.basis == "recital" else join.quote,
            ),
            sources={"Quotation or rule": join.evidence},
        )
        for join in examination.joins
    ]
    return Table("Names joined", columns, rows, "Each pair of names was taken to be one party.")


def findings(examination: Examination) -> Table:
    columns = (Column("Subject", 22), Column("Entries", 14), Column("Finding", 88))
    rows = [
        Row((term(finding.code), ", ".join(finding.entries), finding.why))
        for finding in examination.findings
    ]
    return Table("Findings", columns, rows, "Worth knowing, but not breaks.")


def _cited(entry_id: str | None, examination: Examination) -> str:
    """Enough to pull the instrument at the courthouse without turning to the runsheet."""
    entry = next((item for item in examination.entries if item.entry == entry_id), None)
    if entry is None:
        return entry_id or "None precedes"
    parties = " to ".join(name for name in (entry.grantor, entry.grantee) if name)
    recorded = f"Recorded {entry.recorded_on}" if entry.recorded_on else ""
    lines = (f"{entry.entry} {entry.label}".strip(), parties, recorded, entry.reference)
    return "\n".join(line for line in lines if line)
