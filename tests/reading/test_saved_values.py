"""Dates, figures and labels that saving a file again left open to another reading."""

import pytest
from reading import specimens as s
from reading.test_saved_again import SHEET, examined, owners

from evals.saved import workbooks

DEED = "Instrument,Dated,Filed,Grantor,Grantee,{}\nWD,{},{},Ann Rudd,Ben Cole,{}\n"


@pytest.mark.parametrize(
    ("dated", "filed", "verdict", "said"),
    [
        ("3/4/1971", "3/9/1971", "CLEAN", "3/4/1971 is read with the month first"),
        ("03.04.1971", "09.04.1971", "CLEAN", "03.04.1971 is read with the day first"),
        ("9/3/1971", "2/4/1971", "HOLD", "recording before its signing"),
        ("1/22/24", "1/28/24", "CLEAN", "two digits"),
        ("3/4/1971", "3/19/1971", "CLEAN", None),
    ],
)
def test_an_assumed_reading_of_dates_is_named(tmp_path, dated, filed, verdict, said):
    [tract] = examined(tmp_path, DEED.format("Interest", dated, filed, "all"))
    told = [one.why for one in (*tract.holds, *tract.findings) if one.code == "date_order"]
    assert (tract.verdict, [said in why for why in told]) == (verdict, [True] if said else [])


@pytest.mark.parametrize(
    ("heading", "share"),
    [
        ("Interest", "12 1/2"),
        ("Remarks", f"An undivided 1/{'7' * 40} interest."),
        ("Interest", " x ".join(["1/" + "7" * 29] * 200)),
    ],
    ids=["mixed number", "too many digits", "too long a product"],
)
def test_a_share_that_cannot_be_meant_as_written_is_held(tmp_path, heading, share):
    [tract] = examined(tmp_path, DEED.format(heading, "1950-01-01", "1950-01-02", share))
    assert "share_unread" in {hold.code for hold in tract.holds}


def test_a_mixed_number_under_a_percent_heading(tmp_path):
    [tract] = examined(tmp_path, DEED.format("Interest %", "1950-01-01", "1950-01-02", "12 1/2"))
    assert owners(tract)["Ben Cole"] == "1/8"


def test_an_opening_share_turned_into_a_date_is_held(tmp_path):
    [tract] = examined(tmp_path, workbooks.WAYS["xlsx shares as dates"](SHEET))
    assert "opening_unread" in {hold.code for hold in tract.holds}


def test_a_header_with_a_decimal_comma_and_a_tab(tmp_path):
    header = "Gross acres: 160,5\nInterest abstracted\tthe minerals\n\n"
    [tract] = examined(tmp_path, header + s.labelled())
    assert (tract.gross_acres, tract.estate_abstracted) == (160.5, "minerals")


def test_labels_in_capitals(tmp_path):
    text = (
        s.labelled()
        .replace("Instrument:", "Kind of instrument:")
        .replace("Book/Page", "Recorded in")
    )
    [tract] = examined(tmp_path, text.replace("Dated: 1951-03-14", "Dated: May 4, 1950").upper())
    assert [entry.label for entry in tract.entries] == [row.label.upper() for row in s.ROWS]


@pytest.mark.parametrize("opening", ["Title begins in", "Beginning owner:"])
def test_a_name_wrapped_after_its_initial(tmp_path, opening):
    text = f"{opening} Alma B.\nRourke.\n\n" + s.labelled().replace("Alma ", "Alma B.\n")
    [tract] = examined(tmp_path, text)
    assert (tract.verdict, tract.root_owner) == ("CLEAN", "Alma B. Rourke")


def test_heirs_named_in_lower_case_are_held(tmp_path):
    remarks = "Cora Ibáñez died intestate on May 2, 1977, leaving her children Al Voss and Di Voss."
    text = s.delimited(s.changed(4, label="Affidavit of Heirship", share="", remarks=remarks))
    [tract] = examined(tmp_path, text.lower())
    assert any("lower case" in hold.why for hold in tract.holds)


def test_a_label_wrapped_to_the_margin(tmp_path):
    [tract] = examined(tmp_path, s.labelled().replace(" Deed", "\nDeed"))
    assert [entry.label for entry in tract.entries] == [row.label for row in s.ROWS]


def test_a_legal_form_wrapped_to_the_margin(tmp_path):
    [tract] = examined(tmp_path, s.labelled(s.changed(4, grantee="Voss Petroleum\nCorp.")))
    assert tract.entries[-1].grantee.startswith("Voss Petroleum Corp")
