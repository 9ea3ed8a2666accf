"""What a header, a total row or a footnote may and may not change."""

import pytest

from titlechain import TitlechainError, examine_text

TABLE = """
No.,Instrument,Book,Page,Dated,Grantor,Grantee,Remarks
1,WD,20.0,21.0,1/5/1950,Ada Moss,Ben Cole,
2,Correction Deed,30,31,1/5/1951,Ada Moss,Ben Cole,Corrects 20/21 as to the seal.
"""


@pytest.mark.parametrize(
    "header",
    [
        "Title is assumed good in Nora B. Vane.",
        "The land belonged at the outset to Nora B. Vane.",
        "Search starts with Nora B. Vane as owner.",
    ],
)
def test_an_opening_owner_in_prose_makes_the_first_grantor_a_stranger(header):
    [examination] = examine_text(header + TABLE)
    assert examination.root_owner == "Nora B. Vane"
    assert [(item.from_instrument, item.to_instrument) for item in examination.breaks] == [
        (None, "E1")
    ]


def test_a_name_in_the_header_for_no_known_reason_is_held():
    [examination] = examine_text("It all goes back to Nora B. Vane" + TABLE)
    assert [hold.code for hold in examination.holds] == ["opening_unread"]


def test_export_details_and_totals_change_nothing():
    [examination] = examine_text("# Source: Countyline" + TABLE + "Total,,50,52,,,,\n")
    assert (examination.verdict, examination.root_owner) == ("CLEAN", "Ada Moss")
    assert [entry.recites for entry in examination.entries] == [None, "E1"]


def test_a_footnote_belongs_to_the_entry_it_names():
    [examination] = examine_text("""
1. Ada Moss to Ben Cole, 1950
2. Ben Coal to Cy Dunn, 1960
3. Cy Dunn to Dot Ives, 1970

Note to item 2: Grantor is the same person as Ben Cole.
""")
    assert (examination.verdict, examination.joins[0].entry) == ("CLEAN", "E2")


def test_a_deed_joined_to_an_easement_is_not_a_mere_easement():
    [examination] = examine_text(TABLE + "3,Deed and Easement,40,41,1/5/1960,Ben Cole,Cy Dunn,\n")
    assert [hold.code for hold in examination.holds] == ["unknown_label"]


@pytest.mark.parametrize(
    "text",
    [
        "Permission is granted to Any Person to use the Software, sold by Acme Co. to Others.",
        '{"grantor": "Ada Moss", "grantee": "Ben Cole", "note": "Deed from Ada Moss to Ben Cole"}',
        "The train ran slowly through the hills all that long afternoon.\n" * 5000,
    ],
    ids=["licence", "json", "novel"],
)
def test_unrelated_text_is_refused(text):
    with pytest.raises(TitlechainError, match="no entries were found"):
        examine_text(text)
