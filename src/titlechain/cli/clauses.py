"""The `clauses` command."""

from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli.options import Json, Reader, errors_reported
from titlechain.cli.run import complain
from titlechain.evidence.notices import TitlechainError


def clauses(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Files, folders or title files.", readable=False),
    ] = None,
    json: Json = False,
    checklist: Annotated[
        bool, typer.Option("--checklist", help="Print the covered rows of the checklist too.")
    ] = False,
    tokens: Annotated[bool, typer.Option("--tokens", help="Add spaCy's token table.")] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE.jsonl", help="Save the triples that pass as training rows."),
    ] = None,
    verify: Annotated[
        Path | None,
        typer.Option(
            metavar="CLAIMS.jsonl", help="Judge triples written elsewhere.", readable=False
        ),
    ] = None,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Fetch the parser's model now, to work offline later.")
    ] = False,
    reader: Reader = "rules",
) -> None:
    """Say who must do what in a deed, lease or regulation, as verified triples."""
    from titlechain.cli.clause_runs import print_clauses, print_verified
    from titlechain.intake.parser_model import model_folder

    with errors_reported():
        if verify and (paths or export or tokens or checklist or reader != "rules"):
            cause = "it takes one file of triples, which carry their own source_text"
            raise TitlechainError("--verify", cause, "Give nothing else but --json.")
        if fetch:
            complain(f"The parser's model is in {model_folder(complain)}")
        if verify:
            raise typer.Exit(print_verified(verify, json))
        if paths:
            raise typer.Exit(print_clauses(paths, json, checklist, tokens, export, reader))
        if not fetch:
            raise TitlechainError("clauses", "no file was given", "Give a file, or --verify.")
