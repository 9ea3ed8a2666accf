"""Work for another process. A task carries its data, since a worker may have another disk."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.paged import Paged
from titlechain.intake.pages import Picture, ReadPage, Scan
from titlechain.workbench.batch.files import has_scans, opened, scan, step_of
from titlechain.workbench.batch.results import Problem, Step, Tract, defect, item_of
from titlechain.workbench.batch.settings import Settings

if TYPE_CHECKING:
    from titlechain.reading.index.table import Export

Unit = TypeVar("Unit")
Result = TypeVar("Result")

# A file with more scanned pages than this comes back, to be shared out page by page.
_MOST_SCANS_IN_A_TASK = 2
# PDFium is not thread-safe, and a Dask worker may have several threads.
_ONE_AT_A_TIME = threading.Lock()
_DIED = "the process that was reading this stopped, and so did the next"
_MORE_MEMORY = "Give the workers more memory, or examine it without --workers or --scheduler."


@dataclass
class Task(Generic[Unit, Result]):
    settings: Settings
    units: Sequence[Unit]

    def __call__(self) -> list[Result]:
        with _ONE_AT_A_TIME:
            return [self.perform(unit) for unit in self.units]

    def one_by_one(self) -> list[Self]:
        return [replace(self, units=[unit]) for unit in self.units]

    def perform(self, unit: Unit) -> Result:
        raise NotImplementedError

    def lost(self, unit: Unit) -> Result:
        """The result for a unit that kills whichever worker takes it."""
        raise NotImplementedError


class Files(Task[tuple[str, bytes | TitlechainError], Step | Paged]):
    def perform(self, unit: tuple[str, bytes | TitlechainError]) -> Step | Paged:
        name, content = unit
        file = content if isinstance(content, TitlechainError) else opened(Path(name), content)
        if has_scans(file) and isinstance(content, bytes):
            from titlechain.intake.scanning import has_ocr

            if len(file.scans) > _MOST_SCANS_IN_A_TASK and has_ocr():
                return file
            file.content = content
            scan([file], None, threads=1)
        return step_of(file, self.settings)

    def lost(self, unit: tuple[str, bytes | TitlechainError]) -> Step | Paged:
        return [item_of(TitlechainError(unit[0], _DIED, _MORE_MEMORY), holds_the_stack=True)]


@dataclass
class Pages(Task[tuple[Scan, Picture], ReadPage | TitlechainError]):
    file: str
    digest: str

    def perform(self, unit: tuple[Scan, Picture]) -> ReadPage | TitlechainError:
        from titlechain.intake.scanning import read_one_scan

        try:
            return read_one_scan(self.digest, *unit)
        except Exception as error:
            return defect(self.file, error)

    def lost(self, unit: tuple[Scan, Picture]) -> ReadPage | TitlechainError:
        return TitlechainError(self.file, _DIED, _MORE_MEMORY, f"page {unit[0].number}")


@dataclass
class Parcels(Task[bytes, Step]):
    export: "Export"

    def perform(self, unit: bytes) -> Step:
        from titlechain.intake.index.grouping import unpacked
        from titlechain.workbench.batch.indexes import examine_parcel

        try:
            return list(map(Tract, examine_parcel(self.export, unpacked(unit), self.settings)))
        except Exception as error:
            return [Problem.of_a("parcel", defect(self._file, error, self._place(unit)))]

    def lost(self, unit: bytes) -> Step:
        error = TitlechainError(self._file, _DIED, _MORE_MEMORY, self._place(unit))
        return [Problem.of_a("parcel", error)]

    @property
    def _file(self) -> str:
        return self.export.tables[0].file

    def _place(self, unit: bytes) -> str:
        from titlechain.intake.index.grouping import unpacked
        from titlechain.reading.index.records import parcel_name

        return f"parcel {parcel_name(self.export, unpacked(unit))[0]}"
