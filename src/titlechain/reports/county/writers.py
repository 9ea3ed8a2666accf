"""Spooled rows as CSV, Excel or Parquet. No cell of the first two can run as a formula."""

import csv
import re
from collections.abc import Mapping
from datetime import datetime
from itertools import count, islice
from pathlib import Path
from typing import Any

from titlechain.reports.county.rows import NOTICE, Cell
from titlechain.reports.county.spool import Spool
from titlechain.reports.delimited import inert

ROWS_IN_A_SHEET = 1_048_576
_WIDE = {"current_holder", "owners", "root_owner", "party", "grantor", "grantee", "file"}
_WIDEST = {"why", "cure", "cause", "next_step"}
_PARQUET_TYPES = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"}


def write_csv(spool: Spool, path: Path) -> None:
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(spool.columns)
        writer.writerows(map(_as_text, row) for row in spool)


def write_workbook(spools: Mapping[str, Spool], path: Path, scratch: Path) -> None:
    """A table too long for one sheet goes on in "Holders 2" and so on."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "tmpdir": str(scratch), "use_zip64": True}
    book = xlsxwriter.Workbook(str(path), options)
    book.set_properties({"comments": NOTICE, "created": datetime(2000, 1, 1)})
    bold = book.add_format({"bold": True})
    for name, spool in spools.items():
        rows = iter(spool)
        first = next(rows, None)
        for number in count(1):
            sheet = book.add_worksheet(name.title() + f" {number}" * (number > 1))
            sheet.freeze_panes(1, 1)
            sheet.set_footer(f"&C{NOTICE}")
            for column, heading in enumerate(spool.columns):
                width = 70 if heading in _WIDEST else 32 if heading in _WIDE else 16
                sheet.set_column(column, column, width)
                sheet.write_string(0, column, heading, bold)
            line = 0
            if first is not None:
                _write_row(sheet, line := 1, first)
            for line, row in enumerate(islice(rows, ROWS_IN_A_SHEET - 2), 2):
                _write_row(sheet, line, row)
            sheet.autofilter(0, 0, line, len(spool.columns) - 1)
            if (first := next(rows, None)) is None:
                break
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


def write_parquet(spool: Spool, path: Path, scratch: Path) -> None:
    import duckdb

    columns = ", ".join(
        f'CAST(json ->> {n} AS {_PARQUET_TYPES[kind]}) AS "{name}"'
        for n, (name, kind) in enumerate(spool.columns.items())
    )
    config: dict[str, Any] = {
        "threads": 1,
        "memory_limit": "600MB",
        "temp_directory": str(scratch),
        "autoinstall_known_extensions": False,
    }
    # DuckDB takes a file's name for a pattern, and a leading "~" for the home folder.
    source = re.sub(r"[*?[]", r"[\g<0>]", str(spool.path.absolute()))
    query = f"SELECT {columns} FROM read_json_objects($source, format = 'newline_delimited')"
    try:
        with duckdb.connect(config=config) as database:
            database.execute("SET enable_progress_bar = false")
            target = str(path.absolute()).replace("'", "''")
            database.execute(f"COPY ({query}) TO '{target}' (format parquet)", {"source": source})
    except duckdb.Error as error:
        raise OSError(0, str(error).splitlines()[0]) from None


def _as_text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.8f}"
    return "" if cell is None else inert(str(cell))


def _write_row(sheet: Any, line: int, row: list[Cell]) -> None:
    for column, cell in enumerate(row):
        if isinstance(cell, str):
            # When it streams, xlsxwriter takes text between these tags for its own markup.
            is_markup = cell.startswith("<r>") and cell.endswith("</r>")
            sheet.write_string(line, column, f"{cell[:32_000]} " if is_markup else cell)
        elif isinstance(cell, bool):
            sheet.write_boolean(line, column, cell)
        elif cell is not None:
            sheet.write_number(line, column, cell)
