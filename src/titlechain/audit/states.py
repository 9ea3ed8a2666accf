"""What is said to be done or outstanding, present or absent, rising or falling, and how often."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.outline import Statement
from titlechain.audit.phrasing import PERIOD_WORDS
from titlechain.audit.propositions import (
    clauses_in,
    head_of,
    is_supposed,
    named_by,
    phrase_after,
    phrase_before,
    subject_before,
)
from titlechain.audit.qualities import qualities_in
from titlechain.audit.terms import Terms, alternatives, cue, stems, terms_of
from titlechain.vocabulary import spellings

_STEPS = spellings("audit", "steps")
_STEP = rf"(?P<step>{alternatives(_STEPS)})(?![\w-])"
_ADVERBS = r"(?: (?:already|now|since|all|both|also|still|\w+ly))*"
_DONE = re.compile(
    rf"(?i) (?:(?:has|have){_ADVERBS} been|was|were|(?P<now>is|are)){_ADVERBS} {_STEP}"
)
_DID = re.compile(
    rf"(?i)(?:\b(?:has|have|already)|^(?:we|I|the \w+(?: \w+)??)){_ADVERBS} {_STEP} (?=\w)"
)
_NOT_DONE = re.compile(
    rf"(?i) (?:(?:has|have|is|are){_ADVERBS}(?: not|n't| never| yet to| still to)(?: yet)?"
    r"(?: been| be)? |(?:remains?|still needs?|still has|must still) (?:to )?be |(?:is|are"
    rf"|remains?){_ADVERBS} un){_STEP}"
)
_REFUSED = re.compile(rf"(?i)\b(?:refus\w+|declin\w+) to {_STEP} ")
_FINISHED = re.compile(r" (?P<step>finished|concluded) (?:on|in|last)\b")
_NONE_DONE = re.compile(rf"(?i)^no (?P<thing>[\w' -]{{3,50}}?) (?:has|have)(?: yet)? been {_STEP}")
_OUTSTANDING = re.compile(
    rf"(?i) (?:is|are|remains?){_ADVERBS} (?:pending|outstanding|awaited|delinquent|overdue"
    r"|in draft|(?:still )?before the (?:council|board|court|committee)|under (?:review"
    r"|negotiation|way)|in progress|(?<=still )running|being negotiated|incomplete|unfinished"
    r"|unknown|(?<=still )vacant)\b| remains? (?=in |on ).* must be removed| (?:still )?"
    r"(?:awaits?|(?<=still )(?:requires?|needs?)|(?:is|are) (?:still )?awaiting) "
    r"(?=(?:\w+'?s? ){0,3}(?:approval|signature|sign-off|review))"
)
_NOT_BEGUN = re.compile(r" (?:will not|won't|cannot) (?:begin|start)\b")
_NEGOTIATING = re.compile(
    r"(?i)\b(?:still negotiating|negotiations(?=.* (?:continu|ongoing|under way))) (?:to \w+|for"
    r"|over|on) "
)
_AWAITS = re.compile(
    r"(?i)\b(?:(?:is|are) (?:still )?(?:(?:waiting|looking) (?:for|on)|awaiting)|still (?:needs?"
    r"|awaits?|lacks?)) (?!to\b)"
)
_LACKS = re.compile(
    r"(?i)\b(?:(?P<found>had|found|find|saw|observed|detected|identified|disclosed|showed"
    r"|revealed|reported|recorded|there (?:was|were))|has|have|needs?|requires?|involves?"
    r"|contains?|carries|charges?|(?:there) (?:is|are|will be)) no |\b(?:does|do|will) not "
    r"(?:have|need|require|involve|contain|charge) (?:any |an? )?|^no (?=[\w -]{3,40} (?:is|are"
    r"|will be) (?:needed|required|planned|expected|proposed|charged|hired|necessary))"
)
_HAS = re.compile(
    r"(?i)\b(?:has|have|needs?|requires?|involves?|contains?|carries|charges?|expect|hire|plan for"
    r"|there (?:is|are|will be)) (?!no\b|not\b|to\b|been\b)(?:about |up to )?"
)
_TRENDS = {"rose": "up", "grew": "up", "increased": "up", "climbed": "up", "risen": "up"}
_TRENDS |= {"grown": "up", "fell": "down", "fallen": "down", "declined": "down", "shrank": "down"}
_TRENDS |= {"decreased": "down", "dropped": "down"}
_TREND = re.compile(rf"(?i)\b({alternatives(_TRENDS)})\b")
_OFTEN = re.compile(
    rf"(?i)\b(?:({alternatives(PERIOD_WORDS)})|(?<!\d )(?:every|each|once an?|once per) (year"
    r"|quarter|month|week|day|night|hour)|(nightly))\b"
)
_Found = tuple[str, str, str, str, Terms]  # as `Said`
_NEGATIVE = re.compile(r"(?i)\b(?:no|not|never|none|nor|neither|without)\b|n't")


class State(NamedTuple):
    """Two states of one thing conflict when they answer one `question` differently."""

    statement: Statement
    thing: str
    question: str
    answer: str
    step: str = ""  # of progress: what was or was not done, where that is said
    context: Terms = frozenset()  # whose it is, or what else the clause says
    clause: str = ""

    @property
    def terms(self) -> Terms:
        return named_by(self.thing) - stems("idle_dates")

    @property
    def head(self) -> str:
        return head_of(self.thing)


def states_in(statement: Statement) -> Iterator[State]:
    if not (statement.is_prose and statement.is_in_words):
        return
    text = statement.unnumbered
    conditional = re.match(r"(?i)(?:if|unless|when|once|where|should)\b", text)
    for clause in () if conditional else clauses_in(text):
        clause = re.sub(r"(?i)^(?:because|since|although|though|while|but|as) ", "", clause)
        clause = re.sub(r" (?:is|are) [\w ]{3,30} and (?=(?:has|have) (?:not|yet))", " ", clause)
        if is_supposed(re.sub(r"still before", "", clause)) or re.search(
            r"(?i)\b(?:previously|formerly|originally|used to)\b", clause
        ):
            continue
        found = (
            *_progress(clause),
            *_presence(clause),
            *_trend(clause),
            *qualities_in(clause),
            *_frequency(statement, clause),
        )
        for thing, question, answer, step, context in found:
            thing = re.sub(
                r"(?i)^(?:the|our|an?) (?:application|request|post|position) of | application$",
                "",
                thing,
            )
            if named_by(thing) and not re.match(
                r"(?i)(?:some|most|many|few|each|other|several|such)\b", thing
            ):
                yield State(statement, thing, question, answer, step, context, clause)


def _progress(clause: str) -> Iterator[_Found]:
    def said(thing: str, answer: str, found: re.Match[str]) -> _Found:
        step = found.groupdict().get("step")
        return thing, "progress", answer, _STEPS[step.lower()] if step else "", frozenset()

    def either_side(found: re.Match[str]) -> str:
        active = found.groupdict().get("step") and not re.search(
            r"\b(?:been|be|is|are|was|were|remains?) ", found[0]
        )
        following = phrase_after(clause[found.end() :]) if active else ""
        return following if named_by(following) else subject_before(clause[: found.start()])

    if found := _REFUSED.search(clause):
        yield said(phrase_after(clause[found.end() :]), "outstanding", found)
    elif found := _NONE_DONE.match(clause):
        yield said(found["thing"], "outstanding", found)
    elif found := _NOT_DONE.search(clause) or _OUTSTANDING.search(clause):
        yield said(either_side(found), "outstanding", found)
    elif found := _NOT_BEGUN.search(clause):
        yield (
            subject_before(clause[: found.start()]),
            "progress",
            "outstanding",
            "start",
            frozenset(),
        )
    elif found := _AWAITS.search(clause) or _NEGOTIATING.search(clause):
        yield said(phrase_after(clause[found.end() :]), "outstanding", found)
    elif _NEGATIVE.search(re.split(r" with(?:out)? | and ", clause)[0]):
        return
    elif found := _DONE.search(clause):
        routine = found["now"] and found["step"].endswith("ed") and clause[found.end() :].strip()
        yield from [] if routine else [said(subject_before(clause[: found.start()]), "done", found)]
    elif found := _FINISHED.search(clause):
        yield said(subject_before(clause[: found.start()]), "done", found)
    elif (found := _DID.search(clause)) and not re.search(r"(?i)\b(?:will|must|to)\b", found[0]):
        yield said(phrase_after(clause[found.end() :]), "done", found)


def _presence(clause: str) -> Iterator[_Found]:
    if found := _LACKS.search(clause):
        thing = re.sub(
            r"(?i)^(?:signs?|evidence|traces?) of ", "", phrase_after(clause[found.end() :])
        )
        rest = clause[found.end() :].partition(thing)[2] if thing else ""
        limited = re.search(r"\b(?:for|in|on|at|during|to|from|beyond|except|other)\b", rest)
        if re.match(
            r"(?i)(?:this|that|it|they|these|which|option \w+) (?:\w+ )?$", clause[: found.start()]
        ):
            return  # of something that only the sentence before names
        step = "found" if found["found"] else ""
        if not limited or re.match(
            r" (?:at|in|on|for|to|during) (?:any|all|either|the (?:building|site|property|land)$)",
            rest,
        ):
            yield (
                thing,
                "presence",
                "absent",
                step,
                named_by(phrase_before(clause[: found.start()])),
            )
    elif not _NEGATIVE.search(clause):
        for found in _HAS.finditer(clause):
            thing = re.sub(
                r"^\w+(?:-\w+)? \w+s of |^(?:\d+|two|three|four|five|six) ",
                "",
                phrase_after(clause[found.end() :]),
            )
            yield thing, "presence", "present", "", named_by(phrase_before(clause[: found.start()]))
        for found in re.finditer(r"(?i)\bthe (\w+)'s (\w+)", clause):
            yield found[2], "presence", "present", "", named_by(found[1])


def _trend(clause: str) -> Iterator[_Found]:
    found = _TREND.search(clause)
    if (
        found
        and not _NEGATIVE.search(clause)
        and not re.match(r" (?:the|an?)\b", clause[found.end() :])
    ):
        rest = re.sub(r"(?i)\b(?:\w+ly|by \S+|percent)", "", clause[found.end() :])
        when = frozenset(re.findall(r"[a-z]{4,}|\b(?:19|20)\d\d\b", rest.lower()))
        yield subject_before(clause[: found.start()]), "trend", _TRENDS[found[1].lower()], "", when


def _frequency(statement: Statement, clause: str) -> Iterator[_Found]:
    found = list(_OFTEN.finditer(clause))
    if (
        len(found) != 1
        or statement.amounts
        or _NEGATIVE.search(clause)
        or cue("historical").search(clause)
    ):
        return
    [match] = found
    period = PERIOD_WORDS.get(match[0].lower()) or (match[2] or "day").lower().replace(
        "night", "day"
    )
    before = clause[: match.start()]
    if match[1] and re.search(r"(?i)\b(?:the|its|our) $", before):
        yield (
            phrase_after(clause[match.end() :]),
            "frequency",
            f"every {period}",
            "named",
            frozenset(),
        )
    elif not match[1] or re.match(
        r"$|,| (?:to|and|by|in|on|for|with|at|during)\b", clause[match.end() :]
    ):
        verb = re.search(r" (?:is|are|will|shall|must|meets?)\b", before)
        thing = subject_before(before[: verb.start()]) if verb else " ".join(before.split()[:3])
        action = terms_of(before) - terms_of(thing) if verb else named_by(before) - named_by(thing)
        yield thing, "frequency", f"every {period}", "", action
