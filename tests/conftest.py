import pytest
from titles.jobs import Job


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """No test reads or fills the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TITLECHAIN_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Job(tmp_path)
