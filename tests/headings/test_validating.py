"""The validator, given proposals such as any proposer might make."""

import pytest
from headings.sheets import BOLD, ITALIC, ROMAN, at, pdf, prose, typed

from titlechain.headings.model import HoldCode, Proposal, ProposedUnit, Role
from titlechain.headings.validating import validate

TEXT = "Fence Lines as\nEvidence\nThe fence is old.\nLost Pins\nThe pins are gone.\n\n\fLast Page"
ALL = (1, 2, 3, 4, 5, 7)


def judged(*units, text=TEXT, **roles):
    titled = {number: Role.PRIMARY_TITLE for unit in units for number in unit.heading}
    given = {int(line[1:]): role for line, role in roles.items()}
    return validate(typed(text), Proposal(units, dict.fromkeys(ALL, Role.BODY) | titled | given))


def test_an_accepted_title_is_its_lines_own_text():
    found = judged(ProposedUnit((1, 2, 3), (1, 2)), ProposedUnit((4, 5, 7), (4,)))
    assert [(item.text, item.lines) for item in found.contents] == [
        ("Fence Lines as Evidence", (1, 2)),
        ("Lost Pins", (4,)),
    ]


@pytest.mark.parametrize(
    ("units", "roles", "code"),
    [
        ([ProposedUnit(ALL)], {}, HoldCode.MISSING),
        ([ProposedUnit(ALL, (99,))], {}, HoldCode.MISSING),
        ([ProposedUnit(ALL, (6,))], {}, HoldCode.MISSING),
        ([ProposedUnit(ALL, (1, 4))], {}, HoldCode.AMBIGUOUS),
        ([ProposedUnit(ALL, (2, 1))], {}, HoldCode.AMBIGUOUS),
        ([ProposedUnit(ALL, (5, 7))], {}, HoldCode.AMBIGUOUS),
        ([ProposedUnit(ALL, (1, 2), rival=(4,))], {}, HoldCode.AMBIGUOUS),
        ([ProposedUnit(ALL, (4,))], {"L4": Role.HOLD}, HoldCode.AMBIGUOUS),
        ([ProposedUnit(ALL, (1, 2))], {"L2": Role.SUBTITLE}, HoldCode.SUBTITLE_CONTAMINATION),
        ([ProposedUnit(ALL, (4, 4))], {}, HoldCode.OWNERSHIP_CONFLICT),
        ([ProposedUnit((1, 2, 3), (4,))], {}, HoldCode.OWNERSHIP_CONFLICT),
        ([ProposedUnit(ALL, (4,)), ProposedUnit((4, 5))], {}, HoldCode.OWNERSHIP_CONFLICT),
        ([ProposedUnit((1, 2), (4,)), ProposedUnit((4,), (4,))], {}, HoldCode.OWNERSHIP_CONFLICT),
        ([ProposedUnit(ALL, (4,))], {"L4": Role.CAPTION}, HoldCode.OWNERSHIP_CONFLICT),
    ],
)
def test_a_held_title_reaches_neither_the_roles_nor_the_contents(units, roles, code):
    found = judged(*units, **roles)
    assert found.units[0].heading.code is code
    assert found.contents == []
    assert Role.PRIMARY_TITLE not in found.roles.values()


def test_a_paragraph_is_too_long_for_a_title():
    found = judged(ProposedUnit((1,), (1,)), text="word " * 80)
    assert found.units[0].heading.code is HoldCode.AMBIGUOUS


def test_a_line_passed_over_or_called_a_title_of_no_unit_is_held():
    found = validate(typed(TEXT), Proposal((ProposedUnit(ALL),), {4: Role.PRIMARY_TITLE}))
    assert set(found.roles.values()) == {Role.HOLD}


@pytest.mark.parametrize(
    ("first", "second", "size", "font", "sign"),
    [
        ("Fence Lines", "Lessons From Three Townships", 13, BOLD, "smaller"),
        ("Fence Lines", "Lessons From Three Townships", 18, ROMAN, "lighter"),
        ("Fence Lines", "Lessons From Three Townships", 18, "Helvetica-BoldOblique", "italics"),
        ("FENCE LINES", "Lessons from three townships", 18, BOLD, "small letters"),
        ("Fence Lines", "(Second Edition)", 18, BOLD, "brackets"),
        ("Fence Lines", "May 4, 1990", 18, BOLD, "date"),
        ("Fence Lines", "By Ada Quill", 18, BOLD, "author"),
        ("Fence Lines:", "Lessons from three townships", 18, BOLD, None),
        ("PINS:", "A list of lost markers", 18, BOLD, None),
        ("Fence Lines of the", "Northern Townships", 14, ITALIC, None),
    ],
)
def test_a_subtitle_caught_in_a_title(first, second, size, font, sign, tmp_path):
    document = pdf(tmp_path, [at(100, first, 18, BOLD), at(122, second, size, font), prose(160, 5)])
    [unit] = validate(document, Proposal((ProposedUnit((1, 2, 3), (1, 2)),), {})).units
    if sign:
        assert unit.heading.code is HoldCode.SUBTITLE_CONTAMINATION
        assert sign in unit.heading.why
    else:
        assert unit.heading.text == f"{first} {second}"


def test_lines_of_two_columns_are_not_one_title(tmp_path):
    page = [at(100, "Spring", 18, BOLD, 72), at(122, "Autumn", 18, BOLD, 400), prose(160, 5)]
    [unit] = validate(pdf(tmp_path, page), Proposal((ProposedUnit((1, 2), (1, 2)),), {})).units
    assert unit.heading.code is HoldCode.AMBIGUOUS
