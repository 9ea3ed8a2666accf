"""The first pass: every claim of every type, section by section, before any is judged."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from titlechain.audit.claims import Claim, ClaimType, Quantity
from titlechain.audit.definitions import definitions_in, stands_in
from titlechain.audit.holders import holders_in
from titlechain.audit.items import citations_in
from titlechain.audit.lists import counts_in
from titlechain.audit.outline import Outline, Role, Statement
from titlechain.audit.rejections import benchmarks_in, rejections_in
from titlechain.audit.sameness import Sameness
from titlechain.audit.scopes import Names
from titlechain.audit.states import states_in
from titlechain.audit.sums import workings_in
from titlechain.audit.table_sums import workings_in_table
from titlechain.audit.tables import quantities_in_table, tables_in
from titlechain.audit.terms import Terms, terms_of
from titlechain.audit.wording import quantities_of


class Entries:
    """One document's part of the registry."""

    def __init__(self, document: Outline, names: Names) -> None:
        self.document = document
        statements = document.statements
        prose = [one for one in statements if not one.is_a_row]
        body = [one for one in prose if one.role is Role.BODY]
        self.tables = list(tables_in(document))
        self.quantities: list[Quantity] = [
            *(q for one in prose for q in quantities_of(one, one.words, names)),
            *(q for table in self.tables for q in quantities_in_table(table, names)),
        ]
        self.quantities_of: dict[Statement, list[Quantity]] = defaultdict(list)
        for quantity in self.quantities:
            self.quantities_of[quantity.statement].append(quantity)
        self.workings = [working for one in body if one.is_prose for working in workings_in(one)]
        for table in self.tables:
            self.workings += workings_in_table(table) if table.rows[0].role is Role.BODY else ()
        self.counts = [count for one in body for count in counts_in(one)]
        self.citations = list(citations_in(document, self.tables))
        self.rejections = [found for one in statements for found in rejections_in(one)]
        self.definitions = [found for one in statements for found in definitions_in(one)]
        self.stands = [found for one in statements for found in stands_in(one)]
        self.holders = [found for one in statements for found in holders_in(one)]
        self.states = [found for one in statements for found in states_in(one)]
        self.with_figures = [one for one in statements if one.amounts]
        self._by_term: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for term in statement.terms:
                self._by_term[term].append(statement)
        commonest = Counter(
            {term: len(self._by_term[term]) for term in sorted(self._by_term.keys() & names.all)}
        )
        self.topic: Terms = terms_of(document.title) & names.titular or frozenset(
            term for term, _ in commonest.most_common(2)
        )

    def with_term(self, term: str) -> list[Statement]:
        return self._by_term.get(term, [])

    def claims(self) -> list[Claim]:
        return sorted(self._claims(), key=lambda claim: claim.statement.position)

    def _claims(self) -> Iterator[Claim]:
        yield from (quantity.claim for quantity in self.quantities)
        for one in self.definitions:
            yield Claim(ClaimType.DEFINITION_SCOPE, one.term, one.statement, one.meaning)
        for stand in filter(lambda one: one.subject, self.stands):
            yield Claim(ClaimType.DEFINITION_SCOPE, stand.subject, stand.statement, stand.printed)
        for holder in self.holders:
            yield Claim(ClaimType.IDENTITY_NUMBERING, holder.subject, holder.statement, holder.name)
        for state in self.states:
            yield Claim(ClaimType.DEFINITION_SCOPE, state.thing, state.statement, state.answer)
        for statement, thing in self.rejections:
            yield Claim(ClaimType.REPUDIATION, thing, statement)
        for cited in self.citations:
            value = "ended" if cited.ends else cited.name
            yield Claim(ClaimType.IDENTITY_NUMBERING, cited.printed, cited.statement, value)
        for count in self.counts:
            yield Claim(
                ClaimType.IDENTITY_NUMBERING, count.noun, count.statement, count.amount.text
            )
        for statement in self.document.statements:
            yield from (
                Claim(ClaimType.BENCHMARK_ANALOGY, b, statement) for b in benchmarks_in(statement)
            )
        for working in self.workings:
            yield Claim(
                ClaimType.DERIVED_ARITHMETIC, working.how, working.statement, working.stated.text
            )


class Registry:
    def __init__(self, documents: Sequence[Outline]) -> None:
        self.names = Names(documents)
        self.entries = {document: Entries(document, self.names) for document in documents}

    @cached_property
    def sameness(self) -> Sameness:
        compared = (own for document, own in self.entries.items() if not document.is_a_record)
        return Sameness((quantity for own in compared for quantity in own.quantities), self.names)

    def are_related(self, one: Outline, other: Outline) -> bool:
        """Chapters of one work are compared, and not works that never name each other's topic."""
        if one is other or one.role is not Role.BODY or other.role is not Role.BODY:
            return True
        ours, theirs = self.entries[one], self.entries[other]
        if not (ours.topic and theirs.topic):
            return True
        return any(all(map(b.with_term, a.topic)) for a, b in ((ours, theirs), (theirs, ours)))
