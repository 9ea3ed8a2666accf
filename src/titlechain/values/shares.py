"""Shares: fractions, percentages, decimals, net acres and "all", alone or multiplied."""

import re
import unicodedata
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from titlechain.values.numbers import (
    CARDINAL,
    NUMBER_IN_WORDS,
    ORDINAL,
    has_number_words,
    number_from_words,
)
from titlechain.values.patterns import pattern, without_parts, words_before


class Basis(StrEnum):
    WHOLE = "whole"
    HOLDING = "holding"
    NET_ACRES = "net_acres"
    ALL = "all"


class Share(Struct, frozen=True):
    """`value` is a fraction of the basis, or a number of acres."""

    value: Fraction
    basis: Basis = Basis.WHOLE
    of_one_eighth: bool = False  # "1/2 of 1/8", which old deeds used to mean a plain 1/2
    own: bool = False  # "my undivided half": the grantor recites owning this much


ALL = Share(Fraction(1), Basis.ALL)


class FoundShare(Struct, frozen=True):
    """`problem` says why `share` cannot be trusted."""

    share: Share
    start: int
    end: int
    problem: str | None = None


_FINEST = 10**100
_VULGAR = "[½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒]"
_DECIMAL = r"(?:\d{1,12}(?:,\d{3})*(?:\.\d{1,20})?|\.\d{1,20})"
_PART = (
    rf"(?:(?:(?:{CARDINAL}[ -](?=hundred|thousand))?(?:hundred[ -](?:and )?)?"
    rf"(?:\w+ty[ -]?)?{ORDINAL})s?|half|halves|quarters?)\b"
)
_FIGURES = r"\d{1,30} ?/ ?\d{1,30}(?:ths?|rds?|nds?|sts?|s)?"
_PERCENT = r" ?(?:%|per ?cent(?:um)?\b|pct\b)"
_ACRES = (
    r"(?:(?:net|undivided|und\.?|mineral|min\.?|royalty|surface) ){1,3}(?:acres?|acs?)\b"
    r"|n\.?m\.?a\b\.?|nra\b|nmas\b"
)
_TERM = pattern(
    rf"""(?<![\w/.$,])(?:
      (?P<acres>{_DECIMAL}|{NUMBER_IN_WORDS})(?: \((?P<acres_again>{_DECIMAL})\))? ?
        (?P<unit>{_ACRES})
      | (?P<percent>{_DECIMAL})(?:[ -]?(?P<percent_part>(?<=[ -])\d+/\d+|{_VULGAR}))?{_PERCENT}
      | (?P<percent_words>{NUMBER_IN_WORDS})(?: and (?P<percent_words_part>(?:a
        | {CARDINAL})[ -]{_PART}))?(?: \({_DECIMAL}%?\))?{_PERCENT}
      | (?P<figures>{_FIGURES})(?![\w/]|\.\d)
      | (?P<vulgar>{_VULGAR})
      | (?P<words>(?:(?:\w+ty[ -])?{CARDINAL}|an?)[ -]{_PART}
        | {CARDINAL} (?:(?:equal|undivided) ){{1,2}}(?!(?!\w+ty){CARDINAL}\b){_PART}|half\b|moiety\b
        | (?:(?<=undivided )|(?<=remaining )|(?<=other ))(?:quarter|third|fourth|fifth
          | sixth|eighth)\b)
      | (?P<decimal>[01]?\.\d{{1,20}})(?![\d.]\d)
    )"""
)
_TERM_IN_FIGURES = pattern(without_parts(_TERM.pattern, NUMBER_IN_WORDS, CARDINAL, ORDINAL))
_MAY_HOLD_A_SHARE = pattern(rf"[\d%]|{_VULGAR}|half|moiety|th|rd|quarter|second|cent|acre")
# What follows a figure that measures something other than title.
_NOT_TITLE = pattern(
    r"\)?[ -]?(?:of (?:the |a |an |all )?)?(?:feet|foot|ft\b|inch|miles?\b|rods?\b|chains?\b"
    r"|varas?\b|dollars?|"
    r"acres?\b|ac\b|(?:\w+ ){0,2}(?:hay|crops?)|grain|cotton|timber|per annum|interest per annum"
    r"|annual"
    r"|interest rate|years?|"
    r"brother|sister|blood|party|part(?:y|ies) of|purchase|consideration|price|down\b|note\b"
    r"|taxes|costs?|"
    r"section\b|sec\b|lien\b|mortgage\b|deed\b|time\b|marriage|wife|husband|codicil|amendment)"
)
# The E of "S&E", for save and except, is no east.
_AFTER_A_COMPASS_POINT = pattern(
    r"(?:\b(?:north|south|east|west)(?:[ -]?(?:east|west))?(?:erly|ern)?"
    r"|(?-i:(?<![\w.'])(?<![SL][&/])(?<![SL] & )[NSEW]{1,2}))[ -]?\(?$"
)
_RESTATED = pattern(r"(?: (?:undivided|interest|part|share)){0,2} ?[(\[] ?(?:an? )?")
_TIMES = pattern(
    r"\)? ?(?:[x×*]|times|(?:(?:interest|part|share) )?of(?: (?:the|an?|that|said|usual"
    r"|customary|standard|landowner'?s'?|undivided|und\.?|"
    r"(?P<own>my|his|her|their|our|its|(?:grant|less|assign|testat)(?:ors?|rix)(?:'s|')?"
    r"|decedent's)))*) ?\(?"
)
_PLUS_OR_MINUS = pattern(r" (?P<minus>-|less|minus) | ?\+ ?| plus ", re.NOFLAG)
_OWNER = (
    r"(?:my|his|her|their|our|its|(?:the |said )?(?:grantors?|gr?tors?|assignors?|sellers?"
    r"|lessors?|testat(?:or|rix)|decedents?|donors?|estates?)(?:'s|'|s))"
)
_OF_HOLDING = pattern(
    r"\)?(?: (?:undivided|interest|int\.?|part|share|mineral|royalty|mi|ri))* (?:of"
    rf"|in(?: and to)?) (?:all (?:of )?)?(?:{_OWNER}\b|"
    r"(?:the )?(?:grantors?|assignors?) (?:int|right|mi\b|min)|what(?:ever)?\b|that which|"
    r"(?:the |such )?(?:[\w,]+ ){1,7}?(?:(?:now|then|presently|currently) )?(?:owned|held) by\b|"
    r"(?:the |such )?(?:\w+ ){1,3}?(?:which |that )?(?:the )?(?:grantors?|he|she"
    r"|they) (?:now |then )?(?:owns?|holds?|has|have|owned|held|acquired)|"
    r"a?\.?r\.?t\.?&?i\b|(?-i:[A-Z][a-z]+)'s\b)"
)
_OWN_BEFORE = pattern(rf"\b{_OWNER}(?: (?:entire|undivided|und\.?|remaining|own|said|whole))* \(?$")
_RIGHTS = r"(?:rights?,? titles?,? (?:and|&) int(?:erests?|\.)?|r[/.]? ?t[/.]? ?&? ?i\b\.?)"
_ALL = pattern(
    rf"""\b(?:a\.?r\.?t\.?&?i\b\.?
      | all (?:of )?(?:(?:the|{_OWNER}|grantors?) )?(?:(?:remaining|undivided
        | und\.?) )*(?:{_RIGHTS}|interests?\b|int\b\.?|share\b)
      | all (?:of )?{_OWNER}
      | all (?:that |which )?(?:the )?(?:grantors?|he|she|they|it) (?:\w+ )?(?:has|had
        | have|owns?|owned|holds?|held)
      | (?:{_OWNER} |the )?(?:entire|whole(?<=[sr] whole)|remaining
        | full(?<=[sr] full)) (?:(?:undivided|remaining) )?(?:(?=(?:mineral|royalty
        | surface) )|interests?\b|int\b|estate\b|share\b|{_RIGHTS})
      | {_OWNER} (?:undivided )?(?:{_RIGHTS}|interests?\b|share\b
        | (?=(?:mineral|royalty|surface) int))
      | whatever (?:interest|right|title)|any and all (?:interest|right)|everything
      | (?:the )?(?:balance|remainder|rest) of {_OWNER}
    )""",
    cues="art|a.r|ar.t|all |entire|whole|remain|full|interest|share|mineral|royalty|surface"
    "|right|rt|r/|r.|r t|whatever|everything|balance|rest of",
)
_WHOLE_FIELD = pattern(
    r"(?:(?:the|an?) )?(?:whole|entirety|full|entire|fee(?: simple)?(?: absolute)?)\b"
)
_TOO_MANY_DIGITS = pattern(r"(?<!\d)(?:\d{31,}+ ?/ ?\d++|\d{1,30}+ ?/ ?\d{31,}+|\d*+\.\d{21,}+)")
_DATE_IN_A_SHARE = pattern(
    r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d?-[a-z]{3}\b|[a-z]{3}[- ]\d\d?$|[34]\d{4}$"
)


@lru_cache(maxsize=16384)
def find_shares(text: str) -> tuple[FoundShare, ...]:
    """Every share in a text from which dates, references and land have been blanked."""
    found = list(_expressions(text)) if _MAY_HOLD_A_SHARE.search(text) else []
    for match in _TOO_MANY_DIGITS.finditer(text) if len(text) > 20 else ():
        found.append(FoundShare(ALL, *match.span(), "it has more digits than the limit"))
    for match in _ALL.finditer(text):
        # "1/2 of grantor's interest" and "all of her 1/4" each hold one share, not two.
        neighbours = (
            item
            for item in found
            if (item.share.basis is Basis.HOLDING and 0 <= match.start() - item.end < 40)
            or (item.share.own and -20 < item.start - match.end() < 22)
            or (item.start < match.end() and match.start() < item.end)
        )
        if next(neighbours, None) is None:
            found.append(FoundShare(ALL, match.start(), match.end()))
    return tuple(sorted(found, key=lambda item: item.start))


@lru_cache(maxsize=4096)
def parse_share(text: str) -> FoundShare | None:
    """A field that holds only a share, so that "all", "1" and "80 ac" need no more words."""
    text = text.strip()
    whole = len(text)
    if _DATE_IN_A_SHARE.match(text):
        problem = "it is a date, as when a spreadsheet turns 1/2 into January 2"
        return FoundShare(ALL, 0, whole, problem)
    if acres := re.fullmatch(rf"({_DECIMAL}) ?(?:acres?|acs?)\.?", text, re.I):
        return FoundShare(Share(Fraction(acres[1].replace(",", "")), Basis.NET_ACRES), 0, whole)
    if re.fullmatch(r"[01],\d+|\d\d?,\d\d? ?%", text):
        text = text.replace(",", ".")
    if re.fullmatch(r"[1-9]\d*[ -]\d+/\d+(?: net acres)?", text):
        return FoundShare(ALL, 0, whole, "write a whole number and a fraction as 12.5% or 12.5 NMA")
    if text == "1":
        return FoundShare(Share(Fraction(1)), 0, whole)
    if shares := find_shares(text):
        return shares[0]
    if re.match(r"(?i)all\b", text):
        return FoundShare(ALL, 0, 3)
    if match := _WHOLE_FIELD.match(text):
        return FoundShare(Share(Fraction(1)), 0, match.end())
    return None


def fraction_text(value: Fraction) -> str:
    above, below = value.as_integer_ratio()
    return f"{above}/{below}"


def decimal_text(value: Fraction, places: int = 8) -> str:
    """Rounded half up from the exact value, as division orders are."""
    above, below = value.as_integer_ratio()
    whole, part = divmod((2 * abs(above) * 10**places + below) // (2 * below), 10**places)
    return f"{'-' if above < 0 else ''}{whole}.{part:0{places}d}"


def _expressions(text: str) -> list[FoundShare]:
    found = []
    position = 0
    term = _TERM if has_number_words(text) else _TERM_IN_FIGURES
    while match := term.search(text, position):
        value, end, problem = _term(match, text)
        start, factors, basis = match.start(), [value], Basis.WHOLE
        own = bool(_OWN_BEFORE.search(text, max(0, start - 40), start))
        of_own = False
        if match["acres"]:
            basis = Basis.NET_ACRES
            if re.search(r"(?i)royalty|nra", match["unit"]):
                problem = "royalty acres mean different things in different places"
        while basis is Basis.WHOLE:
            times, plus = _TIMES.match(text, end), _PLUS_OR_MINUS.match(text, end)
            link = next((m for m in (times, plus) if m and term.match(text, m.end())), None)
            following = term.match(text, link.end()) if link else None
            if link is None or following is None:
                break
            operand, end, trouble = _term(following, text)
            problem = problem or trouble
            if value.denominator > _FINEST:
                problem = "its figures come to a fraction of over 100 digits"
            elif link is times:
                of_own = of_own or bool(link["own"])
                factors.append(operand)
                value *= operand
                basis = Basis.NET_ACRES if following["acres"] else basis
            else:
                value += -operand if link["minus"] else operand
                factors = [value]
        position = end
        if (
            _NOT_TITLE.match(text, end)
            and not match["acres"]
            and not re.match(r"(?i) of (?:the )?sec", text[end:])
        ):
            continue
        if _AFTER_A_COMPASS_POINT.search(text, max(0, start - 16), start):
            continue
        if re.fullmatch(r"(?i)an?[ -](?:second|first)", match[0]) or re.search(
            r"(?i)(?:rate of|bearing|interest at) $", words_before(text, start)
        ):
            continue
        if basis is Basis.WHOLE and not of_own and _OF_HOLDING.match(text, end):
            basis = Basis.HOLDING
        if basis is not Basis.NET_ACRES and not 0 < value <= 1:
            problem = problem or "a share must be more than nothing and no more than the whole"
        eighth = len(factors) == 2 and factors[1] == Fraction(1, 8) and not of_own
        eighth = eighth and not re.search(r"[x×*] ?\(?1", text[start:end])
        found.append(FoundShare(Share(value, basis, eighth, own or of_own), start, end, problem))
    return found


def _term(match: re.Match[str], text: str) -> tuple[Fraction, int, str | None]:
    """One figure, checked against its restatement in brackets: "one-half (1/2)"."""
    value, end = _value(match), match.end()
    problem = None
    if match["acres_again"] and Fraction(match["acres_again"].replace(",", "")) != value:
        problem = "the words and the figures disagree"
    bracket = _RESTATED.match(text, end)
    again = match.re.match(text, bracket.end()) if bracket else None
    if (
        again
        and bool(again["acres"]) == bool(match["acres"])
        and text[again.end() : again.end() + 1] in (")", "]")
    ):
        restated = _value(again)
        rounded = any(m["decimal"] or m["percent"] for m in (match, again))
        if abs(restated - value) > (Fraction(1, 2000) if rounded else 0):
            problem = "the words and the figures disagree"
        elif match["decimal"] or match["percent"]:
            value = restated if not (again["decimal"] or again["percent"]) else value
        end = again.end() + 1
    return value, end, problem


def _value(match: re.Match[str]) -> Fraction:
    if match["acres"]:
        figure = match["acres"].replace(",", "")
        return Fraction(figure) if figure[-1].isdigit() else Fraction(number_from_words(figure))
    if match["percent"]:
        part = _plain(match["percent_part"]) if match["percent_part"] else 0
        return _unrounded(match["percent"].replace(",", ""), 100) + Fraction(part) / 100
    if match["percent_words"]:
        part = _in_words(match["percent_words_part"]) if match["percent_words_part"] else 0
        return Fraction(number_from_words(match["percent_words"]) + part) / 100
    if match["words"]:
        return _in_words(match["words"])
    if match["decimal"]:
        return _unrounded(match["decimal"], 1)
    return _plain(match["figures"] or match["vulgar"])


def _plain(text: str) -> Fraction:
    numerator, denominator = map(int, re.findall(r"\d+", unicodedata.normalize("NFKC", text)))
    return Fraction(numerator, denominator) if denominator else Fraction(0)


def _unrounded(figure: str, scale: int) -> Fraction:
    """A spreadsheet stores 1/3 as 0.3333333333333333. Shorter decimals stay as printed."""
    value = Fraction(figure) / scale
    simple = value.limit_denominator(10_000)
    return simple if len(figure) > 13 and abs(simple - value) < Fraction(1, 10**12) else value


def _in_words(text: str) -> Fraction:
    text = re.sub(r"(?i)equal |undivided ", "", text)
    tokens = re.findall(
        r"[a-z]+", text.lower().replace("tyfour", "ty four").replace("tysecond", "ty second")
    )
    if len(tokens) == 1:
        return Fraction(1, 4 if tokens == ["quarter"] else number_from_words(tokens[0]) or 2)
    # The numerator is one word, or two in "twenty-one thirty-seconds".
    length = 2 if len(tokens) > 2 and tokens[0].endswith("ty") else 1
    numerator = number_from_words(" ".join(tokens[:length])) or 1
    rest = " ".join(tokens[length:]).removesuffix("s")
    denominator = {"half": 2, "halve": 2, "quarter": 4}.get(rest) or number_from_words(rest)
    return Fraction(numerator, denominator) if denominator else Fraction(0)
