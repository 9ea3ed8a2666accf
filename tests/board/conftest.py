import time

import pytest
from fastapi.testclient import TestClient
from titles.jobs import FIRST, MARRIED

from titlechain.board.application import application
from titlechain.board.desk import Desk
from titlechain.board.jobs import Jobs


class Client(TestClient):
    def upload(self, files, **fields):
        """Returns the job's result."""
        parts = [("files", (name, content)) for name, content in files.items()]
        job = self.post("/api/uploads", files=parts, data=fields).raise_for_status().json()
        while job["state"] in ("waiting", "running"):
            time.sleep(0.01)
            job = self.get(f"/api/jobs/{job['id']}").json()
        assert job["error"] is None
        return job["result"]

    def decide(self, choice, **fields):
        head = self.get("/api/files/job.title/log").json()["head"]
        body = {"choice": choice, "reason": "Seen of record", "head": head} | fields
        return self.post("/api/files/job.title/decisions", json=body)


@pytest.fixture
def connect(job):
    """Makes a client of a board that has job.title open."""

    def client(host="127.0.0.1", token=None):
        desk = Desk(job.folder)
        desk.open(job.path)
        app = application(desk, Jobs(), "Examiner", host, token)
        return Client(app, base_url="http://127.0.0.1:9211")

    return client


@pytest.fixture
def api(job, connect):
    job.add(FIRST, MARRIED)
    return connect()
