"""One run of `titlechain clauses`: errors that do not stop the rest, and the exit code."""

from collections import Counter
from pathlib import Path

import msgspec

from titlechain.clauses.verifier.scoring import Verdict
from titlechain.cli.clause_cards import print_cards, print_judgement
from titlechain.cli.progress import ocr_progress
from titlechain.cli.run import EXIT_UNUSABLE, complain
from titlechain.cli.screen import Screen
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.parsing import load_parser
from titlechain.workbench.clauses.exporting import training_rows
from titlechain.workbench.clauses.reading import clauses_of_files, token_table
from titlechain.workbench.clauses.verifying import verify_file
from titlechain.workbench.examining import files_to_examine
from titlechain.workbench.readers import model_for
from titlechain.workbench.saving import check_output_path, write_whole


def print_clauses(
    paths: list[Path], json: bool, checklist: bool, tokens: bool, export: Path | None, reader: str
) -> int:
    files = files_to_examine(paths)
    if export:
        check_output_path(export, (".jsonl",), files)
    code, rows = 0, list[bytes]()
    model, parse = model_for(reader, complain), load_parser(complain)
    with ocr_progress() as progress:
        for clauses in clauses_of_files(files, parse, progress, model):
            if isinstance(clauses, TitlechainError):
                complain(f"error: {clauses}")
                code = EXIT_UNUSABLE
                continue
            rows += training_rows(clauses) if export else ()
            if tokens:
                clauses.result.tokens = token_table(clauses, parse)
            if json:
                print(msgspec.json.encode(clauses.result).decode())
            else:
                print_cards(clauses.result, checklist)
    if export and (rows or not code):
        write_whole(export, b"".join(row + b"\n" for row in rows))
        complain(f"Wrote {export}: {len(rows)} passed.")
    if model:
        model.report_usage()
    return code


def print_verified(path: Path, json: bool) -> int:
    screen, verdicts = Screen(), Counter[Verdict | None]()
    for verified in verify_file(path, load_parser(complain)):
        verdicts[verified.verdict] += 1
        if verified.error:
            complain(f"error: {verified.error}")
        if json:
            print(msgspec.json.encode(verified).decode())
        elif verified.scores and verified.verdict:
            label = f"line {verified.line}"
            screen.line((label, "bold"), "  ", verified.triple or "")
            print_judgement(screen, verified.verdict, verified.scores, verified.reasons)
    if not json:
        tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)
        screen.line(f"\n{tally}, {verdicts[None]} refused.")
    return EXIT_UNUSABLE if verdicts[None] else 0
