"""What a proposer says about a document, and what the validator makes of it."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct


class Role(StrEnum):
    PRIMARY_TITLE = "PRIMARY_TITLE"
    SUBTITLE = "SUBTITLE"
    BODY = "BODY"
    BYLINE = "BYLINE"
    CAPTION = "CAPTION"
    FURNITURE = "FURNITURE"
    HOLD = "HOLD"


class HoldCode(StrEnum):
    MISSING = "TITLE_MISSING"
    AMBIGUOUS = "TITLE_AMBIGUOUS"
    SUBTITLE_CONTAMINATION = "TITLE_SUBTITLE_CONTAMINATION"
    OWNERSHIP_CONFLICT = "TITLE_OWNERSHIP_CONFLICT"


class ProposedUnit(Struct, frozen=True):
    """Line numbers only: a proposer has no way to supply words of its own."""

    lines: tuple[int, ...]
    heading: tuple[int, ...] = ()
    rival: tuple[int, ...] = ()  # another heading that the proposer finds as likely


class Proposal(Struct, frozen=True):
    """A line that has no role here, and is in no heading, is held."""

    units: tuple[ProposedUnit, ...]
    roles: Mapping[int, Role]


class PrintedHeading(Struct, frozen=True):
    text: str
    lines: tuple[int, ...]
    page: int


class HeldHeading(Struct, frozen=True):
    """Has no text, so that it cannot be taken for a printed heading."""

    code: HoldCode
    why: str
    lines: tuple[int, ...] = ()


class Unit(Struct, frozen=True):
    """A document, or one article, instrument or chapter of it."""

    lines: tuple[int, ...]
    pages: tuple[int, ...]
    heading: PrintedHeading | HeldHeading


class Headings(Struct, frozen=True):
    roles: Mapping[int, Role]  # of every line that is not blank
    units: tuple[Unit, ...]

    @property
    def contents(self) -> list[PrintedHeading]:
        return [unit.heading for unit in self.units if isinstance(unit.heading, PrintedHeading)]
