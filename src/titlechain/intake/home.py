"""The folder for caches, the parser's model and the ledger of calls."""

import os
import sys
from pathlib import Path


def home_folder() -> Path:
    """Raises RuntimeError for a user who has no home."""
    if chosen := os.environ.get("TITLECHAIN_HOME"):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        caches = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        caches = Path.home() / "Library" / "Caches"
    else:
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return caches / "titlechain"
