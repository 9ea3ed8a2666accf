import pytest
from titles.jobs import Job

from titlechain.intake.parser_model import model_at_hand


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """No test fills the user's own cache. Only the parser, which `make test` fetches, is read."""
    with pytest.MonkeyPatch.context() as patch:
        if parser := model_at_hand():
            patch.setenv("TITLECHAIN_PARSER", str(parser))
        patch.setenv("TITLECHAIN_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Job(tmp_path)
