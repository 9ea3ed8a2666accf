"""A landman's shorthand in the remarks, and the job's own numbering in the header."""

import pytest

import titlechain
from titlechain.values.land import find_land

HEADINGS = "Type,Date,Grantor,Grantee,Description,Comments\n"


def owners(text):
    return [
        (one.verdict, sorted(f"{o.party} {o.interest} {o.estate}" for o in one.owners))
        for one in titlechain.examine_text(text)
    ]


def with_remark(remark, kind="WD", earlier=""):
    rows = f"WD,1/1/1930,Al Roe,Bo Day,,{earlier}\n{kind},1/1/1950,Bo Day,Cy Fox,,{remark}\n"
    return owners(HEADINGS + rows)


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("S&E 1/4 minerals", "Save and except 1/4 of the minerals"),
        ("S & E 1/4 minerals", "Save and except 1/4 of the minerals"),
        ("L&E 1/4 mins", "Less and except 1/4 of the minerals"),
        ("w/o mins", "Surface only"),
        ("SO", "Surface only"),
        ("MO", "Minerals only"),
    ],
)
def test_shorthand_gives_the_same_owners_as_its_words(short, full):
    assert with_remark(short) == with_remark(full) != with_remark("")


def test_half_of_all_right_title_and_interest_is_half_of_the_grantors_share():
    [(_, held)] = with_remark("1/2 of ARTI", "MD", "Reserves 1/2 minerals")
    assert "Cy Fox 1/4 minerals" in held


def test_a_tract_number_in_the_title_does_not_hide_the_legal_description():
    text = (
        f"RUNSHEET - Tract 1\nLegal:,NE/4 Sec 22-9N-6W\n\n{HEADINGS}"
        "WD,1/1/1930,Al Roe,Bo Day,NE/4 Sec 22-9N-6W,\nWD,1/1/1950,Bo Day,Cy Fox,SW/4 Sec 30-9N-6W,"
    )
    assert owners(text) == [("CLEAN", ["Bo Day 1 fee"])]


def test_the_second_part_of_a_party_is_no_part_of_the_land():
    text = "convey to the party of the second part, the West Half of Section 22"
    assert [text[start:end] for start, end in find_land(text)] == ["West Half of Section 22"]
