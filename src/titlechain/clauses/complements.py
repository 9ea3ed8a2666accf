"""What follows a verb, cut into its target and its qualifiers. No word is left out."""

from typing import NamedTuple

from titlechain.clauses.cues import Cue, cue_at, opens_a_clause
from titlechain.clauses.model import LIMITS, QualifierKind
from titlechain.clauses.tokens import NOUNS, Tokens, tag_at, trimmed, word_at
from titlechain.clauses.verbs import VerbGroup, past_adverbs
from titlechain.values.numbers import CARDINALS
from titlechain.values.patterns import pattern
from titlechain.vocabulary import words

_TRANSFERS, _SAYING = words("clauses", "transfers"), words("clauses", "saying")
_PARTIES, _DESCRIPTIONS = words("clauses", "parties"), words("clauses", "descriptions")
_BINDS_TO = words("clauses", "binds_to")
_ADDS_TO_A_NOUN = pattern(r"(?:(?:all|each|both) of )?(?:who|whom|whose|which)\b|being the same")
_PERIODS = ("day", "month", "year", "hour", "week", "time", "once", "twice")
_STARTS_A_NOUN_PHRASE = ("DT", "PDT", "CD", "$", "PRP$")

Qualifiers = list[tuple[QualifierKind, range]]
Stretch = tuple[QualifierKind | None, range]  # the target has no kind


class Complement(NamedTuple):
    link: range  # the words that complete the predicate: "liable for", "in"
    target: range
    qualifiers: Qualifiers


def read_complement(tokens: Tokens, verb: VerbGroup, stop: int) -> Complement:
    link = range(verb.stop, _link_end(tokens, verb, stop))
    stretches = _stretches(tokens, range(link.stop, stop), verb, bool(link))
    if all(kind for kind, _ in stretches):
        # With no object, the first phrase that is no limit is what the verb is about.
        first = next((n for n, (kind, _) in enumerate(stretches) if kind not in LIMITS), None)
        if first is not None:
            kind, span = stretches[first]
            bare = kind is not QualifierKind.TEMPORAL and not cue_at(tokens, span.start)
            lead = past_adverbs(tokens, span.start) + 1
            if bare and not link and span.start == verb.stop and lead < span.stop:
                link, span = range(span.start, lead), range(lead, span.stop)
            stretches[first] = (None, span)
    target = next((span for kind, span in stretches if not kind), range(link.stop, link.stop))
    return Complement(link, target, [(kind, span) for kind, span in stretches if kind])


def qualifiers_in(tokens: Tokens, span: range) -> Qualifiers:
    """Words before the subject, or between it and the verb."""
    stretches = _stretches(tokens, span, None, True)
    return [(kind or QualifierKind.CIRCUMSTANCE, part) for kind, part in stretches]


def _link_end(tokens: Tokens, verb: VerbGroup, stop: int) -> int:
    at, lemma = past_adverbs(tokens, verb.stop), tokens[verb.head].lemma
    if at + 1 >= stop:
        return verb.stop
    if tokens[at].word == "that" and tokens[at].tag == "IN":
        return at + 1
    if lemma in ("be", "remain", "become") or verb.passive:
        if (tokens[at].word, tokens[at + 1].word) == ("subject", "to"):
            return at + 2
        while (
            tokens[at].pos == "ADJ" and word_at(tokens, at + 1) in ("and", "or") and at + 3 < stop
        ):
            at += 2
        governs = tokens[at + 1].pos == "ADP" and at + 2 < stop
        if tokens[at].pos == "ADJ" and governs:
            limit = cue_at(tokens, at + 1)
            return verb.stop if limit and tokens[at + 1].word != "upon" else at + 2
    return verb.stop


def _stretches(tokens: Tokens, span: range, verb: VerbGroup | None, linked: bool) -> list[Stretch]:
    starts: list[tuple[QualifierKind | None, int]] = []
    in_a_clause = bool(verb) and word_at(tokens, span.start - 1) == "that"
    span = trimmed(tokens, span.start, span.stop)
    index, nested = span.start, False
    while index < span.stop:
        kind = starts[-1][0] if starts else None
        has_target = any(one is None for one, _ in starts)
        cue = cue_at(tokens, index) or (verb and _party_cue(tokens, index, verb, not starts))
        if not starts and not (cue and _leads(tokens, index, cue, verb, linked)):
            leads = past_adverbs(tokens, index)
            prepositional = tag_at(tokens, leads) in ("IN", "TO") and not linked
            quantity = word_at(tokens, leads + 1) in ("least", "most", "to") or (
                tokens[min(leads, span.stop - 1)].dep in ("quantmod", "advmod")
            )
            opens = prepositional and not quantity and not opens_a_clause(tokens, leads)
            starts.append((QualifierKind.CIRCUMSTANCE if opens else None, index))
        elif cue and (not starts or _cuts(tokens, index, cue, kind, in_a_clause)):
            starts.append((cue.kind, index))
            in_a_clause = any(opens_a_clause(tokens, n) for n in range(index, index + cue.length))
            index += cue.length
            continue
        elif (
            kind not in LIMITS
            and (has_target or kind != "participant")
            and _describes(tokens, index)
        ):
            starts.append((QualifierKind.DESCRIPTION, index))
        elif verb and not verb.passive and _starts_the_object(tokens, index, verb, starts[-1]):
            set_off = tokens[index - 1].text == ","
            free = set_off and len(starts) == 1 if kind in LIMITS else not nested
            governed = kind is not QualifierKind.CIRCUMSTANCE or _is_governed(tokens, index, verb)
            if kind and not has_target and free and governed:
                starts.append((None, index))
                in_a_clause = False
            elif len(starts) == 1 and not kind and _is_recipient(tokens, starts[0][1], index, verb):
                starts = [(QualifierKind.PARTICIPANT, starts[0][1]), (None, index)]
        in_a_clause |= opens_a_clause(tokens, index) or _modifies_a_noun(tokens, index)
        nested |= opens_a_clause(tokens, index) or tokens[index].tag in ("VB", "VBG", "VBZ", "VBD")
        index += 1
    ends = [start for _, start in starts[1:]] + [span.stop]
    found = [
        (kind, trimmed(tokens, at, end)) for (kind, at), end in zip(starts, ends, strict=False)
    ]
    return [(kind, part) for kind, part in found if part]


def _describes(tokens: Tokens, index: int) -> bool:
    """ ", who shall be appointed" adds to a noun, and does not narrow it."""
    ahead = " ".join(token.word for token in tokens[index : index + 3])
    return word_at(tokens, index - 1) == "," and bool(_ADDS_TO_A_NOUN.match(ahead))


def _is_governed(tokens: Tokens, index: int, verb: VerbGroup) -> bool:
    """Whether a noun phrase after some other phrase can be this verb's object."""
    head = tokens[tokens[index].head]
    parsed = head.dep in ("dobj", "attr") and head.head in verb.indices
    gives = tokens[verb.head].lemma in _TRANSFERS | _SAYING
    return parsed or gives or (verb.modal and word_at(tokens, verb.stop) == ",")


def _leads(tokens: Tokens, index: int, cue: Cue, verb: VerbGroup | None, linked: bool) -> bool:
    """Whether a cue just after the verb opens a qualifier, and is not the start of the target."""
    bound = tokens[index].word in ("at", "no", "not", "each", "every") and cue.kind == "temporal"
    counts = word_at(tokens, index + 1) in ("least", "less", "more")
    return verb is None or not ((bound and counts) or (linked and cue.kind not in LIMITS))


def _modifies_a_noun(tokens: Tokens, index: int) -> bool:
    token = tokens[index]
    participle = token.tag in ("VBN", "VBG") and token.dep == "acl"
    return participle or token.tag in ("VBZ", "VBP", "VBD", "MD")


def _cuts(
    tokens: Tokens, index: int, cue: Cue, current: QualifierKind | None, in_a_clause: bool
) -> bool:
    before = tokens[index - 1]
    if before.text in (",", ";") or (
        before.word in ("but", "and") and tokens[index - 2].text == ";"
    ):
        return True
    if current is QualifierKind.DESCRIPTION:
        return False
    if before.pos == "CCONJ" and cue.kind in LIMITS and not in_a_clause and cue.length > 1:
        return current not in LIMITS  # "for three years and as long thereafter as"
    if before.pos in ("ADP", "CCONJ", "DET", "SCONJ") or before.word in ("not", "than", "least"):
        return False
    if current in LIMITS:
        return not in_a_clause and cue.kind in LIMITS and opens_a_clause(tokens, index)
    if cue.kind in LIMITS:
        return not in_a_clause or tokens[index].word not in ("upon", "where", "subject", "other")
    deadline = tokens[index].word in ("within", "no", "not") and cue.kind == "temporal"
    follows_a_period = before.word.removesuffix("s") in _PERIODS
    if cue.kind is QualifierKind.TEMPORAL and (current is cue.kind or follows_a_period):
        return False
    return deadline or not in_a_clause


def _party_cue(tokens: Tokens, index: int, verb: VerbGroup, first: bool) -> Cue | None:
    """ "To the lessor" after a verb of giving, and "by the lessee" after a passive."""
    word, before = tokens[index].word, tokens[index - 1]
    lemmas = {tokens[n].lemma for n in verb.indices} | {tokens[n].word for n in verb.indices}
    fits = {
        "to": bool(lemmas & _TRANSFERS) and (first or before.lemma.lower() not in _BINDS_TO),
        "by": verb.passive,
        "with": bool(lemmas & words("clauses", "takes_with")),
        "from": bool(lemmas & words("clauses", "takes_from")),
    }
    if word == "with" and first and lemmas & _SAYING:
        return Cue(QualifierKind.PARTICIPANT, 1)
    governed = word == "to" and tokens[index].head in verb.indices and tokens[index].tag == "IN"
    named = fits.get(word) and (governed or _names_a_party(tokens, index + 1))
    return Cue(QualifierKind.PARTICIPANT, 1) if named else None


def _names_a_party(tokens: Tokens, index: int, most: int = 5) -> bool:
    for token in tokens[index : index + most]:
        if token.pos == "NOUN" and token.word.removesuffix("s").endswith(("er", "or", "ee", "ant")):
            return True
        if token.word.removesuffix("s") in _PARTIES or token.tag in ("NNP", "NNPS", "PRP"):
            return token.word.removesuffix("s") not in words("clauses", "times")
        if token.pos not in ("DET", "ADJ", "NOUN", "PRON") and token.dep != "amod":
            return False
    return False


def _starts_the_object(
    tokens: Tokens, index: int, verb: VerbGroup, current: tuple[QualifierKind | None, int]
) -> bool:
    """A noun phrase that no preposition governs, and that does not describe the name before it."""
    token, before = tokens[index], tokens[index - 1]
    if token.word == "that" and tokens[verb.head].lemma in _SAYING:
        return current[0] is QualifierKind.PARTICIPANT
    if index - current[1] < 1 or before.pos not in (*NOUNS, "PUNCT", "ADV") or before.text == "-":
        return False
    if before.tag in (*_STARTS_A_NOUN_PHRASE, "``") and not (before.tag == "CD" != token.tag):
        return False
    if token.dep == "dobj" and token.head in verb.indices and before.pos == "PROPN" != token.pos:
        return True
    bound = token.word in ("at", "not", "no") and word_at(tokens, index + 1) in ("least", "less")
    described = token.tag in ("JJ", "VBN") and token.dep == "amod" and before.pos in NOUNS
    numbered = tag_at(tokens, index + 1) == "CD" or word_at(tokens, index + 1) in CARDINALS
    land = token.word in ("lot", "lots", "tract", "section") and numbered
    if token.tag not in _STARTS_A_NOUN_PHRASE and not (bound or described or land):
        return False
    if token.tag == "CD" and (before.pos in ("ADV", "NUM") or _is_an_address(tokens, index)):
        return False
    phrase = []
    for following in tokens[index : index + 8]:
        if following.pos in ("ADP", "PUNCT", "CCONJ") and following.text != "-":
            break
        phrase.append(following.word)
    last = phrase[-1].removesuffix("s") if phrase else ""
    describes = last in _DESCRIPTIONS | _PARTIES | {"successor", "executor"}
    return not (describes and before.text == ",") and last not in words("clauses", "times")


def _is_an_address(tokens: Tokens, index: int) -> bool:
    """A number that follows a name, as in "Lot 4", "June 1, 1990" and "Texas 79701"."""
    before = tokens[index - 1]
    figures = tokens[index].text.isdigit() and tokens[index].end - tokens[index].start < 6
    counts = tag_at(tokens, index + 1) in ("NNS", "JJ") or word_at(tokens, index + 1) in (
        "%",
        "percent",
    )
    share = tokens[index].end - tokens[index].start > 2 and word_at(tokens, index + 1) == "of"
    return figures and before.word not in _PARTIES and not counts and not share


def _is_recipient(tokens: Tokens, start: int, index: int, verb: VerbGroup) -> bool:
    """The first of two objects, as in "pay the lessor a royalty"."""
    simple = all(token.pos not in ("ADP", "PUNCT", "VERB") for token in tokens[start:index])
    gives = tokens[verb.head].lemma in _TRANSFERS or tokens[verb.head].word in _TRANSFERS
    named = index - start < 5 and _names_a_party(tokens, start, index - start)
    return gives and simple and named and not opens_a_clause(tokens, index - 1)
