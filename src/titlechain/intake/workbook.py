"""An xlsx, xls or ods workbook as sheets of cell texts."""

import io
import zipfile
from datetime import date, datetime

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Sheet

MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_CELLS = 50_000_000
_SAVE_AGAIN = (
    "If it is a runsheet, open it in a spreadsheet program and save it as xlsx or CSV, with no "
    "password."
)


def read_workbook(content: bytes, file: str) -> tuple[Sheet, ...]:
    try:
        if content.startswith(b"PK"):
            _check_archive(content, file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return tuple(
            _sheet(workbook.get_sheet_by_name(name), file) for name in workbook.sheet_names
        )
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError) as error:
        raise TitlechainError(
            file, f"this is not a workbook that can be opened ({error})", _SAVE_AGAIN
        ) from None


def _check_archive(content: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "word/document.xml" in archive.namelist():
            raise TitlechainError(
                file,
                "this is a Word document, which titlechain does not read",
                "Save it as plain text.",
            )
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TitlechainError(
                file,
                f"the workbook unpacks to over {MAX_UNPACKED_BYTES >> 20} MB",
                "Split it by tract.",
            )


def _sheet(sheet: CalamineSheet, file: str) -> Sheet:
    if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
        cause = f"the sheet spans over {MAX_CELLS:,} cells"
        raise TitlechainError(
            file, cause, "Delete stray cells far from the table.", f"sheet {sheet.name}"
        )
    rows = sheet.to_python(skip_empty_area=False)
    merged = tuple((*first, *last) for first, last in sheet.merged_cell_ranges or ())
    return Sheet(sheet.name, tuple(tuple(map(_cell_text, row)) for row in rows), merged)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float) and "e" in repr(value):
        return f"{value:.18f}".rstrip("0")
    return str(value)
