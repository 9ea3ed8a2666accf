"""Nothing that was acknowledged is lost, and nothing half-written is kept."""

import subprocess
import sys

import pytest
from titles.jobs import FIRST, JOIN, MARRIED, SECOND, runsheet

from titlechain.store import database

# Dies with its changes already spilled into the file, and the commit still to come.
DIES_WHILE_WRITING = """
import os
from pathlib import Path
from titlechain.store.title_file import to_write
with to_write(Path("job.title")) as file:
    file.append(file.log[-1].event)
    file.keep_source(os.urandom(8_000_000))
    os._exit(9)
"""
DECIDES_OFTEN = """
import sys
from pathlib import Path
from titlechain.record.decisions import Correct
from titlechain.workbench.titles.deciding import Where, decide
from titlechain.workbench.titles.title import Title
title = Title(Path("job.title"))
for n in range(int(sys.argv[2])):
    choice = Correct(sys.argv[1], "reference", f"Book 9{sys.argv[1][1]}, Page {n + 1}")
    print(decide(title, choice, "Examiner", "Again", Where()).head, flush=True)
"""


@pytest.fixture(autouse=True)
def decided(job):
    job.add(FIRST, MARRIED)
    job.decide(JOIN)


def deciding(entry, times):
    command = [sys.executable, "-c", DECIDES_OFTEN, entry, str(times)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_a_writer_that_dies_before_its_commit_leaves_the_file_as_it_was(job):
    head, size = job.result.head_hash, job.path.stat().st_size
    assert subprocess.run([sys.executable, "-c", DIES_WHILE_WRITING]).returncode == 9
    assert job.path.stat().st_size > size
    assert (job.result.head_hash, job.result.verdict) == (head, "CLEAN")
    job.run("verify job.title")


def test_a_killed_writer_loses_nothing_that_it_acknowledged(job):
    with deciding("E1", 10_000) as writer:
        acknowledged = [writer.stdout.readline() for _ in range(5)]
        writer.kill()
        acknowledged += writer.stdout.readlines()
    job.run(f"verify job.title --head {acknowledged[-1]}")
    job.decide("exclude E1")


def test_two_writers_at_once_both_get_in(job):
    with deciding("E1", 15) as one, deciding("E2", 15) as other:
        heads = one.stdout.readlines() + other.stdout.readlines()
    log = job.run("log job.title --json")
    assert len(set(heads)) == 30
    assert all(head.strip() in log for head in heads)
    assert "33 records" in job.run("verify job.title")


def test_a_full_disk_is_a_clear_error_and_changes_nothing(job, monkeypatch):
    connect, before = database._connect, job.path.read_bytes()

    def with_no_room(path, mode):
        connection = connect(path, mode)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
        return connection

    monkeypatch.setattr(database, "_connect", with_no_room)
    long = runsheet(SECOND + "Of record. " * 1500)
    assert "the disk is full. Nothing was changed" in job.add_file("more.csv", long, exits=2)
    assert job.path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_write_that_the_system_refuses_changes_nothing(job):
    import resource

    before = job.path.read_bytes()
    (job.folder / "more.csv").write_text(runsheet(SECOND + "Of record. " * 1500), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "titlechain", "add", "job.title", "more.csv"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before),) * 2),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, "Nothing was changed" in done.stderr) == (2, "", True)
    job.run("verify job.title")
    assert job.path.read_bytes() == before
