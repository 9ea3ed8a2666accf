"""A document's clauses, section by section."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from titlechain.clauses.attaching import Read, attach_limits, with_history
from titlechain.clauses.lists import provision_clauses
from titlechain.clauses.model import Clause, Standing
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

    @property
    def asserted(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.standing is Standing.ASSERTED]

    @property
    def sentences(self) -> list[Passage]:
        """As they were published. Each item on a line of its own counts as one."""
        return [words for read in self.reads for words in _published(read.provision)]

    @property
    def text(self) -> Passage:
        return Passage.join(self.section.published, "\n")

    @property
    def printed(self) -> str:
        return "\n".join(block.printed for block in self.section.published)


def read_sections(blocks: Iterable[TextBlock], parse: Parser) -> list[SectionReading]:
    readings, grants = [], list[Read]()
    for section in sections_of(blocks):
        reading = SectionReading(section)
        for provision in _in_order(section.provisions):
            if _longest(provision) > LONGEST_SENTENCE:
                reading.too_long.append(provision.whole or provision.words)
            else:
                clauses = _without_repeats(provision_clauses(provision, parse))
                reading.reads.append(Read(provision, clauses))
        attach_limits(reading.reads, grants)
        for read in reading.reads:
            read.clauses[:] = [with_history(clause, section.history) for clause in read.clauses]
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


def _published(provision: Provision) -> Iterator[Passage]:
    yield provision.whole or provision.words
    for item in () if provision.whole else provision.items:
        yield from _published(item)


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
