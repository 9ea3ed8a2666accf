"""Only something with authority settles a value."""

from audit.drafts import found_in

from titlechain.audit.canonical import Ruling

FEES = ("The licence fee is $4,200.", "The licence fee is $4,800.")


def logged(*entries):
    return FEES[0], FEES[1] + "\n\n## Decision log\n\n" + "".join(f"- {e}\n" for e in entries)


def settled(*sections, **options):
    [card] = found_in(*sections, **options)
    return card.canonical, card.canonical_basis


def test_a_majority_settles_nothing():
    [card] = found_in(*FEES, FEES[1], FEES[1])
    assert (card.canonical, card.options) == ("UNRESOLVED", ["$4,200", "$4,800"])
    assert {side.deviates for side in card.sides} == {None}


def test_the_latest_entry_of_a_log_stands_wherever_it_is_printed():
    entries = "2025-06-01: Licence fee set at $4,200.", "2025-01-10: Licence fee set at $4,800."
    assert settled(*logged(*entries)) == settled(*logged(*entries[::-1])) == ("$4,200", "changelog")


def test_a_proposal_in_a_log_settles_nothing():
    assert settled(*logged("2025-06-01: Proposed licence fee of $4,800."))[0] == "UNRESOLVED"


def test_an_authority_outranks_a_decision_and_a_decision_outranks_the_log():
    sections, rulings = (
        logged("Licence fee set at $4,200."),
        [Ruling("D1", "licence fee", "$4,800")],
    )
    assert settled(*sections, rulings=rulings) == ("$4,800", "decision")
    assert settled(*sections, rulings=rulings, authority=FEES[0]) == ("$4,200", "authority")


def test_an_authority_that_disagrees_with_itself_settles_nothing():
    assert settled(*FEES, authority="\n\n".join(FEES)) == ("UNRESOLVED", None)


def test_a_consistent_text_can_still_depart_from_its_authority():
    [card] = found_in(FEES[0], authority=FEES[1])
    assert (card.canonical, card.fix) == ("$4,800", "Change report.md line 5 to $4,800.")
    assert card.canonical_source.file == "authority.md"
