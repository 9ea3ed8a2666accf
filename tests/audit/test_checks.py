"""Each check finds its conflict, and is silent once the text is mended."""

import re

import pytest
from audit.drafts import checks_of, found_in, registry_of

from evals.audit_speed import invented_report
from titlechain.audit.auditing import audit_documents

COSTS = "| Item | Cost |\n|---|---|\n| Pumps | $400 |\n| Wells | $250 |\n| Total | [$700>$650] |"
ORDERS = (
    "| Part | Units | Price | Amount |\n|---|---|---|---|\n| Valve | 4 | $20 | $80 |\n"
    "| Pipe | 3 | $15 | $45 |\n| Seal | 6 | $5 | [$36>$30] |"
)
OWNERS = "| Owner | Interest |\n|---|---|\n| Ann Rudd | 1/2 |\n| Tom Rudd | [3/8>1/2] |"

# "[wrong>right]" marks the fault and its repair, and " // " parts two sections.
CASES = {
    "value_group": [
        "The licence fee is $4,200. // Each site pays a licence fee of [$4,800>$4,200].",
        "The company employs 48 people. // Our headcount is [52>48].",
        "The lease royalty is 3/16. // We assume a lease royalty of [20%>18.75%].",
        "The warranty lasts 18 months. // We offer a [two-year>1.5-year] warranty.",
        "The depot opens on 4 May 2027. // Guests will attend the opening of the depot on [18>4] "
        "May 2027.",
        "The hearing is on April 9. // Come to the hearing on April [16>9].",
        "The outage began at 14:05. // Nobody was paged when the outage started at [14:35>14:05].",
        "The project manager is Ines Holt. // Write to the project manager, [Hugh Darrow>Ms. "
        "Holt].",
        "Ann Rudd leads the survey. // The survey is led by [Tom>Ann] Rudd, who reports weekly.",
        "On May 9, 2026, the mill shut down. // We recall the shutdown of May [6>9], 2026.",
        "The kiln was offline for 36 hours. // We lost orders in the [three days>36 hours] the "
        "kiln was offline.",
        "The pricing engine is written in Go. // As the pricing engine is written in [Java>Go], "
        "we need a reviewer.",
        "Site Director Ada Vane signed it. // Write to Ada Vane, our [Finance>Site] Director.",
        "Our fleet of 18 vans covers the county. // Converting all [22>18] vans takes a year.",
    ],
    "justification_count": [
        "It takes 40 saves a year to justify the capex. // We break even at [55>40] saves a year.",
    ],
    "internal_arithmetic": [
        "The budget is [$900>$850]: $500 for pumps and $350 for wells.",
        "The budget is roughly [$940>$850], made up of $500 for pumps and $350 for wells.",
        "Wages are $210, rent is $48 and stock is $22. The outlay is therefore [$310>$280].",
        "We use 300 trays a day for 15 working days, so the need comes to [5,400>4,500] trays.",
        "We sold 120 kits at $50 each, for a total of [$6,500>$6,000].",
        "Of those asked, 780 of 1,200 ([75%>65%]) agreed.",
        "Visits rose by [3,000>2,000], from 8,000 to 10,000.",
        "A 10% deposit on the $80,000 price is [$9,000>$8,000].",
        "The study ran for six months, from January 2024 to [October>June] 2024.",
        "We will hire two nurses, three aides and a clerk, for [seven>six] staff in all.",
        COSTS,
        ORDERS,
        OWNERS,
    ],
    "words_and_figures": ["She keeps an undivided one-fourth ([1/8>1/4]) of the minerals."],
    "acreage_drift": ["Tract 2 contains 160 acres. // Tract 2 is a parcel of [158>160] acres."],
    "repudiation_vs_use": [
        "The gate counter data proved faulty and we excluded it. // The [gate counter>ticket] "
        "data show a rise.",
        "The trustees turned down a paywall. // The [paywall>shop] will fund two posts.",
        "We reject the Norcold study. // Our prices are based on the [Norcold>Harlow] study.",
    ],
    "numbering_identity": [
        "Invention #3 was folded into Invention #1. // We will license Invention [#3>#1] abroad.",
        "There are [four>three] risks:\n\n- flood\n- fire\n- theft",
        "Module 2 (the fare engine) is built. // Module [2>3] (the route planner) is late.",
    ],
    "framing": [
        "The trial had no effect on absence rates. // The trial [cut absence rates>was cheap].",
        "The clinic will treat cats and dogs. // The clinic will treat [only cats>cats].",
        "The match money has been secured. // The match money [has still to be found>is banked].",
        "Operating cost includes fuel. // Operating cost [excludes>includes] fuel.",
        "The deposit is refundable. // The deposit is [non-refundable>refundable].",
        "The permit was issued in May. // The permit has [not yet>now] been issued.",
        "We found no scour at any pier. // Stone will fill [the scour hole>the gap] at the weir.",
        "The trial was randomized. // The trial was [not >]randomized.",
        "Staff meet weekly to review the queue. // Staff meet [monthly>weekly] to review the "
        "queue.",
        '"Core hours" are 10:00 to 15:00. // Meet in core hours, which are [09:30>10:00] to 15:00.',
    ],
    "stale_reference": [
        "See Section [7>2] for more. // All is well.",
        'All is well. // See Section [1>3] ("Outlook"). // We hope to grow.',
    ],
}


def _sections(case, side):
    return re.sub(r"\[(.*?)>(.*?)\]", rf"\{side}", case).split(" // ")


@pytest.mark.parametrize(("check", "case"), [(c, one) for c in CASES for one in CASES[c]])
def test_a_fault_is_found_and_its_repair_is_not(check, case):
    assert checks_of(*_sections(case, 1)) == [check]
    assert checks_of(*_sections(case, 2)) == []


def test_a_hedge_is_put_to_the_author():
    [card] = found_in("The budget is about $940: $500 for pumps and $350 for wells.")
    assert "$500 + $350 comes to $850, not $940" in card.why and "hedged" in card.why


def test_cards_come_in_order_of_severity():
    cards = found_in(
        "See Section 9. The deposit is refundable. There are four risks: flood, fire and theft.",
        "The licence fee is $4,200. Monthly churn is 2%.",
        "The licence fee is $4,800. Monthly churn is 3%. The deposit is non-refundable.",
        authority="Monthly churn is 2%.",
    )
    assert [(card.id, card.severity) for card in cards] == [
        ("A1", "unresolved"),
        ("A2", "value_drift"),
        ("A3", "numbering"),
        ("A4", "framing"),
        ("A5", "stale_reference"),
    ]


def test_a_conflict_is_found_across_hundreds_of_other_figures():
    fee = "The mooring fee is ${}."
    text = f"# Plan\n\n{fee.format('4,200')}\n\n{invented_report(4_000)}\n{fee.format('4,800')}\n"
    cards = audit_documents(registry_of(text)).findings
    assert ["$4,200", "$4,800"] in [card.options for card in cards]
