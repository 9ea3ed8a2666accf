import pytest

from evals import damage
from evals.damaging.remains import Remains, judge
from evals.generate import write_corpus


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damage")
    return {folder / row["file"]: row for row in write_corpus(folder) if row["breaks"]}


def test_no_damaged_copy_is_wrongly_clean(broken):
    outcomes = [
        trial.outcome
        for path, row in broken.items()
        for trial in damage.trials(path, row, seed=1, share=0.02)
    ]
    assert {"BROKEN", "HOLD"} <= set(outcomes)
    assert not {"CLEAN, wrong", "defect"} & set(outcomes)


def test_the_judge_tells_a_lost_date_from_a_spoiled_one(broken):
    def at_the_break(path, row):
        lines = path.read_text(encoding="utf-8").splitlines()
        return row, lines, lines.index(f"ENTRY {row['breaks'][0]['to_instrument']}") + 2

    row, lines, number = next(
        found
        for path, row in broken.items()
        if row["breaks"][0]["break_type"] == "out_of_sequence"
        and "remarks" not in (found := at_the_break(path, row))[1][found[2]]
    )
    line = lines[number]
    assert judge(row, lines, number, [line[: line.index("Executed")]]) is Remains.CONNECTS
    assert judge(row, lines, number, [line[:-2] + "##"]) is Remains.OBSCURED
    assert judge(row, lines, number + 4, []) is Remains.BROKEN


def test_a_product_that_calls_everything_clean_fails_the_check(broken, monkeypatch, capsys):
    intact = {tuple(path.read_text(encoding="utf-8").splitlines()) for path in broken}
    monkeypatch.setattr(
        damage, "verdict_of", lambda lines, *_: "BROKEN" if tuple(lines) in intact else "CLEAN"
    )
    folder = next(iter(broken)).parent
    assert damage.main([str(folder), "--share", "0.01", "--check", "--list"]) == 1
    assert "CLEAN, wrong: abstract-" in capsys.readouterr().out
