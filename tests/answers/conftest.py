import shutil
from importlib.resources import files

import pytest
from answers.asking import ARTICLE, BEES
from models.conftest import serve, waits

__all__ = ["serve", "waits"]


@pytest.fixture
def notes(job):
    folder = job.folder / "notes"
    folder.mkdir()
    (folder / "railway.txt").write_text(ARTICLE, encoding="utf-8")
    (folder / "bees.txt").write_text(BEES, encoding="utf-8")
    return folder


@pytest.fixture
def cedar(job):
    return shutil.copyfile(files("titlechain") / "examples/cedar-draw.csv", "cedar.csv")
