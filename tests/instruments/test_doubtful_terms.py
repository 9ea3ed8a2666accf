"""Deeds that would end in a wrong CLEAN if only their grant were read."""

import pytest
from instruments.deeds import LAND, deed, holds, owners

import titlechain

PAIR = "Theo Ames and Ida Pell"


def examine(text):
    [result] = titlechain.examine_text(text)
    return result


@pytest.mark.parametrize(
    "terms",
    [
        "Excepting therefrom so much as was conveyed to Hugh Marsh by deed in Book 3, Page 12.",
        "Excepting the parcel conveyed to Hugh Marsh by deed of record.",
        "Reserving unto Edna Vane a life estate in the premises.",
        "The grantor reserves to Dana Kowal the right to occupy the premises for her lifetime.",
        "Reserving a life estate for the benefit of the grantor's mother.",
        "Theo Ames shall own 70% and Ida Pell shall own 30% of the property.",
    ],
)
def test_a_clause_about_someone_else_is_held(terms):
    assert "clause_unread" in holds(examine(deed("Nora Vane", PAIR, 1950, terms=terms)))


@pytest.mark.parametrize(
    "terms",
    [
        "Excepting the strip conveyed to the State for highway purposes.",
        "Reserving unto Nora Vane a life estate in the premises.",
        "Theo Ames shall pay 70% of the taxes.",
    ],
)
def test_its_harmless_neighbour_is_not(terms):
    assert examine(deed("Nora Vane", PAIR, 1950, terms=terms)).verdict == "CLEAN"


def test_a_grantor_who_neither_signs_nor_appears_is_held():
    text = deed(PAIR, "Carl Wendt", 1950)
    one_appears = text.replace(f"appeared {PAIR}", "appeared Theo Ames")
    assert examine(one_appears).verdict == "CLEAN"
    [hold] = examine(one_appears.replace(f"\n{PAIR}\n", "\nTheo Ames\n")).holds
    assert hold.why.startswith("Ida Pell is named as a grantor")


def test_a_grantor_may_be_a_grantee():
    named = examine(deed("Nora Vane", "myself, Nora Vane, and Theo Ames", 1950))
    assert (named.verdict, owners(named)) == ("CLEAN", "Nora Vane 1/2 fee; Theo Ames 1/2 fee")
    for grantees in ("myself and Theo Ames", "me and Theo Ames", "Theo Ames and myself"):
        assert "party_unread" in holds(examine(deed("Nora Vane", grantees, 1950)))


def test_the_grantors_under_a_forms_number_are_all_read():
    result = examine(
        "QUITCLAIM DEED SHORT FORM (INDIVIDUAL) 881\n\n"
        f"We, {PAIR}, husband and wife, both\n\nof Tamarack Ferry, Wexcombe County,\n\n"
        f"for consideration paid, grant to Carl Wendt, with quitclaim covenants, {LAND}.\n\n"
        "Witness our hands and seals this 3rd day of May, 1950.\n\nTheo Ames\nIda Pell\n\n"
        "Then personally appeared the above named Theo Ames and acknowledged it before me.\n"
    )
    assert result.entries[0].grantor.startswith(PAIR)
