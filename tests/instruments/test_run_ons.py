"""No instrument is lost in the one before it."""

import pytest
from instruments.deeds import deed, examine_files, holds, owners

import titlechain

DEED = deed("Nora Vane", "Theo Ames", 1950)
PLAIN_LANGUAGE_MORTGAGE = """Recorded 06/09/2011 10:02 AM Liber 900 Page 12

MORTGAGE

WORDS USED OFTEN IN THIS DOCUMENT
(A) "Security Instrument." This document, which is dated June 2, 2011, together with all Riders
to this document, will be called the "Security Instrument."
(B) "Borrower." THEO AMES, whose address is 9 Elm Street, sometimes will be called "Borrower"
and sometimes simply "I" or "me."
(C) "Lender." WEXCOMBE SAVINGS BANK will be called "Lender." Lender is a corporation which
exists under the laws of New York.

BORROWER'S TRANSFER TO LENDER OF RIGHTS IN THE PROPERTY
I mortgage, grant and convey the Property to Lender, subject to the terms of this Security
Instrument. The Property is Lot 7, Block 3, Alder Street Addition.

BY SIGNING BELOW, I accept and agree to the promises in this Security Instrument.
THEO AMES
On June 2, 2011, before me personally appeared THEO AMES.
"""
CERTIFICATE_OF_TITLE = """INSTR # 2012004417 OR BK 901 PG 55 RECORDED 03/20/2012 09:00 AM
IN THE CIRCUIT COURT OF THE SIXTH JUDICIAL CIRCUIT IN AND FOR WEXCOMBE COUNTY, FLORIDA
CASE NO. 11-004412-CI

WEXCOMBE SAVINGS BANK,
Plaintiff,
vs.
THEO AMES, et al.,
Defendants.

CERTIFICATE OF TITLE

The undersigned Clerk of the Court certifies that she executed and filed a certificate of sale
in this action on March 5, 2012, for the property described herein and that no objections to the
sale have been filed within the time allowed for filing objections.

The following property in Wexcombe County, Florida:

Lot 7, Block 3, Alder Street Addition

was sold to: QUILLFEATHER HOMES, LLC, 400 Harbor Drive, Palm Harbor, FL 34683.

WITNESS my hand and the seal of this court on March 16, 2012.

Ada Ferrule, Clerk of the Circuit Court
By: Eudora Strake, Deputy Clerk
"""
ODDLY_WORDED = """Recorded 06/09/1961 10:02 AM Book 900 Page 12

MORTGAGE

Theo Ames puts Lot 7 in pawn with Wexcombe Savings Bank for $900.

In witness whereof he has signed on June 2, 1961.
Acknowledged before me June 2, 1961.
"""


@pytest.fixture(params=["files", "packet"])
def examine(request, tmp_path):
    if request.param == "files":
        return lambda *texts: examine_files(tmp_path, texts)[0]
    return lambda *texts: titlechain.examine_text("\f".join(texts))[0]


def test_a_clerks_certificate_of_title_forecloses(examine):
    result = examine(DEED, PLAIN_LANGUAGE_MORTGAGE, CERTIFICATE_OF_TITLE)
    assert (result.verdict, owners(result)) == ("CLEAN", "QUILLFEATHER HOMES, LLC 1 fee")
    assert [lien.status for lien in result.encumbrances] == ["foreclosed"]
    assert result.entries[1].grantee == "WEXCOMBE SAVINGS BANK"


def test_a_new_heading_begins_an_instrument_whose_words_are_unknown(examine):
    result = examine(DEED, ODDLY_WORDED)
    assert [entry.kind for entry in result.entries] == ["warranty_deed", "lien"]
    assert holds(result) == {"party_missing"}


@pytest.mark.parametrize("dropped", ["MORTGAGE", "MORTGAGE|10:02 AM"])
def test_a_second_date_shows_an_instrument_that_was_not_cut(dropped):
    text = ODDLY_WORDED
    for words in dropped.split("|"):
        text = text.replace(words, "")
    [result] = titlechain.examine_text(DEED + "\f" + text)
    assert holds(result) == {"entry_unread"}
