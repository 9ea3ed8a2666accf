"""OCR results on disk, a file for each page, so that an interrupted scan resumes."""

import contextlib
import os
import sys
import uuid
import zlib
from pathlib import Path

import msgspec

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


def home_folder() -> Path:
    """Raises RuntimeError for a user who has no home."""
    if chosen := os.environ.get("TITLECHAIN_HOME"):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        caches = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        caches = Path.home() / "Library" / "Caches"
    else:
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return caches / "titlechain"


def _path(digest: str, number: int) -> Path:
    return home_folder() / "ocr" / _READER / digest / f"{number}.page"
