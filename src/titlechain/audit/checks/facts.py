"""One office with two holders, and one thing in two states."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from titlechain.audit.checks.repudiations import keeps_its_distance
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.holders import Holder
from titlechain.audit.outline import Role, Statement
from titlechain.audit.propositions import (
    head_of,
    is_supposed,
    named_by,
    stretch_around,
    without_reasons,
)
from titlechain.audit.registry import Entries
from titlechain.audit.scopes import WHEN, Names, clash
from titlechain.audit.states import State
from titlechain.audit.terms import Terms, stems

_LIMITING = frozenset({"scenario", "compass", "setting", "season", WHEN})
_MOST_COMPARED = 30
_LOOKS_FOR = re.compile(
    r"(?i)\b(?:risk|absence|lack|check\w*|look\w*|search\w*|test\w*|survey\w*|prevent\w*"
    r"|monitor\w*|against)\b"
)
_FIX = "Find which is right, and correct the other."


def fact_conflicts(entries: Entries, names: Names) -> Iterator[Candidate]:
    if not entries.document.is_a_specification:
        yield from _two_holders(entries, names)
        yield from _two_titles(entries, names)
        yield from _two_states(entries.states, names)
        yield from _absent_and_spoken_of(entries, names)


def are_apart(one: Statement, other: Statement, names: Names, *ignored: str) -> bool:
    """Side by side, or under different phases, tracts or scenarios."""
    ours, theirs = (
        {
            a: v
            for a, v in (names.setting(s) | names.scope(without_reasons(s.words))).items()
            if a not in ignored and (a[0] == "#" or a in _LIMITING)
        }
        for s in (one, other)
    )
    rows = one.is_a_row and other.is_a_row
    return one.paragraph == other.paragraph or rows or bool(clash(ours, theirs))


def _are_one(ours: Terms, theirs: Terms, every: Sequence[Terms]) -> bool:
    """The barer name may stand for the fuller, unless it could as well stand for a third."""
    barer, fuller = sorted((ours, theirs), key=len)
    if not barer <= fuller or (fuller - barer) & stems("distinguishing"):
        return False
    return barer == fuller or not any(
        barer < third and not (third <= fuller or fuller <= third) for third in every
    )


def _two_holders(entries: Entries, names: Names) -> Iterator[Candidate]:
    by_duty: dict[str, list[Holder]] = defaultdict(list)
    for holder in entries.holders:
        by_duty[holder.duty] += [holder] if holder.statement.role is Role.BODY else []
    for own in by_duty.values():
        posts = [one.post for one in own[: _MOST_COMPARED * 4]]
        for one, other in combinations(own[: _MOST_COMPARED * 4], 2):
            common = one.duty in ("lead", "own", "serve", "supply", "approve", "chair")
            bare = common and min(len(one.post), len(other.post)) == 1 and one.post != other.post
            if _are_one_name(one, other) or not _are_one(one.post, other.post, posts):
                continue
            if bare and not (one.post | other.post) - {one.duty} <= stems("selves") | stems(
                "wholes"
            ):
                continue
            series = len({h.who for h in own if h.post in (one.post, other.post)}) > 3
            if series or _may_be_one_holder(one, other, entries):
                continue
            if not are_apart(one.statement, other.statement, names):
                why = f"It is {one.name} in one place and {other.name} in another."
                sides = [Mention(holder.statement, holder.name) for holder in (one, other)]
                yield Candidate(Check.VALUE_GROUP, one.subject, why, _FIX, sides)


def _two_titles(entries: Entries, names: Names) -> Iterator[Candidate]:
    """One person as both the Program Director and the Finance Director."""
    first: dict[Terms, Holder] = {}
    for other in entries.holders:
        if not other.is_an_office or other.is_a_title or other.statement.role is not Role.BODY:
            continue
        one = first.setdefault(other.who, other)
        ours, theirs = (named_by(holder.subject) for holder in (one, other))
        heads = {head_of(holder.subject) for holder in (one, other)}
        ranks = heads <= stems("bodies") and not (ours | theirs) & stems("selves")
        ranked_alike = len(heads) == 1 or one.duty == other.duty or ranks
        differ = ours - other.statement.terms - theirs and theirs - one.statement.terms - ours
        rivals = ranked_alike and differ and one.post != other.post
        if rivals and not are_apart(one.statement, other.statement, names):
            why = f"The title is {one.subject} in one place and {other.subject} in another."
            sides = [Mention(holder.statement, holder.subject) for holder in (one, other)]
            yield Candidate(Check.VALUE_GROUP, f"title of {one.name}", why, _FIX, sides)


def _are_one_name(one: Holder, other: Holder) -> bool:
    """ "Ms. Rudd" is Ann Rudd, and "A. Rudd" may be. Tom Rudd is not."""
    ours, theirs = ({word for word in h.who if len(word) > 1} for h in (one, other))
    described = one.duty == "cause"  # a cause may be told in many words
    return ours <= theirs or theirs <= ours or len(ours & theirs) > (not described)


def _may_be_one_holder(one: Holder, other: Holder, entries: Entries) -> bool:
    """A person and a title, a town and its county, or a name and its initials."""
    initials = ["".join(re.findall(r"\b[A-Z]", h.name)) for h in (one, other)]
    if one.name == initials[1] or other.name == initials[0]:
        return True
    if one.duty == "place" and ("County" in one.name) != ("County" in other.name):
        return True
    joined = re.compile(
        "|".join(
            rf"{re.escape(a.name)}(?:,| is| of| in| at| from| \()\W*"
            rf"(?:\w+ ){{0,2}}{re.escape(b.name)}"
            for a, b in ((one, other), (other, one))
        ),
        re.I,
    )
    mentions = entries.with_term(min(one.who))[:200]
    if (
        one.duty != "cause"
        and one.is_a_title != other.is_a_title
        and " " in (other if one.is_a_title else one).name
    ):
        person, title = (other, one) if one.is_a_title else (one, other)
        own = [h for h in entries.holders if h.who & person.who and h.post != person.post]
        return not own or any(title.who & h.post for h in own)
    return any(joined.search(statement.words) for statement in mentions)


def _two_states(states: Sequence[State], names: Names) -> Iterator[Candidate]:
    grouped: dict[tuple[str, str], list[State]] = defaultdict(list)
    for state in states:
        grouped[state.question, state.head] += [state] if state.statement.role is Role.BODY else []
    for own in grouped.values():
        things = [state.terms for state in own[:_MOST_COMPARED]]
        for one, other in combinations(own[:_MOST_COMPARED], 2):
            if one.answer == other.answer or not _are_one(one.terms, other.terms, things):
                continue
            ignored = (WHEN,) if one.question == "progress" else ()
            if _exclude_each_other(one, other) and not are_apart(
                one.statement, other.statement, names, *ignored
            ):
                subject = re.sub(r"(?i)^(?:the|an?|our|all) ", "", one.thing)
                why = f"It is {one.answer} in one place and {other.answer} in another."
                sides = [Mention(state.statement, state.answer) for state in (one, other)]
                yield Candidate(Check.FRAMING, subject, why, _FIX, sides)
                break


def _exclude_each_other(one: State, other: State) -> bool:
    if one.question == "progress":
        done, open_ = (one, other) if one.answer == "done" else (other, one)
        indefinite = re.match(r"(?i)an? ", done.thing) and re.match(r"(?i)an? ", open_.thing)
        if not open_.step:
            return done.step not in ("start", "request") and not indefinite
        return not indefinite and (
            done.step == open_.step
            or (open_.step in ("start", "request") and done.step not in ("start", "request"))
        )
    if one.question == "presence":
        ours, theirs = (state.context - stems("selves") - stems("wholes") for state in (one, other))
        return one.terms == other.terms and ours == theirs and not one.terms <= stems("vague")
    if one.question.startswith("is "):
        denied, affirmed = (one, other) if one.answer.startswith("not ") else (other, one)
        within = denied.context <= affirmed.context and one.step == other.step
        return one.terms == other.terms and (within or one.context == other.context)
    if one.question.startswith("which "):
        alike = one.context <= other.context or other.context <= one.context
        alike = (
            one.context == other.context != frozenset() if one.question == "which side" else alike
        )
        return one.terms == other.terms and one.step == other.step and alike
    if one.question == "trend":
        return one.terms == other.terms and one.context == other.context
    if "named" in (one.step, other.step):
        return one.step != other.step and not (one.context | other.context) - stems("idle_dates")
    return one.context == other.context or bool(
        one.context
        and other.context
        and (one.context <= other.context or other.context <= one.context)
    )


def _absent_and_spoken_of(entries: Entries, names: Names) -> Iterator[Candidate]:
    """ "We found no scour", and later "the scour hole"."""
    for state in entries.states:
        if state.answer != "absent" or state.statement.role is not Role.BODY:
            continue
        if state.terms <= stems("vague") | stems("recurring") or state.terms & stems(
            "distinguishing"
        ):
            continue
        named = r"[ -]".join(rf"{re.escape(w.removesuffix('s'))}s?" for w in state.thing.split())
        definite = re.compile(
            r"(?i)\b(?:the|found|showed|revealed) (?:(?!of|for|and|from|in"
            rf"|to)[\w-]+ ){{0,2}}{named}\b(?!-)"
        )
        whose = (
            state.context - stems("selves") - stems("wholes")
            if state.step != "found"
            else frozenset()
        )
        if state.step == "found" and len(state.terms) > 1:
            definite = re.compile(rf"(?i)\b{named}\b")
        for other in min(map(entries.with_term, sorted(state.terms)), key=len)[:_MOST_COMPARED]:
            found = (
                definite.search(other.words) if other.role is Role.BODY and other.is_prose else None
            )
            if (
                not found
                or other.section is state.statement.section
                or not whose <= named_by(other.words)
            ):
                continue
            bearing = stretch_around(other.words, *found.span())
            distant = keeps_its_distance(other.words, *found.span()) or is_supposed(bearing)
            if not (
                distant
                or _LOOKS_FOR.search(bearing)
                or are_apart(state.statement, other, names, WHEN)
            ):
                why = "It is absent in one place and spoken of as present in another."
                sides = [Mention(state.statement, "absent"), Mention(other, "present")]
                yield Candidate(Check.FRAMING, state.thing, why, _FIX, sides)
                break
