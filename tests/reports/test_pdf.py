from reports.readback import pdf_pages
from reports.samples import held, long_chain, ranch

from titlechain.reports.formats import render


def test_every_page_is_numbered_and_carries_the_warnings() -> None:
    for number, page in enumerate(pdf_pages(render(".pdf", [held()])), 1):
        assert f"Page {number}" in page
        assert "not a title opinion" in page and "HOLD (provisional)" in page


def test_a_cell_longer_than_a_page_is_printed_whole_under_repeated_headings() -> None:
    examination = ranch()
    words = [f"word{number}x" for number in range(1500)]
    examination.entries[0].remarks = " ".join(words) + " " + "z" * 3000
    pages = [page for page in pdf_pages(render(".pdf", [examination])) if "word1" in page]
    assert len(pages) > 1 and all("Grantor Grantee" in page for page in pages)
    assert set(words) <= set(" ".join(pdf_pages(render(".pdf", [examination]))).split())


def test_characters_the_font_lacks_are_spelled_out_and_announced() -> None:
    text = " ".join(pdf_pages(render(".pdf", [ranch("Nguyễn 王")])))
    assert "Nguyen [U+738B]" in text and "font lacks" in text


def test_characters_with_an_exact_equivalent_need_no_notice() -> None:
    text = " ".join(pdf_pages(render(".pdf", [ranch("Peña 33⅓ Trust")])))
    assert "Peña 33 1/3 Trust" in text and "font lacks" not in text


def test_a_long_flowchart_runs_over_several_sheets() -> None:
    text = " ".join(pdf_pages(render(".pdf", [long_chain(60)])))
    assert "Flowchart, sheet 2 of" in text and "from box" in text
