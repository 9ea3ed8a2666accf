"""One thing with two names in one slot: "written in Go" and "written in Java"."""

import re
from collections import defaultdict
from collections.abc import Iterator

from titlechain.audit.attributes import Attribute, attributes_in
from titlechain.audit.checks.facts import are_apart
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Role
from titlechain.audit.propositions import named_by
from titlechain.audit.registry import Entries
from titlechain.audit.scopes import Names
from titlechain.audit.terms import Terms, stems
from titlechain.audit.title.recognising import is_about_title

_MOST_READ = 200


def slot_conflicts(entries: Entries, names: Names) -> Iterator[Candidate]:
    document = entries.document
    # In a chain of title the land is conveyed to one party after another.
    if document.is_a_specification or is_about_title(document.source):
        return
    grouped: dict[tuple[Terms, str], list[Attribute]] = defaultdict(list)
    for statement in document.statements:
        if statement.is_prose and statement.is_in_words and statement.role is Role.BODY:
            for one in attributes_in(statement, names.all):
                grouped[one.terms, one.slot].append(one)
    for own in grouped.values():
        one = own[0]
        others = [o for o in own if not _may_be_one(one.name, o.name)]
        if not others or not all(_may_be_one(others[0].name, o.name) for o in others):
            continue  # three or more names are a series
        other = others[0]
        if all(side.is_loose for side in (one, other)):
            continue  # "the school in Alder" and "the school in Dunlin" are two schools
        if not (are_apart(one.statement, other.statement, names) or _meet(one, other, entries)):
            why = f"It is {one.name} in one place and {other.name} in another."
            sides = [Mention(side.statement, side.name) for side in (one, other)]
            subject = re.sub(r"(?i)^(?:the|our|all) ", "", one.thing)
            fix = "Find which is right, and correct the other."
            yield Candidate(Check.VALUE_GROUP, subject, why, fix, sides)


def _may_be_one(one: str, other: str) -> bool:
    ours, theirs = (named_by(name) for name in (one, other))
    initials = ["".join(re.findall(r"\b[A-Z]", name)) for name in (one, other)]
    titled = bool(ours & stems("bodies")) != bool(theirs & stems("bodies"))
    within = ("County" in one) != ("County" in other)
    return ours <= theirs or theirs <= ours or titled or within or bool({one, other} & {*initials})


def _meet(one: Attribute, other: Attribute, entries: Entries) -> bool:
    """A sentence that has both names knows of both, as of a town and its county."""
    mentions = entries.with_term(min(named_by(one.name), default=""))[:_MOST_READ]
    return any(one.name in s.words and other.name in s.words for s in mentions)
