from datetime import date

import pytest

from titlechain import TitlechainError, examine, examine_text
from titlechain.intake.opening import source_from_text
from titlechain.reading import limits
from titlechain.workbench.job import Job

HEADINGS = "Instrument,Dated,Grantor,Grantee,Interest\n"


def chain(deeds, share):
    return HEADINGS + "".join(
        f"WD,{1800 + n}-01-01,Holder {n} Oil Co.,Holder {n + 1} Oil Co.,{share}\n"
        for n in range(deeds)
    )


def test_a_share_that_grows_past_the_limit_refuses_only_its_own_file():
    source = source_from_text(chain(30, "999999999999/1000000000039 of grantor's interest"), "a")
    [error] = Job(None, date(2020, 1, 1), {}).add(source)
    assert "300 digits" in error.cause


def test_two_centuries_of_sevenths_are_within_the_limit():
    [tract] = examine_text(chain(200, "1/7 of grantor's interest"))
    assert min(owner.interest for owner in tract.owners).denominator == 7**200


@pytest.mark.parametrize(
    "text",
    [chain(1, "7" * 5000), f"Gross acres,{'7' * 5000}\n{chain(1, 1)}"],
    ids=["share", "acres"],
)
def test_an_endless_figure_is_refused(text):
    with pytest.raises(TitlechainError, match="100 digits"):
        examine_text(text)


@pytest.mark.parametrize("number", ["{}. ", ""])
def test_entries_in_prose_are_counted(monkeypatch, number):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 3)
    entry = number + "Deed from Ann Rudd to Ben Cole, dated May 1, 1950.\n\n"
    with pytest.raises(TitlechainError, match="3 entries"):
        examine_text("".join(entry.format(n) for n in range(1, 5)))


def test_links_that_loop_are_not_followed(tmp_path):
    (tmp_path / "runsheet.csv").write_text(chain(1, "all"))
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "itself").symlink_to(tmp_path / "itself")
    assert len(examine(tmp_path)) == 1
    with pytest.raises(TitlechainError, match="could not be opened"):
        examine(tmp_path / "itself")


def test_folders_nested_too_deeply_are_refused(tmp_path):
    tmp_path.joinpath(*"a" * 101).mkdir(parents=True)
    with pytest.raises(TitlechainError, match="100 folders"):
        examine(tmp_path)
