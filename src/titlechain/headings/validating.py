"""The gate between any proposer and the result. It accepts or holds, and never mends."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from titlechain.evidence.document import Document, Origin, PageLine
from titlechain.headings.markup import is_rule, unmarked
from titlechain.headings.model import (
    Headings,
    HeldHeading,
    HoldCode,
    PrintedHeading,
    Proposal,
    ProposedUnit,
    Role,
    Unit,
)
from titlechain.headings.subtitles import caught_subtitle
from titlechain.headings.wording import word_count

_LONGEST = 60  # words
_WIDEST_SPACE = 3.5  # lines, between two lines of one heading


def validate(document: Document, proposal: Proposal) -> Headings:
    gate = _Gate(document, proposal)
    # Only acceptance makes a title, and a line that the proposal passes over is not thereby body.
    roles = {number: proposal.roles.get(number, Role.HOLD) for number in gate.lines}
    roles |= {number: Role.HOLD for number, role in roles.items() if role is Role.PRIMARY_TITLE}
    units = []
    for proposed in proposal.units:
        heading = gate.heading(proposed)
        role = Role.PRIMARY_TITLE if isinstance(heading, PrintedHeading) else Role.HOLD
        roles |= dict.fromkeys(heading.lines, role)
        own = gate.known(sorted(set(proposed.lines)))
        units.append(Unit(own, gate.pages(own), heading))
    # A line that one unit lost to another is still that other's title.
    accepted = (unit.heading for unit in units if isinstance(unit.heading, PrintedHeading))
    roles |= {number: Role.PRIMARY_TITLE for heading in accepted for number in heading.lines}
    return Headings(roles, tuple(units))


class _Gate:
    def __init__(self, document: Document, proposal: Proposal) -> None:
        self.lines = {line.number: line for line in document.lines if line.text.strip()}
        self._scans = {page.number for page in document.pages if page.origin is Origin.OCR}
        self._roles = proposal.roles
        self._claims = Counter(number for unit in proposal.units for number in unit.heading)
        self._owners = Counter(number for unit in proposal.units for number in set(unit.lines))

    def known(self, numbers: Sequence[int]) -> tuple[int, ...]:
        return tuple(number for number in dict.fromkeys(numbers) if number in self.lines)

    def pages(self, numbers: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted({self.lines[number].page for number in numbers}))

    def heading(self, unit: ProposedUnit) -> PrintedHeading | HeldHeading:
        for code, check in (
            (HoldCode.MISSING, self._missing),
            (HoldCode.OWNERSHIP_CONFLICT, self._disputed),
            (HoldCode.SUBTITLE_CONTAMINATION, self._contaminated),
            (HoldCode.AMBIGUOUS, self._ambiguous),
        ):
            if why := check(unit):
                return HeldHeading(code, why, self.known((*unit.heading, *unit.rival)))
        lines = [self.lines[number] for number in unit.heading]
        return PrintedHeading(" ".join(map(unmarked, lines)), unit.heading, lines[0].page)

    def _missing(self, unit: ProposedUnit) -> str | None:
        if unknown := [number for number in unit.heading if number not in self.lines]:
            return f"L{unknown[0]} is not a line of this document, or is blank."
        text = "".join(self.lines[number].text for number in unit.heading)
        return None if any(map(str.isalnum, text)) else "No printed title was found."

    def _disputed(self, unit: ProposedUnit) -> str | None:
        for number in unit.heading:
            if self._claims[number] > 1:
                return f"L{number} is claimed as a title more than once."
            if number not in unit.lines:
                return f"L{number} lies outside the unit that claims it."
            if self._owners[number] > 1:
                return f"L{number} belongs to more than one unit."
            role = self._roles.get(number, Role.PRIMARY_TITLE)
            if role not in (Role.PRIMARY_TITLE, Role.SUBTITLE, Role.HOLD):
                return f"L{number} is claimed as a title and also as {role}."
        return None

    def _contaminated(self, unit: ProposedUnit) -> str | None:
        for number in unit.heading:
            if self._roles.get(number) is Role.SUBTITLE:
                return f"L{number} is claimed as a title and also as a subtitle."
        lines = [self.lines[number] for number in unit.heading]
        caught = caught_subtitle(lines, lines[0].page in self._scans)
        if caught and _follows(lines[caught.start - 1], lines[caught.start], self.lines):
            return f"{lines[caught.start].id} looks like a subtitle: it {caught.sign}."
        return None

    def _ambiguous(self, unit: ProposedUnit) -> str | None:
        lines = [self.lines[number] for number in unit.heading]
        if unit.rival:
            return f"{lines[0].id} and L{unit.rival[0]} are equally likely to be the title."
        for upper, lower in pairwise(lines):
            if not _follows(upper, lower, self.lines):
                return f"{lower.id} does not follow {upper.id} on the page."
        if any(self._roles.get(line.number) is Role.HOLD for line in lines):
            return f"The proposer is unsure of the title at {lines[0].id}."
        if sum(word_count(line.text) for line in lines) > _LONGEST:
            return f"The text from {lines[0].id} is too long for a title."
        return None


def _follows(upper: PageLine, lower: PageLine, lines: Mapping[int, PageLine]) -> bool:
    """Next in the row, or just beneath with nothing between. A margin's notes do not count."""
    if upper.page != lower.page:
        return False
    between = [lines[n] for n in range(upper.number + 1, lower.number) if n in lines]
    between = [line for line in between if any(map(str.isalnum, line.text))]
    if upper.box is None or lower.box is None:
        near = 0 < lower.number - upper.number <= _WIDEST_SPACE + 1
        return near and all(is_rule(line.text) for line in between)
    one, two = upper.box, lower.box
    height = max(one.height, two.height)
    if abs(one.middle - two.middle) < height / 2:
        return -height < two.left - one.right < 4 * height
    left, right = min(one.left, two.left), max(one.right, two.right)
    parted = any(
        line.box
        and one.bottom < line.box.middle < two.top
        and left < (line.box.left + line.box.right) / 2 < right
        for line in between
    )
    row = [line.box for n in range(upper.number - 3, upper.number + 1) if (line := lines.get(n))]
    starts = min(
        box.left for box in row if box and abs(box.middle - one.middle) < height / 2 + 0.01
    )
    overlaps = min(one.right, two.right) > max(starts, two.left) - height
    return (
        overlaps
        and not parted
        and one.middle < two.middle
        and two.top - one.bottom <= _WIDEST_SPACE * height
    )
