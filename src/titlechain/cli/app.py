"""The `titlechain` command."""

import gc
import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli import ask, audit, benchmark, board, clauses, decide, examine, titles
from titlechain.cli.direct import call_directly, plain_arguments
from titlechain.cli.options import (
    Paths,
    Reader,
    errors_reported,
)
from titlechain.reports.json_lines import json_schema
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


app.command()(examine.examine)
app.command()(examine.explain)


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
    from titlechain.rulebook.rendering import editable_rulebook, readable_standard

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
    from titlechain.workbench.examples import save_examples

    with errors_reported():
        saved = save_examples(folder)
    for target in saved:
        print(f"Saved {target}. Now try: titlechain examine {target}")


app.command()(clauses.clauses)
app.command()(ask.ask)
app.command()(audit.audit)
app.command()(titles.add)
app.add_typer(decide.app, name="decide")
app.command()(titles.verify)
app.command()(titles.log)
app.command()(board.board)
app.command()(benchmark.benchmark)


def main() -> None:
    # Redirected output on Windows would otherwise be in a code page that lacks most names' letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.freeze()  # what is loaded stays, so no collection need look at it, even on exit
    if sys.argv[1:2] == ["examine"] and (plain := plain_arguments(examine.examine, sys.argv[2:])):
        call_directly(examine.examine, plain)
    else:
        app(prog_name="titlechain")
