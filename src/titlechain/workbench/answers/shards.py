"""Which documents share a shard, where it is kept, and bringing it up to date."""

import contextlib
import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from titlechain.answers.cutting import chunks_of
from titlechain.answers.keys import POLICY, fingerprint
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.evidence.wording import storable
from titlechain.grammar.stems import STEMMER
from titlechain.intake.files import read_file
from titlechain.intake.home import home_folder
from titlechain.intake.opening import Progress, open_sources
from titlechain.store.search_index import Indexed, Shard
from titlechain.store.title_file import to_read
from titlechain.workbench.titles.dossier import Dossier

Tell = Callable[[str], None]

_ALWAYS_HASHED = 64 << 20  # bytes in a shard; beyond them, an unchanged stamp is trusted
_CLOCK_TICK = 3  # seconds within which a second write may leave a file's times as they were
_FILES_A_COMMIT = 50
_KEPT_DAYS = 60


class Document(NamedTuple):
    """`file` is how it is cited. `path` is where it is, or the title file that holds it."""

    file: str
    path: Path
    indexed: Indexed
    in_a_title: bool = False


def shard_path(origins: Sequence[Path]) -> Path | None:
    names = "\0".join((POLICY, STEMMER, _release(), *sorted(str(p.resolve()) for p in origins)))
    try:
        folder = home_folder() / "index"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _prune(folder)
        path = folder / f"{hashlib.sha256(os.fsencode(names)).hexdigest()[:32]}.sqlite"
        path.touch(mode=0o600)
    except (OSError, RuntimeError):
        return None
    return path


@cache
def _release() -> str:
    from importlib.metadata import version

    return version("titlechain")


@cache
def _prune(folder: Path) -> None:
    """A shard holds its documents' text, which should not outlive them for ever."""
    for path in folder.glob("*.sqlite"):
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < time.time() - _KEPT_DAYS * 86_400:
                path.unlink()


def updated(
    path: Path | None, update: Callable[[Shard], list[Document]], tell: Tell
) -> tuple[Shard, list[Document]]:
    """A damaged shard is built again, and one that cannot be kept is built for this run."""
    for place in (path, path, None) if path else (None,):
        shard = None
        try:
            if place is None:
                tell(
                    "warning: the index cannot be kept. Set TITLECHAIN_HOME to a folder with room."
                )
            shard = Shard(place)
            return shard, update(shard)
        except sqlite3.Error as error:
            if shard:
                shard.close()
            if place is None:
                cause = f"the index could not be built ({error})"
                raise TitlechainError("ask", cause, "Free some space.") from None
            if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_BUSY:
                with contextlib.suppress(OSError):
                    place.unlink()
    raise AssertionError("the last attempt returns or raises")


def update_files(
    shard: Shard, files: Sequence[Path], errors: list[TitlechainError], progress: Progress | None
) -> list[Document]:
    names = {os.path.abspath(file): file for file in files}  # noqa: PTH100 - resolve() is slow
    known, stamps = shard.documents(), {file: _stamp(file) for file in files}
    trusting = sum(one.fingerprint.size for one in known.values()) > _ALWAYS_HASHED
    changed, touched = [], []
    for name, file in names.items():
        old, stamp = known.get(name), stamps[file]
        if old and trusting and stamp and stamp == old.stamp:
            continue
        if not old or _sha256(file) != old.fingerprint.sha256:
            changed.append(name)
        elif stamp != old.stamp and trusting:
            touched.append((old.number, stamp))
    if (gone := known.keys() - (names.keys() - set(changed))) or touched:
        with shard.changing():
            for name in gone:
                shard.remove(name)
            for number, stamp in touched:
                shard.restamp(number, stamp)
    errors.clear()
    for at in range(0, len(changed), _FILES_A_COMMIT):
        batch = {name: names[name] for name in changed[at : at + _FILES_A_COMMIT]}
        hashes = [_sha256(file) for file in batch.values()]
        opened = open_sources(batch.values(), progress)
        with shard.changing():
            for (name, file), before, source in zip(batch.items(), hashes, opened, strict=True):
                try:
                    if isinstance(source, TitlechainError):
                        raise source
                    _put(shard, name, stamps[file], content_of(file, before), source)
                except TitlechainError as error:
                    errors.append(error)
    now = shard.documents() if changed or gone else known
    return [
        Document(storable(file), file, now[name]) for name, file in names.items() if name in now
    ]


def update_title(shard: Shard, path: Path) -> list[Document]:
    with to_read(path) as file:
        dossier = Dossier(file.log)
        in_use = {n: one for n, one in dossier.sources.items() if n not in dossier.removed}
        known = shard.documents()
        stamps = {name: one.sha256 + one.reading for name, one in in_use.items()}
        for name in known.keys() - in_use.keys():
            with shard.changing():
                shard.remove(name)
        for name, one in in_use.items():
            # Read even when it is indexed, since reading is what checks it against its hash.
            content = file.content("sources", one.sha256, name)
            if name not in known or known[name].stamp != stamps[name]:
                with shard.changing():
                    _put(shard, name, stamps[name], content, file.reading(one.reading, name))
    now = shard.documents()
    return [Document(name, path, now[name], in_a_title=True) for name in in_use]


def _put(shard: Shard, name: str, stamp: str, content: bytes, source: Source) -> None:
    pages = source.document.pages if source.document else ()
    unread = ", ".join(str(page.number) for page in pages if page.fault not in (None, "blank"))
    shard.put(name, stamp, fingerprint(content, source), chunks_of(source), unread)


def content_of(file: Path, sha256: str | None) -> bytes:
    content = read_file(file)
    if hashlib.sha256(content).hexdigest() != sha256:
        raise TitlechainError(str(file), "it changed while it was being read", "Ask again.")
    return content


def _sha256(file: Path) -> str | None:
    try:
        return hashlib.sha256(read_file(file)).hexdigest()
    except TitlechainError:
        return None


def _stamp(file: Path) -> str:
    """Empty when it proves nothing."""
    try:
        found = file.stat()
    except OSError:
        return ""
    if max(found.st_mtime, found.st_ctime) > time.time() - _CLOCK_TICK:
        return ""
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"
