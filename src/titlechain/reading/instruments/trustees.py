"""The words after "Trustee" that name the trust, if any do."""

import re

from titlechain.reading.instruments.name_runs import Region
from titlechain.values.dates import find_dates
from titlechain.values.patterns import pattern

_NAMED_LATER = pattern(
    r"""(?<= under) (?:the )?(?:provisions|terms|an? |certain|trust agreement).{0,190}?
    \bknown as (?:the )?
    (?P<name>trust (?:no\.?|number|#) ?\w[\w-]*|(?-i:(?:[A-Z][\w.'&-]* ){1,7}?)trust\b)"""
)
_OR_SUCCESSORS = pattern(
    r""",? \(?(?:or|and) (?:\w+ ){0,2}successors?(?: in trust| trustees?)?\)?,? (?P<of>under|of)
    (?= (?:the )?(?-i:[A-Z])[^,;]{0,70}trust)"""
)
_NAMES_NO_TRUST = pattern(
    r" (?:\w+ ){0,3}(?:deed|trust deed)| (?:the )?(?:provisions|terms|an?|that certain)\b"
)
_DATED = pattern(r"(?:u/\w(?:/\w)? )?(?:dated|dtd\.?) ")


def trustees_words(mark: re.Match[str]) -> list[Region]:
    """What to keep of a trustee's title. A name comes next if it ends in "of" or "under"."""
    text, end = mark.string, mark.end()
    if trust := _NAMED_LATER.match(text, end):
        return [mark.span(), trust.span("name")]
    if successors := _OR_SUCCESSORS.match(text, end):
        return [mark.span(), successors.span("of")]
    # "Trustee, of Springfield" only lives there.
    named = re.search(r"(?i)trust|estate|will|church|fund|lodge|school", text[end : end + 90])
    if not named or _NAMES_NO_TRUST.match(text, end):
        return [(mark.start(), mark.start() + len(re.sub(r"(?i),? (?:of|under)$", "", mark[0])))]
    return [mark.span()]


def end_of_a_trusts_date(text: str, start: int) -> int | None:
    """Two trusts of one name differ by their dates."""
    dated = _DATED.match(text, start)
    dates = find_dates(text[dated.end() : dated.end() + 40]) if dated else ()
    return dated.end() + dates[0].end if dated and dates and dates[0].start == 0 else None
