"""Whole lots of a recorded plat, picked out of the many ways in which deeds name them."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.instruments.instrument import Instrument
from titlechain.values.numbers import CARDINAL, NUMBER_IN_WORDS, ORDINAL
from titlechain.values.patterns import pattern

_NO = r"(?:nos?\.? ?|number(?:s|ed)? |# ?)?"
_ID = (
    rf"(?:{NUMBER_IN_WORDS} ?\(\d{{1,4}}\)|\d{{1,4}}(?:-?(?-i:[A-Z]))?|{NUMBER_IN_WORDS}"
    r"|\"?(?-i:[A-Z])\"?)(?![\w/'-])(?! (?:feet|ft|acres))"
)
_LOTS = pattern(
    rf"(?<!land )\b(?P<label>(?:sub)?lots?) {_NO}(?P<ids>{_ID}(?:(?:,? (?:and|&) |, ){_ID})*)"
)
_BLOCK = pattern(rf",? (?:in |of )?(?P<label>block|blk\.?) {_NO}(?P<id>{_ID})")
_BEFORE_THE_NAME = pattern(
    r""",? (?:(?:as shown |as laid out )?on (?:a |the )?(?:certain )?"?(?:\w+ )?(?:map|plat|plan)
      (?: entitled,? "?(?:(?:\w+ )?(?:map|pla[tn]) of )?| of "?)(?!land|lots|property|survey)
      | according to the (?:survey|map|plat) of (?=(?-i:[A-Z]))(?!record)|(?:of
      | in) (?:the )?)?(?:(?:plat|plan) of (?!land|lots|property|survey))?"""
)
_NUMBER = (
    rf"(?:\d{{1,6}}(?:-?(?-i:[A-Z]))?|(?:\w+ty[ -])?{CARDINAL}|(?-i:[IVX]{{1,4}}))\b(?: ?\(\d+\))?"
)
_PART = r"phase|unit|filing|section|sec\.|division|div\.|map|plat|tract"
_PHASE = (
    rf"(?:(?!map {_NO}\d{{3}})(?:(?:{_PART}) {_NO}|no\.? ?|# ?){_NUMBER}"
    rf"|{ORDINAL} (?:filing|addition|section|unit)\b)"
)
_WORD = (
    r"(?!(?:according|as|an?|in|to|per|being|of|and|the|recorded|filed|situated?|city|town|county"
    r"|blocks?|lots?|book|volume|subject|less|except\w*|together|apn|parcel|commonly)\b(?!\. ))"
    r"(?:(?-i:[A-Z])(?:\.|[\w'-]*)|\d{1,2}(?:st|nd|rd|th))(?:(?<=\b[a-z]{2})\.(?= ))?"
)
_NAME = pattern(
    rf"""(?:{_PHASE}(?:,? (?:of )?(?!(?:\w+ ){{1,3}}county)(?={_WORD}))?)?
    (?:(?!{_PHASE}){_WORD}(?: (?:(?:and|&) )?(?!{_PHASE}){_WORD}){{0,8}})?(?:,? {_PHASE}){{0,3}}"""
)
_A_PLACE_FOLLOWS = pattern(r" (?:county|parish|township|lots)\b")
_NOT_WHOLE = pattern(r"\b(?:parts?|portions?|feet|foot|ft|half|1/2|strip|corner|line|adjoin\w*)\b")
_MORE_LAND = pattern(r"\b(?:also(?! known| described)|(?<!said )lots? (?:no\.? )?\d)")
_LESS_SOME_GROUND = pattern(
    r"""\b(?:except(?:ing)?|less(?<!or less)),? (?!and\b)(?:therefrom,? )?
    (?P<ground>(?:[\w./()-]+ ){1,6}(?:feet|ft|part|portion|strip|acres?|half)\b(?: thereof)?)"""
)


def platted_lots(instrument: Instrument, start: int, end: int) -> Passage:
    """The lots, the block and the plat's name, and any exception, if that is all the land."""
    text = instrument.text
    lots = _LOTS.search(text, start, end)
    if not lots or _NOT_WHOLE.search(text, max(start, lots.start() - 60), lots.start()):
        return EMPTY
    block = _BLOCK.match(text, lots.end(), end)
    lead = _BEFORE_THE_NAME.match(text, (block or lots).end(), end)
    name = lead and _NAME.match(text, lead.end(), end)
    if not name or len(name[0]) < 4 or _A_PLACE_FOLLOWS.match(text, name.end()):
        return EMPTY
    block = block or _BLOCK.match(text, name.end(), end)
    last = max(name.end(), block.end() if block else 0)
    less = _LESS_SOME_GROUND.search(text, last, end)
    if _MORE_LAND.search(text, last, end) or re.match(
        r"(?i),? (?:and|&) (?:the|all|a|that|so)\b|,? lying", text[last : last + 12]
    ):
        return EMPTY
    return Passage.join(
        (
            _numbered(instrument, lots, "ids"),
            _numbered(instrument, block, "id") if block else EMPTY,
            instrument.cut(*name.span()).after("plat of "),
            instrument.cut(*less.span("ground")).after("less ") if less else EMPTY,
        ),
        ", ",
    )


def _numbered(instrument: Instrument, found: re.Match[str], group: str) -> Passage:
    """A letter loses its quotation marks."""
    label, ids = instrument.cut(*found.span("label")), instrument.cut(*found.span(group))
    return Passage.join((label, ids.strip('"')))
