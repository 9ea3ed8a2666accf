"""A deed wins over its runsheet row only where OCR read it with confidence."""

import pytest
from instruments.deeds import deed
from instruments.test_scanned import scan
from titles.jobs import FIRST, SECOND

from titlechain.workbench.titles import adding


@pytest.mark.parametrize(("unsure", "grantee"), [({"Pall"}, "Ida Pell"), ((), "Ida Pall")])
def test_a_doubtful_name_gives_way_to_the_row(job, monkeypatch, unsure, grantee):
    job.add(FIRST, SECOND)
    page = scan("deed.png", deed("Mary Holt", "Ida Pall", 1960), unsure)
    monkeypatch.setattr(adding, "open_sources", lambda paths, progress: [page])
    job.add_file("deed.png", "stands for the picture")
    assert job.outcome == ("CLEAN", f"{grantee} 1 fee")
    assert "sources_differ" in job.codes("findings")


def test_correcting_a_doubtful_name_ends_its_hold(job, monkeypatch):
    page = scan("deed.png", deed("Mary Holt", "Ida Pall", 1960), {"Pall"})
    monkeypatch.setattr(adding, "open_sources", lambda paths, progress: [page])
    job.add_file("deed.png", "stands for the picture")
    assert job.codes("holds") == ["ocr_doubtful"]
    job.decide("correct E1 grantee 'Ida Pell'")
    assert job.outcome == ("CLEAN", "Ida Pell 1 fee")
