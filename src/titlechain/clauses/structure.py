"""Which verbs of a sentence are its main ones, and which words belong to each."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from titlechain.clauses.cues import cue_at, opens_a_clause
from titlechain.clauses.model import LIMITS
from titlechain.clauses.tokens import SUBJECTS, Tokens, child_of, extent, tag_at, word_at
from titlechain.clauses.verbs import VerbGroup, group_at, past_adverbs
from titlechain.vocabulary import words

_SAYING, _ACTS = words("clauses", "saying"), words("clauses", "acts")
_JOINS = ("and", "or", "but", "nor", "yet", "so")


@dataclass
class MainClause:
    """One subject and its verbs. Each verb after the first comes with the word that joins it."""

    start: int
    stop: int
    verb: VerbGroup
    joined: list[tuple[int, VerbGroup]] = field(default_factory=list)
    speaker: range | None = None  # the closing ", he said"


def openers(tokens: Tokens, groups: list[VerbGroup], start: int = 0) -> dict[int, int]:
    """For each subordinate group, by its head, the word that opens its clause."""
    found: dict[int, int] = {}
    pending: list[int] = []
    position = start
    for group in groups:
        for index in range(position, group.first):
            if tokens[index].text == ";":
                pending.clear()
            elif opens_a_clause(tokens, index):
                pending.append(index)
        before = word_at(tokens, group.first - 1)
        resumes = before == "," and not any(word_at(tokens, n + 1) == "," for n in pending[-1:])
        if pending and before not in _JOINS and not (resumes and _commas(tokens, pending, group)):
            found[group.head] = pending.pop()
        position = group.stop
    return found


def _commas(tokens: Tokens, pending: list[int], group: VerbGroup) -> bool:
    """Whether the comma before the verb closes the phrase that the last opener began."""
    return sum(token.text == "," for token in tokens[pending[-1] : group.first]) == 1


def main_clauses(tokens: Tokens, groups: list[VerbGroup], span: range) -> list[MainClause]:
    groups = [group for group in groups if group.first in span]
    opened = openers(tokens, groups, span.start)
    clauses: list[MainClause] = []
    previous: VerbGroup | None = None
    for group in groups:
        if group.head not in opened:
            _place(tokens, group, previous, opened, clauses, span)
        previous = group
    if not clauses and groups:
        best = max(groups, key=lambda group: _rank(tokens, group))
        if _rank(tokens, best) >= 2 and not opens_a_clause(tokens, best.first - 1):
            clauses = [MainClause(span.start, span.stop, best)]
    for clause in clauses:
        clause.joined += _bare_verbs(tokens, clause, groups)
        clause.joined.sort(key=lambda pair: pair[0])
    return clauses


def _place(
    tokens: Tokens,
    group: VerbGroup,
    previous: VerbGroup | None,
    opened: dict[int, int],
    clauses: list[MainClause],
    span: range,
) -> None:
    """Makes a group that no word subordinates a main verb, a joined verb or neither."""
    opener = opened.get(previous.head) if previous else None
    joiner = _joiner(tokens, group.first) if previous and not group.inner_subject else None
    boundary = _boundary(tokens, group, previous.stop) if previous and joiner is None else None
    if not clauses:
        goes_on = boundary is not None and _rank(tokens, group) < 2
        if opener is not None and (word_at(tokens, group.first - 1) in _JOINS or goes_on):
            opened[group.head] = opener
        else:
            clauses.append(MainClause(span.start, span.stop, group))
        return
    clause = clauses[-1]
    outranks = _rank(tokens, group) > _rank(tokens, clause.verb)
    participle = tokens[group.first].tag == "VBD" and clause.verb.modal
    if joiner is not None and participle:
        return
    if joiner is not None and not (word_at(tokens, group.first - 1) == "," and outranks):
        if opener is None or _returns_to(tokens, group, clause.verb, previous):
            clause.joined.append((joiner, group))
        else:
            opened[group.head] = opener
    elif boundary is not None:
        inside = opener is not None and tokens[opener].tag not in ("WDT", "WP", "WP$")
        parallel = group.modal and not (previous and previous.modal and clause.verb is not previous)
        if opener is not None and inside and tokens[boundary].text != ";" and not parallel:
            opened[group.head] = opener
        else:
            clause.stop = boundary
            clauses.append(MainClause(boundary, span.stop, group))
    elif speaker := _speaker(tokens, group, clause):
        clause.speaker, clause.stop = speaker, speaker.start
    elif outranks and not _takes_a_clause(tokens, clause.verb):
        clause.verb, clause.joined = group, []


def _rank(tokens: Tokens, group: VerbGroup) -> float:
    said = {tokens[n].word for n in group.indices}
    operative = bool(said & {"shall", "must", "hereby", "conveys", "means"})
    root = any(tokens[n].dep == "ROOT" for n in group.indices)
    embedded = tokens[group.head].dep in ("relcl", "acl")
    return 3 * operative + 1.5 * (group.modal and not operative) + 2 * root - embedded


def _takes_a_clause(tokens: Tokens, group: VerbGroup) -> bool:
    opens = tag_at(tokens, group.stop) in ("PRP", "DT", "NNP", "EX", "PRP$")
    return tokens[group.head].lemma in _SAYING and opens


def _joiner(tokens: Tokens, verb: int) -> int | None:
    """The word that joins a verb with no subject of its own to what came before."""
    before = word_at(tokens, verb - 1)
    if before in _JOINS or before == ";":
        return verb - 1
    if before != ",":
        return None
    commas = [n for n in range(verb - 1) if tokens[n].text == ","]
    # ", and, on request, shall" has a phrase between the joiner and the verb.
    if commas and word_at(tokens, commas[-1] - 1) in _JOINS:
        return commas[-1] - 1
    has_a_subject = any(t.dep in SUBJECTS and t.head >= verb for t in tokens[:verb])
    return None if has_a_subject else verb - 1


def _returns_to(
    tokens: Tokens, group: VerbGroup, main: VerbGroup, previous: VerbGroup | None
) -> bool:
    """Whether a joined verb after a subordinate clause belongs with the main verb."""
    if previous and main.modal != previous.modal:
        return group.modal == main.modal
    return _joined_by_the_parser(tokens, group.run, main)


def _joined_by_the_parser(tokens: Tokens, verb: int, main: VerbGroup) -> bool:
    while tokens[verb].dep == "conj" and verb not in main.indices:
        verb = tokens[verb].head
    return verb in main.indices


def _boundary(tokens: Tokens, group: VerbGroup, floor: int) -> int | None:
    """Where a new main clause begins, between the previous verb and this one."""
    between = range(floor, group.first)
    if group.inner_subject and tokens[group.first].word == "nor":
        return group.first
    stops = [n for n in between if tokens[n].text in (";", ":")]
    joins = [n for n in between if tokens[n].word in _JOINS]
    if stops:
        return stops[-1]
    operative = tokens[group.first].word in ("shall", "must", "hereby", "conveys")
    if tokens[group.run].dep in ("relcl", "acl") and not operative:
        return None
    subjects = (child_of(tokens, n, SUBJECTS) for n in group.indices)
    edge = next((extent(tokens, n).start - 1 for n in subjects if n is not None), None)
    after_a_comma = [n for n in joins if tokens[n - 1].text == ","]
    if after_a_comma and (edge is None or edge >= after_a_comma[-1] or edge not in joins):
        return after_a_comma[-1]
    if edge in joins:
        return edge
    named = [n for n in joins if tag_at(tokens, n + 1) in ("DT", "NNP", "PRP")]
    return named[-1] if named and (group.modal or operative) else None


def _speaker(tokens: Tokens, group: VerbGroup, clause: MainClause) -> range | None:
    commas = [n for n in range(clause.verb.stop, group.first) if tokens[n].text in (",", "''", '"')]
    if tokens[group.head].lemma not in _SAYING or group.modal or not commas:
        return None
    return range(commas[-1] + 1, clause.stop) if tokens[group.head].dep == "ROOT" else None


def _bare_verbs(
    tokens: Tokens, clause: MainClause, groups: list[VerbGroup]
) -> Iterator[tuple[int, VerbGroup]]:
    """ "Shall pay the rent and keep the fences": the second verb takes the first one's modal."""
    finite = {group.first: group for group in groups}
    mains = [clause.verb, *(group for _, group in clause.joined)]
    lead, rivalled, limited = clause.verb, False, False
    index = lead.stop
    while index < clause.stop:
        if group := finite.get(index):
            is_main = any(group is main for main in mains)
            lead, rivalled = (group, False) if is_main else (lead, rivalled or group.modal)
            limited = limited and not is_main
            if is_main or not _is_bare(tokens, index - 1, index, lead):
                index = group.stop
                continue
            index -= 1
        verb = past_adverbs(tokens, index + 1 + (word_at(tokens, index + 1) == "to"))
        if _is_bare(tokens, index, verb, lead) and (
            _joined_by_the_parser(tokens, verb, lead)
            or (not rivalled and not limited and tokens[verb].tag != "VBN")
        ):
            found = _under_the_modal_of(tokens, lead, verb, index)
            clause.joined[:] = [pair for pair in clause.joined if pair[1].run != found.run]
            yield index, found
            index, rivalled = found.stop, False
            continue
        cue = cue_at(tokens, index)
        limited |= bool(cue and cue.kind in LIMITS and opens_a_clause(tokens, index))
        rivalled |= tokens[index].tag == "TO" and tag_at(tokens, index + 1) == "VB"
        index = max(index + 1, group.stop if group else 0)


def _is_bare(tokens: Tokens, joiner: int, verb: int, lead: VerbGroup) -> bool:
    if verb >= len(tokens) or tokens[joiner].word not in (",", ";", *_JOINS):
        return False
    if lead.run == lead.first or not any(tokens[n].pos in ("AUX", "PART") for n in lead.indices):
        return False
    infinitive = word_at(tokens, verb - 1) == "to"
    if infinitive and "to" not in (tokens[n].word for n in lead.indices):
        return False
    token = tokens[verb]
    if token.tag == "VBN":
        return tokens[lead.head].tag == "VBN" and token.dep == "conj"
    if token.tag == "VBG":
        return tokens[lead.head].tag == "VBG" and token.dep == "conj"
    governs = tag_at(tokens, verb + 1) in ("DT", "PRP$", "PRP") or token.pos == "AUX"
    if lead.passive and not governs:
        return False
    takes_a_base = lead.modal or tokens[lead.head].tag == "VB"
    mistaken = token.word in _ACTS and governs
    return (
        takes_a_base
        and (token.tag in ("VB", "VBP") or mistaken)
        and token.word not in ("are", "need")
    )


def _under_the_modal_of(tokens: Tokens, lead: VerbGroup, verb: int, joiner: int) -> VerbGroup:
    group = group_at(tokens, verb, joiner + 1)
    shared = [n for n in lead.indices if n < lead.run]
    if tokens[verb].tag in ("VBN", "VBG"):
        group.passive = lead.passive
    else:
        bases = [n for n in shared if tokens[n].tag == "VB" and word_at(tokens, n - 1) != "to"]
        chained = any(tokens[n].tag == "TO" for n in shared) and not lead.passive
        shared = shared if chained or not bases else [n for n in shared if n < bases[0]]
    while shared and tokens[shared[-1]].word.endswith("ly") and tokens[shared[-1]].word != "only":
        shared.pop()
    group.indices = [*shared, *group.indices]
    group.modal, group.interposed = lead.modal, [*lead.interposed, *group.interposed]
    return group
