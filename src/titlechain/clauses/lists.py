"""A provision's clauses. Each item of a list is read together with the words that lead into it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from titlechain.clauses.extracting import clauses_of
from titlechain.clauses.force import Force, force_of
from titlechain.clauses.model import LIMITS, Clause, Qualifier, QualifierKind
from titlechain.clauses.outline import Provision
from titlechain.clauses.tokens import Parser
from titlechain.evidence.passage import EMPTY, Passage
from titlechain.values.patterns import pattern

_ITEM_END = pattern(r"[\s,;.:-]*(?:\b(?P<joiner>and/or|and|or|nor|plus)\b[\s,:-]*)?$")
_POINTS_AHEAD = pattern(r"\b(?:the following|as follows|(?:listed|set out|described) below)\b")
_STANDS_FOR_A_VERB = pattern(r" (?:do|perform|take|engage in) (?:\w+ ){0,4}the following\b")
_ONE_OF = pattern(r"\b(?:one|two|either|any)(?: or more| one)? of\b|\beither\b")
_CLOSING_LIMIT = pattern(
    r"[,;] (?:unless|provided|(?P<exception>except)|but only|if|in each case|without"
    r"|(?P<temporal>before|after|within|until|prior to|no later))\b"
)
_ENDS_IN_A_MODAL = pattern(r"\b(?:shall|must|may|will|to)(?: not| either)?(?:,.*)?$")


def provision_clauses(
    provision: Provision, parse: Parser, lead: Passage = EMPTY
) -> Iterator[Clause]:
    if not provision.items:
        own = _body(provision.words) if lead else provision.words
        for clauses in clauses_of(_continued(lead, own), parse):
            yield from clauses
        return
    opening = _continued(lead, _body(provision.words))
    mains, others = clauses_of(opening, parse)
    if not mains and provision.whole:  # the list is inside the subject or an opening condition
        yield from provision_clauses(Provision(provision.whole), parse, lead)
    elif mains and _ends_in_a_limit(mains[-1]):
        yield from (_with_the_whole_list(clause, provision) for clause in mains)
        yield from others
    elif (
        mains and _POINTS_AHEAD.search(opening.text) and not _STANDS_FOR_A_VERB.search(opening.text)
    ):
        yield from mains[:-1]
        yield from _in_place_of_the_following(mains[-1], provision, parse)
    else:
        if stands_in := _STANDS_FOR_A_VERB.search(opening.text):
            opening = opening.cut(0, stands_in.start())
        yield from _completing(opening, mains[-1] if mains else None, provision, parse)


def _body(item: Passage) -> Passage:
    ending = _ITEM_END.search(item.text, max(0, len(item.text) - 20))
    return item.cut(0, ending.start()) if ending else item


def _continued(lead: Passage, item: Passage) -> Passage:
    """An item's capital would make the parser take its verb for a name."""
    first = re.match(r"[A-Z][a-z]*\b(?! [A-Z])", item.text)
    if lead and first:
        item = item.reading_as(item.text[0].lower() + item.text[1:])
    return Passage.join((lead, item))


def _ends_in_a_limit(clause: Clause) -> bool:
    """ "... if the owner:" goes on with a condition, not with what is required."""
    end = len(clause.words.text)
    last = next((q for q in clause.qualifiers if q.region[1] == end and q.kind in LIMITS), None)
    ahead = _POINTS_AHEAD.search(clause.words.text)
    awaits_a_verb = clause.target == (0, 0) and _ENDS_IN_A_MODAL.search(
        clause.text(*clause.predicate)
    )
    return last is not None and not awaits_a_verb and not (ahead and ahead.start() < last.region[0])


def _with_the_whole_list(clause: Clause, provision: Provision) -> Clause:
    end = len(clause.words.text)
    listed = provision.in_full.cut(len(_body(provision.words).text))
    words = Passage.join((clause.words, _body(listed)), "")
    qualifiers = tuple(
        replace(one, region=(one.region[0], len(words.text))) if one.region[1] == end else one
        for one in clause.qualifiers
    )
    return replace(clause, words=words, qualifiers=qualifiers)


def _in_place_of_the_following(
    lead: Clause, provision: Provision, parse: Parser
) -> Iterator[Clause]:
    """An item is the subject or the target that the lead-in points to, or a sentence of its own."""
    part = "subject" if _POINTS_AHEAD.search(lead.text(lead.subject)) else "target"
    pointer = getattr(lead, part)
    told = False
    for item in provision.items:
        own = list(provision_clauses(item, parse))
        if own and _is_a_sentence(own[0]):
            yield from () if told else (lead,)
            told = True
            shared = [q for q in lead.qualifiers if q.kind in LIMITS or q.region < lead.subject]
            for clause in own:
                for one in shared:
                    clause = clause.qualified(one.kind, lead.part(one.region))
                yield clause
            continue
        words = Passage.join((lead.words, _body(item.in_full)))
        region = (len(lead.words.text) + 1, len(words.text))
        bare = len(lead.text(pointer).split()) < 4 and _POINTS_AHEAD.search(lead.text(pointer))
        context = () if bare else (Qualifier(QualifierKind.CIRCUMSTANCE, pointer),)
        clause = replace(
            lead, words=words, qualifiers=(*lead.qualifiers, *context), **{part: region}
        )
        yield _with_alternatives(clause, lead, provision, item)


def _is_a_sentence(clause: Clause) -> bool:
    has_a_subject = clause.subject[1] > clause.subject[0]
    verb = clause.text(*clause.predicate).split()[0].lower()
    return has_a_subject and clause.standing == "asserted" and not verb.endswith(("ed", "ing"))


def _completing(
    opening: Passage, lead: Clause | None, provision: Provision, parse: Parser
) -> Iterator[Clause]:
    last = _body(provision.items[-1].in_full)
    closing = _CLOSING_LIMIT.search(last.text) if provision.whole else None
    if closing and closing[0][0] == "," and ";" in provision.items[0].words.text[-6:]:
        closing = None  # among semicolons, a comma keeps it to the last item
    if lead is None or (lead.qualifiers and lead.qualifiers[-1].region[1] == len(opening.text)):
        opening = (
            Passage.join((opening, Passage(",", ())), "")
            if _needs_a_comma(opening, lead)
            else opening
        )
    for item in provision.items:
        for clause in provision_clauses(item, parse, opening):
            if closing and item is not provision.items[-1]:
                limit = last.cut(closing.start() + 2)
                clause = clause.qualified(QualifierKind(closing.lastgroup or "condition"), limit)
            yield _with_alternatives(clause, lead, provision, item)


def _needs_a_comma(opening: Passage, lead: Clause | None) -> bool:
    """ "For this part:" and "shall, on request:" are closed by their colon."""
    if lead:
        return "," in opening.text[lead.predicate[0][1] :][:2]
    return not re.search(r"(?i)\b(?:who|that|which)$", opening.text)


def _with_alternatives(
    clause: Clause, lead: Clause | None, provision: Provision, item: Provision
) -> Clause:
    """A duty to do this or that is not a duty to do this."""
    if lead is None or len(provision.items) < 2:
        return clause
    ending = _ITEM_END.search(provision.items[-2].in_full.text[-20:])
    either = (ending and ending["joiner"] == "or") or _ONE_OF.search(lead.text(lead.target))
    force = force_of(lead.text(lead.subject), lead.text(*lead.predicate))
    if either and force is Force.OBLIGATION and not re.search(r"mean|include", lead.words.text):
        for other in provision.items:
            if other is not item:
                clause = clause.qualified(QualifierKind.ALTERNATIVE, _body(other.in_full))
    return clause
