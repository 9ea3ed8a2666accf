"""An instrument's grantors and grantees, from columns of sides or from rows with a role."""

import re
from collections import defaultdict

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.index.columns import Part, squashed
from titlechain.reading.index.instruments import Doubt, Instrument
from titlechain.reading.index.table import Row, joined
from titlechain.record.kinds import RELEASES, Kind

_NUMBERED = re.compile(r"(?i)party[ _]?(?:[12]|one|two)")
_REST_OF_A_NAME = re.compile(r"(?i)last|first(?![ _]?party)|given|surname|middle")
_BETWEEN_NAMES = re.compile(r"\s*(?:\||\r?\n)\s*")
_OPPOSITE = {"grantor": "grantee", "first": "second", "burdened": "burdener"}
_OPPOSITE |= {takes: gives for gives, takes in _OPPOSITE.items()}
_NOT_MOVING_TITLE = RELEASES | {
    Kind.LIEN,
    Kind.LIEN_ASSIGNMENT,
    Kind.MODIFICATION,
    Kind.AUTHORITY,
    Kind.EVIDENCE,
    Kind.OTHER_BURDEN,
}


def sides_of(instrument: Instrument, kind: Kind | None, burdened_first: bool) -> list[Passage]:
    """The grantors, then the grantees."""
    named = [pair for row in instrument.rows for pair in _named(row)]
    if len(named) == 2 and (named[0][0], named[1][0]) == SIDES:
        return [name for _, name in named]
    by_role: dict[str, dict[str, Passage]] = defaultdict(dict)
    for role, name in named:
        by_role[role].setdefault(name.text.lower(), name)
    gives, takes = ["grantor", "first", "burdened"], ["grantee", "second", "burdener"]
    if kind in RELEASES:
        gives[2], takes[2] = takes[2], gives[2]
        if burdened_first:
            gives[1], takes[1] = takes[1], gives[1]
    elif kind is Kind.LIEN_ASSIGNMENT and burdened_first:
        gives[1], takes[1] = "second", "third"
    sides = [
        {key: name for role in roles if role in by_role for key, name in by_role[role].items()}
        for roles in (gives, takes)
    ]
    if kind not in _NOT_MOVING_TITLE:
        for role in ("third", ""):
            instrument.doubts += [
                Doubt(
                    "roles_unclear",
                    "The index lists this party as neither grantor nor grantee",
                    "Read the instrument, and correct the party's role.",
                    name,
                )
                for key, name in by_role.get(role, {}).items()
                if key not in sides[0] and key not in sides[1]
            ]
    return [joined(list(side.values()), "; ") for side in sides]


def _named(row: Row) -> list[tuple[str, Passage]]:
    table = row.table
    if table.has_roles:
        given = joined([*row.passages(Part.GIVEN_NAME), *row.passages(Part.REST_OF_NAME)])
        name = row.passage(Part.NAME) or Passage.join((row.passage(Part.SURNAME), given), ", ")
        role = row.role or ""
        both = ((role, name), (_OPPOSITE.get(role, ""), row.passage(Part.OTHER_NAME)))
        return [pair for pair in both if pair[1]]
    named = []
    for side, numbered in zip(SIDES, ("first", "second"), strict=True):
        if columns := table.columns.get(side):
            role = numbered if _NUMBERED.match(table.headings[columns[0]]) else side.value
            named += [(role, name) for name in _in_columns(row, side, columns)]
    return named


def _in_columns(row: Row, side: Field, columns: list[int]) -> list[Passage]:
    headings = row.table.headings
    if len(columns) > 1 and any(_REST_OF_A_NAME.search(headings[n]) for n in columns):
        last = [n for n in columns if re.search("last|surname", squashed(headings[n]))]
        parts = last or columns[:1], [n for n in columns if n not in (last or columns[:1])]
        name = Passage.join((Passage.join(map(row.cell, part)) for part in parts), ", ")
        return [name] if name else []
    return [name for cell in row.passages(side) for name in _in_a_cell(cell)]


def _in_a_cell(cell: Passage) -> list[Passage]:
    printed = cell.spans[0].quote
    if "|" not in printed and "\n" not in printed:
        return [cell]
    edges = [
        0,
        *(at for gap in _BETWEEN_NAMES.finditer(printed) for at in gap.span()),
        len(printed),
    ]
    names = (cell.cut(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [name for name in names if name]
