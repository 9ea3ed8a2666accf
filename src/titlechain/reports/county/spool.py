"""A table's rows in a file, so that memory does not grow with their number."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from titlechain.reports.county.rows import Cell, Columns


class Spool:
    """A JSON array to a line."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self.path, self.columns = path, columns
        self._file = path.open("wb")

    def add(self, row: Sequence[Cell]) -> None:
        self._file.write(msgspec.json.encode(row) + b"\n")

    def close(self) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[list[Cell]]:
        with self.path.open("rb") as file:
            yield from map(msgspec.json.Decoder().decode, file)
