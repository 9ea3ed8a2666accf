import io
import json
import re
from pathlib import Path

import pytest
from instruments.deeds import deed
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas
from titles.jobs import FIRST, SECOND, runsheet

import titlechain
from titlechain.board.views.tables import TABLES

TRACT = "/api/files/job.title/records/1"
JOIN = {"kind": "same-party", "names": ["Mary Holt", "Mary Vance"]}
MANUAL = (Path(__file__).parents[2] / "docs" / "board.md").read_text(encoding="utf-8")


def excerpt_of(api, tract, entry, field):
    fields = api.get(f"{tract}/entries/{entry}").json()["fields"]
    [spans] = [one["spans"] for one in fields if one["field"] == field]
    return api.post(f"{tract.partition('/records')[0]}/excerpt", json={"spans": spans}).json()


def test_every_route_is_documented_and_only_these_take_a_post(api):
    paths = api.get("/api/openapi.json").json()["paths"]
    for path, methods in paths.items():
        short = path.removeprefix("/api/files/{file}/records/{record}")
        assert not short or all(f"`{method.upper()} {short}`" in MANUAL for method in methods)
    posts = {path.rpartition("/")[2] for path, methods in paths.items() if set(methods) != {"get"}}
    tools = {"model", "answers", "parser", "documents"}
    assert posts == {"uploads", "examples", "decisions", "excerpt", *tools}


def test_the_result_is_that_of_the_command(api, job):
    assert api.get(f"{TRACT}/examination").json() == json.loads(titlechain.to_json(job.result))
    earlier = api.get(f"{TRACT}/examination?as_of=1955-01-01").json()
    assert (earlier["verdict"], earlier["chain"]) == ("CLEAN", ["E1"])
    assert all(api.get(f"{TRACT}/tables/{name}").json()["columns"] for name in TABLES)


def test_a_break_offers_a_join_that_closes_it(api):
    [item] = api.get(f"{TRACT}/requirements").json()["rows"]
    offer = item["offers"][0]
    answer = api.decide({"kind": offer["kind"], **offer["values"]})
    assert (answer.status_code, answer.json()["changes"][0]["verdict"]) == (201, "CLEAN")
    assert api.get(TRACT).json()["verdict_label"] == "CLEAN by decision"


def test_a_stale_edit_is_refused_and_a_change_from_elsewhere_is_seen(api, job):
    seen = api.get(TRACT).json()["head"]
    job.decide("correct E1 executed 1950-05-04")
    answer = api.decide(JOIN, head=seen)
    assert (answer.status_code, "Examiner: In E1" in answer.json()["error"]["message"]) == (
        409,
        True,
    )
    assert api.get(TRACT).json()["counts"]["decisions"] == 1


@pytest.mark.parametrize(
    ("choice", "fields"),
    [
        (JOIN, {"reason": " "}),
        (JOIN, {"head": ""}),
        (JOIN, {"record": 7}),
        (JOIN, {"as_of": "soon"}),
        ({"kind": "certify"}, {}),
        ({"kind": "same-party", "names": ["Mary Holt"]}, {}),
        ({"kind": "standard", "name": "../firm.toml"}, {}),
        ({"kind": "standard", "name": "x", "rulebook": "not toml"}, {}),
    ],
)
def test_a_bad_decision_is_refused_with_a_message(api, job, choice, fields):
    before = job.path.read_bytes()
    answer = api.decide(choice, **fields)
    assert (answer.status_code, job.path.read_bytes()) == (422, before)
    assert answer.json()["error"]["message"]


def test_a_dropped_file_gets_a_title_file_inside_the_folder_and_only_once(api, job):
    content = runsheet(FIRST, SECOND)
    result = api.upload({"../../north.csv": content})
    assert (result["file"], result["record"]) == ("north.title", 1)
    assert api.upload({"again.csv": content})["file"] == "north.title"
    assert sorted(path.name for path in job.folder.glob("*.title")) == ["job.title", "north.title"]


def test_a_table_with_no_known_heading_offers_them_all_for_mapping(api):
    table = "Paper,Outgoing,Incoming,Inked\nWD,Nora Vane,Mary Holt,3/1/1950\n"
    [refused] = api.upload({"odd.csv": table})["refused"]
    assert refused["headings"] == ["Paper", "Outgoing", "Incoming", "Inked"]
    columns = json.dumps({"Outgoing": "grantor", "Incoming": "grantee", "Inked": "executed"})
    assert api.upload({"odd.csv": table}, columns=columns)["changes"][0]["verdict"] == "CLEAN"


def test_an_upload_continues_a_tract(api):
    found = runsheet("WD,1955-01-05,Book 155 Page 7,Mary Holt,Mary Vance,")
    [change] = api.upload({"found.csv": found}, file="job.title", record="1")["changes"]
    assert (change["verdict_before"], change["verdict"]) == ("BROKEN", "CLEAN")


def test_a_downloaded_title_file_can_be_dropped_on_another_board(api, job, connect):
    api.decide(JOIN)
    copy = api.get("/api/files/job.title/copy").content
    job.path.unlink()
    other = connect()
    assert other.upload({"sent.title": copy})["file"] == "sent.title"
    assert other.get("/api/files/sent.title/records/1").json()["verdict"] == "CLEAN"
    [refused] = other.upload({"bad.title": copy.replace(b"Seen", b"Told")})["refused"]
    assert refused["message"].startswith("bad.title, record 3")


def test_a_value_is_marked_in_its_cell(api):
    rows = excerpt_of(api, TRACT, "E2", "grantor")["rows"]
    marked = [(r["number"], t) for r in rows for cell in r["cells"] for t, hit in cell if hit]
    assert marked == [(3, "Mary Vance")]


def test_a_value_is_marked_on_its_page(api):
    pdf = io.BytesIO()
    canvas = Canvas(pdf, (612, 792))
    for number, line in enumerate(deed("Nora Vane", "Mary Holt", 1950).splitlines()):
        canvas.drawString(30, 740 - 16 * number, line)
    canvas.save()
    api.upload({"deed.pdf": pdf.getvalue()})
    [box] = excerpt_of(api, "/api/files/deed.title/records/1", "E1", "grantee")["boxes"]
    picture = Image.open(io.BytesIO(api.get("/api/files/deed.title/sources/0/pages/1").content))
    left, top, width, height = (
        float(box[k][:-1]) / 100 for k in ("left", "top", "width", "height")
    )
    assert (box["text"], left * 612, top * 792) == pytest.approx(("Mary Holt", 29, 121), abs=4)
    edges = (left, top, left + width, top + height)
    within = picture.crop([edge * side for edge, side in zip(edges, picture.size * 2, strict=True)])
    assert ImageOps.invert(within).getextrema()[1] > 200
    assert api.get("/api/files/deed.title/sources/0").content == pdf.getvalue()


@pytest.mark.parametrize(
    ("ending", "start"),
    {
        "pdf": b"%PDF",
        "xlsx": b"PK",
        "html": b"<!",
        "csv": b"\xef",
        "svg": b"<?",
        "json": b"{",
    }.items(),
)
def test_each_deliverable_downloads(api, ending, start):
    answer = api.get(f"{TRACT}/report.{ending}")
    assert answer.content.lstrip().startswith(start)
    assert answer.headers["content-disposition"].endswith(f"job-report.{ending}")


def test_a_long_runsheet_comes_a_page_at_a_time_and_can_be_searched(api):
    rows = (f"WD,1950-01-05,,Holder {n} Co.,Holder {n + 1} Co.," for n in range(250))
    api.upload({"long.csv": runsheet(*rows)})
    table = "/api/files/long.title/records/1/tables/runsheet"
    page = api.get(table, params={"offset": 200}).json()
    assert (len(page["rows"]), page["paging"]["text"]) == (50, "201 to 250 of 250")
    [row] = api.get(table, params={"find": "holder 177 178"}).json()["rows"]
    assert row["cells"][0]["text"] == "E178"


def test_the_page_names_nothing_outside_and_never_writes_markup():
    for path in (Path(titlechain.__file__).parent / "board" / "page").iterdir():
        text = path.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|innerHTML|outerHTML|insertAdjacentHTML|eval\(", text), path
