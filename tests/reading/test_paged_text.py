import re

import pytest
from reading import pages as p
from reading import specimens as s
from reading.test_layouts import ACTIVE, DATE_FIRST, TERSE, TEXTS
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Preformatted

TYPED = {name: text for name, text in TEXTS.items() if "\f" not in text and "\r" not in text}
TYPED["CSV"] = s.delimited()
FLOWING = {
    "labelled": s.labelled(p.with_remarks()),
    "numbered prose": s.prose(ACTIVE),
    "dated prose": s.prose(DATE_FIRST),
    "bullets": s.prose(TERSE),
}


@pytest.mark.parametrize("size", [(800, 900), (800, 200)], ids=["one page", "short pages"])
@pytest.mark.parametrize("layout", [name for name in TYPED if "one paragraph" not in name])
def test_typed_text_reads_the_same_when_printed(tmp_path, layout, size):
    style = ParagraphStyle("", fontName="Courier", fontSize=7, leading=9)
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, [Preformatted(TYPED[layout], style)], size)))


@pytest.mark.parametrize("layout", TYPED)
def test_typed_text_reads_the_same_when_pasted_into_word(tmp_path, layout):
    s.assert_is_the_chain(p.read(p.word(tmp_path, *TYPED[layout].split("\n"))))


@pytest.mark.parametrize("style", [{}, {"spaceAfter": 6, "alignment": 4}], ids=["plain", "spaced"])
@pytest.mark.parametrize("layout", FLOWING)
def test_paragraphs_wrap_in_proportional_type(tmp_path, layout, style):
    story = [p.text(line, **style) if line else p.gap() for line in FLOWING[layout].split("\n")]
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, story, (300, 220))))


def test_a_wrapped_field_keeps_its_second_line(tmp_path):
    grantees = "Dexter Voss, Henrietta Marguerite Voss, Edmund Voss and Winifred Voss"
    lines = s.labelled(s.changed(4, grantee=grantees)).split("\n")
    story = [p.text(line) if line else p.gap() for line in lines]
    assert s.owners(p.read(p.pdf(tmp_path, story, (300, 700))))["Winifred Voss"] == "1/16"


def test_a_header_line_is_not_run_into_a_full_one_above(tmp_path):
    header = [f"Tract: {s.TRACT}", "Interest abstracted: the royalty interest", ""]
    story = [p.text(line) if line else p.gap() for line in header + s.labelled().split("\n")]
    assert {o.estate for o in p.read(p.pdf(tmp_path, story, (330, 700))).owners} == {"royalty"}


def cards(rows):
    labels = s.HEADINGS._replace(share="Interest conveyed", reference="Recording reference")
    return [(f"Entry {row.number}", list(zip(labels[1:], row[1:], strict=True))) for row in rows]


@pytest.mark.parametrize("valign", ["TOP", "MIDDLE"])
@pytest.mark.parametrize("ruled", [(), (p.GRID,)], ids=["open", "ruled"])
def test_labels_and_values_in_a_pdf_table(tmp_path, valign, ruled):
    story = [
        part
        for title, rows in cards(p.with_remarks())
        for part in (p.text(title), p.table(rows, *ruled, widths=(60, 150), valign=valign), p.gap())
    ]
    examination = p.read(p.pdf(tmp_path, story))
    s.assert_is_the_chain(examination)
    assert examination.entries[2].remarks == p.REMARK


@pytest.mark.parametrize("layout", ["classic caption", "side by side"])
def test_columns_in_proportional_type(tmp_path, layout):
    story = []
    for block in TEXTS[layout].split("\n\n"):
        rows = [
            re.split(r"\s{2,}", line.removeprefix("      to").strip())
            for line in block.splitlines()
        ]
        lines = block.splitlines()
        for line, row in zip(lines, rows, strict=True):
            left = ["to"] if line.startswith("      to") else [""] * line.startswith(" ")
            cells = [*left, *row]
            story.append(p.table([cells], widths=[200] * len(cells), pad=0))
        story.append(p.gap())
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, story)))


def test_a_word_table_under_a_header_block(tmp_path):
    header = [["Tract", s.TRACT], ["Record owner", "Alma Rourke"]]
    path = p.word(tmp_path, "Runsheet", header, "", [s.HEADINGS, *s.ROWS], "Prepared by Quill")
    examination = p.read(path)
    s.assert_is_the_chain(examination)
    assert examination.tract == s.TRACT
    assert [span.cell for span in examination.entries[3].evidence["grantee"]] == ["D5"]


@pytest.mark.parametrize("headings", [[s.HEADINGS], []], ids=["headed again", "not"])
def test_a_word_table_cut_in_two(tmp_path, headings):
    path = p.word(tmp_path, [s.HEADINGS, *s.ROWS[:2]], "", [*headings, *s.ROWS[2:]])
    s.assert_is_the_chain(p.read(path))


def test_a_merged_word_row_is_the_remark_of_the_row_above(tmp_path):
    rows = [s.HEADINGS, *s.changed(4, share=""), ["Undivided 1/4 interest"]]
    assert s.owners(p.read(p.word(tmp_path, rows))) == s.OWNERS


def test_a_word_table_for_each_entry(tmp_path):
    blocks = [block for card in cards(s.ROWS) for block in card]
    s.assert_is_the_chain(p.read(p.word(tmp_path, *blocks)))


def test_a_word_table_with_an_entry_in_each_column(tmp_path):
    s.assert_is_the_chain(p.read(p.word(tmp_path, list(zip(s.HEADINGS, *s.ROWS, strict=True)))))


@pytest.mark.parametrize("padded", [False, True])
def test_columns_typed_with_tabs(tmp_path, padded):
    def typed(row):
        return "".join(cell + "\t" * (1 + (padded and 0 < len(cell) < 12)) for cell in row)

    s.assert_is_the_chain(p.read(p.word(tmp_path, *map(typed, (s.HEADINGS, *s.ROWS)))))


def test_a_form_with_labels_above_its_values(tmp_path):
    story = []
    for row in s.ROWS:
        parties = ["Grantor", "Grantee", "Instrument"], [row.grantor, row.grantee, row.label]
        dates = ["Dated", "Filed", "Interest"], [row.dated, row.filed, row.share]
        form = p.table([*parties, *dates], p.GRID, widths=[120] * 3)
        story += [p.text(f"Entry {row.number}"), form, p.gap()]
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, story)))
