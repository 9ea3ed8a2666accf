"""One concept defined or framed in two ways that cannot both hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from titlechain.audit.amounts import DATE, Amount, amounts_in
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.definitions import Definition, Manner, Stand, restatement
from titlechain.audit.outline import Role, Statement
from titlechain.audit.propositions import without_reasons
from titlechain.audit.registry import Entries
from titlechain.audit.scopes import TENSE, Names, axis_values, clash
from titlechain.audit.terms import Terms, overlap, stems, terms_of

_MOST_COMPARED = 20


def framing_conflicts(entries: Entries, names: Names) -> Iterator[Candidate]:
    by_term: dict[Terms, list[Definition]] = defaultdict(list)
    for definition in entries.definitions:
        if definition.key and definition.statement.role is Role.BODY:
            own = definition.key <= names.titular | stems("selves")
            by_term[frozenset() if own else definition.key].append(definition)
    for own_definitions in by_term.values():
        formal = [one for one in own_definitions if one.manner is Manner.MEANS]
        own_definitions += _restatements(formal, entries) if formal else ()
        for one, other in combinations(own_definitions[:_MOST_COMPARED], 2):
            if _are_comparable(one.statement, other.statement, names) and (
                why := _difference(one, other)
            ):
                yield _candidate(
                    one.term, why, (one.statement, one.meaning), (other.statement, other.meaning)
                )
                break
    yield from _opposed(entries.stands, names)


def _restatements(formal: Sequence[Definition], entries: Entries) -> list[Definition]:
    defining = {one.statement for one in formal}
    using = min(map(entries.with_term, sorted(formal[0].key)), key=len)[: _MOST_COMPARED * 10]
    found = (
        restatement(one, formal[0])
        for one in using
        if one.role is Role.BODY and one not in defining
    )
    wanted = terms_of(formal[0].meaning)
    return [
        one
        for one in found
        if one
        and (
            not one.is_informal
            or terms_of(one.meaning) & wanted
            or _pairs(one, formal[0])
            or all(terms_of(d.meaning) & stems("calendar") for d in (one, formal[0]))
        )
    ]


def _candidate(subject: str, why: str, *sides: tuple[Statement, str]) -> Candidate:
    mentions = [Mention(statement, value.strip(" .")[:90]) for statement, value in sides]
    return Candidate(
        Check.FRAMING, subject, why, "Settle on one framing, and reword the other.", mentions
    )


def _are_comparable(one: Statement, other: Statement, names: Names) -> bool:
    ours, theirs = (names.setting(s) | names.scope(without_reasons(s.words)) for s in (one, other))
    limits = [
        {a: v for a, v in scope.items() if a[0] == "#" or a in ("scenario", "when", "setting")}
        for scope in (ours, theirs)
    ]
    past = any("historical" in scope.get(TENSE, ()) for scope in (ours, theirs))
    return one.paragraph != other.paragraph and not past and not clash(*limits)


def _pairs(one: Definition, other: Definition) -> list[tuple[Amount, Amount]]:
    """Their figures of one unit, each beside its equal if it has one."""
    ours, theirs = (
        [a for a in amounts_in(d.meaning) if a.unit != DATE or a.is_a_time_of_day]
        for d in (one, other)
    )
    ours, theirs = sorted((ours, theirs), key=len)
    alike = ((a, [b for b in theirs if b.unit == a.unit]) for a in ours)
    return [(a, min(own, key=lambda b: abs(b.low - a.low))) for a, own in alike if own]


def _difference(one: Definition, other: Definition) -> str | None:
    manners = {one.manner, other.manner}
    ours, theirs = (terms_of(d.meaning) - terms_of(d.term) for d in (one, other))
    if manners == {Manner.INCLUDES, Manner.EXCLUDES}:
        items = [
            [terms_of(item) - stems("vague") for item in re.split(r", | and | or ", d.meaning)]
            for d in (one, other)
        ]
        same = any(overlap(a, b) == 1 and len(a ^ b) < 2 for a in items[0] for b in items[1])
        return "One place includes what the other excludes." if same else None
    if manners == {Manner.IS, Manner.IS_NOT}:
        denied, affirmed = (ours, theirs) if one.manner is Manner.IS_NOT else (theirs, ours)
        denied = denied - stems("selves") or denied
        return (
            "One place denies what the other says that it is."
            if denied and denied <= affirmed
            else None
        )
    if manners == {Manner.ABBREVIATES}:
        return "It is spelled out in two ways." if overlap(ours, theirs) <= 0.5 else None
    if manners == {Manner.IS}:
        return (
            "It is framed in opposite ways."
            if _take_opposite_sides(one.meaning, other.meaning)
            else None
        )
    if manners != {Manner.MEANS}:
        return None
    pairs = _pairs(one, other)
    if differing := next(((a, b) for a, b in pairs if a.low != b.low), None):
        return f"One definition has {differing[0].text} where the other has {differing[1].text}."
    if _take_opposite_sides(one.meaning, other.meaning):
        return "The two definitions take opposite sides."
    formal = not (one.is_informal or other.is_informal)
    if one.statement.document.is_a_specification:
        return None
    if _swap_one_word(ours, theirs):
        return "The two definitions differ in one term."
    reach = (0.67 if ours & theirs else 0) if formal else 0.34
    if (
        not pairs
        and ours - theirs
        and theirs - ours
        and len(ours ^ theirs) > 2
        and overlap(ours, theirs) <= reach
    ):
        return "It is defined twice, in different terms."
    return None


def _swap_one_word(ours: Terms, theirs: Terms) -> bool:
    """A day or a month for another. Any other single word may be a synonym."""
    listed = stems("calendar")
    return bool((ours - theirs) & listed and (theirs - ours) & listed)


def _take_opposite_sides(one: str, other: str) -> bool:
    pattern, values = axis_values("opposites")
    ours, theirs = (
        {values[found.lower()] for found in pattern.findall(text)} for text in (one, other)
    )
    return any(a[0] == b[0] for a in ours - theirs for b in theirs - ours)


def _opposed(stands: Sequence[Stand], names: Names) -> Iterator[Candidate]:
    grouped: dict[tuple[str, Terms], list[Stand]] = defaultdict(list)
    for stand in stands:
        if stand.statement.role is Role.BODY and stand.axis != "basis":
            grouped[stand.axis, stand.about - stems("selves") - names.titular].append(stand)
    for own in grouped.values():
        for one, other in combinations(own[:_MOST_COMPARED], 2):
            stated = one.subject or other.subject
            general = any(
                re.match(r"(?i)(?:an?|some|this|these|that|those|other)\b", s.subject)
                for s in (one, other)
            )
            if (
                one.side != other.side
                and stated
                and not general
                and _are_comparable(one.statement, other.statement, names)
            ):
                why = f"It is {one.printed} in one place and {other.printed} in another."
                yield _candidate(
                    stated, why, (one.statement, one.printed), (other.statement, other.printed)
                )
                break
