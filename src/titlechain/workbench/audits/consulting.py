"""Putting a document to a model, and then each of its candidates to a fresh reading."""

from collections.abc import Iterable, Sequence

from titlechain.audit import proposals
from titlechain.audit.auditing import SecondPass
from titlechain.audit.cards import united
from titlechain.audit.claims import Candidate
from titlechain.audit.registry import Registry
from titlechain.audit.report import Dropped
from titlechain.llm.wire import Question, Said
from titlechain.workbench.models.model import Model


class Consultation:
    def __init__(self, model: Model) -> None:
        self._model = model

    def read(self, registry: Registry, by_rules: Sequence[Candidate]) -> SecondPass:
        read = proposals.DirectedRead(registry)
        result = SecondPass([], [], [])
        candidates: list[Candidate] = []
        replies = self._ask(
            Question(proposals.READING, part, proposals.READING_SCHEMA) for part in read.portions()
        )
        for number, said in enumerate(replies, 1):
            if not isinstance((said.content or {}).get("conflicts"), list):
                fault = said.fault or "the reply has no list of conflicts"
                self._failed(result, f"part {number} of {len(replies)}", fault)
            for one in read.proposed(said.content or {}):
                if isinstance(one, Dropped):
                    result.dropped.append(one)
                else:
                    candidates.append(one)
        fresh = [one for one in united([*by_rules, *candidates]) if one.found_by == "model"]
        again = (
            Question(
                proposals.SECOND_READING, proposals.second_reading(one), proposals.SECOND_SCHEMA
            )
            for one in fresh
        )
        for candidate, said in zip(fresh, self._ask(again), strict=True):
            verdict = said.content or {}
            if verdict.get("same_thing") is True and verdict.get("contradict") is True:
                result.confirmed.append(candidate)
                continue
            result.dropped.append(
                Dropped(candidate.subject, "model", "a second reading did not confirm it")
            )
            if said.fault:
                self._failed(result, f'the sides of "{candidate.subject}" again', said.fault)
        return result

    def _ask(self, questions: Iterable[Question]) -> list[Said]:
        asked = [self._model.client.ask(question) for question in questions]
        answers = [future.result() for future in asked]
        self._model.answers += answers
        return [answer.said for answer in answers]

    def _failed(self, result: SecondPass, what: str, fault: str) -> None:
        result.not_checked.append(f"The model did not read {what}: {fault}.")
        self._model.tell(f"warning: {result.not_checked[-1]}")
