import json
import re
from importlib.metadata import version

import pytest


def test_version(run):
    assert run("--version").stdout == f"titlechain {version('titlechain')}\n"


@pytest.mark.parametrize("command", ["examine", "explain", "standard", "schema", "example"])
def test_every_command_is_listed_and_has_help(run, command):
    assert re.search(rf"(?m)^ +{command} ", run("--help").stdout)
    assert f"{command} [OPTIONS]" in run(command, "--help").stdout


@pytest.mark.parametrize("name", ["practice", "tc-9"])
def test_a_standard_in_words_names_its_breaks_and_labels(run, name):
    text = " ".join(run("standard", name).stdout.split())
    for words in (
        "missing_link",
        "grantor_gap",
        "out_of_sequence",
        "fraction_mismatch",
        "Warranty Deed",
    ):
        assert words in text


@pytest.mark.parametrize("name", ["practice", "tc-9"])
def test_a_printed_rulebook_examines_as_its_standard_does(run, desk, name):
    printed = run("standard", name, "--toml").stdout
    (desk / "copy.toml").write_text(printed, encoding="utf-8")
    run("example")
    bundled, copied = (
        json.loads(run("examine", "cedar-draw.csv", "--json", "--standard", standard).stdout)
        for standard in (name, "copy.toml")
    )
    assert copied | {"standard": name} == bundled
    assert run("standard", "copy.toml", "--toml").stdout == printed


def test_a_label_added_to_a_printed_rulebook_is_used(run, desk):
    printed = run("standard", "--toml").stdout
    edited = printed.replace('"Deed of Quitclaim"', '"Deed of Quitclaim", "Writ of Sasine"')
    (desk / "house.toml").write_text(edited, encoding="utf-8")
    assert run("examine", "hold.csv", "--check").exit_code == 3
    assert run("examine", "hold.csv", "--check", "--standard", "house.toml").exit_code == 0
    assert "Writ of Sasine" in " ".join(run("standard", "house.toml").stdout.split())


def test_standard_checks_a_rulebook(run, desk):
    (desk / "house.toml").write_text("name = \n")
    result = run("standard", "house.toml")
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search(r"house\.toml.*line 1", result.stderr)


def test_explain_traces_a_share_to_the_root(run):
    result = run("explain", "clean.csv", "voss")
    assert result.exit_code == 0
    for words in ("Alma Rourke", "E1", "E3", "3/4", "E4", "1/4", "0.25000000"):
        assert words in result.stdout


def test_explain_as_of_a_day_stops_there(run):
    screen = run("explain", "clean.csv", "Ibanez", "--as-of", "1970-06-30").stdout
    assert "0.75000000" in screen
    assert "Voss" not in screen


def test_explain_lists_the_owners_when_the_name_fits_none(run):
    result = run("explain", "clean.csv", "Zebulon")
    assert result.exit_code == 2
    assert "Zebulon" in result.stderr
    assert "Dexter Voss" in result.stderr


def test_the_example_can_be_saved_twice_and_examined_as_suggested(run):
    assert run("example", "new/folder").exit_code == 0
    suggested = run("example", "new/folder").stdout.splitlines()[0].split("titlechain ")[1].split()
    result = run(*suggested)
    assert (result.exit_code, result.stdout.split()[0]) == (0, "BROKEN")


def test_the_example_never_replaces_an_edited_copy(run, desk):
    (desk / "cedar-draw.csv").write_text("edited")
    assert run("example").exit_code == 2
    assert (desk / "cedar-draw.csv").read_text() == "edited"


def test_the_example_needs_a_folder(run):
    result = run("example", "clean.csv")
    assert result.exit_code == 2
    assert "could not be written" in result.stderr
