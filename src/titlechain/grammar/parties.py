"""A grantor or grantee field as its parties, with their spouses, capacities and shares."""

import re
from functools import lru_cache

from msgspec.structs import replace

from titlechain.grammar.descriptions import AN_OFFICE, DESCRIPTION
from titlechain.grammar.name_lists import STATES, split_names
from titlechain.grammar.sentences import BLANKED, DATE, SHARE, blank
from titlechain.grammar.trust_dates import TRUST_AND_DATE
from titlechain.record.parties import Capacity, Party, Side, Tenancy
from titlechain.values.dates import find_dates
from titlechain.values.names import Name, fold, is_given_name, is_organisation, parse_name
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, Share, find_shares
from titlechain.vocabulary import phrases, words

NOBODY = phrases("names", "nobody") | {""}
_LOWER_CASE_IN_NAMES = words("names", "particles") | {
    "of",
    "the",
    "and",
    "for",
    "y",
    "senior",
    "junior",
    "jr",
    "sr",
    "at",
    "in",
}
_PLAIN_NAME = pattern(r"[A-Z][a-z]+(?: [A-Z]\.)? [A-Z][a-z]+", re.NOFLAG)
_AROUND_A_SHARE = pattern(
    rf"""(?:(?:as to|with|taking|each|as|having|owning|holding|to (?:have|hold|take|own)
      | takes?|holds?|owns?|receiving|of whom|shall|being|vested|in equal
      | the remaining),? ){{0,5}}(?:an? )?(?:undivided |und\.? )?{SHARE}+
    (?: (?:undivided )?(?:interests?|int\b\.?|shares?|mi\b))?(?P<each>,? (?:to |in |for )?(?:each
      | apiece))?(?P<to> (?:to|unto)\b)?""",
    cues="\ue006",
)
_TRUST_DATE = pattern(rf"(?:(?:dated|dtd|created|established|died|d)\.? )?{DATE}+", cues="\ue001")
_DOUBT = pattern(
    r"\?|\b(?:not|never|possibly|perhaps|probably|believed|presum\w+|apparently|alleg\w+|may be"
    r"|unverified|unconfirmed)\b"
)
_BOUNDARY = pattern(rf"[;()\[\]\"{BLANKED}]|\s-+\s", re.NOFLAG)
_ASIDE_IN_A_NAME = pattern(
    r"(?<=\w )[(\"][A-Z][a-z]+[)\"](?= [A-Z][a-z])|[(\[](?:sic|SIC)[)\]]", re.NOFLAG, cues='(|[|"'
)
_ALSO_A_PARTY = pattern(
    r"(?:and also|(?:together|along) with|as well as|plus)(?= [A-Z])",
    re.NOFLAG,
    cues="also|with|well|plus",
)
_CAPACITIES = {"executor", "guardian", "agent", "trustee", "officer"}


@lru_cache(maxsize=65536)
def parse_side(text: str, index_order: bool = False) -> Side:
    text = " ".join(text.split())
    if fold(text) in NOBODY:
        return Side(text)
    if _PLAIN_NAME.fullmatch(text) and not DESCRIPTION.search(text) and " Of " not in text:
        return Side(text, (Party(parse_name(text)),))
    return _SideReader(text, index_order).read()


def _without_the_date(trust: re.Match[str]) -> str:
    return trust[0].removesuffix(trust["date"]) + DATE * len(trust["date"])


class _SideReader:
    """Walks the field once. A description applies to the names before it, or waits for the next."""

    def __init__(self, text: str, index_order: bool) -> None:
        self.text, self.index_order = text, index_order
        self.parties: list[Party] = []
        self.aliases: list[tuple[Name, Name]] = []
        self.tenancy: Tenancy | None = None
        self.others = self.spouse_unnamed = self.individually = False
        self.unread: str | None = None
        self.waiting: str | None = None  # the description that the next name completes
        self.acting: list[int] = []  # the parties whom a waiting capacity belongs to
        self.represented: Name | None = None  # the X of "X by Y"
        self.share_ahead: tuple[Share, bool] | None = None
        self.unshared = 0  # the first party who has no share yet

    def read(self) -> Side:
        masked = blank(
            self.text, ((d.start, d.end) for d in find_dates(self.text) if d.when.year), DATE
        )
        masked = TRUST_AND_DATE.sub(_without_the_date, masked)
        masked = _ASIDE_IN_A_NAME.sub(lambda match: " " * len(match[0]), masked)
        masked = _ALSO_A_PARTY.sub(lambda match: "and".rjust(len(match[0])), masked)
        shares = {
            found.start: found
            for found in find_shares(masked)
            if found.share.basis is not Basis.ALL
        }
        masked = blank(masked, ((found.start, found.end) for found in shares.values()), SHARE)
        masked = _TRUST_DATE.sub(lambda match: DATE * len(match[0]), masked)
        marks = sorted(
            [
                mark
                for p in (AN_OFFICE, DESCRIPTION, _AROUND_A_SHARE)
                for mark in p.finditer(masked)
            ],
            key=lambda m: m.start(),
        )
        position = 0
        for mark in marks:
            if mark.start() < position:
                continue
            self._names(masked[position : mark.start()])
            position = mark.end()
            if mark.re.pattern == AN_OFFICE.pattern:
                self._add(Party(parse_name(mark[0])))
                continue
            if mark.re.pattern == DESCRIPTION.pattern:
                self._describe(mark)
                continue
            found = shares[mark.start() + mark[0].index(SHARE)]
            if found.problem:
                self.unread = self.text[found.start : found.end]
            self._share(
                found.share, bool(re.search(r"(?i)each|apiece|equal", mark[0])), bool(mark["to"])
            )
        self._names(masked[position:])
        self.spouse_unnamed |= self.waiting == "spouse_next"
        if self.aliases and _DOUBT.search(self.text):
            self.aliases, self.unread = [], None
        return Side(
            self.text,
            tuple(self.parties),
            self.tenancy,
            self.others,
            self.spouse_unnamed,
            tuple(self.aliases),
            self.unread,
        )

    def _names(self, text: str) -> None:
        for run in _BOUNDARY.split(text):
            joined_on = re.match(r"(?i)[\s,]*(?:and\b|&)", run)
            run = re.sub(r"(?i)^\s*the ", "", run) if self.waiting == "trustee" else run
            run = re.sub(
                r"(?i)^(?:[\s,/&:.-]|and\b|to\b|(?-i:the) (?=(?-i:[A-Z])))+"
                r"|(?:[\s,/&:-]|\band|\bas)+$",
                "",
                run,
            )
            if not fold(run) or fold(run) in ("the", "each") or re.fullmatch(r"(?:[IV]{1,3})", run):
                continue
            if fold(run) in STATES and self.parties and not self.waiting:
                continue
            if (
                self.parties
                and not self.waiting
                and not joined_on
                and " " not in run
                and not is_given_name(run)
                and not is_organisation(run)
            ):
                self.unread = run
                continue
            lends = self.waiting in ("spouse_next", "other_name") or (
                self.parties and not self.waiting
            )
            neighbour = self.parties[-1].name if lends and self.parties else None
            if (
                self.waiting == "other_name"
                and neighbour
                and len(run.split()) == 1
                and not neighbour.organisation
            ):
                # "Mary Jones, née Smith" gives a surname, not a first name.
                run = " ".join([*(word.title() for word in neighbour.words[:-1]), run])
            for name in split_names(run, self.index_order, neighbour):
                self._name(name)

    def _name(self, name: Name) -> None:
        strange = [
            w for w in name.printed.split() if w.islower() and fold(w) not in _LOWER_CASE_IN_NAMES
        ]
        if strange and not self.text.islower() and len(strange) * 2 >= len(name.printed.split()):
            if not re.match(r"an? ", name.printed):
                self.unread = name.printed
            return
        waiting, self.waiting = self.waiting, None
        if waiting == "kin":
            return
        if waiting == "other_name" and self.parties:
            self.aliases.append((self.parties[-1].principal, name))
        elif waiting in _CAPACITIES and self.acting:
            for index in self.acting:
                self.parties[index] = replace(self.parties[index], acts_for=name)
        elif waiting in ("estate_of", "heirs", *_CAPACITIES):
            capacity = Capacity.EXECUTOR if waiting == "estate_of" else Capacity(waiting)
            self._add(Party(name, capacity, name, deceased=waiting in ("estate_of", "heirs")))
        elif waiting == "by" and self.parties:
            earlier = self.parties.pop()
            self.represented = earlier.principal
            self._add(replace(earlier, name=name, acts_for=earlier.principal))
        else:
            self._add(Party(name, for_life=waiting == "for_life"))
            if waiting == "spouse_next":
                self._marry(joins=True)

    def _add(self, party: Party) -> None:
        self.parties.append(party)
        if self.share_ahead:
            share, each = self.share_ahead
            self._divide(share, each)

    def _share(self, share: Share, each: bool, leads: bool) -> None:
        self.share_ahead = None
        if leads or not self.parties or all(party.share for party in self.parties[self.unshared :]):
            self.unshared, self.share_ahead = len(self.parties), (share, each)
        else:
            self._divide(share, each)
            self.unshared = len(self.parties)

    def _divide(self, share: Share, each: bool) -> None:
        takers = range(self.unshared, len(self.parties))
        if not takers:
            self.unread = self.text
            return
        part = share if each else replace(share, value=share.value / len(takers))
        for index in takers:
            self.parties[index] = replace(self.parties[index], share=part)

    def _marry(self, joins: bool) -> None:
        if len(self.parties) > 1:
            first, second = self.parties[-2:]
            self.parties[-2:] = (
                replace(first, spouse=second.name),
                replace(second, spouse=first.name, joins_as_spouse=joins),
            )

    def _describe(self, mark: re.Match[str]) -> None:
        role = "for_life" if mark["for_life"] else mark.lastgroup or ""
        self.spouse_unnamed |= self.waiting == "spouse_next"
        if role in ("common", "entirety", "joint"):
            self.tenancy = Tenancy(role)
        elif role == "others":
            self.others = True
        elif role in ("couple", "spouse_before"):
            self._marry(joins=role == "spouse_before")
        elif role == "individually":
            self.individually = True
        elif role in _CAPACITIES:
            self._capacity(role, mark[0])
        elif role == "deceased" and self.parties:
            self.parties[-1] = replace(self.parties[-1], deceased=True)
        elif role == "for_life" and self.parties and not mark["life_next"]:
            self.parties = [replace(party, for_life=True) for party in self.parties]
        elif role == "heirs" and self.parties:
            self.waiting = "kin"
        elif role == "estate_of" and self.waiting in _CAPACITIES:
            return
        elif role not in ("aside", "remainder", "deceased"):
            self.waiting = role

    def _capacity(self, role: str, text: str) -> None:
        capacity = Capacity(role)
        if self.waiting == "by" and self.parties:  # "X, by her guardian Y"
            self.parties[-1] = replace(self.parties[-1], capacity=capacity)
            return
        if self.represented is not None:  # "X, by Y, her guardian"
            self.parties[-1] = replace(self.parties[-1], capacity=capacity)
            self.represented = None
            return
        if role == "officer" and not self.parties:
            self.parties.append(Party(parse_name(text), capacity))
            return
        plural = re.search(r"(?i)(?:ors|ees|ices|ians|ives|trs)\b|\bco[ -]?(?:ex|tr|ad)", text)
        free = [index for index, party in enumerate(self.parties) if party.capacity is None]
        self.acting = free if plural else free[-1:]
        if self.individually:
            copies = [self.parties[index] for index in self.acting]
            self.acting = list(range(len(self.parties), len(self.parties) + len(copies)))
            self.parties += copies
            self.individually = False
        for index in self.acting:
            self.parties[index] = replace(self.parties[index], capacity=capacity)
        self.waiting = (
            role
            if role != "officer"
            and (re.search(r"(?i)\b(?:of|for|under|w|o|estate|est\.?)$", text) or role == "trustee")
            else None
        )
