import tomllib
from pathlib import Path

import pytest
from instruments.deeds import LAND, deed, owners

import titlechain

CASES = tomllib.loads(Path(__file__).with_name("clauses.toml").read_text(encoding="utf-8"))["case"]


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: (case.get("terms") or case["granted"])[:50]
)
def test_a_clause_is_applied_or_held(case):
    text = deed(
        "Nora Vane",
        "Theo Ames",
        1950,
        granted=case.get("granted", LAND),
        terms=case.get("terms", ""),
    )
    results = titlechain.examine_text(text)
    outcomes = [(result.verdict, owners(result)) for result in results]
    if "owners" in case:
        assert outcomes == [("CLEAN", case["owners"])]
    elif "held" in case:
        assert results[0].verdict == "HOLD"
    else:
        assert outcomes != [("CLEAN", case["not_owners"])]
