"""A line for every call, written before the call is made."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from titlechain.llm.settings import Settings

_WAIT_SECONDS = 60


def reserve_a_call(home: Path, settings: Settings) -> str | None:
    """Returns why no call may be made, or None. Counting and writing are one transaction."""
    now, path = datetime.now(UTC), home / "calls.sqlite"
    day = now.date().isoformat()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as ledger:
            ledger.execute("BEGIN IMMEDIATE")
            ledger.execute("CREATE TABLE IF NOT EXISTS calls (day, at, host, model)")
            [made] = ledger.execute("SELECT count(*) FROM calls WHERE day = ?", (day,)).fetchone()
            if made >= settings.max_calls_per_day:
                cap = settings.max_calls_per_day
                return f"today's cap of {cap} calls is reached (TITLECHAIN_MAX_CALLS_PER_DAY)"
            line = (day, now.isoformat(timespec="seconds"), settings.host, settings.model)
            ledger.execute("INSERT INTO calls VALUES (?, ?, ?, ?)", line)
            ledger.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        return f"the ledger of calls could not be written, so none was made ({error})"
    return None
