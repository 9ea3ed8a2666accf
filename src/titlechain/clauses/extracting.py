"""Every clause of one sentence: the main ones, those inside them, and a deed's reservations."""

from titlechain.clauses.complements import qualifiers_in
from titlechain.clauses.cues import opens_a_clause
from titlechain.clauses.easing import eased_parse
from titlechain.clauses.keeping_back import keeps_back, kept_back, kept_back_frames
from titlechain.clauses.model import Clause, Standing
from titlechain.clauses.sentence import Frame, as_clause, frame_of, main_frames
from titlechain.clauses.side_clauses import side_frames
from titlechain.clauses.subjects import read_subject
from titlechain.clauses.tokens import Parser, Tokens, trimmed
from titlechain.clauses.verbs import VerbGroup, command_at, verb_groups
from titlechain.evidence.passage import Passage
from titlechain.grammar import formulas
from titlechain.values.patterns import pattern

_PREAMBLE = pattern(
    rf"""^.{{0,600}}?\bwitnes+eth\b[\s,:;.-]*(?:that\b,?)?
    | ^\W*(?:{formulas.KNOW_ALL.pattern})[\s,:;.-]*(?:that\b,?)?
    | ^it is (?:(?:\w+ly|further|also|hereby|understood|stipulated|covenanted|agreed|and),? ){{1,7}}
      (?:by (?:and between )?the parties(?: hereto)? )?that\b,?
    | ^(?:now,? therefore|whereas|that(?=,? (?:I|we|for|the said)\b)
      | provided(?:,? (?:however|further|always))*(?:,? that|(?<=[rs]),))\b,?"""
)


def clauses_of(sentence: Passage, parse: Parser) -> tuple[list[Clause], list[Clause]]:
    """The main clauses, then the others."""
    preamble = _PREAMBLE.match(sentence.text)
    words = sentence.cut(preamble.end()).strip() if preamble else sentence
    tokens = eased_parse(words.text, parse)
    whole = trimmed(tokens, 0, len(tokens))
    if not whole or formulas.TESTIMONIUM.match(words.text):
        return [], []
    groups = verb_groups(tokens)
    mains = main_frames(tokens, groups, whole)
    if keeps_back(words.text, tokens, whole.start) and not _is_a_rule(tokens, mains):
        mains = [kept_back(tokens, whole, range(0))]
    elif formulas.HABENDUM.match(words.text):
        mains = _with_the_habendum(tokens, groups, whole)
    elif words.text.endswith(".") and not any(frame.verb.modal for frame in mains):
        mains = _as_a_command(tokens, whole, mains) or mains
    mains += [*kept_back_frames(words.text, tokens, mains)]
    others = side_frames(tokens, groups, mains)
    return (
        [as_clause(words, tokens, frame) for frame in mains],
        [as_clause(words, tokens, frame) for frame in others],
    )


def clause_around(sentence: Passage, offset: int, parse: Parser) -> Clause | None:
    """The clause that there would be if the word at this offset were the main verb."""
    tokens = eased_parse(sentence.text, parse)
    verb = next((n for n, token in enumerate(tokens) if token.start <= offset < token.end), 0)
    if not verb or tokens[verb - 1].tag in ("DT", "PRP$", "POS"):
        return None
    first = verb
    while first > 1 and (tokens[first - 1].pos == "AUX" or tokens[first - 1].word == "not"):
        first -= 1
    group = VerbGroup([*range(first, verb + 1)], verb, verb, passive=tokens[verb].tag == "VBN")
    subject, before = read_subject(tokens, 0, group)
    frame = frame_of(tokens, subject, group, len(tokens), before)
    frame.standing = Standing.DESCRIBING
    return as_clause(sentence, tokens, frame)


def _with_the_habendum(tokens: Tokens, groups: list[VerbGroup], whole: range) -> list[Frame]:
    """ "To have and to hold it unto the grantee" is about the grantee. A warranty may follow."""
    verb = VerbGroup([*whole[:5]], whole.start + 4, whole.start + 1)
    following = next((group.first for group in groups if group.first >= verb.stop + 2), whole.stop)
    ends = [n for n in range(verb.stop, following) if tokens[n].word in (";", "and")]
    stops = [n for n in ends if tokens[n].text == ";"] or ends
    stop = stops[-1] if stops and following < whole.stop else whole.stop
    to = next((n for n in reversed(range(verb.stop, stop)) if tokens[n].word == "to"), stop)
    habendum = frame_of(tokens, trimmed(tokens, min(to + 1, stop), stop), verb, to, [])
    return [habendum, *main_frames(tokens, groups, range(stop, whole.stop))]


def _as_a_command(tokens: Tokens, whole: range, mains: list[Frame]) -> list[Frame]:
    """It opens the sentence, or follows an opening condition."""
    starts = [whole.start]
    if opens_a_clause(tokens, whole.start):
        starts = [n + 1 for n in whole if tokens[n].text == ","][: 0 if mains else None]
    for start in starts:
        if verb := command_at(tokens, start):
            before = qualifiers_in(tokens, range(whole.start, start))
            return [frame_of(tokens, range(0), verb, whole.stop, before)]
    return []


def _is_a_rule(tokens: Tokens, mains: list[Frame]) -> bool:
    """ "Excepting holidays, the office shall open" has a clause of its own after the exception."""
    return any(
        frame.subject and frame.subject.start > 2 and tokens[frame.subject.start - 1].text == ","
        for frame in mains[:1]
        if frame.verb.modal or tokens[frame.verb.head].tag == "VBZ"
    )
