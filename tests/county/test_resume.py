"""A killed run goes on, and its output is that of a run never killed."""

import json
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from county.exports import examine, flat, save
from county.test_workers import mixed_folder

from titlechain.workbench.batch import indexes
from titlechain.workbench.batch.journal import Journal
from titlechain.workbench.batch.settings import Settings

# Saves after every step, and dies as a kill does, with half a line written, in the given step.
KILLED = """
import os, sys
from titlechain.cli.app import main
from titlechain.workbench.batch import journal

journal._SECONDS_BETWEEN_SAVES = -1
add, left = journal.Journal.add, iter(range(int(sys.argv.pop()) - 1, -1, -1))

def add_or_die(self, *step):
    if not next(left):
        with open("work/tracts.jsonl", "ab") as tracts:
            tracts.write(b'{"half a line')
        os._exit(9)
    add(self, *step)

journal.Journal.add = add_or_die
main()
"""


def count_parcels(monkeypatch):
    examined, read_parcel = [], indexes.read_parcel
    monkeypatch.setattr(indexes, "read_parcel", lambda *a: examined.append(1) or read_parcel(*a))
    return examined


def test_nothing_is_lost_or_repeated(monkeypatch):
    words = [mixed_folder(), "--json", "--table", "t.csv"]
    whole = examine(*words)
    tables = {path: path.read_bytes() for path in Path().glob("t*.csv")}
    words += ["--resume", "work"]
    # First between the two deeds of the stack, and then five parcels into an index.
    for step in (13, 8):
        command = [sys.executable, "-c", KILLED, "examine", *words, str(step)]
        assert subprocess.run(command, capture_output=True, check=False).returncode == 9
    examined = count_parcels(monkeypatch)
    resumed = examine(*words)
    assert (resumed.stdout, resumed.exit_code) == (whole.stdout, whole.exit_code)
    assert resumed.stderr.splitlines()[-8:] == whole.stderr.splitlines()[-8:]
    assert Path("work/tracts.jsonl").read_text(encoding="utf-8") == whole.stdout
    assert {path: path.read_bytes() for path in tables} == tables
    assert len(examined) == 28 - 5


def test_a_finished_run_is_shown_again_in_any_form_without_examining(monkeypatch):
    save("county/index.csv", flat())
    shown = examine("county", "--full", "--report", "first.html").stdout
    examine("county", "--json", "--resume", "county/work")
    examined = count_parcels(monkeypatch)
    again = examine("county", "--full", "--report", "again.html", "--resume", "county/work")
    assert (again.stdout, examined) == (shown, [])
    assert Path("again.html").read_bytes() == Path("first.html").read_bytes()


def change_the_format():
    state = json.loads(Path("work/state.json").read_text())
    Path("work/state.json").write_text(json.dumps(state | {"format": 2}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: save("in/a.csv", flat(2)[:-1]) and (), "a.csv has changed since"),
        (lambda: save("in/b.csv", flat(1)) and (), "b.csv was added since"),
        (lambda: ("--standard", "tc-9"), "--standard has changed"),
        (lambda: ("--as-of", "1980-01-01"), "--as-of has changed"),
        (lambda: ("--map", "Inst No=ignored"), "--map has changed"),
        (lambda: save("work/tracts.jsonl", "{}\n") and (), "tracts.jsonl was changed or cut"),
        (lambda: save("work/state.json", "{") and (), "state.json is damaged"),
        (lambda: change_the_format() or (), "saved in format 2"),
    ],
)
def test_a_change_is_refused(change, cause):
    save("in/a.csv", flat(1))
    assert examine("in", "--json", "--resume", "work").exit_code == 0
    result = examine("in", "--json", "--resume", "work", *change())
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


def test_a_folder_of_other_files_is_left_alone():
    save("work/tracts.jsonl", "mine")
    result = examine(save("a.csv", flat(1)), "--resume", "work")
    assert (result.exit_code, Path("work/tracts.jsonl").read_text()) == (2, "mine")


def test_two_runs_cannot_share_a_folder():
    files = [Path(save("a.csv", flat(1)))]
    with closing(Journal(Path("work"), files, Settings(None, None, {}, date.today()))):
        assert "another run is using" in examine("a.csv", "--resume", "work").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_unicode_can_be_saved():
    result = examine(save("a\udcff.csv", flat(1)), "--json", "--resume", "work")
    assert json.loads(result.stdout)["file"] == "a?.csv"
