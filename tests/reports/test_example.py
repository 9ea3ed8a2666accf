"""The reports on the packaged example, through the real readers and engine."""

from pathlib import Path

import pytest
from reports.readback import visible_text

import titlechain
from titlechain.reports.formats import ENDINGS, render

EXAMPLE = Path(titlechain.__file__).parent / "examples" / "cedar-draw.csv"


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_format_names_the_surface_owner(ending: str) -> None:
    assert "Glen Aldine" in visible_text(ending, render(ending, titlechain.examine(EXAMPLE)))


def test_the_workbook_reads_back_to_the_same_result(tmp_path: Path) -> None:
    (first,) = titlechain.examine(EXAMPLE)
    workbook = tmp_path / "report.xlsx"
    workbook.write_bytes(render(".xlsx", [first]))
    (again,) = titlechain.examine(workbook)
    for field in ("tract", "verdict", "chain", "breaks", "owners", "claims", "revenue"):
        assert getattr(again, field) == getattr(first, field)
