"""Something that the document rejects in one place and leans on in another."""

import re
from collections.abc import Iterator
from itertools import pairwise

from titlechain.audit.amounts import COUNT, DATE, Amount, agree, amounts_in
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Role, Statement
from titlechain.audit.propositions import stretch_around
from titlechain.audit.registry import Entries
from titlechain.audit.rejections import Rejection
from titlechain.audit.scopes import WHEN, Names, clash, scope_of
from titlechain.audit.terms import Terms, content, cue, stems, terms_of, tokens

_KEEPS_ITS_DISTANCE = re.compile(
    r"(?i)\b(?:not|no|never|neither|nor|without|unlike|instead of|rather than|cannot|avoid\w*"
    r"|replac\w+|saved|freed|versus|competitors?|rivals?|considered|evaluated|whereas|in contrast"
    r"|for (?:reference|completeness|comparison|context) only|than|would have|why|critic\w+"
    r"|exclud\w+|away from|migrat\w+ (?:off|from))\b|n't"
)
_LEANS_ON = re.compile(
    r"(?i)\b(?:us(?:e|es|ed|ing)|appl(?:y|ies|ied|ying)|bas(?:ed|is|e)|assum\w+|rel(?:y|ies|ied"
    r"|ying)|benchmark\w*|in line with|follow\w*|deriv\w+|tak(?:e|en|es|ing)|anchor\w*|adopt\w*"
    r"|match\w*|scal\w+|will|can|must|we|our|draw\w*|model\w*|per|according|extrapolat\w+"
    r"|support\w*|confirm\w*|shows?|impl\w+|mirror\w*|like|rests?|comes? from|calibrat\w+"
    r"|consistent with|peg\w*|is|are)\b"
)
_MOST_USES, _MOST_READ = 6, 400


def repudiated_uses(entries: Entries, names: Names) -> Iterator[Candidate]:
    rejecting = {one.statement for one in entries.rejections}
    for rejection in entries.rejections:
        if rejection.statement.role is Role.LOG and not cue("rejecting").search(
            rejection.statement.words
        ):
            continue
        uses = [one for one in _uses(rejection, entries, names) if one not in rejecting]
        if uses and len(uses) <= _MOST_USES:
            why = "It is rejected in one place and relied on in another."
            fix = "Remove what rests on it, or withdraw the rejection."
            sides = [Mention(rejection.statement, "rejected"), *(Mention(u, "used") for u in uses)]
            yield Candidate(Check.REPUDIATION_VS_USE, rejection.thing, why, fix, sides)


def _wanted(thing: str, names: Names) -> tuple[Terms, bool]:
    """The words that a use of the thing must have, and whether a proper name is among them."""
    run = tokens(thing)
    capitals = {t.term for t in run if thing[t.start].isupper() and t.start and content([t])}
    named = terms_of(thing) & names.all | (capitals - names.titular - stems("numbered"))
    wanted = terms_of(thing) - stems("sources") - stems("selves")
    wanted = (
        terms_of(thing) if not wanted and WHEN in scope_of(thing) else wanted
    )  # "the 1998 survey"
    if len(named) > 1:
        return named - stems("sources") or named, True
    core = terms_of(re.split(r" (?:of|from|by|in|on|with|at) ", thing)[0]) - stems("sources")
    wanted = core if len(wanted) > 3 and len(core) > 1 and not named else wanted
    if named and not (wanted - named) & stems("attributes"):
        # "the Sorrel logger" is not all that is called Sorrel
        modified = (
            content([b]) for a, b in pairwise(run) if a.term in named and thing[b.start].islower()
        )
        return named | (next(modified, frozenset()) & wanted), True
    if not named and len(wanted) > 2 and re.match(r"(?i)(?:the |an? )?\w+-\w+ \w+ \w", thing):
        wanted = terms_of(thing.split("-", 1)[1].split(" ", 1)[1]) - stems("sources") or wanted
    return wanted, bool(named)


def _uses(rejection: Rejection, entries: Entries, names: Names) -> Iterator[Statement]:
    thing, source = re.sub(r" \(\w{1,4}\)", "", rejection.thing), rejection.statement
    amounts = [
        one for one in amounts_in(thing) if one.unit != DATE and (one.unit != COUNT or one.low > 20)
    ]
    (wanted, named), scope = _wanted(thing, names), scope_of(thing)
    if (not wanted and not amounts) or any(axis[0] == "#" for axis in scope):
        return
    rarest = min((entries.with_term(term) for term in sorted(wanted)), key=len, default=[])
    distinct = (
        named
        or len(wanted) > 1
        or WHEN in scope
        or (len(rarest) < 6 and not wanted <= stems("vague"))
    )
    limits = {a: v for a, v in names.scope(source.words).items() if a == "scenario" or a[0] == "#"}
    for statement in (entries.with_figures if amounts else rarest)[:_MOST_READ]:
        text = statement.words
        if not _may_use(statement, source):
            continue
        if amounts:
            alike = (statement.terms & source.terms) - stems("selves")
            if (
                alike
                and _repeats(amounts[0], statement)
                and not keeps_its_distance(text, 0, len(text))
            ):
                yield statement
        elif distinct and wanted <= statement.terms and (at := _together(wanted, text)):
            own = names.scope(text)
            dated = WHEN not in scope or scope[WHEN] <= own.get(WHEN, frozenset())
            leans = (
                statement.is_a_row or len(wanted) > 1 or statement.amounts or _LEANS_ON.search(text)
            )
            if dated and leans and not clash(limits, own) and not keeps_its_distance(text, *at):
                yield statement


def keeps_its_distance(text: str, start: int, end: int) -> bool:
    """Whether a mention denies, recalls or criticises the thing, and is no use of it."""
    bearing = stretch_around(text, start, end)
    before, _, after = bearing.partition(text[start:end])
    near = " ".join([*before.split()[-9:], text[start:end], *after.split()[:6]])
    near = re.sub(r"(?i)\bwithout \w+ing\b", "", near)
    return bool(
        _KEEPS_ITS_DISTANCE.search(near)
        or cue("rejecting", "unsound").search(text)
        or cue("historical").search(f"{before} {after}")
    )


def _may_use(statement: Statement, source: Statement) -> bool:
    introduces = statement.section is source.section and (
        statement.position < source.position or statement.paragraph == source.paragraph
    )
    return (
        statement.role is Role.BODY
        and statement.is_in_words
        and not introduces
        and statement.section.heading is not statement
        and not re.search(
            r"(?i)references|bibliograph|alternatives|rejected|glossary", statement.section.title
        )
    )


def _repeats(amount: Amount, statement: Statement) -> bool:
    return any(
        one.unit == amount.unit and agree(one, amount) and not one.qualifier.strip("~")
        for one in statement.amounts
    )


def _together(wanted: Terms, text: str) -> tuple[int, int] | None:
    """Where a phrase is. Its words scattered through a sentence are not that phrase."""
    run = [token for token in tokens(text) if content([token])]
    for at, first in enumerate(run):
        own = [token for token in run[at : at + len(wanted) + 2] if token.term in wanted]
        if first.term in wanted and wanted <= content(own):
            return first.start, own[-1].end
    return None
