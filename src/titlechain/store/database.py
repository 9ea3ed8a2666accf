"""Opening a title file in one transaction, with SQLite's errors put in the user's terms."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.store import schema
from titlechain.store.errors import RESTORE_IT, DamagedError, StorageError

WAIT_SECONDS = 120
_NOTHING_LOST = "Nothing was changed."
_STORAGE_FAULTS = {
    sqlite3.SQLITE_FULL: ("the disk is full", f"{_NOTHING_LOST} Free some space and try again."),
    sqlite3.SQLITE_IOERR: (
        "the disk could not be read or written",
        f"{_NOTHING_LOST} Check that the disk has room and is connected, and try again.",
    ),
    sqlite3.SQLITE_BUSY: (
        "another program has the file locked",
        f"{_NOTHING_LOST} Close that program, or try again.",
    ),
    sqlite3.SQLITE_READONLY: ("the file is read-only", "Work on a copy in a folder of your own."),
    sqlite3.SQLITE_CANTOPEN: (
        "the file could not be opened",
        "Check that its folder exists, and that you may write there.",
    ),
}


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """An older format is upgraded in a temporary copy, so reading never changes the file."""
    if not path.exists():
        raise TitlechainError(str(path), "there is no such file", "Check the path.")
    # Not read-only: SQLite must be free to roll back what a killed writer left half done.
    with _explained(path), closing(_connect(path, "rw")) as database:
        database.execute("BEGIN")
        version = _version(database, path)
        if version == len(schema.STEPS):
            yield database
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            database.backup(copy)
            schema.upgrade(copy, version)
            yield copy


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """Other writers wait their turn. On leaving, all of it is on disk or none of it."""
    with _explained(path), closing(_connect(path, "rwc")) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA fullfsync = ON")
        database.execute("BEGIN IMMEDIATE")
        schema.upgrade(database, _version(database, path))
        yield database
        database.execute("COMMIT")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # The empty authority keeps a Windows share's server name in the path, where SQLite wants it.
    location = path.resolve().as_uri().removeprefix("file:").removeprefix("///")
    address = f"file:///{location}" if not location.startswith("//") else f"file://{location}"
    database = sqlite3.connect(
        f"{address}?mode={mode}", timeout=WAIT_SECONDS, isolation_level=None, uri=True
    )
    database.execute("PRAGMA trusted_schema = OFF")
    return database


def _version(database: sqlite3.Connection, path: Path) -> int:
    """Zero for a file that has nothing in it yet."""
    [application] = database.execute("PRAGMA application_id").fetchone()
    [version] = database.execute("PRAGMA user_version").fetchone()
    [tables] = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if not (application or version or tables):
        return 0
    if application != schema.APPLICATION_ID or version < 1:
        raise _not_a_title_file(path)
    if version > len(schema.STEPS):
        cause = (
            f"it is in format {version}, from a newer titlechain, and this one reads up to "
            f"format {len(schema.STEPS)}"
        )
        raise TitlechainError(str(path), cause, "Upgrade titlechain. The file was not changed.")
    return int(version)


def _not_a_title_file(path: Path) -> TitlechainError:
    next_step = "Make one with: titlechain add NAME.title PATH..."
    return TitlechainError(str(path), "this is not a title file", next_step)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _STORAGE_FAULTS:
            raise StorageError(str(path), *_STORAGE_FAULTS[code]) from None
        if code == sqlite3.SQLITE_NOTADB:
            raise _not_a_title_file(path) from None
        raise DamagedError(str(path), f"the file is damaged ({error})", RESTORE_IT) from None
