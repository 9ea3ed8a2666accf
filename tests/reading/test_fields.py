from datetime import date

import pytest
from reading import specimens as s

BOTH = pytest.mark.parametrize("layout", [s.certificate, s.delimited])


@BOTH
@pytest.mark.parametrize(
    "remarks",
    [
        "Executed the 26th day of January, 1978.",
        "Undated; acknowledged before a notary on January 26, 1978.",
        "Signed January 26, 1978, effective December 1, 1977.",
        "Effective as of December 1, 1977, but signed on 1/26/1978.",
        "Acknowledged February 2, 1978, having been signed January 26, 1978.",
        "Dated January __, 1978; acknowledged January 26, 1978.",
        "Under a contract dated May 3, 1975. This deed was executed January 26, 1978.",
    ],
)
def test_the_signing_date_is_found_in_the_remarks(layout, remarks):
    examination = s.read(layout(s.changed(4, dated="see remarks", remarks=remarks)))
    entry = examination.entries[3]
    assert (entry.executed_on, examination.verdict) == (date(1978, 1, 26), "CLEAN")
    assert any("26" in span.quote for span in entry.evidence["executed_on"])


def test_a_date_in_the_remarks_can_put_a_deed_out_of_sequence():
    rows = s.changed(4, dated="see remarks", remarks="Executed the 9th day of May, 1961.")
    assert [item.break_type for item in s.read(s.certificate(rows)).breaks] == ["out_of_sequence"]


def test_a_two_digit_year_is_not_after_the_recording_date():
    entry = s.read(s.delimited(s.changed(1, dated="3/14/11", filed="3/20/1911"))).entries[0]
    assert entry.executed_on == date(1911, 3, 14)


def test_one_day_first_date_settles_its_column():
    rows = [
        row._replace(**{f: "/".join(getattr(row, f).split("-")[::-1]) for f in ("dated", "filed")})
        for row in s.ROWS
    ]
    assert rows[2].filed == "04/11/1963"
    s.assert_is_the_chain(s.read(s.delimited(rows)))


def test_an_unrecorded_deed_is_a_finding_and_no_hold():
    examination = s.read(s.delimited(s.changed(4, filed="Unrecorded", reference="")))
    assert (examination.entries[3].recorded_on, examination.verdict) == (None, "CLEAN")
    assert any("E4" in finding.entries for finding in examination.findings)


@BOTH
@pytest.mark.parametrize(
    ("remarks", "recites", "verdict"),
    [
        ("Being the land conveyed to grantor by deed in Book 57, Page 333.", "E3", "CLEAN"),
        ("Source of title: Vol. 057, Pg. 333.", "E3", "CLEAN"),
        ("Same interest acquired in 57/333.", "E3", "CLEAN"),
        ("Being the land conveyed to grantor by deed in Book 60, Page 12.", "absent", "CLEAN"),
        ("As shown in Plat Book 57, page 333.", None, "CLEAN"),
        ("As shown in Plat Book 6, page 40.", None, "CLEAN"),
    ],
)
def test_a_recited_reference_is_resolved(layout, remarks, recites, verdict):
    examination = s.read(layout(s.changed(4, remarks=remarks)))
    assert (examination.entries[3].recites, examination.verdict) == (recites, verdict)
    s.assert_fields_have_evidence(examination)


def test_a_stranger_who_recites_an_absent_deed_is_a_missing_link():
    rows = s.changed(4, s.GAP, remarks="Being the land conveyed to grantor in Book 60, Page 12.")
    assert [item.break_type for item in s.read(s.delimited(rows)).breaks] == ["missing_link"]


def test_a_recited_instrument_number_is_resolved_across_printings():
    rows = s.changed(3, reference="1963-4410")
    rows = s.changed(4, rows, remarks="Acquired by grantor under Instrument No. 1963004410.")
    assert s.read(s.delimited(rows)).entries[3].recites == "E3"


def test_net_acres_are_a_share_of_the_tract():
    text = s.delimited(s.changed(4, share="30 ac"), above=[["Gross acres", "120"], []])
    assert s.owners(s.read(text)) == s.OWNERS


def test_shares_are_read_from_the_remarks_when_there_is_no_column():
    rows = [
        row._replace(remarks=row.share and f"An undivided {row.share} interest.") for row in s.ROWS
    ]
    headings, *rows = [(*row[:4], *row[5:]) for row in (s.HEADINGS, *rows)]
    s.assert_is_the_chain(s.read(s.delimited(rows, headings)))


def test_a_list_without_labels_is_presumed_to_be_conveyances():
    examination = s.read(
        "1. Alma Rourke to Basil Tennant, March 14, 1951, Book 41, Page 207\n"
        "2. Basil Tennant to Dexter Voss, October 17, 1963, Book 57, Page 333\n"
    )
    assert (examination.verdict, s.owners(examination)) == ("CLEAN", {"Dexter Voss": "1/1"})
    assert any("presumed" in finding.why for finding in examination.findings)
