"""Which pages of a PDF are taken from its text, without running OCR."""

import io
import random
import sys

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from evals.specimen_scans import deed_lines, typed_page
from titlechain.evidence.document import Fault, Origin
from titlechain.evidence.notices import TitlechainError
from titlechain.intake import limits
from titlechain.intake.opening import open_source
from titlechain.intake.pages import Scan
from titlechain.intake.pdf import PdfFile

DEED = deed_lines(random.Random(0))


def drawn(*pages, **options):
    written = io.BytesIO()
    canvas = Canvas(written, pagesize=(612, 792), **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return written.getvalue()


def text(lines, mode=0):
    def draw(canvas):
        block = canvas.beginText(72, 700)
        block.setTextRenderMode(mode)
        block.textLines(lines)
        canvas.drawText(block)

    return draw


def sheet(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (85, 110), 240)), 0, 0, 612, 792)


def both(*steps):
    return lambda canvas: [step(canvas) for step in steps]


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """As on a machine without the ocr extra."""
    monkeypatch.setitem(sys.modules, "titlechain.intake.ocr.models", None)

    def document(content):
        (tmp_path / "deed.pdf").write_bytes(content)
        return open_source(tmp_path / "deed.pdf").document

    return document


def test_a_short_page_is_taken_from_its_text_and_an_empty_one_is_blank(opened):
    document = opened(drawn(text(["EXHIBIT A"]), both()))
    assert [line.text for line in document.lines] == ["EXHIBIT A"]
    assert [(p.origin, p.fault) for p in document.pages] == [
        (Origin.LAYER, None),
        (Origin.LAYER, Fault.BLANK),
    ]


def test_a_file_of_empty_pages_is_called_blank(opened):
    with pytest.raises(TitlechainError, match="every page is blank"):
        opened(drawn(both(), both()))


@pytest.mark.parametrize("page", [both(sheet, text(DEED, 3)), both(text(DEED), sheet)])
def test_a_hidden_layer_is_used_only_where_there_is_no_ocr(page, opened):
    [scan] = PdfFile(drawn(page), "deed.pdf").pages()
    assert isinstance(scan, Scan) and scan.printed is None
    assert [line.text for line in opened(drawn(page)).lines] == DEED


@pytest.mark.parametrize(
    "page",
    [
        both(sheet, text([line.replace("e", "c").replace("in", "1n") for line in DEED], 3)),
        both(sheet, text(["Doc 2019-004417 Book 88 Page 12 eRecorded"])),
        text(["".join(chr(ord(c) + 3 * c.isalpha()) for c in line) for line in DEED]),
        text([line.replace("e", "Ã©") for line in DEED]),
    ],
    ids=["poor OCR", "stamp", "wrong letters", "wrong encoding"],
)
def test_a_layer_that_is_not_the_page_needs_ocr(page, opened):
    with pytest.raises(TitlechainError, match=r"page 2: this is a scan, and OCR is not installed"):
        opened(drawn(text(DEED), page))


def test_a_picture_beside_text_is_marked_unread_where_there_is_no_ocr(opened):
    picture = ImageReader(Image.new("L", (40, 30), 0))
    document = opened(drawn(both(text(DEED), lambda c: c.drawImage(picture, 100, 92, 400, 300))))
    [unread] = document.pages[0].unread
    assert (unread.left, unread.top, unread.right, unread.bottom) == (100, 400, 500, 700)


@pytest.mark.parametrize("appearance", [b"/AP", b"/XX"], ids=["drawn", "left to the viewer"])
def test_a_filled_field_is_read_in_its_blank(appearance, opened):
    def form(canvas):
        canvas.setFont("Courier", 10)
        canvas.drawString(72, 700, "between " + "_" * 25 + ", grantor, and")
        canvas.acroForm.textfield(
            "Orrin Pell", name="grantor", x=122, y=696, width=140, height=14, fontSize=10
        )

    content = drawn(form).replace(b"/AP", appearance)
    assert [line.text for line in opened(content).lines] == [
        "between",
        "Orrin Pell",
        ", grantor, and",
    ]


def test_check_boxes_show_which_choice_was_made(opened):
    def form(canvas):
        for y, kind in ((700, "Warranty deed"), (680, "Quitclaim deed")):
            canvas.acroForm.checkbox(name=kind, x=80, y=y - 2, size=12, checked=y == 680)
            canvas.drawString(100, y, kind)

    read = " ".join(line.text for line in opened(drawn(form)).lines)
    assert read == "[ ] Warranty deed [X] Quitclaim deed"


def test_a_stamp_added_as_an_annotation_is_read(opened):
    def stamp(canvas):
        canvas.freeTextAnnotation("Book 88 Page 12", "/Helv 10 Tf 0 g", (400, 740, 580, 770))

    assert "Book 88 Page 12" in [n.text for n in opened(drawn(both(text(DEED), stamp))).lines]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_table_lines_are_placed_with_the_text(rotation, opened):
    def table(canvas):
        canvas.drawString(110, 680, "Grantor of the tract")
        canvas.rect(100, 670, 200, 30)
        canvas.rect(300, 670, 200, 30)
        canvas.rect(100, 600, 400, 0.5, stroke=0, fill=1)

    source, written = pypdfium2.PdfDocument(drawn(table)), io.BytesIO()
    source[0].set_rotation(rotation)
    source.save(written)
    document = opened(written.getvalue())
    rules = document.pages[0].rules
    assert [(round(r.middle), r.width) for r in rules if r.width > 5] == [
        (92, 400),
        (122, 400),
        (192, 400),
    ]
    assert [rule.left for rule in rules if rule.height > 5] == [100, 300, 500]
    assert 92 < document.lines[0].box.middle < 122


def test_an_encrypted_file_says_so(opened):
    with pytest.raises(TitlechainError, match="encrypted"):
        opened(drawn(text(DEED), encrypt="hunter"))


@pytest.mark.parametrize("kept", [0.02, 0.5, 0.9])
def test_a_truncated_file_says_so(kept, opened):
    content = drawn(text(DEED), text(DEED))
    with pytest.raises(TitlechainError, match="truncated"):
        opened(content[: int(kept * len(content))])


def test_a_file_cut_in_a_later_revision_says_so_and_padding_does_no_harm(opened):
    assert opened(typed_page(DEED) + b"\0" * 5000).lines
    with pytest.raises(TitlechainError, match="truncated"):
        opened(typed_page(DEED) + b"40 0 obj\n<< /Length 900 >>\nstream\nBT")


def test_limits_are_named(opened, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    monkeypatch.setattr(limits, "MAX_PAGE_PIXELS", 1000)
    with pytest.raises(TitlechainError, match="limit of 1 pages"):
        opened(drawn(both(), both()))
    with pytest.raises(TitlechainError, match=r"page 1: .* million pixels"):
        opened(drawn(sheet))
