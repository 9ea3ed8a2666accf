"""A logistic regression for each question, with no negative weight, then its temperature."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from evals.clauses.examples import Example
from evals.clauses.variants import LABELS
from titlechain.clauses.verifier.scoring import Question, Scores

# Variants made by rule are many and easy. Those that a model wrote are like a user's.
_WEIGHT_OF_WRITTEN = 6.0
_PENALTY = 0.5
# Each of these changes the meaning alone, but is too rare alone for the examples to show that.
_DECISIVE = (
    *("negation_dropped", "number_added", "bound_added", "bound_dropped", "target_exchanged"),
    *("link_moved", "limit_lost", "limiting_cue_lost", "alternative_lost", "number_moved"),
    *("subject_holds_a_clause", "subject_is_no_noun", "target_holds_a_grant"),
    *("target_cut_short", "telling_word_left_out"),
    *("bound_left_out", "exception_added", "joiner_changed", "relation_changed"),
)


def fitted(training: Sequence[Example], reserved: Sequence[Example]) -> dict[str, Question]:
    names = list(next(one.faults for one in training if one.faults))
    return {
        question: _question(
            {name: name in _DECISIVE and question == "claim_supported" for name in names},
            _matrix(training, names, n),
            _matrix(reserved, names, n),
        )
        for n, question in enumerate(Scores.__struct_fields__)
    }


def _matrix(examples: Sequence[Example], names: list[str], question: int) -> tuple:
    used = [one for one in examples if one.faults and LABELS[one.kind][question] is not None]
    faults = np.array([[one.faults[name] for name in names] for one in used])
    labels = np.array([float(LABELS[one.kind][question]) for one in used])
    return faults, labels, np.array([_WEIGHT_OF_WRITTEN if one.written else 1.0 for one in used])


def _loss(odds: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> float:
    return float(weights @ (np.logaddexp(0, odds) - labels * odds))


def _question(decisive: dict[str, bool], training: tuple, reserved: tuple) -> Question:
    """A decisive fault's weight is the bias and more, so that alone it leaves under even odds."""
    faults, labels, weights = training
    tied = np.array(list(decisive.values()))
    base = 1 - faults @ tied

    def objective(fit: np.ndarray) -> tuple[float, np.ndarray]:
        odds = fit[0] * base - faults @ fit[1:]
        error = weights * (expit(odds) - labels)
        slope = np.concatenate(([error @ base], 2 * _PENALTY * fit[1:] - faults.T @ error))
        return _loss(odds, labels, weights) + _PENALTY * fit[1:] @ fit[1:], slope

    bounds = [(None, None), *((0.5 * one, None) for one in tied)]
    fit = minimize(objective, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    fit[1:] += fit[0] * tied
    odds = fit[0] - reserved[0] @ fit[1:]
    temperature = minimize_scalar(lambda t: _loss(odds / t, *reserved[1:]), bounds=(0.25, 4)).x
    kept = {
        name: round(float(w), 3) for name, w in zip(decisive, fit[1:], strict=True) if w >= 0.01
    }
    return Question(round(float(fit[0]), 3), round(float(temperature), 3), kept)
