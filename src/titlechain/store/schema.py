"""The tables of each format version, and the way up from one to the next."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"TITL")

# Step n makes version n out of version n - 1. A step never changes once released, and never
# rewrites the log, whose hashes are in clients' reports. A new kind of event needs a new step,
# even an empty one, so that older releases refuse the file.
STEPS: list[tuple[str, ...]] = [
    (
        "CREATE TABLE sources (sha256 TEXT PRIMARY KEY, content BLOB NOT NULL)",
        "CREATE TABLE readings (sha256 TEXT PRIMARY KEY, content TEXT NOT NULL)",
        "CREATE TABLE log (number INTEGER PRIMARY KEY AUTOINCREMENT, event TEXT NOT NULL, "
        "previous TEXT NOT NULL, hash TEXT NOT NULL)",
        *(
            f"CREATE TRIGGER no_{change.lower()}_of_{table} BEFORE {change} ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'a title file is append-only'); END"
            for table in ("sources", "readings", "log")
            for change in ("UPDATE", "DELETE")
        ),
    ),
    (),  # the log may hold answers
]


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Runs inside the caller's transaction, so a failure leaves the old version whole."""
    if version == len(STEPS):
        return
    for step in STEPS[version:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {len(STEPS)}")
