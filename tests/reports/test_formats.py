import subprocess
import sys

import pytest
from msgspec.structs import replace
from reports.readback import visible_text
from reports.samples import held, ranch

from titlechain.record.examination import Examination
from titlechain.reports.formats import ENDINGS, render

every_format = pytest.mark.parametrize("ending", ENDINGS)


def text_of(ending: str, *examinations: Examination) -> str:
    return visible_text(ending, render(ending, examinations))


@every_format
def test_states_its_scope_and_limits(ending: str) -> None:
    text = text_of(ending, ranch())
    for fact in ("ranch.csv", "NE/4 of Section 12", "Reeves", "Texas", "160", "practice"):
        assert fact in text
    assert "2024-05-01" in text and "2024-06-02" in text and "BROKEN" in text
    assert "Ada Boone (the first grantor, assumed to own" in text
    assert "not a title opinion or legal advice" in text
    assert "covers only the listed instruments" in text
    assert "private" not in text


@every_format
def test_a_stated_root_is_not_called_assumed(ending: str) -> None:
    assert "assumed" not in text_of(ending, replace(ranch(), root_assumed=False)).lower()


@pytest.mark.parametrize("ending", [".html", ".pdf", ".xlsx", ".svg"])
def test_only_a_held_result_is_provisional(ending: str) -> None:
    assert "HOLD (provisional)" in text_of(ending, held())
    assert "provisional" not in text_of(ending, ranch())


@pytest.mark.parametrize("ending", [".html", ".pdf", ".xlsx"])
def test_full_reports_hold_every_section(ending: str) -> None:
    text = text_of(ending, ranch())
    for words in (
        "Ben Cole 2/3 0.66666667 106.6667 E1",
        "1/2 leased (E4); 1/6 unleased",
        "SUSPENSE: R1",
        "Total fee 1/1 1.0",
        "Eve Frost 1/2 0.5",
        "0.03125",
        "Expired unless held by production",
        "R1 Critical E3 No source. Get a deed.",
        "Sam Stranger to Eve Frost",
        "Find his deed.",
        "“also known as B. Cole”",
        "The mortgage is unreleased.",
        "Passes 1/3 to Cora Dunn.",
    ):
        assert words in text


@every_format
@pytest.mark.parametrize("name", ["<b>A</b> &amp; B", "=cmd|'/C x'!A1", "<r>Łucja</r>", "{=1+1}"])
def test_a_name_stays_text(ending: str, name: str) -> None:
    assert name in text_of(ending, replace(ranch(name), tract=name))


@every_format
def test_control_characters_do_not_spoil_the_file(ending: str) -> None:
    examination = replace(ranch("Cora\x01\x0b Dunn"), tract="Lot\x00 1", file="bad\udcff.csv")
    assert "Dunn" in text_of(ending, examination)


@every_format
def test_a_tract_with_no_results_still_shows_its_verdict(ending: str) -> None:
    lists = ("owners", "claims", "revenue", "encumbrances", "requirements", "movements", "entries")
    assert "HOLD" in text_of(ending, replace(held(), **{name: [] for name in lists}))


@pytest.mark.parametrize("ending", [".html", ".pdf", ".xlsx", ".svg"])
def test_several_tracts_open_with_a_summary(ending: str) -> None:
    text = text_of(ending, ranch(), held())
    assert text.index("SW/4 of Section 9") < text.index("Reeves")


@every_format
def test_is_deterministic(ending: str) -> None:
    assert render(ending, [ranch(), held()]) == render(ending, [ranch(), held()])


def test_refuses_an_unknown_ending_and_an_empty_report() -> None:
    with pytest.raises(ValueError, match=r"\.xlsx"):
        render(".docx", [ranch()])
    with pytest.raises(ValueError, match="at least one"):
        render(".pdf", [])


def test_importing_loads_no_renderer() -> None:
    code = "import sys, titlechain.reports.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"reportlab", "jinja2", "xlsxwriter"} & set(loaded)
