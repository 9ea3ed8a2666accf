"""The hash chain. Each record's hash covers its number, the hash before it and its text."""

import hashlib
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from titlechain.store.errors import RESTORE_IT, DamagedError
from titlechain.store.events import Event

BEFORE_THE_FIRST = "0" * 64
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


class Logged(NamedTuple):
    number: int
    event: Event
    hash: str


def chained(number: int, previous: str, text: bytes) -> str:
    return hashlib.sha256(f"{number}\n{previous}\n".encode() + text).hexdigest()


def append(database: sqlite3.Connection, log: list[Logged], event: Event) -> None:
    number, previous = len(log) + 1, head_of(log)
    text = msgspec.json.format(msgspec.json.encode(event), indent=0)
    digest = chained(number, previous, text)
    row = (number, text.decode(), previous, digest)
    database.execute("INSERT INTO log (number, event, previous, hash) VALUES (?, ?, ?, ?)", row)
    log.append(Logged(number, event, digest))


def head_of(log: list[Logged]) -> str:
    return log[-1].hash if log else BEFORE_THE_FIRST


def records(database: sqlite3.Connection, file: str) -> Iterator[Logged]:
    """Raises DamagedError at the first record that does not follow from those before it."""

    def bad(number: int, cause: str) -> DamagedError:
        return DamagedError(file, cause, RESTORE_IT, f"record {number}")

    expected, previous = 1, BEFORE_THE_FIRST
    rows = database.execute(
        "SELECT number, CAST(event AS BLOB), CAST(previous AS BLOB), CAST(hash AS BLOB) "
        "FROM log ORDER BY number"
    )
    for number, text, follows, stored in rows:
        if number != expected:
            raise bad(expected, "it is missing from the log")
        digest = chained(number, previous, text or b"")
        if follows != previous.encode():
            raise bad(number, "it does not follow from the record before it")
        if stored != digest.encode():
            raise bad(number, "its text or its hash has been changed")
        try:
            event = _DECODER.decode(text)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise bad(number, f"it is not an event of this format ({error})") from None
        yield Logged(number, event, digest)
        expected, previous = number + 1, digest
    # SQLite remembers the highest number ever given, which shows a careless cut.
    highest = database.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'log'")
    if (highest.fetchone()[0] or 0) != expected - 1:
        raise bad(expected, "it is missing from the end of the log")
