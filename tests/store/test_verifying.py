import hashlib
import json
import sqlite3
from contextlib import closing

import pytest
from titles.jobs import FIRST, JOIN, MARRIED


@pytest.fixture(autouse=True)
def four_records(job):
    job.add(FIRST, MARRIED)
    job.decide(JOIN)
    job.decide("correct E1 executed 1950-05-04")


def edit(path, script):
    with closing(sqlite3.connect(path)) as database:
        triggers = database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        database.executescript("".join(f"DROP TRIGGER {name};" for (name,) in triggers) + script)


def test_the_log_is_plain_text_that_anyone_can_check_as_documented(job):
    with closing(sqlite3.connect(job.path)) as database:
        rows = database.execute("SELECT number, event, previous, hash FROM log").fetchall()
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            database.execute("DELETE FROM log")
    head = "0" * 64
    for number, event, previous, stored in rows:
        assert previous == head
        head = hashlib.sha256(f"{number}\n{previous}\n{event}".encode()).hexdigest()
        assert stored == head
    assert json.loads(rows[2][1])["summary"] == "Mary Holt and Mary Vance are one party."
    assert job.run("verify job.title").split()[-1] == head == job.result.head_hash


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("UPDATE log SET event = replace(event, 'Seen', 'Told')", "record 3: its text"),
        ("UPDATE log SET hash = previous WHERE number = 2", "record 2: its text"),
        ("UPDATE log SET previous = hash WHERE number = 4", "record 4: it does not follow"),
        ("UPDATE log SET event = x'ff' WHERE number = 1", "record 1: its text"),
        ("DELETE FROM log WHERE number = 3", "record 3: it is missing"),
        ("DELETE FROM log WHERE number = 4", "record 4: it is missing from the end"),
        ("UPDATE readings SET content = replace(content, 'Vance', 'Holt')", "reading of runsheet"),
        ("DROP TABLE readings", "damaged"),
    ],
)
def test_a_changed_file_fails_and_is_neither_examined_nor_written(job, script, named):
    edit(job.path, script)
    assert named in job.run("verify job.title", exits=1)
    assert named in job.run("examine job.title", exits=2)
    assert named in job.refused("exclude E1")


def test_changed_source_bytes_are_found(job):
    job.path.write_bytes(
        job.path.read_bytes().replace(b"Nora Vane,Mary Holt,\n", b"Nora Vane,Mary Bolt,\n")
    )
    assert "record 1: the stored copy of runsheet.csv" in job.run("verify job.title", exits=1)


def test_a_careful_cut_is_found_by_the_hash_on_a_report(job):
    reported = job.result.head_hash
    assert "record 4, with 0 records after" in job.run(f"verify job.title --head {reported[:12]}")
    edit(job.path, "DELETE FROM log WHERE number = 4; UPDATE sqlite_sequence SET seq = 3")
    assert reported not in job.run("verify job.title")
    assert "cut off" in job.run(f"verify job.title --head {reported}", exits=1)


def test_a_truncated_file_fails_and_another_kind_of_file_is_an_error(job):
    job.path.write_bytes(job.path.read_bytes()[:9000])
    assert "damaged" in job.run("verify job.title", exits=1)
    job.path.write_bytes(b"")
    assert "empty" in job.run("verify job.title", exits=1)
    assert "not a title file" in job.run("verify runsheet.csv", exits=2)
    assert "no such file" in job.run("verify absent.title", exits=2)
    assert not (job.folder / "absent.title").exists()
