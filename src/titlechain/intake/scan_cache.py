"""OCR results on disk, a file for each page, so that an interrupted scan resumes."""

import contextlib
import uuid
import zlib
from pathlib import Path

import msgspec

from titlechain.intake.home import home_folder
from titlechain.intake.pages import ReadPage

# Raise the last number with any change that alters what is read from a page.
_READER = "ppocr6-small-11"


def cached_page(digest: str, number: int) -> ReadPage | None:
    try:
        packed = _path(digest, number).read_bytes()
        return msgspec.json.decode(zlib.decompress(packed), type=ReadPage)
    except (OSError, RuntimeError, zlib.error, msgspec.DecodeError):
        return None


def cache_page(digest: str, read: ReadPage) -> None:
    """A cache that cannot be written only costs time."""
    with contextlib.suppress(OSError, RuntimeError):
        path = _path(digest, read.page.number)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{uuid.uuid4().hex}")
        try:
            unfinished.write_bytes(zlib.compress(msgspec.json.encode(read)))
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


def _path(digest: str, number: int) -> Path:
    return home_folder() / "ocr" / _READER / digest / f"{number}.page"
