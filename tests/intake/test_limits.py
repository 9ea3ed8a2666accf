"""Small files over each limit. `python -m evals.oversized` tries large ones under a memory cap."""

import io

import pytest
import xlwt

from evals.saved.packages import archive, docx, ods, ods_cell, ods_row, understated, xlsx
from titlechain import TitlechainError, examine
from titlechain.intake import limits, opening, word_package
from titlechain.intake.opening import open_source
from titlechain.reading import limits as list_limits
from titlechain.rulebook.loading import parse_rulebook

FIRST = '<row r="1"><c r="A1"><v>1</v></c></row>'
HEADINGS = "Instrument,Dated,Grantor,Grantee"
DEED = "\nWD,1950-01-01,Ann Rudd,Ben Cole"
TWO_MEGABYTES = "a" * 2**21


def xls_with_far_corners():
    book, content = xlwt.Workbook(), io.BytesIO()
    for name in "ABC":  # each is under the limit alone
        book.add_sheet(name).write(3000, 255, 1)
    book.save(content)
    return content.getvalue()


OVER = {
    "xlsx bomb": (lambda: xlsx(TWO_MEGABYTES), "1 MB for a workbook"),
    "xlsx false sizes": (lambda: understated(xlsx(TWO_MEGABYTES)), "1 MB for a workbook"),
    "ods false sizes": (lambda: understated(ods(TWO_MEGABYTES)), "1 MB for a workbook"),
    "docx false sizes": (lambda: understated(docx(TWO_MEGABYTES)), "unpacks to over 1 MB"),
    "last cell": (
        lambda: xlsx(FIRST, '<row><c r="XFD1048576"><v>1</v></c></row>'),
        "cell XFD1048576: .* 2,000,000 cells",
    ),
    "cells with no address": (
        lambda: xlsx(
            f"<row>{'<c><v>1</v></c>' * 99}</row>", '<row r="99999"><c><v>1</v></c></row>'
        ),
        "2,000,000 cells",
    ),
    "count of strings": (lambda: xlsx(FIRST, count=2**32 - 1), "2,000,000 cells"),
    "one string many times": (
        lambda: xlsx(
            '<row><c t="s"><v>0</v></c></row>' * 11_000, strings=f"<si><t>{'a' * 19_000}</t></si>"
        ),
        "200,000,000 characters",
    ),
    "xlsx nested": (lambda: xlsx("<a>" * 300 + "</a>" * 300), "200 levels"),
    "xls corners": (xls_with_far_corners, "2,000,000 cells"),
    "ods repeats": (lambda: ods(ods_row(ods_cell("a", 2000), times=2000)), "2,000,000 cells"),
    "ods repeated text": (
        lambda: ods(ods_row(ods_cell("a" * 19_000, 10), times=2000)),
        "200,000,000 characters",
    ),
    "ods spaces": (
        lambda: ods(ods_row(ods_cell('a<text:s text:c="300000000"/>'))),
        "200,000,000 characters",
    ),
    "members": (lambda: archive({str(n): [] for n in range(10_001)}), "10,000 files"),
    "docx tags": (lambda: docx("<p/>" * 30_000), "XML tags"),
    "docx pages": (lambda: docx('<p><r><br type="page"/></r></p>' * 2001), "2,000 pages"),
    "docx paragraph": (lambda: docx(f"<p><r><t>{'a' * 100_001}</t></r></p>"), "in a paragraph"),
    "text": (TWO_MEGABYTES.encode, "1 MB of text"),
    "lines": (lambda: b"a\r" * 250_001, "250,000 lines"),
    "columns": (lambda: (HEADINGS + ",x" * 1000 + DEED + ",x" * 1000).encode(), "1,000 columns"),
    "entries": (lambda: (HEADINGS + DEED * 6).encode(), "5 entries"),
}


@pytest.mark.parametrize("case", OVER)
def test_a_file_over_a_limit_is_refused(tmp_path, monkeypatch, case):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 2**20)
    monkeypatch.setattr(opening, "MAX_TEXT_BYTES", 2**20)
    monkeypatch.setattr(word_package, "MAX_UNPACKED_BYTES", 2**20)
    monkeypatch.setattr(word_package, "MAX_TAGS", 20_000)
    monkeypatch.setattr(list_limits, "MAX_ENTRIES", 5)
    content, cause = OVER[case]
    (tmp_path / "large").write_bytes(content())
    with pytest.raises(TitlechainError, match=f"large.*{cause}"):
        examine(tmp_path / "large")


@pytest.mark.parametrize(
    "content",
    [
        xlsx(FIRST, '<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        ods(
            ods_row(ods_cell("1"), ods_cell("", 16_383)), ods_row(ods_cell("", 16_384), times=10**6)
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_cells_that_are_only_formatted_do_not_count(tmp_path, content):
    (tmp_path / "book").write_bytes(content)
    assert open_source(tmp_path / "book").sheets[0].rows == (("1",),)


def test_a_row_of_excels_full_width_is_read(tmp_path):
    lines = (HEADINGS + DEED + "\n" * 200).split("\n")
    (tmp_path / "wide.csv").write_text("\n".join(line + "," * 16_380 for line in lines))
    [tract] = examine(tmp_path / "wide.csv")
    assert tract.current_holder == "Ben Cole"


def test_deep_brackets_are_read(tmp_path):
    (tmp_path / "a.csv").write_text(f"{HEADINGS},Interest{DEED},{'(' * 2000}1/2{')' * 2000}")
    [tract] = examine(tmp_path / "a.csv")
    assert [str(owner.interest) for owner in tract.owners] == ["1/2", "1/2"]


RULEBOOKS = {
    "nested too deeply": "a = " + "[" * 5000,
    "nested over 50": "a." * 60 + "a = 1",
    "not a valid rulebook": "a = " + "7" * 5000,
    "1,000,000 characters": "#" * 1_000_001,
}


@pytest.mark.parametrize("cause", RULEBOOKS)
def test_a_rulebook_over_a_limit_is_refused(cause):
    with pytest.raises(TitlechainError, match=cause):
        parse_rulebook(RULEBOOKS[cause], "firm.toml")
