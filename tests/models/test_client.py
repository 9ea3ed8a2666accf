import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from models.replies import BROKEN, CLEAN, KEY, ONE, STRANGER, TWO, examine, outcome, reply

from evals.models.scripted_server import Reply
from titlechain.workbench.models import consulting

HONEST = reply(ONE, TWO)
PROVIDERS = ("openai-compatible", "anthropic")
FAILURES = {
    "prose": Reply("The title is CLEAN."),
    "null": Reply("null"),
    "no entries": Reply({"verdict": "CLEAN", "entries": None}),
    "cut short": Reply('{"entries": [', cut_short=True),
    "cut short but whole": Reply(HONEST, cut_short=True),
    "nested": Reply("{" + '"a":{' * 5000 + "}" * 5001),
    "empty body": Reply(body=b""),
    "binary": Reply(body=bytes(range(256))),
    "wrong types": Reply(
        body=b'{"choices":[{"message":7}],"content":"x","usage":{"input_tokens":"9"}}'
    ),
    "huge": Reply(body=b" " * 9 * 2**20),
    "dropped": Reply(body=b"{", headers={"content-length": "999"}),
    "400": Reply(body=b"{}", status=400),
    "429": Reply(body=b"{}", status=429),
    "500": Reply(body=b"<html>", status=500),
    "redirect": Reply(body=b"", status=307, headers={"location": "/elsewhere"}),
    "hang": Reply(hangs=True),
}


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("failure", FAILURES)
def test_no_failure_loses_the_tract_or_makes_it_clean(serve, provider, failure):
    serve(FAILURES[failure], PROVIDER=provider, TIMEOUT="0.2" if failure == "hang" else "60")
    assert outcome(examine(CLEAN)) == ("HOLD", ["model_failed"])
    assert outcome(examine(BROKEN)) == ("BROKEN", ["model_failed"])


def test_each_format_is_sent_as_documented_and_its_tokens_are_priced(serve):
    for provider in PROVIDERS:
        server = serve(HONEST, PROVIDER=provider, RATE_CARD="input=3,output=15,cached=0.5")
        usage = examine(CLEAN).model.usage
        assert (usage.input_tokens, usage.cached_tokens, usage.cost) == (1000, 400, "0.005000")
        [request] = server.requests
        assert f"L3: {CLEAN.splitlines()[2]}" in request.text
        if provider == "anthropic":
            assert (request.path, request.headers["x-api-key"]) == ("/v1/messages", KEY)
            assert request.headers["anthropic-version"] == "2023-06-01"
            system, form = request.body["system"], request.body["output_config"]["format"]
        else:
            assert request.path == "/v1/chat/completions"
            assert request.headers["authorization"] == f"Bearer {KEY}"
            system = request.body["messages"][0]["content"]
            form = request.body["response_format"]["json_schema"]
        assert ("practice standard" in system, form["schema"]["additionalProperties"]) == (
            True,
            False,
        )


@pytest.mark.parametrize(
    ("status", "headers", "paused"),
    [
        (429, {"retry-after": "7"}, [7, 7, 7]),
        (503, {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, [0, 0, 0]),
        (500, {"retry-after": "soon"}, [0.5, 1, 2]),
        (429, {"retry-after": "3600"}, []),
        (400, {}, []),
        (401, {}, []),
    ],
)
def test_retries_are_bounded_and_honour_retry_after(serve, waits, status, headers, paused):
    server = serve(Reply(body=b"{}", status=status, headers=headers))
    examine(CLEAN)
    assert (waits, len(server.requests)) == (paused, len(paused) + 1)


def test_a_run_replays_free_until_its_source_model_or_rulebook_changes(serve, job, monkeypatch):
    server = serve(Reply(body=b"{}", status=529), HONEST)
    assert (examine(CLEAN).model.usage.calls, outcome(examine(CLEAN))) == (2, ("CLEAN", []))
    assert (examine(CLEAN).model.usage.replayed, len(server.requests)) == (1, 2)
    (job.folder / "a.csv").write_text(CLEAN, encoding="utf-8")
    (job.folder / "firm.toml").write_text('extends = "practice"\n[rules]\nduhig = false\n')
    job.run("examine a.csv --reader model --standard firm.toml")
    examine(BROKEN)
    monkeypatch.setenv("TITLECHAIN_MODEL", "another")
    examine(CLEAN)
    assert len(server.requests) == 5


def test_a_reply_is_saved_before_it_is_used_and_garbage_is_not_replayed(serve, job, monkeypatch):
    server = serve("garbage", HONEST)
    examine(CLEAN)
    with monkeypatch.context() as patch:
        patch.setattr(consulting.Recheck, "check", lambda *_: 1 / 0)
        assert outcome(examine(CLEAN)) == ("HOLD", ["model_failed"])
    assert (outcome(examine(CLEAN)), len(server.requests)) == (("CLEAN", []), 2)
    assert "garbage" in next(job.folder.glob("home/replies/*.unusable")).read_text()


def test_the_ledger_is_written_before_the_call_and_caps_several_processes(serve, job):
    def counting(_):
        with closing(sqlite3.connect("home/calls.sqlite")) as ledger:
            seen.append(
                (len(server.requests), *ledger.execute("SELECT count(*) FROM calls").fetchone())
            )
        return HONEST

    seen, server = [], serve(counting, MAX_CALLS_PER_DAY="5")
    for number in range(12):
        (job.folder / f"{number % 3}").mkdir(exist_ok=True)
        (job.folder / f"{number % 3}" / f"{number}.csv").write_text(
            CLEAN.replace("150", f"{number + 1}")
        )
    command = [sys.executable, "-m", "titlechain", "examine", "--json", "--reader", "model"]
    runs = [
        subprocess.Popen([*command, folder], stdout=subprocess.PIPE, text=True) for folder in "012"
    ]
    printed = "".join(run.communicate()[0] for run in runs)
    assert (len(server.requests), len(printed.splitlines())) == (5, 12)
    assert sum("cap of 5 calls" in line for line in printed.splitlines()) == 7
    assert all(sent <= written for sent, written in seen)


def test_calls_for_several_files_overlap(serve, job):
    together = threading.Barrier(3, timeout=60)
    serve(lambda _: (together.wait(), reply(ONE, STRANGER))[1])
    for number in range(3):
        (job.folder / f"{number}.csv").write_text(BROKEN.replace("150", f"{number + 1}"))
    assert "model_failed" not in job.run("examine 0.csv 1.csv 2.csv --reader model --json")


@pytest.mark.parametrize(
    "echo", [Reply(body=f"bad key {KEY}".encode(), status=401), reply(root_owner=KEY)]
)
def test_the_key_is_written_nowhere_even_when_the_server_echoes_it(serve, job, echo):
    serve(echo)
    job.add_file("a.csv", CLEAN)
    printed = job.run("examine a.csv job.title --reader model --json --report r.html")
    assert ("[key]" in printed, KEY in printed) == (True, False)
    assert not [path for path in job.folder.rglob("*.*") if KEY.encode() in path.read_bytes()]
