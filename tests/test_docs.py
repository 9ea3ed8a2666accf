"""The manual's examples run, and its generated pages and lists are current."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from titlechain.cli.app import app
from titlechain.reading.drafts import Field

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", "\n".join(PAGES.values()), re.S)


def run(*arguments):
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("block", blocks("console"))
def test_shown_output_is_real(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("example")
    for step in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = step.splitlines()
        printed = {" ".join(line.split()) for line in run(*shlex.split(command)[1:]).splitlines()}
        assert {" ".join(line.split()) for line in shown} - {"..."} <= printed


@pytest.mark.parametrize("block", blocks("python"))
def test_python_examples_hold(block):
    assert "assert " in block
    exec(block, {})


@pytest.mark.parametrize("block", blocks("toml"))
def test_rulebook_examples_load(block, tmp_path):
    path = tmp_path / "firm.toml"
    path.write_text(block, encoding="utf-8")
    assert "Deed of Remise" in run("standard", str(path))


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("standards/practice.md", "standard practice"),
        ("standards/tc-9.md", "standard tc-9"),
        ("examination.schema.json", "schema"),
    ],
)
def test_generated_pages_are_current(page, command):
    assert (ROOT / "docs" / page).read_text(encoding="utf-8") == run(*command.split())


def test_every_command_option_and_field_is_documented():
    for name, command in get_command(app).commands.items():
        assert f"titlechain {name}" in PAGES["commands.md"]
        options = {option for item in command.params for option in item.opts if option[0] == "-"}
        assert not {option for option in options if option not in PAGES["commands.md"]}
    for name, kind in get_command(app).commands["decide"].commands.items():
        assert f"`{name} " in PAGES["title-files.md"]
        assert f"`{name}`" in PAGES["board.md"]
        options = {option for item in kind.params for option in item.opts if option[0] == "-"}
        assert all(option in PAGES["commands.md"] + PAGES["title-files.md"] for option in options)
    assert not [field for field in Field if f"`{field}`" not in PAGES["input.md"]]


def test_every_hold_and_finding_code_is_documented():
    source = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    raised = (
        r'(?:\.hold|\.find|Hold|Finding|(?:holds|findings|doubts)\.append\(\s*)\(\s*"([a-z_]{4,})"'
    )
    codes = set(re.findall(raised, source))
    assert len(codes) > 50
    assert not {code for code in codes if f"`{code}`" not in PAGES["results.md"]}
