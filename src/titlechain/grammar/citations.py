"""The parts of a remark that speak of another instrument, and why they do."""

from functools import lru_cache

from msgspec import Struct

from titlechain.grammar.sentences import REFERENCE, Region, clauses, without_values
from titlechain.record.instruments import Purpose
from titlechain.values.patterns import pattern, words_before
from titlechain.values.references import FoundReference, find_references

_CUE = pattern(
    r"""\b(?:
    (?P<source>being (?:the same|a part|part|all|the (?:\w+ ){1,2}?(?:conveyed|acquired
      | described))|(?:conveyed|deeded|granted|assigned) (?:un)?to (?:the |said )?grantors?
      | (?:the )?same (?:\w+ ){1,3}?(?:conveyed|described|acquired|granted|deeded|which|that)
      | sources?(?: of (?:grantor's )?title| deed)?|derivation|deriv(?:es?|ed|ing)
        | prior (?:deed|instrument|ref\w*|conveyance|title)|vesting(?: deed| instrument)?
      | (?:acquired|acq\b|obtained|received|purchased|took|taken|vested|holds?|claims?
        | came)(?: \w+){0,6}? (?:under|by|through|from|per|in|at|via)
      | for (?:grantor's |back |prior )?title|title (?:ref\w*|source)
        | meaning and intending|back title|see\b|recit(?:es?|ing|al)|refers?|reference is)
    | (?P<target>correct(?:s|ing|ion (?:of|to)|ed)?|to (?:correct|cure|replace|amend)
      | releas(?:es|ing|e of (?:the|that))|rel\b\.?|satisf(?:ies|ying)|in satisfaction
      | discharg(?:es|ing)|cancels|pays|paid|assigns (?:the|all|its)|foreclos\w+
        | ratif(?:ies|ying)|amend(?:s|ing)|modif(?:ies|ying)|extends|revok(?:es|ing)
      | re-?record(?:s|ed|ing)?|originally|replaces|supersedes|in lieu of
        | under (?:the )?(?:power|deed of trust|mortgage|d/?o?t))
    | (?P<burden>subject to|subj\b\.?|sub\. to|s/t|except(?:ing|s)?|assum(?:es|ing)
      | easement|right[ -]of[ -]way|restrictions?|plat|survey
      | (?:previously |heretofore )?reserved (?:in|by|at)|reservation (?:in|at)
        | pursuant to|in fulfil+ment|power of attorney|poa|under (?:an? |the )?(?:order
        | decree|will|contract)|description (?:as )?in)
    )(?!\w)"""
)
_BACK_TO_THIS_INSTRUMENT = pattern(
    r"\b(?:this|the present|the instant|the within|present) (?:\w+ ){0,2}?(?:deed|instrument"
    r"|conveyance|one|release|correction)\b"
)
_NAMES_A_BURDEN = pattern(
    r"\b(?:mortgage|lien|lease|easement|deed of trust|restrictions?"
    rf"|covenants?)\b[^{REFERENCE};]{{0,50}}$"
)


class Cited(Struct, frozen=True):
    found: FoundReference
    purpose: Purpose


@lru_cache(maxsize=1024)
def cited_regions(masked: str) -> tuple[tuple[Region, Purpose], ...]:
    """From each citing word to the next, or to the end of its clause."""
    regions: list[tuple[Region, Purpose]] = []
    for start, end in clauses(masked):
        cues = list(_CUE.finditer(masked, start, end))
        for cue, following in zip(cues, [*cues[1:], None], strict=False):
            stop = following.start() if following else end
            back = _BACK_TO_THIS_INSTRUMENT.search(masked, cue.end(), stop)
            purpose = Purpose(cue.lastgroup or "source")
            weak = cue[0].lower().startswith(("see", "refer", "recit"))
            if weak and regions and regions[-1][0][1] == cue.start():
                purpose = regions[-1][1]
            regions.append(((cue.start(), back.start() if back else stop), purpose))
    return tuple(regions)


def find_citations(text: str) -> list[Cited]:
    references = find_references(text)
    if not references:
        return []
    masked = without_values(text)
    regions = cited_regions(masked)
    citations = []
    for found in references:
        purpose = next(
            (why for (start, end), why in regions if start <= found.start < end), Purpose.SOURCE
        )
        about_a_burden = (
            _NAMES_A_BURDEN.search(words_before(masked, found.start)) and purpose is Purpose.SOURCE
        )
        if found.reference.series == "plat" or about_a_burden:
            purpose = Purpose.BURDEN
        citations.append(Cited(found, purpose))
    return citations
