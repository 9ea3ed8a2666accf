"""A file's bytes, and the format that they show. Its name is never consulted."""

import io
import os
import re
from enum import Enum, auto
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.limits import MAX_ARCHIVE_MEMBERS, MAX_FILE_BYTES

_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*", b"II+\x00", b"MM\x00+")
_OTHER_IMAGES = re.compile(
    rb"GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avif)|\0{3}\x0cjP ", re.DOTALL
)
# Some servers and mail programs leave a few bytes before the header.
_PDF = re.compile(rb"\s*%PDF|.{0,1000}?%PDF-\d\.\d\s*[\r\n]+(?:%|\d+ \d+ obj)", re.DOTALL)
LISTED_MEMBER = b"PK\x01\x02"
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Format(Enum):
    PDF = auto()
    IMAGE = auto()
    OTHER_IMAGE = auto()
    WORD = auto()
    OLD_WORD = auto()
    OPEN_DOCUMENT_TEXT = auto()
    RICH_TEXT = auto()
    ENCRYPTED_OFFICE = auto()
    WORKBOOK = auto()
    TEXT = auto()


def read_file(path: Path) -> bytes:
    file = str(path)
    try:
        with path.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size  # 0 for a pipe, which may never end
            content = (
                b"" if size > MAX_FILE_BYTES else stream.read(-1 if size else MAX_FILE_BYTES + 1)
            )
        if max(size, len(content)) > MAX_FILE_BYTES:
            raise TitlechainError(
                file, f"the file is over {MAX_FILE_BYTES >> 20} MB", "Split it into smaller files."
            )
        return content
    except FileNotFoundError:
        raise TitlechainError(file, "there is no such file", "Check the path.") from None
    except OSError as error:
        raise unopened(file, error) from None


def unopened(file: str, error: OSError) -> TitlechainError:
    cause = f"the file could not be opened ({error.strerror})"
    return TitlechainError(file, cause, "Close it in other programs and check its permissions.")


def format_of(content: bytes) -> Format:
    if content.startswith(_ZIP):
        return _archive_format(content)
    if content.startswith(_COMPOUND):
        return _compound_format(content)
    if content.startswith(_IMAGES):
        return Format.IMAGE
    if _PDF.match(content):
        return Format.PDF
    if _OTHER_IMAGES.match(content):
        return Format.OTHER_IMAGE
    return Format.RICH_TEXT if content.startswith(b"{\\rtf") else Format.TEXT


def _archive_format(content: bytes) -> Format:
    import zipfile

    if b"opendocument.text" in content[:100]:
        return Format.OPEN_DOCUMENT_TEXT
    if content.count(LISTED_MEMBER) > MAX_ARCHIVE_MEMBERS:
        return Format.WORKBOOK  # whose reader refuses it without listing them
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            is_word = any(name.startswith("word/document") for name in archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        is_word = b"word/" in content  # cut short, but each member is named where it starts
    return Format.WORD if is_word else Format.WORKBOOK


def _compound_format(content: bytes) -> Format:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in content

    if has_stream("EncryptedPackage"):
        return Format.ENCRYPTED_OFFICE
    is_word = has_stream("WordDocument") and not has_stream("Workbook")
    return Format.OLD_WORD if is_word else Format.WORKBOOK
