import json

import pytest
from clauses.texts import DEED, SECTION
from typer.testing import CliRunner

from titlechain.cli.app import app
from titlechain.evidence.notices import TitlechainError
from titlechain.intake import parser_model

TRUE = {
    "source_text": "Tenant shall pay rent if Landlord asks.",
    "subject": "Tenant",
    "predicate": "shall pay",
    "target": "rent",
}


def run(job, *arguments, exits=0, **files):
    for name, text in files.items():
        (job.folder / name).write_text(text, encoding="utf-8")
    result = CliRunner().invoke(app, ["clauses", *arguments], catch_exceptions=False)
    assert result.exit_code == exits, result.output
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def test_a_bad_file_does_not_stop_the_others_and_tokens_come_on_request(job):
    [result], errors = run(job, "gone", "rule", "--json", "--tokens", exits=2, rule=SECTION)
    assert "gone: there is no such file" in errors
    assert (result["tokens"][0]["token"], result["tokens"][0]["head"]) == ("The", "Commission")
    assert "tokens" not in run(job, "rule", "--json")[0][0]


def test_uncovered_rows_are_always_printed(job):
    (job.folder / "deed").write_text(f"{DEED}\n\nBeing the land [bold]conveyed to me in 1950.")
    printed = job.run("clauses deed")
    assert "Ann Rudd → does hereby grant, bargain, sell and convey → Lot 4" in printed
    assert "no triple has it" in printed


def test_exported_rows_pass_the_verifier_again(job):
    run(job, "deed", "rule", "--json", "--export", "rows.jsonl", deed=DEED, rule=SECTION)
    verified, _ = run(job, "--verify", "rows.jsonl", "--json")
    assert [one["verdict"] for one in verified] == ["pass"] * 3
    _, errors = run(job, "rows.jsonl", "--export", "rows.jsonl", exits=2)
    assert "would be replaced" in errors


@pytest.mark.parametrize(
    "qualifiers",
    [
        "if Landlord asks",
        ["if Landlord asks"],
        [{"kind": "condition", "text": "if Landlord asks"}],
        {"condition": "if Landlord asks"},
    ],
)
def test_qualifiers_are_taken_in_any_usual_shape(job, qualifiers):
    lines = f"{json.dumps(TRUE | {'qualifiers': qualifiers})}\n{json.dumps(TRUE)}\n"
    verified, _ = run(job, "--verify", "claims", "--json", claims=lines)
    assert [one["verdict"] for one in verified] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (json.dumps(TRUE | {"source_text": "Rent is due. " * 3000}), "over 8,192 words"),
        (json.dumps(TRUE | {"target": "rent " * 2100}), "over 2,048 words"),
        (json.dumps(TRUE | {"source_text": "Tenant " * 1000}), "a sentence of over 6,000"),
        ('{"subject": 1}', "could not be read"),
    ],
)
def test_a_line_is_refused_whole_and_the_next_is_judged(job, line, cause):
    claims = f"{line}\n{json.dumps(TRUE)}"
    (refused, judged), errors = run(job, "--verify", "claims", "--json", exits=2, claims=claims)
    assert (refused["scores"], refused["verdict"], judged["verdict"]) == (None, None, "fail")
    assert "claims, line 1" in errors
    assert cause in refused["error"]


@pytest.fixture
def no_parser(monkeypatch, tmp_path):
    monkeypatch.delenv("TITLECHAIN_PARSER", raising=False)
    monkeypatch.setenv("TITLECHAIN_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(parser_model, "find_spec", lambda _: None)


def test_offline_it_says_what_to_do(job, no_parser, monkeypatch):
    import httpx

    def offline(*_, **__):
        raise httpx.ConnectError("no route")

    monkeypatch.setattr(httpx, "get", offline)
    _, errors = run(job, "deed", exits=2, deed=DEED)
    assert "titlechain clauses --fetch" in errors


def test_an_archive_with_another_checksum_is_not_unpacked(no_parser, monkeypatch, tmp_path):
    monkeypatch.setattr(parser_model, "_download", lambda: b"something else")
    with pytest.raises(TitlechainError, match="checksum"):
        parser_model.model_folder(print)
    assert not (tmp_path / "home").exists()
