"""Verb groups: a finite verb with its modal, negation, auxiliaries and the verbs joined to it."""

from dataclasses import dataclass, field

from titlechain.clauses.tokens import Tokens, tag_at, trimmed, word_at
from titlechain.vocabulary import words

_ACTS, _POWERS = words("clauses", "acts"), words("clauses", "powers")
_SAYING = words("clauses", "saying")
_CONFERS = ("give", "grant")
_BARS = words("clauses", "bars")
_INTERRUPTS_A_POWER = (",", "at", "from", "upon", "on", "during", "within", "after", "but")
_LONGEST_INTERRUPTION = 25
_FINITE = ("VBZ", "VBP", "VBD")
_NOT_ADVERBS = ("well", "as", "when", "where", "once", "prior", "at", "no", "more", "less", "there")
_ADVERBS = ("not", "n't", "hereby", "longer", "either", "neither")
_JOINS = ("and", "or", "nor")
_OPENS_A_PHRASE = words("clauses", "function_words")


@dataclass
class VerbGroup:
    """`indices` are the predicate's words. `head` is the last verb, which takes the target."""

    indices: list[int]
    head: int
    run: int  # where the last run of joined verbs begins
    modal: bool = False
    passive: bool = False
    interposed: list[range] = field(default_factory=list)  # "shall, on request, file"
    inner_subject: range | None = None  # "in no event shall the lessor be liable"

    @property
    def first(self) -> int:
        return self.indices[0]

    @property
    def stop(self) -> int:
        return self.indices[-1] + 1


def verb_groups(tokens: Tokens) -> list[VerbGroup]:
    groups: list[VerbGroup] = []
    index = 0
    while index < len(tokens):
        if _is_finite(tokens, index):
            groups.append(group_at(tokens, index, groups[-1].stop if groups else 0))
            index = groups[-1].stop
        else:
            index += 1
    if not groups:  # a past tense that was taken for a participle
        roots = (
            n for n, t in enumerate(tokens) if n and t.dep == "ROOT" and t.tag in ("VBN", "VB")
        )
        groups = [group_at(tokens, n, 0) for n in roots if word_at(tokens, n - 1) != "to"]
    return groups


def command_at(tokens: Tokens, start: int) -> VerbGroup | None:
    """ "Submit two copies" is addressed to the reader, and has no subject."""
    at = past_adverbs(tokens, start)
    governs = tag_at(tokens, at + 1) in ("DT", "PRP$", "CD") or word_at(tokens, at + 1) == "whether"
    if tag_at(tokens, at) == "VB" or (governs and word_at(tokens, at) in _ACTS | _SAYING):
        return group_at(tokens, at, start)
    return None


def _is_finite(tokens: Tokens, index: int) -> bool:
    token = tokens[index]
    if tag_at(tokens, index - 1) == "HYPH" and tokens[index - 1].end == token.start:
        return False
    if token.word == "need" and word_at(tokens, index + 1) == "not":
        return True
    if token.tag == "MD":
        return token.word != "will" or tag_at(tokens, index - 1) not in ("PRP$", "JJ", "POS")
    determined = word_at(tokens, index - 1) in ("the", "a", "an", "to", "its", "their", "of")
    modifies = token.dep in ("amod", "compound", "acl") and token.tag == "VBD"
    return token.tag in _FINITE and not (determined and token.pos != "AUX") and not modifies


def group_at(tokens: Tokens, index: int, floor: int) -> VerbGroup:
    """The group whose first verb is here. It takes in the adverbs before it, back to `floor`."""
    start = index
    while start > floor and _is_adverb(tokens, start - 1) and tokens[start - 1].head >= index:
        start -= 1
    group = VerbGroup([*range(start, index + 1)], index, index)
    group.modal = tokens[index].tag == "MD" or tokens[index].word == "need"
    if group.modal and word_at(tokens, index + 1) != "to":
        _after_a_modal(tokens, group)
    while _join_verbs(tokens, group) or _after_an_auxiliary(tokens, group) or _chain(tokens, group):
        pass
    negates = word_at(tokens, group.stop) in ("not", "n't") and tokens[group.head].pos == "AUX"
    bound = word_at(tokens, group.stop + 2) in ("than", "exceed")
    if tag_at(tokens, group.stop) == "RP" or (negates and not bound):
        group.indices.append(group.stop)
    return group


def _is_adverb(tokens: Tokens, index: int) -> bool:
    word = word_at(tokens, index)
    if word in ("no", "any") and word_at(tokens, index + 1) == "longer":
        return True
    if word == "so":  # "if it so provides", and not ", so it ends"
        return word_at(tokens, index - 1) != "," and tag_at(tokens, index + 1).startswith("VB")
    if word == "not" and word_at(tokens, index + 2) == "than":
        return False
    adverb = tag_at(tokens, index) == "RB" or word in _ADVERBS
    return adverb and word not in _NOT_ADVERBS


def past_adverbs(tokens: Tokens, index: int) -> int:
    start = index
    while _is_adverb(tokens, index) or (
        index > start and word_at(tokens, index) in _JOINS and _is_adverb(tokens, index + 1)
    ):
        index += 1
    return index


def _take(group: VerbGroup, start: int, verb: int, joined: bool = False) -> bool:
    group.indices += range(start, verb + 1)
    group.head, group.run = verb, group.run if joined else verb
    return True


def _after_a_modal(tokens: Tokens, group: VerbGroup) -> None:
    modal, at = group.head, past_adverbs(tokens, group.stop)
    if at >= len(tokens):
        group.indices += range(group.stop, at)
        return
    inverts = word_at(tokens, modal - 1) == "nor" or (
        word_at(tokens, modal - 2) == "no" and word_at(tokens, modal - 3) in ("in", "under", "at")
    )
    interrupts = not tokens[at].text.isalpha() or tokens[at].word in _OPENS_A_PHRASE
    if not inverts and not interrupts:
        _take(group, group.stop, at)
        return
    later = [n for n in range(at + 1, len(tokens)) if _may_be_base(tokens, n)]
    resumed = {past_adverbs(tokens, n + 1) for n in range(at, len(tokens)) if tokens[n].text == ","}
    verb = next((n for n in later if n == tokens[modal].head or n in resumed), None)
    verb = later[0] if later and (inverts or verb is None or tokens[at].text != ",") else verb
    group.indices += range(group.stop, at)
    if verb is None:
        return
    resumes = verb
    while resumes - 1 > at and _is_adverb(tokens, resumes - 1):
        resumes -= 1
    between = trimmed(tokens, at, resumes)
    if inverts:
        lead = 1 if word_at(tokens, modal - 1) == "nor" else 3
        group.indices[:] = sorted({*range(modal - lead, modal), *group.indices})
        group.inner_subject = between
    elif between:
        group.interposed.append(between)
    _take(group, resumes, verb)


def _may_act(tokens: Tokens, index: int) -> bool:
    return word_at(tokens, index) in _ACTS


def _may_be_base(tokens: Tokens, index: int) -> bool:
    before = word_at(tokens, index - 1)
    if before in ("to", "the", "a", "an", "of") or tag_at(tokens, index - 1) == "MD":
        return False
    takes_an_object = tag_at(tokens, index + 1) in ("DT", "PRP$")
    if tokens[index].tag in ("VB", "VBP") or (before == "either" and takes_an_object):
        return True
    return _may_act(tokens, index) and (before == "," or takes_an_object)


def _after_an_auxiliary(tokens: Tokens, group: VerbGroup) -> bool:
    lemma, start = tokens[group.head].lemma, group.stop
    at = past_adverbs(tokens, start)
    wanted = {"be": ("VBN", "VBD", "VBG"), "have": ("VBN", "VBD"), "do": ("VB", "VBP")}.get(lemma)
    if not wanted or at >= len(tokens):
        return False
    if tokens[at].text == "," and tokens[group.head].dep in ("aux", "auxpass"):
        verb = tokens[group.head].head
        if verb > at and tokens[verb - 1].text == ",":
            group.indices += range(start, at)
            group.interposed.append(trimmed(tokens, at, verb))
            start = at = verb
    emphatic = lemma == "do" and (at > start or _may_act(tokens, at))
    describes = tokens[at].dep == "amod" and tag_at(tokens, at + 1).startswith(("NN", "JJ"))
    if not emphatic and (tokens[at].tag not in wanted or describes):
        return False
    group.passive = lemma == "be" and tokens[at].tag != "VBG"
    return _take(group, start, at)


def _join_verbs(tokens: Tokens, group: VerbGroup) -> bool:
    """ "Assign, sublet or transfer": verbs with no object between them."""
    at, last = group.stop, None
    linked = tag_at(tokens, at) in ("IN", "RP", "TO") or word_at(tokens, at) in ("in", "on")
    if linked and word_at(tokens, at + 1) in _JOINS:
        at += 1  # "comply with and enforce"
    while word_at(tokens, at) in (",", *_JOINS):
        closes = word_at(tokens, at) != "," or word_at(tokens, at + 1) in _JOINS
        verb = past_adverbs(tokens, at + 1 + (word_at(tokens, at) == "," and closes))
        if verb >= len(tokens) or tokens[verb].tag == "MD" or not tokens[verb].text.isalpha():
            break
        verbal = tokens[verb].pos == "VERB" or _may_act(tokens, verb)
        if tokens[verb].pos == "AUX" or not (verbal or tokens[verb].pos in ("NOUN", "ADJ")):
            break
        at = verb + 1
        if closes:
            last = verb if verbal or group.modal else None
            break
    return last is not None and _take(group, group.stop, last, joined=True)


def _chain(tokens: Tokens, group: VerbGroup) -> bool:
    """ "Agrees to pay", "is prohibited from selling" and "has the right to enter"."""
    at, lemma = past_adverbs(tokens, group.stop), tokens[group.head].lemma
    if lemma in ("have", "be", "retain", "reserve") or (group.passive and lemma in _CONFERS):
        for ahead in range(at, min(at + 7, len(tokens))):
            if tokens[ahead].word in _POWERS or (lemma == "be" and tokens[at].pos == "ADJ"):
                at = ahead + 1
                if word_at(tokens, at) == "to" or lemma == "be":
                    break
            elif tokens[ahead].pos not in ("DET", "ADJ", "CCONJ"):
                break
    verb = past_adverbs(tokens, at + 1)
    infinitive = word_at(tokens, at) == "to" and (
        tag_at(tokens, verb) == "VB" or (_may_act(tokens, verb) and tag_at(tokens, at) == "TO")
    )
    barred = word_at(tokens, at) == "from" and tag_at(tokens, verb) == "VBG" and lemma in _BARS
    if not (infinitive or barred):
        return at > group.stop and _after_a_power(tokens, group, at)
    group.passive = False
    return _take(group, group.stop, verb)


def _after_a_power(tokens: Tokens, group: VerbGroup, at: int) -> bool:
    """ "Has the right, at any time, to enter"."""
    if word_at(tokens, at - 1) not in _POWERS or word_at(tokens, at) not in _INTERRUPTS_A_POWER:
        return False
    for to in range(at, min(at + _LONGEST_INTERRUPTION, len(tokens))):
        if tokens[to].tag in ("MD", "VBZ", ":"):
            break
        if tokens[to].word == "to" and tag_at(tokens, verb := past_adverbs(tokens, to + 1)) == "VB":
            group.indices += range(group.stop, at)
            group.interposed.append(trimmed(tokens, at, to))
            return _take(group, to, verb)
    return False
