"""One quantity with two values, under one label or under two."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from titlechain.audit.amounts import agree
from titlechain.audit.claims import Candidate, Check, Mention, Quantity
from titlechain.audit.outline import Role
from titlechain.audit.readings import Reading
from titlechain.audit.registry import Registry

Pair = tuple[Quantity, Quantity]
# Each figure is compared with about this many others, by its rarest words: that keeps time linear.
_MOST_COMPARED = 64


def value_conflicts(registry: Registry) -> Iterator[Candidate]:
    readings = registry.sameness.readings
    pairs = [
        (one, other)
        for one, other in alike(registry)
        if Role.LOG not in (one.statement.role, other.statement.role)
        and Role.BODY in (one.statement.role, other.statement.role)
        and not _are_set_side_by_side(one, other)
        and registry.are_related(one.statement.document, other.statement.document)
        and not registry.sameness.difference(one, other)
        and not agree(readings[one].amount, readings[other].amount)
    ]
    for group in _groups(_without_parallels(pairs)):
        yield candidate_of(group)


def candidate_of(group: list[Quantity]) -> Candidate:
    group.sort(
        key=lambda one: (
            one.statement.role.value,
            one.statement.document.file,
            one.statement.position,
        )
    )
    check = Check.VALUE_GROUP
    if all(one.purpose for one in group):
        check = Check.JUSTIFICATION_COUNT
    elif all("acre" in one.statement.words.lower() and "area" in one.amount.unit for one in group):
        check = Check.ACREAGE_DRIFT
    subjects = Counter(one.subject for one in group if one.subject)
    subject = max(
        subjects, key=lambda one: (subjects[one], len(one.split()) < 5, len(one)), default=""
    )
    if check is Check.JUSTIFICATION_COUNT:
        nouns = (one.counted for one in group if one.counted)
        subject = f"{next(nouns, 'the figure')} needed"
    tract = next(
        (f"{a[1:].title()} {min(v)}" for a, v in group[0].scope.items() if a[0] == "#"), ""
    )
    if check is Check.ACREAGE_DRIFT:
        subject = "acreage"
    subject = f"{subject} of {tract}" if tract and tract.lower() not in subject.lower() else subject
    values = list(dict.fromkeys(one.amount.text for one in group))
    why = f"It is given as {', '.join(values[:-1])} and as {values[-1]}." if len(values) > 1 else ""
    mentions = [Mention(one.statement, one.amount.text) for one in group]
    return Candidate(check, subject or "a figure", why, "", mentions, quantities=group)


def alike(registry: Registry) -> Iterator[Pair]:
    """Pairs of one unit that share a rare word, or a purpose."""
    readings = list(registry.sameness.readings.values())
    index: dict[tuple[str, str], list[Reading]] = defaultdict(list)
    places: dict[tuple[int, str], int] = {}
    for reading in readings:
        for key in _keys(reading, registry):
            places[id(reading), key] = len(index[reading.amount.unit, key])
            index[reading.amount.unit, key].append(reading)
    seen: set[tuple[int, int]] = set()
    for reading in readings:
        unit = reading.amount.unit
        keys = sorted(
            _keys(reading, registry),
            key=lambda key: (key in reading.near - reading.core, len(index[unit, key]), key),
        )
        left = _MOST_COMPARED
        for key in keys:
            at, others, half = places[id(reading), key], index[unit, key], left // 2
            if left <= 0:
                break
            nearest = others if len(others) <= left else others[max(0, at - half) : at + half]
            left -= len(others) - 1
            # The ends too: a summary, an authority and a changelog are compared with everything.
            for other in (*others[:8], *nearest, *others[-8:]):
                pair = (min(id(reading), id(other)), max(id(reading), id(other)))
                if other is not reading and pair not in seen:
                    seen.add(pair)
                    yield reading.quantity, other.quantity


def _keys(reading: Reading, registry: Registry) -> set[str]:
    return {
        *reading.core,
        *((f"date of {reading.quantity.event.kind}",) if reading.quantity.event else ()),
        *reading.near,
        *registry.sameness.echoes.terms(reading),
        *(reading.around if not reading.core else ()),
        *(f"for {term}" for term in reading.quantity.purpose),
    }


def _are_set_side_by_side(one: Quantity, other: Quantity) -> bool:
    """A writer who gives two figures in one breath means two things."""
    first, second = one.statement, other.statement
    if first.document is not second.document:
        return False
    if first.is_a_row or second.is_a_row:
        return first.block.table == second.block.table
    if first.role is second.role and (_also_gives(one, other) or _also_gives(other, one)):
        return True
    listed = first.marker and second.marker and first.section is second.section
    return (
        first is second
        or bool(listed)
        or (first.paragraph == second.paragraph and abs(first.position - second.position) < 3)
    )


def _also_gives(one: Quantity, other: Quantity) -> bool:
    """A sentence that has the other's value too is about both."""
    beside = (a for a in one.statement.amounts if a.start != one.amount.start)
    return any((a.unit, a.low) == (other.amount.unit, other.amount.low) for a in beside)


def _without_parallels(pairs: Sequence[Pair]) -> list[Pair]:
    """Two tables, or two subsections, that differ line after line describe two things."""

    def home(quantity: Quantity) -> object:
        statement = quantity.statement
        return (
            (statement.document, statement.block.table) if statement.is_a_row else statement.section
        )

    def are_parallel(one: Quantity, other: Quantity) -> bool:
        first, second = one.statement, other.statement
        if first.is_a_row and second.is_a_row:
            return differing[frozenset((home(one), home(other)))] > 2
        parent = first.section.parent
        siblings = first.section is not second.section and parent is second.section.parent
        within = parent and parent.position and parent.title != first.document.title
        opening = [s.words[: q.amount.start].lower() for s, q in ((first, one), (second, other))]
        return bool(siblings and within and opening[0] == opening[1])

    differing = Counter(frozenset(map(home, pair)) for pair in pairs)
    return [pair for pair in pairs if not are_parallel(*pair)]


def _groups(pairs: Sequence[Pair]) -> Iterator[list[Quantity]]:
    linked: dict[Quantity, list[Quantity]] = defaultdict(list)
    for one, other in pairs:
        linked[one].append(other)
        linked[other].append(one)
    placed: set[Quantity] = set()
    for first in linked:
        if first in placed:
            continue
        group = [first]
        placed.add(first)
        for member in group:
            fresh = [other for other in linked[member] if other not in placed]
            placed.update(fresh)
            group += fresh
        yield group
