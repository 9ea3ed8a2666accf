import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from reading import specimens as s


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def process(*words, **environment):
    return subprocess.run(
        [sys.executable, *words],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=60,
    )


@pytest.mark.parametrize(
    ("names", "plain", "checked"),
    [
        ("clean", 0, 0),
        ("broken", 0, 1),
        ("hold", 0, 3),
        ("hold broken clean", 0, 1),
        ("clean hold", 0, 3),
        ("absent", 2, 2),
        ("broken absent", 2, 2),
    ],
)
def test_exit_codes(run, names, plain, checked):
    files = [f"{name}.csv" for name in names.split()]
    assert run("examine", *files).exit_code == plain
    assert run("examine", *files, "--check").exit_code == checked


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--nonsense"], "--nonsense"),
        (["--standard", "tc-10"], "tc-10"),
        (["--as-of", "harvest"], "harvest"),
        (["--as-of", "1970"], "1970"),
        (["--as-of", "1970-02-30"], "1970-02-30"),
        (["--map", "Slice"], "Slice"),
        (["--map", "Slice=pie"], "pie"),
        (["--report", "out.docx"], "out.docx"),
        (["--report", "absent/out.pdf"], "folder"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(run, options, named):
    result = run("examine", "clean.csv", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr


def test_the_screen_gives_the_verdict_the_break_and_the_owners(run):
    screen = run("examine", "broken.csv").stdout
    assert screen.startswith("BROKEN")
    assert re.search(r"grantor_gap.*E3.*E4", screen)
    assert re.search(r"Cora Ibáñez .* 3/4 +0\.75000000", screen)


def test_json_is_all_of_stdout_and_fits_the_schema(run):
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    run("example")
    Path("alder-street.pdf").unlink()
    results = objects(run("examine", ".", "absent.csv", "--json", "--report", "out.html"))
    assert [result["verdict"] for result in results] == ["BROKEN", "BROKEN", "CLEAN", "HOLD"]
    for result in results:
        validator.validate(result)
    assert not validator.is_valid(results[0] | {"verdict": "FINE"})


def test_unusable_files_do_not_stop_the_others(desk):
    unusable = {
        "empty.txt": b"",
        "noise.bin": bytes(range(256)),
        "letter.txt": b"Dear Ruth, the plums are ripe.\n",
        "torn.xlsx": b"PK\x03\x04torn",
    }
    for name, content in unusable.items():
        (desk / name).write_bytes(content)
    result = process("-m", "titlechain", "examine", *unusable, "absent.csv", "clean.csv", "--json")
    assert result.returncode == 2
    assert [item["file"] for item in objects(result)] == ["clean.csv"]
    assert re.findall(r"(?m)^error: ([\w.]+)", result.stderr) == [*unusable, "absent.csv"]
    assert "Traceback" not in result.stderr


def test_a_folder_is_searched_in_order_without_hidden_or_lock_files(run, desk):
    for name in ("b.txt", "a/deep.txt", ".hidden", "~$b.xlsx", ".cache/c.txt"):
        path = desk / "tracts" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(s.certificate(), encoding="utf-8")
    result = run("examine", "tracts", "tracts/b.txt", "--json")
    assert result.exit_code == 0
    assert [desk / item["file"] for item in objects(result)] == [
        desk / "tracts/a/deep.txt",
        desk / "tracts/b.txt",
    ]


def test_an_empty_folder_is_an_error(run, desk):
    (desk / "vacant").mkdir()
    result = run("examine", "vacant")
    assert result.exit_code == 2
    assert "vacant" in result.stderr


def test_many_files_are_summarised_unless_asked_for_in_full(run, desk):
    (desk / "fourth.txt").write_text(s.certificate(), encoding="utf-8")
    brief = run("examine", ".").stdout
    assert "2 CLEAN, 1 BROKEN, 1 HOLD" in brief
    assert "0.25000000" not in brief
    assert "0.25000000" in run("examine", ".", "--full").stdout


def test_map_names_the_field_under_a_heading(run, desk):
    headings = s.HEADINGS._replace(grantor="Outgoing", grantee="Incoming")
    (desk / "odd.csv").write_text(s.delimited(headings=headings), encoding="utf-8")
    unmapped = run("examine", "odd.csv", "--check")
    assert unmapped.exit_code in (2, 3)
    assert "--map" in unmapped.output
    mapped = run(
        "examine", "odd.csv", "--json", "--map", "Outgoing=grantor", "--map", "incoming=Grantee"
    )
    (result,) = objects(mapped)
    assert {owner["party"]: owner["interest"] for owner in result["owners"]} == s.OWNERS


def test_as_of_leaves_out_a_later_break(run):
    (result,) = objects(run("examine", "broken.csv", "--json", "--as-of", "1970-06-30"))
    assert (result["as_of"], result["verdict"], result["chain"]) == (
        "1970-06-30",
        "CLEAN",
        ["E1", "E3"],
    )


def test_each_report_takes_its_format_from_its_ending(run, desk):
    marks = {
        "a.pdf": b"%PDF",
        "a.XLSX": b"PK",
        "a.html": b"<html",
        "a.svg": b"<svg",
        "a.csv": b"Voss",
    }
    assert run("examine", "clean.csv", *(f"--report={name}" for name in marks)).exit_code == 0
    for name, mark in marks.items():
        assert mark in (desk / name).read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        "clean.csv --report clean.csv",
        ". --report hold.csv",
        "clean.csv unread.csv --report unread.csv",
        "clean.csv --report out.html --report ./clean.csv",
        "unread.csv --report out.html",
    ],
)
def test_a_failed_report_changes_no_file(run, desk, words):
    (desk / "unread.csv").write_text("fruit,crates\nplum,4\n")
    before = {path: path.read_bytes() for path in desk.iterdir()}
    assert run("examine", *words.split()).exit_code == 2
    assert {path: path.read_bytes() for path in desk.iterdir()} == before


def test_markup_in_a_name_is_printed_as_text(run, desk):
    name = "Dexter [bold]Voss[/red] :smile:"
    (desk / "odd.csv").write_text(s.delimited(s.changed(4, grantee=name)), encoding="utf-8")
    result = run("examine", "odd.csv")
    assert result.exit_code == 0
    assert "[bold]Voss" in result.stdout
    assert "😄" not in result.stdout


@pytest.mark.parametrize(
    "words",
    [
        ["examine", "odd.csv"],
        ["examine", "."],
        ["examine", "odd.csv", "--json"],
        ["explain", "odd.csv", "Voss"],
    ],
)
def test_escape_codes_in_a_name_do_not_reach_the_terminal(run, desk, words):
    rows = s.changed(4, grantee="Dexter\x1b[2J Voss\x07")
    (desk / "odd.csv").write_text(s.delimited(rows), encoding="utf-8")
    result = run(*words)
    assert (result.exit_code, "odd.csv" in result.stdout or "Voss" in result.stdout) == (0, True)
    assert not {"\x1b", "\x07"} & set(result.output)


def test_escape_codes_in_a_path_do_not_reach_the_terminal(run):
    result = run("examine", "gone\x1b[2J.csv")
    assert "gone" in result.stderr
    assert "\x1b" not in result.stderr


def test_redirected_output_is_utf_8_whatever_the_locale():
    result = process("-m", "titlechain", "examine", "clean.csv", PYTHONIOENCODING="ascii")
    assert "Cora Ibáñez" in result.stdout


def test_examining_text_loads_no_report_library(desk):
    (desk / "abstract.txt").write_text(s.certificate(), encoding="utf-8")
    result = process("-X", "importtime", "-m", "titlechain", "examine", "abstract.txt")
    loaded = set(re.findall(r"(?m)\| +(\w+)[\w.]*$", result.stderr))
    assert result.stdout.startswith("CLEAN")
    assert "titlechain" in loaded
    assert not loaded & {"reportlab", "xlsxwriter", "jinja2"}


def test_examining_a_runsheet_loads_no_store_server_or_ocr():
    code = (
        "import sys; from titlechain.cli.app import app; "
        "app(['examine', 'clean.csv', '--json'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "titlechain.chain.examining" in loaded
    assert not {"sqlite3", "fastapi", "uvicorn", "onnxruntime"} & set(loaded)
