"""The `examine` and `explain` commands."""

from pathlib import Path
from typing import Annotated

import typer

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
from titlechain.workbench.delivering import check_report_path, write_report
from titlechain.workbench.examining import day_of, files_to_examine, mapped_fields
from titlechain.workbench.standards import load_standard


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
