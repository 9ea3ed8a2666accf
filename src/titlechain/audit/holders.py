"""Who is said to hold an office or a duty, and where a thing is said to be."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.outline import Statement
from titlechain.audit.propositions import (
    AUXILIARY,
    named_by,
    phrase_after,
    phrase_before,
    stretch_around,
    without_reasons,
)
from titlechain.audit.terms import Terms, alternatives, stem, stems
from titlechain.vocabulary import spellings, words

_OFFICES = spellings("audit", "offices")
_DUTIES = spellings("audit", "duties")
_CAPITAL = r"(?:(?:Dr|Mr|Mrs|Ms|Prof|St|[A-Z])\. )*[A-Z][\w'-]+"
_NAME = rf"(?P<name>{_CAPITAL}(?: (?:& |of |de |van )?{_CAPITAL}){{0,4}})"
_TEAM = (
    r"(?P<team>(?:[a-z-]+ ){0,2}(?:team|department|office|committee|board|director|manager"
    r"|officer|lead|clerk|treasurer|coordinator|superintendent|engineer|secretary|caretaker"
    r"|vendor|contractor|landlord|tenant"
    r"|city|county))\b(?!')"
)
_WHO = rf"(?:[Tt]he |[Oo]ur )?(?:{_NAME}(?! (?:team|department|office))|{_TEAM})"
_TITLE = rf"(?:(?i:{alternatives(_OFFICES)})|[a-z]{{3,}}(?:er|or|ist|ian))"
_OFFICE = (
    r"(?P<office>(?:(?!(?i:the|our|its|as|to|by|with|and|from|is"
    rf"|for)\b)[\w'-]+ ){{0,3}}{_TITLE}(?: (?:of|for) (?:the |this |his |her |our )?[\w-]+(?: "
    r"(?!is|was|will|and|has)[\w-]+)?)?)"
)
_AFTER_A_TITLE = alternatives(
    word for key in ("prepositions", "conjunctions", "links") for word in words("audit", key)
)
_THE = r"(?:[Tt]he|[Oo]ur|[Ii]ts|[Hh]is|[Hh]er) "
_IN_OFFICE = [
    re.compile(pattern)
    for pattern in (
        rf"(?:^|\b{_THE}){_OFFICE}(?: is| was| will be| remains|:| \|) (?:{_THE}[a-z]+, )?{_NAME}",
        rf"(?:^(?!As )|\b{_THE}|\b(?:[Aa]s|to|by|with|from|and|of|that) |, ){_OFFICE}"
        rf"(?:,| \(| -+|) ?{_NAME}(?=[,.;)]| [a-z]|$)",
        rf"{_NAME}(?:,? (?:who )?(?:(?:is|was)(?! named| appointed)|will be|remains|(?:will )?"
        r"(?:has |had )?[a-z]+(?: on)? as|(?:has been|was|is) (?:named|appointed)(?: as)?"
        rf"|as) (?:{_THE})?|, (?:{_THE})?| \((?:{_THE})?| \| ){_OFFICE}(?=[,.;)]"
        rf"| (?:{_AFTER_A_TITLE})\b|$)",
    )
]
_DUTY = rf"(?P<duty>(?i:{alternatives(_DUTIES)}))"
_PASSIVE = re.compile(
    rf"\b{_DUTY}(?: \w+ly)?(?: rests| lies| sits)? (?:by|of|with|(?<=belongs )to) (?:the laws? of "
    rf"(?:the [Ss]tate of )?)?{_WHO}"
)
_ACTIVE = re.compile(
    r"(?:^(?:Only )?|, |\b(?:that|and|but|while|because|since) | (?=[^,]{3,40}, wh(?:o"
    rf"|ich) )){_WHO}(?: law)?(?:, [^,]{{3,40}},|, who|, which)?(?: (?:will|shall|is|are|be|can"
    rf"|also|now|alone|has|have|the))* {_DUTY} (?:(?<=approval |uthority )(?:of|over|on) |(?!by\b"
    r"|of\b))"
)
_RESTS_WITH = re.compile(
    rf"\b{_DUTY} (?:of|for|over|on) (?P<thing>[\w' -]{{3,50}}?) (?:rests|lies|sits) with {_WHO}"
)
_POSSESSED = re.compile(r" (?:is|are|will be) the (?P<name>[\w -]{3,30})'s responsibility")
_CAUSED = re.compile(
    r"(?i)\b(?:(?:root|main|primary|sole|the) cause of (?P<effect>[\w' -]{3,40}?) (?:is|was)"
    r"|(?P<subject>the [\w' -]{3,30}?) (?:is|was) caused by|the root cause (?:is|was)) "
    r"(?P<cause>[^,;.]{3,60})"
)
_IS_NAMED = re.compile(
    r"^(?:The|Our) (?P<thing>(?:[a-z-]+ ){0,2}[a-z-]+[^s ]) (?P<link>is|will be|runs on"
    rf"|will run on|is built on|is written in) {_NAME}(?=[,.]|$| throughout)"
)
_PLACED = re.compile(
    r"\b(?:(?P<kept>stored|hosted|kept|held|archived|housed|resides?)|located|situated|based"
    rf"|headquartered|lies|sits|takes? place) (?:\w+ly |only )?(?:in|at) (?:the |our )?{_NAME}"
)
_SHARED = re.compile(
    r"(?i)\b(?:former\w*|previous\w*|then|outgoing|interim|acting|deputy|assistant|co-\w+|joint\w*"
    r"|until|succe\w+|replac\w+|not|never|if|unless|would|could|another|absence|original\w*"
    r"|backup|alternate|also|takes? over (?:as|from)|handed|retired?)\b"
)
_EVALUATION = stem("evaluation")
_IDLE = named_by("appointed designated named new")
_HONORIFICS = named_by("Dr Mr Mrs Ms Prof LLC Inc Ltd County Co Company")


class Holder(NamedTuple):
    """`post` has the duty's own word and those of what it is a duty over."""

    statement: Statement
    subject: str
    post: Terms
    duty: str
    name: str
    is_an_office: bool = False

    @property
    def who(self) -> Terms:
        return named_by(self.name) - _HONORIFICS - stems("bodies") or named_by(self.name)

    @property
    def is_a_title(self) -> bool:
        """ "The Finance Director" may be the person that another sentence names."""
        return self.name[0].islower() or bool(named_by(self.name) & stems("bodies"))


def holders_in(statement: Statement) -> Iterator[Holder]:
    text = statement.unnumbered
    text = without_reasons(text)
    text = text[:1].upper() + text[1:]
    if not statement.is_in_words:
        return
    text = " | ".join(statement.cells) if statement.is_a_row else text
    found = (
        *_offices(statement, text),
        *_duties(statement, text),
        *_places(statement, text),
        *_identities(statement, text),
    )
    for holder in {(one.post, one.name): one for one in found}.values():
        several = re.match(r"(?:,| and| or) (?:the )?[A-Z]", text.partition(holder.name)[2])
        at = max(0, text.find(holder.name))
        opener = holder.name.lower() in words("audit", "pronouns") | words("audit", "determiners")
        if (
            not opener
            and not _SHARED.search(
                stretch_around(text, at, at + len(holder.name)).replace(holder.name, "")
            )
            and not re.search(rf"(?i)\beach (?:\w+ )?{re.escape(holder.subject[:8])}", text)
            and not (several and holder.duty not in ("place", "store"))
        ):
            yield holder


def _offices(statement: Statement, text: str) -> Iterator[Holder]:
    for pattern in _IN_OFFICE:
        for found in pattern.finditer(text):
            office, name = found["office"], re.sub(r"^(?:The|Our) |'s$", "", found["name"])
            title = next(w for w in reversed(re.split(r" (?:of|for) ", office)[0].lower().split()))
            duty = _OFFICES.get(title.split("-")[-1], title)
            person = re.match(rf", {_NAME}(?=[,.]|$)", text[found.end() :])
            name = person["name"] if person and named_by(name) & stems("bodies") else name
            styled = text[found.end("office") : found.start("name")] == " "
            if title in words("audit", "one_of_many") or (styled and title not in _OFFICES):
                continue  # "the astronomer Ada Vane" is one of many
            if " " in name and not named_by(name) & stems("numbered"):
                post = named_by(office) - {stem(title)} - _IDLE | {duty}
                yield Holder(statement, office, post, duty, name, is_an_office=True)


def _duties(statement: Statement, text: str) -> Iterator[Holder]:
    for found in (*_PASSIVE.finditer(text), *_ACTIVE.finditer(text)):
        before, name = text[: found.start()], found["name"] or found["team"]
        if found.re is _PASSIVE:
            before = re.sub(r"(?: under)? the $", " ", before)
            stated = re.search(
                rf"(?: {AUXILIARY}|,) $", before + "is " * (found["duty"] == "belongs")
            ) and not before.endswith(("was ", "were "))
            thing = phrase_before(before) if stated else ""
        else:
            thing = "" if found["duty"].endswith("ed") else phrase_after(text[found.end() :])
        duty = _DUTIES[found["duty"].lower()]
        person = (
            re.match(rf", {_NAME}(?=[,.]|$)", text[found.end() :]) if found.re is _PASSIVE else None
        )
        name = person["name"] if person and named_by(name) & stems("bodies") else name
        thing = re.sub(
            r"^[Tt]his (?!step|section|item|task|phase|stage|work|part|one|risk)", "the ", thing
        )
        if named_by(thing) and not re.match(
            r"(?i)(?:an?|this|that|these|those|its|\d+)\b(?! \w+ment)", thing
        ):
            yield _over(statement, thing, duty, name)


def _identities(statement: Statement, text: str) -> Iterator[Holder]:
    """ "The database is Heron", "the cause was a full disk", and duties worded as nouns."""
    if found := _IS_NAMED.match(text):
        duty = "be" if found["link"] in ("is", "will be") else "run on"
        yield Holder(
            statement, found["thing"], named_by(found["thing"]) | {duty}, duty, found["name"]
        )
    if found := _CAUSED.search(text):
        effect = found["effect"] or found["subject"] or ""
        subject = f"cause of {effect.lower()}" if effect else "root cause"
        yield Holder(statement, subject, named_by(effect) | {"cause"}, "cause", found["cause"])
    if found := _POSSESSED.search(text):
        yield _over(statement, phrase_before(text[: found.start()]), "lead", found["name"])
    if found := _RESTS_WITH.search(text):
        yield _over(
            statement,
            found["thing"],
            _DUTIES[found["duty"].lower()],
            found["name"] or found["team"],
        )


def _over(statement: Statement, thing: str, duty: str, name: str) -> Holder:
    subject = f"{re.sub(r'(?i)^(?:the|our) ', '', thing)}: who {duty}s it"
    if duty == "perform" and _EVALUATION in named_by(thing):  # as "the evaluator" would be
        return Holder(
            statement, subject, named_by(thing) - {_EVALUATION} | {"evaluate"}, "evaluate", name
        )
    return Holder(statement, subject, named_by(thing) | {duty}, duty, name)


def _places(statement: Statement, text: str) -> Iterator[Holder]:
    for found in _PLACED.finditer(text):
        thing, duty = phrase_before(text[: found.start()]), "store" if found["kept"] else "place"
        dated = re.fullmatch(
            r"(?:Jan|Febr)uary|March|April|May|June|July|August|\w+ber", found["name"]
        )
        cited = named_by(found["name"]) & stems("numbered")
        if named_by(thing) and not (
            dated or cited or re.match(r"(?i)(?:an?|some|this|these)\b", thing)
        ):
            subject = f"place of {re.sub(r'(?i)^(?:the|our|all) ', '', thing)}"
            yield Holder(statement, subject, named_by(thing) | {duty}, duty, found["name"])
