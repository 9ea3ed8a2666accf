"""The parties as the granting sentence has them: who does the act, to whom, and who paid."""

import re

from titlechain.grammar import formulas
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.side_words import SideWords, find_side
from titlechain.values.patterns import pattern

_TO = pattern(
    r"(?<!\bin and )(?<!\bas )(?<!subject )(?<!pursuant )(?<!according )(?<!addition )"
    r"\b(?:un)?to\b(?![ -]wit| have| secure)"
)

_PAID_BY = pattern(
    r"\bpaid\b(?:,? (?:\w+ ){0,4}?| )by\b|\breceived (?:to \w+ full satisfaction )?(?:of|from)\b"
)
_PRICE_ENDS = pattern(r"acknowledged|confessed|\bI,|\bwe,")
_OPENS_A_SIDE = pattern(
    r"\bbetween\b|\b(?:that|whereas|therefore)\b(?=,? (?:(?-i:[A-Z1])|we\b|the undersigned))"
    r"|(?<![\w.])(?=(?-i:I|We|we|WE)\.?,? (?-i:[A-Z]))|\bthe undersigned,(?! (?:a )?notary)"
)
_TO_ANOTHER = pattern(r"\b(?:un)?to\b(?! (?:me|us|be|each)\b)")
_SPEAKS_AFTER_RECITALS = re.compile(
    r"(?<![\w.])(?<!of )(?:I|We|we|WE),? (?=(?:the said )?[A-Z])"
    r"|(?i:(?:know ye|therefore),? (?:that )?(?=the said))|(?i:therefore,) (?=[A-Z][a-z]+ [A-Z])"
)
_A_ROLE_TAKES = pattern(
    r""" (?:the |said )*(?:part(?:y|ies)|second|grantee|mortgagee|lender|trustee|lessee|assignee
    | releasee|company|him|her|them)"""
)
_LEADS_TO_A_NAME = pattern(
    r"""(?:\W|\b(?:the|said|my|our|his|her|beloved|wife|husband|sons?|daughters?|children|brother
    | following|distributees?|persons?|named|names?|sister|nephew|niece|grand\w+|and|in|favor
      | of|order|us|me|myself|ourselves|himself|herself|themselves|them|him|by|undersigned
      | estate)\b)*
    | \W*(?:the )?grantees?(?:\(s\))?[,:]? """
)
_FARTHEST = 900


def side_at(instrument: Instrument, start: int, end: int | None = None) -> SideWords | None:
    """The side that begins here, give or take a few small words or a margin note."""
    text = instrument.text
    end = end or min(start + _FARTHEST, max(instrument.end, start + 200), len(text))
    side = find_side(instrument.wording, start, end)
    lead = text[start : side.names[0][0]] if side else ""
    a_margin_note = len(lead) <= 25 and not re.search(r"(?i)grantee|part|heirs", lead)
    near = _LEADS_TO_A_NAME.fullmatch(lead) or (instrument.wording.is_ocr and a_margin_note)
    return side if near else None


def subject(instrument: Instrument) -> SideWords | None:
    text, wording, opener = instrument.text, instrument.wording, instrument.opener
    if instrument.act is None:
        return None
    verb = instrument.act.start()
    if "whereas" in text[instrument.start : verb].lower():
        for speaker in list(_SPEAKS_AFTER_RECITALS.finditer(text, instrument.start, verb))[::-1]:
            if side := side_at(instrument, speaker.end()):
                return side
    start = opener.end() if opener else instrument.start
    price = formulas.CONSIDERATION.search(text, start, verb)
    end = price.start() if price else verb
    opens = _OPENS_A_SIDE.search(text, start, end)
    to = _TO_ANOTHER.search(text, opens.end() if opens else start, end) if opener else None
    ahead = find_side(wording, opens.start() if opens else start, to.start() if to else end)
    if not price or (ahead and (opens or opener)):
        return ahead
    # "For a valuable consideration, ..., A grants" puts the subject after the price.
    ends = [found.end() for found in _PRICE_ENDS.finditer(text, end, verb)]
    after = ends[-1] if ends else verb if _PAID_BY.search(text, end, verb) else price.end()
    return find_side(wording, after, verb) or ahead


def granted_to(instrument: Instrument) -> SideWords | None:
    grant, text = instrument.grant, instrument.text
    if grant is None:
        return None
    # "Has granted, and by these presents does grant, unto ..." repeats itself.
    again = formulas.GRANTS.search(text, grant.end(), grant.end() + 200)
    start = again.end() if again and again.start() - grant.end() < 40 else grant.end()
    for to in list(_TO.finditer(text, start, min(start + 260, instrument.end)))[:3]:
        side = side_at(instrument, to.end())
        if side or _A_ROLE_TAKES.match(text, to.end()):
            return side
    return None


def payer(instrument: Instrument) -> SideWords | None:
    act = instrument.act
    paid = _PAID_BY.search(instrument.text, instrument.start, act.start()) if act else None
    return side_at(instrument, paid.end()) if paid else None
