"""Running heads, feet and page numbers."""

from headings.sheets import BOLD, PROSE, at, pdf, prose, typed

from titlechain.headings.furniture import furniture


def texts(document):
    found = furniture(document)
    return [(line.page, line.text.strip()) for line in document.lines if line.number in found]


def test_a_head_too_low_for_the_margin_is_known_by_its_repeating(tmp_path):
    pages = [[at(100, "Boundary Study", 9), prose(140, 20)] for _ in range(2)]
    assert texts(pdf(tmp_path, pages[0])) == []
    assert texts(pdf(tmp_path, *pages)) == [(1, "Boundary Study"), (2, "Boundary Study")]


def test_the_title_that_later_pages_repeat_is_not_furniture(tmp_path):
    first = [at(100, "Boundary Study", 20, BOLD), prose(140, 20)]
    later = [at(100, "Boundary Study", 9), prose(140, 20)]
    assert [page for page, _ in texts(pdf(tmp_path, first, later, later))] == [2, 3]


def test_deeds_on_one_form_keep_their_heading_and_words(tmp_path):
    page = [at(50, "WARRANTY DEED"), prose(80, 50, "KNOW ALL MEN BY THESE PRESENTS. ")]
    assert texts(pdf(tmp_path, page, page)) == []


def test_a_page_number_but_not_an_item_or_a_row_of_figures(tmp_path):
    def foot(*row):
        return texts(pdf(tmp_path, [prose(80, 20), *row]))

    assert foot(at(750, "12")) == [(1, "12")]
    assert foot(at(750, "Boundary Study | 12", 9)) == [(1, "Boundary Study | 12")]
    assert foot(at(700, "6.", x=72), at(700, "Adjournment", x=120)) == []
    assert foot(at(700, "120", x=72), at(700, "340", x=300)) == []


def test_book_and_page_at_the_head_but_not_in_a_recital():
    text = f"BOOK 12 PAGE 5\n{PROSE}\nas recorded in\nBook 9, Page 44.\nPage 1 of 2\n"
    assert texts(typed(text)) == [(1, "BOOK 12 PAGE 5"), (1, "Page 1 of 2")]
