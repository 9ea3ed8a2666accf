"""Who gives and who takes, by the instrument's roles, its sentence, or failing those its notary."""

import re
from collections.abc import Iterator

from titlechain.grammar import formulas
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import name_runs
from titlechain.reading.instruments.roles import Cast, cast_of
from titlechain.reading.instruments.side_words import SideWords, find_side
from titlechain.record.kinds import RELEASES, Kind
from titlechain.values.names import fold, is_organisation
from titlechain.values.patterns import pattern

_GIVERS = ("grantor", "first", "seller", "vendor", "donor", "transferor", "assignor", "lessor")
_TAKERS = ("grantee", "second", "buyer", "purchaser", "vendee", "donee", "transferee", "assignee")
_DEBTORS = ("borrower", "mortgagor", "trustor")
_CREDITORS = ("lender", "beneficiary", "mortgagee", "third")
_ROLES: dict[Kind | None, tuple[tuple[str, ...], tuple[str, ...]]] = {
    None: ((*_GIVERS, "landlord", "owner", "affiant", "principal"), (*_TAKERS, "lessee", "tenant")),
    Kind.LIEN: ((*_DEBTORS, *_GIVERS), (*_CREDITORS, *_TAKERS, "trustee")),
    Kind.LIEN_ASSIGNMENT: (
        ("assignor", "first", "transferor"),
        ("assignee", "second", "transferee"),
    ),
    Kind.RELEASE: (("releasor", "first", "holder"), ("releasee", "second", *_DEBTORS)),
    Kind.DEATH_DEED: ((*_GIVERS, "owner"), ("beneficiary", *_TAKERS)),
}
_TO = pattern(r"(?<!\bin and )(?<!\bas )(?<!subject )\b(?:un)?to\b(?![ -]wit| have| secure)")
_PAID_BY = pattern(
    r"\bpaid\b(?:,? (?:\w+ ){0,4}?| )by\b|\breceived (?:to \w+ full satisfaction )?(?:of|from)\b"
)
_MADE_BY = pattern(
    r"\b(?:given|made|executed|granted|signed|delivered)(?: and \w+)? (?:by|from)\b|\bmortgage (?:from|of)\b"
)
_OPENS_A_SIDE = pattern(
    r"\bbetween\b|\b(?:that|whereas|therefore)\b(?=,? (?:(?-i:[A-Z1])|we\b|the undersigned))"
    r"|(?<![\w.])(?=(?-i:I|We|we|WE)\.?,? (?-i:[A-Z]))|\bthe undersigned,(?! (?:a )?notary)"
)
_APPEARED = pattern(
    r"""\w{3,}ally (?:appeared|came)(?: before me)?|appeared before me|(?:above|within)[ -]named
    | acknowledged before me.{0,130}?\bby\b(?! means)|certify that(?! I know)|evidence that"""
)
_ON_BEHALF = pattern(
    r"\b(?:president|secretary|officer|manager|member|behalf|cashier|signatory) (?:of|for)\b"
)
_A_ROLE_ACTS = pattern(
    r"(?:^|[.:] |\bthe )(?:grantor|mortgagor|lessor|assignor|borrower|trustor)s?\b(?!\W{0,4}(?-i:[A-Z][a-z]* [A-Z]))"
)
_SPEAKS = re.compile(
    r"(?<![\w.])(?<!of )(?:I|We|we|WE),? (?=(?:the said )?[A-Z])|(?i:(?:know ye|therefore),? (?:that )?(?=the said))"
)
_A_ROLE_TAKES = pattern(
    r" (?:the |said )*(?:part(?:y|ies)|second|grantee|mortgagee|lender|trustee|lessee|assignee|releasee|company|him|her|them)"
)
_PAYABLE_TO = pattern(
    r"\b(?:payable to(?: the order of)?|in favor of|for the benefit of|indebted to|secure (?:un)?to)\b"
)
_LEADS_TO_A_TAKER = pattern(
    r"(?:\W|\b(?:the|said|my|our|his|her|beloved|wife|husband|sons?|daughters?|children|brother|sister|nephew|niece|grand\w+|and|in|favor|of|order|us|me|them|him|by|undersigned)\b)*"
)
_FARTHEST = 900


def find_sides(instrument: Instrument, kind: Kind) -> tuple[list[SideWords], list[SideWords]]:
    """A lien's takers are all who may release it: the lender, then any nominee or trustee."""
    giving, taking = _ROLES.get(Kind.RELEASE if kind in RELEASES else kind, _ROLES[None])
    cast = cast_of(instrument)
    giver = next(filter(None, _givers(instrument, kind, cast, giving)), None)
    takers = (s for s in _takers(instrument, kind, cast, taking, giver) if s)
    others = [side for side in takers if not giver or side.names[0] not in giver.names]
    if kind is Kind.LIEN:
        named = [c.side for c in cast if c.role in taking and not _is_on_a_cover(instrument, c)]
        holders: dict[str, SideWords] = {}
        for side in filter(
            None, (*others[:1], *named, granted_to(instrument), _nominee(instrument))
        ):
            holders.setdefault(fold(instrument.text[slice(*side.names[0])]), side)
        return [giver] if giver else [], list(holders.values())[:3]
    return [giver] if giver else [], others[:1]


def _cast_as(cast: list[Cast], roles: tuple[str, ...], labelled: bool) -> list[SideWords]:
    fitting = [c for c in cast if c.role in roles and c.labelled is labelled]
    if labelled:  # a form's own field follows any cover sheet's, and is fuller
        fitting = sorted(fitting[::-1], key=lambda c: roles.index(c.role))
    return [c.side for c in fitting]


def _is_on_a_cover(instrument: Instrument, cast: Cast) -> bool:
    return cast.labelled and bool(instrument.opener) and cast.side.end < instrument.start


def _givers(
    instrument: Instrument, kind: Kind, cast: list[Cast], roles: tuple[str, ...]
) -> Iterator[SideWords | None]:
    yield from _cast_as(cast, roles, False)
    if kind in (*RELEASES, Kind.LIEN_ASSIGNMENT):
        yield from _cast_as(cast, roles, True)
        yield _speaker_of_a_release(instrument, cast)
        yield _signing_company(instrument)
        yield acknowledging_party(instrument)
        yield _signature(instrument)
        yield from (side for field in (True, False) for side in _cast_as(cast, _CREDITORS, field))
        return
    act = instrument.act
    if act and _A_ROLE_ACTS.search(instrument.text, max(act.start() - 200, 0), act.start()):
        yield from _cast_as(cast, roles, True)
    if act and not instrument.grant and _APPEARED.search(instrument.text, 0, act.start()):
        yield acknowledging_party(instrument)
    yield _subject(instrument)
    yield from _cast_as(cast, roles, True)
    yield acknowledging_party(instrument)
    yield _signing_company(instrument)


def _speaker_of_a_release(instrument: Instrument, cast: list[Cast]) -> SideWords | None:
    """Not the debtor, whom the same sentence often names first."""
    speaker = _subject(instrument)
    if speaker is None:
        return None
    start = speaker.names[0][0]
    if pattern(r"\bplatted|\blots? \d").search(instrument.text, instrument.start, start):
        return None
    lead = instrument.text[max(instrument.start, start - 120) : start]
    recited = _MADE_BY.search(lead) or re.search(
        r"(?i)whereas|undersigned,? (?:is|trustee|a |the|as)", lead
    )
    recited = recited or re.search(
        r"(?i)undersigned(?!,? (?-i:[A-Z]))", instrument.text[instrument.start : start]
    )
    debtor = any(c.role in _DEBTORS and speaker.names[0] in c.side.names for c in cast)
    return (
        None
        if recited or debtor or (start - instrument.start > 900 and not lead.endswith("said "))
        else speaker
    )


def _takers(
    instrument: Instrument,
    kind: Kind,
    cast: list[Cast],
    roles: tuple[str, ...],
    giver: SideWords | None,
) -> Iterator[SideWords | None]:
    text, act = instrument.text, instrument.act
    if kind is Kind.LIEN:
        for labelled in (False, True):
            yield from _cast_as(cast, _CREDITORS, labelled)
        payable = _PAYABLE_TO.search(text, instrument.start, instrument.end)
        yield payable and _side_at(instrument, payable.end())
    yield from _cast_as(cast, roles, False)
    if act and formulas.APPOINTS.match(text, act.start()):
        yield _side_at(instrument, act.end())
    paid = _PAID_BY.search(text, instrument.start, act.start()) if act else None
    payer = paid and _side_at(instrument, paid.end())
    taker = granted_to(instrument)
    # "Unto the said B" points back to a fuller naming, though it may add a spouse or a tenancy.
    if taker and payer and re.search(r"(?i)said\W*$", text[: taker.names[0][0]][-8:]):
        surname = text[slice(*taker.names[0])].split()[-1].lower()
        fuller = len(payer.names) >= len(taker.names) and not _holds_as(text, taker)
        yield payer if fuller and surname in text[payer.names[0][0] : payer.end].lower() else None
    yield taker
    yield from _cast_as(cast, roles, True)
    if kind in RELEASES:
        made = _MADE_BY.search(text, 0, instrument.end)
        yield made and _side_at(instrument, made.end(), before_to=True)
        yield from (side for f in (False, True) for side in _cast_as(cast, ("grantor",), f))
    yield payer
    sold = (
        pattern(r"\b(?:sell|sold|struck off)\b[^.;]{0,220}?\bto\b(?= (?-i:[A-Z]))").search(
            text, instrument.start, act.start()
        )
        if act
        else None
    )
    yield sold and _side_at(instrument, sold.end())
    if giver and instrument.opener and act:
        second = pattern(r",? (?:and|to)\b").search(text, giver.end, act.start())
        yield second and _side_at(instrument, second.end())


def _holds_as(text: str, side: SideWords) -> bool:
    return bool(re.search(r"(?i)tenan|surviv|life|trustee of|/", text[side.names[0][0] : side.end]))


def _side_at(instrument: Instrument, start: int, before_to: bool = False) -> SideWords | None:
    end = min(start + _FARTHEST, max(instrument.end, start + 200), len(instrument.text))
    if before_to and (
        to := pattern(r"\b(?:un)?to\b|in favor of").search(instrument.text, start, end)
    ):
        end = to.start()
    side = find_side(instrument.wording, start, end)
    lead = instrument.text[start : side.names[0][0]] if side else ""
    a_margin_note = (
        instrument.wording.is_ocr
        and len(lead) <= 25
        and not re.search(r"(?i)grantee|part|heirs", lead)
    )
    tagged = re.fullmatch(r"(?i)\W*(?:the )?grantees?(?:\(s\))?[,:]? ", lead)
    return side if _LEADS_TO_A_TAKER.fullmatch(lead) or a_margin_note or tagged else None


def _subject(instrument: Instrument) -> SideWords | None:
    """Whoever the sentence says does the act."""
    text, act, wording = instrument.text, instrument.act, instrument.wording
    if act is None:
        return None
    speakers = reversed(list(_SPEAKS.finditer(text, instrument.start, act.start())))
    recites = re.search(r"(?i)whereas", text[instrument.start : act.start()])
    for speaker in speakers if recites else ():
        if side := _side_at(instrument, speaker.end()):
            return side
    start = instrument.opener.end() if instrument.opener else instrument.start
    prices = list(formulas.CONSIDERATION.finditer(text, start, act.start()))
    price = prices[0].start() if prices else act.start()
    opens = _OPENS_A_SIDE.search(text, start, price)
    to = pattern(r"\b(?:un)?to\b(?! (?:me|us|be|each)\b)").search(
        text, opens.end() if opens else start, price
    )
    ahead = find_side(
        wording,
        opens.start() if opens else start,
        to.start() if to and instrument.opener else price,
    )
    if not prices or (ahead and (opens or instrument.opener)):
        return ahead
    paid = _PAID_BY.search(text, price, act.start())
    settled = list(pattern(r"acknowledged|confessed|\bI,|\bwe,").finditer(text, price, act.start()))
    after = settled[-1].end() if settled else act.start() if paid else prices[0].end()
    return find_side(wording, after, act.start()) or ahead


def granted_to(instrument: Instrument) -> SideWords | None:
    grant = instrument.grant
    if grant is None:
        return None
    # "Has granted, and by these presents does grant, unto ..." repeats itself.
    again = formulas.GRANTS.search(instrument.text, grant.end(), grant.end() + 200)
    start = again.end() if again and again.start() - grant.end() < 40 else grant.end()
    tos = list(_TO.finditer(instrument.text, start, min(start + 260, instrument.end)))[:3]
    for to in tos:
        if (side := _side_at(instrument, to.end())) or _A_ROLE_TAKES.match(
            instrument.text, to.end()
        ):
            return side
    return None


def acknowledging_party(instrument: Instrument) -> SideWords | None:
    text = instrument.text
    start = (
        0
        if formulas.SWEARS.match(text, instrument.act.start() if instrument.act else 0)
        else instrument.end
    )
    for appeared in _APPEARED.finditer(text, start):
        side = _side_at(instrument, appeared.end())
        behalf = _ON_BEHALF.search(text, appeared.end(), appeared.end() + 320)
        company = behalf and _side_at(instrument, behalf.end())
        if company and is_organisation(text[slice(*company.names[0])]):
            return company
        if side:
            return SideWords([side.names[0]], side.names[:1]) if instrument.wording.is_ocr else side
    return None


def _signing_company(instrument: Instrument) -> SideWords | None:
    """ "FIRST BANK, By: ..." """
    text, wording = instrument.text, instrument.wording
    low = instrument.act.end() if instrument.act else 0
    by = re.compile(r"\b(?:By|BY)\b|, by (?=[A-Z])").search(text, max(low, instrument.end - 150))
    if by is None:
        return None
    line = wording.line_at(by.start())
    for index in range(line, max(line - 4, wording.line_at(low) - 1), -1):
        side = find_side(wording, wording.starts[index], by.start())
        if (
            side
            and side.names[0][0] == wording.starts[index]
            and is_organisation(text[slice(*side.names[0])])
        ):
            return SideWords(side.names[:1], side.names[:1])
    return None


def _signature(instrument: Instrument) -> SideWords | None:
    """The signature whose surname the notary repeats, where the rest of the name is misread."""
    text = instrument.text
    appeared = _APPEARED.search(text, instrument.end)
    sworn = fold(text[appeared.end() : appeared.end() + 45]).split() if appeared else []
    for name in name_runs(instrument.wording, instrument.end, instrument.acknowledgement):
        later_words = list(re.finditer(r"\w{3,}", text[slice(*name)]))[1:]
        if surname := next((word for word in later_words if fold(word[0]) in sworn), None):
            signed = name[0], name[0] + surname.end()
            return SideWords([signed], [signed])
    return None


def _nominee(instrument: Instrument) -> SideWords | None:
    found = pattern(r"mortgage electronic registration systems,? inc\.?").search(instrument.text)
    return SideWords([found.span()], [found.span()]) if found else None
