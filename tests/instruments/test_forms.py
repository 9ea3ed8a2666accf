"""Instruments other than a plain deed, each between two plain deeds."""

import pytest
from instruments.deeds import LAND, deed, examine_files, owners

CLOSE = """

In witness whereof this is signed on May 3, 1960.
Acknowledged before me on May 4, 1960. Ada Ferrule, Notary Public.
Filed for record May 6, 1960 in Book 160, Page 10.
"""
ROOT = deed("Nora Vane", "Theo Ames", 1950)


@pytest.mark.parametrize(
    "text",
    [
        "REFEREE'S DEED\n\nThis deed, made May 3, 1960, between Hugh Pell, Referee, duly appointed "
        "in an action of Wexcombe Savings Bank, plaintiff, against Theo Ames, defendant, grantor, "
        "and Ida Marsh, grantee, witnesseth that the referee, under the judgment of foreclosure "
        f"and for $900, does grant and convey unto the grantee {LAND}.",
        "PERSONAL REPRESENTATIVE'S DEED\n\nThis deed is made May 3, 1960, between Hugh Pell, "
        "Grantor, as Personal Representative of the Estate of Theo Ames, deceased, and Ida Marsh, "
        f"Grantee. For ten dollars the Grantor grants and conveys to the Grantee {LAND}.",
    ],
    ids=["referee", "representative"],
)
def test_an_officers_deed_passes_the_owners_title(tmp_path, text):
    [result] = examine_files(tmp_path, [ROOT, text + CLOSE, deed("Ida Marsh", "Carl Wendt", 1970)])
    assert (owners(result), result.breaks) == ("Carl Wendt 1 fee", [])


def test_a_transfer_on_death_deed_passes_nothing_while_the_owner_lives(tmp_path):
    text = (
        "TRANSFER ON DEATH DEED\n\nTheo Ames, as owner, hereby transfers and conveys on death to "
        f"Ida Marsh, as grantee beneficiary, {LAND}. This deed is revocable."
    )
    [result] = examine_files(tmp_path, [ROOT, text + CLOSE])
    assert owners(result) == "Theo Ames 1 fee"


def test_an_affidavit_that_names_no_decedent_is_held(tmp_path):
    text = (
        "AFFIDAVIT OF HEIRSHIP\n\nHugh Pell, being duly sworn, deposes and says that he knew the "
        f"family well, and that the only heir is Ida Marsh. The land is {LAND}."
    )
    [result] = examine_files(tmp_path, [ROOT, text + CLOSE])
    assert result.verdict == "HOLD"
    assert not result.breaks


def test_each_grantee_takes_the_share_given_to_each(tmp_path):
    text = (
        "WARRANTY DEED\n\nThis deed is made between Theo Ames, Grantor, and Ida Marsh and Carl "
        "Wendt, Grantees. For ten dollars the Grantor grants and conveys to the Grantees, each an "
        f"undivided one-half interest, {LAND}."
    )
    [result] = examine_files(tmp_path, [ROOT, text + CLOSE])
    assert owners(result) == "Carl Wendt 1/2 fee; Ida Marsh 1/2 fee"


def test_a_release_by_the_lenders_successor_closes_the_lien(tmp_path):
    mortgage = deed(
        "Theo Ames",
        "Wexcombe Savings Bank",
        1955,
        heading="MORTGAGE",
        terms="Provided that if the debt of $500 is paid, this deed shall be void.",
    )
    release = (
        "SATISFACTION OF MORTGAGE\n\nKnow all men by these presents that Tamarack Trust Company, "
        "successor by merger to Wexcombe Savings Bank, does hereby certify that the mortgage made "
        "by Theo Ames, recorded in Book 155, Page 10, is paid, and does hereby release it."
    )
    [result] = examine_files(tmp_path, [ROOT, mortgage, release + CLOSE])
    assert [lien.status for lien in result.encumbrances] == ["released"]
    assert result.entries[2].reference == "Book 160, Page 10"
