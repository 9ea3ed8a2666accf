"""The clauses of a deed that can change who owns what, picked out of its boilerplate.

They become the entry's remarks, so the grammar that reads a runsheet reads them, and holds what
it does not understand.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from titlechain.evidence.passage import Passage
from titlechain.grammar import formulas, provisions
from titlechain.grammar.leftovers import unexplained_in_a_deed
from titlechain.grammar.sentences import sentences, without_values
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, find_shares

_STARTS_A_CLAUSE = pattern(
    rf"""(?:(?<=[,;:] )|\b(?-i:(?=[A-Z]{{4}}|[A-Z][a-z]+ing\b)))(?<![Aa][Nn][Dd] )(?:(?:but
    | and) )?(?:{formulas.WITHHOLDS}
      | subject,? (?:however,? |only )?to|together with|to have and to hold|provided(?! for| by
        |  in))\b
    | \b(?:reservations? from|exceptions? to) [\w ]{{5,30}}:"""
)
_KEEPS_BACK = pattern(
    r"\b(?:reserv(?:e|es|ed|ing|ations?)|except(?:s|ed|ing|ions?)?|retain(?:s|ed|ing)?|exclud\w+"
    r"|less(?! than)(?<!or less)|keeps?|withh[eo]ld\w*|not (?:conveyed|included|convey|include))\b"
)
_SUBSTANCE = pattern(
    r"\b(?:minerals?|oil|gas(?! (?:lines?|mains?|pipe|compan|and electric))|coal|royalt\w+"
    r"|hydrocarbons?)\b"
)
_A_NOTICE = pattern(
    r"\bnotice\b.{0,40}\b(?:document|deed|instrument) (?:may|does) not|may not sell,? convey"
    r"|mine subsidence|bituminous mine|declaration of value|this reservation includes|waives?\b"
)
_SUBJECT_TO = pattern(r".{0,60}(?:subject|exceptions? to)")
_SEVERANCE = pattern(r"reserv|outstanding|interest|severance|conveyances")
_EARLIER_GRANT = pattern(rf"{_SEVERANCE.pattern}|conveyance|conveyed|\bdeeds?\b|\bgrants?\b|sold")
_ONE_ESTATE_ONLY = pattern(r"surface(?: estate| rights)? only|only the surface|minerals only")
_SURVIVORSHIP = pattern(r"joint lives.{0,70}survivor")
_BELOW = pattern(r"\b(?:below|beneath|deeper|formation)\b")
_A_LIFE = pattern(
    r"\blife (?:estate|use|tenan\w+|interest)|\b(?:for"
    r"|during) (?:and during )?(?:the )?(?:term of |remainder of "
    r"|rest of )?(?:[\w']+ ){0,3}(?:life(?:time)?|lives)\b|(?:so|as) long as (?:\w+ ){1,3}live"
)
_ENDS_OR_SHIFTS = pattern(
    r"""\b(?:revert\w*|void|right of re-?entry|(?:so|as) long (?:thereafter )?as
    | (?:up)?on (?:the )?(?:express )?condition that
    | for a (?:term|period) of [\w ()-]{2,30}years|(?:up)?on (?:the |his |her |my |grantor's )death
    | (?:until|after|at) (?:the |my |his |her |\w+'s )death|in trust for|heirs of (?:his|her) body
      | bodily heirs)\b"""
)
_A_RESTRICTION = pattern(
    r"\b(?:restrict\w+|building|dwelling|erected|easement|right.of.way|maintain\w*|lease"
    r"|covenants? (?:shall )?run)\b"
)
_APPURTENANT = pattern(
    r"\b(?:common (?:elements?|areas?)|well|road|driveway|alley|street|tax(?:es)?|assessments?"
    r"|costs?|expenses?|fence|wall|per annum|water|ditch|crops?)\b"
)
_OWNERSHIP = pattern(r"\b(?:undivided|moiety|interest|share)\b")
_ITS_SOURCE = pattern(r"\W*(?:and )?being\b.*\b(?:conveyed|devised|acquired|granted|inherited)\b")
_EXCEPTS_LAND = pattern(
    r"""\W*(?:but |however,? )?(?:sav|less|except|reserv|there is)
    .*\b(?:acres?|lots?|tracts?|parcels?|feet|portion|part|strip|quarter|half)\b"""
)
_NO_LOSS_OF_TITLE = pattern(
    rf"{_APPURTENANT.pattern}|{_A_RESTRICTION.pattern}|highway|limits of|of record|zoning"
)
# A clause with none of these is no part of the printed form, so odd words in it are looked into.
_BOILERPLATE = pattern(
    r"""\b(?:covenant|warrant|appurtenan|[ei]ncumb|tax|assess|easement|right.of.way|restrict|zoning
    | thence|feet|degrees|bounded|beginning|acres|dower|curtesy|homestead|lien|mortgage|construed
    | singular|lease|of record|recorded|aforesaid|consideration|fixture|burner|tank|ordinance|law
    | to have and to hold|claim|seized|seised|sei[sz]in|utilit|condominium|building|dwelling|residen
    | subject to|survey|plat|highway|street|road|exempt|liab|insur|as is|none\b|trustee|water|sewer
    | questionnaire|avails|character as|convey the same|indebted|note\b|address|purposes?\b
      | as above|same to)"""
)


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
    keeps, substance = _KEEPS_BACK.search(clause), _SUBSTANCE.search(clause)
    shares = [f for f in find_shares(without_values(clause)) if f.share.basis is not Basis.ALL]
    life, shift = _A_LIFE.search(clause), _ENDS_OR_SHIFTS.search(clause)
    if _SURVIVORSHIP.search(clause):
        life = shift = None
    if life:
        return (keeps or life).start()
    if always := provisions.VENDORS_LIEN.search(clause) or _ONE_ESTATE_ONLY.search(clause):
        return always.start()
    if substance and keeps:
        only_leases = _SUBJECT_TO.match(clause) and not (shares or _SEVERANCE.search(clause))
        return None if only_leases else keeps.start()
    if substance and not shares and _SUBJECT_TO.match(clause) and _EARLIER_GRANT.search(clause):
        return 0  # it keeps nothing back, but decides who bears an outstanding share
    if shift and ("revert" in shift[0].lower() or not _A_RESTRICTION.search(clause)):
        return shift.start()
    if provisions.depth_limit(clause) and (substance or _BELOW.search(clause)):
        return 0
    if shares and (_OWNERSHIP.search(clause) or substance) and not _APPURTENANT.search(clause):
        restated = {found.share.value for found in shares} <= granted
        return None if restated or (granted and _ITS_SOURCE.match(clause)) else shares[0].start
    if keeps and _EXCEPTS_LAND.match(clause):
        return None if _NO_LOSS_OF_TITLE.search(clause) else 0
    if _BOILERPLATE.search(clause) or (substance and severs):
        return None
    return 0 if keeps or any(unexplained_in_a_deed(clause, [], False)) else None


def _without_trimmings(clause: Passage) -> Passage:
    """Heirs and assigns, and rights of entry, add nothing to a reservation."""
    entry = pattern(
        r",? (?:together )?with (?:the |all )?(?:\w+ ){0,2}rights? (?:of|to) (?:ingress|enter|mine"
        r"|drill)"
    ).search(clause.text)
    clause = clause.cut(0, entry.start() if entry else None)
    heirs = pattern(
        r",? (?:and )?(?:his|her|their|its|grantor's|grantors') (?:heirs"
        r"|successors)(?:,? (?:and )?(?:successors|executors|administrators|assigns))*(?: forever)?"
    ).search(clause.text)
    if heirs:
        clause = Passage.join((clause.cut(0, heirs.start()), clause.cut(heirs.end())), "")
    return clause.strip(" ,;.")
