"""A folder of finished results, from which a killed run goes on.

Results are appended to two files. `state.json` is then replaced, and says how much of each is
whole and which step comes next, so whatever a kill leaves beyond that is cut off and done again.
"""

import hashlib
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct

from titlechain.evidence.notices import RunStoppedError
from titlechain.evidence.wording import storable
from titlechain.workbench.batch.results import Item, Loose, Problem, Step, Tract
from titlechain.workbench.batch.settings import Settings

FORMAT = 1
_STATE, _DRAFT, _LOCK, _SCRATCH = "state.json", "state.draft", "lock", "scratch"
_TRACTS, _NOTES = "tracts.jsonl", "notes.jsonl"
_SECONDS_BETWEEN_SAVES = 1.0
_START_AFRESH = "Delete the folder to start again, or give --resume another."


class _Written(Struct):
    length: int = 0
    crc32: int = 0


class _State(Struct, kw_only=True):
    format: int = FORMAT
    options: dict[str, str]
    inputs: list[tuple[str, str]]  # each file with its SHA-256
    today: date
    part: int = 0
    steps: int = 0  # finished in that part
    written: dict[str, _Written]


class _AnyFormat(Struct):
    format: int


class Journal:
    def __init__(self, folder: Path, files: list[Path], settings: Settings) -> None:
        self._folder = folder
        self.scratch = folder / _SCRATCH
        with self._disk_errors():
            self._claim()
            try:
                self._state = self._opened(files, settings)
                shutil.rmtree(self.scratch, ignore_errors=True)
                self.scratch.mkdir()
                self._files = {name: (folder / name).open("ab") for name in (_TRACTS, _NOTES)}
            except BaseException:
                self._lock.close()
                raise
        self._saved = time.monotonic()

    @property
    def today(self) -> date:
        return self._state.today

    @property
    def next_step(self) -> tuple[int, int]:
        return self._state.part, self._state.steps

    def earlier(self) -> Iterator[Item]:
        with (self._folder / _NOTES).open("rb") as notes:
            yield from map(msgspec.json.Decoder(Problem | Loose).decode, notes)
        with (self._folder / _TRACTS).open("rb") as tracts:
            yield from (Tract(line[:-1]) for line in tracts)

    def add(self, part: int, steps: int, step: Step) -> None:
        """The state changes last and at once, so Ctrl-C cannot leave it counting half a step."""
        written = dict(self._state.written)
        with self._disk_errors():
            for item in step:
                name = _TRACTS if isinstance(item, Tract) else _NOTES
                line = (item.line if isinstance(item, Tract) else msgspec.json.encode(item)) + b"\n"
                self._files[name].write(line)
                before = written[name]
                written[name] = _Written(before.length + len(line), zlib.crc32(line, before.crc32))
            self._state = msgspec.structs.replace(
                self._state, part=part, steps=steps, written=written
            )
            if time.monotonic() - self._saved > _SECONDS_BETWEEN_SAVES:
                self._save()

    def close(self) -> None:
        try:
            with self._disk_errors():
                self._save()
        finally:
            for file in self._files.values():
                with suppress(OSError):
                    file.close()
            shutil.rmtree(self.scratch, ignore_errors=True)
            self._lock.close()

    def _claim(self) -> None:
        """SQLite's lock is the same on every system, and ends with the process that holds it."""
        folder = self._folder
        folder.mkdir(exist_ok=True)
        if not (folder / _STATE).exists() and any(
            child.name not in (_LOCK, f"{_LOCK}-journal", _DRAFT) for child in folder.iterdir()
        ):
            raise self._error("this folder holds other files", "Give --resume a new folder.")
        self._lock = sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            self._lock.close()
            raise self._error("another run is using this folder", "Wait for it to end.") from None

    def _opened(self, files: list[Path], settings: Settings) -> _State:
        fresh = _State(
            options=_options(settings),
            inputs=[(storable(file), _digest(file)) for file in files],
            today=settings.today,
            written={_TRACTS: _Written(), _NOTES: _Written()},
        )
        if not (self._folder / _STATE).exists():
            self._write_state(fresh)
            return fresh
        state = self._read_state()
        if change := _change(state, fresh):
            raise self._error(f"{change} since this run began", _START_AFRESH)
        for name in (_TRACTS, _NOTES):
            self._cut(self._folder / name, state.written.get(name))
        return state

    def _read_state(self) -> _State:
        text = (self._folder / _STATE).read_bytes()
        try:
            if (found := msgspec.json.decode(text, type=_AnyFormat).format) > FORMAT:
                cause = f"the run was saved in format {found}, and this version reads {FORMAT}"
                raise self._error(cause, "Finish it with the version that began it.")
            return msgspec.json.decode(text, type=_State)
        except msgspec.DecodeError:
            raise self._error(f"{_STATE} is damaged", "Give --resume a new folder.") from None

    def _cut(self, path: Path, written: _Written | None) -> None:
        with path.open("a+b") as file:
            file.seek(0)
            crc32, left = 0, written.length if written else 0
            while left and (block := file.read(min(left, 2**20))):
                crc32, left = zlib.crc32(block, crc32), left - len(block)
            if not written or left or crc32 != written.crc32:
                raise self._error(f"{path.name} was changed or cut short", _START_AFRESH)
            file.truncate(written.length)

    def _save(self) -> None:
        for file in self._files.values():
            file.flush()
            os.fsync(file.fileno())
        self._write_state(self._state)
        self._saved = time.monotonic()

    def _write_state(self, state: _State) -> None:
        with (self._folder / _DRAFT).open("wb") as file:
            file.write(msgspec.json.encode(state))
            file.flush()
            os.fsync(file.fileno())
        (self._folder / _DRAFT).replace(self._folder / _STATE)

    @contextmanager
    def _disk_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = f"the run could not be saved here ({getattr(error, 'strerror', error)})"
            raise self._error(
                cause, "Check the path and the free space, and run it again."
            ) from None

    def _error(self, cause: str, next_step: str) -> RunStoppedError:
        return RunStoppedError(str(self._folder), cause, next_step)


def _options(settings: Settings) -> dict[str, str]:
    book = settings.book.file
    return {
        "the version of titlechain": version("titlechain"),
        "--standard": hashlib.sha256(msgspec.json.encode([book, not settings.chosen])).hexdigest(),
        "--as-of": str(settings.as_of or ""),
        "--map": msgspec.json.encode(dict(settings.mapped), order="sorted").decode(),
        "--reader": settings.reader,
    }


def _digest(path: Path) -> str:
    if path.exists() and not path.is_file():
        cause = "a pipe cannot be read a second time"
        raise RunStoppedError(str(path), cause, "Save it as a file to use --resume.")
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def _change(old: _State, new: _State) -> str | None:
    if option := next((o for o, value in new.options.items() if old.options.get(o) != value), None):
        return f"{option} has changed"
    before, now = dict(old.inputs), dict(new.inputs)
    for file in (*now, *before):
        if before.get(file) != now.get(file):
            happened = "was added" if file not in before else "has changed"
            return f"{file} {happened if file in now else 'was left out'}"
    return None if old.inputs == new.inputs else "the order of the files has changed"
