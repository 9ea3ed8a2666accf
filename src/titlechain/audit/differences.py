"""Remainders, parts of a whole, rates and spans of time in one sentence, each worked out again."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from titlechain.audit.amounts import COUNT, DATE, PERIODS, SHARE, Amount
from titlechain.audit.outline import Statement
from titlechain.audit.workings import Working, rounds_to

_LEAVES = re.compile(
    r"(?i)\b(?:leav(?:es?|ing)|(?:net|surplus|deficit|shortfall|gap|difference|saving|balance"
    r"|increase"
    r"|decrease|reduction|profit|gain|drop|rise)s?(?: \w+)? (?:of|is)|(?:rose|fell|grew|up|down"
    r"|ris\w+|fall\w*|increas\w+|decreas\w+|dropp?\w*) by|saving|the remaining)"
    r" (?:an? |about |roughly |only |just )?(?:\w+ of )?$"
)
_EQUALS = re.compile(
    r"(?i)(?:\b(?:is|or|equals?|comes? to|amounts? to|works? out (?:to|at)|gives?|giving|yields?"
    r"|being|making|totall?ing|totals|that is,?|equivalent to|for)|[=(]) ?(?:about |roughly "
    r"|some )?$"
)
_DAY = 86400


def differences(statement: Statement, amounts: Sequence[Amount]) -> Iterator[Working]:
    """ "from 80 to 100, an increase of 25", and "90 less 70 leaves 25"."""
    text = statement.words
    for result in amounts:
        rest = [one for one in amounts if one is not result and one.unit == result.unit]
        if result.unit == SHARE or len(rest) != 2 or not _LEAVES.search(text[: result.start]):
            continue
        larger, smaller = sorted(rest, key=lambda one: -one.low)
        changed = re.search(rf"from (?:\w+ )?{re.escape(rest[0].text)}.{{0,30}} to ", text)
        exact = all(one.low == one.high and one.period == result.period for one in rest)
        value = larger.low - smaller.low
        if (
            exact
            and (changed or result.start > rest[1].start)
            and result.low
            and 0.5 < value / result.low < 2
        ):
            holds = rounds_to(value, result, rest) or rounds_to(
                larger.low + smaller.low, result, rest
            )
            yield Working(statement, result, value, f"{larger.text} - {smaller.text}", [], holds)


def conversions(statement: Statement, amounts: Sequence[Amount]) -> Iterator[Working]:
    """ "10% of $800 is $90", and "$500 a month comes to $7,200 a year"."""
    text, result = statement.words, amounts[-1]
    if not 1 < len(amounts) < 4 or not _EQUALS.search(text[: result.start]) or not result.low:
        return
    if any(one.low != one.high or one.qualifier.strip("~") for one in amounts):
        return
    first, last = amounts[0], amounts[-2]
    if len(text[last.end : result.start].split()) > 7:
        return
    if len(amounts) == 2 and first.unit == result.unit != SHARE and first.period and result.period:
        value = first.low * Fraction(PERIODS[result.period], PERIODS[first.period])
        if (
            {first.period, result.period} in ({"month", "year"}, {"quarter", "year"})
            and first.per - {first.period} == result.per - {result.period}
            and 0.6 < value / result.low < 1.6
        ):
            holds = rounds_to(value, result, [first]) or abs(value / result.low - 1) < 0.02
            yield Working(
                statement, result, value, f"{first.text} for a {result.period}", [], holds
            )
    elif len(amounts) == 3 and first.unit == SHARE and last.unit not in (SHARE, "time"):
        acres = last.unit == "area" and result.unit == "net_acres"
        of = re.fullmatch(
            r"\)?(?: [\w-]+){0,3} (?:of|on|in) (?:[\w'-]+ ){0,4}", text[first.end : last.start]
        )
        value = first.low * last.low / (last.size if acres else 1)
        if (
            of
            and (acres or last.unit == result.unit)
            and last.period == result.period
            and 0.4 < value / result.low < 2.5
        ):
            readings = (value, last.low - value, last.low + value)
            loose = last.low * first.step / 2 if last.unit == COUNT else 0
            holds = any(
                rounds_to(one, result) or abs(one - result.low) <= loose for one in readings
            )
            yield Working(statement, result, value, f"{first.text} of {last.text}", [], holds)


def spans(statement: Statement) -> Iterator[Working]:
    """A length of time beside its own first and last dates."""
    text = statement.words
    dates = [one for one in statement.amounts if one.unit == DATE]
    lengths = [one for one in statement.amounts if one.unit == "time"]
    clocked = all(one.is_a_time_of_day for one in dates)
    if len(dates) != 2 or len(lengths) != 1 or not (all(one.has_year for one in dates) or clocked):
        return
    (first, last), [length] = dates, lengths
    opens = re.search(
        r"(?i)\b(?:from|between|beg[aiu]n\w*|start\w*|commenc\w+|dated|effective)(?: on| in)? $",
        text[: first.start],
    )
    closes = re.search(
        r"(?i)\b(?:to|through|until|(?:end|expir|finish)\w*(?: on| in)?) $", text[: last.start]
    )
    moved = re.search(r"(?i)\b(?:extend|every|each|notice|within|grew|rose|fell|average)", text)
    if (
        not (opens and closes)
        or moved
        or length.per
        or length.qualifier.strip("~")
        or (length.size < _DAY) != clocked
    ):
        return
    least, most = (last.low - first.high) * _DAY, (last.high - first.low + 1) * _DAY
    slack = max(
        Fraction(3 * _DAY),
        length.size / (2 if length.qualifier or length.size < PERIODS["year"] else 6),
    )
    value = (last.low - first.low) * _DAY
    if clocked:
        least, most, slack = value, value, max(Fraction(60), length.size / 4)
    if value > 0 and 0.4 < value / length.low < 2.5:
        holds = least - slack <= length.high and length.low <= most + slack
        rounded = Fraction(round(value / length.size * 10), 10) * length.size
        yield Working(statement, length, rounded, f"{first.text} to {last.text}", [], holds)
