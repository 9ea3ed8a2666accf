"""Totals, products and percentages in sentences and lists, each worked out again."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from msgspec.structs import replace

from titlechain.audit.amounts import COUNT, DATE, SHARE, Amount
from titlechain.audit.differences import conversions, differences, spans
from titlechain.audit.lists import items_after
from titlechain.audit.outline import Statement
from titlechain.audit.products import percentages, products
from titlechain.audit.scopes import WHEN, scope_of
from titlechain.audit.workings import Working, rounds_to, summed

_BREAKS_DOWN = re.compile(
    r"(?i):|\(| -+ |--|\b(?:compris|consist|compos|made up|makes? up|split|divided|br\w+ down"
    r"|breakdown|allocat|apportion|spread|distribut|shared|funded|financed|namely|being|covers?"
    r"|goes|go to|that is|this is|of (?:which|whom|this|that|these|them|those)|includ|sum of"
    r"|built (?:up )?from|comes? from|with\b|parts|components|as follows|accounts? for|earmark"
    r"|reflect)"
)
_SOME_ONLY = re.compile(
    r"(?i)\b(?:includ\w+|such as|largest|biggest|main|chief\w*|notably|among|mostly|mainly|top"
    r"|led by|(?:the )?(?:rest|remainder|balance|others)\b(?![^.;]{0,24}\d)|etc)\b"
)
_LOOSELY = re.compile(r"(?i)\bof (?:which|whom|this|that|these|them|those)\b|^\W*of\b|\bwith\b")
_SUMS_UP = re.compile(
    r"(?i)\b(?:total\w*|sums?|summing|altogether|in all|all told|together|combined|overall"
    r"|adds? up|adding up|account\w* for (?:all|the)|makes? up (?:all|the)|exhaust\w+|or (?:about"
    r"|roughly|some|nearly)|so (?:\w+ ){1,3}(?:is|are)|comes? to|aggregate|all-in|bring\w*|making"
    r"|giving|gives)\b|="
)
_COMPARES = re.compile(
    r"(?i)\b(?:versus|vs|compared|against|up from|down from|respectively|range|either|or|instead"
    r"|but|only|less|minus|net of|offset|scenario|than)\b"
)
_OPPOSITE_KINDS = re.compile(
    r"(?i)\b(?:men|male|boys|adults|did not|against|rural|part-time|failed)\b"
)
_A_SINGLE_ONE = re.compile(r"(?:,|:| and| plus) (?:an?|one) (?!total)[a-z]")
_LISTS = re.compile(r"(?:,| and)(?: (?!of )\S+){0,2} $")  # what follows is only the next item
_CONCLUDES = re.compile(
    r"(?i)\b(?:therefore|thus|so|whole|entire|total\w*|comes?|all|overall|sum|budget)\b|^Th(?:is"
    r"|at)"
)
_MOST_PARTS = 12


def workings_in(statement: Statement) -> Iterator[Working]:
    amounts = _without_conversions(
        statement.words, [a for a in statement.amounts if a.unit != DATE]
    )
    if not amounts:
        yield from _shares_of_a_whole(statement, amounts)
    if not amounts or len(amounts) > _MOST_PARTS * 2:
        return
    found = [
        *_breakdowns(statement, amounts),
        *products(statement, amounts),
        *percentages(statement, amounts),
        *differences(statement, amounts),
        *conversions(statement, amounts),
        *spans(statement),
        *_shares_of_a_whole(statement, amounts),
    ]
    # A sentence that works under one reading is not wrong under another.
    explained = {working.stated for working in found if working.holds}
    yield from {w.stated: w for w in found if w.holds or w.stated not in explained}.values()


def _without_conversions(text: str, amounts: list[Amount]) -> list[Amount]:
    """The feet of "20 m (66 ft)" are no further figure."""
    again = [
        later
        for one, later in pairwise(amounts)
        if text[one.end : later.start] == " ("
        and one.unit == later.unit
        and one.size != later.size
        and not one.is_money
    ]
    return [one for one in amounts if one not in again]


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


def _with_units_carried(text: str, amounts: list[Amount]) -> list[Amount]:
    """In "20 weeks: 6 for design and 14 for building", the parts are weeks too."""
    first, *rest = amounts
    bare = all(
        one.unit == COUNT and re.match(r" (?:for|on|in|of|at)\b", text[one.end :]) for one in rest
    )
    if len(rest) < 2 or not bare or first.unit in (COUNT, SHARE) or first.is_money:
        return amounts
    return [first, *(replace(one.times(first.size), unit=first.unit) for one in rest)]


def _breakdowns(statement: Statement, amounts: list[Amount]) -> Iterator[Working]:
    text, amounts = statement.words, _with_units_carried(statement.words, amounts)
    for unit in dict.fromkeys(one.unit for one in amounts):
        total = max((one for one in amounts if one.unit == unit), key=lambda one: one.high)
        named = re.match(r" [a-z]{2}|:", text[total.end :])
        if unit == COUNT and not (
            named or re.search(r"(?:all|total\w*(?: of| is)?|to) $", text[: total.start])
        ):
            continue  # a bare number is no total of anything
        if total.qualifier[:1] == ">" or (unit == SHARE and total.low != 1 and "total" not in text):
            continue
        before = [one for one in _like(total, amounts) if one.start < total.start]
        after = [one for one in _like(total, amounts) if one.start > total.start]
        previous, following = statement.neighbour(-1), statement.neighbour(1)
        if len(after) > 1:
            lead = text[total.end : after[0].start]
            if (
                _BREAKS_DOWN.search(lead)
                or _LOOSELY.match(text)
                or (_dwarfs(statement, total, after) and not _LISTS.search(lead))
            ):
                wording = text[:3] * bool(_LOOSELY.match(text)) + text[total.end :]
                yield from _checked(statement, total, after, wording, [])
        elif len(before) > 1:
            stands_out = _dwarfs(statement, total, before) and not _LISTS.search(
                text, 0, total.start
            )
            if _SUMS_UP.search(text, before[-1].end, total.end + 14) or stands_out:
                yield from _checked(statement, total, before, text[: before[-1].end], [])
        elif not before and not after:
            yield from _of_a_list(statement, total)
            if following and following.paragraph == statement.paragraph:
                parts = _like(total, following.amounts)
                opening = following.words[: parts[0].start] if parts else ""
                broken_down = _BREAKS_DOWN.search(opening) and not opening.startswith("Other")
                summed_up = len(parts) > 2 and _SUMS_UP.search(text)
                if broken_down or summed_up or _dwarfs(statement, total, parts):
                    yield from _checked(statement, total, parts, following.words, [following])
            if previous:
                yield from _of_what_precedes(statement, total, previous)


def _dwarfs(statement: Statement, total: Amount, parts: Sequence[Amount]) -> bool:
    """Beside three or more figures, one that is near their sum is their total in any wording."""
    if len(parts) < 3 or total.unit == SHARE or any(one.per != total.per for one in parts):
        return False
    if statement.document.is_a_specification or (total.unit == COUNT and total.low < 20):
        return False  # small numbers are near a sum by chance
    whole = sum(one.low for one in parts)
    stands_out = total.low > max(one.high for one in parts) * Fraction(13, 10)
    return stands_out and whole > 0 and 0.78 < total.low / whole < 1.28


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
        r"(?i)^\W*total\b|together|combined|in all|all told|altogether|th(?:is|at|ese) \w+ "
        r"(?:the |a |to )*total|in total|adds? up|the total",
        statement.words,
    )
    if (sums_up and _SUMS_UP.search(statement.words)) or (
        _dwarfs(statement, total, parts) and _CONCLUDES.search(statement.words)
    ):
        yield from _checked(statement, total, parts, " ".join(one.words for one in inputs), inputs)


def _checked(
    statement: Statement, total: Amount, parts: list[Amount], wording: str, inputs: list[Statement]
) -> Iterator[Working]:
    if not 1 < len(parts) <= _MOST_PARTS or any(one.high >= total.high for one in parts):
        return
    working = summed(statement, total, parts, inputs)
    if total.unit == COUNT and not working.holds:  # "two nurses and a clerk"
        single = [Amount(Fraction(1), Fraction(1), COUNT, 0, 0, "one")] * len(
            _A_SINGLE_ONE.findall(statement.words + " ".join(one.words for one in inputs))
        )
        fuller = summed(statement, total, [*parts, *single], inputs)
        working = fuller if fuller.holds or total.low < 30 else working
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
    if loose and total.unit == COUNT and not _OPPOSITE_KINDS.search(wording):
        return  # "70 were women and 60 were smokers" may overlap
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
    inputs = items_after(statement) if not shares and text.endswith(":") else []
    listed = [[one for one in item.amounts if one.unit == SHARE][:1] for item in inputs]
    shares = [one for [one] in listed] if listed and all(listed) else shares
    splits = re.search(
        r"(?i)\b(?:split|mix|divided|allocated|breakdown|br\w+ down|owned|funding|funded|made up"
        r"|compris\w+|consists?|apportioned|weight\w*|shares?|proceeds|entire|whole|as follows"
        r"|vested|owns?|owners?|ownership|credit\w*|devis\w+|heirs|shared|among|distribut\w+|borne"
        r"|paid by|sources)\b",
        text,
    )
    if len(shares) < 3 and not (len(shares) == 2 and re.search(r"(?i)split|remaining", text)):
        return
    if splits and not _COMPARES.search(text) and len(scope_of(text).get(WHEN, ())) < 2:
        whole = Amount(Fraction(1), Fraction(1), SHARE, 0, 0, "100%" if "%" in text else "1/1")
        working = summed(statement, whole, shares, inputs)
        if (1 if _SOME_ONLY.search(text) else 0.84) < working.computed < 1.21:
            yield working
