import json
from pathlib import Path

import pytest

from evals import product, score_ownership
from evals.keys import Row
from evals.scoring.ownership import grade_ownership

OPAL = {"surface": {"Opal Renfro": "1"}, "minerals": {"Opal Renfro": "1"}}
RUFUS = {"surface": {"Rufus Quarles": "1"}, "minerals": {"Rufus Quarles": "1"}}


def tract(*owners: tuple[str, str, str | None], verdict: str = "CLEAN", **more: object) -> Row:
    rows = [dict(zip(("party", "estate", "interest"), row, strict=True)) for row in owners]
    return {"verdict": verdict, "owners": rows, **more}


def outcome(tracts: list[Row], **key: object) -> str:
    return grade_ownership({"verdict": "CLEAN", **key}, tracts)[0]


def test_fee_is_both_estates_and_a_partys_rows_are_summed() -> None:
    answer = tract(
        ("Opal Renfro", "fee", "1/3"),
        ("RENFRO, OPAL", "surface", "2/3"),
        ("Opal Renfro", "minerals", "4/6"),
        ("Rufus Quarles", "royalty", "1/16"),
    )
    assert outcome([answer], owners=[OPAL]) == "matched"


def test_tracts_match_in_any_order_and_all_are_needed() -> None:
    tracts = [tract(("Rufus Quarles", "fee", "1/1")), tract(("Opal Renfro", "fee", "1/1"))]
    assert outcome(tracts, owners=[OPAL, RUFUS]) == "matched"
    assert outcome(tracts[:1], owners=[OPAL, RUFUS]) == "wrong and CLEAN"


def test_an_unreadable_share_is_not_zero() -> None:
    answer = tract(("Opal Renfro", "fee", "1/1"), ("Rufus Quarles", "fee", None))
    assert outcome([answer], owners=[OPAL]) == "wrong and CLEAN"


def test_failures_are_told_apart() -> None:
    assert outcome([tract(), tract(verdict="HOLD")]) == "held"
    assert outcome([tract(verdict="BROKEN")]) == "wrong, not CLEAN"
    assert outcome([tract()], verdict="HOLD") == "wrong and CLEAN"
    assert outcome([tract(verdict="HOLD")], verdict="HOLD") == "matched"
    assert outcome([]) == "unanswered"


@pytest.mark.parametrize(
    ("field", "right", "wrong"),
    [
        ("breaks", ["grantor_gap"], []),
        ("findings", ["duhig"], ["duhig", "fiduciary"]),
        ("open", ["E1"], []),
        ("revenue", {"Opal Renfro": "3/16"}, {"Opal Renfro": "1/8"}),
    ],
)
def test_keyed_extras(field: str, right: object, wrong: object) -> None:
    answer = tract(
        breaks=[{"break_type": "grantor_gap", "from_instrument": None, "to_instrument": "E5"}],
        findings=[{"code": "duhig"}, {"code": "open_lien"}],
        encumbrances=[
            {"entry": "E1", "kind": "mortgage", "status": "open"},
            {"entry": "E2", "kind": "mortgage", "status": "released"},
            {"entry": "E3", "kind": "lease", "status": "open"},
            {"entry": "E4", "kind": "easement", "status": "open"},
        ],
        revenue=[{"party": "Opal Renfro", "interest": share} for share in ("1/8", "1/16")],
    )
    assert outcome([answer], **{field: right}) == "matched"
    assert outcome([answer], **{field: wrong}) == "wrong and CLEAN"


def test_the_command(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    row = {"file": "farm.csv", "verdict": "CLEAN", "owners": [OPAL]}
    (tmp_path / "key.jsonl").write_text(json.dumps(row))
    answer = [tract(("Opal Renfro", "fee", "1/2"))]
    monkeypatch.setattr(product, "examine", lambda paths: dict.fromkeys(paths, answer))
    assert score_ownership.main([str(tmp_path), "--misses"]) == 0
    assert "farm.csv: wrong and CLEAN\n    owners: want" in capsys.readouterr().out
