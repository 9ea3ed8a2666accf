"""Inputs that once crashed a reader or ran away. `python -m evals.fuzz` times such inputs."""

import pytest

from evals.fuzz import LONGEST_FIELD, PLACES, crash_on, jumbled
from titlechain import examine_text


def test_jumbled_wording_crashes_nothing():
    cases = jumbled(seed=1, count=600)
    assert not [case for case in cases if crash_on(PLACES[case[0]](*case[1:]))]


@pytest.mark.parametrize(
    ("place", "words", "kind"),
    [
        ("opening", "Cy Poe 1/2, Cy A. Lund 1/4, Cy Lund 1/4", "Will"),
        (
            "opening",
            "net acres recorded recorded net acres net acres, net acres, net acres",
            "Will",
        ),
        ("Grantor", "Esq.", "Warranty Deed"),
        ("Remarks", "Esq., formerly Pg.Will, Esq. Doc. #", "Oil and Gas Lease"),
        ("Remarks", "twenty- NE, Esq.", "Will"),
        ("prose", "Esq., � � ,", "Will"),
        ("Remarks", "#, Warranty Deed # # and ORRI #1/0", "Affidavit of Heirship"),
        ("Grantee", "1 1/2 ;, survived by, Vol. 0undivided 1 1/2 survived by 1 1/2 1/8", "Will"),
    ],
)
def test_odd_words_are_read_or_held(place, words, kind):
    assert crash_on(PLACES[place](words, kind)) is None


@pytest.mark.parametrize(
    ("place", "unit", "kind"),
    [
        *(("Grantee", unit, "Deed") for unit in ("all ", "and ", "Lot 1, ", "1/2 ")),
        *(("Remarks", unit, "Deed") for unit in ("A", ".", "May 1, 1990 ", "less and except ")),
        ("Remarks", "a/k/a Ann Lee ", "Deed"),
        ("Remarks", "3/2, ", "Will"),
        ("Type", "-", "Deed"),
        ("Interest", "in ", "Deed"),
        ("labelled", "0/0/00 ", "Deed"),
        ("prose", "Book 1, Page 2, ", "Deed"),
    ],
)
def test_a_field_of_one_phrase_repeated_is_read_to_its_end(place, unit, kind):
    assert crash_on(PLACES[place](unit * (LONGEST_FIELD // len(unit)), kind)) is None


@pytest.mark.parametrize(
    ("words", "kind", "cause"),
    [
        ("conveys " + "1/2 " * 201, "Warranty Deed", "more than 200 shares"),
        (
            "Ann Lee died leaving " + "Bo Roe, " * 201,
            "Affidavit of Heirship",
            "more than 200 people",
        ),
    ],
)
def test_a_sentence_with_too_much_to_weigh_is_held(words, kind, cause):
    [examination] = examine_text(PLACES["Remarks"](words, kind))
    assert any(cause in hold.why for hold in examination.holds)
