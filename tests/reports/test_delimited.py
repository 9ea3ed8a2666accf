import pytest
from reports.readback import csv_rows
from reports.samples import held, ranch

from titlechain.reports.formats import render


def test_one_row_for_each_share() -> None:
    report = render(".csv", [ranch()])
    rows = csv_rows(report)
    assert report.startswith(b"\xef\xbb\xbf")
    assert [(r["section"], r["party"], r["numerator"], r["denominator"]) for r in rows] == [
        ("ownership", "Ben Cole", "2", "3"),
        ("ownership", "Cora Dunn", "1", "3"),
        ("claim", "Eve Frost", "1", "2"),
        ("revenue", "Cora Dunn", "1", "8"),
        ("revenue", "Gray Oil", "7", "8"),
    ]
    assert (rows[0]["decimal"], rows[0]["suspense"]) == ("0.66666667", "SUSPENSE: R1")
    assert rows[1]["lease"] == "Unleased"


def test_held_rows_are_provisional() -> None:
    rows = csv_rows(render(".csv", [ranch(), held()]))
    assert {(r["verdict"], r["provisional"]) for r in rows} == {("BROKEN", "no"), ("HOLD", "yes")}


@pytest.mark.parametrize("name", ["=cmd|'/C x'!A1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "1/2"])
def test_a_spreadsheet_will_not_reinterpret_a_cell(name: str) -> None:
    assert csv_rows(render(".csv", [ranch(name)]))[1]["party"] == f"'{name}"
