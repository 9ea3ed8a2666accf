"""What recorders and stationers print around a deed."""

import pytest
from instruments.deeds import deed

import titlechain

TEXT = deed("Nora Vane", "Theo Ames", 1995)


def entry(text):
    [result] = titlechain.examine_text(text)
    return result.entries[0]


@pytest.mark.parametrize(
    "stamp",
    [
        "LIBER: D00012334\nPAGE: 519",
        "BK 12334 519",
        "B0OK 12334 PAGE 519",
        "12334 PG 519",
        "Doc: 200114402 OR /12334/519",
    ],
)
def test_a_terse_book_and_page(stamp):
    reference = entry(TEXT.replace("BOOK 195 PAGE 10", stamp)).reference
    assert reference.startswith("Book 12334, page 519")


def test_a_daters_line_above_the_recorders_word():
    text = TEXT.replace("Filed for record May 6, 1995 at 9:30 A.M.", "MAY 6 95\nRECORDED")
    assert str(entry(text).recorded_on) == "1995-05-06"


def test_a_stationers_caption_names_the_deed():
    caption = "Standard N.Y.B.T.U. Form 8005 - Executor's Deed - Individual or Corporation"
    assert entry(TEXT.replace("WARRANTY DEED", caption)).label == "Executor's Deed"
