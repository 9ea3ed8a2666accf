"""The `titlechain` command."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli import audit, board, clauses, decide, titles
from titlechain.cli.options import (
    AsOf,
    Mappings,
    Paths,
    Reader,
    Standard,
    columns_of,
    errors_reported,
)
from titlechain.cli.run import Run, complain
from titlechain.reports.json_lines import json_schema
from titlechain.rulebook.rendering import editable_rulebook, readable_standard
from titlechain.workbench.delivering import check_report_path, write_report
from titlechain.workbench.examining import day_of, files_to_examine, mapped_fields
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
    paths: Paths,
    standard: Standard = None,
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
    reader: Reader = "rules",
) -> None:
    """Put the conveyances in order, say who owns what, and name every break."""
    with errors_reported():
        run = _run(paths, standard, as_of, mappings, reader)
        for target in report or ():
            check_report_path(target, [*run.files, Path(standard or "practice")])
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
            metavar="PATH", help="A runsheet, a folder of deeds or a title file.", readable=False
        ),
    ],
    owner: Annotated[str, typer.Argument(metavar="OWNER", help="A name, or enough of it to tell.")],
    standard: Standard = None,
    as_of: AsOf = None,
    mappings: Mappings = None,
) -> None:
    """Trace one owner's share back to the root, with the arithmetic."""
    from titlechain.cli.explanation import print_explanations

    if not path.exists() and Path(owner).exists():
        path, owner = Path(owner), str(path)
    with errors_reported():
        run = _run([path], standard, as_of, mappings)
        if examinations := list(run.examinations()):
            print_explanations(examinations, owner)
    raise typer.Exit(run.exit_code(check=False))


@app.command()
def headings(
    paths: Paths,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a file.")] = False,
    lines: Annotated[bool, typer.Option("--lines", help="Print every line's role.")] = False,
    reader: Reader = "rules",
) -> None:
    """Find the printed title of each article, chapter or instrument, and each line's role."""
    from titlechain.cli.headings import print_headings

    with errors_reported():
        code = print_headings(paths, json, lines, reader)
    raise typer.Exit(code)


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
    with errors_reported():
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
    with errors_reported():
        saved = save_examples(folder)
    for target in saved:
        print(f"Saved {target}. Now try: titlechain examine {target}")


app.command()(clauses.clauses)
app.command()(titles.add)
app.add_typer(decide.app, name="decide")
app.command()(titles.verify)
app.command()(titles.log)
app.command()(board.board)
app.command()(audit.audit)


def _run(
    paths: list[Path],
    standard: str | None,
    as_of: str | None,
    mappings: list[str] | None,
    reader: str = "rules",
) -> Run:
    columns = mapped_fields(columns_of(mappings))
    day = None if as_of is None else day_of(as_of, "--as-of")
    book = None if standard is None else load_standard(standard)
    return Run(files_to_examine(paths), book, day, columns, reader)


def main() -> None:
    # Redirected output on Windows would otherwise be in a code page that lacks most names' letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="titlechain")
