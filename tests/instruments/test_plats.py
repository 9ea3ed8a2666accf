import pytest
from instruments.deeds import deed, examine_files

import titlechain


def chain(folder, first, second):
    deeds = [
        deed("Nora Vane", "Theo Ames", 1950, granted=first),
        deed("Theo Ames", "Ida Pell", 1960, granted=second),
    ]
    return examine_files(folder, deeds)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Lot 43, TRACT 18733, in the City of Tamarack", "Lot 43 of Tract No. 18733"),
        (
            "Lot Nine (9), in Block Four (4), of PECAN TERRACE, SECTION TWO (2), a subdivision",
            "Lot 9, Block 4, Pecan Terrace, Section 2",
        ),
        ("Lot Number One Hundred Fourteen (114) in Fern Addition", "Lot 114, Fern Addition"),
        ("Lot 14, Section 3, KINGS PARK WEST", "Lot 14, Kings Park West, Section III"),
        ('Lot 2, Block "C", of WEST PARK, an Addition', "Lot 2 in Block C in West Park"),
        (
            "Land Lot 12 of the 18th District, being Lot 7, Block B, Unit Two, Briar Glen",
            "Lot 7, Block B, Briar Glen Unit 2",
        ),
    ],
)
def test_one_lot_in_two_wordings_is_one_tract(tmp_path, first, second):
    [result] = chain(tmp_path, first, second)
    assert (result.verdict, result.current_holder) == ("CLEAN", "Ida Pell")
    assert "land_uncertain" not in {finding.code for finding in result.findings}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Lot 43, Tract 18733", "Lot 43 of Tract No. 20911"),
        ("Lot 12, Cedar Ridge Division No. 2", "Lot 12, Cedar Ridge Division No. 3"),
        ("Lot 8 in Block 2 in Hollis Farm Division", "Lot 9 in Block 2 in Holis Farm Division"),
    ],
)
def test_a_deed_of_another_lot_is_no_link(tmp_path, first, second):
    results = chain(tmp_path, first, second)
    assert [len(result.chain) for result in results] == [1, 1]
    assert [hold.code for result in results for hold in result.holds] == ["land_differs"]


def test_part_of_a_lot_is_not_read_as_the_lot():
    land = "Lot 4, Tract 18733, except the north 10 feet"
    [result] = titlechain.examine_text(deed("Nora Vane", "Theo Ames", 1950, granted=land))
    assert result.entries[0].land == "Lot 4, plat of Tract 18733, less the north 10 feet"


def test_the_land_is_read_from_an_exhibit_that_follows_the_states_name():
    text = """GRANT DEED

FOR A VALUABLE CONSIDERATION, NORA VANE hereby GRANTS to THEO AMES the following described real
property in the County of Orange, State of California:

SEE EXHIBIT "A" ATTACHED HERETO AND MADE A PART HEREOF

Dated: June 2, 2011

On June 3, 2011 before me, Ada Ferrule, personally appeared NORA VANE.

EXHIBIT "A"

Lot 43 of Tract No. 18733, in the City of Tamarack.
"""
    [entry] = titlechain.examine_text(text)[0].entries
    assert (entry.land, str(entry.executed_on)) == ("Lot 43, plat of Tract No. 18733", "2011-06-02")
