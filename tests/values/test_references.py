from itertools import combinations

import pytest

from titlechain.values.references import find_references, parse_references


def agree(one, other):
    return any(a.agrees_with(b) for a in parse_references(one) for b in parse_references(other))


@pytest.mark.parametrize(
    "printed",
    [
        "V412P7",
        "412/7",
        "Vol. 412, Pg. 007",
        "Book 412 at page 7",
        "Liber 412, folio 7",
        "Bk 412 p 7",
    ],
)
def test_a_book_and_page_in_many_printings(printed):
    assert [reference.key for reference in parse_references(printed)] == [("412", "7")]


@pytest.mark.parametrize("printed", ["2014003318", "14-3318", "Instrument No. 2014-003318"])
def test_an_instrument_number_in_many_printings(printed):
    assert agree(printed, "2014-3318")
    assert not agree(printed, "2014-3319")


def test_each_series_of_books_is_numbered_apart():
    printings = ["DB 63/9", "OR 63/9", "Plat Book 63, page 9"]
    assert not any(agree(one, other) for one, other in combinations(printings, 2))
    assert all(agree(printed, "Book 63, Page 9") for printed in printings)


@pytest.mark.parametrize(
    "printed",
    [
        "Liber K, No. 4, p. 61",
        "Reception No. 318877042",
        "CRFN 2013000071942",
        "Book 12-A, Page 88",
    ],
)
def test_a_reference_is_found_whole_in_a_sentence(printed):
    text = f"the land taken under {printed}, and no other"
    assert [text[found.start : found.end] for found in find_references(text)] == [printed]


@pytest.mark.parametrize(
    "text",
    [
        "an undivided 3/16 interest",
        "filed 3/16/1988",
        "at 10:45 a.m.",
        "the SE/4",
        "secures $41,500",
    ],
)
def test_other_figures_are_no_reference(text):
    assert find_references(text) == ()


def test_several_references_keep_their_order():
    found = find_references("Releases Book 90, Page 14 and Book 71, Page 300.")
    assert [item.reference.key for item in found] == [("90", "14"), ("71", "300")]
