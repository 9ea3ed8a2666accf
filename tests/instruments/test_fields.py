import tomllib
from datetime import date
from pathlib import Path

import pytest
from instruments.deeds import LAND, deed, holds

import titlechain

SIDES = tomllib.loads(Path(__file__).with_name("sides.toml").read_text(encoding="utf-8"))["case"]
CLOSE = "\n\nIn witness whereof the grantor has signed on June 2, 2011.\nAcknowledged before me."


def only_entry(text):
    [result] = titlechain.examine_text(text)
    [entry] = result.entries
    return entry


@pytest.mark.parametrize("case", SIDES, ids=lambda case: case["text"][:40])
def test_parties_are_read_without_their_residences_and_kin(case):
    entry = only_entry(f"{case['text']} the following land: {LAND}.{CLOSE}")
    assert " | ".join(party.name for party in entry.grantors) == case["grantors"]
    assert " | ".join(party.name for party in entry.grantees) == case["grantees"]


@pytest.mark.parametrize(
    ("granted", "terms", "kind"),
    [
        (LAND, "", "deed"),
        (LAND, "The grantor will warrant and defend the title.", "warranty_deed"),
        (LAND, "Provided always that if I pay $500, this deed shall be void.", "lien"),
        (LAND, "In trust to secure the payment of a note for $500.", "lien"),
        (LAND, "This deed is given to correct the deed in Book 9, Page 4.", "correction"),
        (f"a perpetual easement across {LAND}", "", "easement"),
        (f"{LAND}, together with a right of way to the road", "", "deed"),
        (LAND, "Subject to a mortgage of $500, which the grantee is to pay.", "deed"),
    ],
)
def test_an_instrument_with_no_heading_is_known_by_its_words(granted, terms, kind):
    text = deed("Nora Vane", "Theo Ames", 1950, granted=granted, terms=terms, heading="")
    assert only_entry(text).kind == kind


def test_a_proviso_against_the_heading_is_taken_as_a_mortgage_and_held():
    proviso = "Provided nevertheless that if I shall pay $500, this deed shall be void."
    [result] = titlechain.examine_text(deed("Nora Vane", "Theo Ames", 1950, terms=proviso))
    assert (result.entries[0].kind, holds(result)) == ("lien", {"ambiguous_label"})


def test_the_signing_is_told_from_the_notarys_and_the_recorders_dates():
    entry = only_entry(deed("Nora Vane", "Theo Ames", 1950))
    assert (entry.executed_on, entry.recorded_on) == (date(1950, 5, 3), date(1950, 5, 6))
    assert entry.reference == "BOOK 150 PAGE 10"


def test_a_date_read_out_of_order_is_put_together():
    scrambled = (
        "this twenty eighth\nin the year one thousand eight hundred and ninety-six.\nday of\nAugust"
    )
    text = deed("Nora Vane", "Theo Ames", 1896).replace("this 3rd day of May, 1896.", scrambled)
    assert only_entry(text.replace("May", "September")).executed_on == date(1896, 8, 28)


def test_a_cover_sheet_gives_the_recording_data_and_the_deed_the_parties():
    cover = """WEXCOMBE COUNTY RECORDING COVER SHEET
Document Type: DEED        Loan No. 55512345
Grantor: VANE, NORA
Grantee: AMES, THEO
Recorded 06/09/2011 10:02 AM   Instrument No. 2011-004417
\f"""
    body = deed("Nora Vane", "Theo Ames and Ida Ames", 2011).split("Filed for")[0]
    entry = only_entry(cover + body.split("\n", 1)[1])
    assert (entry.grantor, entry.grantee) == ("Nora Vane", "Theo Ames and Ida Ames")
    assert (entry.recorded_on, entry.reference) == (date(2011, 6, 9), "Instrument No. 2011-004417")


def test_a_stamp_inside_a_sentence_is_kept_out_of_it():
    text = deed("Nora Vane", "Theo\n\fBOOK 150 PAGE 11\nAmes", 1950)
    entry = only_entry(text)
    assert (entry.grantee, entry.reference) == ("Theo Ames", "BOOK 150 PAGE 10")


def test_every_quotation_is_the_sources_own_text():
    text = deed("Nora Vane", "Theo Ames", 1950, terms="Reservinq onc-half of the mincrals.")
    text = text.replace("day of May", "dayof  May").replace("consideration", "consid-\neration")
    lines, entry = text.split("\n"), only_entry(text)
    spans = [span for spans in entry.evidence.values() for span in spans]
    assert {"grantor", "grantee", "executed_on", "land", "reservations"} <= entry.evidence.keys()
    assert all(lines[span.line - 1][span.start :].startswith(span.quote) for span in spans)


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda text: text.split("To have")[0], "instrument_incomplete"),
        (lambda text: text.replace("Theo Ames", "________"), "party_missing"),
        (lambda text: text.replace("that Nora Vane", "that Hugh Pell"), "roles_unclear"),
        (lambda text: text.replace("Theo Ames", "Theo Ames, husband and wife"), "party_unread"),
        (lambda text: text.replace("May", "").replace("June", ""), "date_unreadable"),
    ],
)
def test_what_cannot_be_read_is_held_by_name(damage, code):
    [result] = titlechain.examine_text(damage(deed("Nora Vane", "Theo Ames", 1950)))
    assert result.verdict == "HOLD"
    assert code in holds(result)


def test_an_abstract_that_quotes_deeds_is_still_an_abstract():
    [result] = titlechain.examine_text("""
1. Warranty Deed from Nora Vane to Theo Ames, dated May 3, 1950, recorded in Book 9, Page 4.
   In consideration of $500. Acknowledged before a Notary Public.

2. Warranty Deed from Theo Ames to Ida Pell, dated May 3, 1960, recorded in Book 19, Page 4.
   Reads "do hereby grant, bargain and sell".

3. Quitclaim Deed from Ida Pell to Hugh Marsh, dated May 3, 1970, recorded in Book 29, Page 4.
""")
    assert (result.chain, result.entries[0].source) == (["E1", "E2", "E3"], "")


@pytest.mark.parametrize(
    "stamp",
    [
        "JUN 9 2 41 PM '11",
        "JUN 9 '11 2 08 PM",
        "11 JUN -9 AM 11:26",
        "'11 JUN 9 P3:18",
        "2011 JUN 9 PM 1:15",
        "06/09/2011 WEXCOMBE CO.",
    ],
)
def test_a_recorders_clock_and_number_need_no_label(stamp):
    words = f"Nora Vane, for ten dollars, conveys and warrants to Theo Ames {LAND}."
    entry = only_entry(f"86476230\n{stamp}\n\nWARRANTY DEED\n\n{words}{CLOSE}")
    assert (entry.recorded_on, entry.reference) == (date(2011, 6, 9), "Instrument No. 86476230")


def read_one(text):
    [result] = titlechain.examine_text(text)
    return result.entries[0]


@pytest.mark.parametrize(
    ("certificate", "recorded"),
    [
        (
            "Recorded in the Office for Recording of Deeds in and for Wexcombe County in Deed Book "
            "150 page 10. Witness my hand and seal of Office this 8th day of May, 1950.",
            "1950-05-08",
        ),
        ("Given under my hand this 5th day of May, 1950.\n\nADMITTED TO RECORD M#Y 9 1950", "None"),
    ],
)
def test_the_recorders_date_is_told_from_the_notarys(certificate, recorded):
    text = deed("Nora Vane", "Theo Ames", 1950).partition("Filed for")[0] + certificate
    assert str(read_one(text).recorded_on) == recorded


def test_the_recorders_number_comes_before_a_file_number():
    top = "File No. KV-19-2281\nInst. # 2019018844\nRecorded 5/6/1950 at 9:03 AM\n"
    text = top + deed("Nora Vane", "Theo Ames", 1950).partition("\n")[2]
    assert "2019018844" in read_one(text).reference


def test_a_plan_is_a_plat():
    text = deed("Nora Vane", "Theo Ames", 1950, granted="Lot No. 17, Block C, Plan of Fern Terrace")
    assert read_one(text).land == "Lot 17, Block C, plat of Fern Terrace"


def test_a_warranty_is_found_whatever_the_heading():
    terms = "The grantor will specially warrant the property."
    text = deed("Nora Vane", "Theo Ames", 1950, heading="DEED", terms=terms)
    assert read_one(text).kind == "warranty_deed"
    terms = "This grant is with general warranty covenants."
    text = deed("Nora Vane", "Theo Ames", 1950, heading="SURVIVORSHIP DEED", terms=terms)
    assert "Warranty:" in read_one(text).remarks


def test_releases_and_quitclaims_are_words_of_grant():
    text = deed("Nora Vane", "Theo Ames", 1950, heading="DEED").replace(
        "do hereby grant, bargain, sell and convey unto", "RELEASES AND QUITCLAIMS to"
    )
    entry = read_one(text)
    assert (entry.kind, entry.grantee) == ("quitclaim", "Theo Ames")
