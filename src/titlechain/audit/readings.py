"""A quantity reduced to the words that tell it from other quantities."""

import re
from functools import cache

from msgspec.structs import replace

from titlechain.audit.amounts import PERIODS, SHARE, Amount
from titlechain.audit.claims import Quantity, Scope
from titlechain.audit.outline import Role
from titlechain.audit.scopes import TENSE, WHEN, Names
from titlechain.audit.terms import NO_TERMS, Terms, stem, stems, terms_of
from titlechain.audit.wording import HEADCOUNT
from titlechain.vocabulary import spellings

_PEOPLE, _STAFFED = stem("people"), terms_of("headcount team")
_ASKED = stem("request")
_OF_THE_WHOLE = re.compile(
    r"(?i)\b(?:(?:project|total|overall) (?:budget|cost)|(?:budget|cost) (?:of|for) the project"
    r"|the project (?:will|is expected to) (?:cost|take|last|run))\b[\w ]{0,24}$"
)
_BOUNDS = {stem("maximum"): "<=", stem("minimum"): ">="}
WHOLE = frozenset({"the whole"})


@cache
def _implied(dimension: str) -> Terms:
    listed = (words for words, name in spellings("audit", "implied").items() if name == dimension)
    return frozenset(stem(word) for words in listed for word in words.split())


def implied(amount: Amount) -> Terms:
    return _implied("money" if amount.is_money else amount.unit)


class Reading:
    """A quantity's words, less those that its unit or the document's subject makes idle."""

    def __init__(self, quantity: Quantity, names: Names) -> None:
        self.quantity, self.amount, self.noun = quantity, quantity.amount, quantity.noun
        statement = quantity.statement
        idle = implied(self.amount) | stems("selves") | _BOUNDS.keys()
        if self.amount.unit == SHARE and re.search(
            r"(?i)undivided|\bown|mineral|/", statement.words
        ):
            idle |= terms_of("interest mineral own")
        for term in _BOUNDS.keys() & quantity.label if not self.amount.qualifier else ():
            self.amount = replace(self.amount, qualifier=_BOUNDS[term])
        label, owner = quantity.label - idle, quantity.owner - idle - names.titular
        spelled = names.abbreviated(statement.words)
        for acronym, words in spelled.items():
            label, owner = (
                own - words | {acronym} if own & words else own for own in (label, owner)
            )
        if self.amount.is_money and stem("charge") in label:
            label = label - {stem("charge")} | {stem("price")}
        if self.amount.is_money and _ASKED in label:
            label, owner = frozenset({stem("raise")}), owner | label - {_ASKED} - names.all
        rated = self.amount.per - PERIODS.keys()
        if self.amount.is_money and rated and not label - stems("vague"):
            owner |= {term for term in rated if term.isalpha()}  # "£165,000 per refit"
        if self.noun == _PEOPLE and quantity.near & _STAFFED:
            self.noun, label = HEADCOUNT, label - {_PEOPLE} - _STAFFED | {HEADCOUNT}
        self.is_acreage = _is_the_acreage(quantity)
        if self.is_acreage:
            label, owner = frozenset({"acreag"}), NO_TERMS
        self.measures = label & stems("attributes") - {stem("capacity")}
        self.owner = owner - stems("neutral")
        self.label = label - (stems("neutral") - {self.noun}) or label
        if (
            self.label
            and self.label <= stems("vague")
            and len(quantity.label - stems("neutral")) > 1
        ):
            self.label = quantity.label - stems("selves") - _BOUNDS.keys()  # "capacity factor"
        if not self.label - stems("vague") and (
            len(self.label) < 2 or quantity.is_restricted or self.amount.is_money
        ):  # "the capacity of the plant" is about the plant
            self.label, self.owner = self.label | (owner or quantity.owner - idle), NO_TERMS
        if not self.label:  # "the project will cost"
            self.label = (quantity.label | quantity.owner) & stems("selves") and WHOLE
        if not self.label and _OF_THE_WHOLE.search(statement.words[: self.amount.start]):
            self.label = WHOLE
        self.core = self.label | self.owner
        self.near = quantity.near | self.core | quantity.label | self.amount.per
        self.near |= spelled.keys()
        self.around = self.near | terms_of(statement.section.title)
        if statement.is_prose and len(statement.amounts) == 1:
            self.around |= statement.terms
        carried = {
            a: v for a, v in quantity.setting.items() if a in ("scenario", WHEN) or a[0] == "#"
        }
        self.scope: Scope = carried | quantity.scope
        if statement.role is not Role.BODY:
            dated = {WHEN} if statement.role is Role.LOG and not quantity.is_dated else set()
            self.scope = {
                a: v for a, v in quantity.scope.items() if a not in {TENSE, "change", *dated}
            }


def _is_the_acreage(quantity: Quantity) -> bool:
    """The size of the land itself, however the sentence comes to mention it."""
    if quantity.amount.unit != "area" or not re.search(
        r"(?i)\bac", quantity.statement.words + quantity.amount.text + quantity.subject
    ):
        return False
    text = quantity.statement.words
    at = text.find(quantity.amount.text)
    close = text[max(0, at - 50) : at + 60] if quantity.statement.is_prose else quantity.subject
    land = re.search(
        r"(?i)\b(?:tract|lands?|property|premises|parcel|contain\w+|acreage|more or less|gross)\b",
        close,
    )
    part = re.search(
        r"(?i)\b(?:unit|except\w*|less(?<!or less)|out of|easement|right.of.way|strip|portion"
        r"|spacing|pool\w*|total\w*|aggregate|both)\b",
        close,
    )
    whole = "#tract" in quantity.scope and re.search(
        r"(?i)(?:contains|containing|is|comprises|covers) $", text[:at]
    )
    return bool(whole) or (bool(land or "#tract" in quantity.scope) and not part)
