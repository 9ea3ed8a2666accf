"""Titles and roles on printed pages."""

import pytest
from headings.sheets import BOLD, ITALIC, at, pdf, prose, titles, with_role

from titlechain.headings.finding import find_headings

NONE = "TITLE_MISSING"
FOLIO = at(750, "37", 10)
FIGURES = [at(130 + 14 * row, str(row * x), 9, x=x) for row in range(12) for x in (80, 290, 440)]

PAGES = {
    "a journal's name is larger than the title": (
        "Soil creep and the drift of markers",
        [
            at(100, "Geomorphic Notes", 17),
            at(185, "Soil creep and the drift of markers", 13.5, x=72),
            at(210, "Ada Quill, Tomas R. Verne", x=72),
            prose(260, 20),
        ],
    ),
    "a letterhead is larger than the title": (
        "Regular Meeting Agenda",
        [
            at(70, "CITY OF MARL", 20, BOLD),
            at(135, "Regular Meeting Agenda", 14, BOLD),
            prose(200, 9),
        ],
    ),
    "a form's number is larger than the title": (
        "Application for Exemption",
        [at(70, "H-12", 22, BOLD, 60), at(70, "Application for Exemption", 14, BOLD), *FIGURES],
    ),
    "the authors are in the title's type": (
        "Drift of Markers in Clay",
        [
            at(90, "Drift of Markers in Clay", 12, BOLD),
            at(105, "A. Quill, T. Verne and L. Ode", 12, BOLD),
            prose(140, 20),
        ],
    ),
    "the second line only looks like a byline": (
        "LOCATING PINS BY MAGNETIC SOUNDING",
        [
            at(90, "LOCATING PINS", 12, BOLD),
            at(104, "BY MAGNETIC SOUNDING", 12, BOLD),
            prose(140, 20),
        ],
    ),
    "a chapter's number has its own line": (
        "Chapter 3 Lost Monuments",
        [
            at(150, "Chapter 3", 18, BOLD, 72),
            at(200, "Lost Monuments", 24, BOLD, 72),
            prose(260, 9),
        ],
    ),
    "a letter": (NONE, [at(70, "Marl Abstract Company", 18, BOLD), prose(190, 20)]),
    "a numbered section": (NONE, [at(85, "4.2 Pins found", 14, BOLD, 72), prose(110, 20), FOLIO]),
    "a section after text": (
        NONE,
        [prose(80, 6), at(190, "Recommended Practice", 16, BOLD, 72), prose(215, 20), FOLIO],
    ),
    "a running head in large type": (
        NONE,
        [at(45, "3. | FIELD WORK", 13, BOLD, 72), prose(100, 20), FOLIO],
    ),
    "a table's name under its number": (
        NONE,
        [at(80, "Table 4", 12, BOLD), at(96, "Pins Found, by Township", 12, BOLD), *FIGURES],
    ),
    "a chart's own title": (
        NONE,
        [
            at(90, "Pins Lost Each Year", 14, BOLD),
            *FIGURES,
            at(320, "Figure 3. Pins"),
            prose(360, 9),
        ],
    ),
}


@pytest.mark.parametrize("case", PAGES)
def test_title(case, tmp_path):
    wanted, page = PAGES[case]
    assert titles(pdf(tmp_path, page)) == [wanted]


def test_every_role_on_a_paper(tmp_path):
    page = [
        at(40, "Journal of Markers 12 (2019)", 8),
        at(100, "Fence Lines as Evidence", 18, BOLD),
        at(122, "of Long Possession", 18, BOLD),
        at(146, "Lessons from three townships", 13, ITALIC),
        at(175, "Ada B. Quill"),
        at(190, "Marl University"),
        prose(230, 10),
        at(420, "Figure 1. The old fence", 9),
        prose(450, 5, start="Figure 1 shows the fence. "),
        FOLIO,
    ]
    document = pdf(tmp_path, page)
    assert titles(document) == ["Fence Lines as Evidence of Long Possession"]
    assert with_role(document, "SUBTITLE") == ["Lessons from three townships"]
    assert with_role(document, "BYLINE") == ["Ada B. Quill", "Marl University"]
    assert with_role(document, "CAPTION") == ["Figure 1. The old fence"]
    assert with_role(document, "FURNITURE") == ["Journal of Markers 12 (2019)", "37"]
    assert len(with_role(document, "BODY")) == 15


def test_two_titles_side_by_side_are_held(tmp_path):
    page = [
        at(90, "Spring Survey", 20, BOLD, 72),
        at(90, "Autumn Survey", 20, BOLD, 380),
        prose(130, 9),
    ]
    document = pdf(tmp_path, page)
    assert titles(document) == ["TITLE_AMBIGUOUS"]
    assert with_role(document, "HOLD") == ["Spring Survey", "Autumn Survey"]


def test_chapters_are_units_and_their_list_is_not(tmp_path):
    head = at(40, "Boundary Study", 9, x=72)
    names = ["Chapter 1 Pins", "Chapter 2 Fences"]
    contents = [head, *(at(120 + 30 * n, name, 14, BOLD, 72) for n, name in enumerate(names))]
    chapters = [[head, at(90, name, 18, BOLD, 72), prose(120, 20)] for name in names]
    document = pdf(tmp_path, [at(300, "Boundary Study", 26, BOLD)], contents, *chapters)
    assert titles(document) == ["Boundary Study", *names]
    assert [unit.pages for unit in find_headings(document).units] == [(1, 2), (3,), (4,)]


def test_each_article_of_a_newspaper_owns_its_columns(tmp_path):
    def column(x, y, lines, start):
        return prose(y, lines, start, x=x, width=170, size=9)

    page = [
        at(70, "The Marl Courier", 44, BOLD),
        at(95, "Tuesday, May 4, 1971", 9),
        at(140, "Flood Takes Mill Bridge", 28, BOLD, 36),
        at(162, "Ferry to run until autumn", 14, ITALIC, 36),
        at(182, "By Ada Quill", 9, BOLD, 36),
        column(36, 196, 25, "Flood. "),
        column(221, 182, 26, "Ferry. "),
        at(132, "School Board Picks", 16, BOLD, 406),
        at(150, "a New Site", 16, BOLD, 406),
        column(406, 170, 50, "School. "),
        at(500, "Wheat Prices Fall Again", 18, BOLD, 36),
        column(36, 520, 18, "Wheat. "),
        column(221, 520, 18, "Barley. "),
    ]
    document = pdf(tmp_path, page)
    text = {line.number: line.text for line in document.lines}
    marks = ("Flood.", "Ferry.", "School.", "Wheat.", "Barley.")
    assert {
        unit.heading.text: {m for m in marks for n in unit.lines if text[n].startswith(m)}
        for unit in find_headings(document).units
    } == {
        "Flood Takes Mill Bridge": {"Flood.", "Ferry."},
        "School Board Picks a New Site": {"School."},
        "Wheat Prices Fall Again": {"Wheat.", "Barley."},
    }
    assert with_role(document, "FURNITURE") == ["The Marl Courier", "Tuesday, May 4, 1971"]
    assert with_role(document, "SUBTITLE") == ["Ferry to run until autumn"]
    assert with_role(document, "BYLINE") == ["By Ada Quill"]
