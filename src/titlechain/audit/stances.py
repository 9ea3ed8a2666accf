"""The side that a clause takes on a question: so or not so, done or outstanding, up or down."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from titlechain.audit.outline import Statement
from titlechain.audit.propositions import clauses_in, is_supposed
from titlechain.audit.scopes import axis_values
from titlechain.audit.terms import Terms, alternatives, content, cue, stems, tokens
from titlechain.vocabulary import spellings

TRUTH, PROGRESS, EXTENT = "truth", "progress", "extent"
LIMITED, UNLIMITED = "limited", "not so limited"
_ONLY = re.compile(r"\b(?:only|solely|exclusively|(?:limited|restricted|confined) to)\b")
_EVERY = re.compile(r"(?<=\w )(?:all|any|every|anyone|everyone)\b")
DENIED, STATED, DONE, OUTSTANDING = "denied", "stated", "done", "outstanding"
_NEGATED = re.compile(
    r"(?i)\b(?:not(?! only| limited)|never|no(?! (?:more|less|fewer|later|longer) than|\.)"
    r"|nobody|nothing|cannot|none"
    r"|nor|neither|fail(?:s|ed)? to|free (?:of|from))\b|n't"
)
_QUALIFIED = re.compile(
    r"(?i)\b(?:where|except|only|otherwise|either|some|always|than|alone|themselves|itself|other"
    r"|without|recommend\w*|ask\w*|hope\w*|want\w*|fear\w*|risk)\b|\?|^(?:which|it|they|this is)\b"
)
_NOT_YET = re.compile(
    r"(?i)\b(?:ha(?:s|ve)(?: still)?(?: not|n't| never)|yet|not been|no .* been)\b"
)
_TO_COME = re.compile(r"(?i)\b(?:will|shall|must|won't|to be|plans? to|going to)\b")


class Stance(NamedTuple):
    statement: Statement
    clause: str
    question: str
    side: str
    run: tuple[str, ...]  # its other words, in order
    step: str = ""

    @property
    def terms(self) -> Terms:
        return frozenset(self.run)

    @property
    def is_to_come(self) -> bool:
        return bool(_TO_COME.search(self.clause))


@cache
def _steps() -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(un)?({alternatives(spellings('audit', 'steps'))})(?![\w-])")


def _run(text: str) -> tuple[str, ...]:
    idle = stems("selves") | stems("light")
    return tuple(t.term for t in tokens(text) if content([t]) and t.term not in idle)


def _unconditional(text: str) -> Iterator[str]:
    for part in re.split(r"; |, (?:and|but|so|with) ", text):
        if not re.search(r"(?i)\b(?:if|unless|whether|when)\b", part):
            yield from clauses_in(part)


def stances_in(statement: Statement) -> Iterator[Stance]:
    text = statement.unnumbered
    for clause in _unconditional(text):
        clause = re.sub(r"(?i)^(?:because|since|although|though|while|but|as) ", "", clause)
        clause = re.sub(r"^.*\b(?:is|was|found|shows?|showed|confirm\w*|note) that ", "", clause)
        clause = re.sub(r"(?i)^(?:\w+ly, )?(?:all|half|some|part|most|much) of ", "", clause)
        if is_supposed(re.sub(r"\b(?:before|after)\b", "", clause)):
            continue
        if not cue("historical").search(clause):
            yield from _progress(statement, clause)
            yield from () if _NEGATED.search(clause) else _extent(statement, clause)
            yield from () if _QUALIFIED.search(clause) else _sides(statement, clause)


def _progress(statement: Statement, clause: str) -> Iterator[Stance]:
    step, waiting = _steps().search(clause), cue("outstanding").search(clause)
    kind = spellings("audit", "steps")[step[2].lower()] if step else ""
    run = _run(_NEGATED.sub("", _steps().sub("", cue("outstanding").sub("", clause))))
    if waiting or (step and (step[1] or (_NEGATED.search(clause) and _NOT_YET.search(clause)))):
        if not (waiting and _NEGATED.search(clause[: waiting.start()])):
            yield Stance(statement, clause, PROGRESS, OUTSTANDING, run, kind)
    elif step and not (_NEGATED.search(clause) or _TO_COME.search(clause[: step.start()])):
        before = clause[: step.start()]
        past = re.search(r"(?i)\b(?:has|have|was|were|already|now)\b(?: \w+){0,2} $", before)
        routine = re.search(r"\b(?:is|are|be|to)(?: \w+ly)? $", before)
        if past or (step[2].endswith("ed") and not routine) or step[2].startswith("in "):
            yield Stance(statement, clause, PROGRESS, DONE, run, kind)


def _extent(statement: Statement, clause: str) -> Iterator[Stance]:
    """ "treats only children", against "treats children and adults" or "treats all ages"."""
    if found := _ONLY.search(clause):
        frame, limit = _run(clause[: found.start()]), _run(clause[found.end() :])
        if not limit:  # "is for children only"
            frame, limit = frame[:-1], frame[-1:]
        if limit and not re.search(r"\d| (?:and|or) ", clause[found.end() :]):
            yield Stance(statement, clause, EXTENT, LIMITED, frame, limit[0])
    elif found := _EVERY.search(clause):
        yield Stance(statement, clause, EXTENT, UNLIMITED, _run(clause[: found.start()]))
    else:
        for both in re.finditer(r"([\w-]+) (?:and|as well as|or)(?: to| for)? ([\w-]+)", clause):
            for one in _run(both[0]):
                frame = _run(clause[: both.start()])
                yield Stance(statement, clause, EXTENT, UNLIMITED, frame, one)


def _sides(statement: Statement, clause: str) -> Iterator[Stance]:
    denials = len(_NEGATED.findall(clause))
    if denials == 1:
        own = re.split(r" and (?=(?:had|has|have|was|were|is|are|will|does|do)\b)", clause)
        denied = next(one for one in own if _NEGATED.search(one))
        if denied is own[0]:
            yield Stance(statement, denied, TRUTH, DENIED, _run(_NEGATED.sub("", denied)))
    if denials:
        return
    if not cue("rejecting", "withholding", "outstanding").search(clause):
        yield Stance(statement, clause, TRUTH, STATED, _run(clause))
    for table in ("opposites", "contraries"):
        pattern, values = axis_values(table)
        found = {values[one.lower()] for one in pattern.findall(clause)}
        if len(found) == 1:
            [(question, side)] = found
            yield Stance(statement, clause, question, side, _run(pattern.sub("", clause)))
