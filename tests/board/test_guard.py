import pytest

from titlechain.board import guard

TOKEN = "a-long-enough-test-token"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "board.example"},
        {"Host": "127.0.0.1.example:9211"},
        {"Host": "board.example@127.0.0.1"},
        {"Host": "192.0.2.7:9211"},
        {"Host": "["},
        {"Origin": "http://board.example"},
        {"Origin": "http://127.0.0.1:8000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(api, job, headers):
    assert api.get("/api/board", headers=headers).status_code == 403
    assert api.post("/api/examples", headers=headers).status_code == 403
    assert api.get("/api/board").json()["jobs"] == []


@pytest.mark.parametrize("host", ["localhost:9211", "127.0.0.1:9211", "[::1]:9211"])
def test_the_page_itself_is_let_in(api, host):
    answer = api.get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert answer.status_code == 200
    assert answer.headers["content-security-policy"].startswith("default-src 'self'")


def test_an_upload_over_the_limit_is_refused_whether_or_not_it_says_its_length(api, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 2**20)
    stated = api.build_request("POST", "/api/uploads", files={"files": ("a.csv", b"x" * 2**21)})
    kind = {"content-type": stated.headers["content-type"]}
    unstated = api.post("/api/uploads", content=iter([stated.read()]), headers=kind)
    for answer in (api.send(stated), unstated):
        assert (answer.status_code, "limit of 1 MB" in answer.text) == (413, True)


@pytest.mark.parametrize(
    "path",
    [
        "/api/files/closed.title/log",
        "/api/files/runsheet.csv/copy",
        "/api/files/..%2Fjob.title/copy",
        "/api/files/job.title/sources/-1",
        "/api/files/job.title/sources/0/pages/1",
        "/page/..%2Fguard.py",
        "/page/%2E%2E",
        "/api/files/job.title/records/1?part=1",
        "/docs",
    ],
)
def test_nothing_outside_the_opened_files_is_read(api, job, path):
    (job.folder / "closed.title").write_bytes(job.path.read_bytes())
    assert api.get(path).status_code == 404


def test_an_excerpt_cannot_name_a_path(api, job):
    asked = {"source": str(job.folder / "runsheet.csv")}
    assert api.post("/api/files/job.title/excerpt", json=asked).status_code == 404


def test_binding_beyond_loopback_needs_a_token(job):
    assert "needs a token" in job.run("board --host 0.0.0.0", exits=2)
    assert "too short" in job.run("board --host 0.0.0.0 --token short", exits=2)


def test_with_a_token_every_request_must_carry_it(connect):
    api = connect("0.0.0.0", TOKEN)
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    for path in ("/", "/api/board", "/page/main.js", "/?token=wrong"):
        assert api.get(path).status_code == 401
    assert api.get("/api/board", headers=bearer | {"Host": "192.0.2.7:9211"}).status_code == 200
    assert api.get("/api/board", headers=bearer | {"Host": "board.example"}).status_code == 403
    assert api.get(f"/?token={TOKEN}").url.query == b""
    assert api.get("/api/board").status_code == 200
