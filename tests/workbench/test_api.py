import errno
import json
import os
from datetime import date

import pytest
from reading import specimens as s

from titlechain import TitlechainError, examine, examine_text, to_json, write_report


@pytest.fixture
def runsheet(tmp_path):
    path = tmp_path / "runsheet.csv"
    path.write_text(s.delimited(), encoding="utf-8")
    return path


def test_a_file_and_its_text_give_the_same_result(runsheet):
    assert examine(str(runsheet)) == examine_text(s.delimited(), name=str(runsheet))


def test_json_is_one_line_of_fractions_and_dates_as_text():
    line = to_json(s.read(s.delimited(s.changed(2, remarks="Two\nlines."))))
    entries = json.loads(line)["entries"]
    assert "\n" not in line
    assert [entry["interest"] for entry in entries] == ["1/1", None, "3/4", "1/4"]
    assert [entry["executed_on"] for entry in entries] == [row.dated for row in s.ROWS]


@pytest.mark.parametrize(
    ("day", "owners"),
    [
        (date(1950, 1, 1), {"Alma Rourke": "1/1"}),
        (date(1963, 10, 16), {"Basil Tennant": "1/1"}),
        (date(1970, 1, 1), {"Basil Tennant": "1/4", "Cora Ibáñez": "3/4"}),
        (date(1990, 1, 1), s.OWNERS),
    ],
)
def test_ownership_as_of_a_day(day, owners):
    assert s.owners(s.read(s.certificate(), as_of=day)) == owners


def test_a_heading_cannot_be_mapped_to_an_unknown_field():
    with pytest.raises(TitlechainError, match=r"slices.*grantor"):
        examine_text(s.delimited(), columns={"Interest": "slices"})


def test_a_report_replaces_an_earlier_report(runsheet):
    report = runsheet.with_name("report.html")
    report.write_text("stale")
    write_report(examine(runsheet), report)
    assert "Dexter Voss" in report.read_text(encoding="utf-8")
    assert set(runsheet.parent.iterdir()) == {runsheet, report}


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_a_report_never_replaces_its_input(runsheet, link):
    target = runsheet
    if link:
        target = runsheet.with_name("other-name.csv")
        link(runsheet, target)
    with pytest.raises(TitlechainError, match="being examined"):
        write_report(examine(runsheet), target)
    assert runsheet.read_text(encoding="utf-8") == s.delimited()


@pytest.mark.parametrize("name", ["report.docx", "report", "absent/report.html", "folder.html"])
def test_a_refused_report_leaves_nothing_behind(runsheet, name):
    folder = runsheet.with_name("folder.html")
    folder.mkdir()
    with pytest.raises(TitlechainError):
        write_report(examine(runsheet), runsheet.parent / name)
    assert set(runsheet.parent.rglob("*")) == {runsheet, folder}


def test_a_full_disk_leaves_the_earlier_report_whole(runsheet, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    report = runsheet.with_name("report.csv")
    report.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TitlechainError, match="No space"):
        write_report(examine(runsheet), report)
    assert report.read_text() == "earlier"
    assert set(runsheet.parent.iterdir()) == {runsheet, report}
