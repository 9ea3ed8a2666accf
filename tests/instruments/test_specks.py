"""Dirt that OCR reads as punctuation, and letters that it leaves out."""

import pytest
from instruments.deeds import deed, holds, owners
from instruments.test_scanned import examine, scan

from titlechain.evidence.passage import Passage, Span
from titlechain.reading.instruments.specks import without_specks


def cleaned(text):
    lines = [Passage.of(Span("a", 1, n, line, 0)) for n, line in enumerate(text.split("\n"), 1)]
    return "\n".join(line.text for line in without_specks(lines))


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("and Nora'Vane, of.the same place", "and Nora Vane, of the same place"),
        ("THEO E: AMES and IDA P.. PELL", "THEO E. AMES and IDA P. PELL"),
        ("unto Zuleika. N. Vane", "unto Zuleika N. Vane"),
        ("of the Vane.\nRevocable Trust", "of the Vane\nRevocable Trust"),
        ("ALDER PROPERTIES; LLC", "ALDER PROPERTIES, LLC"),
        ("Lot No. 17; Block C, in, the Fern Addition", "Lot No. 17, Block C, in the Fern Addition"),
        ("dated October.21; 1944", "dated October 21, 1944"),
        ("August 3, 1998. Grantor, and", "August 3, 1998, Grantor, and"),
        ("party, of the second part", "party of the second part"),
        ("formerly known -as Ida Pell", "formerly known as Ida Pell"),
    ],
)
def test_a_mark_that_cannot_be_meant_is_dropped(read, meant):
    assert cleaned(read) == meant


@pytest.mark.parametrize(
    "text",
    [
        "an undivided .25 interest in 1.5 acres, and .125 of the oil",
        "the easement referred to. Reserving the coal",
        "unto Nora Vane, Theo Ames, J. W. Pell and Minnie K., his wife",
        "an undivided .1875 interest",
        "by Theo James, J. W. Pell, her husband, and Ida Pell, Trust Officer",
        "That I, Nora Vane, of Holyoke, Mass., and; WHEREAS",
        "to John, Mary and Ida Pell",
        "De'Andre O'Hara's heirs, at 9 o'clock A.M., JUL 10 '68",
        "Lots 1, 2 and 3, Block C, Fern Addition, one-half, to-wit: N. 45' 30\" E.",
        "of, in and to the Grantors' land",
    ],
)
def test_a_mark_that_may_be_meant_stays(text):
    assert cleaned(text) == text


@pytest.mark.parametrize("land", ["Lot N. 17, Block 3", "Lot No. i7, Block 3", "Lot 17; Block 3"])
def test_a_worn_lot_number_is_the_same_lot(land):
    first = deed("Nora Vane", "Theo Ames", 1950, granted="Lot 17, Block 3, Fern Addition")
    second = deed("Theo Ames", "Ida Pell", 1960, granted=f"{land}, Fern Addition")
    result = examine(scan("a.png", first), scan("b.png", second))
    assert (result.verdict, owners(result)) == ("CLEAN", "Ida Pell 1 fee")
    assert "land_uncertain" not in {finding.code for finding in result.findings}


def test_a_speck_read_as_an_accent_does_not_hide_a_month():
    text = deed("Nora Vane", "Theo Ames", 1950).replace("record May 6", "record MÀY 6")
    assert str(examine(scan("a.png", text)).entries[0].recorded_on) == "1950-05-06"


def test_an_opening_word_is_parted_from_the_name():
    text = deed("NORA VANE", "Theo Ames", 1950).replace("that NORA", "ThatNORA")
    assert examine(scan("a.png", text)).entries[0].grantor == "NORA VANE"


@pytest.mark.parametrize("read", ["Alder Properties, Holdco LLC", "Alder Propertes Holdco LLC"])
def test_a_name_cut_short_or_short_of_a_letter_is_a_hold_and_no_break(read):
    first = deed("Nora Vane", read, 1950)
    second = deed("Alder Properties Holdco LLC", "Ida Pell", 1960)
    result = examine(scan("a.png", first), scan("b.png", second))
    assert (result.verdict, result.breaks) == ("HOLD", [])
    assert "ocr_name" in holds(result)


def test_a_name_that_ends_at_its_initial_is_held():
    result = examine(scan("a.png", deed("Nora Vane", "Theo W. #mes", 1950)))
    assert "party_unread" in holds(result)
