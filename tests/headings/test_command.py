"""`titlechain headings`, its progress lines and its scorer."""

import json

import xlsxwriter
from headings.sheets import BOLD, PROSE, at, prose, write_pdf
from typer.testing import CliRunner

from evals import score_headings
from titlechain.cli.app import app
from titlechain.cli.progress import ocr_progress


def run(*words):
    return CliRunner().invoke(app, ["headings", *map(str, words)], catch_exceptions=False)


def test_json_keeps_a_derived_label_out_of_the_contents(tmp_path):
    (tmp_path / "a.txt").write_text(f"Lost Pins\n\n{PROSE}")
    (tmp_path / "b.txt").write_text(PROSE)
    result = run(tmp_path, "--json")
    titled, untitled = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 0
    assert [(line["id"], line["role"]) for line in titled["lines"]] == [
        ("L1", "PRIMARY_TITLE"),
        ("L3", "BODY"),
    ]
    assert titled["units"][0]["hold"] is None
    assert titled["toc"] == [
        {"title": "Lost Pins", "title_kind": "printed", "title_lines": ["L1"], "page": 1}
    ]
    [unit] = untitled["units"]
    assert unit["title"].startswith("[derived] The survey crew")
    assert (unit["title_kind"], unit["title_lines"], unit["hold"]) == (
        "derived",
        [],
        "TITLE_MISSING",
    )
    assert untitled["toc"] == []


def test_text_is_shown_as_text_and_body_only_on_request(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"# [red]Lost Pins\n\n{PROSE}")
    assert "[red]Lost Pins" in run(path).stdout
    assert "survey crew" not in run(path).stdout
    assert "survey crew" in run(path, "--lines").stdout


def test_a_file_that_cannot_be_read_does_not_stop_the_rest(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4\n%cut short")
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        book.add_worksheet().write(0, 0, "Grantor")
    (tmp_path / "c.txt").write_text(PROSE)
    result = run(tmp_path, "--json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["file"].endswith("c.txt")
    assert "damaged" in result.stderr
    assert "workbook" in result.stderr


def test_an_empty_folder_is_a_wrong_call(tmp_path):
    result = run(tmp_path)
    assert (result.exit_code, "no files" in result.stderr) == (2, True)


def test_progress_is_silent_until_ocr_starts_and_brief_in_a_log(capsys):
    with ocr_progress() as progress:
        assert capsys.readouterr().err == ""
        for done in range(201):
            progress(done, 200)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert len(printed.err.splitlines()) == 11
    assert printed.err.endswith("200 of 200\n")


def test_the_scorer_counts_held_apart_from_wrong(tmp_path, capsys):
    text = prose(130, 9)
    write_pdf(tmp_path / "one.pdf", [at(90, "Lost Pins", 20, BOLD), text])
    rivals = [at(90, "Spring Survey", 20, BOLD, 72), at(90, "Autumn Survey", 20, BOLD, 380)]
    write_pdf(tmp_path / "two.pdf", [*rivals, text])
    labels = [("one", "LOST PINS"), ("one", "Lost Pins Again"), ("one", None), ("two", "Spring")]
    rows = (json.dumps({"file": f"{name}.pdf", "title": title}) for name, title in labels)
    (tmp_path / "labels.jsonl").write_text("\n".join(rows))
    score_headings.main([str(tmp_path)])
    printed = " ".join(capsys.readouterr().out.split())
    for outcome in ("right", "held", "wrong title", "title invented"):
        assert f"{outcome} 1/4" in printed
