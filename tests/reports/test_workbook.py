import io
import zipfile

from msgspec.structs import replace
from reports.readback import sheets
from reports.samples import held, ranch

from titlechain.reports.formats import render

HEADINGS = (
    "Entry, Instrument, Grantor, Grantee, Executed, Recorded, Reference, Interest, Land, Remarks, "
    "Examiner's reading"
)


def test_the_runsheet_is_caption_blank_row_and_table() -> None:
    rows = sheets(render(".xlsx", [ranch()]))["Runsheet"]
    assert [tuple(row[:2]) for row in rows[:2]] == ranch().caption_rows
    assert not any(rows[2])
    assert ", ".join(rows[3]) == HEADINGS
    assert rows[5][:5] == ["E2", "Warranty Deed", "Ben Cole", "Cora Dunn", "1891-03-04"]
    assert rows[5][7] == "1/3"
    assert len(rows) == 7


def test_one_runsheet_for_each_record() -> None:
    book = sheets(render(".xlsx", [ranch(), held(), replace(ranch(), file="other.csv")]))
    with_grantors = [name for name, rows in book.items() if any("Grantor" in row for row in rows)]
    assert with_grantors == ["Runsheet", "Runsheet 2"]
    assert "SW/4 of Section 9 (provisional)" in [row[0] for row in book["Ownership"]]


def test_fractions_are_text_and_decimals_can_be_added() -> None:
    rows = sheets(render(".xlsx", [ranch()]))["Ownership"]
    assert rows[4][:5] == ["Fee", "Cora Dunn", "1/3", 0.33333333, 53.3333]


def test_no_name_becomes_a_formula_or_link() -> None:
    report = render(".xlsx", [ranch("=cmd|'/C x'!A1"), ranch("https://example.com")])
    with zipfile.ZipFile(io.BytesIO(report)) as archive:
        parts = [archive.read(name) for name in archive.namelist() if "worksheets/" in name]
    assert not any(b"<f>" in part or b"<hyperlink" in part for part in parts)
    assert all(b"not a title opinion" in part for part in parts)
    assert all(b'state="frozen"' in part for part in parts[1:])


def test_tracts_split_from_one_record_share_a_runsheet_with_both_readings() -> None:
    other = held()
    other.entries[1].effect = "Left out."
    book = sheets(render(".xlsx", [ranch(), other]))
    assert "Runsheet 2" not in book
    assert [row[-1] for row in book["Runsheet"][4:6]] == [
        "Passes 1 to Ben Cole.",
        "NE/4 of Section 12: Passes 1/3 to Cora Dunn.\nSW/4 of Section 9: Left out.",
    ]
