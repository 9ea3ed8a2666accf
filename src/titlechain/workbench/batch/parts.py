"""The files of a run, divided into county indexes and runs of other files."""

from pathlib import Path
from typing import TYPE_CHECKING

from titlechain.intake.index.tables import heads_of
from titlechain.workbench.batch.settings import Settings

if TYPE_CHECKING:
    from titlechain.workbench.batch.indexes import Index


def parts_of(files: list[Path], settings: Settings) -> "list[list[Path] | Index]":
    """In the order given. An index takes the place of its first table."""
    found = None
    for file in files:
        if heads := heads_of(file):
            if found is None:
                from titlechain.workbench.batch.indexes import Finder

                found = Finder(settings)
            found.consider(heads)
    indexes = found.indexes() if found else []
    taken = {path for index in indexes for path in index.paths}
    starting: dict[Path, list[Index]] = {}
    for index in indexes:
        starting.setdefault(index.paths[0], []).append(index)
    parts: list[list[Path] | Index] = []
    for file in files:
        if file in taken:
            parts += starting.get(file, ())
        elif parts and isinstance(parts[-1], list):
            parts[-1].append(file)
        else:
            parts.append([file])
    return parts
