"""Labelled triples, as the faults that the verifier sees in each."""

import hashlib
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from evals.clauses.variants import variants
from titlechain.clauses.model import Standing
from titlechain.clauses.reading import read_sections
from titlechain.clauses.tokens import Parser
from titlechain.clauses.verifier.claim import Claim, claim_of
from titlechain.clauses.verifier.evidence import Evidence
from titlechain.intake.opening import source_from_text
from titlechain.reading.text_blocks import blocks_of

_MOST_OF_A_SECTION = 8


class Example(NamedTuple):
    group: str  # a regulation's part, or one invented passage
    kind: str
    claim: Claim
    faults: dict[str, float] | None
    written: bool  # by a model, and not by rule
    text: str


def rows_in(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]


def claim_from(row: dict) -> Claim:
    return Claim(row["subject"], row["predicate"], row["target"], tuple(row["qualifiers"]))


def split_of(group: str) -> str:
    draw = hashlib.sha256(group.encode()).digest()[0] % 10
    return "held out" if draw < 2 else "reserved" if draw < 4 else "training"


def of_regulations(path: Path, parse: Parser) -> Iterator[Example]:
    """The extractor's own triples are taken for true, so a few labels are wrong."""
    rng = random.Random(0)
    for row in rows_in(path):
        readings = _readings(row["text"], parse)
        claims = [claim_of(one) for reading in readings for one in reading.asserted]
        claims = [one for one in claims if one.subject and len(" ".join(one.parts)) < 600]
        evidence, group = Evidence(readings, parse), f"{row['title']} CFR {row['part']}"
        supposed = [c for one in readings for c in one.clauses if c.standing is Standing.SUPPOSED]
        for one in map(claim_of, supposed[:2]):
            yield Example(group, "supposed", one, _faults(one, evidence), False, row["text"])
        for claim in rng.sample(claims, min(len(claims), _MOST_OF_A_SECTION)):
            for kind, one in (("true", claim), *variants(claim, claims, rng)):
                if kind == "true" or one not in claims:
                    yield Example(group, kind, one, _faults(one, evidence), False, row["text"])


def of_passages(path: Path, parse: Parser, by_rule_too: bool = True) -> Iterator[Example]:
    rng, rows = random.Random(0), rows_in(path)
    everyone = [claim_from(one) for row in rows for one in row["triples"]]
    for row in rows:
        evidence = Evidence(_readings(row["text"], parse), parse)
        true = [claim_from(one) for one in row["triples"]]
        written = [("true", one) for one in true]
        written += [(one["kind"], claim_from(one)) for one in row["variants"]]
        made = [one for claim in true for one in variants(claim, everyone, rng)]
        for by_a_model, labelled in ((True, written), (False, made if by_rule_too else [])):
            for kind, one in labelled:
                yield Example(row["id"], kind, one, _faults(one, evidence), by_a_model, row["text"])


def _readings(text: str, parse: Parser) -> list:
    return read_sections(blocks_of(source_from_text(text, "text")), parse)


def _faults(claim: Claim, evidence: Evidence) -> dict[str, float] | None:
    alignment = evidence.alignment(claim)
    return evidence.faults(alignment) if alignment else None
