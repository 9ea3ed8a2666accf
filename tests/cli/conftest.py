import pytest
from reading import specimens as s
from typer.testing import CliRunner

from titlechain.cli.app import app


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """A working folder with one runsheet of each verdict."""
    monkeypatch.chdir(tmp_path)
    for name, rows in (("clean", s.ROWS), ("broken", s.GAP), ("hold", s.UNKNOWN_LABEL)):
        (tmp_path / f"{name}.csv").write_text(s.delimited(rows), encoding="utf-8")
    return tmp_path


@pytest.fixture
def run():
    return lambda *words: CliRunner().invoke(
        app, words, catch_exceptions=False, env={"COLUMNS": "160"}
    )
