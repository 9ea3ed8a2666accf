"""Parcels, holders and breaks as CSV, Excel and Parquet."""

import csv
import zipfile
from pathlib import Path

import duckdb
from county.exports import examine, flat, names, parcel, save
from python_calamine import CalamineWorkbook

from titlechain.reports.county import writers

FORMULA = "=CMD OIL CO"


def write(target):
    rows = [[cell.replace(names(1)[4], FORMULA) for cell in row] for row in flat()]
    rows += [["9", "DEED", "", "1999-01-05", "ORR, ANN", "PELL, BO", ""]]
    return examine(save("index.csv", rows), "--table", target)


def read(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_csv():
    result = write("county.csv")
    assert "Tracts: 11 CLEAN, 3 BROKEN, 0 HOLD." in result.stdout
    assert "Breaks: 3 grantor_gap." in result.stdout
    parcels = {row["tract"]: row for row in read("county.csv")}
    assert (len(parcels), parcels[parcel(1)]["current_holder"]) == (14, f"'{FORMULA}")
    holders = [row for row in read("county-holders.csv") if row["tract"] == parcel(4)]
    assert [(row["standing"], row["party"], row["decimal"]) for row in holders] == [
        ("owner", names(4)[3], "1.00000000"),
        ("claim", names(4)[4], "1.00000000"),
    ]
    first = read("county-breaks.csv")[0]
    assert (first["grantor"], first["to_reference"]) == (names(4)[5], "Instrument No. 700044")
    assert [row["place"] for row in read("county-unread.csv")] == ["row 72"]


def test_a_long_table_goes_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(writers, "ROWS_IN_A_SHEET", 8)
    write("county.xlsx")
    book = CalamineWorkbook.from_path("county.xlsx")
    sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    assert {name: len(rows) for name, rows in sheets.items()} == {
        **{"Parcels": 8, "Parcels 2": 8, "Holders": 8, "Holders 2": 8, "Holders 3": 4},
        **{"Breaks": 4, "Unread": 2},
    }
    assert len({row[0] for name in ("Parcels", "Parcels 2") for row in sheets[name][1:]}) == 14
    assert FORMULA in sheets["Parcels"][1]
    assert b"<f>" not in zipfile.ZipFile("county.xlsx").read("xl/worksheets/sheet1.xml")


def test_a_cell_cannot_pass_for_the_workbooks_own_markup():
    markup = "<r><t>x</t></r></is></c><c><f>1+1</f><is><r><t>y</t></r>"
    rows = [[markup if cell == parcel(1) else cell for cell in row] for row in flat(1)]
    examine(save("sheet.csv", rows), "--table", "county.xlsx")
    sheet = zipfile.ZipFile("county.xlsx").read("xl/worksheets/sheet1.xml")
    assert (b"<f>" in sheet, b"&lt;f&gt;" in sheet) == (False, True)


def test_parquet_keeps_types_and_text_as_it_is():
    write("it's [new].parquet")
    Path("it's [new].parquet").rename("county.parquet")
    query = "SELECT current_holder, entries, root_assumed FROM 'county.parquet' LIMIT 1"
    assert duckdb.sql(query).fetchall() == [(FORMULA, 5, True)]


def test_a_table_with_no_rows_is_still_written():
    examine(save("sheet.csv", flat(1)), "--table", "t.parquet")
    assert duckdb.sql("SELECT count(break_type) FROM 't-breaks.parquet'").fetchall() == [(0,)]


def test_no_table_replaces_an_input():
    before = Path(save("county-holders.csv", flat())).read_bytes()
    result = examine("county-holders.csv", "--table", "county.csv")
    assert (result.exit_code, Path("county-holders.csv").read_bytes()) == (2, before)
