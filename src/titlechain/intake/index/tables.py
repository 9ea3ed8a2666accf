"""The tables in a file: their first rows at once, and all of them as a stream."""

import codecs
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.decoding import encodings_of
from titlechain.intake.files import Format, format_of, read_file, unopened
from titlechain.intake.index.delimited_rows import delimited_rows

_GLANCE_BYTES = 4096
_HEAD_CHARACTERS = 2**19
_HEAD_ROWS = 5000
_DELIMITERS = "\t|;,^~"
_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_AS_WINDOWS = "titlechain-windows"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# A stream cannot start again in another encoding, so each stray byte is read on its own.
codecs.register_error(_AS_WINDOWS, _as_windows)


class Head(Struct, frozen=True):
    """The start of a table. A workbook's has no delimiter."""

    path: Path
    sheet: str | None
    delimiter: str
    encoding: str
    rows: Sequence[Sequence[str]]
    is_whole: bool


def heads_of(path: Path) -> list[Head]:
    """A reading for each sheet or likely delimiter. Quick to say that a file is no table."""
    try:
        if not path.is_file():
            return []  # a pipe can be read only once
        with path.open("rb", buffering=0) as file:
            start = file.read(_GLANCE_BYTES)
        if start.startswith(_OFFICE):
            return [
                Head(path, name, "", "", rows[:_HEAD_ROWS], len(rows) <= _HEAD_ROWS)
                for name, rows in _sheets(path).items()
            ]
        lines = max(start.count(b"\n"), start.count(b"\r")) or 1
        likely = [mark for mark in _DELIMITERS if start.count(ord(mark)) >= 0.6 * lines]
        if not likely or format_of(start) is not Format.TEXT:
            return []
        encoding = encodings_of(start)[0].replace("utf-8", "utf-8-sig")
        with _text(path, encoding) as text:
            head = io.StringIO(text.read(_HEAD_CHARACTERS), newline="").readlines()
            is_whole = not text.read(1)
    except (OSError, UnicodeError, TitlechainError):
        return []  # it is reported when it is opened to be examined
    head = head if is_whole else head[:-1]
    return [
        Head(path, None, mark, encoding, list(delimited_rows(head, mark, 0)), is_whole)
        for mark in likely
    ]


def rows_of(head: Head, width: int) -> Iterator[Sequence[str]]:
    """Every row from the first. Only a workbook is held in memory, as its format demands."""
    if not head.delimiter:
        yield from _sheets(head.path).get(head.sheet, ())
        return
    try:
        with _text(head.path, head.encoding) as text:
            yield from delimited_rows(text, head.delimiter, width)
    except OSError as error:
        raise unopened(str(head.path), error) from None


def _text(path: Path, encoding: str) -> io.TextIOWrapper:
    errors = _AS_WINDOWS if encoding == "utf-8-sig" else "replace"
    return path.open(encoding=encoding, errors=errors, newline="")


def _sheets(path: Path) -> dict[str | None, tuple[tuple[str, ...], ...]]:
    content = read_file(path)
    if format_of(content) is not Format.WORKBOOK:
        return {}
    from titlechain.intake.workbook import read_workbook

    return {sheet.name: sheet.rows for sheet in read_workbook(content, str(path))}
