"""Finding a proposed value in the words that the model cited for it."""

import re
from datetime import date
from fractions import Fraction
from itertools import pairwise

from titlechain.evidence.passage import Passage, Span
from titlechain.grammar.dating import Dated, Role, find_dated
from titlechain.grammar.mentions import companion_after
from titlechain.grammar.sentences import Region, blank, without_values
from titlechain.reading.recitals import addressed_to_the_reader
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import date_order
from titlechain.values.names import is_given_name
from titlechain.values.patterns import pattern
from titlechain.values.shares import FoundShare, find_shares, parse_share

_NAME_GOES_ON = re.compile(
    r",?\s*\b(?:[JS][Rr]|I{2,3}|IV|(?i:junior|senior|inc|l\.?l\.?[cp]|l\.?p|ltd|co|corp|et\.? "
    r"(?:al|ux|vir)s?))\b|(?:,?\s(?:and|AND|&)\s(?:(?:his |her )?(?:wife|husband|others)|[A-Z]))"
    r"|[-']\w| (?!(?:TO|UNTO|FROM|BY|ON|DATED|FILED|RECORDED|Dated|Filed|Recorded|Book)\b)"
    r"[A-Z]\w*(?![\w ]{0,12}:)\b"
)
_NAME_BEGAN_EARLIER = re.compile(r"(?:\b[A-Z][\w.]*,?\s(?:and|AND|&)\s|\b[A-Z]\. |\w[-'])$")
_BETWEEN_CELLS = re.compile(r",(?! |\n|$|\d{3}(?![\d/,]))")
LEADING_NUMBER = re.compile(r"(?i)\W*(?:(?:entry|item|no\.?) *)?E?(\d{1,4})\b(?![/-])")
_GIVES = pattern(r"\b(?:from|by|grantors?|sellers?|vendors?|out of)\W{1,12}$")
_TAKES = pattern(r"\b(?:to|unto|into|grantees?|buyers?|purchasers?|favou?r of)\W{1,12}$")
_SUBJECT_TAKES = pattern(
    r"\b(?:bought|buys?|purchase[sd]|acquire[sd]|took|takes|receive[sd]|got|obtain(?:s|ed)"
    r"|inherit(?:s|ed)|succeeded|came into|paid|(?:was|were) (?:given|granted|deeded|sold))\b"
)
_NEVER_HAPPENED = pattern(
    r"\b(?:not|never|no|void\w*|forged|refus\w+|offer\w*|agree[sd]|intend\w*|promis\w+|would|might"
    r"|rumou?r\w*|alleg\w+|supposed\w*|unsigned|undelivered|if)\b(?!\.? ?\d)|n't|\?"
)
_VERBS = {
    "Deed": r"convey(?:s|ed)|sold|sells|deeded|bought|purchased|transferred|parted with|made over",
    "Quitclaim Deed": r"quit-?claim(?:s|ed)",
    "Mortgage": r"mortgaged",
    "Lease": r"leased",
    "Release": r"released|satisfied",
}
_DATE_ROLES = {
    "executed_on": (Role.SIGNED, Role.DATED, Role.ACKNOWLEDGED, Role.BARE),
    "recorded_on": (Role.RECORDED, Role.BARE),
}


def proposed_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def proposed_share(text: str) -> Fraction | None:
    found = parse_share(text)
    return found.share.value if found and not found.problem else None


class Cited:
    """The cited lines. A sentence addressed to the reader is evidence of nothing, so is blanked."""

    def __init__(self, lines: Passage) -> None:
        lines = lines.reading_as(_BETWEEN_CELLS.sub("|", lines.text))
        flat = lines.reading_as(lines.text.replace("\n", " "))
        hidden = addressed_to_the_reader(flat)
        self._lined = blank(lines.text, hidden, " ")
        self.words = flat.reading_as(blank(flat.text, hidden, " "))
        self.text = self.words.text

    def spans(self, region: Region) -> tuple[Span, ...]:
        return self.words.cut(*region).spans

    def apart_from(self, core: list[Region]) -> list[Region]:
        """The lines above those of `core`, and those that a blank line parts from them."""
        first, last = min(core)[0], max(end for _, end in core)
        above = [(0, self._lined.rfind("\n", 0, first) + 1)]
        lines = list(re.finditer(r"[^\n]+", self._lined))
        numbers = [[span.line for span in self.spans(line.span())] for line in lines]
        return above + [
            (line.start(), len(self.text))
            for line, (before, own) in zip(lines[1:], pairwise(numbers), strict=True)
            if line.start() > last and before and own and min(own) - max(before) > 1
        ]

    def name(self, proposed: str) -> list[Region]:
        """Each place where it stands whole: "Al Voss" is not found in "Al Voss, Jr."."""
        tokens = re.findall(r"[^\W_]+", Passage.decided(proposed).text)
        if not any(len(token) > 1 and token.isalpha() for token in tokens):
            return []
        spelled = r"(?i)(?<!\w)" + r"[\W_]{1,30}".join(map(re.escape, tokens)) + r"(?!\w)"
        ends_in_a_stop = proposed.endswith(".")
        regions = []
        for match in re.finditer(spelled + r"\.?" * ends_in_a_stop, self._lined):
            before = self._lined[max(match.start() - 40, 0) : match.start()]
            word = re.search(r"\b([A-Z]\w+) $", before)
            began = _NAME_BEGAN_EARLIER.search(before) or (word and is_given_name(word[1]))
            joined = companion_after(self._lined, match.end(), on_suspicion=True)
            if not (began or joined or _NAME_GOES_ON.match(self._lined, match.end())):
                regions.append(match.span())
        return regions

    def sides(self, grantor: str, grantee: str) -> tuple[Region, Region] | None:
        """Where both stand, if the words let title run from the one to the other."""
        givers, takers = self.name(grantor), self.name(grantee)
        if not (givers and takers) or givers[0] == takers[0]:
            return None
        giver, taker = givers[0], takers[0]
        before_giver, before_taker = self.text[: giver[0]], self.text[: taker[0]]
        if _TAKES.search(before_giver) or _GIVES.search(before_taker):
            return None
        marked = _GIVES.search(before_giver) or _TAKES.search(before_taker)
        in_order = giver[1] <= taker[0] and not _SUBJECT_TAKES.search(self.text, giver[1], taker[0])
        between = self.text[min(giver[1], taker[1]) : max(giver[0], taker[0])]
        return (
            (giver, taker) if (marked or in_order) and not _NEVER_HAPPENED.search(between) else None
        )

    def kind(
        self, labels: LabelTable, names: list[Region]
    ) -> tuple[Region, str, InstrumentClass] | None:
        """The first label, or failing one the first verb, with the label that it stands for."""
        number = LEADING_NUMBER.match(self.text)
        text = blank(without_values(self.text), [*names, *([number.span()] if number else ())], " ")
        for start, end, kind in labels.find(text):
            return (start, end), "", labels.class_of(kind)
        verbs = ((re.search(rf"(?i)\b(?:{verb})\b", text), label) for label, verb in _VERBS.items())
        found = [(match.span(), label) for match, label in verbs if match]
        if not found or not (implied := labels.kind_of(min(found)[1])):
            return None
        return *min(found), labels.class_of(implied)

    def dated(self) -> list[Dated]:
        order = date_order([self.text])
        return find_dated(self.text, bool(order.day_first and not order.month_first), [])

    def dates_for(self, field: str) -> list[Dated]:
        return [item for item in self.dated() if item.role in _DATE_ROLES[field]]

    def date(self, field: str, proposed: str) -> Dated | None:
        day = proposed_date(proposed)
        return next(
            (item for item in self.dates_for(field) if day and item.when.exact == day), None
        )

    def shares(self) -> tuple[FoundShare, ...]:
        return find_shares(without_values(self.text))

    def share(self, proposed: str) -> FoundShare | None:
        value = proposed_share(proposed)
        return next((found for found in self.shares() if found.share.value == value), None)
