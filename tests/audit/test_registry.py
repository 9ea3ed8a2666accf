"""Every claim is registered with its type, its section and the words it came from."""

from fractions import Fraction

import pytest
from audit.drafts import registry_of, report

from titlechain.audit.amounts import agree, amounts_in
from titlechain.audit.auditing import registry_rows


@pytest.mark.parametrize(
    ("sentence", "kind", "subject", "value"),
    [
        ("The licence fee is $4,200.", "quantity", "licence fee", "$4,200"),
        ("A depot means any yard with power.", "definition_scope", "depot", "any yard with power."),
        ("We reject the Norcold study.", "repudiation", "the Norcold study", ""),
        ("Invention #2 was withdrawn.", "identity_numbering", "Invention #2", "ended"),
        ("Prices are based on the Harlow survey.", "benchmark_analogy", "the Harlow survey", ""),
        ("The bill is $9: $5 for tea and $4 for buns.", "derived_arithmetic", "$5 + $4", "$9"),
        ("We need 40 depots to break even.", "justification_count", "depots", "40"),
    ],
)
def test_a_claim_of_each_type_is_registered_though_nothing_conflicts(
    sentence, kind, subject, value
):
    text = report("No more.", sentence)
    [row] = [one for one in registry_rows(registry_of(text)) if one.type == kind]
    assert (row.subject, row.value, row.section) == (subject, value, "2 Discussion")
    [span] = row.spans
    assert text.splitlines()[span.line - 1][span.start :] == row.quote == sentence


def test_a_cell_takes_its_unit_and_its_year_from_the_headings():
    table = "| $000 | 2024 | 2025 |\n|---|---|---|\n| Revenue | 410 | 520 |"
    [entries] = registry_of(report(table)).entries.values()
    first, second = [one for one in entries.quantities if one.statement.is_a_row]
    assert (first.subject, first.amount.unit, first.amount.low) == ("Revenue 2024", "USD", 410_000)
    assert first.scope["when"] != second.scope["when"]


def test_code_and_a_table_of_contents_make_no_claims():
    text = report("Outlook . . . . . . . . 12\n\n```\nthe timeout is 30 seconds\n```")
    assert list(registry_rows(registry_of(text))) == []


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("3/16", "18.75%", True),
        ("three-sixteenths", "0.1875", True),
        ("3/16", "18.5%", False),
        ("$1.2 million", "$1,200,000", True),
        ("$1.2M", "$1,240,000", True),
        ("$1.2M", "$1,290,000", False),
        ("18 months", "1.5 years", True),
        ("250 basis points", "2.5%", True),
        ("$500 a month", "$6,000 a year", True),
        ("€5-10M", "€7M", True),
        ("at least 40 km", "55 km", True),
        ("at most 40 km", "55 km", False),
        ("March 2026", "Q1 2026", True),
    ],
)
def test_values_are_compared_and_not_spellings(one, other, same):
    [ours], [theirs] = amounts_in(one), amounts_in(other)
    assert ours.unit == theirs.unit
    assert agree(ours, theirs) is agree(theirs, ours) is same


def test_a_number_that_names_something_is_no_amount():
    text = "Tract 2, in Section 14 and Book 150, Page 10, takes one-third under RFC 7584."
    assert [one.low for one in amounts_in(text)] == [Fraction(1, 3)]
