"""Triples and the checklist, as the terminal shows them."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten

from titlechain.clauses.results import FileClauses, Triple, summary_of
from titlechain.clauses.verifier.scoring import Scores, Verdict
from titlechain.cli.screen import Screen

_STYLES = {Verdict.PASS: "green", Verdict.FLAG: "bold yellow", Verdict.FAIL: "bold red"}


def print_cards(result: FileClauses, every_row: bool) -> None:
    screen = Screen()
    screen.line((result.file, "bold"), wrap=False)
    for section, triples in groupby(result.triples, key=lambda triple: triple.section):
        if section:
            screen.heading(section)
        for triple in triples:
            _print_card(screen, triple)
    screen.table(
        "Checklist" if every_row else "Not covered by any triple",
        ("Line", "Predicate", "Lemma", "Subject", "Triple", "Why not"),
        (
            (
                str(row.evidence[0].line),
                row.predicate,
                row.lemma,
                row.subject or "",
                row.triple or "",
                "; ".join(filter(None, (row.why, row.note and f"the model says: {row.note}"))),
            )
            for row in result.checklist
            if every_row or not row.covered
        ),
        unbroken=("Line", "Predicate", "Lemma", "Subject", "Triple"),
    )
    screen.table(
        "Sentences in no triple",
        ("Line", "Text"),
        (
            (str(spans[0].line), shorten(" ".join(span.quote for span in spans), 200))
            for spans in result.passed_over
        ),
    )
    screen.table(
        "Tokens",
        ("Sentence", "Token", "Part of speech", "Tag", "Dependency", "Head"),
        (
            (str(one.sentence), one.token, one.part_of_speech, one.tag, one.dependency, one.head)
            for one in result.tokens or ()
        ),
    )
    screen.line()
    for hold in result.holds:
        screen.line(("HOLD", "bold yellow"), f"  {hold.why} {hold.next_step}")
    screen.line(summary_of(result))
    screen.line()


def print_judgement(
    screen: Screen, verdict: Verdict, scores: Scores, reasons: Sequence[str]
) -> None:
    figures = (
        f"direction {scores.direction_correct:.2f}, claim {scores.claim_supported:.2f}, "
        f"scope {scores.scope_preserved:.2f}"
    )
    why = f": {'; '.join(reasons)}" if reasons else ""
    screen.line((verdict, _STYLES[verdict]), (f" ({figures})", "dim"), why, indent=4)


def _print_card(screen: Screen, triple: Triple) -> None:
    by = ", proposed by the model" if triple.proposed_by == "model" else ""
    place = f"  line {triple.evidence['predicate'][0].line}{by}"
    screen.line()
    screen.line((f"{triple.id} {triple.effect}", "bold"), (place, "dim"))
    target = f" → {triple.target}" if triple.target else ""
    subject = triple.subject or "(no subject)"
    screen.line(f"{subject} → ", (triple.predicate, "cyan"), target, indent=4)
    for kind, text in zip(triple.qualifier_kinds, triple.qualifiers, strict=True):
        screen.line((f"{kind}: ", "dim"), text, indent=4)
    print_judgement(screen, triple.verdict, triple.scores, triple.reasons)
