"""The `examine` and `explain` commands."""

from collections.abc import Iterable
from datetime import date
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
from titlechain.cli.run import Means, Run, complain
from titlechain.evidence.notices import TitlechainError
from titlechain.reports.formats import ENDINGS
from titlechain.workbench.batch.results import Tract
from titlechain.workbench.batch.settings import Settings
from titlechain.workbench.delivering import write_report
from titlechain.workbench.examining import day_of, files_to_examine, mapped_fields
from titlechain.workbench.saving import check_output_path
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
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=256, help="Examine in N processes.")
    ] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Examine on a Dask cluster on a trusted network."),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Keep finished results here, so that the same command goes on after a kill.",
        ),
    ] = None,
    table: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Write parcels, holders and breaks as .csv, .xlsx or .parquet. Repeatable.",
        ),
    ] = None,
) -> None:
    """Put the conveyances in order, say who owns what, and name every break."""
    with errors_reported():
        if scheduler is not None and workers > 1:
            cause = "a cluster has workers of its own"
            raise TitlechainError("--workers", cause, "Give --workers or --scheduler, not both.")
        settings = _settings(standard, as_of, mappings, reader)
        files = files_to_examine(paths, without=resume)
        _check_targets(report or [], table or [], [*files, Path(standard or "practice")])
        with Run(files, settings, Means(workers, scheduler, resume, table or [])) as run:
            tracts: Iterable[Tract] = run.tracts()
            if report:
                # Reports come first, so that closing a pager early does not lose them.
                tracts = list(tracts)
                examinations = [tract.examination for tract in tracts]
                for target in report:
                    write_report(examinations, target)
            run.show(tracts, json, full)
            for target in (*(report or ()), *run.write_tables()):
                complain(f"Wrote {target}")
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
        settings = _settings(standard, as_of, mappings)
        with Run(files_to_examine([path]), settings, Means()) as run:
            examinations = [tract.examination for tract in run.tracts()]
        if examinations:
            print_explanations(examinations, owner)
    raise typer.Exit(run.exit_code(check=False))


def _settings(
    standard: str | None,
    as_of: str | None,
    mappings: list[str] | None,
    reader: str = "rules",
) -> Settings:
    columns = mapped_fields(columns_of(mappings))
    day = None if as_of is None else day_of(as_of, "--as-of")
    book = None if standard is None else load_standard(standard)
    return Settings(book, day, columns, date.today(), reader)


def _check_targets(reports: list[Path], tables: list[Path], inputs: list[Path]) -> None:
    for target in reports:
        check_output_path(target, ENDINGS, inputs)
    for target in tables:
        from titlechain.workbench.batch.tables import check_table_path, files_of

        check_table_path(target, inputs)
        if {path.resolve() for path in files_of(target).values()} & {r.resolve() for r in reports}:
            cause = "a table and a report would be written to one file"
            raise TitlechainError(str(target), cause, "Give one of them another name.")
