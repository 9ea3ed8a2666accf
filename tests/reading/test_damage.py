"""Records that have lost or garbled something, beside ordinary ones that look like them."""

import pytest

from titlechain import examine_text

STANDARDS = pytest.mark.parametrize("standard", ["tc-9", "practice"])
OWNERS = ("Nora Vane", "Abel Roe", "Mary Holt", "Ida Pell", "Otis Lund")


def holds(text, standard="practice"):
    tracts = examine_text(text, standard=standard)
    return [(hold.entry, hold.code) for tract in tracts for hold in tract.holds]


def narrative(shares=("all",) * 4):
    return "\n".join(
        f"{n}. Warranty Deed from {OWNERS[n - 1]} to {OWNERS[n]}, recorded June 9, 19{n}5 in\n"
        f"Book {n}0, Page 7, conveying {share} of the interest.\n"
        f"Executed the 3rd day of May, 19{n}5.\n"
        for n, share in enumerate(shares, 1)
    )


def labelled():
    return "\n".join(
        f"No. {n}\nInstrument: Mineral Deed\nGrantor: {OWNERS[n - 1]}\nGrantee: {OWNERS[n]}\n"
        f"Dated: May 3, 19{n}5\nFiled: June 9, 19{n}5\nInterest: all\n"
        for n in range(1, 5)
    )


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


def runsheet(*rows, caption=""):
    cells = (",".join(f'"{cell}"' for cell in row) for row in rows)
    lines = (f"WD,5/3/20{n:02},{row}" for n, row in enumerate(cells, 5))
    return "\n".join((f"{caption}\n", "Type,Date,Grantor,Grantee,Land", *lines))


@STANDARDS
@pytest.mark.parametrize(
    ("old", "new", "hold"),
    [
        ("Book 30, Page 7, conveying all of the interest.\n", "", ("E3", "share_missing")),
        ("day of May, 1935", "day of Mav, 1935", ("E3", "date_unreadable")),
        ("Executed the 3rd day of May, 1935.", "Executed the", ("E3", "date_unreadable")),
        (
            "Executed the 3rd day of May, 1935",
            "Exccuted the 3rd day of May, 1935",
            ("E3", "date_unreadable"),
        ),
        (
            "4. Warranty Deed from Ida Pell to Otis Lund, recorded June 9, 1945 in\nBook ",
            "",
            (None, "entry_unread"),
        ),
    ],
)
def test_a_damaged_paragraph_is_held(standard, old, new, hold):
    assert not holds(narrative(), standard)
    assert hold in holds(changed(narrative(), old, new), standard)


def test_a_share_left_out_of_prose_is_held_only_among_fractions():
    unstated = "Book 30, Page 7, conveying all of the interest", "Book 30, Page 7"
    assert not holds(changed(narrative(), *unstated), "tc-9")
    parts = narrative(("all", "all", "all", "three-fourths"))
    assert holds(changed(parts, *unstated), "tc-9") == [("E3", "share_missing")]


def test_a_row_that_breaks_off_is_held_and_a_blank_share_is_not():
    rows = [
        f"WD,{OWNERS[n - 1]},{OWNERS[n]},5/3/19{n}5,6/9/19{n}5,Book {n} Page 7,all"
        for n in (1, 2, 3)
    ]
    table = "\n".join(("Type,Grantor,Grantee,Dated,Filed,Reference,Interest", *rows, ""))
    assert holds(table + "WD,Ida Pell,Otis Lu", "tc-9") == [("E4", "share_missing")]
    assert not holds(table + "WD,Ida Pell,Otis Lund,5/3/1945,6/9/1945,Book 4 Page 7,", "tc-9")


def test_rows_behind_an_unclosed_quotation_mark_are_not_lost():
    [examination] = examine_text(
        "Type,Grantor,Grantee,Dated,Interest,Remarks\n"
        "WD,Nora Vane,Abel Roe,5/3/1950,all,\n"
        'WD,Abel Roe,Mary Holt,5/3/1960,all,"Copy is fai\n'
        "WD,Ida Pell,Otis Lund,5/3/1970,all,\n"
    )
    assert examination.verdict != "CLEAN"


@pytest.mark.parametrize("line", ["ndiK fo: naiMrel deeD", "Instru§ent:@�ineral Deed"])
def test_a_garbled_label_is_not_read_by_its_last_word(line):
    text = changed(labelled(), "No. 3\nInstrument: Mineral Deed", f"No. 3\n{line}")
    assert ("E3", "unknown_label") in holds(text)


@STANDARDS
@pytest.mark.parametrize(
    ("dated", "held"),
    [("Dated: May 1925\n", True), ("", True), ("Dated:\n", True), ("Dated: undated\n", False)],
)
def test_what_is_left_of_a_date_may_show_deeds_out_of_order(standard, dated, held):
    in_order = changed(labelled(), "Dated: May 3, 1925\n", dated)
    assert not holds(in_order, standard)
    early = changed(in_order, "May 3, 1935", "May 3, 1924")
    assert holds(early, standard) == ([("E2", "date_unresolved")] if held else [])


@pytest.mark.parametrize("mark", [" ~ ", " / ", " + ", " - ", " or ", " aud ", "  ", ". "])
def test_a_bare_name_beside_the_grantee_is_held(mark):
    text = f"Warranty deed, 3 May 1950, Nora Vane to Mary Holt{mark}Ida Pell."
    assert holds(text) == [("E1", "party_unread")]


@pytest.mark.parametrize(
    "more",
    [" - Travis County.", ". Ida Pell witnessed it.", ". Ida Pell, notary.", " | Fee Simple"],
)
def test_other_words_beside_the_grantee_are_remarks(more):
    assert not holds(f"Warranty deed, 3 May 1950, Nora Vane to Mary Holt{more}")


def through_a_trust(layout, takes, gives):
    if layout == "table":
        return runsheet(("Nora Vane", takes), (gives, "Ida Pell"))
    return (
        f"1. Warranty deed from Nora Vane to {takes}, dated May 3, 2005.\n"
        f"2. Warranty deed from {gives} to Ida Pell, dated May 3, 2006.\n"
    )


@pytest.mark.parametrize("layout", ["table", "prose"])
@pytest.mark.parametrize(
    "trust",
    [
        "The Holt Family Trust dated May 1, {}",
        "Ann Holt, Trustee of the Holt Trust u/a/d 5/1/{}",
        "Ann Holt, Trustee under trust agreement dated May 1, {}",
        "Holt Trust ({})",
    ],
)
def test_trusts_of_one_name_differ_by_their_dates(layout, trust):
    [same] = examine_text(through_a_trust(layout, trust.format(1990), trust.format(1990)))
    assert (same.verdict, same.entries[0].executed_on.year) == ("CLEAN", 2005)
    two = through_a_trust(layout, trust.format(1990), trust.format(2004))
    assert holds(two) == [("E2", "name_variance")]


@pytest.mark.parametrize("layout", ["table", "prose"])
@pytest.mark.parametrize("gives", ["Holt Trust", "Holt Trust dated June 9, 2004"])
def test_a_restated_or_undated_trust_is_the_same_trust(layout, gives):
    takes = "Holt Trust dated May 1, 1990, as amended and restated June 9, 2004"
    [examination] = examine_text(through_a_trust(layout, takes, gives))
    assert examination.verdict == "CLEAN"


def with_land(middle, caption=""):
    lands = ("Lot 4, Block 2, Oak Addition", middle, "Lot 4, Block 2, Oak Addition")
    return runsheet(*zip(OWNERS, OWNERS[1:], lands, strict=False), caption=caption)


@STANDARDS
@pytest.mark.parametrize("caption", ["", 'Tract,"Lot 4, Block 2, Oak Addition"'])
def test_a_deed_of_other_land_gives_no_clean_title(standard, caption):
    tracts = examine_text(with_land("Lot 9, Block 2, Oak Addition", caption), standard=standard)
    assert "CLEAN" not in {tract.verdict for tract in tracts}
    [tract] = examine_text(with_land("Lot 4, Blk 2, Oak Addn.", caption), standard=standard)
    assert tract.verdict == "CLEAN"


def test_land_put_right_by_a_correction_is_not_held():
    caption = 'Tract,"Lot 4, Block 2, Oak Addition"'
    text = with_land("Lot 9, Block 2, Oak Addition", caption).replace(",Land", ",Land,Remarks")
    assert holds(text, "tc-9") == [("E2", "land_differs")]
    row = 'Correction Deed,5/3/2009,Abel Roe,Mary Holt,"Lot 4, Block 2, Oak Addition",Corrects E2.'
    assert not holds(f"{text}\n{row}", "tc-9")
