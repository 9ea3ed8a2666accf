"""An index of several tables."""

import csv
from pathlib import Path

import pytest
import xlsxwriter
from county.exports import (
    acris,
    bbl,
    examine,
    expected,
    flat,
    names,
    outcome,
    papers,
    parcel,
    save,
    save_all,
    tracts,
)

from titlechain.reading.index.columns import listed
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.loading import bundled_rulebook

REFERENCES = ["DOCUMENT ID", "REFERENCE BY CRFN", "REFERENCE BY DOC ID"]
REFERENCES += ["REFERENCE BY REEL NBR", "REFERENCE BY REEL PAGE"]


def examined(tables):
    return examine(save_all(tables), "--json")


def add(tables, key, code, first, second, lot=1, day="01/05/1999"):
    tables["master"].append([key, "A", "", "3", code, day, day, "0", "0", "0"])
    tables["parties"] += [[key, "P", "1", first], [key, "P", "2", second]]
    tables["legals"].append([key, "L", "3", "910", str(lot), "E"])
    return tables


def extracted(tables):
    return {
        name: [[*rows[0], "GOOD THROUGH DATE"], *([*row, "01/31/2020"] for row in rows[1:])]
        for name, rows in tables.items()
    }


def restate(tables, key, change=lambda row: row, only=None):
    for name in only or tables:
        rows = (change([*row[:-1], "06/30/2021"]) for row in list(tables[name]) if row[0] == key)
        tables[name] += filter(None, rows)
    return tables


def test_tables_are_joined_whatever_their_names_and_order():
    tables = acris()
    files = [save(f"{n}.txt", tables[name]) for n, name in enumerate(sorted(tables))]
    result = examine(*files, "--json")
    assert (outcome(result), result.exit_code) == (expected(bbl), 0)
    assert list(tracts(result)) == list(expected(bbl))


def test_the_headings_of_the_open_data_api():
    tables = acris()
    tables["master"][0] = [
        "document_id",
        "record_type",
        "crfn",
        "recorded_borough",
        "doc_type",
        "document_date",
        "recorded_datetime",
        "reel_nbr",
        "reel_pg",
        "percent_trans",
    ]
    for name in ("parties", "legals"):
        tables[name][0] = [heading.lower().replace(" ", "") for heading in tables[name][0]]
    for row in tables["legals"][1:]:
        row[2:5] = "BROOKLYN", "00910", row[4].zfill(4)
    assert outcome(examined(tables)) == expected(bbl)


def test_a_key_is_found_by_its_values_where_headings_differ():
    tables = acris()
    tables["master"][0][0], tables["parties"][0][0] = "ID", "Filing Ref"
    assert outcome(examined(tables)) == expected(bbl)


def test_another_countys_tables_in_one_workbook():
    sheets = {
        "Docs": [
            ["Inst No", "Type", "Filed"],
            *([p.number, p.label, str(p.day)] for p in papers()),
        ],
        "From": [["Inst No", "Grantor"], *([p.number, n] for p in papers() for n in p.grantors)],
        "To": [["Inst No", "Grantee"], *([p.number, n] for p in papers() for n in p.grantees)],
        "Land": [["Inst No", "PIN"], *([p.number, parcel(n)] for p in papers() for n in p.lots)],
    }
    with xlsxwriter.Workbook("county.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    assert outcome(examine("county.xlsx", "--json")) == expected()


def test_every_value_points_at_its_own_cell():
    found = tracts(examined(acris()))[bbl(2)]
    spans = [
        span for one in (found, *found["entries"]) for s in one["evidence"].values() for span in s
    ]
    assert {Path(span["file"]).stem for span in spans} == {"master", "parties", "legals"}
    for span in spans:
        row = list(csv.reader(Path(span["file"]).read_text().splitlines()))[span["line"] - 1]
        assert span["cell"][1:] == str(span["line"])
        assert row[ord(span["cell"][0]) - ord("A")][span["start"] :].startswith(span["quote"])


def test_a_satisfaction_is_from_the_lender_though_it_lists_the_borrower_first():
    found = tracts(examined(acris()))[bbl(1)]
    assert found["entries"][2]["grantor"] == "TERN STATE BANK"
    assert [lien["status"] for lien in found["encumbrances"]] == ["released"]


@pytest.mark.parametrize(
    "reference",
    [["1970700011", "", "0", "0"], ["", "FT_700011", "0", "0"], ["0000000000000", "", "88", "011"]],
)
def test_a_reference_tells_which_of_two_mortgages_is_satisfied(reference):
    tables = add(acris(), "FT_9", "MTGE", names(1)[1], "TERN STATE BANK", day="01/05/1973")
    assert {lien["status"] for lien in tracts(examined(tables))[bbl(1)]["encumbrances"]} == {"open"}
    tables["references"] = [REFERENCES, ["FT_700012", *reference]]
    found = tracts(examined(tables))[bbl(1)]
    assert [lien["status"] for lien in found["encumbrances"]] == ["released", "open"]
    assert Path(found["entries"][3]["evidence"]["recites"][0]["file"]).stem == "references"


def test_a_stranger_who_cites_an_absent_deed_is_a_missing_link():
    tables = acris() | {"references": [REFERENCES, ["FT_700044", "", "FT_5", "0", "0"]]}
    assert tracts(examined(tables))[bbl(4)]["breaks"][0]["break_type"] == "missing_link"


@pytest.mark.parametrize(("code", "kind"), [("PAT", "authority"), ("ASGN", "lien_assignment")])
def test_codes_that_mean_a_conveyance_elsewhere(code, kind):
    found = tracts(examined(add(acris(), "FT_9", code, "ORR, ANN", "PELL, BO")))[bbl(1)]
    assert (found["verdict"], found["entries"][-1]["kind"]) == ("CLEAN", kind)


def test_no_bundled_code_but_three_is_a_conveyance():
    labels = bundled_rulebook("practice").labels
    kinds = {code: labels.kind_of(label) for code, label in listed("acris").items()}
    moves = {c for c, k in kinds.items() if k and labels.class_of(k) is InstrumentClass.CONVEYANCE}
    assert moves == {"deedle", "reit", "astu"}


def test_a_table_of_codes_explains_a_code_and_its_roles():
    tables = acris()
    for row in tables["master"]:
        row[4] = "Z9" if row[4] == "SAT" else row[4]
    assert tracts(examined(tables))[bbl(1)]["holds"][0]["code"] == "unknown_label"
    tables["codes"] = [
        ["DOC. TYPE", "DOC. TYPE DESCRIPTION", "PARTY1 TYPE"],
        ["Z9", "RELEASE OF MORTGAGE", "BORROWER"],
    ]
    result = examined(tables)
    assert (outcome(result), result.exit_code) == (expected(bbl), 0)
    assert tracts(result)[bbl(1)]["entries"][2]["grantor"] == "TERN STATE BANK"


@pytest.mark.parametrize("only", [None, ["master"], ["parties", "legals"]])
def test_an_instrument_in_two_extracts_is_one(only):
    tables = extracted(acris())
    for key in ("FT_700010", "FT_700023", "FT_700044"):
        restate(tables, key, only=only)
    assert outcome(examined(tables)) == expected(bbl)


def test_a_later_extract_mends_a_name():
    def mended(row):
        return [names(4)[3] if cell == names(4)[5] else cell for cell in row]

    found = outcome(examined(restate(extracted(acris()), "FT_700044", mended)))
    assert found[bbl(4)] == ("CLEAN", [names(4)[4]])


def test_a_later_extract_moves_a_deed_to_another_lot():
    def moved(row):
        return [*row[:4], "99", *row[5:]] if row[1] == "L" else row

    found = outcome(examined(restate(extracted(acris()), "FT_700044", moved)))
    assert (found[bbl(4)], found[bbl(99)][0]) == (("CLEAN", [names(4)[3]]), "CLEAN")


def test_a_lot_left_out_of_a_later_extract_is_held():
    tables = restate(
        extracted(acris()), "FT_700023", lambda row: None if row[1:5:3] == ["L", "3"] else row
    )
    found = outcome(examined(tables))
    assert (found[bbl(2)][0], found[bbl(3)][0]) == ("CLEAN", "HOLD")


def test_a_deed_of_part_of_a_lot_is_noted():
    tables = add(acris(), "FT_9", "DEED", names(1)[4], "PELL, BO")
    tables["legals"][-1][5] = "P"
    assert "land_uncertain" in [f["code"] for f in tracts(examined(tables))[bbl(1)]["findings"]]


def test_deeds_of_two_parts_are_not_called_a_double_sale():
    tables = acris()
    for key, taker in (("FT_8", "ORR, ANN"), ("FT_9", "PELL, BO")):
        add(tables, key, "DEED", names(1)[4], taker)["legals"][-1][5] = "P"
    assert tracts(examined(tables))[bbl(1)]["verdict"] == "HOLD"


def test_a_lot_whose_only_instrument_is_lost_is_held():
    tables = acris()
    tables["legals"].append(["FT_404", "L", "3", "910", "99", "E"])
    assert outcome(examined(tables))[bbl(99)] == ("HOLD", [])


def test_a_missing_table_is_named():
    tables = acris()
    del tables["legals"]
    result = examined(tables)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no table given lists its parcels" in result.stderr


def test_other_files_beside_an_export_are_examined_apart():
    save("export/a-index.csv", flat())
    save("export/runsheet.csv", [row[:6] for row in flat(1)])
    found = outcome(examined(acris()))
    assert found == expected() | expected(bbl) | {None: expected()[parcel(1)]}


def test_a_report_of_many_parcels_reads_back_as_runsheets():
    examine(save("index.csv", flat()), "--report", "report.xlsx")
    result = examine("report.xlsx", "--json")
    assert (outcome(result), result.exit_code) == (expected(), 0)


@pytest.mark.parametrize(
    "beside",
    [
        [["No.", "Tract"], ["1", parcel(1)]],
        [["Inst No", "Tract"], ["700010", "North field"]],
        [["Inst No", "Grantee"], ["700010", "Bo Pell"]],
    ],
)
def test_an_examiners_other_sheet_does_not_make_a_runsheet_an_export(beside):
    with xlsxwriter.Workbook("job.xlsx") as book:
        for rows in ([row[:6] for row in flat(1)], beside):
            sheet = book.add_worksheet()
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    assert outcome(examine("job.xlsx", "--json")) == {None: expected()[parcel(1)]}
