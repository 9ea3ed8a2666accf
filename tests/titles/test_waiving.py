from titles.jobs import FIRST, MARRIED, SECOND

OPENING = "Record owner,Nora Vane"
HALF = FIRST + "An undivided 1/2 interest."


def test_a_waived_gap_passes_the_only_owners_title_through_a_link_of_its_own(job):
    job.add(FIRST, MARRIED + "Grantor reserves 1/2 of the minerals.")
    job.decide("waive R1")
    owners = "Ida Pell 1 surface; Ida Pell 1/2 minerals; Mary Vance 1/2 minerals"
    assert (job.outcome, job.result.chain) == (("CLEAN", owners), ["E1", "D1", "E2"])
    assert job.result.claims == []


def test_with_several_owners_the_waiver_must_say_whose_share_it_is(job):
    job.add(HALF, MARRIED + "An undivided 1/2 interest.")
    assert "The owners then were: Nora Vane; Mary Holt" in job.refused("waive E2")
    assert "under whom" in job.refused("waive E2 --under 'Ida Pell'")
    job.decide("waive E2 --under 'Mary Holt'")
    assert job.outcome == ("CLEAN", "Ida Pell 1/2 fee; Nora Vane 1/2 fee")


def test_a_strangers_all_is_never_taken_for_the_whole_unasked(job):
    job.add(FIRST, MARRIED + "All her interest.")
    assert "under whom" in job.refused("waive R1")


def test_a_waiver_may_leave_the_claim(job):
    job.add(FIRST, MARRIED)
    job.decide("waive R1 --claim-stands")
    assert job.outcome == ("CLEAN", "Mary Holt 1 fee")
    assert [claim.party for claim in job.result.claims] == ["Ida Pell"]


def test_the_missing_deed_once_found_takes_the_place_of_the_waiver(job):
    job.add(FIRST, MARRIED)
    job.decide("waive R1")
    job.add("WD,1955-01-05,Book 155 Page 7,Mary Holt,Mary Vance,", name="found.csv")
    result = job.result
    assert (result.verdict, result.chain) == ("CLEAN", ["E1", "E3", "E2"])
    assert (result.decisions[0].applied, result.verdict_as_printed) == (False, None)


def test_a_waiver_lapses_when_the_figures_change(job):
    job.add(HALF, SECOND + "An undivided 3/4 interest.")
    job.decide("waive E2")
    assert job.outcome == ("CLEAN", "Ida Pell 1/2 fee; Nora Vane 1/2 fee")
    job.decide("correct E1 interest 1/4")
    assert (job.result.verdict, job.result.decisions[0].applied) == ("BROKEN", False)


def test_a_waived_sequence_passes_later_title_under_a_quitclaim(job):
    job.add(FIRST, "QCD,1940-05-03,Book 160 Page 10,Mary Holt,Ida Pell,", header=OPENING)
    assert job.outcome == ("BROKEN", "Mary Holt 1 fee")
    job.decide("waive R1")
    assert job.outcome == ("CLEAN", "Ida Pell 1 fee")


def test_a_waived_break_does_not_hide_the_next_on_the_same_deed(job):
    early = SECOND.replace("1960", "1940") + "An undivided 3/4 interest."
    job.add(HALF, early, header=OPENING)
    assert [item.break_type for item in job.result.breaks] == ["out_of_sequence"]
    job.decide("waive R1")
    assert [item.break_type for item in job.result.breaks] == ["fraction_mismatch"]


def test_a_met_lien_is_still_open_of_record_and_other_numbers_stay(job):
    liens = (f"Mortgage,196{n}-01-05,Book 17{n} Page 4,Ida Pell,Bank {n} Inc.," for n in (1, 2))
    job.add(FIRST, SECOND, *liens)
    job.decide("met R1")
    result = job.result
    assert [(item.id, item.entries) for item in result.requirements] == [("R2", ("E4",))]
    assert (result.encumbrances[0].status, "D1" in result.encumbrances[0].note) == ("open", True)


def test_a_met_hold_accepts_the_reading_shown_and_lifts_suspense(job):
    job.add(FIRST, SECOND + "Grantor reserves 1/2 of 1/8 of the minerals.")
    shown = job.owners
    assert any(owner.suspense for owner in job.result.owners)
    job.decide("met E2")
    assert (job.outcome, job.result.verdict_as_printed) == (("CLEAN", shown), "HOLD")
    assert not any(owner.suspense for owner in job.result.owners)
