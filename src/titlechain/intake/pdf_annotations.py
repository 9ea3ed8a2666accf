"""What was written on a PDF page after it was made: filled fields, typed notes and stamps."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from titlechain.evidence.document import Box, PageLine, Word

_WRITTEN = (pdfium.FPDF_ANNOT_WIDGET, pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_STAMP)
_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TICKS = {"Off": "[ ]", "": ""}  # a check box names its state as it likes when it is on
_SIZE = 10.0  # points; a guess, since the viewer would choose


class Annotation(NamedTuple):
    undrawn: str  # what flattening would lose: a tick, or text with no appearance stored
    rectangle: tuple[float, float, float, float]


def annotations_of(page: pypdfium2.PdfPage) -> list[Annotation]:
    found = []
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        handle, edges = pdfium.FPDFPage_GetAnnot(page.raw, index), pdfium.FS_RECTF()
        kind = pdfium.FPDFAnnot_GetSubtype(handle)
        if kind in _WRITTEN and not pdfium.FPDFAnnot_GetFlags(handle) & _UNSEEN:
            pdfium.FPDFAnnot_GetRect(handle, edges)
            key = b"V" if kind == pdfium.FPDF_ANNOT_WIDGET else b"Contents"
            text = "" if pdfium.FPDFAnnot_HasKey(handle, b"AP") else _string(handle, key)
            if kind == pdfium.FPDF_ANNOT_WIDGET and pdfium.FPDFAnnot_HasKey(handle, b"AS"):
                text = _TICKS.get(_string(handle, b"AS", pdfium.FPDF_OBJECT_NAME), "[X]")
            found.append(Annotation(text, (edges.left, edges.bottom, edges.right, edges.top)))
        pdfium.FPDFPage_CloseAnnot(handle)
    return found


def undrawn_lines(annotation: Annotation, to_upright: pypdfium2.PdfMatrix) -> list[PageLine]:
    frame, lines = Box(*to_upright.on_rect(*annotation.rectangle)), []
    rows = [row.split() for row in annotation.undrawn.splitlines() if row.strip()]
    for index, row in enumerate(rows):
        text, start, words = " ".join(row), 0, []
        pitch, top = min(_SIZE / 2, frame.width / len(text)), frame.top + index * _SIZE
        for word in row:
            end = start + len(word)
            words.append(Word(start, end, frame.left + start * pitch, frame.left + end * pitch))
            start = end + 1
        box = Box(frame.left, top, words[-1].right, top + _SIZE)
        lines.append(PageLine(text=text, box=box, size=_SIZE, words=tuple(words)))
    return lines


def _string(handle: Any, key: bytes, kind: int = pdfium.FPDF_OBJECT_STRING) -> str:
    if pdfium.FPDFAnnot_GetValueType(handle, key) != kind:
        return ""
    length = pdfium.FPDFAnnot_GetStringValue(handle, key, None, 0)
    buffer = (ctypes.c_ushort * (length // 2))()
    pdfium.FPDFAnnot_GetStringValue(handle, key, buffer, length)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
