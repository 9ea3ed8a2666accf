"""What a title file holds, within one transaction."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from titlechain.evidence.source import Source
from titlechain.store import database, log
from titlechain.store.errors import RESTORE_IT, DamagedError
from titlechain.store.events import Event
from titlechain.store.log import Logged

Table = Literal["sources", "readings"]


class TitleFile:
    """Everything is checked against its hash as it is read."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection, self.name = connection, str(path)

    @cached_property
    def log(self) -> list[Logged]:
        return list(log.records(self.connection, self.name))

    @property
    def head(self) -> str:
        """As stored, to see cheaply whether the log has grown."""
        last = self.connection.execute("SELECT hash FROM log ORDER BY number DESC LIMIT 1")
        return str((last.fetchone() or (log.BEFORE_THE_FIRST,))[0])

    def content(self, table: Table, digest: str, source: str) -> bytes:
        query = f"SELECT CAST(content AS BLOB) FROM {table} WHERE sha256 = ?"
        [content] = self.connection.execute(query, (digest,)).fetchone() or (None,)
        if content is None or hashlib.sha256(content).hexdigest() != digest:
            what = "stored copy" if table == "sources" else "reading"
            fault = "is missing" if content is None else "has been changed"
            raise DamagedError(self.name, f"the {what} of {source} {fault}", RESTORE_IT)
        return bytes(content)

    def reading(self, digest: str, source: str) -> Source:
        stored = msgspec.json.decode(self.content("readings", digest, source), type=Source)
        return replace(stored, file=source)

    def append(self, event: Event) -> None:
        log.append(self.connection, self.log, event)

    def keep_source(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        self.connection.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", (digest, content))
        return digest

    def keep_reading(self, source: Source) -> str:
        text = msgspec.json.encode(replace(source, file=""))
        digest = hashlib.sha256(text).hexdigest()
        row = (digest, text.decode())
        self.connection.execute("INSERT OR IGNORE INTO readings VALUES (?, ?)", row)
        return digest

    def copy_to(self, target: Path) -> None:
        with closing(sqlite3.connect(target)) as copy:
            self.connection.backup(copy)


@contextmanager
def to_read(path: Path) -> Iterator[TitleFile]:
    with database.reading(path) as connection:
        yield TitleFile(connection, path)


@contextmanager
def to_write(path: Path) -> Iterator[TitleFile]:
    with database.writing(path) as connection:
        yield TitleFile(connection, path)
