"""Figures with their units, so that 3/16 is 18.75% and one hour is 60 minutes."""

import re
from datetime import date
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from titlechain.audit.days import DAYS_OF_NO_YEAR, NO_YEAR, days_in
from titlechain.audit.terms import Part, alternatives, stem, tokens
from titlechain.grammar.sentences import blank
from titlechain.values.figures import Figure, find_figures
from titlechain.values.references import find_references
from titlechain.vocabulary import phrases, spellings, words

COUNT, SHARE, DATE = "count", "share", "date"
PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
PERIODS |= {"month": 2628000, "quarter": 7884000, "year": 31536000}
SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
SCALES |= {"thousand": 10**3, "million": 10**6, "billion": 10**9}

UNITS = {spelled: key.split() for spelled, key in spellings("audit", "units").items()}
_CURRENCIES = [
    s for s, (dimension, size, *_) in UNITS.items() if dimension.isupper() and size == "1"
]
_CURRENCY = re.compile(rf"(?i)(?<![a-z])({alternatives(s for s in _CURRENCIES if len(s) < 4)}) ?$")
_UNIT = re.compile(rf"(?i)[ -]?({alternatives(UNITS)})(?![\w²³]|-(?:old|end|on)\b)")
_SCALE = re.compile(r"(?i)(?: ?(k|mm|mn|m|bn|b)|-(million|billion))\b")
_PER = re.compile(
    r"(?i)(?: ?/ ?| (per|an?|each|every|for each|for every) )(?:(?:new|active|paying|single) )?"
    r"([a-z]+)"
)
_MODIFIER = re.compile(r"(?:ic|al|ed|ive|ing|net|gross)$")
_QUALIFIERS = {
    "hedges": "~",
    "upper_bounds": "<=",
    "lower_bounds": ">=",
    "above": ">",
    "below": "<",
}
_QUALIFIER_OF = {p: sign for key, sign in _QUALIFIERS.items() for p in phrases("audit", key)}
_QUALIFIER = re.compile(rf"(?i)(?<![\w-])({alternatives(_QUALIFIER_OF)}) ?$")
NUMBERED = alternatives(words("audit", "numbered"))
_ID = r"\d+(?:\.\d+)*[a-z]?\b"
_NOT_AN_AMOUNT = re.compile(
    rf"""(?x) \w+://\S+ | \S+@\S+ | \[[^\]\s]*\] | \#\ ?\d+
    | §+\ ?{_ID}(?:(?:,|\ and|\ or|\ through)\ \d+\.\d+)* | \b\d+(?:\.\d+){{2,}}
    | (?<![\w-])(?:(?<!\bper\ )(?<!\ba\ )(?<!\beach\ )|(?=[A-Z]))
      (?:(?=[A-Z])(?i:{NUMBERED})s?\.?
        | articles?|chapters?|clauses?|sections?|phase|tract
        |step|page|tier|option|version|figure|table|stage|year|month|week)
      \ (?:No\.\ ?)?(?:{_ID}|(?i:one|two|three|four|five)\b)(?![,.]\d|[%/]|\ ?(?:percent|million))
      (?:(?:(?<=s\ \d)|(?<=s\ \d\d))(?:(?:,|,?\ and|\ or|\ to|\ through|-)\ ?{_ID})+)?
    | \b(?!USD|EUR|GBP|CHF)[A-Za-z]+-?\d[\w.]*(?<!\.) | \b0x\w+ | \b\d+:\d\d\b | \b24/7\b
    | \b[NSEW]{{1,2}}\ ?(?:/[24]|1/[24]|[½¼]) | \b\d+(?:st|nd|rd|th)\b(?<!/\d\w\w)(?<!/\d\d\w\w)
    | \b\d+-\d+[NS]-\d+[EW]\b | \b(?i:first|second|other)[ -]half\b | ^\(?\d+(?:\.\d+)*[.)](?=\ )
    | ^\d\d?\.\d\d?(?=\ (?:["(]|[AI]\ |[A-Z][a-z]+\b(?<!illion)))
    | \b\d{{3}}0s\b | (?<=\b[B-HJ-Z]\ )\d\b(?![.,]\d)
    | (?<![\w)]\ )\(\d\)"""
)
_POWER = re.compile(r"\b(\d{1,2})\^(\d{1,3})(?: ?- ?(1)\b)?")
_RANGE = re.compile(r" ?- ?| to | and ")
_LOOSEST = Fraction(1, 20)


class Amount(Struct, frozen=True):
    """`low` and `high` differ for a range. `step` is the last digit printed, and 0 if exact."""

    low: Fraction
    high: Fraction
    unit: str
    start: int
    end: int
    text: str
    step: Fraction = Fraction(0)
    size: Fraction = Fraction(1)  # of the unit as printed, in the dimension's base
    per: frozenset[str] = frozenset()
    qualifier: str = ""  # "~", or a bound such as "<="
    in_words: bool = False

    @property
    def is_money(self) -> bool:
        return self.unit.isupper()

    @property
    def is_a_time_of_day(self) -> bool:
        return self.unit == DATE and self.high < 1

    @property
    def has_year(self) -> bool:
        return self.low > DAYS_OF_NO_YEAR

    @property
    def period(self) -> str:
        return min(self.per & PERIODS.keys(), default="")

    @property
    def slack(self) -> Fraction:
        """How far the true value may lie from the printed one."""
        if self.qualifier != "~" or self.unit == DATE:
            return min(self.step / 2, abs(self.high) * _LOOSEST)
        step = self.step or self.size / (100 if self.unit == SHARE else 1)
        while self.high and (self.high / step) % 10 == 0:
            step *= 10
        return min(step / 2, abs(self.high) * _LOOSEST)

    def times(self, factor: Fraction) -> "Amount":
        low, high, step, size = (n * factor for n in (self.low, self.high, self.step, self.size))
        return replace(self, low=low, high=high, step=step, size=size)


def agree(one: Amount, other: Amount) -> bool:
    """Whether both could be true of one quantity, allowing for rounding and for bounds."""
    if one.is_a_time_of_day != other.is_a_time_of_day:
        return True
    if one.unit == DATE == other.unit and one.has_year != other.has_year:
        full, bare = (one, other) if one.has_year else (other, one)
        first, last = (
            date.fromordinal(int(n)).replace(year=NO_YEAR) for n in (full.low, full.high)
        )
        return bare.low <= last.toordinal() and first.toordinal() <= bare.high
    if one.period and other.period and one.period != other.period:
        other = other.times(Fraction(PERIODS[one.period], PERIODS[other.period]))
        return abs(one.low - other.low) <= abs(one.low) * _LOOSEST
    if one.qualifier != other.qualifier or one.qualifier in ("<", ">"):
        for bound, value in ((one, other), (other, one)):
            if (bound.qualifier[:1] == "<" and value.low <= bound.high) or (
                bound.qualifier[:1] == ">" and value.high >= bound.low
            ):
                return True
    if one.low != one.high and other.low != other.high and one.unit != DATE:
        return (one.low, one.high) == (other.low, other.high)
    gap = max(one.low - other.high, other.low - one.high)
    if one.size != other.size and one.unit in ("time", "data"):  # 30 days, a month; 1024 KB, 1 MB
        return gap <= max(one.slack, other.slack, one.low / 40)
    coarser, finer = sorted((one, other), key=lambda amount: -amount.slack)
    return gap <= 0 or gap < coarser.slack or (gap == coarser.slack and coarser.low > finer.low)


@lru_cache(maxsize=32768)
def amounts_in(text: str) -> tuple[Amount, ...]:
    dates = [Amount(low, high, DATE, at, end, text[at:end]) for low, high, at, end in days_in(text)]
    masked = blank(text, ((one.start, one.end) for one in dates), "\0")
    if re.search(r"(?i)\b(?:book|bk|vol|volume|liber|instrument|document|reception|doc)\b", text):
        masked = blank(masked, ((r.start, r.end) for r in find_references(text)), "\0")
    masked = _NOT_AN_AMOUNT.sub(lambda match: "\0" * len(match[0]), masked)
    powers = [
        Figure(Fraction(int(m[1]) ** int(m[2]) - int(m[3] or 0)), *m.span())
        for m in _POWER.finditer(masked)
    ]
    figures = find_figures(blank(masked, ((f.start, f.end) for f in powers), "\0"))
    found: list[Amount] = []
    for figure in sorted([*figures, *powers], key=lambda one: one.start):
        if figure.restates and found:
            found[-1] = _restated(text, found[-1], figure)
        elif not found or figure.start >= found[-1].end:
            amount = _measured(text, figure)
            joined = _as_a_range(text, found[-1], amount) if found else None
            found[len(found) - bool(joined) :] = [joined or amount]
    for match in re.finditer(r"(?i)\b(hour|day|week|month|year)-long\b", masked):
        size = Fraction(PERIODS[match[1].lower()])
        found.append(Amount(size, size, "time", *match.span(), match[0], size=size))
    kept = (_qualified(text, one) for one in found if not _is_an_article(one))
    return tuple(sorted([*dates, *kept], key=lambda one: one.start))


def _is_an_article(amount: Amount) -> bool:
    bare_scale = re.fullmatch(r"(?i)\W*(?:[A-Z]{3} )?(?:thousand|million|billion)s?", amount.text)
    return (
        bool(bare_scale)
        or amount.text.lower() in ("one", "half", "zero")
        or amount.end <= amount.start
    )


def _measured(text: str, figure: Figure) -> Amount:
    printed, start, end = text[figure.start : figure.end], figure.start, figure.end
    digits = re.fullmatch(r"([\d,]*)(?:\.(\d+))?(?: ?(\D+))?", printed)
    step = Fraction(0)
    if digits and not figure.in_words and (digits[1] or digits[2]) and printed.isascii():
        step = Fraction(SCALES.get((digits[3] or "").lower(), 1), 10 ** len(digits[2] or ""))
        step /= 100 if figure.percent else 1
    unit, scale, size, per = COUNT, Fraction(1), Fraction(1), set()
    if currency := _CURRENCY.search(text, max(0, start - 4), start):
        unit, start = UNITS[currency[1].lower()][0], currency.start()
    suffix = _SCALE.match(text, end)
    if suffix and (currency or suffix[2] or suffix[0] in ("k", "K", "M", "bn")):
        scale, end = Fraction(SCALES[(suffix[1] or suffix[2]).lower()]), suffix.end()
    if figure.percent:
        unit = SHARE
    elif not currency and (named := _UNIT.match(text, end)):
        unit, printed_size, *period = UNITS[named[1].lower()]
        size, end, per = Fraction(printed_size), named.end(), set(period)
    elif not currency and figure.value < 1 and (not step or len(printed) > 5):
        unit = SHARE
    more, end = rates_at(text, end)
    value = figure.value * scale * size
    if re.search(r"(?:^|[ (])-$", text[max(0, start - 2) : start]):
        value, start = -value, start - 1
    return Amount(
        *(value, value, unit, start, end, text[start:end], step * scale * size, size * scale),
        per=frozenset(per | more),
        in_words=figure.in_words,
    )


def rates_at(text: str, at: int) -> tuple[set[str], int]:
    """The denominators of "per box per month", and where they end."""
    per = set()
    while match := _PER.match(text, at):
        word = match[2].lower()
        dimension, size, *_ = UNITS.get(word, ("", "1"))
        period = next((p for p, n in PERIODS.items() if dimension == "time" and str(n) == size), "")
        period = period or {"quarter": "quarter", "d": "day", "y": "year"}.get(word, "")
        loose = (match[1] or "").lower() in ("a", "an", "each", "every")
        if not period and loose and not (dimension and match[1] != "each"):
            break
        at = match.end()
        following = (
            tokens(text[at : at + 30])[:1] if not dimension and text[at : at + 1] == " " else []
        )
        if (
            following
            and following[0].part is Part.WORD
            and following[0].start == 1
            and _MODIFIER.search(word)
        ):
            word, at = following[0].text, at + following[0].end  # "per electric bus"
        per.add(period or ("".join(UNITS[word][:2]) if dimension else stem(word)))
    return per, at


def _restated(text: str, worded: Amount, figure: Figure) -> Amount:
    """ "three (3) years" has its unit after the bracket."""
    closed = Figure(worded.low / worded.size, worded.start, figure.end + 1, in_words=True)
    whole = _measured(text, closed)
    if worded.unit == COUNT:
        return whole
    return replace(worded, end=closed.end, text=text[worded.start : closed.end])


def _as_a_range(text: str, low: Amount, high: Amount) -> Amount | None:
    link = _RANGE.fullmatch(text, low.end, high.start)
    before = text[max(0, low.start - 9) : low.start].lower()
    if not link or (link[0] == " and " and not before.endswith("between ")):
        return None
    if (link[0] == " to " and before.endswith("from ")) or low.per - high.per:
        return None
    if low.is_money and high.text.endswith("m") and high.unit == "length":
        high = replace(high.times(Fraction(10**6)), unit=low.unit)
    if low.unit not in (high.unit, COUNT) and not (low.is_money and high.unit == COUNT):
        return None
    unit, factor = high.unit, Fraction(1)
    if high.unit == COUNT and low.is_money:  # "€1.5-2M" leaves the scale to be read here
        unit, suffix = low.unit, _SCALE.match(text, high.end)
        if suffix:
            high = high.times(Fraction(SCALES[(suffix[1] or suffix[2]).lower()]))
            high = replace(high, end=suffix.end())
    if low.size == 1:
        worded = SCALES.get(high.text.split()[-1].lower(), 1) if low.low < 1000 else 1
        factor = high.size * worded / (100 if unit == SHARE and low.unit == COUNT else 1)
    if low.low * factor >= high.high:
        return None
    printed = text[low.start : high.end]
    return replace(high, low=low.low * factor, unit=unit, start=low.start, text=printed)


def _qualified(text: str, amount: Amount) -> Amount:
    found = _QUALIFIER.search(text, max(0, amount.start - 24), amount.start)
    qualifier = _QUALIFIER_OF[found[1].lower()] if found else ""
    if qualifier == ">" and found and found[1].lower() == "over" and amount.unit == "time":
        qualifier = ""  # "over three years" is a span
    if qualifier == ">" and re.search(r"(?i)\b(?:reject|refus|drop|block)", text):
        qualifier = "<="  # what is refused above a limit is allowed up to it
    if re.match(r"\+| or more\b", text[amount.end : amount.end + 9]) and not qualifier:
        qualifier = ">"
    return replace(amount, qualifier=qualifier) if qualifier else amount
