"""Replies on disk, as they arrived."""

import contextlib
import os
import uuid
from pathlib import Path


class SavedReplies:
    def __init__(self, home: Path) -> None:
        self._folder = home / "replies"

    def load(self, key: str) -> bytes | None:
        try:
            return (self._folder / f"{key}.json").read_bytes()
        except OSError:
            return None

    def save(self, key: str, body: bytes) -> bool:
        unfinished = self._folder / f"{key}.{uuid.uuid4().hex}.tmp"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with unfinished.open("xb") as file:
                file.write(body)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(self._folder / f"{key}.json")
        except OSError:
            with contextlib.suppress(OSError):
                unfinished.unlink()
            return False
        return True

    def set_aside(self, key: str) -> None:
        """It is kept for whoever wants to see it, but the next run asks again."""
        with contextlib.suppress(OSError):
            (self._folder / f"{key}.json").replace(self._folder / f"{key}.unusable")
