"""Which triple accounts for a row of the checklist, and if none does, why."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from titlechain.clauses.checklist import Row, RowKind
from titlechain.clauses.model import Clause, QualifierKind
from titlechain.clauses.places import Places

_STANDS_FOR_ANOTHER = ("who", "which", "that", "it", "there")
_POINTS_BACK = ("this", "these", "that", "such", "it", "requirement", "restriction", "prohibition")


class Cover(StrEnum):
    PREDICATE = "predicate"
    PART = "part"  # a subordinate verb, kept inside a subject, target or qualifier
    EXCEPTION = "exception"


class Covering(NamedTuple):
    """`clause` is an index. With no `how`, it is the nearest there is, and `why` says the rest."""

    how: Cover | None
    clause: int | None = None
    why: str | None = None


class Coverage:
    def __init__(self, clauses: Iterable[tuple[int, Clause]]) -> None:
        self._predicates, self._subjects = Places[int](), Places[int]()
        self._parts, self._exceptions = Places[int](), Places[int]()
        for number, clause in clauses:
            self._predicates.add(clause.part(*clause.predicate), number)
            self._subjects.add(clause.part(clause.subject), number)
            self._parts.add(clause.part(clause.subject, clause.target), number)
            for one in clause.qualifiers:
                self._parts.add(clause.part(one.region), number)
                if one.kind is QualifierKind.EXCEPTION:
                    self._exceptions.add(clause.part(one.region), number)

    def of(self, row: Row) -> Covering:
        own, around = self._predicates.at(row.predicate), self._parts.at(row.predicate)
        if row.kind is RowKind.EXCEPTION:
            if limited := self._exceptions.at(row.predicate) or around:
                return Covering(Cover.EXCEPTION, limited[0])
            if own and row.subject.text.lower() in _POINTS_BACK:
                return Covering(None, own[0], "the rule that it limits was not found")
        if own:
            agreeing = [n for n in own if n in self._subjects.at(row.subject)]
            if agreeing or not row.subject or row.subject.text.lower() in _STANDS_FOR_ANOTHER:
                return Covering(Cover.PREDICATE, (agreeing or own)[0])
            return Covering(None, own[0], "its triple has another subject")
        if not around:
            return Covering(None, None, "no triple has it")
        if row.binds or row.kind is RowKind.DEFINITION:
            return Covering(None, around[0], "it lays down a rule inside another triple")
        return Covering(Cover.PART, around[0])
