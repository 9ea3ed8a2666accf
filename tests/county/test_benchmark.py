"""The benchmark's invented records, its baseline and its arithmetic. Nothing here is timed."""

import json
from collections import Counter
from pathlib import Path

import pytest
from county.exports import examine
from typer.testing import CliRunner

import titlechain
from titlechain.cli.app import app
from titlechain.workbench.benchmark import bare_script, targets
from titlechain.workbench.benchmark.certificates import certificate, long_certificate
from titlechain.workbench.benchmark.county import write_index
from titlechain.workbench.benchmark.timing import Timing, timed


def test_the_baseline_does_the_same_work_except_for_sentences():
    kinds = set()
    for text, verdict in map(certificate, range(40)):
        [ours], bare = titlechain.examine_text(text), bare_script.examine(text)
        assert (ours.verdict, ours.chain) == (verdict, bare["chain"])
        breaks = [(b.break_type, b.from_instrument, b.to_instrument) for b in ours.breaks]
        assert (breaks == [tuple(b.values()) for b in bare["breaks"]]) != ("formerly" in text)
        kinds |= {kind for kind, _, _ in breaks}
    assert len(kinds) == 5


def test_the_other_records_are_as_they_were_built():
    [long] = titlechain.examine_text(long_certificate(25))
    assert (long.verdict, len(long.entries)) == ("CLEAN", 25)
    built = write_index(Path("index.csv"), 160)
    assert Counter(one.verdict for one in titlechain.examine("index.csv")) == built


def test_every_target_is_reported(monkeypatch):
    def untimed(arguments):
        if "examine" not in arguments:
            return Timing(1.0, 1.0, 10**8, "")
        summary = examine(*arguments[3:5]).stderr
        return Timing(2.0 if "--workers" in arguments else 4.0, 4.0, 10**9, summary)

    monkeypatch.setattr(targets, "timed", untimed)
    monkeypatch.setattr(targets, "QUICK", targets.Scale(3, 16, 3, 1))
    lines = CliRunner().invoke(app, ["benchmark", "--quick", "--json"]).stdout.splitlines()
    assert {one["name"]: (one["value"], one["met"]) for one in map(json.loads, lines)} == {
        "cold_start": (4, False),
        "certificates": (4, False),
        "workers_certificates": (2, True),
        "entries": (1, True),
        "workers_index": (2, True),
        "rows": (1, True),
        "memory": (1, True),
    }


def test_a_command_that_fails_is_not_a_timing():
    with pytest.raises(titlechain.TitlechainError, match="ended with code 3"):
        timed(["-c", "raise SystemExit(3)"])
