"""The words that name one side of an instrument, without its residences, kin and boilerplate."""

import re
from typing import NamedTuple

from titlechain.evidence.passage import Passage
from titlechain.grammar import formulas
from titlechain.grammar.descriptions import AGENT, AN_OFFICE, DESCRIPTION, GUARDIAN
from titlechain.reading.instruments.instrument import ACTS
from titlechain.reading.instruments.name_runs import (
    Region,
    is_name,
    is_personal,
    is_place,
    name_end,
)
from titlechain.reading.instruments.side_shares import share_among_names
from titlechain.reading.instruments.trustees import end_of_a_trusts_date, trustees_words
from titlechain.reading.instruments.wording import Wording
from titlechain.values.names import is_given_name, is_organisation
from titlechain.values.patterns import pattern
from titlechain.values.shares import find_shares

_SPACING = re.compile(r"[\s,;:()\[\]\".-]*")
_TOKEN = re.compile(r"[\w'$&#/]+(?:[.-][\w']+)*|.")
_ONLY_JOINS = pattern(r"(?:[\s,;&()]|\band\b|\bthe\b)*")
_ENDS_THE_SIDE = pattern(
    r"""witnesseth|whereas|the receipt|receipt (?:of which|whereof)|with (?:\w+ ?){1,3} covenants
    | to have and|all (?:of )?(?:my|our|his|her|their|its|the|right)\b(?! heirs)
      | the (?:afore)?said\b(?! count| town| cit| state)
    | (?:(?:the|as|being|present|legal|owner and) )*(?:holder|mortgagee|assignee) (?:of|under
      | named)\b
    | (?:the )?(?:sum|principal) of|to secure|forever\b
    | (?:grant(?:or|ee)|mortgag(?:or|ee)|lender|borrower|beneficiary)(?:s|\(s\))?:
    | by virtue|pursuant to|by (?:the )?power|(?:in|under) (?:pursuance|execution)"""
)
_LEADS_TO_A_NAME = {"spouse_next", "other_name", "estate_of", "heirs", "remainder", "by"}
_CAPACITIES = {"executor", "guardian", "agent", "trustee"}
_ONLY_BESIDE_A_NAME = pattern(r"et\b|est|(?:as )?(?:the )?(?:\w+ court|treasurer|receiver)")
_WORTH_KEEPING = pattern(r"single|married|widow|bachelor|spinster|sole|separate|community|equal")
_THROUGH_AN_AGENT = pattern(rf".{{0,70}}?(?:{AGENT}|{GUARDIAN})")
_A_DENIED_TENANCY = pattern(
    r"""not(?:,? (?:n?or )?(?:as|in)? ?(?:joint tenan\w+|tenan\w+ in common
    | tenan\w+ by the entiret\w+)(?: with rights? of survivorship)?)+"""
)
_A_HOUSE_NUMBER = re.compile(r"(?:The |THE )?\d[\d-]{0,8}[A-Z]? (?=[A-Z])")
_HIS_WIFE = pattern(r",? \(?(?:his wife|her husband)\b")
_A_POWER = pattern(r"(?:(?:durable|general|special|limited) )*power of attorney")
_PLACE_WORDS = {"of", "at", "in"}
_LONGEST_ASIDE = 260


class SideWords(NamedTuple):
    pieces: list[Region]
    names: list[Region]
    passed_over: tuple[Region, ...] = ()  # people named among them who were not taken for parties

    @property
    def end(self) -> int:
        return self.pieces[-1][1]


def find_side(wording: Wording, start: int, end: int) -> SideWords | None:
    scanner = _Scanner(wording, start, end)
    scanner.scan()
    return (
        SideWords(scanner.pieces, scanner.names, tuple(scanner.passed_over))
        if scanner.names
        else None
    )


def joined_pieces(pieces: list[Passage]) -> Passage:
    """What was left out between two pieces shows as a semicolon before a name."""
    whole = pieces[0]
    for piece in pieces[1:]:
        joins = re.match(r"(?i)(?:and|under|of)\b|&", piece.text) or re.search(
            r"(?i) (?:under|of)$", whole.text
        )
        separator = " " if joins else ", " if DESCRIPTION.match(piece.text) else "; "
        whole = Passage.join((whole, piece), separator)
    dangling = re.search(r"(?i),? (?:and|&)$", whole.text)
    return whole.cut(0, dangling.start() if dangling else None)


class _Scanner:
    def __init__(self, wording: Wording, start: int, end: int) -> None:
        self._wording, self._text, self._at, self._end = wording, wording.text, start, end
        self.pieces: list[Region] = []
        self.names: list[Region] = []
        self.passed_over: list[Region] = []
        self._adjacent = True  # nothing has been passed over since the last piece
        self._awaits_a_name = self._represents = False
        self._dropping: str | None = None  # "next": a relative is about to be named; then "done"
        self._joiner: int | None = None
        self._previous = ""

    def scan(self) -> None:
        while True:
            spacing = _SPACING.match(self._text, self._at, self._end)
            assert spacing
            self._at = spacing.end()
            if self._at >= self._end or (self.names and self._is_over(spacing[0])):
                return
            if not (
                self._office() or self._share() or self._description() or self._name(spacing[0])
            ):
                self._pass_over()

    def _is_over(self, spacing: str) -> bool:
        text, at = self._text, self._at
        ends = (_ENDS_THE_SIDE, formulas.LAND_BEGINS, *ACTS, formulas.CONSIDERATION)
        full_stop = "." in spacing and re.search(
            r"[a-z]{5}$|\d{5}$", text[: at - len(spacing)][-6:]
        )
        return (
            at - self.pieces[-1][1] > _LONGEST_ASIDE
            or (bool(full_stop) and not self._wording.is_ocr and text[at].isupper())
            or (not self._awaits_a_name and any(end.match(text, at) for end in ends))
        )

    def _office(self) -> bool:
        office = AN_OFFICE.match(self._text, self._at, self._end)
        if office and not self.names:
            self._keep(*office.span())
            self.names.append(office.span())
            return True
        return False

    def _share(self) -> bool:
        share = share_among_names(self._text, self._at, self._end)
        if share is None:
            return False
        shared_already = any(find_shares(self._text[a:b]) for a, b in self.pieces)
        bracketed = bool(self.names) and self._text[self._at - 1] == "(" and self._adjacent
        if share.is_a_partys or shared_already or bracketed:
            leads = re.match(r" (?:un)?to\b", self._text[share.end : share.end + 6])
            self._keep(self._at, share.end + (leads.end() if leads else 0))
            self._awaits_a_name = bool(leads)
        else:
            self._at = self._end if self.names else share.end
        return True

    def _description(self) -> bool:
        asides = (p.match(self._text, self._at, self._end) for p in (_A_DENIED_TENANCY, _A_POWER))
        if aside := next(filter(None, asides), None):
            self._at, self._adjacent, self._awaits_a_name = aside.end(), False, False
            return True
        mark = DESCRIPTION.match(self._text, self._at, self._end)
        if mark is None:
            return self._trust_date()
        role = "for_life" if mark["for_life"] else mark.lastgroup or ""
        if not self.names and role not in ("estate_of", "heirs"):
            return False
        through_another = role == "by" and not _THROUGH_AN_AGENT.match(self._text, mark.end())
        if role == "kin" or through_another or (role == "heirs" and self.names):
            self._at, self._dropping, self._adjacent = mark.end(), "next", False
        elif role == "officer" and (self._represents or self._dropping):
            self._at, self._adjacent = mark.end(), False
        elif (not self._adjacent and self.names and _ONLY_BESIDE_A_NAME.match(mark[0])) or (
            role == "deceased" and (self._dropping or not (self._adjacent or self._represents))
        ):
            self._at = mark.end()
        elif (
            (role in ("joint", "entirety", "remainder") and "surviving" in self._previous)
            or (
                role == "remainder"
                and not any("life" in self._text[a:b].lower() for a, b in self.pieces)
            )
            or (role == "aside" and (len(mark[0]) > 45 or not _WORTH_KEEPING.search(mark[0])))
        ):
            self._at, self._adjacent = mark.end(), False
        else:
            for piece in trustees_words(mark) if role == "trustee" else [mark.span()]:
                self._keep(*piece)
            self._represents |= role in ("executor", "estate_of")
            unfinished = re.search(r"(?i)\b(?:of|for|under)$", self._text[slice(*self.pieces[-1])])
            self._awaits_a_name = role in _LEADS_TO_A_NAME or bool(
                role in _CAPACITIES and unfinished
            )
        return True

    def _trust_date(self) -> bool:
        last = self._text[slice(*self.names[-1])] if self.names and self._adjacent else ""
        end = end_of_a_trusts_date(self._text, self._at) if "trust" in last.lower() else None
        if end:
            self._keep(self._at, end)
        return bool(end)

    def _name(self, spacing: str) -> bool:
        text, start = self._text, self._at
        if self._is_misread_pronoun():
            return False
        if re.match(
            r"(?i)(?:name|address):|(?:case|cause|docket|file) no", text[start : start + 10]
        ):
            return False
        article = re.match(r"(?:The|THE) (?=[A-Z])", text[start : start + 5])
        # A realty trust is often named for its street address.
        number = _A_HOUSE_NUMBER.match(text, start) if self._awaits_a_name else None
        lead = number.end() if number else start + (article.end() if article else 0)
        end = name_end(self._wording, lead, self._end)
        run = text[start:end].strip()
        if article and not is_organisation(run[4:]):
            return False
        if not run:
            return False
        if self._dropping == "next":
            self._at, self._dropping = end, "done"
        elif self._is_a_party(start, end, spacing):
            self._keep(self._joiner if self._joiner is not None and self.names else start, end)
            self.names.append((start, end))
            self._awaits_a_name, self._dropping = False, None
        else:
            an_address = (
                self._previous in ("of", "at", "c/o", "attn") or self._previous[-1:].isdigit()
            )
            if (
                self.names
                and is_personal(run)
                and is_name(run)
                and not an_address
                and not is_place(text, start, end)
            ):
                self.passed_over.append((start, end))
            self._at, self._adjacent, self._joiner = end, False, None
            self._previous = run
        return True

    def _is_misread_pronoun(self) -> bool:
        """ "That L Sarah Revett" was "That I, Sarah Revett"."""
        return self._previous == "that" and bool(
            re.match(r"I\.,? |[IJL1] ", self._text[self._at : self._at + 4])
        )

    def _is_a_party(self, start: int, end: int, spacing: str) -> bool:
        run = self._text[start:end]
        if self._awaits_a_name:
            return True
        if not is_name(run):
            # "John and Mary Smith", or a spouse who is given no surname.
            shares_a_surname = re.match(r"(?i) (?:and|&) (?-i:[A-Z])", self._text[end : end + 7])
            joined_on = self._joiner is not None and self._adjacent and bool(self.names)
            if self._joiner is not None and self.names and _HIS_WIFE.match(self._text, end):
                return len(run) > 2
            alone = len([word for word in run.split() if len(word.strip(".")) > 1]) == 1
            return alone and is_given_name(run.split()[0]) and bool(shares_a_surname or joined_on)
        if not self.names:
            governs = bool(re.match(r"(?i)(?:the )?(?:\w+ of |united states)|.* county$", run))
            if is_place(self._text, start, end):
                return self._adjacent and governs
            a_street = not is_organisation(run) and not is_given_name(run.split()[0])
            if a_street and self._previous[-1:].isdigit():
                return self._adjacent or "," in spacing or start in self._wording.breaks
            return self._adjacent or self._previous not in _PLACE_WORDS or is_personal(run)
        if is_place(self._text, start, end):
            return False
        if (
            self._joiner is not None
            or ";" in spacing
            or (self._previous == "name" and ":" in spacing)
        ):
            return True
        set_off = "," in spacing or start in self._wording.breaks
        wed = re.match(
            r"(?i),? (?:of |and [^,;]{3,40}, h(?:is|er) |a widow)", self._text[end : end + 60]
        )
        return set_off and (
            self._adjacent or is_personal(run) or (bool(wed) and not is_organisation(run))
        )

    def _pass_over(self) -> None:
        token = _TOKEN.match(self._text, self._at, self._end)
        assert token
        word = token[0].lower()
        joined = pattern(r"joined (?:\w+ ){0,3}?by\b").match(self._text, self._at, self._end)
        if joined:
            self._at, self._joiner = joined.end(), joined.end() + 1
            return
        if word in ("and", "&"):
            self._joiner = self._at
        elif word not in ("the", "said", "to", "unto") or (
            word == "said" and self._previous in _PLACE_WORDS
        ):
            self._adjacent = self._adjacent and not self.names and word in ("that", "i", "we")
            self._joiner, self._awaits_a_name = None, self._awaits_a_name and word in ("late", "s")
        if word not in ("the", "said"):
            self._previous = word
        self._at = token.end()

    def _keep(self, start: int, end: int) -> None:
        gap = self._text[self.pieces[-1][1] : start] if self.pieces else "-"
        runs_on = _ONLY_JOINS.fullmatch(gap) and gap.count("(") == gap.count(")")
        if runs_on and (gap.strip() or start not in self._wording.breaks or self._awaits_a_name):
            start = self.pieces.pop()[0]
        self.pieces.append((start, end))
        self._at, self._adjacent, self._joiner, self._previous = end, True, None, ""
