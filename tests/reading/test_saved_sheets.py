"""Merged cells, and a runsheet spread over several sheets."""

import pytest
from reading import specimens as s
from reading.test_saved_again import SHEET, examined, owners

from evals import resaving
from evals.saved import delimited, workbooks
from evals.saved.packages import ods, ods_cell, ods_row


@pytest.mark.parametrize("way", [way for way in workbooks.WAYS if way != "xlsx shares as dates"])
def test_a_workbook_reads_the_same(tmp_path, way):
    clean = examined(tmp_path, delimited.saved(SHEET.rows))
    assert resaving.facts(examined(tmp_path, workbooks.WAYS[way](SHEET))) == resaving.facts(clean)


@pytest.mark.parametrize(("shares", "taken"), [(("1/4", "3/4"),) * 2, (("", ""), ("1/2", "1/2"))])
def test_one_deed_merged_down_beside_a_row_for_each_grantee(tmp_path, shares, taken):
    first = s.ROWS[0]._replace(grantee="Cora Ames", share=shares[0])
    rows = [s.HEADINGS, first, ["", "", "", "Dexter Voss", shares[1]]]
    merged = [(1, column, 2, column) for column in (0, 1, 2, 5, 6, 7)]
    [tract] = examined(tmp_path, workbooks.saved({"Runsheet": rows}, merged))
    assert (tract.verdict, owners(tract)) == (
        "CLEAN",
        {"Cora Ames": taken[0], "Dexter Voss": taken[1]},
    )


def test_cells_merged_down_in_an_ods_file(tmp_path):
    headings = map(ods_cell, ("Grantor", "Grantee", "Instrument", "Interest", "Dated"))
    tall = ods_cell("Ann Rudd").replace(" ", ' table:number-rows-spanned="2" ', 1)
    content = ods(
        ods_row(*headings),
        ods_row(tall, *map(ods_cell, ("Ben Cole", "WD", "1/4", "1950-01-01"))),
        ods_row(
            "<table:covered-table-cell/>", *map(ods_cell, ("Cal Dunn", "WD", "3/4", "1951-01-01"))
        ),
    )
    [tract] = examined(tmp_path, content)
    assert owners(tract) == {"Ben Cole": "1/4", "Cal Dunn": "3/4"}


def test_a_later_sheet_with_headings_and_no_rows_is_passed_over(tmp_path):
    sheets = {"Page 1": [s.HEADINGS, *s.ROWS], "Page 2": [s.HEADINGS]}
    [tract] = examined(tmp_path, workbooks.saved(sheets))
    s.assert_is_the_chain(tract)


def test_copies_of_a_sheet_that_differ_are_held(tmp_path):
    sheets = {"Old": [s.HEADINGS, *s.ROWS], "New": [s.HEADINGS, *s.changed(4, share="1/8")]}
    [tract] = examined(tmp_path, workbooks.saved(sheets))
    assert ["cell A5 of sheet New" in hold.why for hold in tract.holds] == [True]


def test_a_short_table_with_its_caption_below_is_not_read_as_prose(tmp_path):
    rows = [SHEET.headings, SHEET.body[0], *SHEET.above[:2], ["Certified through", "12/31/2020"]]
    [tract] = examined(tmp_path, delimited.saved(rows))
    assert owners(tract) == {"Alma O'Rourke": "1/2", "Tennant Oil, LLC": "1/2"}


def test_a_cover_gives_every_tract_its_county_but_not_its_land(tmp_path):
    rows = [s.HEADINGS, s.ROWS[0]]
    sheets = {
        "Cover": [["County:", "Larkspur"], ["Legal:", "Sec 20-9N-6W"]],
        "Tract 1": [["Legal:", "NE/4 Sec 20-9N-6W"], *rows],
        "Tract 2": [["Legal:", "NW/4 Sec 20-9N-6W"], ["County:", "Pecan"], *rows],
    }
    tracts = examined(tmp_path, workbooks.saved(sheets))
    assert [(one.tract[:4], one.county) for one in tracts] == [
        ("NE/4", "Larkspur"),
        ("NW/4", "Pecan"),
    ]
