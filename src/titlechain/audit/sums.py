"""Totals, products and percentages in sentences and lists, each worked out again."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from titlechain.audit.amounts import COUNT, DATE, PERIODS, SHARE, Amount, shown
from titlechain.audit.lists import items_after
from titlechain.audit.outline import Statement
from titlechain.audit.scopes import WHEN, scope_of
from titlechain.audit.terms import cue

_BREAKS_DOWN = re.compile(
    r"(?i):|\(| -+ |--|\b(?:compris|consist|compos|made up|makes? up|split|divided|br\w+ down|breakdown"
    r"|allocat|apportion|spread|distribut|shared|funded|financed|namely|being|covers?|goes|go to"
    r"|that is|this is|of (?:which|whom|this|that|these|them|those)|includ|sum of|built (?:up )?from"
    r"|comes? from|with\b|parts|components|as follows|accounts? for|earmark|reflect)"
)
_SOME_ONLY = re.compile(
    r"(?i)\b(?:includ\w+|such as|largest|biggest|main|chief\w*|notably|among|mostly|mainly|top|led by"
    r"|(?:the )?(?:rest|remainder|balance|others)\b(?![^.;]{0,24}\d)|etc)\b"
)
_LOOSELY = re.compile(r"(?i)\bof (?:which|whom|this|that|these|them|those)\b|^\W*of\b|\bwith\b")
_SUMS_UP = re.compile(
    r"(?i)\b(?:total\w*|sums?|summing|altogether|in all|all told|together|combined|overall|adds? up"
    r"|adding up|comes? to|aggregate|all-in|bring\w*|making|giving|gives)\b|="
)
_COMPARES = re.compile(
    r"(?i)\b(?:versus|vs|compared|against|up from|down from|respectively|range|either|or|instead"
    r"|but|only|less|minus|net of|offset|scenario|than)\b"
)
_RESULT = re.compile(
    r"(?i)=|\b(?:total\w*|gives?|giving|yield\w*|comes? to|equals?|equat\w+|generat\w+|produc\w+|rais\w+"
    r"|bring\w*|mean\w*|amount\w*|impl\w+|works? out|or|is|are|for|cost\w*|sav\w+|worth|revenue|makes?"
    r"|translat\w+|result\w*|represent\w*|deliver\w*|provid\w+|earn\w*|that's)\b"
)
_CHANGE = re.compile(
    r"(?i)increase|decrease|growth|rise|drop|fall|reduction|decline|gain|jump|improvement|saving|cut"
    r"|\b(?:up|down|by|grew|rose|fell)\b"
)
_CALENDAR = (1, 12, 52, 365, 4, 24, 7, 30, 60, 360, 250, 260, 8760)
_MOST_PARTS = 12


class Working(NamedTuple):
    """A figure that the text derives, and what its own inputs give."""

    statement: Statement
    stated: Amount
    computed: Fraction
    how: str
    inputs: Sequence[Statement]
    holds: bool

    @property
    def why(self) -> str:
        hedge = " The figure is hedged, but that does not reconcile it." * (
            self.stated.qualifier == "~"
        )
        result = shown(self.computed, self.stated)
        return f"{self.how} comes to {result}, not {self.stated.text}.{hedge}"


def rounds_to(computed: Fraction, stated: Amount, inputs: Sequence[Amount] = ()) -> bool:
    """Only rounding excuses a difference: of the result's last digit, or of the inputs'."""
    gap = max(stated.low - computed, computed - stated.high)
    if stated.qualifier[:1] in ("<", ">") and stated.qualifier != "<=":
        bounded = computed <= stated.high if stated.qualifier == "<" else computed >= stated.low
        return (bounded and gap <= abs(computed) / 10) or gap <= 0
    rounded = [one for one in inputs if "." in one.text or one.unit == SHARE]
    inherited = min(sum(one.step for one in rounded) / 2, abs(computed) * Fraction(11, 1000))
    own = min(stated.step / 2, abs(computed) / 20)
    hedged = min(stated.slack, abs(computed) * Fraction(3, 200))
    return gap <= max(own, inherited, hedged)


def summed(
    statement: Statement, total: Amount, parts: Sequence[Amount], inputs: Sequence[Statement]
) -> Working:
    low, high = sum(one.low for one in parts), sum(one.high for one in parts)
    holds = any(rounds_to(Fraction(n), total, parts) for n in (low, high)) or low < total.low < high
    return Working(
        statement, total, Fraction(low), " + ".join(p.text for p in parts), inputs, holds
    )


def workings_in(statement: Statement) -> Iterator[Working]:
    amounts = [one for one in statement.amounts if one.unit != DATE]
    if not amounts or len(amounts) > _MOST_PARTS * 2:
        return
    found = [
        *_breakdowns(statement, amounts),
        *_products(statement, amounts),
        *_percentages(statement, amounts),
        *_shares_of_a_whole(statement, amounts),
    ]
    # A sentence that works under one reading is not wrong under another.
    explained = {working.stated for working in found if working.holds}
    yield from {w.stated: w for w in found if w.holds or w.stated not in explained}.values()


def _like(total: Amount, amounts: Sequence[Amount]) -> list[Amount]:
    return [
        one
        for one in amounts
        if one is not total
        and one.unit == total.unit
        and (
            not one.per
            or one.per <= total.per
            or (
                not total.per
                and all(
                    one.per == other.per
                    for other in amounts
                    if other.per and other.unit == one.unit
                )
                and one.period
            )
        )
    ]


def _breakdowns(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
    text = statement.words
    for unit in dict.fromkeys(one.unit for one in amounts):
        total = max((one for one in amounts if one.unit == unit), key=lambda one: one.high)
        if unit == COUNT and not re.match(r" [a-z]{2}|:", text[total.end :]):
            continue  # a bare number is no total of anything
        if total.qualifier[:1] == ">" or (unit == SHARE and total.low != 1 and "total" not in text):
            continue
        before = [one for one in _like(total, amounts) if one.start < total.start]
        after = [one for one in _like(total, amounts) if one.start > total.start]
        previous, following = statement.neighbour(-1), statement.neighbour(1)
        if len(after) > 1:
            lead = text[total.end : after[0].start]
            if _BREAKS_DOWN.search(lead) or _LOOSELY.match(text):
                wording = text[:3] * bool(_LOOSELY.match(text)) + text[total.end :]
                yield from _checked(statement, total, after, wording, [])
        elif len(before) > 1:
            if _SUMS_UP.search(text, before[-1].end, total.end + 14):
                yield from _checked(statement, total, before, text[: before[-1].end], [])
        elif not before and not after:
            yield from _of_a_list(statement, total)
            if following and following.paragraph == statement.paragraph:
                parts = _like(total, following.amounts)
                opening = following.words[: parts[0].start] if parts else ""
                if _BREAKS_DOWN.search(opening) or (len(parts) > 2 and _SUMS_UP.search(text)):
                    yield from _checked(statement, total, parts, following.words, [following])
            if previous and _SUMS_UP.search(text):
                yield from _of_what_precedes(statement, total, previous)


def _of_a_list(statement: Statement, total: Amount) -> Iterator[Working]:
    lead = statement
    following = statement.neighbour(1)
    if following and following.words.endswith(":") and not following.amounts:
        lead = following
    items = items_after(lead)
    parts = [_like(total, item.amounts)[:1] for item in items]
    if all(parts) and not any(re.search(r"(?i)\btotal\b", item.words) for item in items):
        wording = lead.words.replace(total.text, "")
        yield from _checked(statement, total, [part for [part] in parts], wording, items)


def _of_what_precedes(
    statement: Statement, total: Amount, previous: Statement
) -> Iterator[Working]:
    inputs: list[Statement] = []
    parts: list[Amount] = []
    earlier: Statement | None = previous
    while earlier and earlier.is_prose and len(parts) < _MOST_PARTS:
        own = _like(total, earlier.amounts)
        beside = earlier.paragraph == statement.paragraph and not statement.marker
        if not own or not (beside or earlier.marker) or any(one.high >= total.high for one in own):
            break
        inputs, parts = [earlier, *inputs], [*(own[:1] if earlier.marker else own), *parts]
        earlier = earlier.neighbour(-1)
    sums_up = re.search(
        r"(?i)^\W*total\b|together|combined|in all|all told|altogether|th(?:is|at|ese) \w+ (?:the |a |to )*total|in total|adds? up|the total",
        statement.words,
    )
    if sums_up:
        yield from _checked(statement, total, parts, " ".join(one.words for one in inputs), inputs)


def _checked(
    statement: Statement, total: Amount, parts: list[Amount], wording: str, inputs: list[Statement]
) -> Iterator[Working]:
    if not 1 < len(parts) <= _MOST_PARTS or any(one.high >= total.high for one in parts):
        return
    working = summed(statement, total, parts, inputs)
    if working.holds:
        yield working
        return
    share = working.computed / total.low if total.low else 0
    over_time = (
        len(scope_of(wording).get(WHEN, ())) > 1
        and not _SUMS_UP.search(statement.words + wording)
        and "over" not in statement.words
    )
    loose = (
        _LOOSELY.search(wording[: max(0, wording.find(parts[0].text))])
        and len(parts) < 3
        and not re.search(r"remain|other|balance|rest", wording)
    )
    partial = _SOME_ONLY.search(wording) or loose
    nested = any(
        rounds_to(Fraction(sum(one.low for one in some)), total, some)
        for n in range(2, len(parts))
        for some in combinations(parts, n)
    ) and bool(
        re.search(r"(?i)of which|includ|\(.*\d.*\d.*\)", wording[wording.find(parts[0].text) :])
    )
    if (
        not (_COMPARES.search(wording) or over_time or nested)
        and (1 if partial else 0.55) < share < 1.6
    ):
        yield working


def _shares_of_a_whole(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
    shares = [one for one in amounts if one.unit == SHARE and one.low < 1]
    text = statement.words
    splits = re.search(
        r"(?i)\b(?:split|mix|divided|allocated|breakdown|br\w+ down|owned|funding|funded|made up|compris\w+|consists?|apportioned|weight\w*|shares?|proceeds)\b",
        text,
    )
    if len(shares) < 3 and not (len(shares) == 2 and re.search(r"(?i)split|remaining", text)):
        return
    if splits and not _COMPARES.search(text) and len(scope_of(text).get(WHEN, ())) < 2:
        whole = Amount(Fraction(1), Fraction(1), SHARE, 0, 0, "100%" if "%" in text else "1/1")
        working = summed(statement, whole, shares, [])
        if (1 if _SOME_ONLY.search(text) else 0.84) < working.computed < 1.21:
            yield working


def _products(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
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
    elif len(amounts) > 2 and re.search(r"\(|:|based on", text[amounts[0].end : amounts[1].start]):
        if amounts[0].high >= max(one.high for one in amounts):
            result, factors = amounts[0], amounts[1:]
    if not 1 < len(factors) < 5 or result.unit == SHARE or cue("historical").search(text):
        return
    written = len(re.findall(r"×|\bx\b|\btimes\b|multiplied by", text)) >= len(factors) - 1
    rate = next((f for f in factors if f.unit == result.unit and f.high < result.high), None)
    others = [one for one in factors if one is not rate]
    each = rate and (rate.per - PERIODS.keys() or re.search(r"\b(?:[Ee]ach|apiece)\b", text))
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


def _percentages(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
    """A share beside the two figures that it relates: "780 of 1,200 (65%)", "from 4 to 5, up 25%"."""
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
