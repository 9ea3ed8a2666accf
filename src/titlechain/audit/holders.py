"""Who is said to hold an office or a duty, and where a thing is said to be."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.outline import ITEM, Statement
from titlechain.audit.propositions import (
    AUXILIARY,
    named_by,
    phrase_after,
    phrase_before,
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
    r"|officer|lead|clerk|treasurer|coordinator|superintendent|vendor|contractor|landlord|tenant"
    r"|city|county))\b(?!')"
)
_WHO = rf"(?:[Tt]he |[Oo]ur )?(?:{_NAME}(?! (?:team|department|office))|{_TEAM})"
_OFFICE = (
    r"(?P<office>(?:(?!(?i:the|our|its|as|to|by|with|and|from|is"
    rf"|for)\b)[\w'-]+ ){{0,2}}(?i:{alternatives(_OFFICES)})(?: (?:of|for) (?:the |this "
    r"|our )?[a-z-]+(?: (?!is|was|will|and|has)[a-z-]+)?)?)"
)
_THE = r"(?:[Tt]he|[Oo]ur|[Ii]ts|[Hh]is|[Hh]er) "
_IN_OFFICE = [
    re.compile(pattern)
    for pattern in (
        rf"(?:^|\b{_THE}){_OFFICE}(?: is| will be| remains|:| \|) {_NAME}",
        rf"(?:^|\b{_THE}|\b(?:to|by|with|from) ){_OFFICE}(?:,| \(|) ?{_NAME}(?=[,.)]| [a-z]|$)",
        rf"{_NAME}(?:,? (?:who )?(?:is|will be|remains|(?:will )?(?:serves?|acts?|serving"
        rf"|acting) as|(?:has been|was|is) (?:named|appointed)(?: as)?|as) (?:{_THE})?|, "
        rf"(?:{_THE})?| \((?:{_THE})?| \| ){_OFFICE}(?=[,.)]| (?:and|will|must|for|on)\b|$)",
    )
]
_DUTY = rf"(?P<duty>(?i:{alternatives(_DUTIES)}))"
_PASSIVE = re.compile(
    rf"\b{_DUTY}(?: \w+ly)? (?:by|of|with) (?:the laws? of (?:the [Ss]tate of )?)?{_WHO}"
)
_ACTIVE = re.compile(
    rf"(?:^|, |\b(?:that|and|but|while|because|since) | (?=[^,]{3, 40}, who )){_WHO}(?: law)?"
    r"(?:, [^,]{3,40},|, who)?(?: (?:will"
    rf"|shall|is|are|also|now|alone))* {_DUTY} (?!by\b|of\b)"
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
_HONORIFICS = named_by("Dr Mr Mrs Ms Prof LLC Inc Ltd County Co Company")


class Holder(NamedTuple):
    """`post` has the duty's own word and those of what it is a duty over."""

    statement: Statement
    subject: str
    post: Terms
    duty: str
    name: str

    @property
    def who(self) -> Terms:
        return named_by(self.name) - _HONORIFICS - stems("bodies") or named_by(self.name)

    @property
    def is_a_title(self) -> bool:
        """ "The Finance Director" may be the person that another sentence names."""
        return self.name[0].islower() or bool(named_by(self.name) & stems("bodies"))


def holders_in(statement: Statement) -> Iterator[Holder]:
    text = ITEM.sub("", statement.words, 1) if statement.marker else statement.words
    text = without_reasons(text)
    text = text[:1].upper() + text[1:]
    if not statement.is_in_words or _SHARED.search(text):
        return
    text = " | ".join(statement.cells) if statement.is_a_row else text
    found = (*_offices(statement, text), *_duties(statement, text), *_places(statement, text))
    for holder in {(one.post, one.name): one for one in found}.values():
        several = re.match(r"(?:,| and| or) (?:the )?[A-Z]", text.partition(holder.name)[2])
        opener = holder.name.lower() in words("audit", "pronouns") | words("audit", "determiners")
        if (
            not opener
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
            if " " in name and not named_by(name) & stems("numbered"):
                yield Holder(
                    statement, office, named_by(office) - {stem(title)} | {duty}, duty, name
                )


def _duties(statement: Statement, text: str) -> Iterator[Holder]:
    for found in (*_PASSIVE.finditer(text), *_ACTIVE.finditer(text)):
        before, name = text[: found.start()], found["name"] or found["team"]
        if found.re is _PASSIVE:
            before = re.sub(r" the $", " ", before)
            stated = re.search(rf"(?: {AUXILIARY}|,) $", before) and not before.endswith(
                ("was ", "were ")
            )
            thing = phrase_before(before) if stated else ""
        else:
            thing = "" if found["duty"].endswith("ed") else phrase_after(text[found.end() :])
        duty = _DUTIES[found["duty"].lower()]
        if named_by(thing) and not re.match(
            r"(?i)(?:an?|this|that|these|those|its|\d+)\b(?! \w+ment)", thing
        ):
            subject = f"{re.sub(r'(?i)^(?:the|our) ', '', thing)}: who {duty}s it"
            yield Holder(statement, subject, named_by(thing) | {duty}, duty, name)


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
