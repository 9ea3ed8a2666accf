"""Invented pages through the real OCR models. Pages are small, to keep this quick."""

import io
import math
import random
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from evals.specimen_scans import scanned, typed_page
from titlechain.evidence.document import SURE, Fault, Origin
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.ocr.recognizing import Sign
from titlechain.intake.ocr.spelling import spelled
from titlechain.intake.opening import open_source, open_sources
from titlechain.intake.paged import page_image

LINES = ["Orrin Pell grants to Jane Hobb", "an undivided 1/2 of Lot 14."]
BODY = [
    f"and the said party of the {n} part" for n in ("first", "other", "third", "fifth", "sixth")
]


def slip(lines=LINES, wear="clean"):
    page = scanned(typed_page(lines, "Times-Roman", 12), wear)
    return page.crop((0, 0, page.width * 2 // 3, page.height // 3))


def drawn(draw):
    written = io.BytesIO()
    canvas = Canvas(written, pagesize=(420, 300))
    draw(canvas)
    canvas.save()
    return written.getvalue()


def scrawl(image, top, rows):
    chance, pen = random.Random(1), ImageDraw.Draw(image)
    for row in range(rows):
        for left in range(150, 1400, 210):
            rises = [chance.choice((9, 12, 14, 32)) for _ in range(7)]
            loops = [
                (
                    left + 3.8 * t + 9 * math.sin(t),
                    top + 80 * row - rises[int(t / 6.3)] * (1 - math.cos(t)),
                )
                for t in (step / 4 for step in range(chance.randint(110, 170)))
            ]
            pen.line(loops, fill=30, width=3)
    return image


@pytest.fixture
def read(tmp_path):
    def document(content):
        path = tmp_path / "scan"
        path.write_bytes(content) if isinstance(content, bytes) else content.save(path, "PNG")
        return open_source(path).document

    return document


def test_a_tiff_is_straightened_page_by_page_and_read_once(tmp_path, monkeypatch):
    turns, path = (4, 90, 180, 267), tmp_path / "deed.tif"
    first, *others = (
        slip().rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=255) for turn in turns
    )
    first.save(path, save_all=True, append_images=[*others, Image.new("L", (850, 1100), 245)])
    counted = []
    document = open_source(path, lambda *count: counted.append(count)).document
    assert [(n.page, n.text) for n in document.lines] == [
        (page, text) for page in (1, 2, 3, 4) for text in LINES
    ]
    assert [page.turned for page in document.pages[:4]] == pytest.approx(turns, abs=0.5)
    assert [page.fault for page in document.pages] == [None] * 4 + [Fault.BLANK]
    assert counted == [(done, 5) for done in range(6)]

    page, box = document.pages[1], document.lines[2].box
    image = page_image(path.read_bytes(), path.name, page)
    edges = [edge * image.width / page.width for edge in (box.left, box.top, box.right, box.bottom)]
    assert image.crop(edges).getextrema()[0] < 100

    monkeypatch.setitem(sys.modules, "titlechain.intake.ocr.models", None)
    renamed = path.rename(tmp_path / "renamed.tif")
    assert open_source(renamed).document == document


def test_a_spoiled_cache_is_read_again_and_a_bad_file_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("TITLECHAIN_HOME", str(tmp_path))
    good, cut = tmp_path / "good.png", tmp_path / "cut.png"
    slip().save(good)
    cut.write_bytes(good.read_bytes()[:3000])
    first = open_source(good)
    [cached] = tmp_path.glob("**/*.page")
    cached.write_bytes(b"spoiled")
    error, again = open_sources([cut, good])
    assert "truncated" in str(error) and again == first


def test_the_picture_overrules_a_hidden_layer(read):
    def page(canvas):
        canvas.drawImage(ImageReader(slip()), 0, 0, 420, 300)
        canvas.drawString(80, 190, "Orrin Bell grants to Jane Hobb an undivided 1/3", mode=3)

    assert [line.text for line in read(drawn(page)).lines] == LINES


def test_a_stamp_over_a_scan_is_kept_exactly_and_once(read):
    def page(canvas):
        canvas.drawImage(ImageReader(slip().rotate(180)), 0, 0, 420, 300)
        canvas.drawString(250, 280, "Doc Il0O-1l")

    document = read(drawn(page))
    assert [line.text for line in document.lines] == [*LINES, "Doc Il0O-1l"]
    assert document.pages[0].origin is Origin.OCR


def test_a_pasted_picture_is_read_beside_the_text_of_its_page(read):
    def page(canvas):
        canvas.drawImage(ImageReader(slip()), 100, 20, 240, 150)
        for row, text in enumerate(BODY):
            canvas.drawString(60, 270 - 16 * row, text)

    assert [line.text for line in read(drawn(page)).lines] == BODY + LINES


def test_a_line_that_copies_out_as_nonsense_is_read_from_its_picture(read):
    def page(canvas):
        for row, text in enumerate([*BODY, "Orrin Pell, grantor"]):
            canvas.drawString(60, 270 - 16 * row, text)

    # The font's map says that each "l" stands for a sign with no meaning.
    cmap = b"begincmap 1 beginbfchar <6C> <E000> endbfchar endcmap"
    mapped = b"/ToUnicode 90 0 R /BaseFont"
    stream = b"90 0 obj << /Length %d >> stream\n%s\nendstream endobj\nxref" % (len(cmap), cmap)
    content = drawn(page).replace(b"/BaseFont", mapped).replace(b"\nxref", b"\n" + stream)
    lines = read(content).lines
    assert [line.text for line in lines] == [*BODY, "Orrin Pell, grantor"]
    assert [bool(line.font) for line in lines] == [True] * 5 + [False]


def test_margin_notes_and_side_stamps_are_lines_of_their_own(read):
    def page(canvas):
        canvas.setFont("Courier", 11)
        for row, text in enumerate(BODY):
            canvas.drawString(110, 240 - 16 * row, text)
        canvas.drawRightString(98, 224, "Released")
        canvas.rotate(90)
        canvas.drawString(140, -365, "BOOK 88 PAGE 12")

    lines = read(scanned(drawn(page))).lines
    assert [n.text for n in lines] == [BODY[0], "Released", *BODY[1:], "BOOK 88 PAGE 12"]
    assert [n.text for n in lines if n.sideways] == ["BOOK 88 PAGE 12"]


def test_cells_are_parted_at_their_drawn_lines_under_a_dark_head(read):
    rows = [("Grantor", "Grantee", "Lot"), ("Jane Marsh", "Ida Ferry", "2")]

    def page(canvas):
        canvas.setFont("Courier", 10)
        canvas.grid([60, 126, 186, 216], [240, 222, 204])
        canvas.rect(60, 222, 156, 18, fill=1)
        for y, row in zip((228, 210), rows, strict=True):
            canvas.setFillGray(y == 228)
            for x, cell in zip((63, 129, 189), row, strict=True):
                canvas.drawString(x, y, cell)

    document = read(scanned(drawn(page), skew=1))
    assert [line.text for line in document.lines] == [cell for row in rows for cell in row]
    rules = document.pages[0].rules
    assert sorted(rule.width > rule.height for rule in rules) == [False] * 4 + [True] * 3


def test_handwriting_among_type_is_marked_unread(read):
    document = read(scrawl(slip(BODY), 950, 1))
    assert [line.text for line in document.lines] == BODY
    assert document.pages[0].fault is None
    assert min(box.top for box in document.pages[0].unread) > document.lines[-1].box.bottom


@pytest.mark.parametrize(
    ("fault", "page"),
    [
        ("handwritten", lambda: scrawl(Image.new("L", (1700, 1100), 250), 200, 4)),
        ("illegible", lambda: slip(BODY).filter(ImageFilter.GaussianBlur(11))),
    ],
)
def test_a_page_that_cannot_be_read_says_why(fault, page, read):
    with pytest.raises(TitlechainError, match=f"the page is {fault}"):
        read(page())


def test_a_blotted_figure_is_doubted_and_its_neighbours_are_not(read):
    def page(canvas):
        canvas.setFont("Courier", 12)
        canvas.drawString(60, 200, "recorded in Book 386 at Page 12")
        canvas.circle(193.5, 204, 3.2, fill=1)

    [line] = read(scanned(drawn(page))).lines
    assert [word.confidence >= SURE for word in line.words[:4]] == [True, True, True, False]


def test_a_letter_with_a_speck_beneath_it_is_not_lost(read):
    text = "covenants to Nora N. Ramanathan, an unmarried woman, of Stauffer"

    def page(canvas):
        canvas.setFont("Helvetica", 11)
        canvas.drawString(40, 200, text)
        for before in (text[: text.index("athan")], text[: text.index("uffer")]):
            canvas.circle(43 + canvas.stringWidth(before), 197.6, 0.7, stroke=0, fill=1)

    assert [line.text for line in read(scanned(drawn(page))).lines] == [text]


def test_doubt_about_a_speck_is_no_doubt_about_the_word():
    choices = [{"À": 0.6, "A": 0.3, "Á": 0.1}, {"m": 1.0}, {"y": 1.0}, {"·": 0.5, "": 0.5}]
    text, confidence, _ = spelled([Sign(at, c) for at, c in enumerate(choices)], 0.0)
    assert (text, confidence >= SURE) == ("Amy·", True)


@pytest.mark.parametrize(
    ("seen", "second_choices", "word", "sure"),
    [
        ("grantcr", {5: "o"}, "grantor", True),
        ("grantee", {5: "o", 6: "r"}, "grantee", False),
        ("Jane", {1: "u"}, "Jane", False),
        ("Pase", {2: "g"}, "Page", False),
        ("l94l", {0: "1"}, "1941", True),
        ("1941", {2: "1"}, "1941", False),
    ],
)
def test_only_common_words_are_helped_by_spelling(seen, second_choices, word, sure):
    signs = [
        Sign(at, {text: 0.6, second_choices[at]: 0.4} if at in second_choices else {text: 1.0})
        for at, text in enumerate(seen)
    ]
    text, confidence, _ = spelled(signs, 0.0)
    assert (text, confidence >= SURE) == (word, sure)


def test_a_text_file_loads_no_picture_code(tmp_path):
    path = tmp_path / "runsheet.csv"
    path.write_text("Instrument,Dated,Grantor,Grantee\nWD,1921-03-04,Orrin Pell,Jane Hobb\n")
    command = [sys.executable, "-X", "importtime", "-m", "titlechain", "examine", str(path)]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    loaded = {row.rpartition("|")[2].strip() for row in log.splitlines()}
    assert "titlechain.intake.opening" in loaded
    assert not loaded & {"PIL", "numpy", "pypdfium2", "cv2", "onnxruntime"}
