"""One shard of the search index: the chunks of some documents, in SQLite FTS5. It is a cache."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from titlechain.answers.chunks import Chunk, Hit
from titlechain.answers.keys import Fingerprint
from titlechain.store.database import WAIT_SECONDS

# Numbers are never used again, so a reader cannot take a later document's chunk for its own.
_TABLES = """
CREATE TABLE IF NOT EXISTS documents (number INTEGER PRIMARY KEY AUTOINCREMENT,
    name BLOB UNIQUE NOT NULL, stamp TEXT NOT NULL, fingerprint BLOB NOT NULL,
    chunks INTEGER NOT NULL, unread TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS chunks (number INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL, content BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS chunks_by_document ON chunks (document);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(terms, content='',
    tokenize="ascii tokenchars './'");
CREATE VIRTUAL TABLE IF NOT EXISTS counts USING fts5vocab(words, row);
"""
_CHUNK = msgspec.msgpack.Decoder(Chunk)


class Indexed(NamedTuple):
    """`stamp` shows cheaply that the file is unchanged. `unread` lists the pages not read."""

    number: int
    stamp: str
    fingerprint: Fingerprint
    chunks: int
    unread: str


class Shard:
    """Raises sqlite3.Error. Without a path it is a temporary file that goes when it is closed."""

    def __init__(self, path: Path | None) -> None:
        self._database = sqlite3.connect(path or "", timeout=WAIT_SECONDS, isolation_level=None)
        try:
            self._database.execute("PRAGMA synchronous = NORMAL")
            self._database.execute("PRAGMA secure_delete = FAST")
            known = "SELECT 1 FROM sqlite_master WHERE name = 'counts'"
            if not self._database.execute(known).fetchone():
                self._database.executescript(f"BEGIN IMMEDIATE; {_TABLES} COMMIT;")
        except sqlite3.Error:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    def documents(self) -> dict[str, Indexed]:
        rows = self._database.execute(
            "SELECT name, number, stamp, fingerprint, chunks, unread FROM documents"
        )
        return {
            name.decode(errors="surrogatepass"): Indexed(
                number, stamp, msgspec.json.decode(packed, type=Fingerprint), chunks, unread
            )
            for name, number, stamp, packed, chunks, unread in rows
        }

    @contextmanager
    def changing(self) -> Iterator[None]:
        self._database.execute("BEGIN IMMEDIATE")
        with self._database:
            yield

    def put(
        self, name: str, stamp: str, fingerprint: Fingerprint, chunks: list[Chunk], unread: str
    ) -> None:
        self.remove(name)
        row = (_bytes(name), stamp, msgspec.json.encode(fingerprint), len(chunks), unread)
        run = self._database.execute
        document = run("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        for chunk in chunks:
            packed = zlib.compress(msgspec.msgpack.encode(chunk), 1)
            number = run("INSERT INTO chunks VALUES (NULL, ?, ?)", (document, packed)).lastrowid
            run("INSERT INTO words (rowid, terms) VALUES (?, ?)", (number, " ".join(chunk.terms)))

    def restamp(self, number: int, stamp: str) -> None:
        self._database.execute("UPDATE documents SET stamp = ? WHERE number = ?", (stamp, number))

    def remove(self, name: str) -> None:
        run = self._database.execute
        for [document] in run("SELECT number FROM documents WHERE name = ?", (_bytes(name),)):
            own = run("SELECT number, content FROM chunks WHERE document = ?", (document,))
            for number, packed in own:
                row = (number, " ".join(_unpacked(packed).terms))
                run("INSERT INTO words (words, rowid, terms) VALUES ('delete', ?, ?)", row)
            run("DELETE FROM chunks WHERE document = ?", (document,))
        run("DELETE FROM documents WHERE name = ?", (_bytes(name),))

    def frequency(self, term: str) -> int:
        found = self._database.execute("SELECT doc FROM counts WHERE term = ?", (term,))
        return int((found.fetchone() or (0,))[0])

    def search(
        self, terms: Iterable[str], limit: int, named: dict[int, tuple[str, str]]
    ) -> Iterator[Hit]:
        """The best chunks with any of the terms. `named` gives each document's file and hash."""
        rows = self._database.execute(
            "SELECT document, content FROM chunks WHERE number IN "
            "(SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words) LIMIT ?)",
            (_any_of(terms), limit),
        )
        return (Hit(*named[n], _unpacked(packed)) for n, packed in rows.fetchall() if n in named)

    def chunks(self, document: int) -> list[Chunk]:
        query = "SELECT content FROM chunks WHERE document = ? ORDER BY number"
        return [_unpacked(packed) for [packed] in self._database.execute(query, (document,))]

    def documents_with(self, terms: Iterable[str]) -> set[int]:
        rows = self._database.execute(
            "SELECT DISTINCT document FROM chunks WHERE number IN "
            "(SELECT rowid FROM words WHERE words MATCH ?)",
            (_any_of(terms),),
        )
        return {number for [number] in rows}


def _any_of(terms: Iterable[str]) -> str:
    """Each term is a quoted string, so nothing that a user types is taken for an operator."""
    return " OR ".join('"{}"'.format(term.replace('"', '""')) for term in terms)


def _bytes(name: str) -> bytes:
    return name.encode(errors="surrogatepass")


def _unpacked(packed: bytes) -> Chunk:
    try:
        return _CHUNK.decode(zlib.decompress(packed))
    except (zlib.error, msgspec.DecodeError, TypeError) as error:
        raise sqlite3.DatabaseError(f"a passage is damaged: {error}") from None
