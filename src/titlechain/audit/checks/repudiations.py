"""Something that the document rejects in one place and leans on in another."""

import re
from collections.abc import Iterator

from titlechain.audit.amounts import COUNT, DATE, Amount, agree, amounts_in
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Role, Statement
from titlechain.audit.registry import Entries
from titlechain.audit.rejections import Rejection
from titlechain.audit.scopes import NAME, WHEN, Names, clash, scope_of
from titlechain.audit.terms import Terms, content, cue, stems, terms_of, tokens

_KEEPS_ITS_DISTANCE = re.compile(
    r"(?i)\b(?:not|no|never|neither|nor|without|unlike|instead of|rather than|cannot|avoid\w*"
    r"|replac\w+"
    r"|versus|competitors?|rivals?|considered|evaluated|whereas|in contrast|for (?:reference"
    r"|completeness"
    r"|comparison|context) only|than|would have|why|critic\w+|exclud\w+|away from|migrat\w+ "
    r"(?:off|from))\b|n't"
)
_LEANS_ON = re.compile(
    r"(?i)\b(?:us(?:e|es|ed|ing)|appl(?:y|ies|ied|ying)|bas(?:ed|is|e)|assum\w+|rel(?:y|ies|ied|ying)"
    r"|benchmark\w*|in line with|follow\w*|deriv\w+|tak(?:e|en|es|ing)|anchor\w*|adopt\w*"
    r"|match\w*|scal\w+"
    r"|will|we|our|draw\w*|model\w*|per|according|extrapolat\w+|support\w*|confirm\w*|shows?|impl\w+"
    r"|mirror\w*|like|rests?|comes? from|calibrat\w+|consistent with|peg\w*|is|are)\b"
)
_MOST_USES = 6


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


def _uses(rejection: Rejection, entries: Entries, names: Names) -> Iterator[Statement]:
    thing, source = rejection.thing, rejection.statement
    amounts = [
        one for one in amounts_in(thing) if one.unit != DATE and (one.unit != COUNT or one.low > 20)
    ]
    named = terms_of(thing) & names.all
    named |= (
        {t.term for t in tokens(thing) if thing[t.start].isupper() and t.start and content([t])}
        - names.titular
        - stems("numbered")
    )
    core = re.split(r" (?:of|from|by|in|on|with|at) ", thing)[0]
    wanted = terms_of(thing) - stems("sources") - stems("selves")
    if len(wanted) > 3 and len(terms_of(core) - stems("sources")) > 1:
        wanted = terms_of(core) - stems("sources")
    if (named and not (wanted - named) & stems("attributes")) or len(named) > 1:
        wanted = named
    if not named and len(wanted) > 2 and re.match(r"(?i)(?:the |an? )?\w+-\w+ \w+ \w", thing):
        wanted = terms_of(thing.split("-", 1)[1].split(" ", 1)[1]) - stems("sources") or wanted
    if len(named) > 1:
        wanted = named - stems("sources") or named
    scope = scope_of(thing)
    if (not wanted and not amounts) or any(axis[0] == "#" for axis in scope):
        return
    rarest = min((entries.with_term(term) for term in wanted), key=len, default=[])
    for statement in entries.with_figures if amounts else rarest[:400]:
        if not _may_use(statement, source):
            continue
        if amounts:
            if _repeats(amounts[0], statement) and (statement.terms & source.terms) - stems(
                "selves"
            ):
                yield statement
        elif wanted <= statement.terms and _stand_together(wanted, statement):
            own = names.scope(statement.words)
            dated = WHEN not in scope or scope[WHEN] <= own.get(WHEN, frozenset())
            limits = {a: v for a, v in names.scope(source.words).items() if a not in (NAME, WHEN)}
            distinct = (
                named or len(wanted) > 1 or (len(rarest) < 6 and not wanted <= stems("vague"))
            )
            if (
                dated
                and distinct
                and not clash(limits, own)
                and (
                    statement.is_a_row
                    or len(wanted) > 1
                    or statement.amounts
                    or _LEANS_ON.search(statement.words)
                )
            ):
                yield statement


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
        and not _KEEPS_ITS_DISTANCE.search(statement.words)
        and not cue("rejecting", "unsound", "historical").search(statement.words)
    )


def _repeats(amount: Amount, statement: Statement) -> bool:
    return any(
        one.unit == amount.unit and agree(one, amount) and not one.qualifier.strip("~")
        for one in statement.amounts
    )


def _stand_together(wanted: Terms, statement: Statement) -> bool:
    """The words of a phrase scattered through a sentence are not that phrase."""
    run = [token.term for token in tokens(statement.words) if content([token])]
    width = len(wanted) + 2
    return any(wanted <= set(run[at : at + width]) for at in range(len(run)))
