from fractions import Fraction

import pytest
from reading import specimens as s

from titlechain import TitlechainError

HOUSE = 'name = "house"\ntitle = "House rules"\nextends = "practice"\n'
SASINE = '[[kinds]]\nkind = "deed"\nclass = "conveyance"\nlabels = ["Writ of Sasine"]\n'


@pytest.fixture
def under(tmp_path):
    def under(rulebook, rows=s.ROWS):
        path = tmp_path / "house.toml"
        path.write_text(rulebook, encoding="utf-8")
        return s.read(s.delimited(rows), standard=path)

    return under


def test_a_new_label_settles_its_hold(under):
    assert under(HOUSE, s.UNKNOWN_LABEL).verdict == "HOLD"
    examination = under(HOUSE + SASINE, s.UNKNOWN_LABEL)
    assert (examination.verdict, examination.standard) == ("CLEAN", "house")
    assert s.owners(examination) == s.OWNERS
    assert s.read(s.delimited(s.UNKNOWN_LABEL)).verdict == "HOLD"


def test_a_new_abbreviation_adds_to_the_inherited_ones(under):
    rows = s.changed(1, s.changed(3, label="WD"), label="WYD")
    s.assert_is_the_chain(under(HOUSE + '[abbreviations]\n"warranty deed" = "wyd"\n', rows))


def test_a_house_label_wins_over_an_inherited_one(under):
    rulebook = HOUSE + SASINE.replace("Writ of Sasine", "Land Contract")
    entry = under(rulebook, s.changed(4, label="Land Contract")).entries[3]
    assert (entry.instrument_class, entry.interest) == ("conveyance", Fraction(1, 4))


def test_a_rule_can_be_switched_off(under):
    rows = s.changed(3, grantor="Basil R. Tennant")
    assert under(HOUSE, rows).verdict == "CLEAN"
    assert under(HOUSE + "[rules]\nname_variance = false\n", rows).verdict == "BROKEN"


@pytest.mark.parametrize(
    ("rulebook", "cause"),
    [
        ("", "name"),
        (HOUSE + "[rules\n", "line 4"),
        (HOUSE.replace("practice", "ruritania"), "ruritania"),
        (HOUSE + "colour = 3\n", "colour"),
        (HOUSE + "[rules]\ndoohig = true\n", "doohig"),
        (HOUSE + '[rules]\nduhig = "often"\n', "duhig"),
        (HOUSE + 'break_precedence = ["grantor_gap"]\n', "break_precedence"),
        (HOUSE + SASINE.replace('"deed"', '"charter"'), "charter"),
        (HOUSE + SASINE.replace("conveyance", "release"), "two classes"),
        (HOUSE + "kinds = 3\n", "kinds"),
    ],
)
def test_a_broken_rulebook_is_refused_with_its_fault(under, rulebook, cause):
    with pytest.raises(TitlechainError, match=rf"house\.toml.*{cause}"):
        under(rulebook)


def test_an_unknown_standard_lists_the_known_ones():
    with pytest.raises(TitlechainError, match=r"tc-10.*practice.*tc-9"):
        s.read(s.delimited(), standard="tc-10")
