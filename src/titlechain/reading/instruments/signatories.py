"""Who signed, by the signatures and the notary's certificate."""

import re

from rapidfuzz import fuzz

from titlechain.grammar import formulas
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region, name_runs
from titlechain.reading.instruments.sentence import side_at
from titlechain.reading.instruments.side_words import SideWords, find_side
from titlechain.record.parties import Side
from titlechain.values.names import Name, fold, is_organisation
from titlechain.values.patterns import pattern

APPEARED = pattern(
    r"""\w{3,}ally (?:appeared|came)(?: before me)?|appeared before me|(?:above|within)[ -]named
    | acknowledged before me.{0,130}?\bby\b(?! means)|certify that(?! I know)|evidence that"""
)

_ON_BEHALF = pattern(
    r"\b(?:president|secretary|officer|manager|member|behalf|cashier|signatory) (?:of|for)\b"
)
# The certificate covers more people than it names legibly.
_FOR_SEVERAL = pattern(
    r"(?<!/)\b(?:they|their|persons|individuals|names|severally|wife|husband|et (?:ux|al|vir)"
    r"|attorney.in.fact|grantors)\b"
)
_BY_AN_OFFICER = re.compile(r"\b(?:By|BY)\b|, by (?=[A-Z])")


def acknowledging_party(instrument: Instrument) -> SideWords | None:
    """The company, where an officer appears for one."""
    text, act = instrument.text, instrument.act
    sworn = act and formulas.SWEARS.match(text, act.start())
    for appeared in APPEARED.finditer(text, 0 if sworn else instrument.end):
        behalf = _ON_BEHALF.search(text, appeared.end(), appeared.end() + 320)
        company = side_at(instrument, behalf.end()) if behalf else None
        if company and is_organisation(text[slice(*company.names[0])]):
            return company
        if side := side_at(instrument, appeared.end()):
            return _only(side.names[0]) if instrument.wording.is_ocr else side
    return None


def signing_company(instrument: Instrument) -> SideWords | None:
    """The name on a line at or just above "By:"."""
    text, wording = instrument.text, instrument.wording
    low = instrument.act.end() if instrument.act else 0
    by = _BY_AN_OFFICER.search(text, max(low, instrument.end - 150))
    if by is None:
        return None
    line = wording.line_at(by.start())
    for start in wording.starts[max(line - 3, wording.line_at(low)) : line + 1][::-1]:
        side = find_side(wording, start, by.start())
        if side and side.names[0][0] == start and is_organisation(text[slice(*side.names[0])]):
            return _only(side.names[0])
    return None


def repeated_signature(instrument: Instrument) -> SideWords | None:
    """The signature whose surname the notary repeats, where the rest of the name is misread."""
    text = instrument.text
    appeared = APPEARED.search(text, instrument.end)
    sworn = fold(text[appeared.end() : appeared.end() + 45]).split() if appeared else []
    for start, end in name_runs(instrument.wording, instrument.end, instrument.acknowledgement):
        for word in list(re.finditer(r"\w{3,}", text[start:end]))[1:]:
            if fold(word[0]) in sworn:
                return _only((start, start + word.end()))
    return None


def absent_grantors(instrument: Instrument, grantor: Side) -> list[Name]:
    """People whom neither signature nor certificate names, where a notary names another grantor."""
    text = instrument.text
    people = [p.name for p in grantor.parties if not p.name.organisation and p.name == p.principal]
    sworn = acknowledging_party(instrument)
    if len(people) < 2 or not sworn or _FOR_SEVERAL.search(text, instrument.acknowledgement):
        return []
    tail = fold(text[instrument.end :]).split()

    def is_among(words: list[str], name: Name) -> bool:
        shared = {word for other in people if other != name for word in other.words}
        own = [word for word in name.words if len(word) > 2 and word not in shared]
        return not own or any(fuzz.ratio(word, read) >= 75 for word in own for read in words)

    absent = [name for name in people if not is_among(tail, name)]
    appeared = fold(text[slice(*sworn.names[0])]).split()
    return absent if any(name.words[-1] in appeared for name in people) else []


def _only(name: Region) -> SideWords:
    return SideWords([name], [name])
