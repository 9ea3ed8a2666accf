"""A path as a source. Each format's library is imported only when such a file is met."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.decoding import decode, split_lines
from titlechain.intake.delimited import delimited_sheets
from titlechain.intake.files import Format, format_of, read_file
from titlechain.intake.limits import MAX_CELLS, MAX_TEXT_BYTES, check_lines, over_the_limit

if TYPE_CHECKING:
    from titlechain.intake.paged import Paged

Progress = Callable[[int, int], None]

GIVE_A_RECORD = (
    "Give an abstract, runsheet or instrument as text, CSV, TSV, xlsx, xls, ods, PDF, docx, TIFF, "
    "PNG or JPEG."
)
_SAVE_AS_WORD = "Open it in a word processor and save it as docx or PDF."
_REFUSALS = {
    Format.OLD_WORD: ("this is an old Word file (.doc), which is not read", _SAVE_AS_WORD),
    Format.RICH_TEXT: ("this is a rich-text file (RTF), which is not read", _SAVE_AS_WORD),
    Format.OPEN_DOCUMENT_TEXT: ("this is an OpenDocument text, which is not read", _SAVE_AS_WORD),
    Format.OTHER_IMAGE: ("this kind of image is not read", "Save it as PNG, TIFF or JPEG."),
    Format.ENCRYPTED_OFFICE: (
        "this Word or Excel file is encrypted",
        "Open it with its password and save a copy that has none.",
    ),
}


def open_source(path: Path, progress: Progress | None = None) -> Source:
    """`progress(done, total)` counts the pages that go through OCR, on the caller's thread."""
    [opened] = open_sources([path], progress)
    if isinstance(opened, TitlechainError):
        raise opened
    return opened


def open_sources(
    paths: Iterable[Path], progress: Progress | None = None
) -> Iterator[Source | TitlechainError]:
    """A source or an error for each path, in order. The scans of all files share the cores."""
    waiting: list[Source | Paged | TitlechainError] = []
    scanned: list[Paged] = []
    for path in paths:
        opened = _opened(path)
        if not isinstance(opened, Source | TitlechainError) and opened.scans:
            scanned.append(opened)
        if scanned:
            waiting.append(opened)
        else:
            yield _finished(opened)
    if scanned:
        from titlechain.intake.scanning import read_scans

        read_scans(scanned, progress)
        yield from map(_finished, waiting)


def source_from_text(text: str, file: str) -> Source:
    if not text.strip():
        raise TitlechainError(file, "the file is empty", GIVE_A_RECORD)
    _check_text_size(len(text), file)
    check_lines(max(text.count("\n"), text.count("\r") - text.count("\r\r\n")), file)
    lines = split_lines(text)
    return Source(file, lines, delimited_sheets(lines, file))


def _check_text_size(size: int, file: str) -> None:
    if size > MAX_TEXT_BYTES:
        raise over_the_limit(file, f"{MAX_TEXT_BYTES >> 20} MB of text")


def _opened(path: Path) -> Source | Paged | TitlechainError:
    try:
        return open_content(path, read_file(path))
    except TitlechainError as error:
        return error


def open_content(path: Path, content: bytes) -> Source | Paged:
    """The path only names the content."""
    file, found = str(path), format_of(content)
    if found in _REFUSALS:
        raise TitlechainError(file, *_REFUSALS[found])
    if found in (Format.PDF, Format.IMAGE):
        from titlechain.intake.paged import Paged

        return Paged.of(path, content)
    if found is Format.WORD:
        from titlechain.intake.word import read_word

        return read_word(content, file)
    if found is Format.WORKBOOK:
        from titlechain.intake.workbook import read_workbook

        sheets = read_workbook(content, file, MAX_CELLS)
        check_lines(sum(len(sheet.rows) for sheet in sheets), file)
        return Source(file, sheets=sheets)
    _check_text_size(len(content), file)
    text = decode(content)
    if text is None:
        raise TitlechainError(file, "this is a binary file of no known format", GIVE_A_RECORD)
    return source_from_text(text, file)


def _finished(opened: Source | Paged | TitlechainError) -> Source | TitlechainError:
    try:
        return opened if isinstance(opened, Source | TitlechainError) else opened.source()
    except TitlechainError as error:
        return error
