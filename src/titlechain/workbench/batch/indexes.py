"""Finding the county indexes among some files, and examining one parcel by parcel."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from titlechain.chain.examining import examine_record
from titlechain.evidence.index_rows import PlacedRow
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import storable
from titlechain.intake.index.grouping import Grouped, Spilled, unpacked
from titlechain.intake.index.tables import Head, rows_of
from titlechain.reading.field_names import FieldNames
from titlechain.reading.index.filing import filed_rows
from titlechain.reading.index.joining import exports_among
from titlechain.reading.index.layout import lay_out
from titlechain.reading.index.recognising import is_a_runsheet, is_an_index
from titlechain.reading.index.records import read_parcel, unplaced_error
from titlechain.reading.index.strays import stray_holds
from titlechain.reading.index.table import Export, Lists, Table
from titlechain.record.examination import Examination
from titlechain.workbench.batch.settings import Settings

_ROWS_BETWEEN_REPORTS = 20_000


@dataclass
class Index:
    """`heads` has one for each table of the export, then those of its tables of codes."""

    heads: list[Head]
    export: Export | TitlechainError

    @property
    def paths(self) -> list[Path]:
        return [head.path for head in self.heads]

    @contextmanager
    def grouped(
        self, scratch: Path | None, read: Callable[[int], None]
    ) -> Iterator[tuple[Export, Grouped]]:
        """`read` is told how many rows have been read so far."""
        from tempfile import TemporaryDirectory

        if isinstance(export := self.export, TitlechainError):
            raise export
        lists = [table.lists for table in export.tables]
        filing = [n for n, listed in enumerate(lists) if listed is Lists.PARCELS]
        with TemporaryDirectory(prefix="titlechain-", dir=scratch) as folder:
            rows = self._rows(export, read)
            grouped = Grouped(Path(folder), rows, lists.count(Lists.INSTRUMENTS), filing)
            if not grouped.parcels:
                raise TitlechainError(
                    export.tables[0].file,
                    "this is a county index, but no row of it names a parcel",
                    'Fill in the parcels, or name their column, like --map "HEADING=parcel".',
                )
            yield export, grouped

    def examinations(
        self, settings: Settings, warn: Callable[[str], None]
    ) -> Iterator[Examination]:
        with self.grouped(None, lambda rows: None) as (export, grouped):
            for row in grouped.unplaced():
                warn(str(unplaced_error(export, row)))
            for packed in grouped.packed_parcels():
                yield from examine_parcel(export, unpacked(packed), settings)

    def _rows(self, export: Export, read: Callable[[int], None]) -> Iterator[Spilled]:
        count, is_joined = 0, export.tables[-1].lists is not Lists.INSTRUMENTS
        for number, (table, head) in enumerate(zip(export.tables, self.heads, strict=False)):
            rows = rows_of(head, len(table.headings))
            for line, cells, filings in filed_rows(table, rows, is_joined):
                yield number, line, cells, filings
                count += 1
                if not count % _ROWS_BETWEEN_REPORTS:
                    read(count)


class Finder:
    def __init__(self, settings: Settings) -> None:
        self._names, self._labels = FieldNames(settings.mapped), settings.book.labels
        self._found: list[tuple[Head, Table, bool]] = []

    def consider(self, heads: list[Head]) -> None:
        """Takes one file's sheets, or the first of its readings that is a table."""
        found: list[tuple[Head, Table, bool]] = []
        runsheets: list[Table | None] = []
        for head in heads:
            table = lay_out(storable(head.path), head.sheet, head.rows, self._names, self._labels)
            if head.sheet and not (table and table.has_parcels):
                runsheets += [table] if is_a_runsheet(head.rows, self._names) else []
            if table:
                flat = table.stands_alone and is_an_index(
                    table, head.rows, head.is_whole, self._names
                )
                kept = head if table.lists is Lists.CODES else replace(head, rows=())
                found.append((kept, table, flat))
                if head.delimiter:
                    break
        has_an_index = any(flat for _, _, flat in found)
        others = {table.lists for _, table, _ in found if table not in runsheets}
        # An export takes its whole workbook, which must not lose a runsheet on another sheet.
        if runsheets and (has_an_index or None in runsheets or Lists.PARTIES in others):
            return
        if not has_an_index and len(found) > 1 and any(t.stands_alone for _, t, _ in found):
            return
        self._found += [(h, table, has_an_index and table.stands_alone) for h, table, _ in found]

    def indexes(self) -> list[Index]:
        heads = [head for head, _, _ in self._found]
        sheets = Counter(head.path for head in heads)
        exports = exports_among(
            [table for _, table, _ in self._found],
            [str(head.path if sheets[head.path] > 1 else head.path.parent) for head in heads],
            [head.rows for head in heads],
            [flat for _, _, flat in self._found],
        )
        return [Index([heads[n] for n in group], export) for group, export in exports]


def examine_parcel(export: Export, rows: list[PlacedRow], settings: Settings) -> list[Examination]:
    book = settings.book
    record = read_parcel(export, rows, book, settings.today)
    results = examine_record(record, book, settings.today, settings.as_of)
    holds = [hold for result in results for hold in stray_holds(export, rows, result, book.labels)]
    if holds:
        record.holds += dict.fromkeys(holds)
        results = examine_record(record, book, settings.today, settings.as_of)
    if len(results) > 1:
        for result in results:
            result.tract = f"{record.caption.tract}: {result.tract}"
    return results
