"""The files in a folder and in the folders inside it."""

from pathlib import Path

from titlechain.intake.limits import MAX_FOLDER_DEPTH, over_the_limit

_NOT_THE_USERS = ("thumbs.db", "desktop.ini")


def files_in(top: Path) -> list[Path]:
    """In name order. Links to folders are not followed, so no loop is possible."""
    found: list[Path] = []
    waiting = [(top, 0)]
    while waiting:
        folder, depth = waiting.pop()
        if depth > MAX_FOLDER_DEPTH:
            limit = f"{MAX_FOLDER_DEPTH} folders inside one another"
            raise over_the_limit(str(top), limit, "Give the folder that holds the files.")
        try:
            children = [child for child in folder.iterdir() if _is_the_users(child.name)]
            found += filter(Path.is_file, children)
            waiting += ((c, depth + 1) for c in children if c.is_dir() and not c.is_symlink())
        except OSError:
            found.append(folder)  # opening it gives the cause, where skipping it would hide deeds
    return sorted(found)


def _is_the_users(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _NOT_THE_USERS
