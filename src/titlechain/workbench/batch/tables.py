"""The tables of a run, gathered on disk as it goes and put in place at its end."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from titlechain.evidence.notices import RunStoppedError
from titlechain.reports.county.rows import COLUMNS, PARCELS, UNREAD, rows_of
from titlechain.reports.county.spool import Spool
from titlechain.reports.county.writers import write_csv, write_parquet, write_workbook
from titlechain.workbench.batch.results import Problem, Tract
from titlechain.workbench.saving import check_output_path, drafted

ENDINGS = (".csv", ".xlsx", ".parquet")


def files_of(target: Path) -> dict[str, Path]:
    """A workbook has a sheet for each table. Otherwise they are files beside that of parcels."""
    if target.suffix.lower() == ".xlsx":
        return {PARCELS: target}
    return {
        name: target if name == PARCELS else target.with_stem(f"{target.stem}-{name}")
        for name in COLUMNS
    }


def check_table_path(target: Path, inputs: list[Path]) -> None:
    check_output_path(target, ENDINGS, ())
    for path in files_of(target).values():
        check_output_path(path, ENDINGS, inputs)


class Tables:
    def __init__(self, targets: list[Path], scratch: Path | None) -> None:
        self._targets = targets
        with ExitStack() as stack, self._disk_errors():
            folder = Path(
                stack.enter_context(TemporaryDirectory(prefix="titlechain-", dir=scratch))
            )
            self._spools = {name: Spool(folder / name, COLUMNS[name]) for name in COLUMNS}
            for spool in self._spools.values():
                stack.callback(spool.close)
            self._folder, self.close = folder, stack.pop_all().close

    def add(self, result: Tract | Problem) -> None:
        with self._disk_errors():
            if isinstance(result, Problem):
                row = (result.of, result.file, result.place, result.cause, result.next_step)
                self._spools[UNREAD].add(row)
            else:
                for name, cells in rows_of(result.examination):
                    self._spools[name].add(cells)

    def write(self) -> list[Path]:
        with self._disk_errors():
            for spool in self._spools.values():
                spool.close()
        for target in self._targets:
            ending = target.suffix.lower()
            for name, path in files_of(target).items():
                with drafted(path) as draft:
                    if ending == ".xlsx":
                        write_workbook(self._spools, draft, self._folder)
                    elif ending == ".csv":
                        write_csv(self._spools[name], draft)
                    else:
                        write_parquet(self._spools[name], draft, self._folder)
        return [path for target in self._targets for path in files_of(target).values()]

    @contextmanager
    def _disk_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RunStoppedError(
                str(self._targets[0]),
                f"the table's rows could not be kept ({error.strerror})",
                "Free some space, or set TMPDIR to a folder on another disk.",
            ) from None
