"""Opens each deliverable as its recipient would."""

import csv
import html
import io
import re
from typing import Any
from xml.etree import ElementTree

import pypdfium2
from python_calamine import CalamineWorkbook


def sheets(report: bytes) -> dict[str, list[list[Any]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(report))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def pdf_pages(report: bytes) -> list[str]:
    document = pypdfium2.PdfDocument(report)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def csv_rows(report: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(report.decode("utf-8-sig"))))


def visible_text(ending: str, report: bytes) -> str:
    if ending == ".pdf":
        parts = pdf_pages(report)
    elif ending == ".xlsx":
        parts = [str(cell) for rows in sheets(report).values() for row in rows for cell in row]
    elif ending == ".csv":
        parts = [cell for row in csv_rows(report) for cell in row.values()]
    elif ending == ".svg":
        parts = list(ElementTree.fromstring(report).itertext())
    else:
        parts = [html.unescape(re.sub(r"<[^>]*>", " ", report.decode().partition("<body>")[2]))]
    return " ".join(" ".join(parts).split())
