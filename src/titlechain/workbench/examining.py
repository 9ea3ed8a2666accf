"""Examining a file or a text: intake, reading and the engine, in that order."""

from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike
from pathlib import Path

from titlechain.chain.examining import examine_record
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.opening import open_source, source_from_text
from titlechain.reading.drafts import Field
from titlechain.reading.records import read_records
from titlechain.record.examination import Examination
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.standards import load_standard


def examine(
    path: str | PathLike[str],
    *,
    standard: str | PathLike[str] = "practice",
    as_of: date | None = None,
    columns: Mapping[str, str] | None = None,
) -> list[Examination]:
    """Examine an abstract or runsheet, and return one result for each tract.

    `standard` is "practice", "tc-9" or the path of a rulebook. `columns` maps headings that are
    not understood to fields. Raises TitlechainError when the file cannot be used.
    """
    return examine_source(
        open_source(Path(path)), load_standard(standard), as_of, mapped_fields(columns or {})
    )


def examine_text(
    text: str,
    *,
    name: str = "<text>",
    standard: str | PathLike[str] = "practice",
    as_of: date | None = None,
    columns: Mapping[str, str] | None = None,
) -> list[Examination]:
    """As `examine`, for text already in memory. `name` stands for the file in the results."""
    return examine_source(
        source_from_text(text, name), load_standard(standard), as_of, mapped_fields(columns or {})
    )


def examine_source(
    source: Source, book: Rulebook, as_of: date | None, mapped: Mapping[str, Field]
) -> list[Examination]:
    today = date.today()
    records = read_records(source, book, mapped, today)
    return [
        examination
        for record in records
        for examination in examine_record(record, book, today, as_of)
    ]


def mapped_fields(columns: Mapping[str, str]) -> dict[str, Field]:
    for heading, name in columns.items():
        if name.strip().lower() not in set(Field):
            raise TitlechainError(
                f'heading "{heading}"',
                f'"{name}" is not a field',
                f"Use one of: {', '.join(Field)}.",
            )
    return {heading: Field(name.strip().lower()) for heading, name in columns.items()}


def files_under(paths: Iterable[Path]) -> list[Path]:
    """Folders are searched in name order, passing over hidden files and Office's lock files."""
    files: list[Path] = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        found = (
            child
            for child in sorted(path.rglob("*"))
            if child.is_file() and child.name.lower() not in ("thumbs.db", "desktop.ini")
        )
        files += [
            child
            for child in found
            if not any(part.startswith((".", "~$")) for part in child.relative_to(path).parts)
        ]
    return list(dict.fromkeys(files))
