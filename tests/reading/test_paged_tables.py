import pytest
from reading import pages as p
from reading import specimens as s
from reportlab.platypus import PageBreak

from titlechain import TitlechainError, examine
from titlechain.intake.opening import open_source
from titlechain.reports.formats import render

ROWS = [s.HEADINGS, *p.with_remarks()]
STYLES = {
    f"{valign}, {name}": {"valign": valign} | options
    for valign in ("TOP", "MIDDLE", "BOTTOM")
    for name, options in {"spaced": {}, "tight": {"pad": 0}, "centred": {"align": 1}}.items()
}


def remarks(examination):
    return [entry.remarks or "" for entry in examination.entries]


@pytest.mark.parametrize("ruled", [(), (p.GRID,)], ids=["open", "ruled"])
@pytest.mark.parametrize("style", STYLES)
def test_wrapped_cells_stay_with_their_row(tmp_path, style, ruled):
    examination = p.read(p.pdf(tmp_path, [p.table(ROWS, *ruled, **STYLES[style])]))
    s.assert_is_the_chain(examination)
    assert remarks(examination) == ["", p.REMARK, p.REMARK, ""]


@pytest.mark.parametrize("repeat", [0, 1])
@pytest.mark.parametrize("broken", [False, True], ids=["whole rows", "broken rows"])
def test_a_table_runs_over_pages(tmp_path, repeat, broken):
    table = p.table(ROWS, repeatRows=repeat, splitInRow=broken, splitByRow=not broken)
    path = p.pdf(tmp_path, [p.text(f"Tract: {s.TRACT}"), p.gap(), table], p.SHORT)
    examination = p.read(path)
    s.assert_is_the_chain(examination)
    assert examination.tract == s.TRACT
    assert remarks(examination) == ["", p.REMARK, p.REMARK, ""]
    lines = open_source(path).document.lines
    spans = s.spans(examination)
    assert len({span.page for span in spans}) > 1
    for span in spans:
        line = lines[span.line - 1]
        assert (line.page, line.text[span.start :][: len(span.quote)]) == (span.page, span.quote)
    assert {span.cell for span in examination.entries[3].evidence["grantee"]} == {"D5"}


def test_a_running_head_may_name_the_tract(tmp_path):
    path = p.pdf(tmp_path, [p.table(ROWS, repeatRows=1)], p.SHORT, head=f"Tract: {s.TRACT}")
    assert p.read(path).tract == s.TRACT


def test_headings_that_touch_are_told_apart(tmp_path):
    close = ("LEFTPADDING", (2, 0), (2, 0), 30), ("RIGHTPADDING", (2, 0), (2, 0), 0)
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, [p.table(ROWS, *close)])))


def test_headings_may_be_grouped_and_numbers_unheaded(tmp_path):
    upper = ["", "", "", "", "", "Date", "", "", ""]
    lower = s.HEADINGS._replace(number="", dated="Signed")
    rows = [row._replace(number=str(int(row.number) + 20)) for row in s.ROWS]
    table = p.table([upper, lower, *rows], ("SPAN", (5, 0), (6, 0)), align=1, pad=1)
    examination = p.read(p.pdf(tmp_path, [table]))
    assert s.owners(examination) == s.OWNERS
    assert examination.chain == ["E21", "E23", "E24"]


@pytest.mark.parametrize("ruled", [(), (p.GRID,)], ids=["open", "ruled"])
@pytest.mark.parametrize("number", [3, 4])
def test_words_across_the_columns_belong_to_the_row_above(tmp_path, number, ruled):
    rows = [row[:-1] for row in (s.HEADINGS, *s.changed(number, share=""))]
    words = f"Conveys an undivided {s.ROWS[number - 1].share} interest"
    rows.insert(number + 1, ["", words, *[""] * 6])
    span = ("SPAN", (1, number + 1), (-1, number + 1))
    examination = p.read(p.pdf(tmp_path, [p.table(rows, span, *ruled, widths=p.WIDTHS[:-1])]))
    assert s.owners(examination) == s.OWNERS


def test_a_summary_below_the_table_adds_no_parties(tmp_path):
    summary = [["", "", "Owner", "Share"], *(["", "", *pair] for pair in s.OWNERS.items())]
    story = [p.table(ROWS), p.gap(), p.table(summary, widths=p.WIDTHS[:4])]
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, story)))


def test_each_tract_has_its_own_table(tmp_path):
    tracts = [s.TRACT, s.TRACT.replace("SE/4", "NW/4")]
    story = [
        part
        for tract, rows in zip(tracts, (ROWS, ROWS[:2]), strict=True)
        for part in (p.text(f"Tract: {tract}"), p.gap(), p.table(rows), p.gap(30))
    ]
    first, second = examine(p.pdf(tmp_path, story))
    assert [first.tract, second.tract] == tracts
    assert (s.owners(first), s.owners(second)) == (s.OWNERS, {"Basil Tennant": "1/1"})


@pytest.mark.parametrize(
    ("cell", "parties"),
    [
        ("Edith Marsh\nHenry Cole", ["Edith Marsh", "Henry Cole"]),
        ("Edith Marsh\nMargaret Delacroix", ["Edith Marsh", "Margaret Delacroix"]),
        ("Mary Ellen Van Horn", ["Mary Ellen Van Horn"]),
        ("Ida Roe and Samuel T. Roe", ["Ida Roe", "Samuel T. Roe"]),
    ],
)
def test_a_wrapped_name_is_one_party_and_a_list_is_several(tmp_path, cell, parties):
    examination = p.read(p.pdf(tmp_path, [p.table([s.HEADINGS, *s.changed(4, grantee=cell)])]))
    assert set(s.owners(examination)) - set(s.OWNERS) == set(parties)
    assert examination.holds == []


def test_lines_that_could_be_one_name_or_two_are_held(tmp_path):
    rows = [s.HEADINGS, *s.changed(4, grantee="Mary Ellen Quarles Voss")]
    assert "cell_unclear" in s.codes(p.read(p.pdf(tmp_path, [p.table(rows)])).holds)


def test_an_undated_row_in_a_tight_table_is_not_lost(tmp_path):
    rows = s.changed(4, dated="", filed="", reference="")
    table = p.table([row[1:] for row in (s.HEADINGS, *rows)], widths=[75] * 8, pad=0)
    examination = p.read(p.pdf(tmp_path, [table]))
    assert s.owners(examination) == s.OWNERS


def test_unknown_headings_can_be_mapped(tmp_path):
    path = p.pdf(tmp_path, [p.table([s.HEADINGS._replace(grantor="Outgoing"), *s.ROWS])])
    with pytest.raises(TitlechainError, match='--map "Outgoing=grantor"'):
        examine(path)
    s.assert_is_the_chain(p.read(path, columns={"Outgoing": "grantor"}))


def test_our_own_pdf_report_is_refused(tmp_path):
    path = tmp_path / "report.pdf"
    path.write_bytes(render(".pdf", [s.read(s.delimited())]))
    with pytest.raises(TitlechainError, match="a report that titlechain wrote"):
        examine(path)


def test_columns_that_overflow_to_another_page_are_held(tmp_path):
    rows = [s.HEADINGS, *s.changed(4, remarks="Grantor reserves the minerals.")]
    left = p.table([row[:-1] for row in rows], widths=p.WIDTHS[:-1])
    right = p.table([row[-1:] for row in rows], widths=[300])
    (hold,) = p.read(p.pdf(tmp_path, [left, PageBreak(), right])).holds
    assert hold.code == "cell_unclear"
    assert '"Remarks" on page 2' in hold.why


def test_misread_headings_on_a_later_page_join_no_row(tmp_path):
    misread = s.HEADINGS._replace(grantor="Grantar", grantee="Grantec")
    story = [p.gap(340), p.table([s.HEADINGS, *s.ROWS[:2]]), PageBreak()]
    s.assert_is_the_chain(p.read(p.pdf(tmp_path, [*story, p.table([misread, *s.ROWS[2:]])])))
