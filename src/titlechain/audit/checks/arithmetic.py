"""Figures that do not follow from their own inputs, and words that disagree with their figures."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Statement
from titlechain.audit.workings import Working, shown
from titlechain.values.figures import Figure, find_figures

_CENTS = re.compile(r"(?i) (?:dollars? )?and (?:no|\d\d)/100")


def wrong_workings(workings: Iterable[Working]) -> Iterator[Candidate]:
    for working in workings:
        if working.holds:
            continue
        stated, statement = working.stated, working.statement
        computed = shown(working.computed, stated)
        if stated.end:
            subject = statement.cells[0] if statement.is_a_row else f"the figure {stated.text}"
            fix = f"Change {stated.text} to {computed}, or correct what it is worked from."
        else:
            subject, fix = "the shares", f"Correct the shares so that they add up to {stated.text}."
        where = statement.section.title
        inputs = (Mention(one, computed) for one in working.inputs if one is not statement)
        mentions = [Mention(statement, stated.text if stated.end else computed), *inputs]
        subject = f"{subject} ({where})" if where else subject
        options = [stated.text, computed]
        yield Candidate(
            Check.INTERNAL_ARITHMETIC, subject, working.why, fix, mentions, options=options
        )


def words_against_figures(statement: Statement) -> Iterator[Candidate]:
    """ "one-fourth (1/8)", and "3/16 (17.5%)"."""
    text = statement.words
    if "(" not in text:
        return
    plain = _CENTS.sub(lambda match: " " * len(match[0]), text)
    for first, second in pairwise(find_figures(plain)):
        between = " ".join(plain[first.end : second.start].split())
        if _restates(plain, first, second, between) and not _agree(plain, first, second):
            one, other = (text[figure.start : figure.end] for figure in (first, second))
            why = f'"{one}" and "{other}" are given as one number.'
            fix = "Find which was meant, and make the words and the figures agree."
            yield Candidate(
                Check.WORDS_AND_FIGURES,
                f"{one} ({other})",
                why,
                fix,
                [Mention(statement, one)],
                options=[one, other],
            )


def _restates(text: str, first: Figure, second: Figure, between: str) -> bool:
    if not re.match(r"(?:ths?|nds?|rds?)?\)", text[second.end :]):
        return False
    if first.in_words and not second.in_words:
        unit = re.fullmatch(
            r"(?i)(?:dollars?|acres?|days?|months?|years?|feet|part|interest)? ?\(\$?", between
        )
        counted = first.value >= 1 and not first.percent and (second.percent or second.value < 1)
        item = second.value.denominator == 1 and f"({second.value + 1})" in text and first.value > 0
        chained = re.search(r"(?i)\bof $", text[: first.start]) and first.value < 1
        land = re.search(r"(?i)(?:east|west|north|south) $", text[: first.start])
        return bool(unit) and not (
            counted
            or (item and second.value == 1)
            or land
            or (chained and second.value < first.value / 2)
        )
    fraction = "/" in text[first.start : first.end] and first.value < 1
    factor = re.search(r"(?i)(?:\bof|x|×|\*) $", text[: first.start])
    return fraction and between == "(" and not factor and (second.percent or second.value < 1)


def _agree(text: str, first: Figure, second: Figure) -> bool:
    printed = text[second.start : second.end]
    places = len(found[1]) if (found := re.search(r"\.(\d+)", printed)) else 0
    scale = 100 if second.percent else 1
    rounded = first.value.denominator > 1 and "/" not in printed and (places or second.percent)
    gap = abs(first.value - second.value) * scale * 10**places
    return (
        gap == 0
        or (bool(rounded) and gap < 1)
        or (first.percent and first.value * 100 == second.value)
    )
