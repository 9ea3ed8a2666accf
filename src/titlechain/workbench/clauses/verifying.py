"""Judging triples that were written elsewhere, one to a line of JSON."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from titlechain.clauses.reading import LONGEST_SENTENCE, read_sections
from titlechain.clauses.tokens import Parser
from titlechain.clauses.verifier.claim import Claim
from titlechain.clauses.verifier.evidence import Evidence
from titlechain.clauses.verifier.scoring import Scores, Verdict, judge
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.decoding import decode, split_lines
from titlechain.intake.files import read_file
from titlechain.reading.text_blocks import blocks_of

MOST_SOURCE_WORDS, MOST_CLAIM_WORDS = 8192, 2048
_LONGEST_WORD = 12  # characters on average, so that text with no spaces is bounded too
_FORM = "Give one JSON object a line, with source_text, subject, predicate, target and qualifiers."

_Qualifier = str | int | float | list[str] | None


class _Line(Struct):
    source_text: str
    subject: str
    predicate: str
    target: str | None = None
    qualifiers: str | list[str | dict[str, _Qualifier]] | dict[str, _Qualifier] | None = None
    id: str | int | None = None


class Verified(Struct, frozen=True, omit_defaults=True):
    """A line that was refused has an `error`, and neither scores nor a verdict."""

    line: int
    scores: Scores | None
    verdict: Verdict | None
    reasons: tuple[str, ...]
    triple: str | None = None
    id: str | int | None = None
    error: str | None = None


class _RefusedError(Exception):
    """The cause, then the next step."""


def verify_file(path: Path, parse: Parser) -> Iterator[Verified]:
    lines = split_lines(decode(read_file(path)) or "")
    if not any(line.strip() for line in lines):
        raise TitlechainError(str(path), "the file has no lines of text", _FORM)
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _verified(number, line, parse)
            except _RefusedError as refusal:
                cause, next_step = refusal.args
                error = TitlechainError(str(path), cause, next_step, f"line {number}")
                yield Verified(number, None, None, (), error=str(error))


def _verified(number: int, line: str, parse: Parser) -> Verified:
    try:
        given = msgspec.json.decode(line, type=_Line)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _RefusedError(f"it could not be read ({error})", _FORM) from None
    claim = Claim(given.subject, given.predicate, given.target or "", _qualifiers(given))
    _refuse_if_over(given.source_text, MOST_SOURCE_WORDS, "source_text", "Give one section.")
    _refuse_if_over(" ".join(claim.parts), MOST_CLAIM_WORDS, "the triple", "Divide it.")
    if not given.source_text.strip() or not given.predicate.strip():
        raise _RefusedError("source_text or predicate is empty", _FORM)
    judgement = judge(claim, evidence_in(given.source_text, parse))
    triple = " → ".join(filter(None, claim.parts[:3]))
    return Verified(
        number, judgement.scores, judgement.verdict, judgement.reasons, triple, given.id
    )


@lru_cache(maxsize=64)
def evidence_in(text: str, parse: Parser) -> Evidence:
    readings = read_sections(blocks_of(Source("source_text", split_lines(text))), parse)
    if any(reading.too_long for reading in readings):
        cause = f"source_text has a sentence of over {LONGEST_SENTENCE:,} characters"
        raise _RefusedError(f"{cause}, and nothing is cut to fit", "Divide the sentence.")
    return Evidence(readings, parse)


def _refuse_if_over(text: str, most: int, name: str, next_step: str) -> None:
    if len(text) > most * _LONGEST_WORD or len(text.split()) > most:
        cause = f"{name} is over {most:,} words or {most * _LONGEST_WORD:,} characters"
        raise _RefusedError(f"{cause}, and nothing is cut to fit", next_step)


def _qualifiers(given: _Line) -> tuple[str, ...]:
    listed = given.qualifiers if isinstance(given.qualifiers, list) else [given.qualifiers or ""]
    return tuple(text for one in listed for text in _texts(one) if text.strip())


def _texts(qualifier: str | dict[str, _Qualifier]) -> Iterator[str]:
    """From "if asked", {"kind": "condition", "text": "if asked"} or {"condition": ...}."""
    if isinstance(qualifier, str):
        yield from qualifier.split("; ")
        return
    for name, value in qualifier.items():
        if name not in ("kind", "type", "role") and value is not None:
            label = "" if name in ("text", "value", "quote") else f"{name}: "
            yield from (f"{label}{one}" for one in (value if isinstance(value, list) else [value]))
