import random
from fractions import Fraction

import pytest

from titlechain.values.land import Division, divide, join_pieces, parse_land

SEC = "Sec 31-5N-1W"
NE = f"NE/4 {SEC}"
SUNNY = "Block 4, Sunny Acres Addition"
TEXAS = "Section 12, Block 33, T&P RR Co. Survey, A-123"
WEST = f"Lots 1-4, E/2 W/2 {SEC}"


def cut(caption: str | None, *lands: str | None, gross: int | None = None) -> Division:
    return divide(
        None if caption is None else parse_land(caption),
        [None if land is None else parse_land(land) for land in lands],
        None if gross is None else Fraction(gross),
    )


def summary(division: Division) -> list[tuple[str, Fraction | None, set[int]]]:
    return [(piece.name, piece.acres, set(piece.covered_by)) for piece in division.pieces]


@pytest.mark.parametrize(
    ("caption", "land", "expected"),
    [
        (NE, None, "all"),
        (NE, "same", "all"),
        (NE, "NE/4", "all"),
        (NE, "All of Section 31", "all"),
        (NE, "N/2 Sec 31", "all"),
        (NE, "N/2", f"N/2 {NE}"),
        (NE, "south half", f"S/2 {NE}"),
        (NE, "W/2 NE/4", f"W/2 {NE}"),
        (NE, "E/2 E/2 Sec 31", f"E/2 {NE}"),
        (NE, "NE/4 of said land", f"NE/4 {NE}"),
        (NE, "all, less the N/2 NE/4", f"S/2 {NE}"),
        (NE, "N/2 less NW/4 NE/4", f"NE/4 {NE}"),
        (NE, "SW/4 Sec 31", "outside"),
        (NE, "N/2 SW/4", "outside"),
        (NE, "NE/4 Sec 31-6N-1W", "outside"),
        (NE, "Lot 1 Sec 32", "outside"),
        (NE, "part of the SW/4 Sec 31", "outside"),
        (NE, "SW/4", "all?"),
        (NE, "Lot 1", "all?"),
        (NE, f"Lot 3, {SUNNY}", "all?"),
        (NE, "APN 123-456-78", "all?"),
        (NE, TEXAS, "all?"),
        (NE, "300 acres, part of", "all?"),
        (NE, "5 acres out of the N/2 NE/4", f"N/2 {NE}?"),
        (f"N/2 {SEC}", "N/2", "all"),
        (f"N/2 {SEC}", "NE/4", NE),
        (f"N/2 {SEC}", "S/2", "all?"),
        ("NE/4 Sec 31", f"N/2 {NE}", "N/2 NE/4 Sec 31"),
        ("NE/4 Sec 31, NE/4 Sec 32", "N/2 NE/4", "all?"),
        ("NE/4, NW/4 SE/4 Sec 31", "N/2", "all?"),
        (WEST, "Lot 2", f"Lot 2, {SEC}"),
        (WEST, "NE/4 NW/4", f"NE/4 NW/4 {SEC}"),
        (WEST, "Section 31", "all"),
        (WEST, "NW/4 Sec 31", "all?"),
        (f"Lots 1-4, {SUNNY}", "L3 B4", f"Lot 3, {SUNNY}"),
        (f"Lots 1-4, {SUNNY}", "LOT 3, SUNNY ACRES", f"Lot 3, {SUNNY}"),
        (f"Lots 1-4, {SUNNY}", "Block 4", "all"),
        (f"Lots 1-4, {SUNNY}", "Lot 5", "outside"),
        (f"Lots 1-4, {SUNNY}", "Lot 3, Block 5", "outside"),
        (f"Lots 1-4, {SUNNY}", "Lot 3, Block 4, Oak Hills Addition", "outside"),
        (f"Lots 1-4, {SUNNY}", "Lot 3, Block 4, Suny Acres Addition", "all?"),
        (f"Lots 1-4, {SUNNY}", "Lot 3, Block 4, Sunny Acres Second Addition", "all?"),
        (f"Lots 1-4, {SUNNY}", "Lot 3A", "all?"),
        (f"Lots 1-4, {SUNNY}", "NE/4 Sec 31", "all?"),
        (f"Lot 3, {SUNNY}", "west half", f"W/2 of Lot 3, {SUNNY}"),
        (f"Lot 3, {SUNNY}", "NE/4", "all?"),
        (f"Lot 3, {SUNNY}, APN 123-456-78", "APN 123-456-78", "all"),
        ("Lots 1-4", "Lots 1, 4", "Lots 1 and 4"),
        (TEXAS, "NE/4 Sec 12", f"NE/4 of {TEXAS}"),
        (TEXAS, "Sec 12, Blk 33, T. & P. Ry. Co. Survey", "all"),
        (TEXAS, "Sec 12, Blk 34", "outside"),
        (TEXAS, "Sec 12, Blk 33, H&GN Survey", "all?"),
        ("APN 123-456-78", "12345678", "all"),
        ("APN 123-456-78", "APN 123-456-79", "outside"),
        ("APN 123-456-78", "APN 123-456-78-01", "all?"),
        ("Tracts 1 and 2", "Tract 2", "Tract 2"),
        ("Tract 1", "Lot 2", "all?"),
        ("The Smoot farm, 208 acres", "the SMOOT farm -- 208 acres.", "all"),
        ("The Smoot farm", "The Lee farm", "all?"),
        ("The Smoot farm", "north half", "N/2"),
        ("NE/4 Sec 31 less 2 acres", "NE/4 Sec 31", "all"),
        ("NE/4 Sec 31 less 2 acres", "SW/4 Sec 31", "outside"),
        ("NE/4 Sec 31 less 2 acres", "N/2 NE/4", "part of N/2 NE/4 Sec 31?"),
    ],
)
def test_one_land_against_a_caption(caption: str, land: str | None, expected: str) -> None:
    division = cut(caption, land)
    covered = [piece for piece in division.pieces if piece.covered_by]
    assert bool(division.outside) == (not covered)
    found = "all" if len(covered) == len(division.pieces) else covered[0].name if covered else ""
    assert (found or "outside") + "?" * len(division.uncertain) == expected


def test_pieces_come_in_reading_order_with_their_part_of_the_gross_acres() -> None:
    division = cut(NE, None, "S/2", "NE/4 NE/4", "E/2 Sec 31", "Blackacre", "9 acres", gross=164)
    assert summary(division) == [
        (f"NW/4 {NE}", 41, {0, 3, 4, 5}),
        (f"NE/4 {NE}", 41, {0, 2, 3, 4, 5}),
        (f"S/2 {NE}", 82, {0, 1, 3, 4, 5}),
    ]
    assert division.acres_of == (164, 82, 41, 328, 164, 9)
    assert division.uncertain == {4, 5}


def test_the_captions_acres_stand_in_for_gross_acres() -> None:
    assert cut(f"{NE}, 158 acres", "N/2").acres_of == (79,)


def test_lots_are_not_assumed_equal() -> None:
    assert summary(cut("Lots 2, 9 and 10", "Lot 10", "Lot 9", gross=3)) == [
        ("Lot 2", None, set()),
        ("Lot 9", None, {1}),
        ("Lot 10", None, {0}),
    ]
    assert cut("Lot 3", "W/2 of Lot 3", gross=2).acres_of == (1,)


@pytest.mark.parametrize(
    ("lands", "pieces", "uncertain"),
    [
        ([], [("the tract", None, set())], set()),
        ([None, "same"], [("the tract", None, {0, 1})], set()),
        (["Blackacre", None, "BLACKACRE."], [("Blackacre", None, {0, 1, 2})], set()),
        (["Blackacre", "Whiteacre"], [("the tract", None, {0, 1})], {0, 1}),
        (["S/2 NE/4", f"N/2 {NE}"], [(f"N/2 {NE}", 80, {1}), (f"S/2 {NE}", 80, {0})], set()),
        ([NE, "north half"], [(f"N/2 {NE}", 80, {0, 1}), (f"S/2 {NE}", 80, {0})], set()),
        ([f"N/2 {NE}", "S/2"], [(f"N/2 {NE}", 80, {0, 1})], {1}),
        (["N/2", "S/2"], [("N/2", None, {0}), ("S/2", None, {1})], set()),
        (["all", "N/2"], [("N/2", None, {0, 1}), ("S/2", None, {0})], set()),
        ([NE, "NE/4 Sec 32"], [(NE, 160, {0}), ("NE/4 Sec 32-5N-1W", 160, {1})], set()),
        (["APN 123-456-78", NE, NE], [(NE, 160, {0, 1, 2})], {0}),
        ([NE, "part of the NE/4"], [(NE, 160, {0, 1})], {1}),
        (
            ["Lot 5", f"Lot 3, {SUNNY}"],
            [(f"Lot 3, {SUNNY}", None, {1}), (f"Lot 5, {SUNNY}", None, {0})],
            set(),
        ),
        (
            [NE, "NE/4 Sec 32-5N-1W", "NE/4"],
            [(NE, 160, {0, 2}), ("NE/4 Sec 32-5N-1W", 160, {1, 2})],
            {2},
        ),
    ],
)
def test_without_a_caption(lands: list[str | None], pieces: object, uncertain: set[int]) -> None:
    division = cut(None, *lands)
    assert (summary(division), division.uncertain, division.outside) == (pieces, uncertain, set())


def test_two_townships_cannot_both_be_the_one_a_caption_omits() -> None:
    assert cut("NE/4 Sec 31", NE, "NE/4 Sec 31-6N-1W", "N/2").uncertain == {0, 1}


def test_joined_pieces_take_the_simplest_name() -> None:
    joined = join_pieces(cut(NE, None, "N/2", "SE/4 NE/4").pieces)
    assert (joined.name, joined.acres, joined.covered_by) == (NE, 160, {0})
    assert join_pieces(cut("Lots 1-3", "Lot 2").pieces).name == "Lots 1-3"
    with pytest.raises(ValueError, match="no pieces"):
        join_pieces([])


def test_many_lands_with_few_texts() -> None:
    lands = [parse_land(text) for text in (NE, "N/2", "SE/4 NE/4", "same", "Blackacre")] * 2000
    assert len(divide(lands[0], lands, None).pieces) == 3


@pytest.mark.parametrize("seed", range(40))
def test_pieces_add_up_and_their_names_read_back(seed: int) -> None:
    rng = random.Random(seed)
    calls = ["N/2", "S/2", "E/2", "W/2", "NE/4", "NW/4", "SE/4", "SW/4"]
    units = rng.choice([[SEC], [SEC, "Sec 6-4N-1W"], [TEXAS], ["Lot 3, Block 4", "Lot 4, Block 4"]])
    caption = " and ".join(f"{rng.choice(calls)} of {unit}" for unit in units)
    lands = [
        f"{' '.join(rng.choices(calls, k=rng.randint(1, 3)))} of {rng.choice(units)}"
        for _ in range(8)
    ]
    division, whole = cut(caption, *lands, gross=157), cut(caption, gross=157).pieces[0]
    assert not division.uncertain
    assert len({piece.covered_by for piece in division.pieces}) == len(division.pieces)
    assert join_pieces(division.pieces).name == whole.name
    if "Lot" not in caption:
        assert join_pieces(division.pieces).acres == 157
    for piece in division.pieces:
        again = cut(piece.name, *lands)
        assert not again.uncertain
        assert [(p.areas, p.covered_by) for p in again.pieces] == [(piece.areas, piece.covered_by)]
