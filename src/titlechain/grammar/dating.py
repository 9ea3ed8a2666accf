"""Which of the dates in a text is the signing, the acknowledgement or the recording."""

import re
from enum import StrEnum

from msgspec import Struct

from titlechain.grammar.citations import cited_regions
from titlechain.grammar.sentences import REFERENCE, Region, blank, sentences, without_values
from titlechain.values.dates import When, find_dates
from titlechain.values.patterns import pattern, words_before
from titlechain.values.references import find_references


class Role(StrEnum):
    SIGNED = "signed"
    DATED = "dated"
    ACKNOWLEDGED = "acknowledged"
    RECORDED = "recorded"
    EFFECTIVE = "effective"
    DIED = "died"
    OTHER = "other"
    BARE = "bare"


class Dated(Struct, frozen=True):
    when: When
    role: Role
    start: int
    end: int


_ANOTHER_PAPER = (
    r"(?:note|bond|contract|will|order|decree|judgment|attorney|agreement|trust|survey|plat"
    r"|letters?|option|check|policy|certificate|resolution|commission|codicil|writ)"
)
_CUE = pattern(
    rf"""(?<![\w'])(?:
    (?P<other>{_ANOTHER_PAPER},? (?:was |is |\w+ed and )?(?:dated|dtd|executed|signed
      | entered|issued|made|of)|not(?= on| ?$)|rather than|instead of
      | due|payable|matur\w+|expir\w+|(?<!signed )(?<!executed )until|through|married
        | marriage|born|probated|admitted(?! to record)|merg\w+|convert\w+|conversion|changed
        | possession|re-?record\w*|sale (?:was )?(?:held|on|of)|sold (?:at|on)
      | (?<!and )delivered|paid|(?<!signature was )(?<!signature )
        (?<!signatures were )affixed|prepared|drawn|drafted|typed|set for|postponed
        | cancel+ed|mailed|returned|indexed|surveyed
        | divorced|closing|prorated)
    | (?P<effective>eff(?:ective)?\b(?: (?:as of|date|from))?
      | (?:take|takes|taking|took|with) effect|operative|commenc\w+|to run from)
    | (?P<acknowledged>(?:date of )?a[c]?kn?owledg\w*(?: (?:is |was )?(?:dated|taken|made
      | bears date|date))?|ack(?:'?d|n|nd)?\b|notar(?:y(?:'s)?|ized|ised|ial
      | ization)(?: \w+){{0,3}}? (?:dated|date)\b|notar\w+|jurat(?: (?:is )?dated)?|sworn
      | appeared|proved)
    | (?P<recorded>(?:date (?:of )?)?(?:record(?:ed|ing|ation)|filed|filing|rec'?d?\b
      |registered|lodged|fld|(?-i:[rf]\.)(?= )|(?:recorder|clerk|register) (?:accepted
        | received|took|entered)|(?:received|entered|left|presented|admitted|placed|put|went
      | spread) (?:for|of|to|on) (?:the )?record|of record|file date)(?: date)?)
    | (?P<died>died|death|d\.?o\.?d\b|passed away|deceased|dec'?d|departed
      | (?-i:d\.)(?= ))
    | (?P<signed>signed|signing|signatures?(?: \w+){{0,3}}? dated?|signs?
      | execut(?:ed|ion|es)(?: date)?|exec?d?\b|subscribed
        | signatures? (?:was |were )?affixed|(?:my|our|his|her|their) hands?
      | hand and seal|witness whereof|testimonium|done)
    | (?P<dated>dated|dtd|dt\b|made|bears? (?:the )?date|bearing date
      | date\b|entered into|given|(?<![a-z] )(?:this |the )?(?:deed|instrument) of)
    )(?![\w'])"""
)
_NAMED_AFTERWARDS = pattern(
    r""" ?(?:\((?=[\w ]+\))|,? (?:is|was|being|(?:\w+ ){0,3}as) (?:the |its )?(?:\w+ )?(?:date
      | day) (?:of |(?:on which |that )?(?:\w+ ){1,3}?))
    (?:(?P<signed>execut|sign)|(?P<recorded>record|fil)|(?P<acknowledged>ack)|(?P<effective>eff))"""
)
_ANOTHER_DEED = pattern(
    r"\b(?:by|under|per|from|of|to|in) (?:an? |the |that certain |a certain |his |her )?"
    r"(?!this |said )(?:(?:prior|earlier|previous|former|source|vesting|original) \w+"
    r"|(?<!the )(?:\w+ ){0,2}?(?<!this )(?<!the )(?:deed|conveyance|assignment|mortgage"
    r"|lease)),? (?:[^;]{0,50} )?(?:dated|executed|of|recorded) (?:on )?(?:the )?$"
)
_DISOWNED_BEFORE = pattern(
    r"\b(?:not|never) (?:signed|executed|dated)(?: on)? $|\b(?:signed"
    r"|executed) [\w ]{0,20}(?:days?|weeks?|months?) (?:before|after|prior|earlier)"
)
_DISOWNED_AFTER = pattern(
    r",? (?:is |was |has been |being )?(?:struck|stricken|lined|crossed|erased|in error|an error"
    r"|wrong)"
)
_JOINED = pattern(r",? ?(?:(?:sealed|delivered),? )?(?:and|&|/) ?(?:\w+ ){0,2}")
_ROLE_ORDER = (Role.SIGNED, Role.DATED)


def find_dated(text: str, day_first: bool, skip: list[Region] | None = None) -> list[Dated]:
    """Dates of this instrument. `skip`, if given, marks the words that are about another."""
    if not text.strip(" -"):
        return []
    visible = blank(text, ((item.start, item.end) for item in find_references(text)), REFERENCE)
    found = find_dates(visible, day_first)
    if not found:
        return []
    masked = without_values(text)
    elsewhere = [region for region, _ in cited_regions(masked)] if skip is None else skip
    bounds = sentences(masked)
    dated: list[Dated] = []
    everywhere = [item.when for item in found]
    previous_end = 0
    for item, following in zip(found, [*found[1:], None], strict=True):
        sentence_start, sentence_end = next((s, e) for s, e in bounds if s <= item.start < e)
        cues = list(_CUE.finditer(masked, max(sentence_start, previous_end), item.start))
        roles = _roles(cues, masked)
        lead = words_before(masked, item.start, sentence_start)
        if _DISOWNED_BEFORE.search(lead) or _DISOWNED_AFTER.match(masked, item.end):
            roles = [Role.OTHER]
        elif named := _NAMED_AFTERWARDS.match(masked, item.end):
            roles = [Role(named.lastgroup or "bare")]
        elif (
            not cues
            and item.start - sentence_start < 6
            and not (following and following.start < sentence_end and skip is not None)
        ):
            # "On June 2, 1998 the grantor signed."
            later = _CUE.search(
                masked,
                item.end,
                following.start if following and following.start < sentence_end else sentence_end,
            )
            roles = (
                [Role(later.lastgroup or "bare")]
                if later and later.start() - item.end < 60 and (skip is None or sentence_start)
                else roles
            )
        region = next((r for r in elsewhere if r[0] <= item.start < r[1]), None)
        if region and not (skip is None and cues and _is_own_signing(cues[-1], region)):
            roles = [Role.OTHER]
        if skip is None and _ANOTHER_DEED.search(lead):
            roles = [Role.OTHER]
        when = _completed(item.when, dated, everywhere)
        dated += [Dated(when, role, item.start, item.end) for role in roles]
        previous_end = item.end
    return dated


def execution_date(dated: list[Dated]) -> tuple[When, list[Dated]] | None:
    """The signing wins. The acknowledgement supplies a missing date, or a missing day."""
    usable = [item for item in dated if item.when.year is not None]
    acknowledged = next(
        (item for item in usable if item.role is Role.ACKNOWLEDGED and item.when.day), None
    )
    stated = [item for role in _ROLE_ORDER for item in usable if item.role is role]
    if whole := next((item for item in stated if item.when.day), None):
        return whole.when, [whole]
    if acknowledged:
        return acknowledged.when, [*stated[:1], acknowledged]
    bare = [item for item in usable if item.role is Role.BARE]
    if len({item.when for item in bare if item.when.day}) == 1:
        stated = [item for item in bare if item.when.day]
    return (stated[0].when, stated[:1]) if stated else None


def _roles(cues: list[re.Match[str]], masked: str) -> list[Role]:
    """The last cue before a date, and the one joined to it: "signed and acknowledged June 2"."""
    if not cues:
        return [Role.BARE]
    last = cues[-1]
    roles = [Role(last.lastgroup or "bare")]
    if last[0] == "d." and re.search(r"\b[rf]\. ", masked):  # dated and recorded, not died
        return [Role.DATED]
    if len(cues) > 1:
        earlier = Role(cues[-2].lastgroup or "bare")
        between = masked[cues[-2].end() : last.start()]
        if (_JOINED.fullmatch(between) and earlier is not Role.OTHER) or (
            earlier is Role.SIGNED
            and re.fullmatch(r" (?:before|in the presence of) (?:an?|the) ", between)
        ):
            roles.append(earlier)
        elif (
            last[0].lower() in ("date", "dated")
            and ";" not in between
            and len(between) < 25
            and earlier is not Role.OTHER
        ):
            roles = [earlier]
    return roles


def _is_own_signing(cue: re.Match[str], region: Region) -> bool:
    """ "Subject to taxes, and signed June 2": a comma or "and" returns to this instrument."""
    before = cue.string[region[0] : cue.start()]
    own = cue.lastgroup in ("signed", "acknowledged") and re.search(
        r"(?:,|\band|\bbut)(?: was)? $", before
    )
    return bool(own) and not re.search(
        r"(?i)\b(?:deed|instrument|mortgage|lease)\b[^\ue002]*$", before
    )


def _completed(when: When, earlier: list[Dated], everywhere: list[When]) -> When:
    """ "The 8th of that month" borrows from the date before it."""
    if when.year is not None:
        return when
    lenders = [item.when for item in reversed(earlier) if item.role is not Role.OTHER] + everywhere
    lender = next((other for other in lenders if other.year is not None), None)
    return When(lender.year, when.month or lender.month, when.day) if lender else when
