"""The `titlechain` command."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli.run import EXIT_UNUSABLE, Run, complain
from titlechain.evidence.notices import TitlechainError
from titlechain.reports.json_lines import json_schema
from titlechain.rulebook.rendering import editable_rulebook, readable_standard
from titlechain.values.dates import parse_date
from titlechain.workbench.delivering import check_report_path, write_report
from titlechain.workbench.examining import files_to_examine, mapped_fields
from titlechain.workbench.examples import save_examples
from titlechain.workbench.standards import load_standard

app = typer.Typer(
    help=(
        "Chain of title, exact ownership and breaks, from the abstract, runsheet or deeds that you "
        "have. It reports what the record shows and never certifies title."
    ),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Standard = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="practice, tc-9 or a rulebook file.")
]
AsOf = Annotated[
    str | None, typer.Option(metavar="DATE", help="Give ownership on this day, such as 1975-06-30.")
]
Mappings = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="HEADING=FIELD", help="Say which field a heading holds. Repeatable."
    ),
]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"titlechain {version('titlechain')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


@app.command()
def examine(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders.", readable=False)
    ],
    standard: Standard = "practice",
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a tract.")] = False,
    report: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Write a .xlsx, .pdf, .html, .csv or .svg report. Repeatable."
        ),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 for any BROKEN, else 3 for any HOLD.")
    ] = False,
    as_of: AsOf = None,
    mappings: Mappings = None,
    full: Annotated[
        bool,
        typer.Option("--full", help="Print every tract in full, however many files there are."),
    ] = False,
) -> None:
    """Put the conveyances in order, say who owns what, and name every break."""
    with _errors_reported():
        run = _run(paths, standard, as_of, mappings)
        for target in report or ():
            check_report_path(target, [*run.files, Path(standard)])
        if not report:
            run.show(run.examinations(), json, full)
        else:
            # Reports come first, so that closing a pager early does not lose them.
            examinations = list(run.examinations())
            for target in report:
                write_report(examinations, target)
            run.show(examinations, json, full)
            complain("\n".join(f"Wrote {target}" for target in report))
    raise typer.Exit(run.exit_code(check))


@app.command()
def explain(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH", help="An abstract, a runsheet or a folder of deeds.", readable=False
        ),
    ],
    owner: Annotated[str, typer.Argument(metavar="OWNER", help="A name, or enough of it to tell.")],
    standard: Standard = "practice",
    as_of: AsOf = None,
    mappings: Mappings = None,
) -> None:
    """Trace one owner's share back to the root, with the arithmetic."""
    from titlechain.cli.explanation import print_explanations

    if not path.exists() and Path(owner).exists():
        path, owner = Path(owner), str(path)
    with _errors_reported():
        run = _run([path], standard, as_of, mappings)
        if examinations := list(run.examinations()):
            print_explanations(examinations, owner)
    raise typer.Exit(run.exit_code(check=False))


@app.command()
def headings(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders.", readable=False)
    ],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a file.")] = False,
    lines: Annotated[bool, typer.Option("--lines", help="Print every line's role.")] = False,
) -> None:
    """Find the printed title of each article, chapter or instrument, and each line's role."""
    from titlechain.cli.headings import print_headings

    raise typer.Exit(print_headings(paths, json, lines))


@app.command()
def standard(
    name: Annotated[
        str, typer.Argument(metavar="NAME|FILE", help="practice, tc-9 or a rulebook file.")
    ] = "practice",
    toml: Annotated[
        bool, typer.Option("--toml", help="Print a rulebook to save, edit and pass to --standard.")
    ] = False,
) -> None:
    """Print a standard in words, or as a rulebook to edit. Either also checks a rulebook file."""
    with _errors_reported():
        book = load_standard(name)
    sys.stdout.write(editable_rulebook(book) if toml else readable_standard(book))


@app.command()
def schema() -> None:
    """Print the JSON Schema of what `examine --json` prints."""
    sys.stdout.write(json_schema())


@app.command()
def example(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to put it.")] = Path(),
) -> None:
    """Save an invented runsheet and a packet of scanned deeds to try the other commands on."""
    with _errors_reported():
        saved = save_examples(folder)
    for target in saved:
        print(f"Saved {target}. Now try: titlechain examine {target}")


def _run(paths: list[Path], standard: str, as_of: str | None, mappings: list[str] | None) -> Run:
    for mapping in mappings or ():
        if "=" not in mapping:
            raise TitlechainError(
                "--map", f'"{mapping}" has no "="', 'Write it like --map "Seller=grantor".'
            )
    columns = dict(mapping.rsplit("=", 1) for mapping in mappings or ())
    when = parse_date(as_of) if as_of else None
    day = when.not_after(date.today()).exact if when else None
    if as_of is not None and day is None:
        raise TitlechainError(
            "--as-of", f'"{as_of}" is not a full date', "Write it like 1975-06-30."
        )
    return Run(files_to_examine(paths), load_standard(standard), day, mapped_fields(columns))


@contextmanager
def _errors_reported() -> Iterator[None]:
    try:
        yield
    except TitlechainError as error:
        complain(f"error: {error}")
        raise typer.Exit(EXIT_UNUSABLE) from None


def main() -> None:
    # Redirected output on Windows would otherwise be in a code page that lacks most names' letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="titlechain")
