"""One section's triples, each judged, and its checklist with what covers each row."""

from collections.abc import Iterable
from typing import NamedTuple

from titlechain.clauses.attaching import with_history
from titlechain.clauses.checklist import Row, rows_of
from titlechain.clauses.coverage import Coverage, Covering
from titlechain.clauses.model import Clause
from titlechain.clauses.places import Places
from titlechain.clauses.reading import SectionReading
from titlechain.clauses.tokens import Parser
from titlechain.clauses.verifier.claim import claim_of
from titlechain.clauses.verifier.evidence import Evidence
from titlechain.clauses.verifier.scoring import Judgement, Verdict, judge
from titlechain.evidence.passage import Passage


class Judged(NamedTuple):
    clause: Clause
    proposed_by: str
    judgement: Judgement


class Account:
    """`notes` are a model's reasons why a row needs no triple. They cover nothing."""

    def __init__(self, reading: SectionReading, parse: Parser) -> None:
        self.reading = reading
        self.rows = [row for sentence in reading.sentences for row in rows_of(sentence, parse)]
        self.notes: dict[int, str] = {}
        self._evidence = Evidence([reading], parse)
        self.triples = [self._judged(clause, "rules") for clause in reading.asserted]

    def add_new(self, clauses: Iterable[Clause], proposed_by: str) -> None:
        """A triple is not new if one that stands has the same verb, subject and target."""
        known = {_ends(clause) for clause in self.standing()}
        for clause in clauses:
            if _ends(clause) not in known:
                known.add(_ends(clause))
                dated = with_history(clause, self.reading.section.history)
                self.triples.append(self._judged(dated, proposed_by))

    def standing(self) -> list[Clause]:
        return [one.clause for one in self.triples if one.judgement.verdict is not Verdict.FAIL]

    def passed_over(self) -> list[Passage]:
        """Sentences of which no triple has a word."""
        used = Places[bool]()
        for clause, _, _ in self.triples:
            regions = (*clause.predicate, clause.target, *(one.region for one in clause.qualifiers))
            used.add(clause.part(clause.subject, *regions), True)
        return [sentence for sentence in self.reading.sentences if not used.at(sentence)]

    def coverings(self) -> list[tuple[Row, Covering]]:
        """A triple that failed covers nothing."""
        coverage = Coverage(
            (number, one.clause)
            for number, one in enumerate(self.triples)
            if one.judgement.verdict is not Verdict.FAIL
        )
        return [(row, coverage.of(row)) for row in self.rows]

    def _judged(self, clause: Clause, proposed_by: str) -> Judged:
        return Judged(clause, proposed_by, judge(claim_of(clause), self._evidence))


def _ends(clause: Clause) -> object:
    """Where each part ends in the source, which an article more or less does not move."""
    parts = (clause.subject, clause.predicate[-1], clause.target)
    last = (span for region in parts for span in clause.part(region).spans[-1:])
    return tuple((span.line, span.cell, span.start + len(span.quote)) for span in last)
