"""TC-9 for one estate and one party a side: entries in; order, breaks and verdict out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from evals.keys import Row
from evals.reference.names import fold


@dataclass(eq=False)
class Deed:
    entry: Row
    grantor: str
    grantee: str
    share: Fraction


@dataclass
class Holding:
    share: Fraction = Fraction(0)
    vested_by: Deed | None = None
    sales: list[Deed] = field(default_factory=list)  # since last holding nothing


def derive(root_owner: str, entries: list[Row], aliases: Iterable[Sequence[str]]) -> Row:
    joined: dict[str, str] = {}

    def party(name: str) -> str:
        folded = fold(name)
        while folded in joined:
            folded = joined[folded]
        return folded

    for one, other in aliases:
        if party(one) != party(other):
            joined[party(one)] = party(other)
    waiting = [
        Deed(
            entry,
            party(entry["grantor"]),
            party(entry["grantee"]),
            Fraction(entry["interest"] or 0),
        )
        for entry in entries
        if entry["instrument_class"] == "conveyance"
    ]
    if all(deed.entry["recorded_on"] for deed in waiting):
        waiting.sort(key=lambda deed: deed.entry["recorded_on"])

    holdings = {party(root_owner): Holding(Fraction(1))}
    chain: list[Deed] = []
    breaks = []
    while waiting:
        deed = _next_link(waiting, holdings)
        waiting.remove(deed)
        if found := _break_at(deed, holdings.get(deed.grantor), chain[-1] if chain else None):
            break_type, before = found
            breaks.append(
                {
                    "break_type": break_type,
                    "from_instrument": before.entry["entry"] if before else None,
                    "to_instrument": deed.entry["entry"],
                }
            )
        _transfer(deed, holdings)
        chain.append(deed)
    return {
        "chain": [deed.entry["entry"] for deed in chain],
        "current_holder": chain[-1].entry["grantee"] if chain else root_owner,
        "breaks": breaks,
        "verdict": "BROKEN" if breaks else "CLEAN",
    }


def _next_link(waiting: list[Deed], holdings: dict[str, Holding]) -> Deed:
    def awaits_title(deed: Deed) -> bool:
        return any(other is not deed and other.grantee == deed.grantor for other in waiting)

    def is_ready(deed: Deed) -> bool:
        held = holdings.get(deed.grantor)
        # Waiting for a buy-back that was recorded late keeps a resale from looking like a double.
        return held is not None and (held.share >= deed.share or not awaits_title(deed))

    ready = next(filter(is_ready, waiting), None)
    stranger = next(
        (deed for deed in waiting if deed.grantor not in holdings and not awaits_title(deed)), None
    )
    if ready and stranger and _before(stranger.entry["recorded_on"], ready.entry["executed_on"]):
        return stranger
    return ready or stranger or waiting[0]


def _break_at(
    deed: Deed, held: Holding | None, previous: Deed | None
) -> tuple[str, Deed | None] | None:
    """The first of the five tests that fits, and the instrument the break runs from."""
    if held is None:
        return "missing_link" if deed.entry["recites"] == "absent" else "grantor_gap", previous
    vesting = held.vested_by
    if vesting and _before(deed.entry["executed_on"], vesting.entry["executed_on"]):
        return "out_of_sequence", vesting
    if deed.share <= held.share:
        return None
    return (
        ("overlapping_conveyance", held.sales[0]) if held.sales else ("fraction_mismatch", vesting)
    )


def _transfer(deed: Deed, holdings: dict[str, Holding]) -> None:
    if seller := holdings.get(deed.grantor):
        seller.share = max(seller.share - deed.share, Fraction(0))
        seller.sales.append(deed)
    buyer = holdings.setdefault(deed.grantee, Holding())
    if not buyer.share:
        buyer.vested_by, buyer.sales = deed, []
    # The face share passes even across a break, so that one defect is reported once.
    buyer.share += deed.share


def _before(one: str | None, other: str | None) -> bool:
    """An unknown date is evidence of nothing."""
    return bool(one and other and one < other)
