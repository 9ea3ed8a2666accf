from fractions import Fraction

import pytest

from titlechain.values.land import divide, find_land, parse_land

NE = "NE/4 Sec 31-5N-1W"
SUNNY = "Block 4, Sunny Acres Addition"
TEXAS = "Section 12, Block 33, T&P RR Co. Survey, A-123"


def name_of(text: str) -> str:
    return divide(parse_land(text), [], None).pieces[0].name


READ = {
    NE: [
        "NE/4 of Section 31, Township 5 North, Range 1 West, Kestrel County",
        "T5N R1W Sec. 31: NE¼",
        "T. 5 N., R. 1 W., 6th P.M., Sec. 31: NE1/4",
        "NE 1/4 31-5N-1W",
        "NE S31 T5N R1W",
        "NE4 S31-T5N-R1W",
        "ne/4 sec 31 t5nr1w",
        "N.E. ¼ of Sec. 31, Twp. 5 N., Rge. 1 W. of the Indian Meridian",
        "Sec 31-5N-1W: NE/4",
        "Section 31, 5N-1W, NE/4",
        "NE/4 Sec 31-05N-01W",
        "NE/4 Sec 31–5N–1W",
        "NE/4 Sec 31, T-5-N, R-1-W, I.M., Roger Mills County, Oklahoma",
        "The Northeast Quarter (NE/4) of Section Thirty-one (31), Township Five (5) North, "
        "Range One (1) West of the 6th P.M., Kestrel County, Kansas, containing 160 acres, "
        "more or less.",
        "THE NORTHEAST QUARTER OF SECTION 31 IN TOWNSHIP 5 NORTH OF RANGE 1 WEST",
        "160 acres, being the NE/4 of Sec 31-5N-1W",
        "A tract of land described as the NE/4 Sec 31-5N-1W",
        "All of the NE/4 Sec 31-5N-1W",
        "N/2 NE/4 and S/2 NE/4, all in Sec 31-5N-1W",
        "Tract 1: NE/4 Sec 31-5N-1W",
        "NE/4 Sec 31-5N-1W (APN 123-456-78)",
        "NE/4 Sec 31-5N-1W, surface to 5,000 feet",
        "NE/4 Sec 31-5N-1W, 10 net mineral acres",
        "NE/4\nSec 31-5N-1W",
    ],
    "Sec 31-5N-1W": ["31-5N-1W", "S31 T5N R1W", "All of Section 31, T5N, R1W", "T5N R1W S31: All"],
    "Sec 2-5N-1W": ["S2 T5N R1W"],
    "S/2 Sec 31-5N-1W": ["S2 S31 T5N R1W", "T5N R1W S2 Sec 31", "S2 31-5N-1W"],
    "NE/4 NE/4": ["NENE", "NE NE", "NE¼NE¼", "NE1/4NE1/4", "NE/4 of NE/4"],
    "N/2 NE/4": [
        "N2NE4",
        "N2NE",
        "N½ NE¼",
        "the North Half of the Northeast Quarter",
        "the North Half of the Northeast Quarter (N/2 NE/4)",
        "North One-Half (N1/2) of the North East One-Quarter (NE1/4)",
        "NW/4 NE/4, NE/4 NE/4",
    ],
    "N/2": ["N/2", "north half", "N 1/2", "the north half of said land"],
    "W/2 SE/4": ["SW/4E/2", "NW/4SE/4 and SW/4SE/4"],
    "N/2 NE/4 and SE/4 NE/4": ["N/2 NE/4 and SE/4 NE/4", "NE/4 less SW/4 NE/4"],
    "NE/4 and NW/4 SE/4": ["NE/4, NW/4 SE/4"],
    "NE/4 NE/4 and S/2 NE/4 Sec 31": [
        "NE/4 Sec 31, less and except the NW/4 NE/4",
        "NE/4 less the NW/4 NE/4 of Section 31",
        "NE/4 Sec 31 save and except the NW/4 thereof",
    ],
    "S/2 NE/4 Sec 31": ["NE/4 Sec 31 except the north half"],
    "NE/4 Sec 31-5N-1W; NW/4 Sec 32-5N-1W": [
        "NE/4 Sec 31 and NW/4 Sec 32, T5N R1W",
        "T5N R1W Sec 31: NE/4; Sec 32: NW/4",
        "Sec 31-5N-1W: NE/4\nSec 32-5N-1W: NW/4",
    ],
    "Sec 30; NE/4 Sec 31": [
        "All of Section 30 and the NE/4 of Section 31",
        "Sec 30: All; Sec 31: NE",
    ],
    "Sec 31; Sec 32": ["Sections 31 and 32", "Secs. 31-32"],
    "NW/4 Sec 6-4N-1W; NE/4 Sec 31-5N-1W": ["NE/4 31-5N-1W and NW/4 6-4N-1W"],
    "Lots 1-4": ["Lots 1-4", "Government Lots 1, 2, 3 & 4", "Lots 1 through 4, inclusive"],
    "Lots 1 and 2 and S/2 NE/4 Sec 3": ["Lots 1, 2, S/2 NE/4 Sec 3"],
    "Lots 1, 3 and 4, Block 4": ["Lots 1-4 less Lot 2, Block 4"],
    f"Lots 1, 2 and 5, {SUNNY}": [f"Lots 1, 2 and 5, {SUNNY}"],
    f"Lot 3, {SUNNY}": [
        "Lot Three (3) in Block Four (4) of Sunny Acres Addition to the City of Tulsa",
        "Sunny Acres Addition, Blk 4, Lt 3",
        f"Lot 3, {SUNNY}, Tulsa, Oklahoma",
        f"Lot No. 3, {SUNNY}, according to the plat thereof recorded in Plat Book 5, Page 12, "
        "of Kestrel County, Texas",
    ],
    "Lot 3, Block 4": ["L3 B4", "L3B4", "LOT 3 BLK 4"],
    "Lot 3, Block 4, Oakwood": ["Lot 3, Block 4, Oakwood"],
    "Lot 7, West End Addition": ["Lot 7, West End Addition to Kestrel"],
    "Lots 1 and 2, Sec 3": ["Lot 1 (39.85), Lot 2 (40.01), Sec 3"],
    "Lot 3A, Block C": ["Lot 3-A, Block C"],
    "Lot 3, Tract 5432": ["Lot 3 of Tract No. 5432"],
    "W/2 of Lot 3": ["W/2 of Lot 3", "the West Half of Lot 3", "W2 Lot 3"],
    "Lot 4 and W/2 of Lot 3": ["W/2 of Lot 3 and all of Lot 4"],
    TEXAS: [TEXAS, "Sec. 12, Blk. 33, T&P RR Co. Survey, Abstract No. 123, Reeves County, TX"],
    f"N/2 of {TEXAS}": [f"N/2 {TEXAS}"],
    "APN 123-456-78": ["APN 123-456-78", "Parcel ID: 123-456-78", "Parcel No. 123-456-78"],
    "APN 14-0000038": ["14-0000038"],
    "Tract 1": ["Tract 1", "TRACT NO. 1"],
}


@pytest.mark.parametrize(("text", "name"), [(t, n) for n, texts in READ.items() for t in texts])
def test_ordinary_descriptions_are_read(text: str, name: str) -> None:
    land = parse_land(text)
    assert (land.text, land.uncertain, land.same_as_caption) == (text, False, False)
    assert name_of(text) == name
    assert not parse_land(name).uncertain
    assert name_of(name) == name


@pytest.mark.parametrize(
    "text",
    [
        "a 5-acre tract out of the NE/4",
        "the north 50 feet of Lot 3",
        "Lot 3 and the N 50' of Lot 4",
        "NE/4 less 2 acres",
        "NE/4 Sec 31 less the railroad right of way",
        "Pt NE/4 Sec 31",
        "NE/4 Sec 31 (part)",
        "the north 40 acres of the NE/4",
        "1 acre in the NE corner of the SW/4",
        "a tract in Section 31",
        "40 acres, Sec 31-5N-1W",
        "that part of the NE/4 lying north of Highway 9",
        "A tract in the NE/4 beginning at the NE corner, thence S 200 feet",
        "W/2 of Lots 1 and 2",
        "N/2 and SE/4 of the NE/4 of Section 31",
        "Section 31 less Lot 1",
        "Lot 3, Block 4, Rear",
        "Lot 3 North",
        "NE/4 Sec 31, wellbore only",
        "100 acres, John Smith Survey, A-123",
    ],
)
def test_an_unknown_part_of_known_plots(text: str) -> None:
    land = parse_land(text)
    assert land.uncertain
    assert land.plots


@pytest.mark.parametrize(
    "text",
    [
        "300 acres, part of",
        "160 acres",
        "Blackacre",
        "Kestrel County",
        "T5N R1W",
        "?",
        "Beginning at the NE corner of Lot 3, thence N 15 deg E 200 feet",
        "a tract adjoining Lot 3",
        "land north of the NE/4",
        "NE/4 Sec 31 and other lands",
        "NE/4 Sec 31 and 2 acres",
        "NE/4 less 2 acres, and the SE/4",
        "NE/4 Sec 31 less the NW/4 NE/4 and the SE/4 SE/4",
        "NE/4 and all of Section 32",
        "Section 30, NE/4 Section 31",
        "Northeast Quarter (NW/4)",
        "NE/4 Sec 31, Sec 32",
        "Section Thirty (31)",
        "NE/4 Sec 3l",
        "NE/4 Sec 31-5-1",
        "NE/4-SW/4",
        "NE/4\nSW/4",
        "NE/4 or NW/4",
        "Lot 1 of the NE/4",
        "Lot 1 (NE/4 NE/4)",
        "Lot 3, W/2",
        "Lots 1-99999",
        "Lots 9-2",
        "NE/4 Sec 31, 640 acres",
        "NENENENENENENE",
        "12-05-1998",
    ],
)
def test_what_is_not_understood_has_no_plots(text: str) -> None:
    land = parse_land(text)
    assert (land.uncertain, land.plots, land.same_as_caption) == (True, (), False)


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "--", '"', "same", "Same.", "ditto", "subject land", "captioned tract"),
        *("said land", "All", "see above", "Same as above", "all of the captioned lands"),
        *("same, 160 acres", "below the base of the Wolfcamp"),
    ],
)
def test_same_as_caption(text: str) -> None:
    land = parse_land(text)
    assert (land.same_as_caption, land.uncertain, land.plots) == (True, False, ())


@pytest.mark.parametrize(
    ("text", "acres"),
    [
        ("160 acres, more or less", "160"),
        ("40 ac.", "40"),
        ("NE/4 Sec 31 (158.25 acres)", "158.25"),
        ("NE/4 Sec 31-5N-1W, 160 acres", "160"),
        ("Lot 3, 1,200 acres", "1200"),
        ("a 5-acre tract out of the NE/4", "5"),
        ("5 acres out of a 40-acre tract", "5"),
        ("7 1/2 acres", "15/2"),
        ("containing seven and 68/100 acres", "7.68"),
        ("four hundred & eighty acres", "480"),
        ("eighty (80) acres", "80"),
        ("NE/4 less 2 acres, containing 158 acres", "158"),
        ("Lot 1 (39 acres) and Lot 2 (41 acres), totaling 80 acres", "80"),
        ("Lot 1 (39 acres) and Lot 2 (41 acres)", None),
        ("two thousand forty acres", None),
        ("eighty (40) acres", None),
        ("NE/4 less 2 acres", None),
        ("10 net mineral acres", None),
        ("10 mineral acres in the NE/4", None),
        (f"Lot 3, {SUNNY}", None),
    ],
)
def test_stated_acres(text: str, acres: str | None) -> None:
    assert parse_land(text).acres == (Fraction(acres) if acres else None)


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("surface to 5,000 feet", "surface to 5,000 feet"),
        ("below the base of the Wolfcamp", "below the base of the Wolfcamp"),
        ("limited to depths below 9,000'", "depths below 9,000'"),
        ("from the surface down to the top of the Bone Spring Formation", None),
        ("less and except all depths below 5000 ft", None),
        ("between 5,000 and 7,000 feet", None),
        ("Wolfcamp formation only", "Wolfcamp formation"),
    ],
)
def test_a_depth_limit_is_kept_apart(words: str, limit: str | None) -> None:
    land = parse_land(f"{NE}, {words}")
    assert (land.depth_limit, land.uncertain) == (limit or words, False)
    assert land.plots == parse_land(NE).plots


@pytest.mark.parametrize(
    ("text", "state"),
    [
        (f"{NE}, TX", "Texas"),
        (f"{NE}, Kestrel County, NE", "Nebraska"),
        (f"{NE}, Washington County, NORTH DAKOTA", "North Dakota"),
        ("50 acres in Brooke County, West Virginia", "West Virginia"),
        (f"{NE}, Texas County", None),
        (f"{NE}, New Mexico Principal Meridian", None),
        ("Sec 31-5N-1W, NE", None),
        ("Lot 3, Virginia Heights Addition", None),
        ("Section 12, Block 33, Texas & Pacific Ry. Co. Survey", None),
    ],
)
def test_state(text: str, state: str | None) -> None:
    assert parse_land(text).state == state


@pytest.mark.parametrize(
    "unit",
    [
        " ",
        "NE",
        "NE/4 ",
        "N/2, ",
        "1,",
        "9",
        "Lot 1, ",
        "Aa ",
        "(",
        "Sec 1 ",
        "less ",
        "A.",
        "Lot ",
    ],
)
def test_a_long_run_of_scraps_adds_no_land(unit: str) -> None:
    text = "Lot 1 " + unit * (20_000 // len(unit))
    assert len(parse_land(text).plots) <= 1
    assert find_land(text) in ([], [(0, len("Lot 1"))])
