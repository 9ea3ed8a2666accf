"""Putting sources into a title file."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.notices import TitlechainError, UnknownHeadingsError
from titlechain.evidence.source import Source
from titlechain.evidence.wording import storable
from titlechain.intake.files import read_file
from titlechain.intake.opening import Progress, open_sources
from titlechain.record.decisions import MapColumn, UseStandard
from titlechain.store.events import Added, Decided, Event, Unread
from titlechain.store.log import Logged
from titlechain.store.title_file import TitleFile, to_write
from titlechain.workbench.titles.changes import Change, changes
from titlechain.workbench.titles.deciding import decided_event
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.placing import Destination
from titlechain.workbench.titles.standing import Standing
from titlechain.workbench.titles.title import Title, log_places, timestamp


class Given(NamedTuple):
    path: Path
    name: str


class Addition(Struct):
    """`already` maps each file that was not stored again to its name in the title file."""

    added: list[str] = []
    already: dict[str, str] = {}
    errors: list[TitlechainError] = []
    changes: list[Change] = []
    head: str = ""


class _Opened(NamedTuple):
    given: Given
    event: Added
    source: Source


def add(
    title: Title,
    files: Sequence[Given],
    by: str,
    settings: Sequence[MapColumn | UseStandard] = (),
    to: Destination = None,
    progress: Progress | None = None,
) -> Addition:
    """A file that cannot be read is left out with its error. The others go in together."""
    result = Addition()
    known = title.now().dossier if title.path.exists() else Dossier([])
    opened = list(
        _opened(files, _in_use(known, to), by, result, progress)
    )  # the slow part takes no lock
    if not title.path.exists():  # an empty title file is never left behind
        readable, errors = _trial(title, title.made_of(known, {}), opened, settings, by, to)
        if not readable:
            return replace(result, errors=result.errors + errors)
    with to_write(title.path) as file:
        before = title.within(file)
        was = before.tracts()
        log_places(file, before, by)
        before = title.within(file)
        stored = _in_use(before.dossier, to)
        fresh = [one for one in opened if _is_new(one, stored, result)]
        readable, errors = _trial(title, before, fresh, settings, by, to)
        for event in _settings(before.dossier, settings, by) if readable or not errors else ():
            file.append(event)
        for one in readable:
            _store(title, file, one)
        after = title.within(file, to)
        log_places(file, after, by)
        result.added = [one.event.source for one in readable]
        result.errors += errors
        for unread in _unread(after, result, {str(one.path): one.name for one in files}, by):
            file.append(unread)
        result.changes = changes(was, title.within(file).tracts())
        result.head = file.head if readable or not result.errors else ""
    return result


def _in_use(dossier: Dossier, to: Destination) -> dict[str, str]:
    """The sources by digest, but for those set aside or in some other record than the one meant."""
    return {
        stored.sha256: name
        for name, stored in dossier.sources.items()
        if name not in dossier.removed
        and (not isinstance(to, int) or to in dossier.records_of(name))
    }


def _opened(
    files: Sequence[Given],
    stored: dict[str, str],
    by: str,
    result: Addition,
    progress: Progress | None,
) -> Iterator[_Opened]:
    wanted: list[tuple[Given, Added]] = []
    for given in files:
        try:
            content = read_file(given.path)
        except TitlechainError as error:
            result.errors.append(error)
            continue
        digest, name = hashlib.sha256(content).hexdigest(), storable(given.name)
        if digest in stored:
            result.already[name] = stored[digest]
            continue
        stored[digest] = name
        event = Added(
            at="",
            by=by,
            summary="",
            source=name,
            given_as=name,
            size=len(content),
            sha256=digest,
            reading="",
        )
        wanted.append((given, event))
    sources = open_sources([given.path for given, _ in wanted], progress)
    for (given, event), source in zip(wanted, sources, strict=True):
        if isinstance(source, TitlechainError):
            result.errors.append(source)
        else:
            yield _Opened(given, event, replace(source, file=event.source))


def _is_new(one: _Opened, stored: dict[str, str], result: Addition) -> bool:
    """Another writer may have added it while it was being read."""
    twin = stored.get(one.event.sha256)
    result.already |= {one.event.given_as: twin} if twin else {}
    return twin is None


def _trial(
    title: Title,
    before: Standing,
    opened: Sequence[_Opened],
    settings: Sequence[MapColumn | UseStandard],
    by: str,
    to: Destination,
) -> tuple[list[_Opened], list[TitlechainError]]:
    """The files that read as lists or instruments, under names of their own, and the errors."""
    named: dict[str, _Opened] = {}
    for given, event, source in opened:
        name = _free_name(event.given_as, {*before.sources, *named})
        source = source if source.file == name else replace(source, file=name)
        named[name] = _Opened(given, replace(event, source=name), source)
    events: list[Event] = [*_settings(before.dossier, settings, by)]
    events += (one.event for one in named.values())
    dossier = Dossier([*before.dossier.log, *(Logged(0, event, "") for event in events)])
    sources = {**before.sources, **{name: one.source for name, one in named.items()}}
    errors = title.made_of(dossier, sources, to).errors
    refused = [_of(one.given.path, errors[name]) for name, one in named.items() if name in errors]
    return [one for name, one in named.items() if name not in errors], refused


def _of(path: Path, error: TitlechainError) -> TitlechainError:
    copy = type(error)(str(path), error.cause, error.next_step, error.place)
    if isinstance(copy, UnknownHeadingsError) and isinstance(error, UnknownHeadingsError):
        copy.headings = error.headings
    return copy


def _free_name(name: str, taken: set[str]) -> str:
    path, copy, free = PurePosixPath(name), 1, name
    while free in taken:
        copy += 1
        free = str(path.with_name(f"{path.stem} ({copy}){path.suffix}"))
    return free


def _settings(
    dossier: Dossier, settings: Sequence[MapColumn | UseStandard], by: str
) -> Iterator[Decided]:
    for choice in settings:
        if choice not in (dossier.standard, *(decision.choice for decision in dossier.in_force)):
            event = decided_event(dossier, choice, None, by, "Given when files were added.")
            dossier = Dossier([*dossier.log, Logged(0, event, "")])
            yield event


def _store(title: Title, file: TitleFile, one: _Opened) -> None:
    if file.keep_source(read_file(one.given.path)) != one.event.sha256:
        cause = "the file changed as it was read, so nothing was added"
        raise TitlechainError(str(one.given.path), cause, "Close it and try again.")
    reading = file.keep_reading(one.source)
    title.remember(reading, one.source)
    summary = f"{one.event.source} is added ({one.event.size:,} bytes)."
    file.append(replace(one.event, at=timestamp(), summary=summary, reading=reading))


def _unread(after: Standing, result: Addition, names: dict[str, str], by: str) -> Iterator[Unread]:
    records = tuple(
        number
        for number, gathering in after.records.items()
        if any(set(part.printed.sources).intersection(result.added) for part in gathering.parts)
    )
    for error in result.errors if records else ():
        name = storable(names.get(error.file, error.file))
        yield Unread(
            at=timestamp(),
            by=by,
            summary=f"{name} came with instruments and was not added: {error.cause}.",
            given_as=name,
            cause=error.cause,
            next_step=error.next_step,
            records=records,
        )
