"""The source files kept in a title file: taking them out, and reading them again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.opening import Progress, open_sources
from titlechain.store.events import Reread
from titlechain.store.title_file import to_read, to_write
from titlechain.workbench.examining import files_to_examine
from titlechain.workbench.titles.adding import Addition, Given
from titlechain.workbench.titles.changes import changes
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.recognising import is_title_file
from titlechain.workbench.titles.title import Title, log_places, timestamp


@contextmanager
def given_files(paths: Sequence[Path], into: Path) -> Iterator[list[Given]]:
    """A folder's files keep their path within it. Another title file gives its sources."""
    with TemporaryDirectory(prefix="titlechain-") as scratch:
        files: list[Given] = []
        for path in paths:
            for file in files_to_examine([path]):
                if not is_title_file(file):
                    within = Path(path.resolve().name, file.relative_to(path))
                    files.append(Given(file, within.as_posix() if path.is_dir() else file.name))
                elif not path.is_dir() and file.resolve() != into.resolve():
                    files += _taken_out(file, Path(scratch))
        yield files


def _taken_out(path: Path, folder: Path) -> Iterator[Given]:
    with to_read(path) as file:
        dossier = Dossier(file.log)
        for name, stored in dossier.sources.items():
            if name not in dossier.removed:
                content = file.content("sources", stored.sha256, name)
                # Named by its checked digest, so a stored name cannot lead out of the folder.
                copy = folder / stored.sha256
                try:
                    copy.write_bytes(content)
                except OSError as error:
                    cause = f"a working copy could not be written ({error.strerror})"
                    raise TitlechainError(name, cause, "Free some space.") from None
                yield Given(copy, name)


def reread(title: Title, by: str, progress: Progress | None = None) -> Addition:
    """Reads every stored source with this release's readers. `added` are those that differ."""
    result = Addition()
    with TemporaryDirectory(prefix="titlechain-") as scratch:
        files = list(_taken_out(title.path, Path(scratch)))
        opened = list(open_sources([given.path for given in files], progress))
    with to_write(title.path) as file:
        before = title.within(file)
        was = before.tracts()
        log_places(file, before, by)
        for (_, name), source in zip(files, opened, strict=True):
            if isinstance(source, TitlechainError):
                result.errors.append(TitlechainError(name, source.cause, source.next_step))
            elif (reading := file.keep_reading(source)) != before.dossier.sources[name].reading:
                summary = f"{name} is read again."
                file.append(
                    Reread(at=timestamp(), by=by, summary=summary, source=name, reading=reading)
                )
                result.added.append(name)
        log_places(file, title.within(file), by)
        result.changes, result.head = changes(was, title.within(file).tracts()), file.head
    return result
