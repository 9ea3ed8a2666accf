"""A document's checklist and triples, in the form that the command prints."""

from collections import Counter

from msgspec import Struct

from titlechain.clauses.checklist import Row, RowKind
from titlechain.clauses.coverage import Cover, Covering
from titlechain.clauses.effects import Effect, effect_of
from titlechain.clauses.force import Force, force_of, is_negated
from titlechain.clauses.model import Clause, QualifierKind
from titlechain.clauses.quantities import Quantity, quantities_of
from titlechain.clauses.verifier.claim import claim_of
from titlechain.clauses.verifier.scoring import Judgement, Scores, Verdict
from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Span

Spans = tuple[Span, ...]


class Triple(Struct, frozen=True, kw_only=True):
    id: str
    section: str | None
    subject: str
    predicate: str
    target: str
    qualifiers: list[str]
    qualifier_kinds: list[QualifierKind]
    effect: Effect
    modality: Force
    negated: bool
    quantities: list[Quantity]
    proposed_by: str
    scores: Scores
    verdict: Verdict
    reasons: tuple[str, ...]
    evidence: dict[str, Spans]


class ChecklistRow(Struct, frozen=True, kw_only=True):
    predicate: str
    lemma: str
    subject: str | None
    covered: bool
    kind: RowKind
    covered_as: Cover | None
    triple: str | None
    why: str | None
    note: str | None
    sentence: str
    evidence: Spans


class TokenRow(Struct, frozen=True):
    sentence: int
    token: str
    part_of_speech: str
    tag: str
    dependency: str
    head: str


class FileClauses(Struct, kw_only=True, omit_defaults=True):
    file: str
    checklist: list[ChecklistRow]
    triples: list[Triple]
    passed_over: list[Spans]
    holds: list[Hold]
    tokens: list[TokenRow] | None = None


def triple_of(
    clause: Clause, id: str, section: str | None, proposed_by: str, judgement: Judgement
) -> Triple:
    core = claim_of(clause).parts[:3]
    parts = {
        "subject": clause.part(clause.subject),
        "predicate": clause.part(*clause.predicate),
        "target": clause.part(clause.target),
        "qualifiers": clause.part(*(one.region for one in clause.qualifiers)),
    }
    return Triple(
        id=id,
        section=section,
        subject=parts["subject"].printed,
        predicate=parts["predicate"].printed,
        target=parts["target"].printed,
        qualifiers=[clause.part(one.region).printed for one in clause.qualifiers],
        qualifier_kinds=[one.kind for one in clause.qualifiers],
        effect=effect_of(clause),
        modality=force_of(*core),
        negated=is_negated(*core),
        quantities=quantities_of(clause),
        proposed_by=proposed_by,
        scores=judgement.scores,
        verdict=judgement.verdict,
        reasons=judgement.reasons,
        evidence={name: words.spans for name, words in parts.items() if words},
    )


def checklist_row(
    row: Row, covering: Covering, triples: list[Triple], note: str | None
) -> ChecklistRow:
    triple = None if covering.clause is None else triples[covering.clause]
    by_phrase = triple.subject if triple and row.kind is RowKind.DEED_PHRASE else None
    return ChecklistRow(
        predicate=row.predicate.printed,
        lemma=row.lemma,
        subject=row.subject.printed or by_phrase or None,
        covered=covering.how is not None,
        kind=row.kind,
        covered_as=covering.how,
        triple=triple.id if triple else None,
        why=covering.why,
        note=None if covering.how else note,
        sentence=row.sentence.printed,
        evidence=row.predicate.spans,
    )


def summary_of(result: FileClauses) -> str:
    verdicts = Counter(triple.verdict for triple in result.triples)
    covered = sum(row.covered for row in result.checklist)
    return (
        f"Triples: {', '.join(f'{verdicts[verdict]} {verdict}' for verdict in Verdict)}. "
        f"Checklist: {covered} of {len(result.checklist)} rows covered. "
        f"Sentences in no triple: {len(result.passed_over)}."
    )
