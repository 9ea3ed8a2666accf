"""`titlechain audit`: its options, and its exit code."""

from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli.options import Json, Paths, errors_reported
from titlechain.cli.progress import ocr_progress
from titlechain.cli.run import EXIT_BROKEN, EXIT_UNUSABLE, complain

Authority = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH",
        help="A document whose values are the true ones. Repeatable.",
        readable=False,
    ),
]
RegistryFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Write every claim to a .csv or .jsonl file.", readable=False
    ),
]
Reader = Annotated[str, typer.Option(metavar="rules|model", help="Let a model read the text too.")]
Check = Annotated[bool, typer.Option("--check", help="Exit with 1 if anything is found.")]


def audit(
    paths: Paths,
    json: Json = False,
    authority: Authority = None,
    registry: RegistryFile = None,
    reader: Reader = "rules",
    check: Check = False,
) -> None:
    """Find where a document disagrees with itself, or with the deeds. Nothing is edited."""
    import msgspec

    from titlechain.audit.auditing import registry_rows
    from titlechain.cli.audit_cards import print_audit
    from titlechain.workbench.audits.auditing import audit_paths
    from titlechain.workbench.audits.exporting import ENDINGS, rendered
    from titlechain.workbench.examining import files_under
    from titlechain.workbench.readers import model_for
    from titlechain.workbench.saving import check_output_path, write_whole

    with errors_reported():
        if registry:
            check_output_path(registry, ENDINGS, files_under([*paths, *(authority or ())]))
        model = model_for(reader, complain)
        with ocr_progress() as progress:
            audited = audit_paths(paths, authority or (), model, progress)
        for error in audited.errors:
            complain(f"error: {error}")
        if json:
            print(msgspec.json.encode(audited.audit).decode())
        elif audited.audit.files:
            print_audit(audited.audit)
        if model:
            model.report_usage()
        if registry:
            write_whole(registry, rendered(str(registry), registry_rows(audited.registry)))
    if audited.errors or (check and audited.audit.findings):
        raise typer.Exit(EXIT_UNUSABLE if audited.errors else EXIT_BROKEN)
