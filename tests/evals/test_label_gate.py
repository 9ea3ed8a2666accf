import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

from evals import label_gate
from evals.keys import Row

SPOILED: list[tuple[str, str, Callable[[Row], object]]] = [
    ("date_never_stated", "plain", lambda row: row["entries"][0].update(executed_on="1901-01-01")),
    ("alias_not_on_page", "plain", lambda row: row["aliases"].append(["Ann Noone", "Ann Nobody"])),
    ("wrong_break_type", "gap", lambda row: row["breaks"][0].update(break_type="missing_link")),
    ("wrong_order", "plain", lambda row: row["chain"].reverse()),
    ("wrong_verdict", "junior", lambda row: row.update(verdict="CLEAN")),
    ("wrong_aliases", "recital", lambda row: row["aliases"].clear()),
    ("wrong_breaks", "overlap", lambda row: row["breaks"].clear()),
    ("wrong_links", "plain", lambda row: row["chain"].pop()),
    ("wrong_entries", "noise", lambda row: row["entries"].pop()),
    ("wrong_interest", "plain", lambda row: row["entries"][0].update(interest="1/7")),
    ("name_not_on_page", "plain", lambda row: row.update(current_holder="Ann Nobody")),
    ("malformed_row", "plain", lambda row: row.pop("chain")),
]


@pytest.mark.parametrize(("charge", "case", "spoil"), SPOILED, ids=[each[0] for each in SPOILED])
def test_a_wrong_key_is_convicted_by_name(
    charge: str,
    case: str,
    spoil: Callable[[Row], object],
    corpus: Path,
    by_case: dict[str, Row],
    tmp_path: Path,
    capsys: pytest.CaptureFixture[str],
) -> None:
    row = by_case[case]
    spoil(row)
    (tmp_path / row["file"]).write_bytes((corpus / row["file"]).read_bytes())
    (tmp_path / "key.jsonl").write_text(json.dumps(row))
    assert label_gate.main([str(tmp_path)]) == 1
    assert f"{row['file']}: {charge}: " in capsys.readouterr().out


def test_another_layout_is_still_checked(corpus: Path, by_case: dict[str, Row]) -> None:
    row = by_case["gap"]
    text = (corpus / row["file"]).read_text().replace("ENTRY E", "Item ")
    assert label_gate.convictions(row, text) == []
    row["verdict"] = "CLEAN"
    assert label_gate.convictions(row, text) == ["wrong_verdict: keyed 'CLEAN', found 'BROKEN'"]


@pytest.mark.parametrize("key", ["", "not json", '{"file": "a.txt"}'])
def test_an_unusable_key_is_a_wrong_call(tmp_path: Path, key: str) -> None:
    (tmp_path / "key.jsonl").write_text(key)
    with pytest.raises(SystemExit, match="2"):
        label_gate.main([str(tmp_path)])


@pytest.mark.parametrize(
    ("module", "forbidden"),
    [
        ("evals.label_gate", ("titlechain", "evals.corpus", "evals.generate")),
        ("evals.generate", ("titlechain", "evals.reference")),
    ],
)
def test_gate_and_generator_are_independent(module: str, forbidden: tuple[str, ...]) -> None:
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"],
        cwd=Path(label_gate.__file__).parents[1],
        text=True,
    )
    assert [name for name in loaded.split() if name.startswith(forbidden)] == []
