"""A dead item cited as live, one number for two things, and a list of N that is not N long."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.items import Citation, Key
from titlechain.audit.lists import Count, counted_nouns
from titlechain.audit.outline import Outline, Role, Statement
from titlechain.audit.propositions import stretch_around
from titlechain.audit.registry import Entries
from titlechain.audit.terms import Terms, cue, overlap, stem, terms_of

_LOOKS_BACK = re.compile(
    r"(?i)\b(?:was|were|had|did|not|never|without|unlike|instead of|rather than|replac\w+"
    r"|would have|formerly|lessons?|why|compared?|than|freed|savings? from|considered|evaluated"
    r"|inherit\w*)\b"
)
_MOST_NAMES = 12


def numbering_conflicts(entries: Entries) -> Iterator[Candidate]:
    by_key: dict[Key, list[Citation]] = defaultdict(list)
    for citation in entries.citations:
        by_key[citation.key].append(citation)
    declared = {
        key[0] for key, own in by_key.items() if any(one.declares or one.name for one in own)
    }
    for key, own in by_key.items():
        known = key[0].islower() or key[0] in declared
        if known or not entries.document.is_a_specification:
            yield from _dead_and_live(own)
        if known:
            yield from _two_names(own, entries.citations if len(by_key) < 400 else own)
    yield from _two_numbers(entries.citations)
    yield from (_miscounted(count) for count in entries.counts if count.found != count.amount.low)
    yield from _counted_elsewhere(entries, by_key)
    yield from _sections_numbered_twice(entries.document)


def _candidate(subject: str, why: str, fix: str, *mentions: Mention) -> Candidate:
    return Candidate(Check.NUMBERING_IDENTITY, subject, why, fix, list(mentions))


def _dead_and_live(own: Sequence[Citation]) -> Iterator[Candidate]:
    end = next((one for one in own if one.ends), None)
    if not end:
        return
    first = own[0]
    live = [
        one
        for one in own
        if one.statement.role is Role.BODY
        and not (one.declares and (one is first or not one.statement.is_prose))
        and not _is_beside(one.statement, end.statement)
        and not _looks_back(one)
    ]
    if live:
        why = f"{end.printed} is said to be ended, and is also cited as if it stood."
        fix = f"Remove the live citations of {end.printed}, or say that it was restored."
        cited = (Mention(one.statement, "live") for one in live)
        ends = [Mention(one.statement, "ended") for one in own if one.ends][:3]
        yield _candidate(end.printed, why, fix, *ends, *cited)


def _looks_back(citation: Citation) -> bool:
    text = citation.statement.words
    at = max(0, text.find(citation.printed))
    bearing = re.sub(
        r"\bwithout \w+ing\b", "", stretch_around(text, at, at + len(citation.printed))
    )
    return bool(
        cue("ended").search(text)
        or cue("historical").search(bearing)
        or _LOOKS_BACK.search(bearing)
    )


def _is_beside(one: Statement, end: Statement) -> bool:
    """What is said of a thing on the way to dropping it is no use of it."""
    return one.paragraph == end.paragraph or (
        one.section is end.section and one.position < end.position
    )


def _name(citation: Citation) -> Terms:
    return terms_of(citation.name) - {stem(citation.key[0])}


def _two_names(own: Sequence[Citation], every: Sequence[Citation]) -> Iterator[Candidate]:
    named = [one for one in own if _name(one) and one.statement.role is Role.BODY][:_MOST_NAMES]
    for one, other in combinations(named, 2):
        ours, theirs = _name(one), _name(other)
        described = ours & _description(other) or theirs & _description(one)
        taken = any(
            c.key != one.key
            and c.key[0] == one.key[0]
            and c.declares
            and overlap(_name(c), theirs) > 0.6
            and overlap(_name(c), theirs) > overlap(ours, theirs)
            for c in every
        )
        if taken or not (
            ours & theirs
            or described
            or (
                one.key[0] in ("tract", "lease", "phase", "stage")
                and one.declares != other.declares
            )
        ):
            why = f'{one.printed} is "{one.name}" in one place and "{other.name}" in another.'
            fix = f"Give each its own number, or correct the name of {one.printed}."
            sides = (Mention(c.statement, c.name) for c in (one, other))
            yield _candidate(one.printed, why, fix, *sides)
            return


def _description(citation: Citation) -> Terms:
    """A declaration may say in other words what the item is."""
    statement = citation.statement
    if not citation.declares:
        return frozenset()
    following = statement.neighbour(1)
    goes_on = following and (
        following.paragraph == statement.paragraph or statement.section.heading is statement
    )
    return statement.terms | (following.terms if following and goes_on else frozenset())


def _two_numbers(citations: Sequence[Citation]) -> Iterator[Candidate]:
    first: dict[tuple[str, Terms], Citation] = {}
    for citation in citations:
        name = _name(citation)
        if len(name) < 2 or citation.statement.role is not Role.BODY:
            continue
        earlier = first.setdefault((citation.key[0], name), citation)
        if earlier.key != citation.key and not (earlier.declares and citation.declares):
            why = (
                f'"{citation.name}" is {earlier.printed} in one place and {citation.printed} in '
                "another."
            )
            sides = (Mention(one.statement, one.printed) for one in (earlier, citation))
            yield _candidate(citation.name, why, "Use one number for it throughout.", *sides)


def _miscounted(count: Count) -> Candidate:
    stated = f"{count.amount.text} {count.noun}"
    why = f"It says {stated}, and lists {count.found}."
    fix = f"Change {count.amount.text} to {count.found}, or correct the list."
    items = (Mention(item, f"item {n} of {count.found}") for n, item in enumerate(count.items, 1))
    return _candidate(f"number of {count.noun}", why, fix, Mention(count.statement, stated), *items)


def _counted_elsewhere(entries: Entries, by_key: dict[Key, list[Citation]]) -> Iterator[Candidate]:
    """ "our six inventions", pages away from the list of them."""
    lists: dict[str, list[Count]] = defaultdict(list)
    for count in entries.counts:
        lists[stem(count.noun)].append(count)
    numbered: dict[str, list[Citation]] = defaultdict(list)
    for (kind, _), cited in by_key.items():
        numbered[stem(kind)] += [one for one in cited if one.declares][:1]
    ended = Counter(stem(kind) for (kind, _), own in by_key.items() if any(one.ends for one in own))
    leads = {count.statement for count in entries.counts}
    for statement in entries.document.statements:
        for amount, noun, end in (
            counted_nouns(statement)
            if statement.role is Role.BODY and statement not in leads
            else ()
        ):
            text, term = statement.words, stem(noun)
            whole = re.search(
                r"(?i)\b(?:the|all|our|its|has|have|are|makes?|identif\w+|contains?|sets? out|on"
                r"|around|of|pursue|propose|recommend|following|these) $",
                text[: amount.start],
            )
            if (
                not whole
                or re.search(
                    r"(?i)(?:one|two|three|each|some|first|last|top) of $", text[: amount.start]
                )
                or re.match(
                    r" (?:that|which|with|in|of|for|\w+ed)\b(?! (?:in )?(?:Section|Table|Part"
                    r"|this|above|below))",
                    text[end:],
                )
            ):
                continue
            modifiers = (
                terms_of(text[amount.end : end])
                - {term}
                - terms_of("key main core principal major strategic title")
            )
            own = lists.get(term, [])
            if (
                len(own) == 1
                and modifiers <= own[0].statement.terms
                and own[0].found == own[0].amount.low
            ):
                found, other = own[0].found, own[0].statement
            elif not own and len(numbered[term]) > 1 and not modifiers:
                found, other = len(numbered[term]), numbered[term][-1].statement
                if found - ended[term] == amount.low:
                    continue
            else:
                continue
            if (
                0 < abs(found - amount.low) <= 2
                and amount.low > 2
                and not cue("historical").search(text)
            ):
                why = f"It says {amount.text} {noun} here, where {found} are listed."
                fix = f"Change {amount.text} to {found}, or correct the list."
                sides = (
                    Mention(statement, f"{amount.text} {noun}"),
                    Mention(other, f"{found} listed"),
                )
                yield _candidate(f"number of {noun}", why, fix, *sides)


def _sections_numbered_twice(document: Outline) -> Iterator[Candidate]:
    numbered = [one for one in document.sections if one.number and one.heading]
    for one, other in pairwise(numbered):
        twice = (one.kind, one.number, one.depth) == (other.kind, other.number, other.depth)
        if (
            twice
            and one.heading
            and other.heading
            and not terms_of(one.title) & terms_of(other.title)
            and one.number not in ("1", "A")
        ):
            label = f"{(one.kind or 'section').title()} {one.number}"
            sides = Mention(one.heading, one.title), Mention(other.heading, other.title)
            yield _candidate(
                label,
                f"Two headings are numbered {one.number}.",
                "Renumber the second, and what cites it.",
                *sides,
            )
