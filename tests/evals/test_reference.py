import pytest

from evals.reference.dates import execution_date
from evals.reference.names import fold
from evals.reference.recitals import recited_aliases


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("RENFRO, OPAL K.", "Opal K Renfro"),
        ("Renfro, Alvin, Jr.", "Alvin Renfro, Jr."),
        ("Renfro Jr., Alvin", "Alvin Renfro Jr"),
        ("Renfro, Opal V.", "Opal V. Renfro"),
        ("Alvin Renfro, V", "Renfro, Alvin, V"),
        ("Renfro, L. P.", "L. P. Renfro"),
        ("Renfro Ranch, L.L.C.", "RENFRO RANCH LLC"),
        ("Renfro Oil, Inc.", "Renfro Oil Incorporated"),
        ("Renfro & Sons Co.", "Renfro & Sons Company"),
    ],
)
def test_one_name(one: str, other: str) -> None:
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    "other", ["Alvin Renfro, Jr.", "Renfro, Alvin, III", "Alvin B. Renfro", "Alvin Renfre", ""]
)
def test_two_names(other: str) -> None:
    assert fold("Alvin Renfro") != fold(other)


@pytest.mark.parametrize(
    ("remarks", "signed"),
    [
        ("Signed the twenty-third day of May, 1961.", "1961-05-23"),
        ("Effective 1 May 1961, signed May 16, 1961, acknowledged May 20, 1961.", "1961-05-16"),
        ("Dated May 1961; acknowledged the 2nd day of May, 1961.", "1961-05-02"),
        ("Effective May 1, 1961.", None),
    ],
)
def test_date_of_execution(remarks: str, signed: str | None) -> None:
    assert execution_date(remarks) == signed


@pytest.mark.parametrize(("verb", "pairs"), [("is", 1), ("is not", 0), ("may be", 0)])
def test_only_an_affirmative_recital_joins(verb: str, pairs: int) -> None:
    remarks = f"Grantor {verb} one and the same person as Opal Renfro."
    entries = [
        {"grantor": "Alvin Zamora", "grantee": "Opal Renfro", "remarks": "--"},
        {"grantor": "Opal Hatcher", "grantee": "Rufus Quarles", "remarks": remarks},
    ]
    assert len(recited_aliases(entries)) == pairs
