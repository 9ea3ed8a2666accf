"""How often the verifier is right, and how well its probabilities are calibrated."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from evals.clauses.examples import Example
from evals.clauses.variants import LABELS
from titlechain.clauses.verifier.scoring import Model, Verdict, judgement_of

_BINS = 10
_THE_FOUR = ("swapped", "negated", "recounted", "descoped")


def verifier_report(examples: Sequence[Example], model: Model, misses: bool) -> Iterator[str]:
    answers, passed = [], defaultdict(list)
    for example in examples:
        judgement = judgement_of(example.faults, model)
        asked = zip(astuple(judgement.scores), LABELS[example.kind], strict=True)
        answers += [(score, label) for score, label in asked if label is not None]
        passed[example.kind].append(passes := judgement.verdict is Verdict.PASS)
        if misses and passes != example.kind.startswith("true"):
            seen = {name: round(size, 2) for name, size in (example.faults or {}).items() if size}
            triple = " | ".join(example.claim.parts)
            yield f"{example.kind}: {example.text}\n    {triple}\n    {seen}"
    passed["all true"] = passed["true"] + passed["true_restated"]
    passed["swapped, negated, recounted or descoped"] = [p for k in _THE_FOUR for p in passed[k]]
    for kind, passes in passed.items():
        if passes:
            yield f"passed, {kind}: {sum(passes)}/{len(passes)} ({sum(passes) / len(passes):.1%})"
    accuracy = sum((score >= 0.5) == label for score, label in answers) / len(answers)
    error = calibration_error(answers)
    yield f"{len(answers)} questions: accuracy {accuracy:.1%}, calibration error {error:.3f}"


def calibration_error(answers: Sequence[tuple[float, bool]]) -> float:
    """The gap between probability and outcome, averaged over ten bins of equal width."""
    gaps = defaultdict(float)
    for score, label in answers:
        gaps[min(int(score * _BINS), _BINS - 1)] += score - label
    return sum(map(abs, gaps.values())) / len(answers)
