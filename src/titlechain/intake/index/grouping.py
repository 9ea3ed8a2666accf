"""Rows sorted into parcels by DuckDB, which spills to disk what does not fit in its memory."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from titlechain.evidence.index_rows import Filing, Mark, PlacedRow, Standing
from titlechain.evidence.notices import RunStoppedError

# A name in more parcels than this is a lender's or an official's, and points at none of them.
MOST_PARCELS_OF_A_NAME = 50
_MEMORY = "600MB"
_COLUMN, _CELL = "\x1e", "\x1f"
_RESERVED = re.compile("[\0\n\r\x1c-\x1e]")
_HIDDEN = str.maketrans("\n\r\0\x1c\x1d\x1e\x1f", "\x1c\x1d     ")
_PLAIN_TEXT = f"delim '{_COLUMN}', quote '', escape '', header false"

_LOAD = f"""
CREATE TABLE spilled AS FROM read_csv($file, auto_detect = false, delim = '{_COLUMN}', quote = '',
    escape = '', header = false, new_line = '\\n', buffer_size = 4000000, max_line_size = 2000000,
    columns = {{parcel: 'VARCHAR', doc: 'VARCHAR', mark: 'TINYINT', through: 'INTEGER',
        names: 'VARCHAR', tab: 'INTEGER', line: 'BIGINT', position: 'BIGINT', cells: 'VARCHAR'}})
"""
# 140000001 is 14-0000001 when that is the only way the index punctuates those figures.
_RESPELL = """
UPDATE spilled SET parcel = punctuated FROM (
    SELECT replace(parcel, ' ', '') AS bare, min(parcel) AS punctuated
    FROM (SELECT DISTINCT parcel FROM spilled WHERE mark = 0 AND contains(parcel, ' '))
    GROUP BY bare HAVING count(*) = 1
) WHERE parcel = bare
"""
# A later extract restates an instrument whole, so a parcel that it leaves out was taken off.
_LINK = f"""
CREATE TABLE filed AS
    SELECT doc, parcel, min(through) AS since, max(through) AS until, min(position) AS position
    FROM spilled WHERE mark = {Mark.SOUND} AND parcel IS NOT NULL GROUP BY doc, parcel;
CREATE TABLE links AS
    WITH docs AS (
        SELECT doc, count(*) AS parcels, min(since) AS earliest, max(until) AS latest,
            max(since) AS newest
        FROM filed GROUP BY doc HAVING parcels > 1
    ), masters AS (
        SELECT doc, max(through) AS stated FROM spilled SEMI JOIN docs USING (doc)
        WHERE tab < {{masters}} AND through > 0 GROUP BY doc
    )
    SELECT doc, parcel, position, CASE
        WHEN parcels IS NULL THEN {Standing.ONLY}
        WHEN until = latest THEN {Standing.SEVERAL}
        WHEN newest = latest AND stated >= latest THEN NULL
        WHEN newest = latest OR (stated >= latest AND {{joined}}) THEN {Standing.OUTDATED}
        ELSE {Standing.SEVERAL} END AS standing
    FROM filed LEFT JOIN docs USING (doc) LEFT JOIN masters USING (doc);
CREATE TABLE parcels AS
    SELECT parcel, row_number() OVER (ORDER BY {{order}}) AS rank
    FROM links WHERE standing IS NOT NULL GROUP BY parcel;
CREATE VIEW placed AS
    SELECT parcel, standing, s.* EXCLUDE (parcel) FROM spilled s JOIN links USING (doc, parcel)
        WHERE mark = {Mark.SOUND}
    UNION ALL SELECT l.parcel, standing, s.* EXCLUDE (parcel)
        FROM spilled s JOIN links l USING (doc) WHERE s.parcel IS NULL
    UNION ALL SELECT parcel, {Standing.ONLY}, s.* EXCLUDE (parcel)
        FROM spilled s JOIN parcels USING (parcel) WHERE mark = {Mark.DAMAGED};
"""
# A row with no parcel is no loss when it only adds a party to an instrument that has one.
_FIND_UNPLACED = f"""
CREATE TABLE unplaced AS
    SELECT * FROM spilled ANTI JOIN links USING (doc) WHERE parcel IS NULL AND mark = {Mark.SOUND}
    UNION SELECT * FROM spilled s WHERE mark = {Mark.UNFILED} AND (
        names IS NULL OR doc NOT IN (SELECT doc FROM links) OR EXISTS (
            FROM spilled o WHERE o.doc = s.doc AND o.names = s.names AND o.parcel IS NOT NULL))
    UNION SELECT * FROM spilled s WHERE mark = {Mark.DAMAGED} AND names IS NOT NULL
        AND position NOT IN (
            SELECT position FROM placed WHERE mark = {Mark.DAMAGED}
                AND NOT (tab IN ({{filing}}) AND doc IN (SELECT doc FROM links)))
"""
_FIND_STRAYS = f"""
CREATE TABLE strays AS
    WITH lost AS (
        FROM spilled SEMI JOIN unplaced USING (doc) WHERE parcel IS NULL
    ), sought AS (
        SELECT DISTINCT doc, unnest(string_split(names, ' ')) AS name FROM lost
    ), named AS (
        SELECT DISTINCT parcel, name FROM (
            SELECT parcel, unnest(string_split(names, ' ')) AS name FROM placed
        ) SEMI JOIN sought USING (name)
    ), telling AS (
        SELECT name FROM named GROUP BY name HAVING count(*) <= {MOST_PARCELS_OF_A_NAME}
    ), near AS (
        SELECT DISTINCT doc, parcel FROM sought JOIN telling USING (name) JOIN named USING (name)
        ANTI JOIN links USING (doc, parcel)
    )
    SELECT near.parcel, {Standing.STRAY} AS standing, lost.* EXCLUDE (parcel)
    FROM near JOIN lost USING (doc)
"""
_SORTED = """
SELECT rank, parcel, doc, mark, standing, tab, line, position, cells
FROM ({rows}) JOIN parcels USING (parcel) WHERE standing IS NOT NULL
ORDER BY rank, position, mark, standing, doc
"""
_UNPLACED = f"""
SELECT 0, NULL, doc, mark, {Standing.STRAY}, tab, line, position, cells FROM unplaced
QUALIFY mark != {Mark.SOUND} OR row_number() OVER (PARTITION BY doc ORDER BY -mark, position) = 1
ORDER BY position, mark
"""

Spilled = tuple[int, int, Sequence[str], list[Filing]]  # table, row, cells and where it is filed


class Grouped:
    """An index sorted into files in a folder of its own.

    The first `masters` tables list instruments, and those in `filing` only name parcels.
    """

    def __init__(self, folder: Path, rows: Iterable[Spilled], masters: int, filing: list[int]):
        self._spill, self._sorted, self._unplaced = (folder / n for n in ("in", "out", "unplaced"))
        try:
            self.parcels = self._sort(folder, masters, filing) if self._write(rows) else 0
        except OSError as error:
            raise _no_room(folder, error.strerror) from None

    def packed_parcels(self) -> Iterator[bytes]:
        """Each parcel's rows, for `unpacked`."""
        if self.parcels:
            with self._sorted.open("rb") as file:
                for _, lines in groupby(file, lambda line: line[: line.index(b"\x1e")]):
                    yield b"".join(lines)

    def unplaced(self) -> Iterator[PlacedRow]:
        """Each row that no parcel has; the first only, of an instrument with several."""
        if self._unplaced.exists():
            with self._unplaced.open("rb") as file:
                for line in file:
                    yield from unpacked(line)

    def _write(self, rows: Iterable[Spilled]) -> int:
        position = 0
        with self._spill.open("w", encoding="utf-8", errors="replace", newline="") as file:
            for position, (table, line, cells, filings) in enumerate(rows, 1):
                text = _CELL.join(cells)
                if _RESERVED.search(text) or text.count(_CELL) >= len(cells):
                    text = _CELL.join(cell.translate(_HIDDEN) for cell in cells)
                row = f"{table}\x1e{line}\x1e{position}\x1e{text}\n"
                for parcel, doc, mark, through, names in filings:
                    doc = doc or f"#{position}"
                    file.write(f"{parcel}\x1e{doc}\x1e{mark}\x1e{through}\x1e{names}\x1e{row}")
        return position

    def _sort(self, folder: Path, masters: int, filing: list[int]) -> int:
        from titlechain.intake.index.database import DatabaseError, scratch_database

        order = "parcel" if filing else "min(position), parcel"
        try:
            with scratch_database(folder, _MEMORY) as database:
                database.execute(_LOAD, {"file": _as_itself(self._spill)})
                self._spill.unlink()
                database.execute(_RESPELL)
                database.execute(_LINK.format(masters=masters, order=order, joined=bool(filing)))
                database.execute(_FIND_UNPLACED.format(filing=", ".join(map(str, [-1, *filing]))))
                rows = "FROM placed"
                if database.execute("FROM unplaced LIMIT 1").fetchall():
                    database.execute(_FIND_STRAYS)
                    database.execute(_copy(_UNPLACED, self._unplaced))
                    rows += " UNION ALL FROM strays"
                database.execute(_copy(_SORTED.format(rows=rows), self._sorted))
                return int(database.execute("SELECT count(*) FROM parcels").fetchall()[0][0])
        except DatabaseError as error:
            raise _no_room(folder, str(error).splitlines()[0]) from None


def unpacked(packed: bytes) -> list[PlacedRow]:
    rows = []
    for text in packed.decode().split("\n")[:-1]:
        _, parcel, doc, mark, standing, table, line, position, joined = text.split(_COLUMN)
        cells = joined.replace("\x1c", "\n").replace("\x1d", "\r").split(_CELL)
        rows.append(
            PlacedRow(
                parcel, doc, int(mark), int(standing), int(table), int(line), int(position), cells
            )
        )
    return rows


def _as_itself(path: Path) -> str:
    """DuckDB takes a file's name for a pattern."""
    return re.sub(r"[*?[]", r"[\g<0>]", str(path))


def _copy(query: str, target: Path) -> str:
    quoted = str(target).replace("'", "''")
    return f"COPY ({query}) TO '{quoted}' (format csv, {_PLAIN_TEXT})"


def _no_room(folder: Path, cause: str | None) -> RunStoppedError:
    return RunStoppedError(
        str(folder),
        f"the index could not be sorted here ({cause})",
        "Free five times the index's size on this disk, or set TMPDIR to a folder on another.",
    )
