"""Runsheets and opinions against deeds."""

import pytest
from audit.papers import DEEDS, FIRST, HEADINGS, OPINION, SECOND, audited, findings, quotes, write
from instruments.deeds import deed

SHEET = HEADINGS + FIRST + SECOND


def test_a_true_runsheet_and_a_true_opinion_have_no_findings(job):
    result = audited(job, {"opinion.md": OPINION, "sheet.csv": SHEET, **DEEDS})
    assert result["findings"] == []
    assert not [
        note for note in result["not_checked"] if "ledger" in note or "compare with" in note
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "subject", "canonical"),
    [
        ("1960-05-03", "1960-05-02", "date of execution of E2", "1960-05-03"),
        ("Reserves 1/2", "Reserves 1/4", "reservation of E1", "one-half"),
        ("Reserves 1/2 of the minerals", "", "reservation of E1", "one-half"),
        ("Book 160 Page 10", "Book 160 Page 100", "reference of E2", "160"),
        ("Ida Pell", "Ida Poole", "grantee of E2", "Ida Pell"),
        ("QCD", "WD", "kind of instrument of E2", "QUITCLAIM"),
    ],
)
def test_a_row_is_held_against_its_deed(job, right, wrong, subject, canonical):
    [found] = findings(job, {"sheet.csv": SHEET.replace(right, wrong), **DEEDS})
    assert (found["check"], found["subject"]) == ("row_against_deed", subject)
    assert canonical.lower() in found["canonical"].lower()
    assert found["canonical_basis"] == "instrument"
    row, instrument = found["sides"]
    assert (row["file"], row["deviates"], instrument["deviates"]) == ("sheet.csv", True, False)
    assert row["quote"] == SHEET.replace(right, wrong).splitlines()[row["line"] - 1]
    assert instrument["quote"] in " ".join(DEEDS[instrument["file"]].split())


def test_a_condition_that_the_row_lacks(job):
    terms = (
        "This grant is on condition that the land be used for a school, or else it shall revert."
    )
    deeds = DEEDS | {
        "deed-1960.txt": deed("Mary Holt", "Ida Pell", 1960, heading="QUITCLAIM DEED", terms=terms)
    }
    [found] = findings(job, {"sheet.csv": SHEET, **deeds})
    assert (found["subject"], quotes(found)[1]) == ("condition of E2", terms)
    assert findings(job, {"sheet.csv": SHEET.rstrip() + "Reverts if no school\n", **deeds}) == []


def test_an_ownership_table_is_held_against_the_ledger(job):
    opinion = OPINION.replace("50%", "25%").replace("| 1/2 |", "| 3/4 |")
    found = findings(job, {"opinion.md": opinion, **DEEDS})
    assert {(f["subject"], f["canonical"], f["canonical_basis"]) for f in found} == {
        ("minerals of Nora Vane", "1/2", "ledger"),
        ("minerals of Ida Pell", "1/2", "ledger"),
    }


def test_an_owner_left_out_of_the_table(job):
    opinion = OPINION.replace("| Nora Vane | 50% |\n", "").replace("| 1/2 |", "| 100% |")
    assert any(
        "leaves out Nora Vane" in f["why"] for f in findings(job, {"opinion.md": opinion, **DEEDS})
    )


def test_without_instruments_the_table_is_said_to_be_unchecked(job):
    assert any(
        "not compared with a ledger" in n for n in audited(job, {"o.md": OPINION})["not_checked"]
    )


@pytest.mark.parametrize(
    ("right", "wrong", "subject"),
    [
        ("May 3, 1950", "May 2, 1950", "date of signing of E1"),
        ("reserving one-half", "reserving one-fourth", "reservation of E1"),
        ("Page 10", "Page 19", "reference of the deed at Book 150, Page 19"),
    ],
)
def test_an_opinion_misdescribes_a_deed(job, right, wrong, subject):
    [found] = findings(job, {"opinion.md": OPINION.replace(right, wrong), **DEEDS})
    assert (found["check"], found["subject"], found["severity"]) == (
        "recital",
        subject,
        "value_drift",
    )


def test_a_release_that_cites_the_wrong_page(job):
    lien = "Mortgage,1961-02-01,1961-02-02,Book 161 Page 40,Ida Pell,Ferry Bank,\n"
    release = (
        "Release,1970-02-01,1970-02-02,Book 170 Page 5,Ferry Bank,Ida Pell,Releases Book 161 Page "
        "40\n"
    )
    assert findings(job, {"sheet.csv": SHEET + lien + release}) == []
    [found] = findings(job, {"sheet.csv": SHEET + lien + release.replace("Page 40", "Page 44")})
    assert (found["check"], [side["line"] for side in found["sides"]]) == (
        "release_reference",
        [5, 4],
    )
    assert found["canonical"] == "UNRESOLVED"


def test_one_corrected_date_changes_the_chain_and_the_audit(job):
    job.add_file("sheet.csv", SHEET.replace("1960-05-03", "1966-05-03"))
    [found] = findings(job, {}, "job.title")
    assert found["check"] == "recorded_before_signing"
    job.decide("correct E2 executed 1960-05-03")
    assert str(job.entry("E2").executed_on) == "1960-05-03"
    assert findings(job, {}, "job.title") == []


def test_an_opinion_is_measured_against_a_decided_date(job):
    job.run(f"add job.title {write(job, DEEDS)}")
    job.decide("correct E1 executed 1950-05-01")
    [found] = findings(job, {"opinion.md": OPINION}, "job.title")
    assert (found["canonical"], found["decision"]) == ("1950-05-01", "D1")


def test_an_opinion_kept_in_a_title_file_is_audited_and_changes_no_share(job):
    job.run(f"add job.title {write(job, DEEDS)}")
    before = job.outcome
    write(job, {"opinion.md": OPINION.replace("May 3", "May 2")})
    job.decide("audit-only opinion.md")
    assert (job.outcome, job.result.decisions) == (before, [])
    assert "already" in job.refused("audit-only opinion.md")
    assert "read as a record" in job.refused("withdraw D1")
    assert [f["check"] for f in findings(job, {}, "job.title")] == ["recital"]
    write(job, {"opinion.md": OPINION})
    job.decide("audit-only opinion.md")
    assert findings(job, {}, "job.title") == []
    job.decide("remove-source 'opinion (2).md'")
    assert audited(job, {}, "job.title")["files"] == list(DEEDS)
    job.run("verify job.title")


@pytest.mark.parametrize(
    ("sentence", "subject"),
    [
        ("Vane sold to Holt in 1950 and kept no minerals.", "reservation of E1"),
        ("In the 1960 deed to Pell, Mrs. Holt reserved a 1/16 royalty.", "reservation of E2"),
        ("Holt conveyed to Pell on May 13, 1960.", "date of signing of E2"),
        ("The deed at Book 160, Page 10 conveyed it to Silas Birch.", "grantee of E2"),
    ],
)
@pytest.mark.parametrize("record", [DEEDS, {"sheet.csv": SHEET}])
def test_an_instrument_is_known_by_its_parties_and_its_year(job, record, sentence, subject):
    found = findings(job, {"opinion.md": f"{OPINION}\n{sentence}\n", **record})
    assert [one["subject"] for one in found] == [subject]


def test_an_opinion_that_never_mentions_a_reservation(job):
    opinion = OPINION.replace(", reserving one-half of the minerals", "")
    [found] = findings(job, {"opinion.md": opinion, **DEEDS})
    assert (found["subject"], found["canonical"]) == ("reservation of E1", "1/2")


def test_an_owner_by_a_deed_that_was_not_given_is_said_to_be_unchecked(job):
    opinion = OPINION.replace("| Ida Pell |", "| Joel Marsh |") + (
        "\nBy deed dated June 1, 1971, recorded in Book 275, Page 44, Ida Pell conveyed all her "
        "interest to Joel Marsh.\n"
    )
    result = audited(job, {"opinion.md": opinion, **DEEDS})
    assert result["findings"] == []
    assert any(note.startswith("Joel Marsh was not compared") for note in result["not_checked"])
