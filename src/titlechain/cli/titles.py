"""The commands that make, list and check a title file. The store is loaded only when they run."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from titlechain.cli.options import (
    By,
    Json,
    Mappings,
    Standard,
    TitlePath,
    columns_of,
    errors_reported,
)
from titlechain.cli.progress import ocr_progress
from titlechain.cli.run import EXIT_BROKEN, EXIT_UNUSABLE, complain, printable
from titlechain.evidence.notices import TitlechainError
from titlechain.workbench.examining import mapped_fields
from titlechain.workbench.titles.recognising import SUFFIX, is_title_file

if TYPE_CHECKING:
    from titlechain.workbench.titles.changes import Change

_MOST_LINES = 30


def add(
    title: TitlePath,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Files or folders to put in it.", readable=False),
    ] = None,
    tract: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Continue this tract, whatever the files say."),
    ] = None,
    apart: Annotated[
        bool, typer.Option("--apart", help="Continue no tract that is already there.")
    ] = False,
    reread: Annotated[
        bool, typer.Option("--reread", help="Read the stored files again, with this release.")
    ] = False,
    standard: Standard = None,
    mappings: Mappings = None,
    by: By = None,
    json: Json = False,
) -> None:
    """Create or extend a title file, and say what changed."""
    from titlechain.record.decisions import MapColumn, UseStandard
    from titlechain.workbench.standards import standard_to_store
    from titlechain.workbench.titles import adding, deciding, stored_sources
    from titlechain.workbench.titles.placing import Destination
    from titlechain.workbench.titles.title import Title, examiner

    with errors_reported(), ocr_progress() as progress:
        _check_call(title, bool(paths), reread, apart and tract is not None)
        opened = Title(title)
        if reread:
            result = stored_sources.reread(opened, examiner(by), progress)
        else:
            columns = mapped_fields(columns_of(mappings)).items()
            settings: list[MapColumn | UseStandard] = [MapColumn(h, f.value) for h, f in columns]
            settings += [standard_to_store(standard)] if standard else []
            to: Destination = "apart" if apart else None
            if tract is not None:
                to = deciding.record_meant(opened.now(), tract)
            with stored_sources.given_files(paths or [], title) as files:
                result = adding.add(opened, files, examiner(by), settings, to, progress)
    for error in result.errors:
        complain(f"error: {error}")
    if json:
        errors = [str(error) for error in result.errors]
        print(msgspec.json.encode(msgspec.structs.asdict(result) | {"errors": errors}).decode())
    else:
        for name in result.added:
            print(printable(f"{'Read differently' if reread else 'Added'}: {name}"))
        for name, stored in result.already.items():
            print(printable(f"Already there: {name}" + (f", as {stored}" * (stored != name))))
        if result.head:
            print_changes(result.changes, result.head)
    raise typer.Exit(EXIT_UNUSABLE if result.errors else 0)


def _check_call(title: Path, has_paths: bool, reread: bool, both_places: bool) -> None:
    if not is_title_file(title):
        cause = "this is not a title file" if title.exists() else f"the name must end in {SUFFIX}"
        raise TitlechainError(
            str(title), cause, "Name the title file first: add NAME.title PATH..."
        )
    if has_paths == reread:
        raise TitlechainError("add", "it takes either files or --reread", "Give one of them.")
    if both_places:
        raise TitlechainError("add", "--tract and --apart disagree", "Give one of them.")


def print_changes(changes: "list[Change]", head: str) -> None:
    for change in changes:
        verdicts = dict.fromkeys(filter(None, (change.verdict_before, change.verdict or "gone")))
        print(printable(f"{' -> '.join(verdicts)}  {change.tract}"))
        for line in change.lines[:_MOST_LINES]:
            print(printable(f"  {line}"))
        if len(change.lines) > _MOST_LINES:
            print(f"  And {len(change.lines) - _MOST_LINES} more changes; --json lists them all.")
    if not changes:
        print("No verdict, requirement or share changed.")
    print(f"Head: {head}")


def verify(
    title: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A title file, or an answer's proof.", readable=False),
    ],
    head: Annotated[
        str | None,
        typer.Option(
            metavar="HASH", help="Also check that the log has this hash, or the proof this seal."
        ),
    ] = None,
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH...]", help="The sources to hold a proof against.", readable=False
        ),
    ] = None,
) -> None:
    """Check a title file's hash chain and stored sources, or a proof. Exit 1 when it fails."""
    from titlechain.cli.ask_output import print_proved
    from titlechain.evidence.wording import counted
    from titlechain.store import verifying
    from titlechain.store.errors import DamagedError
    from titlechain.workbench.answers.proving import is_a_proof, verify_proof
    from titlechain.workbench.titles.deciding import checked_hash

    with errors_reported():
        known = None if head is None else checked_hash(head)
        try:
            if is_a_proof(title):
                print_proved(title, verify_proof(title, sources or [], known))
                return
            if sources and title.exists():
                cause = "only a proof is checked against other files"
                raise TitlechainError(
                    str(title), cause, "Name the proof first, or this file alone."
                )
            found = verifying.verify(title, known)
        except DamagedError as error:
            print(printable(f"FAILED  {error}"))
            raise typer.Exit(EXIT_BROKEN) from None
    counts = f"{counted(found.records, 'record')} and {counted(found.sources, 'source')}"
    print(printable(f"OK  {title}: {counts} match their hashes."))
    if found.known_at:
        since = counted(found.records - found.known_at, "record")
        print(f"The hash given is that of record {found.known_at}, with {since} after it.")
    print(f"Head: {found.head}")


def log(title: TitlePath, json: Json = False) -> None:
    """List what was added, decided and asked in a title file, with who, when and why."""
    from titlechain.store.events import Decided
    from titlechain.store.title_file import to_read
    from titlechain.workbench.titles.dossier import Dossier
    from titlechain.workbench.titles.history import history

    with errors_reported(), to_read(title) as file:
        dossier = Dossier(file.log)
    for row in history(dossier):
        event = row.event
        if json:
            print(msgspec.json.encode(row).decode())
            continue
        lines = [f"{row.number:<4} {event.at}  {event.by}  {row.hash[:12]}", event.summary]
        if isinstance(event, Decided):
            status = f" [{row.status}]" if row.status else ""
            lines[1:] = [f"{event.id}{status}: {event.summary}", f"Reason: {event.reason}"]
        print("\n     ".join(printable(" ".join(line.splitlines())) for line in lines))
    if not json:
        print(f"Head: {dossier.head}")
