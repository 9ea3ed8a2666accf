import pytest

from titlechain.values.names import parse_name


@pytest.mark.parametrize(
    ("printed", "words", "suffix"),
    [
        ("Thackery, J.R.", "j r thackery", ""),
        ("Thackery, S. R.", "s r thackery", ""),
        ("Thackery Jr., Owen", "owen thackery", "jr"),
        ("Thackery, Owen, Jr.", "owen thackery", "jr"),
        ("Owen Thackery, Sr.", "owen thackery", "sr"),
        ("Owen B. Thackery III", "owen b thackery", "iii"),
        ("Owen B. Thackery, V", "owen b thackery", "v"),
        ("Thackery, Owen V.", "owen v thackery", ""),
        ("Dr. Owen Thackery", "owen thackery", ""),
        ("L. P. Thackery", "l p thackery", ""),
    ],
)
def test_a_person_runs_from_given_name_to_surname(printed, words, suffix):
    name = parse_name(printed)
    assert (" ".join(name.words), name.suffix, name.organisation) == (words, suffix, False)


@pytest.mark.parametrize(
    ("indexed", "natural"),
    [
        ("THACKERY OWEN JR", "Owen Thackery, Jr."),
        ("THACKERY OWEN B", "Owen B. Thackery"),
        ("VAN HOORN PIETER", "Pieter Van Hoorn"),
    ],
)
def test_an_index_column_puts_the_surname_first(indexed, natural):
    assert parse_name(indexed, index_order=True).key == parse_name(natural).key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("HELEN ST. CLAIR", "ST CLAIR, HELEN"),
        ("Inés Muñoz", "MUNOZ, INES"),
        ("Nora O’Dowd", "O'Dowd, Nora"),
        ("Owen   Thackery", "owen thackery"),
        ("Juniper Flats, L.L.C.", "JUNIPER FLATS LLC"),
        ("Juniper Flats Co.", "Juniper Flats Company"),
    ],
)
def test_two_printings_of_one_name_share_a_key(one, other):
    assert parse_name(one).key == parse_name(other).key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Owen Thackery, Jr.", "Owen Thackery"),
        ("Owen Thackery, Jr.", "Owen Thackery, Sr."),
        ("Owen B. Thackery", "Owen D. Thackery"),
        ("Mrs. Owen Thackery", "Owen Thackery"),
        ("Owen Thackery", "Owen Thackeray"),
        ("Juniper Flats, LLC", "Juniper Flats, Inc."),
    ],
)
def test_different_parties_keep_different_keys(one, other):
    assert parse_name(one).key != parse_name(other).key
