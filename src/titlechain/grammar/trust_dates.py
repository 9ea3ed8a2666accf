"""The date that tells a trust from others of its name."""

import re

from titlechain.grammar.sentences import DATE, LABEL, Region, blank
from titlechain.values.dates import When, find_dates, parse_date
from titlechain.values.patterns import pattern

_UNDER = (
    r"(?:u/[atd](?:/[ad])?\b|uad\b|utd\b|uta\b|under (?:an? |the |that certain )?"
    rf"(?:trust )?(?:agreement|declaration|indenture|instrument|{LABEL}+)(?: of trust)?)"
)
_DATED = r"(?:dated|dtd|created|established)\.?(?: on)?"
_AMENDED = rf",? (?:and )?(?:as )?(?:amended(?: and restated)?|restated)(?: (?:on )?{DATE}+)?"
_TRUST = (
    r"\b(?:trust(?: (?:no\.? ?|#)?(?:\d{1,4}|(?-i:[A-Z]{1,3})))?|(?P<trustee>trustees?|ttees?))"
)
_YEAR = r"(?:1[89]|20)\d\d"
_ENDS_IN_A_TRUST = pattern(rf"{_TRUST}$")
# Matched where a trust's name ends, in a text whose dates are blanked.
_ITS_DATE = pattern(
    rf"""(?:(?P<under>,? {_UNDER}(?: {_DATED})?) {DATE}+|(?P<comma>,)? {_DATED} {DATE}+
    | (?P<year> \({_YEAR}\)))(?P<amended>(?:{_AMENDED}){{0,9}})"""
)
TRUST_AND_DATE = pattern(rf"{_TRUST}(?P<date>{_ITS_DATE.pattern})", cues="trust|ttee")
_OF_A_YEAR = pattern(rf" of {_YEAR}\b")
_ANOTHER_DATE = pattern(rf"\b(?:dated|executed|signed|made) (?:on )?{DATE}")
_THE_OTHER_SIDE = pattern(r",? (?:to|unto|convey\w*|sold|deed\w+|grant\w+|quit\w+)\b")
_ENDS_IN_UNDER = pattern(rf",? (?:{_UNDER}(?: {_DATED})?|under)$")


def with_trust_date(masked: str, side: Region) -> Region:
    """A side in prose, with the date after it where that is surely a trust's and not the deed's."""
    start, end = side
    if _ENDS_IN_A_TRUST.search(masked, start, end) and (year := _OF_A_YEAR.match(masked, end)):
        return start, year.end()
    under = _ENDS_IN_UNDER.search(masked, start, end)
    name_end = under.start() if under else end
    dated = _ITS_DATE.match(masked, name_end)
    trust = _ENDS_IN_A_TRUST.search(masked, start, name_end)
    if not dated or not trust or (trust["trustee"] and not dated["under"]):
        return side
    sure = (
        dated["under"]
        or dated["amended"]
        or (not dated["comma"] and _THE_OTHER_SIDE.match(masked, dated.end()))
        or _ANOTHER_DATE.search(masked, dated.end(), dated.end() + 24)
    )
    return (start, dated.end()) if sure else side


def dated_trusts(text: str) -> list[tuple[Region, list[When]]]:
    """The words after each trust's name that date it, with those of any restatement."""
    dates = [found for found in find_dates(text) if found.when.year]
    masked = blank(text, ((found.start, found.end) for found in dates), DATE)
    trusts = []
    for match in TRUST_AND_DATE.finditer(masked):
        start, end = match.span("date")
        year = parse_date(re.sub(r"\D", "", match["year"])) if match["year"] else None
        whens = [found.when for found in dates if start <= found.start < end]
        trusts.append(((start, end), [year, *whens] if year else whens))
    return trusts
