"""The characters of a PDF page, each with its place and its type, as pdfium reports them."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

Rectangle = tuple[float, float, float, float]

_BOLD = re.compile(
    r"(?i)bold|black|heavy|demi|medi(?!um)|^(?:cm|sf|ec)\w{0,2}(?:bx|b\d)|[-.]bd?i?$"
)
_ITALIC = re.compile(r"(?i)ital|obli|slant|-\w*it$|^(?:cm|sf|ec)\w{0,2}(?:ti|sl)\d")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
# What pdfium puts in place of a hyphen at the end of a line, and the soft hyphen.
_HYPHENS = (0x02, 0xFFFE, 0xAD)
_ASKEW = 12  # degrees off the square, beyond which text is a watermark or a stamp
_TALL_LETTER = 0.72  # of the size


@dataclass(slots=True)
class Face:
    """What the characters of one text object share."""

    font: str
    size: float
    bold: bool
    italic: bool
    angle: int  # of the baseline, in degrees anticlockwise from the page's own x axis


@dataclass(slots=True)
class Glyph:
    """`left`, `right` and `baseline` are measured with the glyph's own baseline held level."""

    text: str
    left: float
    right: float
    baseline: float  # grows down the page
    face: Face
    after_space: bool


def levelled(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point of the page as distances along, and down from, a baseline at this angle."""
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def page_glyphs(page: pypdfium2.PdfPage) -> list[Glyph]:
    """In the order of drawing, without white space and without what lies outside the crop box."""
    text_page = page.get_textpage()
    try:
        return _read(page, text_page.raw)
    finally:
        text_page.close()


def _read(page: pypdfium2.PdfPage, text_page: Any) -> list[Glyph]:
    left, bottom, right, top = page.get_bbox()
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    faces: dict[int, Face] = {}
    inks: defaultdict[tuple[str, float], list[float]] = defaultdict(list)
    glyphs: list[Glyph] = []
    after_space = False
    for index in range(pdfium.FPDFText_CountChars(text_page)):
        text = _spelling(text_page, index)
        if not text or text.isspace():
            after_space = after_space or bool(text)
            continue
        pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
        if not (left - 1 <= x.value <= right + 1 and bottom - 1 <= y.value <= top + 1):
            continue
        drawn_by = pdfium.FPDFText_GetTextObject(text_page, index)
        address = _address(drawn_by)
        face = faces.get(address) or faces.setdefault(address, _face(text_page, index, drawn_by))
        heights = inks[face.font, face.size]
        if len(heights) < 40 and text.isalnum():
            heights.append(_ink_height(text_page, index, face.angle))
        pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
        start, baseline = levelled(x.value, y.value, face.angle)
        if face.angle % 90:
            end = start + 0.7 * face.size
        else:
            corners = ((box.left, box.top), (box.right, box.bottom))
            end = max(start, *(levelled(*corner, face.angle)[0] for corner in corners))
        glyphs.append(Glyph(text, start, end, baseline, face, after_space))
        after_space = False
    for face in faces.values():
        face.size = _believable_size(face.size, inks[face.font, face.size])
    _embolden_overprinted(page, faces)
    return glyphs


def _spelling(text_page: Any, index: int) -> str:
    code = int(pdfium.FPDFText_GetUnicode(text_page, index))
    if 0x20 <= code < 0x7F:
        return chr(code)
    if code in _HYPHENS:
        return "-"
    if 0xD800 <= code < 0xDC00:
        low = int(pdfium.FPDFText_GetUnicode(text_page, index + 1))
        if not 0xDC00 <= low < 0xE000:
            return "\ufffd"
        code = 0x10000 + ((code - 0xD800) << 10) + low - 0xDC00
    if 0xDC00 <= code < 0xE000 or code > 0x10FFFF:
        return ""
    character = chr(code)
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", character)
    if character.isspace():
        return " "
    # A control code is a glyph with no known meaning; the caller judges the layer by their number.
    return {"Cc": "\ufffd", "Cf": ""}.get(unicodedata.category(character), character)


def _address(drawn_by: Any) -> int:
    return ctypes.addressof(drawn_by.contents) if drawn_by else 0


def _face(text_page: Any, index: int, drawn_by: Any) -> Face:
    matrix, flags = pdfium.FS_MATRIX(), ctypes.c_int()
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), flags)
    font = re.sub(r"^[A-Z]{6}\+", "", name.value.decode("utf-8", "replace"))
    nominal = pdfium.FPDFText_GetFontSize(text_page, index)
    along = math.hypot(matrix.a, matrix.b) or 1.0
    # Measured square to the baseline, so that slanting and condensing do not change the size.
    across = abs(matrix.a * matrix.d - matrix.b * matrix.c) / along
    slant = abs(matrix.a * matrix.c + matrix.b * matrix.d) / along
    angle = math.degrees(math.atan2(matrix.b, matrix.a)) + (180 if nominal < 0 else 0)
    square = round(angle / 90) * 90
    stroked = bool(drawn_by) and (
        pdfium.FPDFTextObj_GetTextRenderMode(drawn_by) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    )
    return Face(
        font=font,
        size=round(abs(nominal) * across, 1),
        bold=bool(stroked or flags.value & _BOLD_FLAG or _BOLD.search(font)),
        italic=bool(flags.value & _ITALIC_FLAG or _ITALIC.search(font) or slant > 0.15 * across),
        angle=(square if abs(angle - square) <= _ASKEW else round(angle)) % 360,
    )


def _ink_height(text_page: Any, index: int, angle: int) -> float:
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    pdfium.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
    return right.value - left.value if angle % 180 == 90 else top.value - bottom.value


def _believable_size(size: float, heights: list[float]) -> float:
    """Bitmap fonts state any size they like, so there the letters themselves are measured."""
    tall = sorted(heights)[len(heights) * 4 // 5] if heights else 0.0
    if tall > 1 and not 0.25 * size < tall < 1.5 * size:
        return round(tall / _TALL_LETTER, 1)
    return max(size, 1.0)


def _embolden_overprinted(page: pypdfium2.PdfPage, faces: dict[int, Face]) -> None:
    """pdfium passes over the second printing of a text, which is how some writers make bold."""
    before: tuple[Face, Any] | None = None
    for position in range(pdfium.FPDFPage_CountObjects(page.raw)):
        drawn = pdfium.FPDFPage_GetObject(page.raw, position)
        if face := faces.get(_address(drawn)):
            before = face, drawn
        elif before and pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_TEXT:
            shifts = zip(_bounds(before[1]), _bounds(drawn), strict=True)
            if all(abs(first - second) < 0.1 * before[0].size for first, second in shifts):
                before[0].bold = True


def _bounds(drawn: Any) -> Rectangle:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pdfium.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value
