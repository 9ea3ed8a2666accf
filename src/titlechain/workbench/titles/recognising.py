"""Telling a title file from a source, without loading the store."""

from pathlib import Path

SUFFIX = ".title"


def is_title_file(path: Path) -> bool:
    # By name first: closing a file drops the locks that SQLite holds on it in other threads.
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            header = file.read(72)
    except OSError:
        return False
    return header.startswith(b"SQLite format 3\0") and header[68:] == b"TITL"


def titles_apart(files: list[Path]) -> tuple[list[Path], list[Path]]:
    """The title files, and the rest."""
    titles = dict.fromkeys(filter(is_title_file, files))
    return list(titles), [file for file in files if file not in titles]


def is_journal(path: Path) -> bool:
    return path.name.lower().endswith(f"{SUFFIX}-journal")
