"""Which value stands. Only something with authority can say; the audit never picks one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from titlechain.audit.amounts import DATE, agree, amounts_in
from titlechain.audit.checks.values import alike, candidate_of
from titlechain.audit.claims import Candidate, Canonical, Check, Mention, Quantity
from titlechain.audit.outline import Role, Statement
from titlechain.audit.registry import Registry
from titlechain.audit.terms import terms_of

_VERSION = re.compile(
    r"(?i)^\W*(?:v|version |rev\.? ?|revision |draft |D-?|ADR-?)?(\d+(?:\.\d+)*)\b(?![-/]\d)"
)
_UNSETTLED = re.compile(
    r"(?i)\b(?:propos\w+|consider\w+|pending|rejected|declined|not|under review|tbd|deferred)\b|\?"
)


class Ruling(NamedTuple):
    """A recorded decision that a subject has a value."""

    decision: str
    subject: str
    value: str


class Authorities:
    def __init__(self, registry: Registry, rulings: Sequence[Ruling]) -> None:
        self._registry = registry
        self._rulings = {_key(ruling.subject): ruling for ruling in rulings}
        self._about: dict[Quantity, list[Quantity]] = defaultdict(list)
        ranked = any(q.statement.role is not Role.BODY for q in registry.sameness.readings)
        for pair in alike(registry) if ranked else ():
            for one, other in (pair, pair[::-1]):
                outranks = one.statement.role is Role.BODY and other.statement.role is not Role.BODY
                if outranks and not registry.sameness.difference(one, other):
                    self._about[one].append(other)

    def canonical(self, candidate: Candidate) -> Canonical | None:
        said = list(dict.fromkeys(q for one in candidate.quantities for q in self._about[one]))
        given = [one for one in said if one.statement.role is Role.AUTHORITY]
        if given:
            return (
                _of(given[0], "authority")
                if all(agree(given[0].amount, q.amount) for q in given)
                else None
            )
        if worded := self._worded(candidate):
            return worded
        if ruling := self._rulings.get(_key(candidate.subject)):
            return Canonical(ruling.value, "decision", decision=ruling.decision)
        if candidate.canonical:
            return candidate.canonical
        latest = _latest(said)
        if latest and any(agree(latest.amount, one.amount) for one in candidate.quantities):
            return _of(latest, "changelog")
        return None

    def _worded(self, candidate: Candidate) -> Canonical | None:
        """An authority's own definition, or its "subject: value" line."""
        wanted = terms_of(candidate.subject)
        for document, own in self._registry.entries.items():
            if document.role is not Role.AUTHORITY or not wanted:
                continue
            for statement in document.statements:
                name, _, value = statement.words.replace(" | ", ": ").partition(": ")
                if value and _key(name.lstrip("-• ")) == _key(candidate.subject):
                    return Canonical(value.strip(' ",.'), "authority", Mention(statement, value))
            for one in own.definitions if candidate.check is Check.FRAMING else ():
                if terms_of(one.term) == wanted:
                    return Canonical(one.statement.words, "authority", Mention(one.statement))
        return None

    def overtaken(self, reported: set[Quantity]) -> Iterator[Candidate]:
        """The text agrees with itself, but still has the value that its own log replaced."""
        stale: dict[Quantity, list[Quantity]] = defaultdict(list)
        for one, said in self._about.items():
            latest = _latest(said)
            if one in reported or not latest or agree(latest.amount, one.amount):
                continue
            beside = self._registry.entries[latest.statement.document].quantities_of[
                latest.statement
            ]
            if any(
                q.is_former and q.amount.unit == one.amount.unit and agree(q.amount, one.amount)
                for q in beside
            ):
                stale[latest].append(one)
        for latest, own in stale.items():
            if not self._is_undone(latest):
                candidate = candidate_of([*own, latest])
                candidate.canonical = _of(latest, "changelog")
                yield candidate

    def _is_undone(self, change: Quantity) -> bool:
        section = change.statement.section
        return any(
            re.search(r"(?i)revert|revers|restor|reinstat", one.words) for one in section.statements
        )


def is_the_value(printed: str, canonical: str) -> bool:
    ours, theirs = amounts_in(printed), amounts_in(canonical)
    if len(ours) == len(theirs) == 1 and ours[0].unit == theirs[0].unit:
        return agree(ours[0], theirs[0])
    if len(ours) == len(theirs) == 1 and "count" in (ours[0].unit, theirs[0].unit):
        return ours[0].low / ours[0].size == theirs[0].low / theirs[0].size
    return _key(printed) == _key(canonical)


def _key(subject: str) -> tuple[object, ...]:
    return terms_of(subject), *re.findall(r"\d+", subject)


def _of(quantity: Quantity, basis: str) -> Canonical:
    return Canonical(quantity.amount.text, basis, Mention(quantity.statement, quantity.amount.text))


def _latest(said: Sequence[Quantity]) -> Quantity | None:
    """Of a log's entries. If they differ and cannot be put in order, there is none."""
    logged = [
        q for q in said if q.statement.role is Role.LOG and not _UNSETTLED.search(q.statement.words)
    ]
    if all(agree(one.amount, logged[0].amount) for one in logged):
        return logged[0] if logged else None
    for order in (_day, _version):
        keys = [order(one.statement) for one in logged]
        if all(keys) and keys.count(max(keys)) == 1:
            return logged[keys.index(max(keys))]
    return None


def _openings(statement: Statement) -> list[str]:
    return [statement.document.paragraphs[statement.paragraph][0].words, statement.section.name]


def _day(statement: Statement) -> tuple[int, ...]:
    days = (
        a
        for text in _openings(statement)
        for a in amounts_in(text)
        if a.unit == DATE and a.has_year and a.high - a.low < 32 and a.start < 40
    )
    return next(((int(one.low),) for one in days), ())


def _version(statement: Statement) -> tuple[int, ...]:
    found = next(filter(None, map(_VERSION.match, _openings(statement))), None)
    return tuple(map(int, found[1].split("."))) if found else ()
