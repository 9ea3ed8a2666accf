"""What comes before a verb, cut into its subject and its qualifiers."""

from titlechain.clauses.complements import Qualifiers, qualifiers_in
from titlechain.clauses.cues import cue_at, opens_a_clause
from titlechain.clauses.model import LIMITS, QualifierKind
from titlechain.clauses.tokens import SUBJECTS, Tokens, extent, tag_at, trimmed, word_at
from titlechain.clauses.verbs import VerbGroup

_BOUNDS = ("least", "most", "more", "less", "fewer", "to", "than")
_OPENS_A_NOUN_PHRASE = ("DT", "PRP", "PRP$", "NNP", "EX")


def read_subject(tokens: Tokens, start: int, verb: VerbGroup) -> tuple[range, Qualifiers]:
    span = trimmed(tokens, start, verb.first)
    if verb.inner_subject:
        subject, around = _without_asides(tokens, verb.inner_subject)
        return subject, [*qualifiers_in(tokens, span), *around]
    begins = (
        _subject_start(tokens, span, verb) if span and _is_fronted(tokens, span) else span.start
    )
    subject, around = _without_asides(tokens, trimmed(tokens, begins, span.stop))
    return subject, [*qualifiers_in(tokens, range(span.start, begins)), *around]


def _is_fronted(tokens: Tokens, span: range) -> bool:
    """Whether the clause opens with something other than its subject."""
    first, second = tokens[span.start], word_at(tokens, span.start + 1)
    commas = any(tokens[n].text == "," for n in span)
    if second in _BOUNDS and not first.word.startswith(("prior", "subject", "pursuant", "accord")):
        return commas and bool(cue_at(tokens, span.start))
    if first.dep == "quantmod" or first.word in ("only", "not", "no", "neither"):
        return commas and bool(cue_at(tokens, span.start))
    if first.pos in ("ADP", "SCONJ") or first.word == "should":
        return True
    if cue_at(tokens, span.start) and (commas or first.pos != "DET"):
        return first.pos != "DET" or (first.dep == "det" and tokens[first.head].dep == "npadvmod")
    if first.pos in ("ADV", "VERB", "AUX", "PART"):
        return commas or (first.pos == "ADV" and first.head >= span.stop)
    parsed = _parsed_start(tokens, span, range(span.stop, len(tokens)))
    return parsed is not None and parsed > span.start and word_at(tokens, parsed - 1) == ","


def _parsed_start(tokens: Tokens, span: range, verbs: range | list[int]) -> int | None:
    subjects = [n for n in span if tokens[n].dep in (*SUBJECTS, "expl") and tokens[n].head in verbs]
    return extent(tokens, subjects[-1]).start if subjects else None


def _subject_start(tokens: Tokens, span: range, verb: VerbGroup) -> int:
    parsed = _parsed_start(tokens, span, verb.indices)
    if parsed is not None and parsed > span.start and word_at(tokens, parsed - 1) in (",", "then"):
        return parsed
    commas = [n + 1 for n in span if tokens[n].word in (",", "then")]
    nominal = [n for n in commas if _may_be_a_subject(tokens, n, span)]
    if nominal:
        # A list in the subject has a conjunction after its last comma; one before it has not.
        ends_a_list = [n for n in commas if word_at(tokens, n) in ("and", "or")]
        after = [n for n in nominal if not ends_a_list or n > ends_a_list[-1]]
        determined = [n for n in after or nominal if tokens[n].tag in _OPENS_A_NOUN_PHRASE]
        return (determined or after or nominal)[0 if word_at(tokens, span.stop) == "," else -1]
    if parsed is not None and parsed > span.start:
        return parsed
    unbound = (
        n
        for n in reversed(span[1:])
        if tokens[n].tag in _OPENS_A_NOUN_PHRASE
        and tokens[n - 1].pos in ("NOUN", "VERB", "NUM", "ADV", "ADJ")
    )
    return next(unbound, span.start)


def _may_be_a_subject(tokens: Tokens, index: int, span: range) -> bool:
    nominal = tag_at(tokens, index).startswith(("DT", "NN", "PRP", "JJ", "CD", "EX", "``", "PDT"))
    year = tokens[index - 2].tag == "CD" == tag_at(tokens, index)
    return index in span and nominal and not year and not cue_at(tokens, index)


def _without_asides(tokens: Tokens, span: range) -> tuple[range, Qualifiers]:
    """ "The lessee, on request," has a qualifier. "Ann Rudd, a widow," is all subject."""
    for index in span[1:]:
        cue, set_off = cue_at(tokens, index), tokens[index - 1].text == ","
        if opens_a_clause(tokens, index) and not (cue and set_off):
            break
        adverbial = tokens[index].word in ("at", "by", "in", "on", "for", "with", "through", "as")
        exception = cue is not None and cue.kind in LIMITS and tokens[index].word == "except"
        priced = cue is not None and cue.kind is QualifierKind.CONSIDERATION
        closed = word_at(tokens, span.stop) == ","
        if (set_off and (cue or (adverbial and closed))) or exception or priced:
            return trimmed(tokens, span.start, index), qualifiers_in(
                tokens, range(index, span.stop)
            )
    return span, []
