"""One question: answered from the ledger, by passages or by a model, or its answer checked."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from titlechain.answers.checking.claims import Asserted, assent_in, claims_in
from titlechain.answers.checking.labelling import Labeller
from titlechain.answers.checking.statements import meaning
from titlechain.answers.checking.topic import leaves_the_topic
from titlechain.answers.citing import Citations, written_out
from titlechain.answers.ledger.consulting import Consulted
from titlechain.answers.model import Answer, Claim, Evidence, label_of
from titlechain.answers.ranking import Quotation, Search, Wanted, answers_it, best_quotations

Rerank = Callable[[str, Sequence[str]], Sequence[float]]

QUOTATIONS = 5
_RERANKED = 20
_SHOWN_TO_A_MODEL = 10


class Inquiry:
    def __init__(
        self, question: str, search: Search, ledger: Consulted, rerank: Rerank | None = None
    ) -> None:
        self.question, self._search, self._ledger, self._rerank = question, search, ledger, rerank

    @cached_property
    def _wanted(self) -> Wanted:
        return Wanted(self.question, self._search)

    @cached_property
    def _found(self) -> list[Quotation]:
        return best_quotations(self._wanted, _RERANKED)

    @cached_property
    def _best(self) -> list[Evidence]:
        found = self._found
        if self._rerank and found:
            scores = self._rerank(self.question, [one.evidence.reading for one in found])
            found = [found[n] for n in sorted(range(len(found)), key=lambda n: -scores[n])]
        sums = self._ledger.sums
        others = (one.evidence for one in found)
        return [*sums, *(one for one in others if one.spans not in (s.spans for s in sums))]

    def composed(self) -> Answer:
        """With no model. A reranker orders the passages, but has no say in whether any answers."""
        if self._ledger.claims:
            return self._answer("ledger", self._ledger.claims, self._ledger.evidence)
        if not self._a_passage_answers():
            return self._nothing("passages")
        evidence = Citations(self._best[:QUOTATIONS]).evidence
        why = "it is quoted word for word"
        claim = Claim(text=evidence[0].quote, cites=("S1",), label="grounded", why=why)
        return self._answer("passages", [claim], evidence)

    def _a_passage_answers(self) -> bool:
        ledger, found = self._ledger, self._found[:QUOTATIONS]
        if ledger.sums:
            return True
        if ledger.stranger or not answers_it(self._wanted, found):
            return False
        # A deed of nearby land does not say who owns the land asked about.
        return not ledger.elsewhere or any(
            meaning(word) == meaning("own") for word in found[0].evidence.quote.split()
        )

    def offered(self) -> Citations:
        """The passages that a model sees, under the labels that `composed` gives them."""
        citations = Citations(self._ledger.evidence)
        citations.labels(self._best[: max(_SHOWN_TO_A_MODEL - len(citations.by_label), 3)])
        return citations

    def proposed(self, asserted: Sequence[Asserted]) -> Answer:
        return self._checked("model", asserted) if asserted else self._nothing("model")

    def given(self, text: str) -> Answer:
        return self._checked("given", claims_in(text), text)

    def _checked(
        self, basis: Literal["model", "given"], asserted: Sequence[Asserted], text: str = ""
    ) -> Answer:
        citations = self.offered()
        labeller = Labeller(self.question, citations, self._search, self._ledger.claims)
        claims = labeller.claims(asserted)
        cited = dict.fromkeys(label for claim in claims for label in claim.cites)
        notes = list(self._ledger.cautions)
        if assent := assent_in(text):
            notes.append(f'The opening "{assent}" was not checked, only the claims after it.')
        return Answer(
            question=self.question,
            answer=text or written_out(claims),
            label=label_of(claim.label for claim in claims),
            claims=tuple(claims),
            evidence=tuple(citations.by_label[label] for label in cited),
            basis=basis,
            off_topic=leaves_the_topic(self._wanted, claims, self._ledger.evidence),
            notes=tuple(notes),
        )

    def _answer(
        self,
        basis: Literal["ledger", "passages"],
        claims: Sequence[Claim],
        evidence: tuple[Evidence, ...],
    ) -> Answer:
        return Answer(
            question=self.question,
            answer=written_out(claims),
            label=label_of(claim.label for claim in claims),
            claims=tuple(claims),
            evidence=evidence,
            notes=self._ledger.cautions if basis == "passages" else (),
            basis=basis,
        )

    def _nothing(self, basis: Literal["model", "passages"]) -> Answer:
        stranger = self._ledger.stranger
        return Answer(
            question=self.question,
            answer="",
            label="no_answer",
            basis=basis,
            notes=(f'No source names "{stranger}".',) if stranger else self._ledger.cautions[:1],
            nearest=Citations(self._best[:3]).evidence,
        )
