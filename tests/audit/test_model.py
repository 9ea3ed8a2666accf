"""A model only proposes: its candidates pass the gate and a second reading."""

import json

import pytest
from audit.papers import audited, quotes, write
from models.conftest import serve, waits  # noqa: F401

from evals.models.scripted_server import Reply

TEXT = """# Memo

Nobody will ever have to drive to the depot.

Drivers fetch each crate themselves.

Revenue in 2023 was $4 million.

Revenue in 2024 was $5 million.

The royalty is 3/16.

Owners get 18.75% of the oil.
"""
AGREES = json.dumps({"same_thing": True, "contradict": True})


def proposal(check, *sides):
    sides = [{"id": name, "quote": quote} for name, quote in sides]
    return json.dumps({"conflicts": [{"check": check, "subject": "the point", "sides": sides}]})


FRAMED = proposal("framing", ("S2", "drive to the depot"), ("S3", "fetch each crate"))


def run(job):
    shown = job.run(f"audit {write(job, {'memo.md': TEXT})} --reader model --json")
    return json.loads(next(line for line in shown.splitlines() if line.startswith("{")))


def test_a_confirmed_candidate_is_quoted_from_the_source(job, serve):  # noqa: F811
    serve(FRAMED, AGREES)
    [found] = run(job)["findings"]
    assert (found["found_by"], found["canonical"]) == ("model", "UNRESOLVED")
    assert quotes(found) == [
        "Nobody will ever have to drive to the depot.",
        "Drivers fetch each crate themselves.",
    ]


@pytest.mark.parametrize(
    ("replies", "why"),
    [
        ([FRAMED, json.dumps({"same_thing": False, "contradict": True})], "a second reading"),
        ([FRAMED.replace("fetch each", "never fetch a"), AGREES], "not in the source"),
        (
            [proposal("value_group", ("S4", "$4 million"), ("S5", "$5 million")), AGREES],
            "differ in when",
        ),
        ([proposal("value_group", ("S6", "3/16"), ("S7", "18.75%")), AGREES], "one value"),
        ([proposal("verdict", ("S2", "depot")), AGREES], "malformed"),
    ],
)
def test_the_gate_drops_a_candidate(job, serve, replies, why):  # noqa: F811
    serve(*replies)
    result = run(job)
    [dropped] = result["dropped"]
    assert result["findings"] == [] and why in dropped["why"]


def test_a_failed_model_is_reported_as_not_checked(job, serve):  # noqa: F811
    serve(Reply("", status=401))
    assert any("The model did not read part 1" in note for note in run(job)["not_checked"])


def test_nothing_is_sent_unless_a_model_is_asked_for(job, serve):  # noqa: F811
    server = serve(FRAMED, AGREES)
    assert audited(job, {"memo.md": TEXT})["findings"] == []
    assert server.requests == []
