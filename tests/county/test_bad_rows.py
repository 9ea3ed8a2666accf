"""A row that cannot be read holds its own parcel, is reported, and costs no other."""

import pytest
from county.exports import (
    acris,
    as_text,
    bbl,
    examine,
    expected,
    flat,
    names,
    outcome,
    parcel,
    save,
    save_all,
    tracts,
)

from titlechain.workbench.batch import indexes

DAMAGE = {
    "quotes lost": lambda line: line.replace('"', ""),
    "one quote lost": lambda line: line.replace('"', "", 1),
    "cell lost": lambda line: line.split(",", 1)[1],
    "cut short": lambda line: line[: line.rindex(",")],
    "cut in a name": lambda line: line[: line.rindex('",') - 3],
    "no parcel": lambda line: line[: line.rindex(",") + 1],
    "parcel unknown": lambda line: line[: line.rindex(",") + 1] + "UNKNOWN",
    "parcel garbled": lambda line: line[:-1] + "?",
    "parcel cut short": lambda line: line[:-3],
    "no real date": lambda line: line.replace(",19", ",99/99/19", 1),
    "no label": lambda line: line.replace(",DEED,", ",,"),
    "endless": lambda line: line.replace(",DEED,", f",{'x' * 30_000},"),
    "wrong delimiter": lambda line: line.replace(",", "\t"),
}


def others(found, tract):
    return {name: result for name, result in found.items() if name != tract}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("number", ["700010", "700014"])
def test_a_damaged_deed_holds_its_parcel_alone(damage, number):
    lines = [
        DAMAGE[damage](line) if line.startswith(number) else line
        for line in as_text(flat()).splitlines()
    ]
    found = outcome(examine(save("index.csv", "\n".join(lines)), "--json"))
    assert found[parcel(1)][0] == "HOLD"
    assert others(found, parcel(1)) == others(expected(), parcel(1))


def test_a_row_that_no_parcel_has_is_reported_with_its_place():
    rows = flat()
    rows[5:5] = [["9", "DEED", "", "1999-01-05", "ORR, ANN", "PELL, BO", ""], ["garbage"]]
    result = examine(save("index.csv", rows), "--json")
    assert (outcome(result), result.exit_code) == (expected(), 2)
    assert 'index.csv, row 6: a parcel could not be read from this row: "9 DEED' in result.stderr
    assert "index.csv, row 7: the row has 1 cell under 7 headings" in result.stderr
    assert "Rows with no readable parcel: 2." in result.stderr


def test_control_characters_cannot_forge_a_row():
    rows = flat()
    rows[1][1] = "DEED\x1f\x1e\0\x1c"
    assert outcome(examine(save("index.csv", rows), "--json")) == expected()


@pytest.mark.parametrize("table", ["master", "parties", "legals"])
@pytest.mark.parametrize(
    "damage",
    [lambda row: [], lambda row: row[:3], lambda row: ["x", *row], lambda row: ["", *row[1:]]],
    ids=["gone", "short", "long", "no key"],
)
def test_a_damaged_row_of_any_table_holds_its_parcel_alone(table, damage):
    tables = acris()
    tables[table] = [damage(row) if row[0] == "FT_700014" else row for row in tables[table]]
    found = outcome(examine(save_all(tables), "--json"))
    assert found[bbl(1)][0] == "HOLD"
    assert others(found, bbl(1)) == others(expected(bbl), bbl(1))


@pytest.mark.parametrize(
    ("table", "row", "code"),
    [
        ("parties", ["FT_700014", "P", "7", "ORR, ANN"], "roles_unclear"),
        ("parties", ["FT_700014", "P", "2", "ORR", "ANN"], "row_misaligned"),
        ("legals", ["FT_404", "L", "3", "910", "1", "E"], "entries_missing"),
        ("master", ["FT_700014", "A", "", "3", "MTGE", "", "", "", "", ""], "row_unclear"),
    ],
)
def test_a_row_too_many_is_held_by_its_cause(table, row, code):
    tables = acris()
    tables[table].append(row)
    [hold] = tracts(examine(save_all(tables), "--json"))[bbl(1)]["holds"]
    assert (hold["code"], hold["evidence"][0]["line"]) == (code, len(tables[table]))


def test_a_parcel_lost_from_one_of_an_instruments_rows_is_held():
    rows = flat()
    next(row for row in rows if row[0] == "700020" and row[6] == parcel(3))[6] = ""
    result = examine(save("index.csv", rows), "--json")
    assert (outcome(result)[parcel(3)][0], result.exit_code) == ("HOLD", 2)


def test_an_old_owners_later_mortgage_of_other_land_holds_nothing():
    rows = [*flat(), ["9", "MORTGAGE", "", "1999-01-05", names(1)[1], "PELL, BO", ""]]
    assert outcome(examine(save("index.csv", rows), "--json")) == expected()


def test_a_defect_in_one_parcel_costs_no_other(monkeypatch):
    examine_record = indexes.examine_record

    def failing(record, *rest):
        return 1 / 0 if record.caption.tract == parcel(5) else examine_record(record, *rest)

    monkeypatch.setattr(indexes, "examine_record", failing)
    result = examine(save("index.csv", flat()), "--json")
    assert (outcome(result), result.exit_code) == (others(expected(), parcel(5)), 2)
    assert f"index.csv, parcel {parcel(5)}: titlechain failed on this parcel" in result.stderr
