"""An xlsx, xls or ods workbook as sheets of cell texts."""

import io
from datetime import date, datetime
from unicodedata import normalize

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Sheet
from titlechain.intake.archives import DAMAGE
from titlechain.intake.limits import MAX_INDEX_CELLS, over_the_limit
from titlechain.intake.workbook_survey import Survey

_SAVE_AGAIN = (
    "If it is a runsheet, open it in a spreadsheet program and save it as xlsx or CSV, with no "
    "password."
)


def read_workbook(
    content: bytes, file: str, most_cells: int = MAX_INDEX_CELLS
) -> tuple[Sheet, ...]:
    survey = Survey(file, most_cells)
    try:
        if content.startswith(b"PK"):
            survey.of_archive(content)
        else:
            survey.of_xls(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = []
        for sheet in map(workbook.get_sheet_by_name, workbook.sheet_names):
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > most_cells:
                next_step = "Delete stray cells far from the table."
                raise over_the_limit(
                    file, f"{most_cells:,} cells", next_step, f"sheet {sheet.name}"
                )
            sheets.append(_sheet(sheet, survey))
    except (CalamineError, *DAMAGE) as error:
        raise TitlechainError(
            file, f"this is not a workbook that can be opened ({error})", _SAVE_AGAIN
        ) from None
    return tuple(sheets)


def _sheet(sheet: CalamineSheet, survey: Survey) -> Sheet:
    rows = sheet.to_python(skip_empty_area=False)
    for (row, column), error in survey.errors_in(sheet.name).items():
        if 0 <= row < len(rows):
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = error
    merged = [(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
    return Sheet(
        sheet.name,
        tuple(tuple(map(_cell_text, row)) for row in rows),
        (*merged, *survey.merged_in(sheet.name)),
    )


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return normalize("NFC", value)
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float) and "e" in repr(value):
        return f"{value:.18f}".rstrip("0")
    return str(value)
