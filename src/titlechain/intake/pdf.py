"""The pages of a PDF: its own text where that can be trusted, and pictures of the rest."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium
from msgspec.structs import replace

from titlechain.evidence.document import Box, Fault, Origin, Page, PageLine
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.rows import box_of
from titlechain.intake.blanks import with_blanks_filled
from titlechain.intake.layer_trust import is_traced, reads_well, ungarbled
from titlechain.intake.limits import (
    LONGEST_SIDE_READ,
    SHORTEST_SIDE_READ,
    check_pages,
    check_pixels,
)
from titlechain.intake.pages import Picture, ReadPage, Scan, turned
from titlechain.intake.pdf_annotations import Annotation, annotations_of, undrawn_lines
from titlechain.intake.pdf_drawing import drawing_of, drawn_objects, to_upright
from titlechain.intake.pdf_layer import read_layer

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS_PER_POINT = 250 / 72
_FETCH_AGAIN = "Download or scan it again."
_OBJECT = re.compile(rb"\d+ \d+ obj\b")
# Shares of the page that pictures cover: a recorder's stamp, and a scanned sheet.
_SMALLEST_PICTURE_READ, _SHEET = 0.015, 0.4
_PDFIUM = threading.RLock()  # it is not safe in threads, even for different files
_FEWEST_OUTLINES = 30
_LONGEST_STAMP, _TITLE_SIZE = 600, 20  # characters, and points


class PdfFile:
    def __init__(self, content: bytes, file: str) -> None:
        self._file = file
        with _PDFIUM:
            self._open(content, file)

    def _open(self, content: bytes, file: str) -> None:
        # PDFium rebuilds what it can of a file that was cut short, and does not say what is lost.
        ending = content.rfind(b"startxref")
        if ending < 0 or _OBJECT.search(content, ending):
            raise TitlechainError(file, "the PDF is truncated or damaged", _FETCH_AGAIN)
        try:
            self._pdf = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError:
            if pdfium.FPDF_GetLastError() in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise TitlechainError(
                    file,
                    "the PDF is encrypted",
                    "Open it with its password and save or print a copy that has none.",
                ) from None
            raise TitlechainError(file, "the PDF is truncated or damaged", _FETCH_AGAIN) from None
        self._count = len(self._pdf)
        check_pages(self._count, file)
        if self._pdf.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
            cause = "the PDF is a dynamic (XFA) form, which is not read"
            raise TitlechainError(file, cause, "Open it in Adobe Reader and print it to PDF.")
        if self._pdf.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
            self._pdf.init_forms()  # draws the fields whose writer left that to the viewer

    def pages(self) -> list[ReadPage | Scan]:
        return [self._read(number) for number in range(1, self._count + 1)]

    def picture(self, number: int, without_text: bool = False) -> Picture:
        with self._page(number) as (page, _):
            if without_text:
                _hide_text(page)
            side = max(page.get_size())
            pixels = min(max(side * _PIXELS_PER_POINT, SHORTEST_SIDE_READ), LONGEST_SIDE_READ)
            return Picture(_rendered(page, pixels / side), side / pixels)

    def close(self) -> None:
        with _PDFIUM:
            self._pdf.close()

    @contextmanager
    def _page(self, number: int) -> Iterator[tuple[pypdfium2.PdfPage, list[Annotation]]]:
        """With its filled fields and stamps made part of it, in memory only."""
        _PDFIUM.acquire()
        try:
            page = self._pdf[number - 1]
            if written := annotations_of(page):
                pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
                page.close()
                page = self._pdf[number - 1]
            with closing(page):
                yield page, written
        except pypdfium2.PdfiumError:
            cause = "the PDF is truncated or damaged"
            raise TitlechainError(self._file, cause, _FETCH_AGAIN, f"page {number}") from None
        finally:
            _PDFIUM.release()

    def _read(self, number: int) -> ReadPage | Scan:
        with self._page(number) as (page, written):
            lines, width, height, turn = read_layer(page)
            drawing = drawing_of(page, turn)
            check_pixels(*drawing.largest_picture, self._file, number)
            sheet = Box(0, 0, width, height)
            pictured = sum(sheet.share_within(picture) for picture in drawing.pictures)
            shown = _visible(lines, page, turn) if lines and pictured > _SHEET / 4 else lines
            typed = [line for one in written for line in undrawn_lines(one, to_upright(page, turn))]
            lines, shown = lines + typed, shown + typed
            annotated = pdfium.FPDFPage_GetAnnotCount(page.raw) > 0
        facts = Page(
            number=number,
            origin=Origin.LAYER,
            width=width,
            height=height,
            turned=turn,
            rules=tuple(drawing.rules),
        )
        if not (lines or drawing.pictures or drawing.outlines or annotated):
            return ReadPage(replace(facts, fault=Fault.BLANK), ())
        if not lines:
            return Scan(number)
        if is_traced(shown) or 2 * _length(shown) < _length(lines):
            # Another program's OCR gives no confidence, so its errors would pass for fact.
            stand_in = _set(facts, lines) if reads_well(lines) else None
            return Scan(number, stand_in=stand_in)
        sound = ungarbled(shown)
        if len(sound) < len(shown):
            lost = tuple(box_of(line) for line in shown if line not in sound)
            enough = 2 * _length(sound) > _length(shown) and pictured < _SHEET
            stand_in = _set(replace(facts, unread=lost), sound) if enough else None
            return Scan(number, _set(facts, sound) if sound else None, stand_in, garbled=True)
        outlined = drawing.outlines >= max(_FEWEST_OUTLINES, _length(lines) / 4)
        if pictured < _SMALLEST_PICTURE_READ and not outlined:
            return _set(facts, lines)
        if (pictured > _SHEET or outlined) and _is_stamp(shown):
            return Scan(number, _set(facts, shown))
        unread = tuple(box for box in drawing.pictures if sheet.share_within(box) > _SHEET / 4)
        return Scan(number, _set(facts, shown), _set(replace(facts, unread=unread), shown))


def _set(facts: Page, lines: list[PageLine]) -> ReadPage:
    return ReadPage(facts, tuple(with_blanks_filled([_doubting_unknown(line) for line in lines])))


def _visible(lines: list[PageLine], page: pypdfium2.PdfPage, turn: int) -> list[PageLine]:
    """A layer is hidden in many ways, so the page is compared with and without its text."""
    from PIL import ImageChops

    scale = 800 / max(page.get_size())
    with_text = _rendered(page, scale)
    _hide_text(page)
    change = turned(ImageChops.difference(with_text, _rendered(page, scale)), turn)

    def shows(box: Box) -> bool:
        left, top = int(box.left * scale), int(box.top * scale)
        part = change.crop((left, top, int(box.right * scale) + 1, int(box.bottom * scale) + 1))
        return any(part.histogram()[16:])

    return [line for line in lines if shows(box_of(line))]


def _hide_text(page: pypdfium2.PdfPage) -> None:
    for drawn, _ in drawn_objects(page, pypdfium2.PdfMatrix()):
        if pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_TEXT:
            pdfium.FPDFTextObj_SetTextRenderMode(drawn, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
            pdfium.FPDFPageObj_SetFillColor(drawn, 0, 0, 0, 0)  # a Type 3 font ignores the mode


def _rendered(page: pypdfium2.PdfPage, scale: float) -> Image:
    image: Image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
    return image


def _doubting_unknown(line: PageLine) -> PageLine:
    if "\ufffd" not in line.text:
        return line
    words = (
        replace(word, confidence=0.0) if "\ufffd" in line.text[word.start : word.end] else word
        for word in line.words
    )
    return replace(line, words=tuple(words))


def _is_stamp(lines: list[PageLine]) -> bool:
    level = [line for line in lines if not line.sideways]
    return _length(level) < _LONGEST_STAMP and all((n.size or 0) < _TITLE_SIZE for n in level)


def _length(lines: list[PageLine]) -> int:
    return sum(len(line.text) for line in lines)
