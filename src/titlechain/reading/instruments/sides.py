"""Who gives and who takes: the first of several ways of naming them that the instrument uses."""

import re
from collections.abc import Iterator

from titlechain.grammar import formulas
from titlechain.reading.instruments import sentence, signatories
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.roles import cast_of
from titlechain.reading.instruments.side_words import SideWords
from titlechain.record.kinds import RELEASES, Kind
from titlechain.values.names import fold
from titlechain.values.patterns import pattern

Roles = tuple[str, ...]

_GIVERS = ("grantor", "first", "seller", "vendor", "donor", "transferor", "assignor", "lessor")
_TAKERS = ("grantee", "second", "buyer", "purchaser", "vendee", "donee", "transferee", "assignee")
_DEBTORS = ("borrower", "mortgagor", "trustor")
_CREDITORS = ("lender", "beneficiary", "mortgagee", "third")
_ANY_KIND = (*_GIVERS, "landlord", "owner", "affiant", "principal"), (*_TAKERS, "lessee", "tenant")
_OF_A_RELEASE = ("releasor", "first", "holder"), ("releasee", "second", *_DEBTORS)
_ROLES: dict[Kind, tuple[Roles, Roles]] = {
    Kind.LIEN: ((*_DEBTORS, *_GIVERS), (*_CREDITORS, *_TAKERS, "trustee")),
    Kind.LIEN_ASSIGNMENT: (("assignor", "first"), ("assignee", "second")),
    Kind.DEATH_DEED: ((*_GIVERS, "owner"), ("beneficiary", *_TAKERS)),
    **dict.fromkeys(RELEASES, _OF_A_RELEASE),
}
_A_ROLE_ACTS = pattern(
    r"""(?:^|[.:] |, (?=\w+ $)|\bthe )(?:grantor|mortgagor|lessor|assignor|borrower|trustor)s?\b
    (?!\W{0,4}(?-i:[A-Z][a-z]* [A-Z]))"""
)
_MADE_BY = pattern(
    r"""\b(?:given|made|executed|granted|signed|delivered)(?: and \w+)? (?:by|from)\b
    | \bmortgage (?:from|of)\b"""
)
_NO_SPEAKER_YET = pattern(r"\bplatted|\blots? \d|undersigned(?!,? (?-i:[A-Z]))")
_PAYABLE_TO = pattern(
    r"""\b(?:payable to(?: the order of)?|to the order of|in favor of|for the benefit of|indebted to
    | secure (?:un)?to)\b"""
)
_SOLD_TO = pattern(r"\b(?:sell|sold|struck off)\b[^.;]{0,220}?\bto\b(?= (?-i:[A-Z]))")
_WAS_SOLD_TO = pattern(r"\bwas sold to\b")
_THE_ESTATE = pattern(r"(?=\bestate of: )")
_AGAINST = pattern(r"\bvs?\b\.?")
_AND_OR_TO = pattern(r",? (?:and|to)\b(?! (?:state|commonwealth|county) of)")
_NOMINEE = pattern(r"mortgage electronic registration systems,? inc\.?")
_MOST_HOLDERS = 3


def find_sides(instrument: Instrument, kind: Kind) -> tuple[list[SideWords], list[SideWords]]:
    """A lien's takers are all who may release it: the lender, then any trustee or nominee."""
    finder = _Finder(instrument, kind)
    giver = next(filter(None, finder.givers()), None)
    if giver and kind in (*RELEASES, Kind.LIEN_ASSIGNMENT):
        giver = _with_its_former_name(instrument, giver)
    takers = (s for s in finder.takers(giver) if s and not (giver and s.names[0] in giver.names))
    first = next(takers, None)
    holders: dict[str, SideWords] = {}
    for side in filter(None, (first, *(finder.other_holders() if kind is Kind.LIEN else ()))):
        holders.setdefault(fold(instrument.text[slice(*side.names[0])]), side)
    return [giver] if giver else [], list(holders.values())[:_MOST_HOLDERS]


def _with_its_former_name(instrument: Instrument, side: SideWords) -> SideWords:
    """A bank may sign by its new name, and give the old one elsewhere."""
    name = re.escape(instrument.text[slice(*side.names[0])])
    for found in re.finditer(rf"(?i){name},? \(?(?=successor|formerly|f/?k/?a)", instrument.text):
        if both := sentence.side_at(instrument, found.start()):
            return SideWords(both.pieces[:1], both.names[:2])
    return side


class _Finder:
    """Its methods yield candidates, the most trustworthy first."""

    def __init__(self, instrument: Instrument, kind: Kind) -> None:
        self._instrument, self._text, self._kind = instrument, instrument.text, kind
        self._giving, self._taking = _ROLES.get(kind, _ANY_KIND)
        self._cast = cast_of(instrument)
        self._verb = instrument.act.start() if instrument.act else 0

    def givers(self) -> Iterator[SideWords | None]:
        instrument = self._instrument
        yield from self._in_sentences(self._giving)
        if self._kind in (*RELEASES, Kind.LIEN_ASSIGNMENT):
            yield from self._lien_holders()
            return
        if re.match(formulas.CLERKS_SALE, self._text[self._verb :], re.IGNORECASE):
            yield self._after(_AGAINST.search(self._text, 0, self._verb))
            return
        if _A_ROLE_ACTS.search(self._text, max(self._verb - 200, 0), self._verb):
            yield from self._in_fields(self._giving)
        if not instrument.grant and signatories.APPEARED.search(self._text, 0, self._verb):
            yield signatories.acknowledging_party(instrument)
        yield sentence.subject(instrument)
        yield from self._in_fields(self._giving)
        if instrument.grant and (estate := _THE_ESTATE.search(self._text)):
            line = instrument.wording.line_region(instrument.wording.line_at(estate.start()))
            yield sentence.side_at(instrument, estate.start(), line[1])
        yield signatories.acknowledging_party(instrument)
        yield signatories.signing_company(instrument)

    def takers(self, giver: SideWords | None) -> Iterator[SideWords | None]:
        instrument, start = self._instrument, self._instrument.start
        if self._kind is Kind.LIEN:
            yield from (*self._in_sentences(_CREDITORS), *self._in_fields(_CREDITORS))
            yield self._after(_PAYABLE_TO.search(self._text, start, instrument.end))
        yield from self._in_sentences(self._taking)
        yield self._after(formulas.APPOINTS.match(self._text, self._verb))
        payer = sentence.payer(instrument)
        if self._kind in RELEASES and _MADE_BY.search(self._text, self._verb, self._verb + 60):
            yield self._maker_of_the_lien()
        yield self._in_full(sentence.granted_to(instrument), payer)
        yield from self._in_fields(self._taking)
        if self._kind in RELEASES:
            yield self._maker_of_the_lien()
            yield from (*self._in_sentences(("grantor",)), *self._in_fields(("grantor",)))
        yield payer
        if self._kind is Kind.FORECLOSURE_DEED:
            yield self._after(_WAS_SOLD_TO.search(self._text, self._verb, instrument.end))
        yield self._after(_SOLD_TO.search(self._text, start, self._verb))
        if giver and instrument.opener:
            yield self._after(_AND_OR_TO.search(self._text, giver.end, self._verb))

    def other_holders(self) -> Iterator[SideWords | None]:
        instrument = self._instrument
        for role, side, labelled in self._cast:
            on_a_cover = labelled and instrument.opener and side.end < instrument.start
            yield side if role in self._taking and not on_a_cover else None
        yield sentence.granted_to(instrument)
        if nominee := _NOMINEE.search(self._text):
            yield SideWords([nominee.span()], [nominee.span()])

    def _lien_holders(self) -> Iterator[SideWords | None]:
        yield from self._in_fields(self._giving)
        speaker = sentence.subject(self._instrument)
        yield speaker if speaker and not self._is_only_recited(speaker) else None
        yield signatories.signing_company(self._instrument)
        yield signatories.acknowledging_party(self._instrument)
        yield signatories.repeated_signature(self._instrument)
        yield from (*self._in_fields(_CREDITORS), *self._in_sentences(_CREDITORS))

    def _is_only_recited(self, speaker: SideWords) -> bool:
        """A release often names the debtor before it names its own maker, if it ever does."""
        at = speaker.names[0][0]
        before = self._text[self._instrument.start : at]
        lead = before[-120:]
        return bool(
            _NO_SPEAKER_YET.search(before)
            or _MADE_BY.search(lead)
            or "whereas" in lead.lower()
            or any(speaker.names[0] in side.names for side in self._in_sentences(_DEBTORS))
            or (len(before) > 900 and not lead.endswith("said "))
        )

    def _maker_of_the_lien(self) -> SideWords | None:
        made = _MADE_BY.search(self._text, 0, self._instrument.end)
        if made is None:
            return None
        to = pattern(r"\b(?:un)?to\b|in favor of").search(self._text, made.end(), made.end() + 900)
        return sentence.side_at(self._instrument, made.end(), to.start() if to else None)

    def _in_full(self, taker: SideWords | None, payer: SideWords | None) -> SideWords | None:
        """ "Unto the said B" points back to who paid, unless it adds a party or a tenancy."""
        if not (
            taker and payer and re.search(r"(?i)said\W*$", self._text[: taker.names[0][0]][-8:])
        ):
            return taker
        said, paid = (self._text[side.names[0][0] : side.end].lower() for side in (taker, payer))
        surname = self._text[slice(*taker.names[0])].split()[-1].lower()
        adds = len(taker.names) > len(payer.names) or re.search(
            "tenan|surviv|life|trustee of|/", said
        )
        return payer if surname in paid and not adds else taker

    def _after(self, cue: re.Match[str] | None) -> SideWords | None:
        return sentence.side_at(self._instrument, cue.end()) if cue else None

    def _in_sentences(self, roles: Roles) -> list[SideWords]:
        return [cast.side for cast in self._cast if cast.role in roles and not cast.labelled]

    def _in_fields(self, roles: Roles) -> list[SideWords]:
        """The last of each role first, since a form's own field follows its cover sheet's."""
        fields = [cast for cast in self._cast[::-1] if cast.role in roles and cast.labelled]
        return [cast.side for cast in sorted(fields, key=lambda cast: roles.index(cast.role))]
