"""What a PDF page draws besides text: pictures, straight lines and curved outlines."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from titlechain.evidence.document import Box

Point = tuple[float, float]

# In points.
_THICKEST_RULE, _SHORTEST_RULE, _LARGEST_LETTER = 3.0, 8.0, 40.0
_DEEPEST_FORM = 12
_MOST_SEGMENTS = 5000  # a path with more is a map or a traced picture


@dataclass
class Drawing:
    """Boxes are on the upright page."""

    pictures: list[Box] = field(default_factory=list)
    largest_picture: tuple[int, int] = (0, 0)  # in pixels
    rules: list[Box] = field(default_factory=list)
    outlines: int = 0  # filled, curved and small, as letters are once turned into shapes


def drawing_of(page: pypdfium2.PdfPage, turned: int) -> Drawing:
    drawing, pieces = Drawing(), []
    for drawn, matrix in drawn_objects(page, to_upright(page, turned)):
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            drawing.pictures.append(_around([matrix.on_point(0, 0), matrix.on_point(1, 1)]))
            width, height = ctypes.c_uint(), ctypes.c_uint()
            pdfium.FPDFImageObj_GetImagePixelSize(drawn, width, height)
            sizes = drawing.largest_picture, (width.value, height.value)
            drawing.largest_picture = max(sizes, key=lambda size: size[0] * size[1])
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            rules, outlines = _read_path(drawn, matrix)
            pieces += rules
            drawing.outlines += outlines
    across = _joined([box for box in pieces if box.width >= box.height])
    down = _joined([_transposed(box) for box in pieces if box.width < box.height])
    drawing.rules = across + [_transposed(box) for box in down]
    return drawing


def drawn_objects(page: pypdfium2.PdfPage, outer: PdfMatrix) -> Iterator[tuple[Any, PdfMatrix]]:
    """Each object, those within forms too, with the matrix that places it."""
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        yield from _within(pdfium.FPDFPage_GetObject(page.raw, index), outer, 0)


def _within(drawn: Any, outer: PdfMatrix, depth: int) -> Iterator[tuple[Any, PdfMatrix]]:
    own = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(drawn, own)
    matrix = PdfMatrix.from_raw(own).multiply(outer)
    if pdfium.FPDFPageObj_GetType(drawn) != pdfium.FPDF_PAGEOBJ_FORM:
        yield drawn, matrix
    elif depth < _DEEPEST_FORM:
        for index in range(pdfium.FPDFFormObj_CountObjects(drawn)):
            yield from _within(pdfium.FPDFFormObj_GetObject(drawn, index), matrix, depth + 1)


def to_upright(page: pypdfium2.PdfPage, turned: int) -> PdfMatrix:
    left, bottom, right, top = page.get_bbox()
    return {
        0: PdfMatrix(1, 0, 0, -1, -left, top),
        90: PdfMatrix(0, 1, 1, 0, -bottom, -left),
        180: PdfMatrix(-1, 0, 0, 1, right, -bottom),
        270: PdfMatrix(0, -1, -1, 0, top, right),
    }[(page.get_rotation() + turned) % 360]


def _read_path(path: Any, matrix: PdfMatrix) -> tuple[list[Box], int]:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    stroke = stroked.value and _shows(path, pdfium.FPDFPageObj_GetStrokeColor)
    fill = filled.value and _shows(path, pdfium.FPDFPageObj_GetFillColor)
    rules, outlines = [], 0
    for points, curved in _figures(path, matrix) if stroke or fill else ():
        whole = _around(points)
        if fill and len(points) > 8 and whole.height < _LARGEST_LETTER:
            outlines += 1
        if stroke:
            ends = zip(points, points[1:], curved[1:], strict=False)
            sides = (_around([start, end]) for start, end, bends in ends if not bends)
            rules += [side for side in sides if min(side.width, side.height) < 1]
        elif min(whole.width, whole.height) <= _THICKEST_RULE and not any(curved):
            rules.append(whole)
    return rules, outlines


def _shows(path: Any, colour_of: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    known = colour_of(path, red, green, blue, alpha)
    return not known or (alpha.value > 0 and min(red.value, green.value, blue.value) < 250)


def _figures(path: Any, matrix: PdfMatrix) -> list[tuple[list[Point], list[bool]]]:
    """The points of each unbroken figure, and whether a curve leads to each."""
    figures: list[tuple[list[Point], list[bool]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(min(pdfium.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not figures:
            figures.append(([], []))
        figures[-1][0].append(matrix.on_point(x.value, y.value))
        figures[-1][1].append(kind == pdfium.FPDF_SEGMENT_BEZIERTO)
    return figures


def _joined(pieces: list[Box]) -> list[Box]:
    """Word processors draw a table's line cell by cell."""
    rules: list[Box] = []
    for piece in sorted(pieces, key=lambda box: (round(box.middle), box.left)):
        if rules and abs(rules[-1].middle - piece.middle) < 1 and _touch(rules[-1], piece):
            rules[-1] = rules[-1].joined(piece)
        else:
            rules.append(piece)
    return [rule for rule in rules if rule.width >= _SHORTEST_RULE]


def _touch(one: Box, other: Box) -> bool:
    return max(one.left, other.left) - min(one.right, other.right) <= _THICKEST_RULE


def _transposed(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _around(points: list[Point]) -> Box:
    across, down = zip(*points, strict=True)
    return Box(*(round(edge, 2) for edge in (min(across), min(down), max(across), max(down))))
