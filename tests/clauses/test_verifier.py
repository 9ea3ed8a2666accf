import pytest
from clauses.texts import judged

LEASE = (
    "Lessee shall pay Lessor one-eighth of the proceeds within thirty (30) days, "
    "if the well is not shut in."
)
CRATES = "No more than two goats, ewes, or alpacas shall be carried in a single crate."
WHEN = "within thirty (30) days | if the well is not shut in"


@pytest.mark.parametrize(
    "triple",
    [
        f"Lessee | shall pay | one-eighth of the proceeds | to Lessor | {WHEN}",
        "Lessee | must pay | Lessor 12.5% of proceeds within 30 days if the well is not shut in",
        f"one-eighth of the proceeds | shall be paid by | Lessee | to Lessor | {WHEN}",
    ],
)
def test_a_true_triple_passes_however_it_is_divided(triple):
    assert judged(LEASE, triple).verdict == "pass"


@pytest.mark.parametrize(
    ("old", "new", "question", "reason"),
    [
        ("Lessee | shall pay | Lessor", "Lessor | shall pay | Lessee", "direction_correct", "role"),
        ("shall", "shall not", "claim_supported", "negation"),
        ("is not shut", "is shut", "claim_supported", "negation"),
        ("shall", "may", "claim_supported", "modality"),
        ("one-eighth", "one-sixth", "claim_supported", "number"),
        (" | if the well is not shut in", "", "scope_preserved", "condition"),
        ("within thirty (30) days | ", "", "scope_preserved", "left out"),
    ],
)
def test_a_corrupted_triple_fails_the_right_question(old, new, question, reason):
    true = f"Lessee | shall pay | Lessor one-eighth of the proceeds | {WHEN}"
    judgement = judged(LEASE, true.replace(old, new))
    assert judgement.verdict == "fail"
    assert getattr(judgement.scores, question) < 0.5
    assert reason in "; ".join(judgement.reasons)


def test_a_dropped_limit_keeps_its_direction_and_fails_the_other_two():
    rest = "| shall be carried in | a single crate"
    assert judged(CRATES, f"No more than two goats, ewes, or alpacas {rest}").verdict == "pass"
    scores = judged(CRATES, f"goats, ewes, or alpacas {rest}").scores
    assert scores.direction_correct > 0.65
    assert max(scores.claim_supported, scores.scope_preserved) < 0.5


@pytest.mark.parametrize(
    "triple",
    [
        "the well | is not shut in | ",
        "The sheriff | may tow | a barge",
        "Lessee shall pay Lessor one-eighth of the | proceeds | within thirty (30) days",
    ],
)
def test_a_condition_an_invention_and_a_miscut_sentence_fail(triple):
    assert judged(LEASE, triple).verdict == "fail"


@pytest.mark.parametrize(
    ("true", "old", "new"),
    [
        ("Grantor | conveys | the land, including the minerals", "including", "excluding"),
        ("Lessee | may assign | the lease with consent", "with", "without"),
        ("Lessee | shall drill | a well within the unit", "within", "outside"),
        ("Grantor | reserves | a non-participating royalty", "non-", ""),
        ("Grantor | conveys | the land | to Ann and Bob", "and Bob", "or Bob"),
        ("Lessee | shall drill | a well | or pay rent", "or pay", "and pay"),
        ("Grantor | conveys | the surface only", " only", ""),
        ("Lessee | may cut | timber | if Lessor consents", "if", "exception:"),
        ("No unit | shall exceed | 640 acres", "640", "320"),
    ],
)
def test_one_small_word_turns_a_pass_into_a_fail(true, old, new):
    text = true.replace(" |", "") + "."
    verdicts = [judged(text, triple).verdict for triple in (true, true.replace(old, new))]
    assert verdicts == ["pass", "fail"]


def test_what_a_sentence_denies_is_not_supported():
    text = "Nothing in this lease means that Lessee may cut timber."
    assert judged(text, "Lessee | may cut | timber").verdict == "fail"
