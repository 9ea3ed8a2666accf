"""The routes behind the Ask tab."""

from pathlib import Path

ANSWERS = "/api/files/job.title/answers"


def test_an_answer_is_recorded_goes_out_of_date_and_keeps_its_proof(job, api):
    asked = api.post(ANSWERS, json={"question": "Who owns it?", "record": 1}).json()
    key = asked["answer"]["key"]
    assert (asked["recorded"], asked["replayed"]) == (True, False)
    assert asked["places"]["S1"] == "runsheet.csv, row 2, E1"
    assert api.post(ANSWERS, json={"question": "Who owns it?", "record": 1}).json()["replayed"]
    assert not api.get(f"{ANSWERS}/{key}").json()["outdated"]
    job.add("WD,1970-05-03,Book 170 Page 10,Ida Pell,Xan Yule,", name="more.csv")
    assert api.get(f"{ANSWERS}/{key}").json()["outdated"]
    assert [one["key"] for one in api.get(ANSWERS).json()["answers"]] == [key]
    Path("a.proof").write_bytes(api.get(f"{ANSWERS}/{key}/proof").content)
    assert "in the hash chain" in job.run("verify a.proof job.title")


def test_the_ledger_is_asked_as_of_the_day_shown(api):
    asked = api.post(ANSWERS, json={"question": "Who owns it?", "as_of": "1955-01-01"}).json()
    assert asked["answer"]["answer"].startswith("As of January 1, 1955: Mary Holt owned 1/1")


def test_bad_requests_record_nothing(job, api):
    before = job.path.read_bytes()
    for body, status in (
        ({"question": " "}, 422),
        ({"question": "x" * 3000}, 422),
        ({"question": 3}, 422),
        ({"question": "Who?", "record": 9}, 404),
        ({"question": "Who?", "use_model": True}, 404),
    ):
        assert api.post(ANSWERS, json=body).status_code == status
    assert api.get(f"{ANSWERS}/0/proof").status_code == 404
    assert job.path.read_bytes() == before
