"""What only looks like a conflict is dropped."""

import pytest
from audit.drafts import checks_of, registry_of, report
from msgspec.structs import replace

from titlechain.audit.checks.values import value_conflicts
from titlechain.audit.gate import refusal

LOOKALIKES = [
    "Revenue was $4M in 2023. // Revenue was $5M in 2024.",
    "In the base case, churn is 2%. // In the downside case, churn is 4%.",
    "The gross margin is 40%. // The net margin is 12%.",
    "Tract 1 contains 160 acres. // Tract 2 contains 158 acres.",
    "The pump warranty is 3 years. // The battery warranty is 5 years.",
    "The licence fee is $4,200. // An earlier draft put the licence fee at $4,800.",
    "The licence fee is $4,200. // If the licence fee were $4,800, we would leave.",
    "The licence fee is $350 a month. // The licence fee is $4,200 a year.",
    "The budget is $900, including $500 for pumps and $150 for wells.",
    "We reject the Norcold study. // Unlike the Norcold study, ours has a control group.",
    "Invention #3 was withdrawn. // Invention #3 was never tested.",
    "In the dry case, payback takes seven years. // In the frost case, payback takes ten years.",
    "At low tide, the channel is 2 m deep. // At high tide, the channel is 3 m deep.",
    "Staff attend the office two days a week. // Trainees attend the office four days a week.",
    "The June draft assumed a discount rate of 4%. // The discount rate is 5%.",
    "The draft report is due on 3 May 2026. // The final report is due on 15 May 2026.",
    "The former project manager was Hugh Darrow. // The project manager is Ines Holt.",
    "The building permit was issued in May. // The railway permit has not been issued.",
    "3.1 Office costs are shared. // 4.2 Office costs are reviewed.",
    "Issue 1 of this plan put the hire fee at $900. // The hire fee is $1,200.",
    "We serve the Three Rivers area:\n\n- north\n- south",
    "The main is 400 m long. // About 250 m of the main lies under the road.",
    "The tank is 12 m high. // The tank is 18 m wide.",
    "The roof was replaced in 2009. // The roof was inspected in 2012.",
    "The survey was run in May 2023. // The survey was run again in May 2024.",
    "The clinic has no dentist at present. // The clinic will hire a dentist.",
    "We visited the school in Alder. // We then wrote to the school in Dunlin.",
    "We spend $240 on steel, $130 on joints, $90 on bearings and $60 on stone.",
    "See Section 7 of the Water Act. // All is well.",
]


@pytest.mark.parametrize("case", LOOKALIKES)
def test_a_lookalike_is_not_reported(case):
    assert checks_of(*case.split(" // ")) == []


def test_a_side_that_is_not_in_its_source_is_dropped():
    registry = registry_of(report("The licence fee is $4,200.", "The licence fee is $4,800."))
    [candidate] = value_conflicts(registry)
    assert refusal(candidate, registry) is None
    side = candidate.mentions[0]
    invented = replace(side.statement.passage.spans[0], quote="The licence fee is $9,999.")
    candidate.mentions[0] = side._replace(spans=(invented,))
    assert refusal(candidate, registry) == "a side could not be quoted from its source"


def test_many_values_under_one_name_are_a_series():
    assert checks_of(*(f"The licence fee is $4,{n}00." for n in range(1, 5))) == []
