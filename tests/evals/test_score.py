import json
import subprocess
import sys
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import pytest

from evals import score
from evals.keys import Row, load_key
from evals.scoring.abstract import grade_abstract
from evals.scoring.baselines import fixed_columns

MISSES: list[tuple[str, str, Callable[[Row], object]]] = [
    ("held", "plain", lambda got: got.update(verdict="HOLD", chain=[])),
    ("entry_missing", "plain", lambda got: got["entries"].pop()),
    ("entry_extra", "plain", lambda got: got["entries"].append(got["entries"][0])),
    ("class_misread", "plain", lambda got: got["entries"][0].update(instrument_class="lease")),
    ("date_unresolved", "plain", lambda got: got["entries"][0].update(executed_on=None)),
    ("entry_misread", "plain", lambda got: got["entries"][0].update(interest="most")),
    ("alias_missed", "recital", lambda got: got.update(aliases=[], verdict="BROKEN")),
    ("alias_invented", "junior", lambda got: got.update(aliases=[["A", "B"]], breaks=[])),
    ("chain_wrong_links", "plain", lambda got: got["chain"].pop()),
    ("chain_wrong_order", "plain", lambda got: got["chain"].reverse()),
    ("break_missed", "gap", lambda got: got["breaks"][0].update(from_instrument=None)),
    ("break_invented", "gap", lambda got: got["breaks"].append(got["breaks"][0])),
    ("break_mistyped", "gap", lambda got: got["breaks"][0].update(break_type="missing_link")),
    ("holder_wrong", "plain", lambda got: got.update(current_holder=got["current_holder"] + " Jr")),
    ("verdict_wrong", "gap", lambda got: got.update(verdict="CLEAN")),
]


@pytest.mark.parametrize(("cause", "case", "spoil"), MISSES, ids=[each[0] for each in MISSES])
def test_a_miss_has_one_cause(
    cause: str, case: str, spoil: Callable[[Row], object], by_case: dict[str, Row]
) -> None:
    answer = deepcopy(by_case[case])
    spoil(answer)
    assert grade_abstract(by_case[case], [answer]).cause == cause


def test_other_spellings_of_the_same_answer_are_right(by_case: dict[str, Row]) -> None:
    key = by_case["recital"]
    answer = deepcopy(key)
    answer["entries"][0].update(grantor=key["entries"][0]["grantor"].upper())
    next(row for row in answer["entries"] if row["interest"] == "1/1")["interest"] = "8/8"
    answer["aliases"][0].reverse()
    assert grade_abstract(key, [answer]).differences == []


def test_a_mistyped_break_still_has_the_right_pair(by_case: dict[str, Row]) -> None:
    answer = deepcopy(by_case["gap"])
    answer["breaks"][0]["break_type"] = "missing_link"
    hits = grade_abstract(by_case["gap"], [answer]).hits
    assert (hits["break_pair"], hits["break_type"], hits["break_invented"]) == (1, 0, 0)


def test_no_answer_stays_in_every_denominator(by_case: dict[str, Row]) -> None:
    key = by_case["gap"]
    grade = grade_abstract(key, [])
    assert grade.cause == "unanswered"
    assert +grade.hits == {"unanswered": 1}
    assert grade.totals == grade_abstract(key, [key]).totals


def test_a_keyed_hold_is_scored_on_the_verdict_alone() -> None:
    key = {"file": "a.txt", "verdict": "HOLD"}
    assert grade_abstract(key, [{"verdict": "HOLD", "chain": ["E9"]}]).cause is None
    cleared = grade_abstract(key, [{"verdict": "CLEAN"}])
    assert (cleared.cause, cleared.hits["hold_cleared"]) == ("verdict_wrong", 1)


def test_the_column_baseline_fails_only_on_sentences(corpus: Path) -> None:
    grades = [grade_abstract(row, fixed_columns(path)) for path, row in load_key(corpus).items()]
    assert {grade.cause for grade in grades} == {None, "alias_missed", "date_unresolved"}
    assert sum(grade.hits["false_broken"] for grade in grades) == 10


def test_the_command(
    corpus: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    key = load_key(corpus)
    answers = [json.dumps(row | {"file": str(path)}) for path, row in key.items()]

    def run(command: list[str], **_: object) -> subprocess.CompletedProcess[bytes]:
        files = map(str, key)
        options = ["--reader", "rules", "--standard", "tc-9", "--json"]
        assert command == [sys.executable, "-m", "titlechain", "examine", *files, *options]
        # Out of order, with a stray line, and without the first file.
        return subprocess.CompletedProcess(command, 2, "\n".join(["?", *answers[:0:-1]]).encode())

    monkeypatch.setattr(subprocess, "run", run)
    assert score.main([str(corpus), "--misses", "--check"]) == 1
    printed = " ".join(capsys.readouterr().out.split())
    assert "tract: all correct 59/60" in printed
    assert "28/28 100.0% false BROKEN, of keyed CLEAN 0/32 0.0% 10/32" in printed
    assert "all correct, by group" in printed
    assert "abstract-01.txt: unanswered" in printed
