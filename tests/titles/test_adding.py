import json
from importlib.resources import files

import msgspec
import pytest
from instruments.deeds import LAND, deed
from titles.jobs import FIRST, JOIN, MARRIED, SECOND, runsheet

import titlechain
from titlechain.evidence.source import Sheet
from titlechain.workbench.titles import stored_sources

THIRD = "WD,1970-05-03,Book 170 Page 10,Ida Pell,Joe Reed,"
RESERVES = "Grantor reserves an undivided one-half of the oil, gas and other minerals."
SEVERED = "Ida Pell 1 surface; Ida Pell 1/2 minerals; Mary Holt 1/2 minerals"


def ids(result):
    return {entry.entry: entry.grantee for entry in result.entries}


def test_a_title_file_examines_as_its_source_does_and_needs_it_no_more(job):
    source = job.folder / "cedar-draw.csv"
    source.write_bytes(files("titlechain").joinpath("examples", source.name).read_bytes())
    [direct] = titlechain.examine(source.name)
    job.run("add job.title cedar-draw.csv")
    source.unlink()
    assert msgspec.structs.replace(job.result, file=direct.file, head_hash=None) == direct
    assert "Owns minerals: 1/8" in job.run("explain job.title 'June Wendt'")
    assert json.loads(job.run("headings job.title --json"))["file"] == "cedar-draw.csv"


def test_later_instruments_continue_the_chain_and_ids_never_change(job):
    job.add(FIRST, THIRD)
    said = job.add(SECOND, name="more.csv")
    for line in ("BROKEN -> CLEAN", "New entries: E3.", "Joe Reed, fee: nothing to 1/1."):
        assert line in said
    assert job.result.chain == ["E1", "E3", "E2"]
    job.add_file("early.txt", deed("Abe Root", "Nora Vane", 1940))
    assert (job.result.chain, job.result.root_owner) == (["E4", "E1", "E3", "E2"], "Abe Root")


def test_a_deed_added_to_a_stack_does_not_renumber_it(job):
    job.add_file("b.txt", deed("Mary Holt", "Ida Pell", 1960))
    job.decide("correct E1 grantee 'Ida M. Pell'")
    job.add_file("a.txt", deed("Nora Vane", "Mary Holt", 1950))
    assert ids(job.result) == {"E1": "Ida M. Pell", "E2": "Mary Holt"}


def test_a_recital_in_one_source_joins_names_in_another(job):
    job.add(FIRST, MARRIED)
    told = "Mary Vance is one and the same person as Mary Holt."
    job.add(
        f"Affidavit of Identity,1980-01-05,Book 180 Page 1,Al Roe,The Public,{told}", name="a.csv"
    )
    assert (job.result.verdict, job.result.decisions) == ("CLEAN", [])


def test_the_deed_wins_over_its_row_and_the_difference_is_a_finding(job):
    job.add(FIRST, MARRIED)
    said = job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960, terms=RESERVES))
    assert (job.outcome, list(ids(job.result))) == (("CLEAN", SEVERED), ["E1", "E2"])
    assert 'deed.txt gives the grantor as "Mary Holt", but runsheet.csv gives "Mary Vance"' in said
    assert job.codes("findings").count("sources_differ") == 2
    assert job.entry("E2").evidence["grantor"][0].file == "deed.txt"


def test_a_deed_that_agrees_with_its_row_raises_nothing(job):
    job.add(FIRST, SECOND + "Grantor reserves 1/2 of the minerals.")
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960, terms=RESERVES))
    assert (job.outcome, "sources_differ" in job.codes("findings")) == (("CLEAN", SEVERED), False)


def test_a_deeds_silence_does_not_erase_a_reservation_unnoticed(job):
    job.add(FIRST, SECOND + "Grantor reserves 1/2 of the minerals.")
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960))
    assert (job.outcome, job.codes("holds")) == (("HOLD", SEVERED), ["sources_differ"])
    job.decide("correct E2 reservation none")
    assert job.outcome == ("CLEAN", "Ida Pell 1 fee")


def test_the_deed_answers_a_hold_on_its_row(job):
    job.add(FIRST, SECOND.replace("WD", "ZZ Paper").replace("05-03", "02-31"))
    assert job.codes("holds") == ["unknown_label", "date_unreadable"]
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960))
    assert job.outcome == ("CLEAN", "Ida Pell 1 fee")


def test_two_lists_that_differ_are_held(job):
    job.add(FIRST, SECOND)
    job.add(SECOND.replace("Ida Pell", "Ida Bell"), name="index.csv")
    assert (job.outcome, job.codes("holds")) == (("HOLD", "Ida Pell 1 fee"), ["sources_differ"])


def test_one_reference_for_unrelated_instruments_loses_neither(job):
    job.add(FIRST, SECOND)
    job.add("Mortgage,1961-01-05,Book 160 Page 10,Al Roe,Some Bank,", name="index.csv")
    assert (len(job.result.entries), job.codes("holds")) == (3, ["same_instrument"])


def test_a_new_version_is_followed_and_keeps_ids_and_decisions(job):
    job.add(FIRST, MARRIED + "Grantor reserves 1/2 of the minerals.", THIRD)
    job.decide(JOIN)
    job.add("Patent,1900-01-05,Book 1 Page 1,United States,Nora Vane,", FIRST, MARRIED)
    assert ids(job.result)["E2"] == "Ida Pell"
    assert [(hold.code, hold.entry) for hold in job.result.holds] == [("sources_differ", "E3")]
    job.decide("exclude E3")
    assert (job.outcome, job.result.chain) == (("CLEAN", "Ida Pell 1 fee"), ["E4", "E1", "E2"])


def test_other_land_is_a_record_of_its_own_and_a_decision_must_say_which(job):
    job.add(FIRST, MARRIED, header="Tract,NE/4 Sec 9-4N-2W")
    job.add(FIRST, MARRIED, name="west.csv", header="Tract,NW/4 Sec 9-4N-2W")
    assert "more than one tract" in job.refused(JOIN)
    job.decide(f"{JOIN} --tract NW/4")
    assert [result.verdict for result in job.results] == ["BROKEN", "CLEAN"]
    job.add(THIRD, name="later.csv", options="--tract west.csv")
    assert [len(result.entries) for result in job.results] == [2, 3]


@pytest.mark.parametrize(("options", "verdicts"), [("", ["BROKEN"]), ("--apart", ["CLEAN"] * 2)])
def test_a_strangers_deed_added_later_is_a_gap_unless_kept_apart(job, options, verdicts):
    job.add(FIRST)
    job.add(THIRD, name="later.csv", options=options)
    assert [result.verdict for result in job.results] == verdicts


def test_a_row_inserted_in_a_list_without_references_takes_a_new_id(job):
    def sale(year):
        return f"MD,{year}-05-03,,Nora Vane,Cy Dove,1/8 of the minerals."

    job.add(sale(1930), sale(1940), sale(1950))
    job.add(sale(1930), sale(1935), sale(1940), sale(1950))
    years = {entry.entry: entry.executed_on.year for entry in job.result.entries}
    assert years == {"E1": 1930, "E2": 1940, "E3": 1950, "E4": 1935}


def test_a_deed_whose_reference_was_mistyped_in_the_list_is_not_counted_twice_unasked(job):
    job.add(FIRST, SECOND + "An undivided 1/4 interest.")
    granted = f"an undivided one-fourth interest in {LAND}"
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960, granted=granted, book=106))
    assert "same_instrument" in job.codes("holds")
    job.decide("exclude E2")
    assert job.outcome == ("CLEAN", "Ida Pell 1/4 fee; Mary Holt 3/4 fee")


def test_a_source_set_aside_leaves_its_ids_and_decisions_to_its_correction(job):
    job.add(FIRST, MARRIED)
    job.decide("correct E2 grantor 'Mary Holt'")
    job.decide("remove-source runsheet.csv")
    job.add(THIRD, FIRST, MARRIED, name="fixed.csv")
    assert (job.outcome, job.result.chain) == (("CLEAN", "Joe Reed 1 fee"), ["E1", "E2", "E3"])


def test_a_supplement_that_fits_two_tracts_is_added_to_each_only_by_name(job):
    job.add(FIRST, header="Tract,NE/4 Sec 9-4N-2W")
    job.add(FIRST, name="west.csv", header="Tract,NW/4 Sec 9-4N-2W")
    assert "more than one tract" in job.add_file("more.csv", runsheet(SECOND), exits=2)
    job.run("add job.title more.csv --tract NE/4")
    job.run("add job.title more.csv --tract NW/4")
    assert [result.current_holder for result in job.results] == ["Ida Pell"] * 2


def test_a_deed_that_contradicts_an_earlier_correction_is_held(job):
    job.add(FIRST, SECOND)
    job.decide("correct E2 grantee 'Ida Bell'")
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960))
    assert (job.outcome, job.codes("holds")) == (("HOLD", "Ida Bell 1 fee"), ["sources_differ"])
    job.decide("correct E2 grantee 'Ida Bell'")
    assert job.result.verdict == "CLEAN"


def test_a_decree_that_contradicts_stated_heirs_is_held(job):
    job.add(FIRST, 'Death Certificate,1971-01-05,Book 171 Page 4,Mary Holt,,"Died May 1, 1970."')
    job.decide("heirs E2 'Al Holt=1/1'")
    assert job.outcome == ("CLEAN", "Al Holt 1 fee")
    decree = "Decree of Distribution,1972-01-05,Book 172 Page 4,Estate of Mary Holt,Uma Teal,"
    job.add(decree, name="more.csv")
    assert (job.result.verdict, job.codes("holds")) == ("HOLD", ["succession"])
    assert titlechain.examine(job.path, standard="tc-9")[0].decisions[0].applied is False


def test_a_deed_of_other_land_than_the_caption_of_its_row_is_held(job):
    job.add(FIRST, SECOND, header="Tract,NE/4 Sec 9-4N-2W")
    other = "the Southwest Quarter of Section 9, Township 4 North, Range 2 West"
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960, granted=other))
    assert (job.result.verdict, job.codes("holds")) == ("HOLD", ["sources_differ"])


def test_a_lien_is_not_lost_to_a_deed_that_has_its_book_and_page(job):
    job.add(FIRST, "Mortgage,1955-01-05,Mortgage Book 160 Page 10,Mary Holt,Some Bank,")
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960))
    assert (job.codes("holds"), len(job.result.encumbrances)) == (["same_instrument"], 1)


@pytest.mark.parametrize("remarks", ["Surface only.", "Grantor reserves a life estate."])
def test_a_row_that_keeps_back_what_its_deed_does_not_is_held(job, remarks):
    job.add(FIRST, SECOND + remarks)
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960))
    assert job.codes("holds") == ["sources_differ"]


def test_corrected_remarks_do_not_erase_a_later_deeds_reservation_unnoticed(job):
    job.add(FIRST, SECOND)
    job.decide("correct E2 remarks Homestead")
    job.add_file("deed.txt", deed("Mary Holt", "Ida Pell", 1960, terms=RESERVES))
    assert job.codes("holds") == ["sources_differ"]


@pytest.mark.parametrize("grantees", [["PELL IDA ET UX"], ["PELL IDA", "PELL TOM"]])
def test_an_index_that_abridges_or_splits_the_parties_raises_nothing(job, grantees):
    job.add(FIRST, SECOND.replace("Ida Pell", "Ida Pell and Tom Pell"))
    rows = (f"WD,1960-05-03,Book 160 Page 10,HOLT MARY,{name}," for name in grantees)
    job.add(*rows, name="index.csv")
    assert job.outcome == ("CLEAN", "Ida Pell 1/2 fee; Tom Pell 1/2 fee")


def test_the_same_file_again_changes_nothing(job):
    job.add(FIRST)
    before = job.path.read_bytes()
    assert "Already there: copy.csv, as runsheet.csv" in job.add(FIRST, name="copy.csv")
    assert job.path.read_bytes() == before


def test_an_unreadable_file_makes_no_title_file_and_a_source_is_never_written_over(job):
    assert "no entries were found" in job.add_file("note.txt", "Call the clerk.", exits=2)
    assert not job.path.exists()
    assert "not a title file" in job.run("add note.txt note.txt", exits=2)
    assert (job.folder / "note.txt").read_text() == "Call the clerk."


def test_a_deed_that_could_not_be_read_holds_its_stack_until_it_is_added(job):
    (job.folder / "b.txt").write_bytes(b"%PDF-1.4 cut short")
    job.add_file("a.txt", deed("Nora Vane", "Mary Holt", 1950), "b.txt", exits=2)
    assert job.codes("holds") == ["file_unread"]
    job.add_file("b.txt", deed("Mary Holt", "Ida Pell", 1960))
    assert job.outcome == ("CLEAN", "Ida Pell 1 fee")


def test_decisions_survive_a_reread_that_moves_and_finds_rows(job, monkeypatch):
    job.add(FIRST, MARRIED)
    job.decide("correct E2 grantor 'Mary Holt'")
    opened = stored_sources.open_sources

    def finding_a_row(paths, progress):
        for source in opened(paths, progress):
            heading, *rows = source.sheets[0].rows
            sheet = Sheet(None, (heading, tuple(THIRD.split(",")), *rows))
            yield msgspec.structs.replace(source, sheets=(sheet,))

    monkeypatch.setattr(stored_sources, "open_sources", finding_a_row)
    assert "New entries: E3" in job.run("add job.title --reread")
    assert (job.outcome, job.result.chain) == (("CLEAN", "Joe Reed 1 fee"), ["E1", "E2", "E3"])
    assert job.entry("E2").decided["grantor"].evidence[0].cell == "D4"
    job.run("verify job.title")


def test_a_decision_whose_entry_is_gone_is_a_hold(job):
    job.add(FIRST)
    job.add(SECOND, name="more.csv")
    job.decide("correct E2 grantee 'Ida M. Pell'")
    job.decide("remove-source more.csv")
    assert job.codes("holds") == ["decision_stranded"]
    job.decide("withdraw D2")
    assert job.outcome == ("CLEAN", "Ida M. Pell 1 fee")


def test_another_title_file_gives_its_sources(job):
    (job.folder / "other.csv").write_text(runsheet(FIRST, SECOND), encoding="utf-8")
    job.run("add other.title other.csv")
    job.run("add job.title other.title")
    assert (job.result.sources, job.owners) == (["other.csv"], "Ida Pell 1 fee")
