"""A document's clauses, section by section."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from titlechain.clauses.attaching import Read, attach_history, attach_limits
from titlechain.clauses.lists import provision_clauses
from titlechain.clauses.model import Clause
from titlechain.clauses.outline import Provision, Section, sections_of
from titlechain.clauses.tokens import Parser
from titlechain.evidence.passage import Passage
from titlechain.evidence.text_blocks import TextBlock

LONGEST_SENTENCE = 6000  # characters, with the lead-in of a list's item


@dataclass
class SectionReading:
    section: Section
    reads: list[Read] = field(default_factory=list)
    too_long: list[Passage] = field(default_factory=list)

    @property
    def clauses(self) -> list[Clause]:
        return [clause for read in self.reads for clause in read.clauses]


def read_sections(blocks: Iterable[TextBlock], parse: Parser) -> list[SectionReading]:
    readings, grant = [], None
    for section in sections_of(blocks):
        reading = SectionReading(section)
        for provision in _in_order(section.provisions):
            if _longest(provision) > LONGEST_SENTENCE:
                reading.too_long.append(provision.whole or provision.words)
            else:
                clauses = _without_repeats(provision_clauses(provision, parse))
                reading.reads.append(Read(provision, clauses))
        grant = attach_limits(reading.reads, grant)
        attach_history(reading.reads, section.history)
        readings.append(reading)
    return readings


def _in_order(provisions: list[Provision]) -> Iterator[Provision]:
    for provision in provisions:
        yield provision
        yield from _after_the_items(provision)


def _after_the_items(provision: Provision) -> Iterator[Provision]:
    for item in provision.items:
        yield from _after_the_items(item)
        yield from _in_order(item.then)


def _longest(provision: Provision) -> int:
    if provision.whole:
        return len(provision.whole.text)
    return len(provision.words.text) + max(map(_longest, provision.items), default=0)


def _without_repeats(clauses: Iterable[Clause]) -> list[Clause]:
    """A lead-in's own clauses come again with each of its items."""
    kept: dict[object, Clause] = {}
    for clause in clauses:
        parts = (clause.subject, *clause.predicate, clause.target)
        key = (clause.part(*parts).spans, *(clause.text(q.region) for q in clause.qualifiers))
        kept.setdefault(key, clause)
    return list(kept.values())
