from fractions import Fraction

import pytest

from titlechain.grammar.parties import parse_side


def keys(side):
    return [party.name.key for party in side.parties]


@pytest.mark.parametrize(
    "cell",
    [
        "Victor and Lena Brandt",
        "Victor Brandt et ux Lena",
        "Victor Brandt and wife, Lena",
        "Victor Brandt and Lena Brandt, his wife",
        "Victor Brandt & Lena Brandt, husband and wife",
        "Brandt, Victor; Brandt, Lena",
        "Victor Brandt and also Lena Brandt",
        "Victor Brandt, together with Lena Brandt",
        "Victor Brandt as well as Lena Brandt",
    ],
)
def test_a_couple_is_two_parties(cell):
    side = parse_side(cell)
    assert (keys(side), side.unread) == (["victor brandt", "lena brandt"], None)


@pytest.mark.parametrize(
    "cell",
    [
        "Marsh and Finch Partnership",
        "Grain & Timber Co.",
        "Juniper Flats, LLC",
        "Drovers Bank and Trust Company",
        "Juniper Flats, Inc., a Kansas corporation",
    ],
)
def test_a_firm_is_one_party(cell):
    assert [party.name.organisation for party in parse_side(cell).parties] == [True]


def test_a_list_of_people_is_split_at_its_commas():
    side = parse_side("Victor Brandt, Jr., Lena Brandt and Omar Haddad")
    assert keys(side) == ["victor brandt jr", "lena brandt", "omar haddad"]


def test_et_al_leaves_others_unnamed():
    side = parse_side("BRANDT VICTOR L ET AL")
    assert (keys(side), side.others_unnamed) == (["victor l brandt"], True)


@pytest.mark.parametrize(
    "link", ["f/k/a", "a/k/a", "née", "formerly", "under her former name", "also known as"]
)
def test_a_former_name_is_one_party_with_two_names(link):
    side = parse_side(f"Lena Brandt {link} Lena Sorley")
    assert len(side.parties) == 1
    assert [{a.key, b.key} for a, b in side.aliases] == [{"lena brandt", "lena sorley"}]


@pytest.mark.parametrize(
    ("cell", "capacity", "principal"),
    [
        ("BRANDT, VICTOR L/GUARDIAN", "guardian", "victor l brandt"),
        ("ALDER COLLEGE (TRUSTEES OF)", "trustee", "alder college"),
        ("Omar Haddad, Executor of the Estate of Lena Brandt, deceased", "executor", "lena brandt"),
        ("Omar Haddad, attorney-in-fact for Lena Brandt", "agent", "lena brandt"),
        ("Omar Haddad, Guardian of Lena Brandt, a minor", "guardian", "lena brandt"),
    ],
)
def test_a_capacity_is_not_part_of_the_name(cell, capacity, principal):
    (party,) = parse_side(cell).parties
    assert (party.capacity, party.principal.key) == (capacity, principal)


@pytest.mark.parametrize(
    ("words", "tenancy"),
    [
        ("as joint tenants with right of survivorship", "joint"),
        ("JTWROS", "joint"),
        ("as tenants in common", "common"),
        ("as tenants by the entirety", "entirety"),
        ("as joint tenants and not as tenants in common", "joint"),
        ("as tenants in common and not as joint tenants", "common"),
    ],
)
def test_a_tenancy_is_read_and_is_no_party(words, tenancy):
    side = parse_side(f"Victor Brandt and Lena Brandt, {words}")
    assert (keys(side), side.tenancy) == (["victor brandt", "lena brandt"], tenancy)


def test_a_share_beside_a_name_belongs_to_that_party():
    side = parse_side("Lena Brandt (2/3) and Omar Haddad (1/3)")
    assert [party.share.value for party in side.parties] == [Fraction(2, 3), Fraction(1, 3)]


@pytest.mark.parametrize("cell", ["", "--", "The Public"])
def test_a_cell_may_name_nobody(cell):
    assert parse_side(cell).parties == ()
