import subprocess
import sys

import pytest

from titlechain.cli.direct import plain_arguments
from titlechain.cli.examine import examine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Typer takes every call there")


@pytest.mark.parametrize(
    "words",
    [
        "broken.csv --check",
        "--json clean.csv --standard tc-9 hold.csv --as-of 1990-01-01",
        "missing.csv --json",
    ],
)
def test_a_plain_call_skips_pydantic_and_ends_as_it_does_through_typer(words, run):
    command = [sys.executable, "-X", "importtime", "-m", "titlechain", "examine", *words.split()]
    direct = subprocess.run(command, capture_output=True, encoding="utf-8")
    through_typer = run("examine", *words.split())
    assert (direct.returncode, direct.stdout) == (through_typer.exit_code, through_typer.stdout)
    assert "titlechain.cli.direct" in direct.stderr
    assert "pydantic" not in direct.stderr


@pytest.mark.parametrize(
    "words",
    ["", "--json", "a --help", "a --standard", "a --standard=tc-9", "a --report b.pdf", "-- -a"],
)
def test_any_other_call_is_left_to_typer(words):
    assert plain_arguments(examine, words.split()) is None
