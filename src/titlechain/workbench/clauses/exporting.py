"""Triples that passed, each with its section's text, as rows to train on or to verify again."""

from collections.abc import Iterator

import msgspec

from titlechain.clauses.verifier.scoring import Verdict
from titlechain.workbench.clauses.reading import Clauses

_FIELDS = ("section", "subject", "predicate", "target", "qualifiers", "qualifier_kinds")


def training_rows(clauses: Clauses) -> Iterator[bytes]:
    for account, triples in clauses.sections:
        text = account.reading.printed
        for triple in triples:
            if triple.verdict is Verdict.PASS:
                row = {name: getattr(triple, name) for name in (*_FIELDS, "proposed_by", "scores")}
                yield msgspec.json.encode({"file": clauses.result.file, "source_text": text} | row)
