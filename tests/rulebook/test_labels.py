import tomllib
from importlib.resources import files

import pytest

from titlechain.rulebook.loading import bundled_rulebook

LISTED = tomllib.loads(files("titlechain.rulebook").joinpath("tc-9.toml").read_text("utf-8"))


@pytest.fixture(params=["practice", "tc-9"])
def kind_of(request):
    return bundled_rulebook(request.param).labels.kind_of


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_every_listed_label_has_the_kind_it_is_listed_under(kind_of, case):
    listed = [
        (case(label.replace("*", "Northfield")), row["kind"])
        for row in LISTED["kinds"]
        for label in row["labels"]
    ]
    assert listed
    assert [(label, kind_of(label)) for label, _ in listed] == listed


def test_every_abbreviation_means_what_it_is_listed_under(kind_of):
    """Some stand for one word of a label, so each is also tried in front of "Deed"."""
    pairs = [
        (f"{short.strip().upper()}{rest}", f"{meaning.replace('_', ' ')}{rest}")
        for meaning, shorts in LISTED["abbreviations"].items()
        for short in shorts.split(",")
        for rest in ["" if kind_of(meaning) else " Deed"]
    ]
    assert pairs
    assert [(short, kind_of(short)) for short, _ in pairs] == [
        (short, kind_of(full)) for short, full in pairs
    ]


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Deed of Trust", "lien"),
        ("Trust Deed", "lien"),
        ("Trustee's Deed", "deed"),
        ("Substitute Trustee’s Deed", "foreclosure_deed"),
        ("SATMTG", "release"),
        ("Release of Deed of Trust", "release"),
        ("Partial Release of Mortgage", "partial_release"),
        ("Assignment of Mortgage", "lien_assignment"),
        ("Assignment of OGL", "lease_assignment"),
        ("Assignment of ORRI", "override_assignment"),
        ("Warranty Deed with Vendor's Lien", "warranty_deed"),
        ("Corrected Mineral Deed", "correction"),
        ("Quit-Claim Deed", "quitclaim"),
        ("Q.C.D.", "quitclaim"),
        ("Mortgage ($12,500)", "lien"),
        ("Pipeline Easement", "easement"),
        ("Grazing Lease", "other_burden"),
        ("Warrenty Deed", "warranty_deed"),
    ],
)
def test_a_label_as_a_county_prints_it(kind_of, label, kind):
    assert kind_of(label) == kind


@pytest.mark.parametrize("label", ["", "Writ of Sasine", "XQZ", "Warranty Deed and Easement"])
def test_an_unknown_label_is_not_guessed(kind_of, label):
    assert kind_of(label) is None
