"""Titles in text, Markdown and Word files."""

import docx
import pytest
from headings.sheets import PROSE, titles, typed, with_role
from hypothesis import given, settings
from hypothesis import strategies as st

from titlechain.headings.finding import find_headings
from titlechain.intake.opening import open_source

NONE = "TITLE_MISSING"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f"Notes on the boundary\n\n{PROSE}", ["Notes on the boundary"]),
        (f"BOUNDARY STUDY\n{PROSE}", ["BOUNDARY STUDY"]),
        (f"Boundary Study\n{PROSE}", ["Boundary Study"]),
        (f"Boundary study\n==============\n{PROSE}", ["Boundary study"]),
        (f"# Boundary study #\n{PROSE}\n## Pins\n{PROSE}", ["Boundary study"]),
        (f"# pinfinder\n\n{PROSE}\n```\n# a comment\n```", ["pinfinder"]),
        (f"# Pins\n\n{PROSE}\n\n# Fences\n\n{PROSE}", ["Pins", "Fences"]),
        (f'---\ntitle: "Lost pins"\ndate: 2020\n---\n# Fences\n{PROSE}', ["Lost pins"]),
        (f"Lost Pins\n\nCHAPTER I\n\nThe Walk\n\n{PROSE}", ["Lost Pins", "CHAPTER I The Walk"]),
        (f"Lost Pins\nCounty: Marl\nState: Kansas\n\n{PROSE}", ["Lost Pins"]),
        (f"Survey Group{' ' * 30}A. Quill\n\n   Lost Pins\n\n{PROSE}", ["Lost Pins"]),
        (f'Lost Pins\n\n{PROSE * 3}\n\n"THIS DEED, made" is how they begin.', ["Lost Pins"]),
        (f"{PROSE}\n\nLost Pins\n\n{PROSE}", [NONE]),
        (f"and so the matter rested.\n\n{PROSE}", [NONE]),
        (f"Dear Ms. Quill,\n\n{PROSE}", [NONE]),
        (f"2.3 Lost pins\n\n{PROSE}", [NONE]),
        ("Grantor,Grantee,Dated\nLin Ode,Theo Ames,1990\n", [NONE]),
    ],
)
def test_title(text, wanted):
    assert titles(typed(text)) == wanted


@pytest.mark.parametrize(
    "top",
    [
        "BOUNDARY STUDY\nA walk along three townships\nBy Ada Quill\n",
        "# BOUNDARY STUDY\n## A walk along three townships\n\nBy Ada Quill\n",
        "# BOUNDARY STUDY\n\n*A walk along three townships*\n\nBy Ada Quill\n",
    ],
)
def test_subtitle_and_byline_stay_out_of_the_title(top):
    document = typed(f"{top}\n{PROSE}")
    assert titles(document) == ["BOUNDARY STUDY"]
    assert [text.strip("#* ") for text in with_role(document, "SUBTITLE")] == [
        "A walk along three townships"
    ]
    assert with_role(document, "BYLINE") == ["By Ada Quill"]


def read(word, folder):
    word.save(folder / "study.docx")
    return open_source(folder / "study.docx").as_document()


def test_word_styles_give_the_roles(tmp_path):
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = "Marl Abstract Company"
    word.add_paragraph("Boundary Study", "Title")
    word.add_paragraph("Three Townships", "Subtitle")
    for name in ("Pins", "Fences"):
        word.add_heading(name, 1)
        word.add_paragraph(PROSE)
    word.add_paragraph("The old fence", "Caption")
    document = read(word, tmp_path)
    assert titles(document) == ["Boundary Study"]
    assert with_role(document, "SUBTITLE") == ["Three Townships"]
    assert with_role(document, "CAPTION") == ["The old fence"]
    assert with_role(document, "FURNITURE") == ["Marl Abstract Company"]


def test_a_word_title_made_by_hand(tmp_path):
    word = docx.Document()
    for text in ("Guidance on the Resetting of", "Lost Corners"):
        paragraph = word.add_paragraph()
        paragraph.alignment = docx.enum.text.WD_ALIGN_PARAGRAPH.CENTER
        paragraph.add_run(text).bold = True
    word.add_paragraph(PROSE)
    assert titles(read(word, tmp_path)) == ["Guidance on the Resetting of Lost Corners"]


PIECES = ["", "\f", "---", "```", "# Pins", "#", "DEED", "Chapter 2", "By Ada Quill", "12", PROSE]
PIECES += ["THIS DEED, made", "Notary Public", "Register.", "Table 1", "title: x", "A, and ,"]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=25))
def test_any_text_has_each_line_in_one_unit_with_one_role(pieces):
    document = typed("\n".join([*pieces, "end"]))
    found = find_headings(document)
    written = [line.number for line in document.lines if line.text.strip()]
    assert sorted(number for unit in found.units for number in unit.lines) == written
    assert sorted(found.roles) == written
    in_titles = [number for number in written if found.roles[number] == "PRIMARY_TITLE"]
    assert sorted(number for heading in found.contents for number in heading.lines) == in_titles
