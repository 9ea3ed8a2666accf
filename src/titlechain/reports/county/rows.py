"""The columns of each table, and the rows that a tract adds to them."""

from collections.abc import Iterator

from titlechain.record.examination import Examination
from titlechain.reports.content import scope

Cell = str | int | float | bool | None
Columns = dict[str, type]

PARCELS, HOLDERS, BREAKS, UNREAD = "parcels", "holders", "breaks", "unread"
COLUMNS: dict[str, Columns] = {
    PARCELS: {
        "tract": str,
        "verdict": str,
        "current_holder": str,
        "owners": str,
        "root_owner": str,
        "root_assumed": bool,
        "entries": int,
        "breaks": int,
        "break_types": str,
        "holds": int,
        "hold_codes": str,
        "open_liens": int,
        "file": str,
    },
    # A share's terms are text, since an exact fraction can outgrow any integer type.
    HOLDERS: {
        "tract": str,
        "verdict": str,
        "standing": str,
        "party": str,
        "estate": str,
        "numerator": str,
        "denominator": str,
        "decimal": float,
        "net_acres": float,
        "vested_by": str,
        "provisional": bool,
        "file": str,
    },
    BREAKS: {
        "tract": str,
        "break_type": str,
        "from_instrument": str,
        "from_reference": str,
        "to_instrument": str,
        "to_reference": str,
        "grantor": str,
        "grantee": str,
        "why": str,
        "cure": str,
        "provisional": bool,
        "file": str,
    },
    UNREAD: {"what": str, "file": str, "place": str, "cause": str, "next_step": str},
}
NOTICE = scope.NOTICE


def rows_of(result: Examination) -> Iterator[tuple[str, tuple[Cell, ...]]]:
    """Each row with the name of its table."""
    tract, file = result.tract, result.file
    owners = (f"{o.party} ({o.interest} {o.estate})" for o in result.owners)
    yield (
        PARCELS,
        (
            tract,
            result.verdict,
            result.current_holder,
            "; ".join(owners),
            result.root_owner,
            result.root_assumed,
            len(result.entries),
            len(result.breaks),
            ", ".join(dict.fromkeys(item.break_type for item in result.breaks)),
            len(result.holds),
            ", ".join(dict.fromkeys(hold.code for hold in result.holds)),
            sum(item.kind == "lien" and item.status == "open" for item in result.encumbrances),
            file,
        ),
    )
    provisional = scope.is_provisional(result)
    for standing, holders in (("owner", result.owners), ("claim", result.claims)):
        for holder in holders:
            share = holder.interest
            yield (
                HOLDERS,
                (
                    *(tract, result.verdict, standing, holder.party, holder.estate),
                    *(str(share.numerator), str(share.denominator), float(holder.decimal)),
                    *(holder.net_acres, ", ".join(holder.vested_by), provisional, file),
                ),
            )
    entries = {entry.entry: entry for entry in result.entries} if result.breaks else {}
    for item in result.breaks:
        before, at = entries.get(item.from_instrument or ""), entries[item.to_instrument]
        yield (
            BREAKS,
            (
                *(
                    tract,
                    item.break_type,
                    item.from_instrument,
                    before.reference if before else None,
                ),
                *(at.entry, at.reference, at.grantor, at.grantee),
                *(item.why, item.cure, item.provisional, file),
            ),
        )
