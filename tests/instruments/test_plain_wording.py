"""A deed with few of the usual forms is still read as a deed, reservation and all."""

import pytest

import titlechain

DEED = """\
WARRANTY DEED

{opening}

Grantor grants, bargains, sells and conveys to Grantee the Southeast Quarter of Section 8, Township
3 North, Range 5 West. Grantor reserves an undivided one-half of the oil, gas and other minerals.

Filed for record January 15, 1947 in Book 61, Page 20.
"""


@pytest.mark.parametrize(
    "opening",
    [
        "This deed is made on January 8, 1947, between Al Roe, Grantor, and Bo Day, Grantee.",
        "Deed dated January 8, 1947, from Al Roe, Grantor, to Bo Day, Grantee.",
        "Date: January 8, 1947\nGrantor: Al Roe\nGrantee: Bo Day",
    ],
)
def test_the_reservation_is_kept(opening):
    [result] = titlechain.examine_text(DEED.format(opening=opening))
    kept = [str(one.interest) for one in result.owners if one.party == "Al Roe"]
    assert kept == ["1/2"]


def test_a_reserved_share_is_not_taken_for_the_grant_when_the_land_is_only_a_farm():
    opening = "This Indenture, made June 6, 1978, between Al Roe, Grantor, and Bo Day, Grantee."
    text = DEED.format(opening=opening)
    granted = text[text.index("the Southeast") : text.index(" an undivided")]
    [result] = titlechain.examine_text(
        text.replace(granted, "all that farm. Excepting and reserving")
    )
    held = {(one.party, one.estate, str(one.interest)) for one in result.owners}
    assert {("Bo Day", "surface", "1"), ("Al Roe", "minerals", "1/2")} <= held
