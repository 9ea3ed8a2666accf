"""`titlechain ask`. The index and the checker are loaded only when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli.options import By, Json, Standard, errors_reported
from titlechain.cli.progress import ocr_progress
from titlechain.cli.run import EXIT_BROKEN, EXIT_UNUSABLE, complain
from titlechain.evidence.notices import TitlechainError

_USAGE = 'Write it like: titlechain ask "Who owns the minerals?" smith.title'


def ask(
    question: Annotated[
        str | None, typer.Argument(metavar="QUESTION", help="In plain words, within quotes.")
    ] = None,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Files, folders or title files.", readable=False),
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Check this answer, and compose none.")
    ] = None,
    batch: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="JSON lines of question, sources and perhaps answer.",
            readable=False,
        ),
    ] = None,
    proof: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a proof for titlechain verify.", readable=False),
    ] = None,
    reader: Annotated[
        str,
        typer.Option(
            metavar="rules|model|auto",
            help="Let a model write the answer: always, or where the ledger has none.",
        ),
    ] = "rules",
    reranker: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Order the passages with this ONNX model."),
    ] = None,
    record: Annotated[
        bool, typer.Option("--record/--no-record", help="Add the answer to a title file's log.")
    ] = True,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 unless every answer is grounded and on topic.")
    ] = False,
    standard: Standard = None,
    by: By = None,
    json: Json = False,
) -> None:
    """Answer a question from the sources, or check an answer, and say how well it is grounded."""
    from titlechain.cli.ask_batch import Sitting, questions_in
    from titlechain.workbench.answers.asking import Means
    from titlechain.workbench.answers.proving import check_target
    from titlechain.workbench.answers.reranking import Reranker
    from titlechain.workbench.readers import model_for
    from titlechain.workbench.standards import load_standard
    from titlechain.workbench.titles.title import examiner

    with errors_reported(), ocr_progress() as progress:
        if batch and (answer is not None or proof):
            cause = "--answer and --proof are for one question"
            raise TitlechainError("--batch", cause, "Put each answer in its line of the file.")
        if not batch and (question is None or not paths):
            raise TitlechainError("ask", "it takes a question and at least one path", _USAGE)
        if proof:
            check_target(proof)
        means = Means(
            complain,
            examiner(by) if record else None,
            model_for(reader, complain),
            Reranker(reranker) if reranker else None,
            load_standard(standard) if standard else None,
            progress,
        )
        with Sitting(means, json) as sitting:
            if batch:
                defaults = [*([Path(question)] if question else []), *(paths or [])]
                for line in questions_in(batch, defaults):
                    sitting.answer_line(line)
            else:
                sitting.answer(question or "", paths or [], answer, proof)
    if means.model:
        means.model.report_usage()
    raise typer.Exit(EXIT_UNUSABLE if sitting.failed else EXIT_BROKEN * (check and sitting.doubted))
