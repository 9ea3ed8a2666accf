"""The event that a date is the date of: an opening, a deadline, an expiry."""

import re
from functools import cache
from typing import NamedTuple

from titlechain.audit.amounts import DATE, Amount, amounts_in
from titlechain.audit.propositions import named_by, phrase_after, phrase_before
from titlechain.audit.terms import Terms, alternatives, stem, stems
from titlechain.vocabulary import spellings

_APART = re.compile(
    r"(?i)[;:] |, (?:and|but|so|with|which)\b|\b(?:because|while|whereas|although|but|before|after"
    r"|than)\b| and (?=the|we|its|will|is|was|\w+s )"
)
_LEADS_UP = re.compile(
    r"(?i)\b(?:on|in|by|for|of|is|was|be|until|through|from|at|to|date|than)\b:? $|[(,:|] $"
)
_ANOTHER_TIME = re.compile(
    r"(?i)\b(?:again|next|last|each|every|another|earliest|latest|would|could|had)\b"
)
_DATE_OF = re.compile(r"(?i)\bdate (?:of|for) ([\w' -]{3,50}?)(?:,| \(| is| was| will be|:) ?$")
_HAPPENS = re.compile(
    r"(?i)(?:,? (?:occur\w*|t(?:akes?|ook) place|held|falls|fell|happen\w*|is|was|be|came) (?:on"
    r"|in)|,? (?:scheduled|planned|set|booked|slated) for| (?:date|day)(?:,| of| is| was|:)) $"
)
_DEADLINES = {stem("closing"), stem("due")}
_FARTHEST = 9  # words between an event and its date


class Event(NamedTuple):
    kind: str
    thing: Terms
    subject: str


@cache
def _cues() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w-])(?:{alternatives(spellings('audit', 'dated'))})(?![\w-])")


def event_of(text: str, amount: Amount) -> Event | None:
    others = [one for one in amounts_in(text) if one.unit == DATE]
    start = max((one.end for one in others if one.end <= amount.start), default=0)
    before, after = _APART.split(text[start : amount.start])[-1], text[amount.end :]
    before = re.sub(r"\b[A-Z][a-z]+day,? $", "", before)
    if not before.strip() and not start:
        before = text[: amount.start]  # "Launch: 4 May 2026"
    cues = list(_cues().finditer(before))
    if _ANOTHER_TIME.search(before):
        return None
    if re.search(r"(?i)\b(?:the|an?|our|its) $", before):  # "the 19 May cutover"
        named = phrase_after(after)
        found = _cues().search(named)
        by_year = amount.high - amount.low > 100  # "the 1973 crisis" is one of several
        return _event(found, named) if found else None if by_year else _occasion(named)
    if cues and len(before[cues[-1].end() :].split()) <= _FARTHEST:
        # Of "the hearing opens on", the event is the hearing.
        beside = (one for one in cues[-2:] if cues[-1].start() - one.end() < 14)
        found = next((one for one in beside if _kind(one) in stems("occasions")), cues[-1])
        leads = _LEADS_UP.search(before) or not before[cues[-1].end() :].strip()
        return _event(found, before) if leads else None
    if dated := _DATE_OF.search(before):
        return _occasion(phrase_after(dated[1]))
    if called := re.search(
        r"(?i)(?:^|\b(?:since|of|for|at|to|during) )(the(?: [a-z-]+){1,2}) on $", before.lstrip()
    ):
        return _occasion(called[1])
    if happens := _HAPPENS.search(before):
        return _occasion(phrase_before(before[: happens.start()]))
    if re.fullmatch(r"(?i)\W*(?:on|in|by) ", before) or after.startswith(", when "):
        rest = _APART.split(after)[0]
        found = _cues().search(rest)
        return _event(found, rest) if found and found.start() < 60 else None
    return None


def _occasion(named: str) -> Event | None:
    """An event that is known only by its name: "first production", "the gala"."""
    named = named.removeprefix("that ")
    terms = named_by(named) - stems("idle_dates")
    if not terms or terms & stems("recurring") or re.match(r"(?i)(?:an?|this) ", named):
        return None
    return Event("", terms, f"date of {re.sub(r'(?i)^(?:the|our|its) ', '', named)}")


def _kind(cue: re.Match[str]) -> str:
    return stem(spellings("audit", "dated")[cue[0].lower()])


def _event(cue: re.Match[str], text: str) -> Event:
    rest = re.sub(r"(?i)^ (?:date|day|weekend|night|deadline)\b", "", text[cue.end() :])
    following = phrase_after(re.sub(r"^ (?:of|for) (?=\S+ \S)", " ", rest))
    leading = phrase_before(re.sub(r"(?i)\b(?:date|day) of $", "", text[: cue.start()]))
    thing = following if named_by(following) - stems("idle_dates") else leading
    terms = named_by(thing) - stems("idle_dates")
    name = re.sub(r"(?i)^(?:the|an?|our|its) ", "", thing) if terms else ""
    noun = spellings("audit", "dated")[cue[0].lower()]
    return Event(_kind(cue), terms, f"{noun} date{f' of {name}' if name else ''}")


def are_one_event(one: Event, other: Event) -> bool:
    if {one.kind, other.kind} == _DEADLINES:
        return bool(one.thing) and one.thing == other.thing
    if one.kind != other.kind or not one.kind:
        return not (one.kind or other.kind) and one.thing == other.thing
    ours, theirs = (event.thing - stems("selves") or event.thing for event in (one, other))
    if not (ours and theirs):
        return one.kind in stems("occasions")
    return (ours <= theirs or theirs <= ours) and not (ours ^ theirs) & stems("distinguishing")


def kinds_in(text: str, amount: Amount) -> Terms:
    """The kind of event told of nearest to a date, as a term that no word could be."""
    start, end = amount.start, amount.end
    before, after = _APART.split(text[:start])[-1], _APART.split(text[end:])[0]
    found = [*_cues().finditer(before)][-2:] or [*_cues().finditer(after)][:1]
    return frozenset(f"date of {_kind(one)}" for one in found)


def is_another_time(text: str, amount: Amount) -> bool:
    """A repetition, or a day on which something had not happened."""
    return bool(
        re.search(r"(?i)\b(?:again|next|another|not|earliest|latest)\b", _near(text, amount))
    )


def _near(text: str, amount: Amount) -> str:
    return f"{_APART.split(text[: amount.start])[-1]} {_APART.split(text[amount.end :])[0]}"
