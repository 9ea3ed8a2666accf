from fractions import Fraction

import pytest

from titlechain.values.figures import find_figures


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a royalty of 3/16, or 18.75%", ["3/16", "3/16"]),
        ("three-sixteenths of the oil", ["3/16"]),
        ("one thirty-second and 1/32nd", ["1/32", "1/32"]),
        ("$1,250.50 and 2.5 million", ["2501/2", "2500000"]),
        ("two million four hundred thousand dollars", ["2400000"]),
        ("one hundred and sixty acres", ["160"]),
        ("12½ percent, or 12 1/2%", ["1/8", "1/8"]),
        ("two and one-half miles, then half a mile", ["5/2", "1/2"]),
        ("between two and three years", ["2", "3"]),
        ("one second later, one third party left", ["1", "1"]),
        ("someone often attends", []),
        ("1/0 is no fraction", ["1", "0"]),
    ],
)
def test_values(text, expected):
    assert [figure.value for figure in find_figures(text)] == [Fraction(one) for one in expected]


def test_bracketed_figures_restate_the_words_before_them():
    words, figures, other = find_figures("within thirty (60) days of paying (2) fees")
    assert (words.value, figures.value) == (30, 60)
    assert (words.restates, figures.restates, other.restates) == (False, True, False)
