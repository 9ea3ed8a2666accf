"""The clauses inside a main one: relative, reported and adverbial clauses, and participles."""

from collections.abc import Iterator

from titlechain.clauses.cues import cue_at
from titlechain.clauses.force import is_negated
from titlechain.clauses.model import LIMITS, QualifierKind, Standing
from titlechain.clauses.sentence import Frame, frame_of, main_frames
from titlechain.clauses.structure import openers
from titlechain.clauses.tokens import NOUNS, SUBJECTS, Tokens, child_of, extent, trimmed, word_at
from titlechain.clauses.verbs import VerbGroup, group_at
from titlechain.vocabulary import words

_LEGAL = words("clauses", "legal")
_SAYING = words("clauses", "saying")
_NARRATES = ("VBD", "VBN")


def side_frames(tokens: Tokens, groups: list[VerbGroup], mains: list[Frame]) -> list[Frame]:
    """In a rule these only say what it applies to. In a narrative they are facts as well."""
    taken = {n for frame in mains for n in frame.verb.indices}
    opened = openers(tokens, groups)
    narrative = bool(mains) and not any(_lays_down_a_rule(tokens, frame) for frame in mains)
    found: list[Frame] = []
    for group in groups:
        if group.head in taken:
            continue
        host = next((frame for frame in reversed(mains) if frame.start <= group.first), None)
        for frame in _of_a_finite_verb(tokens, groups, group, opened.get(group.head), host):
            taken.update(frame.verb.indices)
            if narrative and frame.standing is Standing.DESCRIBING:
                frame.standing = Standing.ASSERTED
            found.append(frame)
    standing = Standing.ASSERTED if narrative else Standing.DESCRIBING
    for frame in _of_participles(tokens, taken, mains):
        frame.standing = standing
        found.append(frame)
    for frame in found:
        if frame.standing is Standing.ASSERTED and _is_supposed(tokens, frame, mains):
            frame.standing = Standing.SUPPOSED
    return [frame for frame in found if frame.subject]


def _lays_down_a_rule(tokens: Tokens, frame: Frame) -> bool:
    said = {tokens[n].word for n in frame.verb.indices}
    legal = {"shall", "must", "may", "should", "need", "hereby", "conveys", "except", "means"}
    lemmas = {tokens[n].lemma for n in frame.verb.indices}
    rules = lemmas & (words("clauses", "acts") | {"apply", "refer", "require", "prohibit"})
    present = tokens[frame.verb.first].tag not in _NARRATES
    conditional = any(kind in LIMITS for kind, _ in frame.qualifiers)
    general = word_at(tokens, frame.subject.start) in ("a", "an", "any", "each", "every", "no")
    cites = any(token.word in _LEGAL for token in tokens)
    return bool(said & legal) or cites or (present and (bool(rules) or conditional or general))


def _is_supposed(tokens: Tokens, frame: Frame, mains: list[Frame]) -> bool:
    operative = any(tokens[n].word in ("shall", "must", "may", "need") for n in frame.verb.indices)
    return any(
        kind in LIMITS
        and frame.verb.head in span
        and not (operative and _is_a_proviso(tokens, span.start))
        and tokens[frame.verb.first].tag not in _NARRATES
        for main in mains
        for kind, span in main.qualifiers
    )


def _is_a_proviso(tokens: Tokens, index: int) -> bool:
    """ "Provided that" is eased to one "if", which is longer than a printed one."""
    token = tokens[index]
    eased = token.word == "if" and token.end - token.start > len("if")
    return eased or token.word in ("provided", "except", "in", "failing")


def _of_a_finite_verb(
    tokens: Tokens,
    groups: list[VerbGroup],
    group: VerbGroup,
    opener: int | None,
    host: Frame | None,
) -> Iterator[Frame]:
    stop = _end_of(tokens, group, host)
    operative = any(tokens[n].word in ("shall", "must") for n in group.indices)
    relative = opener is not None and tokens[opener].tag in ("WDT", "WP")
    if opener is not None and relative and opener + 1 == group.first:
        frame = frame_of(tokens, _antecedent(tokens, opener, host), group, stop, [])
        adds = word_at(tokens, opener - 1) == "," and tokens[opener].word != "that"
        frame.standing = Standing.ASSERTED if adds else Standing.DESCRIBING
        yield frame
        return
    subject = child_of(tokens, group.run, SUBJECTS)
    start = opener + 1 if opener is not None else None
    if start is None and subject is not None and subject < group.first:
        start = extent(tokens, subject).start
    if start is None:
        return
    reported = host is not None and _reports(tokens, host, start)
    if opener is not None and relative and group.first - opener < 4 and operative:
        start = opener  # ", which consent shall not be withheld"
    inner = [one for one in groups if start <= one.first < stop]
    for frame in main_frames(tokens, inner, range(start, stop)):
        if reported and host:
            said = range(host.subject.start, host.verb.stop)
            frame.qualifiers = [(QualifierKind.ATTRIBUTION, said), *frame.qualifiers]
            frame.qualifiers += [one for one in host.qualifiers if one[0] in LIMITS]
        elif host and start == host.target.start and _is_denied(tokens, host):
            frame.standing = Standing.SUPPOSED
        elif not (operative and opener is not None and _adds_a_rule(tokens, opener)):
            cue = cue_at(tokens, opener) if opener is not None else None
            supposes = cue and cue.kind in LIMITS and tokens[group.first].tag not in _NARRATES
            unreal = opener is not None and tokens[opener].word in ("if", "unless", "whether")
            frame.standing = Standing.SUPPOSED if supposes or unreal else Standing.DESCRIBING
            if opener is not None and _adds_a_rule(tokens, opener) and group.modal:
                frame.standing = Standing.ASSERTED
        yield frame


def _adds_a_rule(tokens: Tokens, opener: int) -> bool:
    set_off = word_at(tokens, opener - 1) in (",", ";") and tokens[opener].word == "which"
    opens = max(opener - 1, 0) if tokens[opener].word == "that" else opener
    return set_off or _is_a_proviso(tokens, opens)


def _reports(tokens: Tokens, host: Frame, start: int) -> bool:
    says = tokens[host.verb.head].lemma in _SAYING and not host.verb.modal
    return says and start == host.target.start and not _is_denied(tokens, host)


def _is_denied(tokens: Tokens, frame: Frame) -> bool:
    parts = (frame.subject, frame.verb.indices)
    subject, verbs = (" ".join(tokens[n].text for n in part) for part in parts)
    return is_negated(subject, verbs)


def _end_of(tokens: Tokens, group: VerbGroup, host: Frame | None) -> int:
    """The end of the part of the main clause that holds it, or the parser's if that is sooner."""
    parts = host.parts if host else []
    stop = next((part.stop for part in parts if group.head in part), len(tokens))
    parsed = extent(tokens, group.run).stop
    closed = group.stop <= parsed < stop and "," in (word_at(tokens, parsed + n) for n in (-1, 0))
    return max(group.stop, parsed if closed else stop)


def _antecedent(tokens: Tokens, after: int, host: Frame | None, noun: int | None = None) -> range:
    """The noun phrase that a relative word or a participle at `after` is about."""
    if noun is None:
        verb = tokens[after].head
        noun = tokens[verb].head if tokens[verb].dep == "relcl" else None
    if noun is None or noun >= after:
        noun = next((n for n in reversed(range(after)) if tokens[n].pos in NOUNS), after)
    parts = [host.subject, host.target] if host else []
    floor = next((part.start for part in parts if noun in part), 0)
    return trimmed(tokens, max(extent(tokens, noun).start, floor), after)


def _of_participles(tokens: Tokens, taken: set[int], mains: list[Frame]) -> Iterator[Frame]:
    for index, token in enumerate(tokens):
        if index in taken or token.tag not in ("VBN", "VBG") or token.dep not in ("acl", "advcl"):
            continue
        span = extent(tokens, index)
        host = next((frame for frame in reversed(mains) if frame.start <= index), None)
        if host is None or child_of(tokens, index, (*SUBJECTS, "mark")) is not None:
            continue
        about_a_noun = token.dep == "acl" and token.head < index
        subject = (
            _antecedent(tokens, span.start, host, token.head) if about_a_noun else host.subject
        )
        verb = group_at(tokens, index, span.start)
        verb.passive |= token.tag == "VBN" and verb.head == index
        frame = frame_of(tokens, subject, verb, max(verb.stop, span.stop), [])
        if frame.target:
            yield frame
