"""The clauses of a deed that can change who owns what, picked out of its boilerplate.

They become the entry's remarks, so the grammar that reads a runsheet reads them, and holds what
it does not understand.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from titlechain.evidence.passage import Passage
from titlechain.grammar import provisions
from titlechain.grammar.sentences import sentences, without_values
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, find_shares

_STARTS_A_CLAUSE = pattern(
    r"""(?:(?<=[,;:] )|\b(?-i:(?=[A-Z]{4}|[A-Z][a-z]+ing\b)))(?<![Aa][Nn][Dd] )(?:(?:but|and) )?(?:save and except|less and except|(?:saving,? )?excepting|reserving
      | subject,? (?:however,? |only )?to|together with|to have and to hold|provided(?! for| by| in))\b
    | \b(?:reservations? from|exceptions? to) [\w ]{5,30}:"""
)
KEEPS_BACK = pattern(
    r"\b(?:reserv(?:e|es|ed|ing|ations?)|except(?:s|ed|ing|ions?)?|retain(?:s|ed|ing)?|exclud\w+"
    r"|less(?! than)(?<!or less)|keeps?|withh[eo]ld\w*|not (?:conveyed|included|convey|include))\b"
)
_SUBSTANCE = pattern(
    r"\b(?:minerals?|oil|gas(?! (?:lines?|mains?|pipe|compan|and electric))|coal|royalt\w+|hydrocarbons?)\b"
)
_A_NOTICE = pattern(
    r"\bnotice\b.{0,40}\b(?:document|deed|instrument) (?:may|does) not|may not sell,? convey|mine subsidence|bituminous mine|this reservation includes|waives?\b"
)
_OF_RECORD = pattern(
    r"\b(?:prior|previous\w*|heretofore|outstanding|of record|if any|existing|recorded|in (?:the )?patents?)\b"
)
_TO_THE_GRANTOR = pattern(
    r"\b(?:(?:un)?to|for|in) (?:the )?(?:said )?(?:grantor|part(?:y|ies) of the first|first part|\w+sel(?:f|ves))|grantors? (?:\w+ )?(?:reserves?|retains?)"
)
_A_LIFE = pattern(
    r"\blife (?:estate|use|tenan\w+|interest)|\b(?:for|during) (?:and during )?(?:the )?(?:term of |remainder of |rest of )?(?:[\w']+ ){0,3}(?:life(?:time)?|lives)\b|(?:so|as) long as (?:\w+ ){1,3}live"
)
_ENDS_OR_SHIFTS = pattern(
    r"""\b(?:revert\w*|reverter|right of re-?entry|(?:so|as) long (?:thereafter )?as|(?:up)?on (?:the )?(?:express )?condition that
    | for a (?:term|period) of [\w ()-]{2,30}years|(?:up)?on (?:the |his |her |my |grantor's )death|heirs of (?:his|her) body|bodily heirs)\b"""
)
_A_RESTRICTION = pattern(
    r"\b(?:restrict\w+|building|dwelling|erected|easement|right.of.way|maintain\w*|lease|covenants? (?:shall )?run)\b"
)
_APPURTENANT = pattern(
    r"\b(?:common (?:elements?|areas?)|well|road|driveway|alley|street|tax(?:es)?|assessments?|costs?|expenses?|fence|wall|per annum|water|ditch|crops?)\b"
)
_OWNERSHIP = pattern(r"\b(?:undivided|moiety|interest|share)\b")
_SOURCE = pattern(r"\b(?:conveyed|devised|acquired|granted|deeded|inherited|descended)\b")
_LAND_KEPT = pattern(r"\b(?:acres?|lots?|tracts?|parcels?|feet|portion|part|strip|quarter|half)\b")
_LONGEST = 420


def clause_regions(instrument: Instrument, start: int, end: int) -> Iterator[Region]:
    text = instrument.text
    cuts = {start, end, *(start + a for a, _ in sentences(text[start:end]))}
    cuts |= {match.start() for match in _STARTS_A_CLAUSE.finditer(text, start, end)}
    cuts |= {at for at in instrument.wording.breaks if start < at < end and text[at - 2] in ".;"}
    return pairwise(sorted(cuts))


def telling_clauses(
    instrument: Instrument, interest: Region, taker: Region | None
) -> list[Passage]:
    """`interest` and `taker` have been read already."""
    text, grant = instrument.text, instrument.grant
    fields = (
        pattern(r"\breservations? from [\w ]{5,30}:").search(text, 0, grant.start())
        if grant
        else None
    )
    start = fields.start() if fields else grant.end() if grant else instrument.start
    regions = [
        *clause_regions(instrument, start, instrument.end),
        *clause_regions(instrument, instrument.attachment, len(text)),
    ]
    granted = {f.share.value for f in find_shares(without_values(text[slice(*interest)]))}
    severs = bool(_SUBSTANCE.search(text, *interest))
    chosen: list[Passage] = []
    for low, high in regions:
        for read in filter(None, (taker, interest)):
            low = max(low, read[1]) if read[0] < high and low < read[1] else low
        clause = text[low:high]
        if (cue := _cue(clause, granted, severs)) is not None:
            begins = 0 if cue < 150 else clause.rfind(" ", 0, cue - 60) + 1
            chosen.append(_without_trimmings(instrument.cut(low + begins, high)))
    return [*{passage.text.lower(): passage for passage in chosen}.values()]


def _cue(clause: str, granted: set[Fraction], severs: bool) -> int | None:
    """Where the clause says something that matters, if it does."""
    if _A_NOTICE.search(clause):
        return None
    keeps, substance = KEEPS_BACK.search(clause), _SUBSTANCE.search(clause)
    shares = [f for f in find_shares(without_values(clause)) if f.share.basis is not Basis.ALL]
    if (life := _A_LIFE.search(clause)) and not re.search(
        r"(?i)joint lives.{0,30}survivor", clause
    ):
        return keeps.start() if keeps else life.start()
    if lien := provisions.VENDORS_LIEN.search(clause):
        return lien.start()
    if substance and keeps:
        in_general = re.match(r"(?i).{0,60}(?:subject|exceptions? to)", clause) and not shares
        earlier = re.search(r"(?i)reserv|outstanding|interest|severance|conveyances", clause)
        return None if in_general and not earlier else keeps.start()
    if (shift := _ENDS_OR_SHIFTS.search(clause)) and (
        "revert" in clause.lower() or not _A_RESTRICTION.search(clause)
    ):
        return shift.start()
    if substance and provisions.depth_limit(clause):
        return 0
    if shares and (_OWNERSHIP.search(clause) or substance) and not _APPURTENANT.search(clause):
        restated = {f.share.value for f in shares} <= granted
        recites_source = _SOURCE.search(clause) and re.match(r"(?i)\W*(?:and )?being", clause)
        return None if restated or (recites_source and granted) else shares[0].start
    if (
        keeps
        and _LAND_KEPT.search(clause)
        and re.match(r"(?i)\W*(?:but |however,? )?(?:save|less|except|reserv|there is)", clause)
    ):
        return (
            None
            if _APPURTENANT.search(clause)
            or _A_RESTRICTION.search(clause)
            or re.search("(?i)highway|limits of|of record", clause)
            else 0
        )
    if substance and not severs and re.search(r"(?i)\b(?:only|no|not|remains?|belongs?)\b", clause):
        return None if _OF_RECORD.search(clause) or "lease" in clause.lower() else substance.start()
    return None


def _without_trimmings(clause: Passage) -> Passage:
    """Heirs and assigns, and rights of entry, add nothing to a reservation."""
    entry = pattern(
        r",? (?:together )?with (?:the |all )?(?:\w+ ){0,2}rights? (?:of|to) (?:ingress|enter|mine|drill)"
    ).search(clause.text)
    clause = clause.cut(0, entry.start() if entry else None)
    heirs = pattern(
        r",? (?:and )?(?:his|her|their|its|grantor's|grantors') (?:heirs|successors)(?:,? (?:and )?(?:successors|executors|administrators|assigns))*(?: forever)?"
    ).search(clause.text)
    if heirs:
        clause = Passage.join((clause.cut(0, heirs.start()), clause.cut(heirs.end())), "")
    return clause.strip(" ,;.")
