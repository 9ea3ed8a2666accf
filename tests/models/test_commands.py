import json

import pytest
from fastapi.testclient import TestClient
from models.replies import BROKEN, CLEAN, ONE, STRANGER, TWO, reply
from playwright.sync_api import expect

from evals.browser import launched, running_board
from evals.generate import write_corpus
from evals.models.__main__ import main
from titlechain.board.application import application
from titlechain.board.desk import Desk
from titlechain.board.jobs import Jobs

PAGE = "A Short History\n\nof the mill and those who ran it, told at some length.\nIt goes on.\n"


def json_in(printed):
    return json.loads(next(line for line in printed.splitlines() if line.startswith("{")))


def test_nothing_is_sent_unless_a_model_is_asked_for_and_then_the_tool_says_where(serve, job):
    server = serve(reply(ONE, TWO))
    job.add_file("a.csv", BROKEN)
    job.run("examine a.csv job.title")
    job.run("headings a.csv")
    assert server.requests == []
    printed = " ".join(job.run("examine a.csv --reader model").split())
    assert f"to scripted at {server.url} (on this machine)" in printed
    assert "Verdict BROKEN CLEAN BROKEN" in printed
    assert "E2 Grantor Mary Vance Mary Holt Mary Vance Not found" in printed
    assert "1 call, 0 replayed free; 1,000 tokens in (400 cached) and 200 out" in printed


def test_settings_come_from_a_dot_env_file_but_the_environment_wins(serve, job, monkeypatch):
    server = serve(reply(ONE, TWO))
    monkeypatch.delenv("TITLECHAIN_BASE_URL")
    (job.folder / ".env").write_text(
        f'TITLECHAIN_BASE_URL="{server.url}/v1"\nTITLECHAIN_MODEL=other\n'
    )
    (job.folder / "a.csv").write_text(CLEAN)
    job.run("examine a.csv --reader model --check")
    assert server.requests[0].body["model"] == "scripted"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MODEL", ""),
        ("BASE_URL", ""),
        ("BASE_URL", "file:///a"),
        ("BASE_URL", "http://me:secret@127.0.0.1"),
        ("PROVIDER", "other"),
        ("MAX_CALLS_PER_DAY", "many"),
        ("MAX_CALLS_PER_DAY", "-1"),
        ("RATE_CARD", "cheap"),
        ("API_KEY", "secret\u2026"),
    ],
)
def test_a_wrong_setting_is_named_before_anything_is_sent(serve, job, name, value):
    server = serve(reply(), **{name: value})
    (job.folder / "a.csv").write_text(CLEAN)
    printed = job.run("examine a.csv --reader auto", exits=2)
    assert (f"TITLECHAIN_{name}:" in printed, "secret" in printed, server.requests) == (
        True,
        False,
        [],
    )


def test_a_file_that_neither_reads_is_an_error_that_gives_both_causes(serve, job):
    serve("No.")
    (job.folder / "note.txt").write_text("Call the clerk.")
    printed = job.run("examine note.txt --reader auto", exits=2)
    assert ("no entries were found" in printed, "not the JSON asked for" in printed) == (True, True)


def test_for_a_title_file_a_model_is_only_a_second_opinion(serve, job):
    serve(reply(ONE, STRANGER))
    job.add_file("a.csv", CLEAN)
    before = job.path.read_bytes()
    result = json_in(job.run("examine job.title --reader model --json"))
    assert (result["verdict"], result["model"]["advisory"], job.path.read_bytes()) == (
        "CLEAN",
        True,
        before,
    )
    assert [row["entry"] for row in result["model"]["rows"] if row["outcome"] == "not found"] == [
        "E2"
    ]


def test_the_board_sends_only_when_its_button_is_pressed(serve, job):
    server = serve(reply(ONE, TWO))
    job.add_file("a.csv", BROKEN)
    with running_board(job.folder, "job.title", "--reader", "model") as url, launched() as browser:
        page = browser.new_page()
        page.goto(url)
        page.get_by_role("link", name="Model").click()
        expect(page.locator(".card")).to_contain_text(server.url, timeout=60_000)
        assert server.requests == []
        page.get_by_role("button", name="Ask the model").click()
        row = page.locator(".model tr.attention td")
        expected = ["E2", "Grantor", "Mary Vance", "Mary Holt", "Mary Vance", "Not found"]
        expect(row).to_have_text(expected, timeout=60_000)


def test_a_board_started_without_a_reader_calls_no_model(serve, job):
    server, desk = serve(reply()), Desk(job.folder)
    job.add_file("a.csv", BROKEN)
    desk.open(job.path)
    api = TestClient(application(desk, Jobs(), "", "127.0.0.1", None), "http://127.0.0.1")
    assert (api.post("/api/files/job.title/records/1/model").status_code, server.requests) == (
        404,
        [],
    )


@pytest.mark.parametrize(
    ("title_lines", "found"),
    [
        (["L1"], ("A Short History", None)),
        (["L1", "L4"], "TITLE_"),
        (["A Title Of My Own"], "TITLE_MISSING"),
    ],
)
def test_heading_roles_are_proposed_by_line_id_and_validated(serve, job, title_lines, found):
    roles = [{"role": "BODY", "lines": ["L3"]}, {"role": "KING", "lines": ["L4"]}]
    serve({"units": [{"lines": ["L1-L4"], "title_lines": title_lines}], "roles": roles})
    (job.folder / "page.txt").write_text(PAGE)
    result = json_in(job.run("headings page.txt --json --reader model"))
    [unit] = result["units"]
    if isinstance(found, str):
        assert (unit["hold"].startswith(found), result["toc"]) == (True, [])
    else:
        assert (unit["title"], unit["hold"]) == found
    assert [line["role"] for line in result["lines"][1:]] == ["BODY", "HOLD"]


def test_runs_are_recorded_with_their_probes_and_compared_only_on_the_same_data(job, capsys):
    write_corpus(job.folder / "corpus")
    main(["run", "corpus", "a.json", "--scripted", "--limit", "12", "--probes", "1"])
    run = json.loads((job.folder / "a.json").read_text())
    assert [run["arms"][arm]["tract"] for arm in ("rules", "raw", "rechecked")] == [[12, 12]] * 3
    assert list(run["probes"].values()) == [{"tried": 1, "raw": 1, "rechecked": 0}] * 4
    assert main(["compare", "a.json", "a.json"]) == 0
    (job.folder / "b.json").write_text(json.dumps(run | {"data": "other"}))
    with pytest.raises(SystemExit):
        main(["compare", "a.json", "b.json"])
    assert "differ in their data" in capsys.readouterr().err
