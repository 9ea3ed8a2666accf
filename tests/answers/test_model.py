"""A model's answers, from a scripted server."""

import pytest
from answers.asking import ask
from titles.jobs import FIRST, SECOND

from evals.models.scripted_server import Reply

ENGINEER = "Who was the engineer of the railway?"
MODEL = ("--reader", "model")


def says(*claims):
    return {"claims": [{"text": text, "cites": cites} for text, *cites in claims]}


@pytest.mark.parametrize("provider", ["openai-compatible", "anthropic"])
def test_it_cites_labels_and_the_quotations_come_from_the_source(job, notes, serve, provider):
    reply = says(('The engineer was "Hester Bloom".', "S1")) | {"quote": "Invented words"}
    server = serve(reply, PROVIDER=provider)
    answer = ask(job, ENGINEER, "notes", *MODEL)
    assert "[S1] The Tarn Valley Railway" in server.requests[0].text
    assert (answer["label"], answer["basis"]) == ("grounded", "model")
    assert answer["answer"] == "The engineer was Hester Bloom. [S1]"
    assert answer["evidence"][0]["quote"] in (notes / "railway.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        (says(("Its engineer was Walter Finch.", "S1")), "ungrounded"),
        (says(("Its engineer was Hester Bloom.", "S77")), "ungrounded"),
        (
            says(("Its engineer was Hester Bloom.", "S1"), ("She died rich.", "S1")),
            "partly_grounded",
        ),
        (says(), "no_answer"),
    ],
)
def test_the_checker_gives_the_label(job, notes, serve, reply, label):
    serve(reply)
    assert ask(job, ENGINEER, "notes", *MODEL)["label"] == label


def test_the_same_question_replays_and_a_changed_source_or_model_does_not(
    job, notes, serve, monkeypatch
):
    server = serve(says(("Its engineer was Hester Bloom.", "S1")))
    first = ask(job, ENGINEER, "notes", *MODEL)
    assert (ask(job, ENGINEER, "notes", *MODEL), len(server.requests)) == (first, 1)
    (notes / "bees.txt").write_text("Bees hum.")
    changed = ask(job, ENGINEER, "notes", *MODEL)
    monkeypatch.setenv("TITLECHAIN_MODEL", "another")
    keys = {first["key"], changed["key"], ask(job, ENGINEER, "notes", *MODEL)["key"]}
    assert (len(keys), len(server.requests)) == (3, 3)


@pytest.mark.parametrize("reply", [Reply(status=401), Reply("no JSON"), Reply({"claims": 3})])
def test_a_failed_model_leaves_the_answer_that_needs_none(job, notes, serve, reply):
    serve(reply)
    assert ask(job, ENGINEER, "notes", *MODEL) == ask(job, ENGINEER, "notes")
    assert "the model gave no answer" in job.run(f"ask '{ENGINEER}' notes --reader model")


def test_a_title_file_replays_a_model_on_another_machine(job, serve, monkeypatch):
    job.add(FIRST, SECOND)
    server = serve(says(("Ida Pell conveyed the land to Mary Holt.", "S1")))
    assert ask(job, "Who sold to Ida Pell?", "job.title", "--reader", "auto")["basis"] == "ledger"
    assert not server.requests
    first = ask(job, "Who sold to Ida Pell?", "job.title", *MODEL)
    assert (first["label"], "as grantee" in first["claims"][0]["why"]) == ("ungrounded", True)
    monkeypatch.setenv("TITLECHAIN_HOME", "elsewhere")
    assert (ask(job, "Who sold to Ida Pell?", "job.title", *MODEL), len(server.requests)) == (
        first,
        1,
    )
