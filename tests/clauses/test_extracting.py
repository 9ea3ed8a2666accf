import pytest
from clauses.texts import DEED, SECTION, read, shown

CASES = {
    "The rent shall be paid by Tenant within ten days.": [
        "The rent | shall be paid by | Tenant | within ten days"
    ],
    "Lessee shall plug the well and restore the surface, unless Lessor objects.": [
        "Lessee | shall plug | the well | unless Lessor objects",
        "Lessee | shall restore | the surface | unless Lessor objects",
    ],
    "Borrower shall neither remove nor demolish any building.": [
        "Borrower | shall neither remove nor demolish | any building"
    ],
    "Should Tenant fail to pay any tax, Landlord may end the lease.": [
        "Landlord | may end | the lease | Should Tenant fail to pay any tax"
    ],
    '"Vessel" means a boat used for hire. The term does not include a canoe.': [
        '"Vessel" | means | a boat used for hire',
        '"Vessel" | does not include | a canoe',
    ],
    "The operator shall:\n(a) keep a log;\n(b) test each valve; and\n(c) post the permit.": [
        "The operator | shall keep | a log",
        "The operator | shall test | each valve",
        "The operator | shall post | the permit",
    ],
    "Lessee shall drill a well or pay a royalty.": [
        "Lessee | shall drill | a well | pay a royalty",
        "Lessee | shall pay | a royalty | drill a well",
    ],
    "It is expressly agreed that Grantee shall not cut timber.": [
        "Grantee | shall not cut | timber"
    ],
    "Lessee shall have the right, at any time, to remove its tanks.": [
        "Lessee | shall have the right to remove | its tanks | at any time"
    ],
    "If drainage is proposed, submit a plan of the works.": [
        " | submit | a plan of the works | If drainage is proposed"
    ],
    "Ann conveys the following:\n\nTract 1: the north field.\n\nTract 2: the south field.": [
        "Ann | conveys | Tract 1: the north field",
        "Ann | conveys | Tract 2: the south field",
    ],
    "| Case | Rule |\n|---|---|\n| If the tank is steel | The operator shall paint it. |": [
        "The operator | shall paint | it | If the tank is steel"
    ],
    "Clause,Text\n1,Lessee shall pay rent.\n2,Lessor may enter.": [
        "Lessee | shall pay | rent",
        "Lessor | may enter | ",
    ],
    "Witness my hand this 9th day of May, 1974.": [],
}


@pytest.mark.parametrize("text", CASES)
def test_a_sentence_gives_its_triples(text):
    assert shown(text) == CASES[text]


def test_joined_verbs_are_two_rows_and_one_triple_that_keeps_the_history():
    result = read(SECTION)
    assert [(row.lemma, row.subject, row.covered) for row in result.checklist] == [
        ("establish", "Commission", True),
        ("govern", "Commission", True),
    ]
    [triple] = result.triples
    assert triple.predicate == "is established and governed in"
    assert triple.qualifiers == ["Effective March 3, 1988; Amended June 9, 2001"]
    assert (triple.qualifier_kinds, triple.verdict) == (["temporal"], "pass")


def test_a_deeds_exception_limits_its_grant_and_is_the_grantors_act():
    result = read(DEED)
    grant, exception = result.triples
    assert (grant.effect, grant.target) == ("grants", "Lot 4 of Elm Addition")
    assert grant.qualifier_kinds == ["participant", "exception"]
    assert (exception.effect, exception.subject) == ("excepts", "Ann Rudd")
    assert [one.value for one in grant.quantities] == ["1/2"]
    lemmas = [row.lemma for row in result.checklist if row.covered]
    assert lemmas == ["grant", "bargain", "sell", "convey", "save", "except"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Ann conveys Lot 1. Ann conveys Lot 2. Ann reserves the coal in Lot 1.", "the coal"),
        ("Ann conveys the land.\n\nSAVE AND EXCEPT:\n\n(a) the pond;\n\n(b) the mill.", "the mill"),
        ("Lessee may cut timber. The foregoing applies only if Lessor consents.", "only if"),
        ("Lessee may fish. Lessee may hunt. Both rights are subject to a fee.", "a fee"),
    ],
)
def test_a_later_limit_reaches_the_first_rule_whole(text, limit):
    assert limit in read(text).triples[0].qualifiers[-1]


def test_a_verb_taken_for_a_noun_is_a_row_and_a_sentence_in_no_triple_is_listed():
    result = read("Grantor reserves 1/2 of the oil.\n\nAlso the old cemetery.")
    assert [row.lemma for row in result.checklist] == ["reserve"]
    assert [spans[0].quote for spans in result.passed_over] == ["Also the old cemetery."]


def test_a_condition_is_not_asserted_as_a_duty():
    text = "Provided nevertheless, that if we shall pay the sum, then this deed shall be void."
    assert [(one.subject, one.effect) for one in read(text).triples] == [("this deed", "states")]


def test_an_exception_is_attached_to_the_rule_that_it_limits():
    result = read("A vendor shall post a bond. This requirement does not apply to a church.")
    assert result.triples[0].qualifiers == ["This requirement does not apply to a church"]
    assert [row.covered_as for row in result.checklist if row.kind == "exception"] == ["exception"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("This requirement does not apply to a church.", "the rule that it limits was not found"),
        ("Being the land conveyed to me in 1950.", "no triple has it"),
    ],
)
def test_what_no_triple_accounts_for_is_an_uncovered_row(text, why):
    assert why in [row.why for row in read(text).checklist if not row.covered]


def test_modality_negation_and_amounts_are_kept_but_not_the_numbers_that_name():
    [one] = read("No owner may keep more than thirty (30) hens on Lot 7 after May 1, 2031.").triples
    assert (one.modality, one.negated, one.effect) == ("prohibition", True, "forbids")
    assert [quantity.value for quantity in one.quantities] == ["30"]


def test_every_part_is_quoted_from_its_place_in_the_source():
    text = "The  Lessee’s agent shall pay\n“fair” rent to Lessor, unless the well is dry."
    [triple] = read(text).triples
    assert triple.target == "“fair” rent"
    assert set(triple.evidence) == {"subject", "predicate", "target", "qualifiers"}
    for span in (span for spans in triple.evidence.values() for span in spans):
        assert text.split("\n")[span.line - 1][span.start :].startswith(span.quote)


def test_an_endless_sentence_is_held_and_the_rest_is_read():
    result = read("Tenant shall pay " + "rent and " * 800 + "tax.\n\nLandlord shall fix the roof.")
    assert [hold.code for hold in result.holds] == ["sentence_too_long"]
    assert [one.subject for one in result.triples] == ["Landlord"]
