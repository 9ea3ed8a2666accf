"""The title files that the board has open, and where dropped files go."""

import hashlib
import re
import shutil
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct

from titlechain.evidence.notices import TitlechainError, UnknownHeadingsError
from titlechain.evidence.wording import storable
from titlechain.intake.files import read_file
from titlechain.intake.opening import Progress
from titlechain.record.decisions import MapColumn
from titlechain.store.verifying import verify
from titlechain.workbench.audits.keeping import keep_for_audit
from titlechain.workbench.titles.adding import Given, add
from titlechain.workbench.titles.changes import Change
from titlechain.workbench.titles.placing import Destination
from titlechain.workbench.titles.recognising import SUFFIX, is_title_file
from titlechain.workbench.titles.title import Title


class Refused(Struct):
    """`headings` are those to map, when that is all the file lacks."""

    name: str
    message: str
    headings: tuple[str, ...] = ()


class Received(Struct):
    """`file` and `record` are the tract to show next."""

    file: str | None = None
    record: int | None = None
    added: list[str] = []
    already: list[str] = []
    refused: list[Refused] = []
    changes: list[Change] = []


class Desk:
    """Requests name a file by its key in `titles`, never by a path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.titles: dict[str, Title] = {}
        self.main: str | None = None  # takes new tracts; without one, each gets a file of its own
        self._opening = threading.Lock()

    def open(self, path: Path) -> str:
        with self._opening:
            for key, title in self.titles.items():
                if title.path.resolve() == path.resolve():
                    return key
            name = storable(path.name)
            key = next(key for key in _numbered(name) if key not in self.titles)
            self.titles = {**self.titles, key: Title(path)}  # other threads may be listing them
            return key

    def receive(
        self,
        files: Sequence[Given],
        by: str,
        progress: Progress,
        key: str | None = None,
        to: Destination = None,
        columns: Sequence[MapColumn] = (),
    ) -> Received:
        result = Received()
        sources = [given for given in files if not is_title_file(given.path)]
        for given in files:
            if given not in sources:
                self._take_title_file(given, result)
        if not sources:
            return result
        title = self._title_for(sources, key)
        addition = add(title, sources, by, columns, to, progress)
        names = {str(given.path): given.name for given in sources}
        result.refused += [_refused(names.get(e.file, e.file), e) for e in addition.errors]
        result.added, result.already = addition.added, list(addition.already)
        result.changes = addition.changes
        if stored := {*addition.added, *addition.already.values()}:
            result.file = self.open(title.path)
            self.titles[result.file] = title  # with all that it has just read
            tracts = title.now().tracts()
            result.record = next((n for n, one in tracts if stored & set(one.sources)), None)
        return result

    def keep_documents(
        self, files: Sequence[Given], by: str, progress: Progress, key: str | None
    ) -> Received:
        """To be read and audited, and not examined."""
        result, title = Received(), self._title_for(files, key)
        for given in files:
            try:
                keep_for_audit(title, given, by, "It was added as a document.", progress)
                result.added.append(given.name)
            except TitlechainError as error:
                result.refused.append(_refused(given.name, error))
        result.file = self.open(title.path) if title.path.exists() else None
        return result

    def _title_for(self, files: Sequence[Given], key: str | None) -> Title:
        key = key or self._holding(files)
        return self.titles[key] if key else Title(self._free_path(files[0].name))

    def _take_title_file(self, given: Given, result: Received) -> None:
        try:
            head = verify(given.path).head
        except TitlechainError as error:
            result.refused.append(_refused(given.name, error))
            return
        result.file = next((k for k, t in self._readable() if t.now().dossier.head == head), None)
        (result.already if result.file else result.added).append(given.name)
        if not result.file:
            target = self._free_path(given.name)
            try:
                shutil.copyfile(given.path, target)
            except OSError:
                target.unlink(missing_ok=True)
                raise
            result.file = self.open(target)
        result.record = next(iter(self.titles[result.file].now().records), None)

    def _readable(self) -> Iterable[tuple[str, Title]]:
        for key, title in self.titles.items():
            try:
                title.now()
            except TitlechainError:
                continue
            yield key, title

    def _holding(self, files: Sequence[Given]) -> str | None:
        """Files dropped a second time lead back to their tract."""
        digests = {hashlib.sha256(read_file(given.path)).hexdigest() for given in files}
        for key, title in self._readable():
            if digests <= {stored.sha256 for stored in title.now().dossier.sources.values()}:
                return key
        return None

    def _free_path(self, source: str) -> Path:
        paths = (self.folder / name for name in _numbered(title_name(source)))
        taken = {title.path.resolve() for title in self.titles.values()}
        return next(path for path in paths if not path.exists() and path.resolve() not in taken)


def title_name(source: str) -> str:
    """After the source's folder if it came in one, and otherwise after the source."""
    parts = PurePosixPath(source).parts or ("",)
    stem = parts[0] if len(parts) > 1 else PurePosixPath(parts[0]).stem
    return (re.sub(r"[^\w ().-]", "-", stem)[:60].strip(" .-") or "untitled") + SUFFIX


def _numbered(name: str) -> Iterable[str]:
    path = PurePosixPath(name)
    yield name
    yield from (f"{path.stem}-{number}{path.suffix}" for number in range(2, 10**6))


def _refused(name: str, error: TitlechainError) -> Refused:
    message = str(TitlechainError(name, error.cause, error.next_step, error.place))
    return Refused(name, message, error.headings if isinstance(error, UnknownHeadingsError) else ())
