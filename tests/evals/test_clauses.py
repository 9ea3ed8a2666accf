import pytest

from evals.clauses import matching
from evals.clauses.verdicts import calibration_error
from titlechain.clauses.verifier.claim import Claim

GOLD = Claim("Tenant", "shall pay", "the rent", ("unless the roof leaks",))


@pytest.mark.parametrize(
    ("found", "surface", "whole"),
    [
        (Claim("The Tenant", "must pay", "rent unless the roof leaks"), True, True),
        (Claim("Tenant", "shall pay", "the rent"), True, False),
        (Claim("Tenant", "may pay", "the rent", GOLD.qualifiers), True, False),
        (Claim("the rent", "shall pay", "Tenant", GOLD.qualifiers), False, False),
    ],
)
def test_a_whole_match_needs_the_modality_and_every_qualifier(found, surface, whole):
    assert (matching.on_the_surface(GOLD, found), matching.whole(GOLD, found)) == (surface, whole)


def test_carb_pairs_each_extraction_once_for_precision():
    gold = [("paid", "Ann", "the rent")]
    assert matching.carb_scores(gold, [("paid", "Ann", "rent")] * 2) == (1.0, 0.75)


def test_calibration_error_is_the_gap_between_probability_and_outcome():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    assert calibration_error([(0.75, False)]) == 0.75
