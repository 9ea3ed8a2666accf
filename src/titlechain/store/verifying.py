"""Checking the whole of a title file."""

from pathlib import Path
from typing import NamedTuple

from titlechain.store import log
from titlechain.store.errors import RESTORE_IT, DamagedError
from titlechain.store.events import Added, Reread
from titlechain.store.title_file import Table, TitleFile, to_read


class Verified(NamedTuple):
    """`known_at` is the record whose hash the caller gave."""

    records: int
    sources: int
    head: str
    known_at: int | None


def verify(path: Path, known_head: str | None = None) -> Verified:
    """Raises DamagedError, whose place is the first bad record."""
    with to_read(path) as file:
        named: dict[Table, set[str]] = {"sources": set(), "readings": set()}
        hashes = []
        for number, event, digest in log.records(file.connection, file.name):
            hashes.append(digest)
            if isinstance(event, Added):
                _check(file, "sources", event.sha256, event.source, number, named)
            if isinstance(event, Added | Reread):
                _check(file, "readings", event.reading, event.source, number, named)
        for table, digests in named.items():
            [stored] = file.connection.execute(f"SELECT count(*) FROM {table}").fetchone()
            if stored != len(digests):
                cause = f"the file holds {table} that no record names, so the log was cut off"
                raise DamagedError(file.name, cause, RESTORE_IT, f"record {len(hashes) + 1}")
        [integrity] = file.connection.execute("PRAGMA integrity_check(1)").fetchone()
    if not hashes:
        raise DamagedError(str(path), "the file is empty", RESTORE_IT, "record 1")
    if integrity != "ok":
        raise DamagedError(str(path), f"the file is damaged ({integrity})", RESTORE_IT)
    found = (
        n for n, digest in enumerate(hashes, 1) if known_head and digest.startswith(known_head)
    )
    known_at = next(found, None)
    if known_head and not known_at:
        cause = f"no record has the hash {known_head}, so the log was cut off or rewritten"
        raise DamagedError(str(path), cause, "Check that this is the file behind the report.")
    return Verified(len(hashes), len(named["sources"]), hashes[-1], known_at)


def _check(
    file: TitleFile, table: Table, digest: str, source: str, at: int, named: dict[Table, set[str]]
) -> None:
    try:
        file.content(table, digest, source)
    except DamagedError as error:
        raise DamagedError(error.file, error.cause, error.next_step, f"record {at}") from None
    named[table].add(digest)
