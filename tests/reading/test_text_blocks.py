import docx

from titlechain.intake.opening import open_source, source_from_text
from titlechain.reading.text_blocks import blocks_of


def shapes(text):
    return [(b.kind.value, b.passage.text) for b in blocks_of(source_from_text(text, "a.txt"))]


def test_wrapped_lines_join_and_items_stand_alone():
    text = (
        "Sec. 4-2. Permits\n"
        "The owner of a well shall file with the Board of Water\n"
        "Supply a report that states:\n"
        "(1) the depth; and\n"
        "(2) the yield.\n"
    )
    assert shapes(text) == [
        ("heading", "Sec. 4-2. Permits"),
        (
            "paragraph",
            "The owner of a well shall file with the Board of Water Supply a report that states:",
        ),
        ("paragraph", "(1) the depth; and"),
        ("paragraph", "(2) the yield."),
    ]


def test_a_sentence_runs_over_a_page_break_and_keeps_its_lines():
    text = "The lessee shall bury every pipe below the depth of\n\nPage 1 of 2\n\fthe plough.\n"
    [block] = blocks_of(source_from_text(text, "a.txt"))
    assert block.passage.text.endswith("depth of the plough.")
    assert [(span.page, span.line) for span in block.passage.spans] == [(1, 1), (2, 4)]


def test_markdown_tables_are_rows():
    text = "# Owners\n\n| Owner | Share |\n|---|---|\n| Ann Rudd | 1/2 |\n\nThat is all of them.\n"
    assert shapes(text) == [
        ("heading", "Owners"),
        ("row", "Owner | Share"),
        ("row", "Ann Rudd | 1/2"),
        ("paragraph", "That is all of them."),
    ]


def test_delimited_text_is_a_table_but_prose_with_commas_is_not():
    assert {kind for kind, _ in shapes("Owner,Share\nAnn Rudd,1/2\nBo Rudd,1/2\n")} == {"row"}
    prose = "If the well is dry, the lease ends.\nIf the rent is paid, it goes on.\n"
    assert {kind for kind, _ in shapes(prose)} == {"paragraph"}


def test_word_headings_and_tables(tmp_path):
    document = docx.Document()
    document.add_heading("Ownership of the tract", 1)
    document.add_paragraph("Two people own it.")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Ann", "1/2"), strict=True):
        cell.text = text
    document.save(tmp_path / "opinion.docx")
    blocks = blocks_of(open_source(tmp_path / "opinion.docx"))
    assert [block.kind.value for block in blocks] == ["heading", "paragraph", "row"]
    assert [cell.text for cell in blocks[2].cells] == ["Ann", "1/2"]
