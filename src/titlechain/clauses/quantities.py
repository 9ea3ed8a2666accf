"""The amounts in a clause, without the numbers that only name something."""

from msgspec import Struct

from titlechain.clauses.model import Clause
from titlechain.grammar.sentences import blank
from titlechain.values.dates import find_dates
from titlechain.values.figures import Figure, find_figures
from titlechain.values.patterns import pattern

_NAMED = pattern(
    r"""(?:(?:\b(?:(?:sub)?(?:section|part|paragraph)|lot|block|page|book|volume|township|range
      | no|chapter|article|title|tract|form|cfr|u\.s\.c)s?\.?|§+|\#) ?
      (?:\(?\d[\w.()-]*(?:,| and| or| through| to)+ )*\(?
    | [a-z]/|\d[-.]|[\d)]\()$"""
)
_NAMES = pattern(r"[-.]\d|[a-z]|\(| (?:cfr|u\.s\.c|fr)\b")
_A_YEAR_OR_ORDINAL = pattern(r"(?:1[6-9]|20)\d\d|\d+(?:st|nd|rd|th)")


class Quantity(Struct, frozen=True):
    text: str
    value: str  # exact: "30", or "3/16" for 18.75%


def quantities_of(clause: Clause) -> list[Quantity]:
    qualifiers = (one.region for one in clause.qualifiers if not one.history)
    found: list[Quantity] = []
    for words in map(clause.part, (clause.subject, clause.target, *qualifiers)):
        dates = ((found.start, found.end) for found in find_dates(words.text))
        for figure in find_figures(blank(words.text, dates, " ")):
            repeats = figure.restates and found and found[-1].value == str(figure.value)
            if _counts(words.text, figure) and not repeats:
                printed = words.cut(figure.start, figure.end).printed
                found.append(Quantity(printed, str(figure.value)))
    return list(dict.fromkeys(found))


def _counts(text: str, figure: Figure) -> bool:
    before, own = text[max(0, figure.start - 60) : figure.start], text[figure.start : figure.end]
    if before.endswith("$"):
        return True
    named = _NAMED.search(before) or _NAMES.match(text, figure.end)
    return not named and not _A_YEAR_OR_ORDINAL.fullmatch(own)
