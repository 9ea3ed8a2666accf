"""The headings of files, in the form that the command prints."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from titlechain.evidence.document import Document
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.headings.finding import find_headings
from titlechain.headings.labels import derived_label
from titlechain.headings.model import HoldCode, PrintedHeading, Role
from titlechain.intake.opening import Progress
from titlechain.workbench.documents import from_each_source

if TYPE_CHECKING:
    from titlechain.workbench.models.model import Model


class LineRow(Struct, frozen=True):
    id: str
    page: int
    text: str
    role: Role


class UnitRow(Struct, frozen=True, kw_only=True):
    title: str
    title_kind: Literal["printed", "derived"]
    title_lines: list[str]
    pages: tuple[int, ...]
    hold: HoldCode | None = None
    why: str | None = None
    held_lines: list[str] = []
    lines: list[str]


class ContentsRow(Struct, frozen=True):
    title: str
    title_kind: Literal["printed"]
    title_lines: list[str]
    page: int


class FileHeadings(Struct, frozen=True):
    file: str
    lines: list[LineRow]
    units: list[UnitRow]
    toc: list[ContentsRow]
    unread_pages: dict[int, str]


def headings_of_files(
    paths: Iterable[Path], progress: Progress | None = None, model: "Model | None" = None
) -> Iterator[FileHeadings | TitlechainError]:
    """A result or an error for each file, beginning with those stored in title files."""
    return from_each_source(paths, progress, lambda source: _of_source(source, model))


def _of_source(source: Source, model: "Model | None") -> FileHeadings:
    document = source.as_document()
    if not document.lines and source.sheets:
        raise TitlechainError(
            source.file,
            "this is a workbook, which has cells and no lines of print",
            "Give a PDF, a scan, a Word file or text.",
        )
    return headings_of(document, source.file, model)


def headings_of(document: Document, file: str, model: "Model | None" = None) -> FileHeadings:
    if model:
        from titlechain.workbench.models.headings import headings_with
    found = headings_with(model, document, file) if model else find_headings(document)
    lines = {line.number: line for line in document.lines if line.number in found.roles}
    units = []
    for unit in found.units:
        heading, own = unit.heading, _ids(unit.lines)
        if isinstance(heading, PrintedHeading):
            row = UnitRow(
                title=heading.text,
                title_kind="printed",
                title_lines=_ids(heading.lines),
                pages=unit.pages,
                lines=own,
            )
        else:
            row = UnitRow(
                title=derived_label(unit, lines, found.roles),
                title_kind="derived",
                title_lines=[],
                pages=unit.pages,
                hold=heading.code,
                why=heading.why,
                held_lines=_ids(heading.lines),
                lines=own,
            )
        units.append(row)
    return FileHeadings(
        file,
        [LineRow(line.id, line.page, line.text, found.roles[n]) for n, line in lines.items()],
        units,
        [ContentsRow(item.text, "printed", _ids(item.lines), item.page) for item in found.contents],
        {page.number: page.fault.value for page in document.pages if page.fault},
    )


def _ids(numbers: Iterable[int]) -> list[str]:
    return [f"L{number}" for number in numbers]
