"""Clauses that the grammar of remarks would misread, since it does not know the deed's parties."""

import re
from collections.abc import Iterator

from titlechain.evidence.passage import Passage
from titlechain.grammar import provisions
from titlechain.grammar.parties import parse_side
from titlechain.grammar.sentences import without_values
from titlechain.reading.instruments.clauses import clause_regions
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import is_name, name_runs
from titlechain.values.names import fold
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, find_shares

_SOLD_OFF = pattern(
    r"""\W*(?:but |however,? )?(?:sav(?:e|ing)|less|except(?:ing)?|excluding|there is excepted)\b
    .{0,60}?\b(?:so much|acres?|lots?|tracts?|parcels?|feet|portion|part|strip|land|premises)\b
    .{0,120}?\b(?:conveyed|sold|deeded)\b"""
)
_NOT_THE_GROUND = pattern(
    r"\b(?:easements?|rights?.of.way|minerals?|oil|gas|coal|royalt\w+|highway|widening"
    r"|(?:road|street) purposes|(?:herein|hereby) conveyed|conveyed (?:herein|hereby))\b"
)
_KEPT_FOR = pattern(
    r"""\b(?:reserv\w+|retain\w+)(?:,? (?:however|therefrom),?| a life estate)?
    [ ](?:(?:un)?to|for(?! the (?:use and )?benefit)|in(?: favor of)?)[ ]
    | \bfor the (?:use and )?benefit of[ ]"""
)
_A_RELATIVE = pattern(
    r"(?:(?:the )?grantor'?s'?|his|her|their|my|our) "
    r"(?:mother|father|sister|brother|son|daughter)\b"
)
_TAKES = pattern(r"\b(?:own|owns|owning|hold|holds|holding|takes?|taking|shall have|having)\b")
_NOT_OF_THE_TITLE = pattern(
    r"\b(?:tax(?:es)?|costs?|expenses?|note|per annum|common (?:elements?|areas?)|reserv\w+"
    r"|being the same|acquired|inherited)\b"
)


def misleading_clauses(
    instrument: Instrument, after: int, grantor: Passage, grantee: Passage
) -> Iterator[tuple[str, str, Passage]]:
    """`after` is where the parties and the share granted have been read up to."""
    for start, end in clause_regions(instrument, min(after, instrument.end), instrument.end):
        clause, why = instrument.text[start:end], None
        if _SOLD_OFF.match(clause) and not _NOT_THE_GROUND.search(clause):
            why = "It excepts land that was conveyed to another"
        elif _is_for_anothers_life(instrument, start, end, grantor):
            why = "It keeps a life estate for someone who is not a grantor"
        elif _divides_among(clause, grantee):
            why = "It states the grantees' shares apart from the grant"
        if why:
            yield "clause_unread", why, instrument.cut(start, end).strip(" ,;.")


def _is_for_anothers_life(instrument: Instrument, start: int, end: int, grantor: Passage) -> bool:
    text = instrument.text
    if not provisions.RESERVES_LIFE_ESTATE.search(text, start, end):
        return False
    names = {low: text[low:high] for low, high in name_runs(instrument.wording, start, end)}
    grantors = fold(grantor.text).split()
    for kept in _KEPT_FOR.finditer(text, start, end):
        name = names.get(kept.end(), "")
        if name and is_name(name):
            if fold(name).split()[0] not in grantors:
                return True
        elif _A_RELATIVE.match(text, kept.end()):
            return True
    return False


def _divides_among(clause: str, grantee: Passage) -> bool:
    parties = parse_side(grantee.text).parties
    shares = {
        f.share.value for f in find_shares(without_values(clause)) if f.share.basis is Basis.WHOLE
    }
    stated = {f.share.value for f in find_shares(without_values(grantee.text))}
    # Equal shares are what the grant already means.
    if len(parties) < 2 or all(s in stated or s * len(parties) == 1 or s == 1 for s in shares):
        return False
    words = set(re.findall(r"\w+", fold(clause)))
    named = any(party.name.words[0] in words for party in parties if party.name.words)
    owns = _TAKES.search(clause) or words & {"undivided", "interest", "share"}
    return named and bool(owns) and not _NOT_OF_THE_TITLE.search(clause)
