from fractions import Fraction

import pytest

from titlechain.values.shares import decimal_text, find_shares, parse_share


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("¾", "3/4"),
        ("three-fourths (3/4)", "3/4"),
        ("an undivided 3/4", "3/4"),
        ("75%", "3/4"),
        ("three undivided fourth parts", "3/4"),
        ("one undivided one-fourth (1/4)", "1/4"),
        (".75", "3/4"),
        ("0.0625", "1/16"),
        ("66 2/3%", "2/3"),
        ("12½%", "1/8"),
        ("twenty-five percent", "1/4"),
        ("3/16ths", "3/16"),
        ("1/32nd", "1/32"),
        ("16/16ths", "1"),
        ("30/240", "1/8"),
        ("five thirty-seconds", "5/32"),
        ("1/5 x 11/36", "11/180"),
        ("11/36 - 1/8", "13/72"),
        ("1/4 + 1/6", "5/12"),
        ("two ninths of the undivided one fourth", "1/18"),
    ],
)
def test_a_share_of_the_whole_is_exact(printed, value):
    found = parse_share(printed)
    assert (found.share.value, found.share.basis, found.problem) == (Fraction(value), "whole", None)


@pytest.mark.parametrize(
    ("printed", "value", "basis"),
    [
        ("60 ac", 60, "net_acres"),
        ("12.5 net mineral acres", Fraction(25, 2), "net_acres"),
        ("1/3 of grantor's interest", Fraction(1, 3), "holding"),
        ("all", 1, "all"),
        ("ARTI", 1, "all"),
    ],
)
def test_a_share_knows_what_it_is_a_share_of(printed, value, basis):
    share = parse_share(printed).share
    assert (share.value, share.basis) == (value, basis)


@pytest.mark.parametrize("printed", ["4-Mar", "2021-03-04", "3/4/2021"])
def test_a_share_that_became_a_date_says_so(printed):
    assert "date" in parse_share(printed).problem


def test_words_that_contradict_their_figures_are_a_problem():
    assert parse_share("one-third (1/6)").problem
    assert parse_share("one-third (1/3)").problem is None


def test_a_zero_denominator_is_never_a_trusted_share():
    found = parse_share("3/0")
    assert found is None or found.problem


@pytest.mark.parametrize(
    "text",
    [
        "thence 35/100 feet to a stake",
        "the SW/4",
        "one-third of the grain",
        "a 3/4 inch iron rod",
        "the north half",
        "bearing 6% per annum",
        "her half-brother",
    ],
)
def test_a_figure_that_measures_something_else_is_no_share(text):
    assert find_shares(text) == ()


def test_shares_in_a_sentence_are_found_where_they_stand():
    text = "devises 2/5 to Opal and 3/5 to Wade"
    assert [text[found.start : found.end] for found in find_shares(text)] == ["2/5", "3/5"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(1), "1.00000000"),
        (Fraction(2, 3), "0.66666667"),
        (Fraction(30, 640) * Fraction(3, 16), "0.00878906"),
        # 0.001953125 is a tie, which rounding to even would take down.
        (Fraction(1, 512), "0.00195313"),
        # (20.25 + 11.3625) / 1280 = 0.024697265625
        ((Fraction("101.25") / 5 + Fraction("60.6") * Fraction(3, 16)) / 1280, "0.02469727"),
        (1 - Fraction(1, 10**10), "1.00000000"),
    ],
)
def test_decimals_round_half_up_at_eight_places(value, text):
    assert decimal_text(value) == text
