"""One sentence's clauses, from its parse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from titlechain.clauses.complements import Qualifiers, qualifiers_in, read_complement
from titlechain.clauses.force import Force, force_of
from titlechain.clauses.model import LIMITS, Clause, Qualifier, QualifierKind, Standing
from titlechain.clauses.structure import MainClause, main_clauses
from titlechain.clauses.subjects import read_subject
from titlechain.clauses.tokens import Tokens, subject_of, trimmed, word_at
from titlechain.clauses.verbs import VerbGroup, group_at
from titlechain.evidence.passage import Passage
from titlechain.grammar.sentences import Region

_CONNECTIVES = {"however", "also", "further", "furthermore", "moreover", "therefore", "thus", "now"}


@dataclass
class Frame:
    """A clause as indices of tokens."""

    subject: range
    verb: VerbGroup
    link: range
    target: range
    qualifiers: Qualifiers
    standing: Standing = Standing.ASSERTED

    @property
    def parts(self) -> list[range]:
        return [self.subject, self.target, *(span for _, span in self.qualifiers)]

    @property
    def start(self) -> int:
        return min(self.verb.first, *(part.start for part in self.parts if part), self.stop)

    @property
    def stop(self) -> int:
        return max(self.verb.stop, *(part.stop for part in self.parts))


def frame_of(
    tokens: Tokens, subject: range, verb: VerbGroup, stop: int, before: Qualifiers
) -> Frame:
    link, target, after = read_complement(tokens, verb, stop)
    between = [one for span in verb.interposed for one in qualifiers_in(tokens, span)]
    return Frame(subject, verb, link, target, [*before, *between, *after])


def main_frames(tokens: Tokens, groups: list[VerbGroup], span: range) -> list[Frame]:
    frames: list[Frame] = []
    governing: Qualifiers = []
    for clause in main_clauses(tokens, groups, span):
        subject, before = read_subject(tokens, clause.start, clause.verb)
        conditions = [one for one in before if one[0] in LIMITS and one[1].start < subject.start]
        if word_at(tokens, clause.start) in (";", "but") or conditions or not frames:
            governing = conditions
        else:  # "If the well is dry, the lease ends and the lessee shall plug it."
            before = [*governing, *before]
        if clause.speaker:
            before = [*before, (QualifierKind.ATTRIBUTION, trimmed(tokens, *_ends(clause.speaker)))]
        if not subject and frames:
            subject = frames[-1].subject
        own = _of_one_subject(tokens, clause, subject, before)
        if frames and word_at(tokens, clause.start) == "nor":  # "..., nor shall it, without leave"
            frames[-1].qualifiers += _closing_limits(tokens, own[-1], set_off_only=True)
        frames += own
    return [_with_its_real_subject(tokens, frame) for frame in frames]


def _ends(span: range) -> tuple[int, int]:
    return span.start, span.stop


def _of_one_subject(
    tokens: Tokens, clause: MainClause, subject: range, before: Qualifiers
) -> list[Frame]:
    verbs = [(clause.verb.first, clause.verb), *clause.joined]
    stops = [*(joiner for joiner, _ in clause.joined), clause.stop]
    frames, phrases = [], []
    for (joiner, verb), stop in zip(verbs, stops, strict=True):
        own = next(n for n in verb.indices if n >= joiner)
        aside = qualifiers_in(tokens, trimmed(tokens, joiner + 1, max(own - 1, joiner + 1)))
        frames.append(frame_of(tokens, subject, verb, stop, [*before, *aside]))
        phrases.append(trimmed(tokens, max(own, verb.run if verb is clause.verb else 0), stop))
    last = frames[-1]
    shares_its_modal = last.verb.first < verbs[-1][0]
    closing = _closing_limits(tokens, last, set_off_only=not shares_its_modal)
    for frame in frames[:-1]:
        if not any(
            kind in LIMITS and span.start > frame.verb.head for kind, span in frame.qualifiers
        ):
            frame.qualifiers += closing
    said = (" ".join(tokens[n].text for n in part) for part in (subject, clause.verb.indices))
    if word_at(tokens, verbs[-1][0]) == "or" and force_of(*said) in (Force.OBLIGATION, Force.NONE):
        for frame, own_phrase in zip(frames, phrases, strict=True):
            others = (phrase for phrase in phrases if phrase is not own_phrase)
            frame.qualifiers += [(QualifierKind.ALTERNATIVE, phrase) for phrase in others]
    return frames


def _closing_limits(tokens: Tokens, last: Frame, set_off_only: bool) -> Qualifiers:
    return [
        (kind, span)
        for kind, span in last.qualifiers
        if span.start >= last.verb.stop and kind in LIMITS
        if not set_off_only or word_at(tokens, span.start - 1) in (",", ";")
    ]


def _with_its_real_subject(tokens: Tokens, frame: Frame) -> Frame:
    """ "It is unlawful for a person to dig" is about the person."""
    said = [tokens[n].word for n in frame.subject]
    if said == ["there"] and frame.verb.passive and frame.target:
        return _about_what_follows(tokens, frame)
    if said != ["it"] or tokens[frame.verb.head].lemma != "be":
        return frame
    stop = frame.stop
    ahead = range(frame.verb.stop, stop)
    leads = (n + 1 for word in ("for", "of") for n in ahead[:7] if tokens[n].word == word)
    party = next(leads, stop)
    to = next((n for n in range(party + 1, stop - 1) if tokens[n].tag == "TO"), None)
    if to is None or tokens[to + 1].pos not in ("VERB", "AUX", "ADV", "NOUN"):
        return frame
    verb = group_at(tokens, to + 1 + (tokens[to + 1].pos == "ADV" and to + 2 < stop), to + 1)
    verb.indices = [*range(frame.verb.first, party - 1), to, *verb.indices]
    before = [one for one in frame.qualifiers if one[1].start < frame.verb.first]
    return frame_of(tokens, trimmed(tokens, party, to), verb, stop, before)


def _about_what_follows(tokens: Tokens, frame: Frame) -> Frame:
    """ "There is reserved to the grantor an easement" is about the easement."""
    stop = frame.stop
    before = [one for one in frame.qualifiers if one[1].start < frame.verb.first]
    active = frame_of(tokens, frame.subject, replace(frame.verb, passive=False), stop, before)
    if active.link:
        return frame
    turned = replace(active, subject=active.target, verb=frame.verb, target=range(0))
    for one in active.qualifiers:
        if one[1].start == frame.verb.stop and len(one[1]) > 1:
            turned.link, turned.target = one[1][:1], one[1][1:]
            turned.qualifiers.remove(one)
            break
    return turned


def as_clause(words: Passage, tokens: Tokens, frame: Frame) -> Clause:
    def region(span: range) -> Region:
        if not span:
            return (0, 0)
        return tokens[span.start].start, tokens[span.stop - 1].end

    parsed = subject_of(tokens, frame.verb.run)
    qualifiers = dict.fromkeys(
        Qualifier(kind, region(span))
        for kind, span in frame.qualifiers
        if any(tokens[n].text.isalnum() and tokens[n].word not in _CONNECTIVES for n in span)
    )
    return Clause(
        words=words,
        subject=region(frame.subject),
        predicate=tuple(map(region, _runs([*frame.verb.indices, *frame.link]))),
        target=region(frame.target),
        qualifiers=tuple(qualifiers),
        standing=frame.standing,
        parsed_subject=None if parsed is None else region(range(parsed, parsed + 1)),
    )


def _runs(indices: Sequence[int]) -> Iterator[range]:
    start = indices[0]
    for index, following in zip(indices, [*indices[1:], -1], strict=True):
        if following != index + 1:
            yield range(start, index + 1)
            start = following
