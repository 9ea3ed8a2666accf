"""Each fixture was written by the first release of its format, and must never be written again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from titlechain.record.decisions import Choice
from titlechain.store import schema
from titlechain.store.events import Answered, Decided, Event
from titlechain.store.title_file import to_read
from titlechain.workbench.answers.proving import recorded_proof

HEAD = "de13c9154e3e41d43494fd6de3b4a36b1457c26e8aedad27df0128c10e4d5d7b"
HEAD_2 = "5d5ead64515efe29bc21c9ff44c35a2f92228d397fac44e34607fa8d42f47d33"
OUTCOMES = [
    (
        "CLEAN",
        ["E1", "E2", "E3", "E6", "E7", "E8", "D14", "E9", "E10"],
        [
            "Mary Vance 1/2 minerals",
            "Vic Stone 1/2 surface",
            "Xan Yule 1/2 minerals",
            "Xan Yule 1/2 surface",
        ],
    ),
    (
        "CLEAN",
        ["E1", "E2"],
        ["Dora Wimble 1 surface", "Dora Wimble 3/4 minerals", "Enos Tark 1/4 minerals"],
    ),
    (
        "HOLD",
        ["E1", "E2", "E3", "E5"],
        [
            "Marisol Vantongeren 1 surface",
            "Marisol Vantongeren 1/2 minerals",
            "Orrin T. Hobb 1/2 minerals",
        ],
    ),
]


@pytest.fixture(autouse=True)
def format_1(job):
    shutil.copyfile(Path(__file__).with_name("format-1.title"), job.path)


def version(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def outcomes(job):
    return [
        (one.verdict, one.chain, sorted(f"{o.party} {o.interest} {o.estate}" for o in one.owners))
        for one in job.results
    ]


def test_format_1_opens_whole_and_is_not_changed_by_reading(job):
    before = job.path.read_bytes()
    assert outcomes(job) == OUTCOMES
    assert all(decision.applied for result in job.results for decision in result.decisions)
    assert job.run("verify job.title").split()[-1] == HEAD
    assert job.path.read_bytes() == before


def test_the_fixtures_have_every_kind_of_event_and_decision(job):
    events = []
    for fixture in sorted(Path(__file__).parent.glob("format-*.title")):
        shutil.copyfile(fixture, job.path)
        with to_read(job.path) as file:
            events += [logged.event for logged in file.log]
    assert set(map(type, events)) == set(get_args(Event))
    choices = {type(event.choice) for event in events if isinstance(event, Decided)}
    assert choices == set(get_args(Choice))


def test_the_first_answer_upgrades_format_1_and_keeps_its_hashes(job):
    job.run("ask 'Who owns the surface?' job.title --no-record")
    assert version(job.path) == 1
    job.run("ask 'Who owns the surface?' job.title")
    assert (version(job.path), outcomes(job)) == (2, OUTCOMES)
    assert "with 1 record after it" in job.run(f"verify job.title --head {HEAD}")


def test_format_2_opens_whole_with_its_answers(job):
    shutil.copyfile(Path(__file__).with_name("format-2.title"), job.path)
    assert (version(job.path), job.owners) == (2, "Ida Pell 1 fee")
    assert job.run("verify job.title").split()[-1] == HEAD_2
    with to_read(job.path) as file:
        answers = [row.event.answer for row in file.log if isinstance(row.event, Answered)]
    assert [one.label for one in answers] == ["grounded", "ungrounded", "no_answer"]
    Path("a.proof").write_bytes(recorded_proof(job.path, answers[0].key))
    assert "in the hash chain" in job.run("verify a.proof job.title")


def test_format_2_opens_whole_with_an_audits_decisions(job):
    shutil.copyfile(Path(__file__).with_name("format-2-audit.title"), job.path)
    assert (version(job.path), job.owners) == (2, "Ida Pell 1 fee")
    [finding] = json.loads(job.run("audit job.title --json"))["findings"]
    assert "$4,000" in finding["canonical"]


def test_a_later_release_reads_it_untouched_and_upgrades_it_on_writing(job, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, ("CREATE TABLE later (note TEXT)",)])
    before = job.path.read_bytes()
    assert (outcomes(job), job.path.read_bytes()) == (OUTCOMES, before)
    job.refused("withdraw D99")
    job.decide("correct header county Larkspur --tract runsheet.csv")
    assert version(job.path) == len(schema.STEPS)
    job.run(f"verify job.title --head {HEAD}")


@pytest.mark.parametrize(
    "command",
    [
        "examine job.title",
        "headings job.title",
        "verify job.title",
        "log job.title",
        "ask Who job.title",
        "add job.title --reread",
        "add job.title job.title",
        "decide job.title exclude E1 --reason Stray",
        "board job.title --port 0",
    ],
)
def test_a_newer_format_is_refused_untouched(job, command):
    with closing(sqlite3.connect(job.path)) as database:
        database.execute(f"PRAGMA user_version = {len(schema.STEPS) + 1}")
    before = job.path.read_bytes()
    assert "from a newer titlechain" in job.run(command, exits=2)
    assert (job.path.read_bytes(), list(job.folder.iterdir())) == (before, [job.path])
