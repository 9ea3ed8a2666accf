"""Examinations built without the engine, so that a report's tests fail only for the report."""

import random
from datetime import date
from fractions import Fraction as F
from typing import Any

from msgspec.structs import replace

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import Span
from titlechain.record.examination import (
    Break,
    Encumbrance,
    EntryResult,
    Examination,
    Join,
    Movement,
    Owner,
    Requirement,
    Revenue,
)
from titlechain.record.kinds import BreakType, Estate, InstrumentClass, Kind
from titlechain.values.shares import decimal_text

FILE = "/clients/private/ranch.csv"


def entry(number: int, grantor: str, grantee: str, share: F) -> EntryResult:
    year = 1887 + 2 * number
    return EntryResult(
        entry=f"E{number}",
        label="Warranty Deed",
        kind=Kind.WARRANTY_DEED,
        instrument_class=InstrumentClass.CONVEYANCE,
        grantor=grantor,
        grantee=grantee,
        grantors=[],
        grantees=[],
        interest=share,
        interest_text=str(share),
        executed_on=date(year, 3, 4),
        recorded_on=date(year, 4, 1),
        executed_text=f"{year}-03-04",
        recorded_text=f"{year}-04-01",
        reference=f"Book {number}, Page 20",
        recites=None,
        land="NE/4",
        remarks="",
        effect=f"Passes {share} to {grantee}.",
        evidence={"grantor": (Span(FILE, 1, number + 4, grantor.upper(), 0, f"C{number + 4}"),)},
    )


def movement(source: EntryResult, held: F, claim: bool = False) -> Movement:
    assert source.grantee and source.interest
    names = (source.grantor, source.grantee)
    return Movement(source.entry, Estate.FEE, *names, held, source.interest, claim, "")


def owner(party: str, share: F, **fields: Any) -> Owner:
    figures = {"decimal": decimal_text(share), "net_acres": float(share * 160)}
    return Owner(party=party, estate=Estate.FEE, interest=share, **figures, **fields)


def ranch(heir: str = "Cora Dunn") -> Examination:
    """A leased tract with one gap. `heir` owns a third of it."""
    entries = [
        entry(1, "Ada Boone", "Ben Cole", F(1)),
        entry(2, "Ben Cole", heir, F(1, 3)),
        entry(3, "Sam Stranger", "Eve Frost", F(1, 2)),
    ]
    working = {"working_interest": F(1), "working_decimal": "1.00000000"}
    unit = {"unit_interest": F(1, 32), "unit_decimal": "0.03125000"}
    return Examination(
        file=FILE,
        tract="NE/4 of Section 12",
        standard="practice",
        state="Texas",
        county="Reeves",
        gross_acres=160.0,
        unit_acres=640.0,
        estate_abstracted=None,
        certified_through=date(2024, 5, 1),
        as_of=date(2024, 6, 2),
        root_owner="Ada Boone",
        root_assumed=True,
        verdict="BROKEN",
        current_holder="Eve Frost",
        chain=["E1", "E2", "E3"],
        breaks=[Break(BreakType.GRANTOR_GAP, "E1", "E3", "Sam never took.", "Find his deed.")],
        holds=[],
        findings=[Finding("open_lien", ("E2",), "The mortgage is unreleased.")],
        aliases=[],
        joins=[Join(("Ben Cole", "B. Cole"), "recital", "E2", "also known as B. Cole")],
        owners=[
            owner(
                "Ben Cole",
                F(2, 3),
                vested_by=("E1",),
                leased_by=("E4",),
                leased_interest=F(1, 2),
                suspense=("R1",),
            ),
            owner(heir, F(1, 3), vested_by=("E2",), leased_interest=F(0)),
        ],
        claims=[owner("Eve Frost", F(1, 2), vested_by=("E3",))],
        encumbrances=[
            Encumbrance(
                entry="E4",
                kind="lease",
                status="expired unless held by production",
                released_by=None,
                label="Oil and Gas Lease",
                given_by="Ben Cole",
                holder="Gray Oil",
            )
        ],
        revenue=[
            Revenue(party=heir, kind="royalty", interest=F(1, 8), decimal="0.12500000", **unit),
            Revenue(
                party="Gray Oil",
                kind="working_interest",
                interest=F(7, 8),
                decimal="0.87500000",
                **working,
            ),
        ],
        requirements=[Requirement("R1", "critical", "gap", ("E3",), "No source.", "Get a deed.")],
        movements=[
            Movement(None, Estate.FEE, None, "Ada Boone", F(0), F(1), False, ""),
            movement(entries[0], F(1)),
            movement(entries[1], F(1)),
            movement(entries[2], F(0), claim=True),
        ],
        entries=entries,
        caption_rows=[("Tract", "NE/4 of Section 12"), ("County", "Reeves")],
        evidence={},
    )


def held() -> Examination:
    hold = Hold("unknown_label", "E2", "The label is unknown.", "Name the instrument.")
    return replace(ranch(), tract="SW/4 of Section 9", verdict="HOLD", breaks=[], holds=[hold])


def long_chain(instruments: int, seed: int = 1) -> Examination:
    """Splits, sales and buy-backs at random."""
    chance = random.Random(seed)
    holdings = {"Ada Boone": F(1)}
    entries, movements = [], ranch().movements[:1]
    for number in range(1, instruments + 1):
        grantor = chance.choice(list(holdings))
        grantee = chance.choice(["Ann Lee", "Pecos Valley Land and Cattle Company of Texas, LLC"])
        others = [party for party in holdings if party != grantor]
        merges = others and chance.random() < 0.2
        grantee = chance.choice(others) if merges else f"{grantee} {number}"
        entries.append(entry(number, grantor, grantee, holdings[grantor] / chance.randint(1, 3)))
        movements.append(movement(entries[-1], holdings[grantor]))
        holdings[grantor] -= movements[-1].moved
        holdings[grantee] = holdings.get(grantee, F(0)) + movements[-1].moved
        holdings = {party: share for party, share in holdings.items() if share}
    owners = [owner(party, share, vested_by=("E1",)) for party, share in holdings.items()]
    breaks = [Break(BreakType.FRACTION_MISMATCH, "E8", "E9", "Too much.", "Correct it.")]
    return replace(
        ranch(), entries=entries, movements=movements, owners=owners, claims=[], breaks=breaks
    )
