"""A question put to the ledger of each tract, and the reply as claims that cite instruments."""

import calendar
import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from titlechain.answers.citing import Citations
from titlechain.answers.ledger.burdens import burdens
from titlechain.answers.ledger.defects import defects, doubt
from titlechain.answers.ledger.holdings import ownership, revenue
from titlechain.answers.ledger.instruments import transfers
from titlechain.answers.ledger.questions import (
    PARTY,
    Question,
    is_ledger_word,
    read_question,
    words_of,
)
from titlechain.answers.ledger.quoting import Quoter, Sources
from titlechain.answers.ledger.sums import A_SUM, sums
from titlechain.answers.ledger.topics import Topic, topic_of
from titlechain.answers.ledger.tract import Line, Tract, day_in_words, decisions_on, listed
from titlechain.answers.model import Claim, Evidence, Support
from titlechain.answers.terms import stem, stems
from titlechain.evidence.passage import file_name
from titlechain.record.examination import Examination
from titlechain.values.names import is_given_name

_MOST_LINES = 60
_MOST_OTHER_WORDS = 10
_PROVISIONALLY = "Provisionally"
_OF_LAND = re.compile(r"(?i)\d{1,3}|[nsew]{1,2}\d?|(?:north|south)?(?:east|west)?|half")
_IN_FORCE = (
    r"\b(?:as of|open|outstanding|held|force|there|lessee|operat)"
    r"|^(?:was|were|is) .*\b(?:mortgaged|leased|encumbered|burdened|subject to|under)\b"
)


class Consulted(NamedTuple):
    """`stranger` is a name that the question asks the record about, and that no source has.

    `elsewhere` is set when it asks who owns other land, and `sums` are the words that give a price.
    """

    claims: tuple[Claim, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    cautions: tuple[str, ...] = ()
    stranger: str = ""
    elsewhere: bool = False
    sums: tuple[Evidence, ...] = ()


def consult(
    text: str, sources: Sources, examined: Callable[[date | None], Sequence[Examination]]
) -> Consulted:
    """Empty unless the ledger understands every word of the question."""
    words = words_of(text)
    rough = " ".join(word.lower() if is_ledger_word(word) else PARTY for word in words)
    if rough.count(PARTY) > _MOST_OTHER_WORDS or not (topic_of(rough) or re.search(A_SUM, rough)):
        return Consulted()
    if not sources.weights(stems("record_signs")):
        return Consulted()
    tracts = [Tract(one) for one in examined(None)]
    read = [(read_question(text, tract), tract) for tract in tracts]
    understood = [(question, tract) for question, tract in read if not question.unknown]
    if not understood:
        unknown = min((question.unknown for question, _ in read), key=len, default=())
        doubts = (line.text for tract in tracts if (line := doubt(tract.result)))
        why = f'The ledger did not answer, since it does not know "{" ".join(unknown)}".'
        cautions = (why, *(doubts if len(tracts) == 1 else ())) if unknown else ()
        if not topic_of(rough):
            return Consulted()
        of_land = bool(unknown) and all(map(_OF_LAND.fullmatch, unknown))
        elsewhere = of_land and topic_of(rough) is ownership
        return Consulted((), (), cautions, _stranger(unknown, sources), elsewhere)
    # A tract that has the party is meant, rather than one that has the word in its name.
    most = max(len(question.parties) for question, _ in understood)
    understood = [pair for pair in understood if len(pair[0].parties) == most]
    first = understood[0][0]
    if first.has(A_SUM):
        found = (one for pair in understood for one in sums(*pair, Quoter(sources)))
        return Consulted(sums=tuple(found))
    if not (topic := topic_of(first.frame)):
        return Consulted()
    changes = understood if first.last_year and topic is ownership else []
    if day := _as_of(first, topic):
        meant = {(tract.result.file, tract.result.tract) for _, tract in understood}
        then = [Tract(one) for one in examined(day)]
        today = {(tract.result.file, tract.result.tract): q for q, tract in understood}
        # Land may have been divided since, and so have had another name.
        own = [t for t in then if (t.result.file, t.result.tract) in meant]
        own = own or [t for t in then if t.result.file in {file for file, _ in meant}]
        understood = [
            (today.get((t.result.file, t.result.tract), first)._replace(when=None), t) for t in own
        ]
    if changes:
        topic, understood = _over_the_years, [*understood, *changes]
    return _answered(topic, understood, Quoter(sources), several=len(tracts) > 1)


def _over_the_years(question: Question, tract: Tract) -> list[Line]:
    """The owners as the years began, and then each transfer in them."""
    return transfers(question, tract) if question.when else ownership(question, tract)


def _stranger(unknown: Sequence[str], sources: Sources) -> str:
    names = [w for w in unknown if w.isalpha() and (w.istitle() or is_given_name(w))]
    absent = [name for name in names if not sources.weights([stem(name)])]
    return " ".join(absent) if len(names) == len(unknown) else ""


def _as_of(question: Question, topic: Topic) -> date | None:
    """The day on which ownership is asked for. A year or a month means its last day."""
    when = question.when
    in_force = topic is burdens and question.has(_IN_FORCE)
    in_force &= not question.has(r"\b(?:after|since|between) %")
    if not when or not when.year or not (topic in (ownership, revenue) or in_force):
        return None
    if question.last_year or question.has(r"\b(?:before|prior to) %"):
        return date(when.year, when.month or 1, when.day or 1) - timedelta(1)
    month = when.month or 12
    return date(when.year, month, when.day or calendar.monthrange(when.year, month)[1])


def _answered(
    topic: Topic, asked: Sequence[tuple[Question, Tract]], quoter: Quoter, several: bool
) -> Consulted:
    citations = Citations()
    claims: dict[str, Claim] = {}
    cautions = []
    for question, tract in asked:
        result = tract.result
        lines = list(dict.fromkeys(topic(question, tract)))
        if len(lines) > _MOST_LINES:
            more = f"{len(lines) - _MOST_LINES} more like these are left out; examine lists them."
            lines[_MOST_LINES:] = [Line(more, lines[_MOST_LINES].entries, concluded=False)]
        if lines and (caution := doubt(result)):
            lines += [caution] * (topic is not defects)
            cautions.append(caution.text)
        name = result.tract or file_name(result.file)
        lead = f"{name}: " * several
        lead += f"As of {day_in_words(result.as_of)}: " if result.as_of else ""
        for line in lines:
            claim = _claim(line, lead, tract, citations.labels(quoter.behind(line, result)))
            claims.setdefault(claim.text, claim)
    return Consulted(tuple(claims.values()), citations.evidence, tuple(dict.fromkeys(cautions)))


def _claim(line: Line, lead: str, tract: Tract, cites: tuple[str, ...]) -> Claim:
    result = tract.result
    text, caution = line.text, line.caution
    label: Support = "grounded"
    why = "it is derived from the instruments cited"
    decided = [
        decision
        for entry in line.entries
        if entry in tract.entries
        for decision in decisions_on(tract.entries[entry])
    ]
    decided += [result.decided[field].decision for field in line.fields if field in result.decided]
    changed = (owner.party for owner in result.owners if owner.decided)
    if not decided and line.text.startswith((*changed, "\0")):
        decided = [one.id for one in result.decisions if one.applied]
    if not cites:
        label, why = "partly_grounded", "it is the examination's finding, with no words to quote"
    if decided:
        label, why = "partly_grounded", f"it rests on {listed(decided)}, decided by an examiner"
    if line.concluded and (result.holds or result.verdict == "HOLD"):
        label, why = "partly_grounded", "the examination has a hold that could change it"
        text, caution = f"{_PROVISIONALLY}: {text}", caution or _PROVISIONALLY
    return Claim(text=lead + text, cites=cites, label=label, why=why, derived=True, caution=caution)
