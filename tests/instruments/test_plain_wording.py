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
