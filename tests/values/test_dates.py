from datetime import date

import pytest

from titlechain.values.dates import parse_date


@pytest.mark.parametrize(
    "printed",
    [
        "1962-08-23",
        "8/23/1962",
        "23/08/1962",
        "23.8.1962",
        "19620823",
        "Aug. 23, 1962",
        "23 August 1962",
        "23-Aug-1962",
        "the 23rd day of August, A.D. 1962",
        "twenty-third day of August in the year of our Lord nineteen hundred and sixty two",
        "8/23/1962 10:15:00 AM",
        "22881",  # days since 30 December 1899, as a spreadsheet counts
    ],
)
def test_one_day_in_many_printings(printed):
    assert parse_date(printed).exact == date(1962, 8, 23)


@pytest.mark.parametrize(
    ("printed", "limit", "day"),
    [
        ("7/14/52", date(2025, 1, 1), date(1952, 7, 14)),
        ("7/14/12", date(2025, 1, 1), date(2012, 7, 14)),
        ("7/14/12", date(1912, 8, 1), date(1912, 7, 14)),
        ("7/14/25", date(2025, 7, 13), date(1925, 7, 14)),
    ],
)
def test_a_two_digit_year_never_passes_its_limit(printed, limit, day):
    assert parse_date(printed).not_after(limit).exact == day


def test_an_ambiguous_date_is_month_first_unless_told():
    assert parse_date("04/09/1977").exact == date(1977, 4, 9)
    assert parse_date("04/09/1977", day_first=True).exact == date(1977, 9, 4)


@pytest.mark.parametrize(("printed", "month"), [("March 1931", 3), ("1931", None)])
def test_a_partial_date_invents_no_day(printed, month):
    when = parse_date(printed)
    assert (when.year, when.month, when.exact) == (1931, month, None)


def test_a_day_the_calendar_lacks_is_impossible():
    assert parse_date("2/29/1900").impossible
    assert not parse_date("2/29/1904").impossible


@pytest.mark.parametrize("printed", ["", "Unrecorded", "see remarks", "3/4"])
def test_other_text_is_no_date(printed):
    assert parse_date(printed) is None
