from contextlib import ExitStack

import pytest
from models.replies import KEY

from evals.models.scripted_server import Reply, scripted_server
from titlechain.llm import client


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, which are recorded instead of slept."""
    recorded = []
    monkeypatch.setattr(client, "sleep", recorded.append)
    return recorded


@pytest.fixture
def serve(job, monkeypatch, waits):
    """Starts a model that gives these replies in turn, and then the last for ever."""
    with ExitStack() as servers:

        def start(*replies, **settings):
            left = list(replies)

            def script(request):
                reply = left.pop(0) if len(left) > 1 else left[0]
                reply = reply(request) if callable(reply) else reply
                return reply if isinstance(reply, Reply) else Reply(reply)

            server = servers.enter_context(scripted_server(script))
            own = {"BASE_URL": server.url, "MODEL": "scripted", "API_KEY": KEY, "HOME": "home"}
            for name, value in (own | settings).items():
                monkeypatch.setenv(f"TITLECHAIN_{name}", value)
            return server

        yield start
