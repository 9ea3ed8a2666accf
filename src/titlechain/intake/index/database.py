"""A throwaway DuckDB database with a ceiling on its memory."""

from pathlib import Path

import duckdb

DatabaseError = duckdb.Error


def scratch_database(folder: Path, memory: str) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(
        folder / "index.duckdb",
        config={
            "memory_limit": memory,
            "threads": 2,  # each has buffers of its own
            "temp_directory": str(folder / "overflow"),
            # It would otherwise fetch extensions over the network.
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
        },
    )
    database.execute("SET enable_progress_bar = false; PRAGMA disable_checkpoint_on_shutdown")
    return database
