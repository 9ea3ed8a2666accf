"""An index of one table."""

from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from county.exports import (
    FLAT,
    as_text,
    examine,
    expected,
    flat,
    names,
    outcome,
    papers,
    parcel,
    save,
    shuffled,
    tracts,
)

import titlechain


def headed(*headings):
    return [list(headings), *flat()[1:]]


def dated(spelling):
    return [FLAT] + [
        [*row[:2], *(date.fromisoformat(day).strftime(spelling) for day in row[2:4]), *row[4:]]
        for row in flat()[1:]
    ]


def in_a_cell(separator):
    return [FLAT] + [
        [
            p.number,
            p.label,
            p.day,
            p.day,
            *map("; ".join, p[3:5]),
            separator.join(map(parcel, p.lots)),
        ]
        for p in papers()
    ]


def by_pair():
    return [FLAT] + [
        [*row[:4], grantor, grantee, row[6]]
        for row in flat()[1:]
        for grantor in row[4].split("; ")
        for grantee in row[5].split("; ")
    ]


def by_party(gives, takes):
    return [[*FLAT[:4], "Party Type", "Party Name", "APN"]] + [
        [*row[:4], role, name, row[6]]
        for row in flat()[1:]
        for role, side in ((gives, row[4]), (takes, row[5]))
        for name in side.split("; ")
    ]


def with_column(heading, value, rows=None):
    rows = rows or flat()
    return [[*rows[0], heading], *([*row, value] for row in rows[1:])]


def restated():
    later = with_column("", "2021-06-30", by_pair())[1::3]
    return with_column("Good Through Date", "2020-01-31", by_pair()) + later


EXPORTS = {
    "plain": as_text(flat()),
    "vendor headings": as_text(
        headed("INST_NUM", "DOC_TYPE_DESC", "DOC_DT", "FILE_DT", "DIRECT", "REVERSE", "ACCOUNT_NO"),
        "|",
    ),
    "unlisted parcel heading": as_text(headed(*FLAT[:6], "Ground")),
    "headings cut short": as_text(
        headed("DOCNUM", "DOCTYP", "DOCDT", "RECDT", "grantorname", "granteename", "PARID")
    ),
    "direct and reverse": as_text(by_party("D", "R")),
    "by last letter": as_text(by_party("R", "E")),
    "row ids": as_text([["ID", *FLAT], *([90000 + n, *r] for n, r in enumerate(by_pair()[1:]))]),
    "columns reversed": as_text([row[::-1] for row in shuffled(flat())], "\t"),
    "semicolons": as_text(flat(), ";"),
    "titled and totalled": f"Tern County Recorder\n\n{as_text(flat())}\nTotal records: 70\n",
    "headings repeated": as_text([*flat()[:30], FLAT, *flat()[30:]]),
    "every row twice": as_text(flat() + flat()[1:]),
    "times": as_text(dated("%m/%d/%Y 12:00:00 AM")),
    "compact dates": as_text(dated("%Y%m%d")),
    "run-together dates": as_text(dated("%m%d%Y")),
    "named months": as_text(dated("%d-%b-%y")),
    "parcels by semicolon": as_text(in_a_cell("; ")),
    "parcels by comma": as_text(in_a_cell(",")),
    "parcels by space": as_text(in_a_cell(" ")),
    "parcels by line": as_text(in_a_cell("\n")),
    "row for each pair": as_text(shuffled(by_pair())),
    "row for each party": as_text(shuffled(by_party("Grantor", "Grantee"))),
    "direct and indirect": as_text(by_party("D", "I")),
    "zero percent": as_text(with_column("% Transferred", "0.00")),
    "later extract": as_text(restated()),
    "closing delimiter": as_text([FLAT, *([*row, ""] for row in flat()[1:])]),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_each_export_gives_the_same_owners(export):
    result = examine(save("index.dat", EXPORTS[export]), "--json")
    assert (outcome(result), result.exit_code) == (expected(), 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = as_text(flat()).replace(names(1)[4], "MUÑOZ, JOSÉ")
    Path("index.csv").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert outcome(examine("index.csv", "--json"))[parcel(1)] == ("CLEAN", ["MUÑOZ, JOSÉ"])


def test_a_workbook_points_at_its_sheet():
    with xlsxwriter.Workbook("index.xlsx") as book:
        sheet = book.add_worksheet("Deeds")
        for line, row in enumerate(shuffled(by_pair())):
            sheet.write_row(line, 0, row)
    result = examine("index.xlsx", "--json")
    assert outcome(result) == expected()
    assert tracts(result)[parcel(1)]["evidence"]["tract"][0]["sheet"] == "Deeds"


def test_an_index_reads_exactly_as_the_runsheet_reader_reads_it():
    rows = flat()
    as_a_runsheet = titlechain.examine_text(as_text(rows), name="index.csv")
    assert titlechain.examine(save("index.csv", rows)) == as_a_runsheet
    assert "Add --full or --json" in examine("index.csv").stdout


def test_a_few_tracts_stay_a_runsheet():
    rows = flat(3)
    rows = [row for row in rows if row[6] != parcel(3)]
    rows[2][6] = ""
    found = tracts(examine(save("runsheet.csv", rows), "--json"))
    assert [one["holds"][0]["why"][:24] for one in found.values()] == [
        "The row names no parcel,"
    ] * 2


@pytest.mark.parametrize("export", [by_pair(), in_a_cell("; ")], ids=["pairs", "cells"])
def test_what_the_runsheet_reader_can_read_of_a_few_tracts_is_left_to_it(export):
    rows = [row for row in export if row[6] < parcel(5) or row == FLAT]
    rows[1:] = sorted(rows[1:], key=lambda row: (row[6], row[0]))
    assert titlechain.examine(save("few.csv", rows)) == titlechain.examine_text(
        as_text(rows), name="few.csv"
    )
    assert "Add --full or --json" not in examine("few.csv").stdout


def test_a_few_parcels_with_rows_of_an_instrument_apart_are_an_index():
    rows = shuffled([row for row in by_pair() if row[6] < parcel(5) or row == FLAT])
    assert outcome(examine(save("few.csv", rows), "--json")) == expected(count=4)


def test_a_runsheet_on_another_sheet_is_not_lost():
    runsheet = [
        ["Tract: Lot 9, Block 1"],
        ["Deed type", "Grantor", "Grantee"],
        ["WD", "Ann Orr", "Bo Pell"],
    ]
    with xlsxwriter.Workbook("both.xlsx") as book:
        for name, rows in (("Tract 1", flat()), ("Tract 2", runsheet)):
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    assert ("CLEAN", ["Bo Pell"]) in outcome(examine("both.xlsx", "--json")).values()


def test_the_table_settles_dates_that_one_parcel_leaves_open():
    rows = dated("%d/%m/%Y")
    rows += [["9001", "DEED", "03/04/1990", "05/04/1990", "ORR, ANN", "PELL, BO", parcel(99)]]
    [entry] = tracts(examine(save("index.csv", rows), "--json"))[parcel(99)]["entries"]
    assert (entry["executed_on"], entry["recorded_on"]) == ("1990-04-03", "1990-04-05")
    assert entry["evidence"]["executed_on"][0]["quote"] == "03/04/1990"


def test_one_in_a_column_of_percents_is_one_percent():
    rows = with_column("Pct Transferred", "100")
    rows += [["9001", "DEED", "1/1/1900", "1999-01-05", names(1)[4], "PELL, BO", parcel(1), "1"]]
    found = tracts(examine(save("index.csv", rows), "--json"))[parcel(1)]
    assert sorted(owner["interest"] for owner in found["owners"]) == ["1/100", "99/100"]
    assert (found["verdict"], found["entries"][-1]["executed_on"]) == ("CLEAN", None)


def test_a_part_share_on_each_partys_row_is_held():
    rows = with_column("Interest", "")
    deed = ["9001", "DEED", "1999-01-01", "1999-01-05", names(1)[4]]
    rows += [[*deed, taker, parcel(1), "1/4"] for taker in ("PELL, BO", "ORR, ANN")]
    found = tracts(examine(save("index.csv", rows), "--json"))[parcel(1)]
    assert [hold["code"] for hold in found["holds"]] == ["share_conflict"]


def test_two_deeds_on_one_page_stay_two():
    rows = [
        ["Book", "Page", *FLAT[1:]],
        *([row[0][:3], row[0][3:], *row[1:]] for row in flat()[1:]),
    ]
    page = ["900", "1", "DEED", "1999-01-01", "1999-01-05"]
    rows += [
        [*page, *sides, parcel(1)]
        for sides in ((names(1)[4], "ORR, ANN"), ("ORR, ANN", "PELL, BO"))
    ]
    assert outcome(examine(save("index.csv", rows), "--json"))[parcel(1)] == ("CLEAN", ["PELL, BO"])


def test_a_parcel_without_its_punctuation_is_the_same_parcel():
    rows = flat()
    rows[-1][6] = rows[-1][6].replace("-", "")
    assert outcome(examine(save("index.csv", rows), "--json")) == expected()


def test_files_with_the_same_headings_in_one_folder_are_one_index():
    rows = flat(40)
    save("years/early.csv", rows[:100])
    save("years/late.csv", [FLAT, *rows[100:]])
    assert outcome(examine("years", "--json")) == expected(count=40)


def test_a_heading_can_be_mapped():
    save("index.csv", headed(*FLAT[:4], "Out", "In", "Ground"))
    mapped = ("--map", "Out=grantor", "--map", "In=grantee")
    assert outcome(examine("index.csv", "--json", *mapped)) == expected()


def test_an_unknown_column_holds_only_the_parcel_where_it_bears_on_title():
    rows = with_column("Clerk Flag", "ok")
    rows[1][-1] = "grantor reserves the minerals"
    found = outcome(examine(save("index.csv", rows), "--json"))
    assert [tract for tract, (verdict, _) in found.items() if verdict == "HOLD"] == [rows[1][6]]
