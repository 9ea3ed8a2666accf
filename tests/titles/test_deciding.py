import json

import pytest
from reports.readback import visible_text
from titles.jobs import FIRST, JOIN, MARRIED, SECOND, runsheet

import titlechain
from titlechain.reports.formats import ENDINGS, render

PELL = ("CLEAN", "Ida Pell 1 fee")


def test_joining_two_names_closes_the_gap_and_the_verdict_says_so(job):
    job.add(FIRST, MARRIED)
    assert "BROKEN -> CLEAN" in job.decide(JOIN)
    result = job.result
    assert (job.outcome, result.verdict_as_printed) == (PELL, "BROKEN")
    assert [(d.by, d.reason, d.applied) for d in result.decisions] == [
        ("Examiner", "Seen of record", True)
    ]
    assert ([j.basis for j in result.joins], result.aliases) == (["decision"], [])
    assert result.owners[0].decided


@pytest.mark.parametrize(
    ("grantor", "remarks"),
    [("Mary A. Holt", ""), ("Mary Vance", "Grantor was formerly known as Mary Holt.")],
)
def test_keeping_apart_overrules_a_rule_and_a_recital(job, grantor, remarks):
    job.add(FIRST, SECOND.replace("Mary Holt", grantor) + remarks)
    assert job.outcome == PELL
    job.decide(f'keep-apart "Mary Holt" "{grantor}"')
    assert job.outcome == ("BROKEN", "Mary Holt 1 fee")


def test_two_joins_cannot_undo_a_keeping_apart(job):
    job.add(FIRST, MARRIED)
    job.decide('keep-apart "Mary Holt" "Mary Vance"')
    job.decide('same-party "Mary Holt" "Ida Pell"')
    assert "both joined and kept apart" in job.refused('same-party "Ida Pell" "Mary Vance"')


def test_a_second_decision_supersedes_and_a_withdrawal_revives_nothing(job):
    job.add(FIRST, MARRIED)
    job.decide(JOIN)
    assert "supersedes D1" in job.decide('keep-apart "Vance, Mary" "MARY HOLT"')
    job.decide("withdraw D2")
    assert (job.result.verdict, job.result.decisions) == ("BROKEN", [])
    rows = [json.loads(line) for line in job.run("log job.title --json").splitlines()]
    assert [row["status"] for row in rows[2:]] == ["superseded by D2", "withdrawn by D3", ""]


def test_a_corrected_value_is_told_from_the_printed_one(job):
    job.add(FIRST, MARRIED)
    job.decide('correct E2 grantor "Mary Holt"')
    entry = job.entry("E2")
    decided = entry.decided["grantor"]
    assert (job.outcome, entry.grantor, decided.printed) == (PELL, "Mary Holt", "Mary Vance")
    assert ("grantor" in entry.evidence, decided.evidence[0].cell) == (False, "D3")


@pytest.mark.parametrize(
    ("remarks", "correction", "owners"),
    [
        (
            "An undivided 1/2 of the minerals.",
            "interest 1/4",
            "Ida Pell 1/4 minerals; Mary Holt 1 surface; Mary Holt 3/4 minerals",
        ),
        (
            "Grantor reserves 1/2 of the minerals.",
            "reservation '1/4 of the minerals'",
            "Ida Pell 1 surface; Ida Pell 3/4 minerals; Mary Holt 1/4 minerals",
        ),
        (
            "Grantor reserves 1/2 of the minerals.",
            "reservation 1/4",
            "Ida Pell 1 surface; Ida Pell 3/4 minerals; Mary Holt 1/4 minerals",
        ),
        ("Grantor reserves 1/2 of the minerals.", "reservation ''", "Ida Pell 1 fee"),
        ("Grantor reserves 1/2 of the minerals.", "remarks ''", "Ida Pell 1 fee"),
    ],
)
def test_a_correction_wins_over_the_remarks(job, remarks, correction, owners):
    job.add(FIRST, SECOND + remarks)
    job.decide(f"correct E2 {correction}")
    assert job.outcome == ("CLEAN", owners)


def test_a_corrected_date_ends_its_hold(job):
    job.add(FIRST, SECOND.replace("1960-05-03", "1960-02-31"))
    assert job.codes("holds") == ["date_unreadable"]
    job.decide("correct E2 executed 'May 3, 1960'")
    assert (job.outcome, str(job.entry("E2").executed_on)) == (PELL, "1960-05-03")


def test_a_corrected_header_gives_the_acres(job):
    job.add(FIRST, SECOND.replace("WD", "MD") + "20 net mineral acres.")
    assert job.codes("holds") == ["acres_missing"]
    job.decide("correct header gross_acres 160")
    assert (job.result.verdict, "Ida Pell 1/8 minerals" in job.owners) == ("CLEAN", True)


@pytest.mark.parametrize("decision", ["reclassify E2 Deed", "map-label 'zz paper' Deed"])
def test_an_unknown_label_is_answered_but_cannot_be_set_aside(job, decision):
    job.add(FIRST, SECOND.replace("WD", "ZZ Paper"))
    assert "needs an answer" in job.refused("met R1")
    job.decide(decision)
    assert (job.outcome, job.entry("E2").decided["instrument_class"].printed) == (PELL, "ZZ Paper")


def test_an_unknown_column_is_mapped(job):
    text = runsheet(FIRST, SECOND + "Reserves 1/2 minerals")
    job.add_file("runsheet.csv", text.replace("Remarks", "Zed"))
    assert job.codes("holds") == ["heading_unknown"]
    job.decide("map-column Zed remarks")
    assert (job.result.verdict, "Mary Holt 1/2 minerals" in job.owners) == ("CLEAN", True)
    assert "could then not be read" in job.refused("map-column Grantor ignored")


def test_an_excluded_entry_stays_listed_with_no_effect(job):
    job.add(FIRST, SECOND, "WD,1970-01-05,Book 170 Page 4,Stray Person,Other Person,")
    job.decide("exclude E3")
    assert (job.outcome, job.entry("E3").excluded_by) == (PELL, "D1")


def test_an_added_entry_fills_a_missing_link_and_its_id_is_never_used_again(job):
    job.add(FIRST, MARRIED + '"Being the land acquired under Book 155, Page 7."')
    assert job.result.breaks[0].break_type == "missing_link"
    entry = (
        "add-entry --label WD --grantor 'Mary Holt' --grantee 'Mary Vance' --executed 1955-01-05"
    )
    assert "has that reference already" in job.refused(f"{entry} --reference 'Book 150, Page 10'")
    job.decide(f"{entry} --reference 'Book 155, Page 7'")
    assert (job.outcome, job.result.chain) == (PELL, ["E1", "E3", "E2"])
    assert (job.entry("E2").recites, job.entry("E3").evidence) == ("E3", {})
    job.decide("withdraw D1")
    assert "E4 is added" in job.decide(entry)


@pytest.mark.parametrize(("reading", "kept"), [("product", "1/16"), ("first-fraction", "1/2")])
def test_a_double_fraction_is_read_as_chosen(job, reading, kept):
    job.add(FIRST, SECOND + "Grantor reserves 1/2 of 1/8 of the minerals.")
    assert job.codes("holds") == ["double_fraction"]
    assert "no fraction of 1/8" in job.refused(f"double-fraction E1 {reading}")
    job.decide(f"double-fraction E2 {reading}")
    assert (job.result.verdict, f"Mary Holt {kept} minerals" in job.owners) == ("CLEAN", True)


def test_heirs_take_the_shares_stated(job):
    told = "Mary Holt died intestate May 1, 1970, survived by her husband Tom Holt and son Al Holt."
    job.add(FIRST, f'AOH,1971-01-05,Book 171 Page 4,Mary Holt,The Public,"{told}"')
    assert job.codes("holds") == ["succession"]
    assert "add up to 5/6" in job.refused("heirs E2 'Tom Holt=1/3' 'Al Holt=1/2'")
    job.decide("heirs 'Mary Holt' 'Tom Holt=1/3' 'Al Holt=2/3'")
    assert job.outcome == ("CLEAN", "Al Holt 2/3 fee; Tom Holt 1/3 fee")
    job.decide("heirs E2 'Tom Holt=life' 'Al Holt=1/1'")
    assert job.entry("E2").decided["heirs"].decision == "D2"
    job.add("WD,1975-01-05,Book 175 Page 4,Tom Holt,Joe Reed,All his interest.", name="more.csv")
    assert job.outcome == ("CLEAN", "Al Holt 1 fee; Joe Reed 1 life_estate")
    tenant = job.result.owners[1]
    assert (tenant.vested_by, "for the life of Tom Holt" in tenant.note) == (("E3",), True)


@pytest.mark.parametrize(
    ("decision", "message"),
    [
        ("same-party Mary 'Mary Vance'", "nearest names are: Mary Holt; Mary Vance"),
        ("same-party 'Mary Holt' 'Holt, Mary'", "both names are read as"),
        ("correct E9 grantor Someone", "Its entries are E1 to E2"),
        ("correct E2 colour red", "not a field"),
        ("correct E2 executed 1960-02-31", "not a date"),
        ("correct E2 interest 'some of it'", "not understood"),
        ("correct E2 term forever", "not understood"),
        ("correct header gross_acres many", "not understood"),
        ("reclassify E2 Gizmo", "not a kind of instrument"),
        ("heirs E1 'Al Holt=1/1'", "no death is proved"),
        ("waive R7", "no open requirement"),
        ("withdraw D1", "no decision D1"),
        ("remove-source other.csv", "Give one of: runsheet.csv"),
        (f"{JOIN} --head 0123456789", "changed since you looked"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused_and_nothing_is_written(job, decision, message):
    job.add(FIRST, MARRIED)
    assert message in job.refused(decision)


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_report_tells_decided_from_printed_and_carries_the_head(job, ending):
    job.add(FIRST, MARRIED)
    job.decide('correct E2 grantor "Mary Holt"')
    head = job.run("verify job.title").split()[-1]
    text = visible_text(ending, render(ending, job.results))
    for said in (
        "As printed, the record is BROKEN",
        "Seen of record",
        "Examiner",
        "In E2, grantor",
    ):
        assert said in text
    assert head in text.replace(" ", "")
    assert 'not "Mary Vance" as printed' in text


def test_a_workbook_does_not_pass_decided_rows_off_as_printed(job):
    job.add(FIRST, MARRIED)
    job.decide('correct E2 grantor "Mary Holt"')
    job.run("examine job.title --report back.xlsx")
    assert [hold.code for hold in titlechain.examine("back.xlsx")[0].holds] == ["decided_elsewhere"]


def test_an_heir_whom_only_a_decision_names_can_be_joined(job):
    death = 'Death Certificate,1955-01-05,Book 155 Page 4,Mary Holt,,"Died May 1, 1954."'
    job.add(FIRST, death, SECOND.replace("Mary Holt", "Jo Kerr"))
    job.decide("heirs E2 'Jo Holt=1/1'")
    job.decide("same-party 'Jo Holt' 'Jo Kerr'")
    assert job.outcome == PELL


def test_a_corrected_royalty_changes_the_revenue_and_says_so(job):
    job.add(FIRST, "OGL,2024-01-05,Book 400 Page 4,Mary Holt,Caprock Oil Co.,3/16 royalty.")
    assert "not understood" in job.refused("correct E2 royalty 3/1")
    assert "revenue as royalty: 3/16 to 1/5" in job.decide("correct E2 royalty 1/5")
    assert all(row.decided for row in job.result.revenue)


def test_the_standard_is_kept_in_the_file(job):
    (job.folder / "firm.toml").write_text('name = "firm"\nextends = "tc-9"\n', encoding="utf-8")
    job.add(FIRST, SECOND, options="--standard firm.toml")
    (job.folder / "firm.toml").unlink()
    assert job.result.standard == "firm"
    assert titlechain.examine(job.path, standard="practice")[0].standard == "practice"
