import pytest
from reading import specimens as s

from titlechain import TitlechainError, examine_text

BOTH = pytest.mark.parametrize("layout", [s.certificate, s.delimited])


@BOTH
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"label": "Writ of Sasine"}, "Writ of Sasine"),
        ({"dated": "see remarks", "remarks": "Fences excepted from warranty."}, "remarks"),
        ({"dated": "2/30/1978"}, "2/30/1978"),
        ({"share": "4-Jan"}, "date"),
        ({"share": "one-fourth (1/8)"}, "1/8"),
        ({"share": "illegible"}, "illegible"),
        ({"grantee": ""}, "grantee"),
    ],
)
def test_an_unread_field_holds_its_entry_and_names_the_cause(layout, fields, cause):
    examination = s.read(layout(s.changed(4, **fields)))
    assert examination.verdict == "HOLD"
    assert {hold.entry for hold in examination.holds} == {"E4"}
    assert cause in examination.holds[0].why
    assert examination.holds[0].next_step
    assert examination.chain[:2] == ["E1", "E3"]
    assert s.owners(examination)["Basil Tennant"] == "1/4"


def test_a_transfer_that_the_words_deny_is_a_hold():
    [examination] = examine_text(
        "1. Warranty deed, 3 May 1950, Nora Vane to Mary Holt.\n"
        "2. Warranty deed, 3 May 1960, Mary Holt never to Ida Pell.\n"
    )
    assert [(hold.entry, hold.code) for hold in examination.holds] == [("E2", "roles_unclear")]


@pytest.mark.parametrize("more", [" and her children", ", together with her brother Tom"])
def test_a_grantee_in_company_is_not_given_the_whole(more):
    [examination] = examine_text(f"Warranty deed, 3 May 1950, Nora Vane to Mary Holt{more}.")
    assert s.codes(examination.holds) == ["party_unread"]


def test_deeds_listed_in_unknown_words_are_not_taken_for_remarks():
    [examination] = examine_text(
        "May 3, 1950 ~ warranty deed ~ Nora Vane ~ to ~ Mary Holt\n"
        "May 3, 1960 ~ warranty deed ~ Al Roe ~ to ~ Ida Pell\n"
        "she later sold to Edda\n"
    )
    assert "entry_unread" in s.codes(examination.holds)


def test_a_header_needs_no_blank_line_before_the_only_entry():
    text = "Notes\nRoot owner: Al Roe\nwarranty deed 3 May 1950 Nora Vane to Mary Holt\n"
    assert [examination.verdict for examination in examine_text(text)] == ["BROKEN"]


def test_fewer_entries_than_the_header_counts_is_a_hold():
    examination = s.read(s.certificate(count=6))
    assert (examination.verdict, s.codes(examination.holds)) == ("HOLD", ["entries_missing"])
    assert s.owners(examination) == s.OWNERS


def test_a_skipped_entry_number_is_not_clean():
    assert s.read(s.labelled([s.ROWS[0], *s.ROWS[2:]])).verdict == "HOLD"


def test_an_entry_that_cannot_be_read_is_not_dropped():
    text = s.labelled() + "\nEntry 5\nWater damaged; a deed of 1984 in Book 90, Page 2.\n"
    assert s.read(text).verdict == "HOLD"


def test_dates_in_both_orders_are_a_hold():
    rows = s.changed(1, dated="14/03/1951", filed="20/03/1951")
    rows = s.changed(3, rows, dated="10/17/1963", filed="11/04/1963")
    assert "date_order" in s.codes(s.read(s.delimited(rows)).holds)


def test_an_unknown_heading_over_shares_holds_until_it_is_mapped():
    text = s.delimited(headings=s.HEADINGS._replace(share="Slice"))
    held = s.read(text)
    assert held.verdict == "HOLD"
    assert any(hold.code == "heading_unknown" and "Slice" in hold.why for hold in held.holds)
    s.assert_is_the_chain(s.read(text, columns={"Slice": "interest"}))


def test_an_unknown_heading_that_cannot_matter_is_no_hold():
    text = s.delimited([(*row, "blue") for row in s.ROWS], (*s.HEADINGS, "Folder colour"))
    s.assert_is_the_chain(s.read(text))


@pytest.mark.parametrize(
    "layout",
    [
        s.certificate,
        s.labelled,
        s.side_by_side,
        s.classic_caption,
        s.fixed_width,
        s.pipe_table,
        s.delimited,
    ],
)
def test_losing_one_line_never_hides_a_gap(layout):
    """Two deeds stand on each side of the gap, so what remains never connects."""
    last = s.Row(
        "5",
        "Deed",
        "Dexter Voss",
        "Hugh Lattimer",
        "1/4",
        "1984-06-18",
        "1984-06-22",
        "Book 95, Page 8",
    )
    lines = layout([*s.GAP, last]).split("\n")
    assert s.read("\n".join(lines)).verdict == "BROKEN"
    hidden = [
        line for n, line in enumerate(lines) if verdict(lines[:n] + lines[n + 1 :]) == "CLEAN"
    ]
    assert hidden == []


def test_losing_the_last_row_leaves_a_chain_that_connects():
    lines = s.delimited(s.GAP).splitlines()
    assert (verdict(lines), verdict(lines[:-1])) == ("BROKEN", "CLEAN")


def test_losing_the_first_row_leaves_a_chain_whose_root_is_assumed():
    examination = s.read(s.delimited(s.changed(3, grantor="Edith Marlowe")[1:]))
    assert (examination.root_owner, examination.root_assumed) == ("Edith Marlowe", True)


def verdict(lines):
    try:
        return s.read("\n".join(lines)).verdict
    except TitlechainError:
        return None
