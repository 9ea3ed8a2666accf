"""The words that records use, as data. A new synonym is a line in one of the TOML files here."""

import tomllib
from functools import cache
from pkgutil import get_data
from typing import Any


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((get_data(__name__, f"{name}.toml") or b"").decode())


@cache
def words(file: str, key: str) -> frozenset[str]:
    """The words of a white-space-separated list."""
    return frozenset(_table(file)[key].split())


@cache
def phrases(file: str, key: str) -> frozenset[str]:
    """The items of a comma-separated list."""
    return frozenset(
        " ".join(item.split()) for item in _table(file)[key].split(",") if item.strip()
    )


@cache
def spellings(file: str, key: str) -> dict[str, str]:
    """A table of `meaning = "spelling, spelling"` rows, turned round: spelling to meaning."""
    return {
        " ".join(spelling.split()): meaning
        for meaning, listed in _table(file)[key].items()
        for spelling in listed.split(",")
        if spelling.strip()
    }
