"""The trained model: a logistic regression for each question, and the bands of its verdict."""

import math
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from titlechain.clauses.verifier.claim import Claim
from titlechain.clauses.verifier.evidence import Evidence
from titlechain.vocabulary import spellings

PASSES_AT, FLAGGED_AT = 0.65, 0.50
_TELLING = 1.0  # how far a fault must lower the log-odds to be given as a reason


class Verdict(StrEnum):
    PASS = "pass"
    FLAG = "flag"
    FAIL = "fail"


class Scores(Struct, frozen=True):
    direction_correct: float
    claim_supported: float
    scope_preserved: float


class Judgement(Struct, frozen=True):
    scores: Scores
    verdict: Verdict
    reasons: tuple[str, ...] = ()


class Question(Struct, frozen=True):
    """No weight is negative, so a fault can only lower the probability."""

    bias: float
    temperature: float
    weights: dict[str, float]

    def probability(self, faults: Mapping[str, float]) -> float:
        odds = self.bias - sum(weight * faults[name] for name, weight in self.weights.items())
        return 0.5 + 0.5 * math.tanh(odds / self.temperature / 2)


Model = Mapping[str, Question]


@cache
def shipped_model() -> Model:
    weights = files(__package__).joinpath("weights.json").read_bytes()
    return msgspec.json.decode(weights, type=dict[str, Question])


def judge(claim: Claim, evidence: Evidence) -> Judgement:
    alignment = evidence.alignment(claim)
    return judgement_of(evidence.faults(alignment) if alignment else None, shipped_model())


def judgement_of(faults: Mapping[str, float] | None, model: Model) -> Judgement:
    if faults is None:
        return Judgement(Scores(0.0, 0.0, 0.0), Verdict.FAIL, ("no clause has the triple's words",))
    scores = {name: round(question.probability(faults), 4) for name, question in model.items()}
    lowest = min(scores, key=scores.__getitem__)
    if scores[lowest] >= PASSES_AT:
        return Judgement(Scores(**scores), Verdict.PASS)
    verdict = Verdict.FLAG if scores[lowest] >= FLAGGED_AT else Verdict.FAIL
    costs = sorted((-w * faults[name], name) for name, w in model[lowest].weights.items())
    telling = [name for cost, name in costs if -cost >= _TELLING] or [costs[0][1]]
    reasons = dict.fromkeys(spellings("clauses", "reasons")[name] for name in telling)
    return Judgement(Scores(**scores), verdict, tuple(reasons))
