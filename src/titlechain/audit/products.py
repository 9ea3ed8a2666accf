"""Products and percentages in sentences, each worked out again."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from titlechain.audit.amounts import COUNT, DATE, PERIODS, SHARE, Amount
from titlechain.audit.outline import Statement
from titlechain.audit.propositions import without_reasons
from titlechain.audit.terms import cue
from titlechain.audit.workings import Working, rounds_to

_RESULT = re.compile(
    r"(?i)=|\b(?:total\w*|gives?|giving|yield\w*|comes? to|equals?|equat\w+|generat\w+|produc\w+"
    r"|rais\w+|bring\w*|mean\w*|amount\w*|impl\w+|works? out|or|is|are|for|cost\w*|sav\w+|worth"
    r"|revenue|makes?|translat\w+|result\w*|represent\w*|deliver\w*|provid\w+|earn\w*|that's)\b"
)
_CHANGE = re.compile(
    r"(?i)increase|decrease|growth|rise|drop|fall|reduction|decline|gain|jump|improvement|saving"
    r"|cut"
    r"|\b(?:up|down|by|grew|rose|fell)\b"
)
_CALENDAR = (1, 12, 52, 365, 4, 24, 7, 30, 60, 360, 250, 260, 8760)


def products(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
    """A count, a rate and their result, in one sentence or in two."""
    text, inputs = statement.words, []
    previous = statement.neighbour(-1)
    result = amounts[-1]
    factors = amounts[:-1]
    if len(amounts) == 1 and previous and previous.paragraph == statement.paragraph:
        if not re.match(r"(?i)(?:this|that|together|the result)\b", text):
            return
        factors, inputs = [one for one in previous.amounts if one.unit != DATE], [previous]
        text = f"{previous.words} {text}"
    elif (
        len(amounts) > 2
        and re.search(r"\(|:|based on", text[amounts[0].end : amounts[1].start])
        and amounts[0].high >= max(one.high for one in amounts)
    ):
        result, factors = amounts[0], amounts[1:]
    if (
        not 1 < len(factors) < 5
        or result.unit == SHARE
        or cue("historical").search(without_reasons(text))
    ):
        return
    written = len(re.findall(r"×|\bx\b|\btimes\b|multiplied by", text)) >= len(factors) - 1
    rate = next((f for f in factors if f.unit == result.unit and f.high < result.high), None)
    others = [one for one in factors if one is not rate]
    lasting = rate and _periods(rate, others[0], text)
    each = rate and (
        lasting or rate.per - PERIODS.keys() or re.search(r"\b(?:[Ee]ach|apiece)\b", text)
    )
    paired = each and others[0].unit != rate.unit if rate and rate.unit != COUNT else each
    if not (written or (paired and len(factors) == 2 and others[0].unit != SHARE)):
        return
    if not _RESULT.search(text) and result is amounts[-1]:
        return
    value = prod(
        (
            f.low / f.size
            if f.unit in ("multiple", "time", "area", "mass", "energy", "power", "volume", "length")
            and f is not rate
            else f.low
            for f in factors
        ),
        start=Fraction(1),
    )
    timed = any(one.period for one in factors) or re.search(r"(?i)annual|year|month", text)
    fits = [value * n for n in (_CALENDAR if timed else (1,))] + [value * others[0].size]
    fits += [rate.low * lasting] if rate and lasting and len(factors) == 2 else []
    best = min(fits, key=lambda one: abs(one - result.low))
    if result.low and 0.2 < best / result.low < 5:
        rough = "~" in {one.qualifier for one in (*factors, result)} or result.low % 1000 == 0
        holds = rounds_to(best, result, factors) or bool(
            rough and abs(best / result.low - 1) < 0.015
        )
        how = " × ".join(one.text for one in factors) + (
            f" × {best / value}" if best != value else ""
        )
        yield Working(statement, result, best, how, inputs, holds)


def _periods(rate: Amount, span: Amount, text: str) -> Fraction | None:
    """How many of a rate's periods a span of time has: 15, for "3,000 racks a day for 15 days"."""
    per = re.match(r"(?: [a-z-]+){0,2} (?:an?|per|each|every) (\w+)", text.partition(rate.text)[2])
    period = rate.period or (per[1] if per else "")
    if period not in PERIODS or span.per:
        return None
    if span.unit == "workdays":
        return span.low if period == "day" else None
    return span.low / PERIODS[period] if span.unit == "time" else None


def percentages(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
    """A share beside the figures it relates: "780 of 1,200 (65%)", "from 4 to 5, up 25%"."""
    shares = [one for one in amounts if one.unit == SHARE]
    rest = [one for one in amounts if one.unit != SHARE]
    text = statement.words
    if (
        len(shares) != 1
        or len(rest) != 2
        or rest[0].unit != rest[1].unit
        or not all(r.low for r in rest)
    ):
        return
    [share], (first, second) = shares, rest
    if any(one.low != one.high for one in amounts) or (
        first.per and second.per and first.per != second.per
    ):
        return
    part, whole = sorted(rest, key=lambda one: one.low)
    after_share = text[share.end : share.end + 40]
    readings = [part.low / whole.low, 1 - part.low / whole.low, whole.low / part.low - 1]
    old = next((one for one in rest if re.search(r"\bfrom (?:about )?$", text[: one.start])), None)
    if old and _CHANGE.search(text[max(0, share.start - 24) : share.end + 14]):
        if re.search(
            r"(?i)cagr|compound|annual(?:ly| rate| growth)|(?:per|a) (?:year|month)",
            text[max(0, share.start - 30) : share.end + 14],
        ) and (share.per or (not first.period and not second.period)):
            return
        new = second if old is first else first
        value, how = abs(new.low / old.low - 1), f"The change from {old.text} to {new.text}"
        readings = [value]
    elif re.search(
        r"(?i)\b(?:out )?of (?:the |our |its |all |a |an )?(?:total (?:of )?)?$",
        text[: whole.start],
    ) and (
        re.fullmatch(
            r"[\w -]{0,30}(?:\(|, or |, | - )(?:about |roughly |some )?",
            text[max(part.end, whole.end) : share.start]
            if share.start > whole.start and share.start > part.start
            else text[part.end : share.start]
            if share.start > part.start
            else "?",
        )
        or (after_share.startswith(" of") and share.start < whole.start)
    ):
        value, how = readings[0], f"{part.text} of {whole.text}"
    elif re.match(r" (?:\w+ )?margin", after_share) or text[: share.start].endswith("margin of "):
        value, how = (
            min(readings[:2], key=lambda r: abs(r - share.low)),
            f"The margin on {part.text} and {whole.text}",
        )
    else:
        return
    loose = sum(one.step / one.low for one in rest if "." in one.text) / 2
    holds = any(abs(one - share.low) <= max(share.step, share.slack, loose) for one in readings)
    yield Working(statement, share, value, how, [], holds)
