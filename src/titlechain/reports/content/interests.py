"""Who owns what, who is paid what, and what burdens it."""

from collections.abc import Iterable
from fractions import Fraction

from titlechain.record.examination import Examination, Owner, Revenue
from titlechain.record.kinds import Estate
from titlechain.reports.content.decided import BY_DECISION
from titlechain.reports.content.phrases import acres, suspense, term
from titlechain.reports.content.table import Column, Row, Table
from titlechain.values.shares import decimal_text, fraction_text

# Fixed and floating royalties, or lives in different estates, are shares of different things.
_NOT_ADDED = (Estate.ROYALTY, Estate.LIFE_ESTATE)
_ROUNDING = "Totals come from the exact fractions, so rounded decimals may not add to them."
_SUSPENSE = "Do not rely on a share in suspense until the requirements named beside it are met."


def lease_status(owner: Owner) -> str:
    if not owner.leased_by:
        # No leased share at all means that leasing was not examined for this owner.
        return "" if owner.leased_interest is None else "Unleased"
    leases, leased = ", ".join(owner.leased_by), owner.leased_interest
    if leased is None or leased >= owner.interest:
        return f"Leased ({leases})"
    unleased = fraction_text(owner.interest - leased)
    return f"{fraction_text(leased)} leased ({leases}); {unleased} unleased"


def owner_note(owner: Owner) -> str:
    return "; ".join(filter(None, (owner.note, BY_DECISION * owner.decided)))


def revenue_note(share: Revenue) -> str:
    return ". ".join(filter(None, (share.arithmetic, BY_DECISION * share.decided)))


def ownership(examination: Examination) -> Table:
    rows: list[Row] = []
    for estate in Estate:
        owners = [owner for owner in examination.owners if owner.estate == estate]
        rows += map(_owner_row, owners)
        if owners and (estate not in _NOT_ADDED or estate == examination.estate_abstracted):
            rows.append(_total_row(estate, owners))
    note = _reading_note(examination.owners)
    columns = _owner_columns("Owner", "Vested by")
    return Table("Ownership", columns, rows, note, "The listed instruments vest no owner.")


def claims(examination: Examination) -> Table:
    note = (
        "Shares claimed across a gap in the record or under a competing conveyance. "
        "They are not part of the ownership totals."
    )
    rows = [_owner_row(claim) for claim in examination.claims]
    return Table("Claims", _owner_columns("Claimant", "Claimed under"), rows, note)


def revenue(examination: Examination) -> Table:
    columns = (
        Column("Party", 26),
        Column("Interest type", 16),
        Column("Lease", 7, optional=True),
        Column("Fraction", 11, "fraction"),
        Column("Net revenue", 13, "number"),
        Column("Working interest", 13, "number", optional=True),
        Column("Unit net revenue", 13, "number", optional=True),
        Column("Unit working interest", 13, "number", optional=True),
        Column("Calculation", 26, optional=True),
        Column("Suspense", 15, optional=True),
    )
    shares = examination.revenue
    rows = [
        Row(
            (
                share.party,
                term(share.kind),
                ", ".join(share.leases),
                fraction_text(share.interest),
                share.decimal,
                share.working_decimal or "",
                share.unit_decimal or "",
                share.unit_working_decimal or "",
                revenue_note(share),
                suspense(share.suspense),
            ),
            "attention" if share.suspense else "plain",
        )
        for share in shares
    ]
    if shares:
        total = sum((share.interest for share in shares), Fraction())
        decimals = (
            decimal_text(total),
            _decimal_total(share.working_interest for share in shares),
            _decimal_total(share.unit_interest for share in shares),
            _decimal_total(map(_unit_working, shares)),
        )
        rows.append(Row(("Total", "", "", fraction_text(total), *decimals, "", ""), "total"))
    note = "Net revenue is a share of production, and working interest a share of costs. "
    return Table("Revenue", columns, rows, note + _reading_note(shares))


def encumbrances(examination: Examination) -> Table:
    columns = (
        Column("Entry", 7),
        Column("Kind", 10),
        Column("Instrument", 20),
        Column("Dated, recorded at", 22, optional=True),
        Column("Given by", 24),
        Column("Held by", 24),
        Column("Status", 17),
        Column("Ended by", 8, optional=True),
        Column("Note", 32, optional=True),
    )
    placed = {
        one.entry: "\n".join(filter(None, (one.executed_text, one.reference)))
        for one in examination.entries
    }
    rows = [
        Row(
            (
                item.entry,
                term(item.kind),
                item.label,
                placed.get(item.entry, ""),
                item.given_by,
                item.holder,
                term(item.status),
                item.released_by or "",
                item.note,
            ),
            "attention" if (item.kind, item.status) == ("lien", "open") else "plain",
        )
        for item in examination.encumbrances
    ]
    return Table(
        "Liens, leases and easements", columns, rows, "", "None in the listed instruments."
    )


def _owner_columns(party: str, source: str) -> tuple[Column, ...]:
    return (
        Column("Estate", 11),
        Column(party, 28),
        Column("Fraction", 10, "fraction"),
        Column("Decimal", 13, "number"),
        Column("Net acres", 11, "number", optional=True),
        Column(source, 11),
        Column("Lease status", 15, optional=True),
        Column("Note", 26, optional=True),
        Column("Suspense", 15, optional=True),
    )


def _owner_row(owner: Owner) -> Row:
    cells = (
        term(owner.estate),
        owner.party,
        fraction_text(owner.interest),
        owner.decimal,
        acres(owner.net_acres),
        ", ".join(owner.vested_by) or "Root of title",
        lease_status(owner),
        owner_note(owner),
        suspense(owner.suspense),
    )
    return Row(cells, "attention" if owner.suspense else "plain")


def _total_row(estate: Estate, owners: list[Owner]) -> Row:
    total = sum((owner.interest for owner in owners), Fraction())
    known = [owner.net_acres for owner in owners if owner.net_acres is not None]
    net_acres = acres(sum(known)) if len(known) == len(owners) else ""
    figures = (fraction_text(total), decimal_text(total), net_acres)
    return Row(("", f"Total {term(estate).lower()}", *figures, "", "", "", ""), "total")


def _unit_working(share: Revenue) -> Fraction | None:
    """The exact value behind `unit_working_decimal`; the rounded ones would not add up."""
    if share.working_interest and share.unit_interest:
        return share.working_interest * share.unit_interest / share.interest
    return None


def _decimal_total(values: Iterable[Fraction | None]) -> str:
    known = [value for value in values if value is not None]
    return decimal_text(sum(known, Fraction())) if known else ""


def _reading_note(shares: Iterable[Owner | Revenue]) -> str:
    return f"{_ROUNDING} {_SUSPENSE}" if any(share.suspense for share in shares) else _ROUNDING
