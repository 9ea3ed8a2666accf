"""Many ways of saying the same thing in a deed's remarks."""

import tomllib
from datetime import date
from pathlib import Path

import pytest

from titlechain import examine_text

WORDINGS = {
    name: text.splitlines()
    for name, text in tomllib.loads(
        Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8")
    ).items()
}
NAMES = {
    "people": ("Cora B. Ibanez", "Cora B. Whitlock"),
    "companies": ("Gale Land Co.", "Gale Minerals, L.L.C."),
}


def examined(remarks, old, new, executed="1970-01-05"):
    [examination] = examine_text(
        f"""
ENTRY E1
  Recording reference  Book 10, Page 20   Recorded   1960-02-01
  Instrument           Warranty Deed      Executed   1960-01-05
  Grantor              Al Moss
  Grantee              {old}

ENTRY E2
  Recording reference  Book 30, Page 40   Recorded   1970-03-01
  Instrument           Warranty Deed      Executed   {executed}
  Grantor              {new}
  Grantee              Dex Voss
  Remarks              {remarks.replace("OLD", old).replace("NEW", new)}
""",
        standard="tc-9",
    )
    return examination


def listed(prefix):
    return [(remarks, *NAMES[kind]) for kind in NAMES for remarks in WORDINGS[f"{prefix}_{kind}"]]


@pytest.mark.parametrize(("remarks", "old", "new"), listed("joins"))
def test_a_recital_closes_the_gap(remarks, old, new):
    examination = examined(remarks, old, new)
    assert examination.verdict == "CLEAN"
    assert [set(pair) for pair in examination.aliases] == [{old, new}]


@pytest.mark.parametrize(("remarks", "old", "new"), listed("never_joins"))
def test_a_doubt_or_a_near_miss_leaves_the_gap(remarks, old, new):
    examination = examined(remarks, old, new)
    assert examination.verdict != "CLEAN"
    assert [item.break_type for item in examination.breaks] == ["grantor_gap"]


@pytest.mark.parametrize("remarks", WORDINGS["signed_on_february_9_1970"])
def test_the_day_of_signing_is_found(remarks):
    examination = examined(remarks, "Cora Ibanez", "Cora Ibanez", executed="see remarks")
    assert (examination.verdict, examination.entries[1].executed_on) == ("CLEAN", date(1970, 2, 9))
