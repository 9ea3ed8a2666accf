"""One claim against the passages that it cites."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from titlechain.answers.checking.conflicts import VALUES, denial, other_value
from titlechain.answers.checking.copies import edits_to_a_copy, misquotation
from titlechain.answers.checking.keeping import says_who_reserved, wrongly_kept
from titlechain.answers.checking.measures import miscounted
from titlechain.answers.checking.roles import direction_is_shown, roles_in, says_who_paid, swapped
from titlechain.answers.checking.statements import (
    Item,
    Reading,
    Statement,
    agree,
    meaning,
    read_passage,
    read_statement,
)
from titlechain.answers.model import Evidence, Support
from titlechain.answers.terms import flattened
from titlechain.vocabulary import words

# Shares of a claim's terms.
GROUNDED, PARTLY, ANCHORED = 0.58, 0.4, 0.3
_NEAR_COPY = 0.7
_MOST_PASSAGES, _MOST_SENTENCES = 5, 3
_TITLE_TERMS = frozenset(map(meaning, words("answers", "title_terms")))
_RECORD_FILLER = frozenset(map(meaning, words("answers", "record_filler")))
_CONVEYS = meaning("convey")
_DEEDS = frozenset(map(meaning, ("deed", "convey", "patent", "assign")))
_BURDENS = frozenset(map(meaning, ("mortgage", "lien", "lease", "easement", "release")))
RANK: dict[Support, int] = {"ungrounded": 0, "partly_grounded": 1, "grounded": 2}
_TOKEN = re.compile(r"\d+(?:[.,/]\d+)*|[^\W_]+|[;:,%]|[.?!](?= |$)")
_DENIED_BEFORE = re.compile(
    r"\b(?:(?:not(?! only)|never|no|neither|nor|without)(?: (?!and |but |or )\w+)?"
    r"|(?:not(?: \w+){1,3}|no \w+|den(?:y|ie[sd])|false|untrue) that(?: the)?) $"
)
_A_ROLE = re.compile(r"(?i)\b(?:grant|less)(?:or|ee)s?\b")
_CLAUSE_END = re.compile(r"; (?:and )?|,? (?:and|but) (?:then |later )|, (?:and|but) ")


class Text(NamedTuple):
    """A passage as it is printed, and as it is read: a row gains its headings."""

    printed: str
    reading: str
    is_a_record: bool = False
    source: str = ""

    @classmethod
    def of(cls, evidence: Evidence) -> "Text":
        return cls(evidence.quote, evidence.reading, bool(evidence.headings), evidence.source)


class Verdict(NamedTuple):
    """`used` are the passages, by position, that it rests on."""

    label: Support
    why: str
    used: tuple[int, ...] = ()
    cover: float = 0.0


def check(claim: str, passages: Sequence[Text]) -> Verdict:
    verdict = _verbatim(claim, passages) or _compared(read_statement(claim), passages)
    clauses = _CLAUSE_END.split(claim)
    if verdict.label != "grounded" and len(clauses) > 1 and all(map(_stands_alone, clauses)):
        parts = [check(clause, passages) for clause in clauses]
        if all(part.label == "grounded" for part in parts):
            used = tuple(dict.fromkeys(n for part in parts for n in part.used))
            return Verdict("grounded", "each clause agrees with its passage", used, 1.0)
    return verdict


def _stands_alone(clause: str) -> bool:
    return all(roles_in(flattened(clause))) or " owns " in clause


@lru_cache(maxsize=8192)
def _spaced(text: str) -> tuple[str, str]:
    """Its words between single spaces, without its punctuation and with it."""
    tokens = _TOKEN.findall(flattened(text).casefold())
    return f" {' '.join(t for t in tokens if t not in ';:,.?!')} ", f" {' '.join(tokens)} "


def is_within(claim: str, text: str) -> bool:
    """Word for word, whatever the capitals, spacing and punctuation."""
    return _spaced(claim)[0] in _spaced(text)[0]


def _verbatim(claim: str, passages: Sequence[Text]) -> Verdict | None:
    wanted, denied = _spaced(claim)[0], None
    if not wanted.strip():
        return None
    for number, passage in enumerate(passages):
        for text in (passage.printed, passage.reading):
            bare, pointed = _spaced(text)
            if wanted not in bare:
                continue
            pattern = "(?: [;:,.?!])* ".join(map(re.escape, wanted.split()))
            for found in re.finditer(f"(?<= ){pattern}(?= )", pointed):
                before = pointed[max(found.start() - 60, 0) : found.start()]
                if len(wanted.split()) < 4 or not _DENIED_BEFORE.search(before):
                    return Verdict("grounded", "it is quoted word for word", (number,), 1.0)
                denied = Verdict("ungrounded", "the passage denies these words", (number,), 1.0)
    return denied


def _compared(claim: Statement, passages: Sequence[Text]) -> Verdict:
    if not claim.terms:
        return Verdict("ungrounded", "it states nothing that can be compared")
    readings = [read_passage(one.reading, one.is_a_record) for one in passages]
    shared = {n: len(claim.terms & one.terms) for n, one in enumerate(readings)}
    order = sorted((n for n in shared if shared[n]), key=lambda n: -shared[n])
    # The parties to one transfer, or the cells of one row, must be found together.
    of_one_deed = all(roles_in(claim.text)) or says_who_reserved(claim)
    if says_who_paid(claim):
        of_one_deed |= any(_parties(one) for one in readings)
    apart = [n for n in order if readings[n].is_a_record or of_one_deed]
    groups = [[n] for n in apart if shared[n] >= shared[order[0]] - 2]
    groups += _deeds(passages, readings, order) if of_one_deed else []
    if pooled := _pooled(claim, readings, [n for n in order if n not in apart]):
        groups.append(pooled)
    verdicts = [_judged(claim, [readings[n] for n in g])._replace(used=tuple(g)) for g in groups]
    nothing = Verdict("ungrounded", "no passage has its words")
    return max(
        verdicts, key=lambda v: (v.label == "grounded", v.cover, -RANK[v.label]), default=nothing
    )


def _parties(reading: Reading) -> set[frozenset[str]]:
    """The names in each transfer that it states."""
    roles = (roles_in(one.text) for one in reading.statements)
    return {frozenset(i.text for side in one for i in side) for one in roles if all(one)}


def _deeds(
    passages: Sequence[Text], readings: Sequence[Reading], order: list[int]
) -> list[list[int]]:
    """A deed names its parties once, and its other paragraphs say "Grantor" and "Grantee"."""
    groups = []
    for source in dict.fromkeys(passages[n].source for n in order):
        own = [n for n in order if passages[n].source == source and not readings[n].is_a_record]
        naming = [n for n in own if _parties(readings[n])]
        if len(set().union(*(_parties(readings[n]) for n in naming))) == 1:
            others = (n for n in own if n not in naming and _A_ROLE.search(passages[n].reading))
            groups += [[naming[0], n] for n in others]
    return groups


def _pooled(claim: Statement, readings: Sequence[Reading], order: list[int]) -> list[int]:
    """The best passage, and then whichever adds most."""
    chosen: list[int] = []
    left = set(claim.terms)
    while order and len(chosen) < _MOST_PASSAGES:
        best = max(order, key=lambda n: len(left & readings[n].terms))
        if not left & readings[best].terms:
            break
        chosen.append(best)
        left -= readings[best].terms
    return chosen


def _judged(claim: Statement, readings: Sequence[Reading]) -> Verdict:
    stated = [one for reading in readings for one in reading.statements]
    is_a_record = readings[0].is_a_record
    have = frozenset().union(*(reading.terms for reading in readings))
    wanted = (claim.terms - _RECORD_FILLER if is_a_record else claim.terms) or claim.terms
    cover = len(wanted & have) / len(wanted)
    anchor = max(len(wanted & one.terms) for one in stated)

    def verdict(label: Support, why: str) -> Verdict:
        return Verdict(label, why, cover=cover)

    if cover < PARTLY or anchor < min(len(wanted), max(2, min(4, ANCHORED * len(wanted)))):
        return verdict("ungrounded", "too few of its words are in the passage")
    strict = is_a_record or all(roles_in(claim.text))
    edits = None if is_a_record else edits_to_a_copy(claim, stated)
    if why := swapped(claim, stated) or misquotation(claim, edits or ()):
        return verdict("ungrounded", why)
    if why := denial(claim, stated):
        return verdict("ungrounded", why)
    if why := miscounted(claim, stated):
        return verdict("ungrounded", why)
    if why := other_value(claim, stated):
        # A long paraphrase has other facts in it, which may still be right.
        sure = strict or edits is not None or len(wanted) - anchor < 3
        return verdict("ungrounded" if sure else "partly_grounded", why)
    if lacking := [item for item in claim.items if _lacks(item, stated, have, strict)]:
        wrong = strict and any(item.kind in VALUES for item in lacking)
        return verdict("ungrounded" if wrong else "partly_grounded", _not_there(lacking))
    absent = [i for i in claim.items if i.kind == "word" and wanted.intersection(i.terms) - have]
    if absent and (
        is_a_record
        or _together(wanted, stated) < GROUNDED
        or _adds_to_a_copy(claim, stated, absent)
    ):
        return verdict("partly_grounded", _not_there(absent))
    if (
        is_a_record
        and _CONVEYS in claim.terms
        and have & _BURDENS - claim.terms
        and not have & _DEEDS
    ):
        return verdict("partly_grounded", "the instrument is not shown to be a conveyance")
    if fault := wrongly_kept(claim, stated):
        return verdict(*fault)
    if not direction_is_shown(claim, stated):
        return verdict("partly_grounded", "the passage does not show who gave and who took")
    return verdict("grounded", "its names, numbers, dates and negation agree with the passage")


def _together(wanted: frozenset[str], stated: Sequence[Statement]) -> float:
    """The share of the terms in a few sentences. Those of a long page have most words somewhere."""
    left = wanted
    for _ in range(_MOST_SENTENCES):
        left = min((left - one.terms for one in stated), key=len)
    return 1 - len(left) / len(wanted)


def _lacks(item: Item, stated: Sequence[Statement], have: frozenset[str], strict: bool) -> bool:
    if item.kind == "word":
        return strict and item.value in _TITLE_TERMS and item.value not in have
    if item.kind not in VALUES:
        return False
    terms = set(item.terms) - (_RECORD_FILLER if strict else frozenset())
    if item.kind == "name" and (not terms or (terms <= have and not strict)):
        return False
    found = any(agree(item, other) for one in stated for other in one.items)
    if item.kind == "name":
        return not found or (strict and not terms <= have)
    if item.kind == "date" and not strict and not found:
        # A day may be given in one sentence, and its year in another.
        parts = (other for one in stated for other in one.items if other.kind == "date")
        return not (terms <= have and any(agree(other, item) for other in parts))
    return not found


def _adds_to_a_copy(claim: Statement, stated: Sequence[Statement], absent: list[Item]) -> bool:
    """A paraphrase may use other words, but a copy with a word put in says something more."""
    ours = [term for item in claim.items for term in item.terms]
    nearest = max(stated, key=lambda one: len(one.terms & claim.terms))
    theirs = [term for item in nearest.items for term in item.terms]
    runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    copied = sum(run.size for run in runs if run.size > 1)
    together = "".join("x" if item in absent else "." for item in claim.items if item.terms)
    return copied >= _NEAR_COPY * min(len(ours), max(len(theirs), 6)) or "xxx" in together


def _not_there(items: Sequence[Item]) -> str:
    shown = list(dict.fromkeys(f'"{item.text}"' for item in items))[:5]
    return f"the passage does not have {', '.join(shown)}"
