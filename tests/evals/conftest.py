from pathlib import Path

import pytest

from evals.generate import write_corpus
from evals.keys import Row, load_key


@pytest.fixture(scope="session")
def corpus(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("corpus")
    write_corpus(folder)
    return folder


@pytest.fixture
def by_case(corpus: Path) -> dict[str, Row]:
    """One key row of each case, loaded afresh so that a test may spoil it."""
    return {row["case"]: row for row in load_key(corpus).values()}
