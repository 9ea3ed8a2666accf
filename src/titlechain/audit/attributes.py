"""A proper name or a code that fills a slot: where a thing is, or who made it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.outline import Statement
from titlechain.audit.propositions import (
    is_supposed,
    named_by,
    phrase_after,
    phrase_before,
    stretch_around,
)
from titlechain.audit.terms import Terms, cue, stem, stems

_PROPER = r"(?:(?:Dr|Mr|Mrs|Ms|St|[A-Z])\. )*[A-Z][\w'+#-]*(?: (?:& )?[A-Z][\w'-]+){0,3}"
_FILLED = re.compile(
    r"(?:,? (?:which|who|that))?,?(?: (?:is|are|was|were|will|shall|be|been|has|have|\w+ly))*"
    r"(?: (?P<verb>[a-z]+ed|takes? place|[a-z]*(?:built|written|made|held|kept|run|drawn|sent"
    r"|bought|grown"
    r"|paid|done|taken|runs?|lies?|sits?|stands?|comes?|came|go(?:es)?|drains?|reports?)))?"
    rf" (?P<link>in|at|on|by|from|with|to|into|near|of) (?:the |our )?(?P<name>{_PROPER})"
)
_ACTS = re.compile(
    rf"(?<![\w-])(?P<name>{_PROPER})(?:, (?:which|who))?(?: (?:will|shall|has|have|also|now))*"
    r" (?P<verb>[a-z]{3,}) (?=(?:the|our|all) )"
)
_NUMBERED = re.compile(
    r" (?P<verb>number|no\.|reference|model|version|code)(?: is| was|:|,)? "
    r"(?P<name>(?=[\w./-]*\d)[A-Z\d][\w./-]*\w)(?P<link>)"
)
_UNSETTLED = re.compile(r"(?i)\b(?:not|never|no|also|another|other|second|some|each|former\w*)\b")
_PLACE = "place"


class Attribute(NamedTuple):
    statement: Statement
    thing: str
    slot: str
    name: str
    is_loose: bool  # the name may be what picks the thing out

    @property
    def terms(self) -> Terms:
        return named_by(self.thing)


def attributes_in(statement: Statement, proper: Terms) -> Iterator[Attribute]:
    """`proper` has the words that the document writes with a capital."""
    text = statement.unnumbered
    for found in (*_FILLED.finditer(text), *_ACTS.finditer(text), *_NUMBERED.finditer(text)):
        name = re.sub(r"^(?:The|Our) ", "", found["name"])
        acts = found.re is _ACTS
        thing = phrase_after(text[found.end() :]) if acts else phrase_before(text[: found.start()])
        bearing = stretch_around(text, *found.span())
        if is_supposed(bearing) or _UNSETTLED.search(bearing) or cue("historical").search(bearing):
            continue
        following = text[found.end("name") :]
        if re.match(r"(?:,? and|,? or) (?:the |in |at )?[A-Z]| ?\d|'", following) or "'" in name:
            continue
        if found.re is not _NUMBERED and not _is_a_name(name, proper, not found.start("name")):
            continue
        is_named = bool(re.search(r"(?<!^)\b[A-Z][a-z]+ [A-Z]|^(?![Tt]he|[Oo]ur)\w+ [A-Z]", thing))
        definite = re.match(r"(?i)(?:the|our|all) ", thing) or found.re is _NUMBERED
        thing = " ".join(thing.split()[-1:]) if found.re is _NUMBERED else thing
        thing = _last_name(thing) if is_named and not acts else thing
        if found.re is _FILLED and found["link"] == "of" and not is_named:
            continue
        said = re.match(r" (?:is|are|will be) ", found[0])
        slot = _slot(found["verb"] or "", "by" if acts else found["link"])
        if slot and named_by(thing) and (is_named or definite):
            yield Attribute(statement, thing, slot, name, not (is_named or found["verb"] or said))


def _last_name(phrase: str) -> str:
    """Of "the staff of the Tidewell Hatchery", it is the hatchery that is somewhere."""
    last = phrase.rpartition(" of the ")[2]
    return last if last[:1].isupper() else phrase


def _is_a_name(name: str, proper: Terms, opens_the_sentence: bool) -> bool:
    terms = named_by(name)
    if terms & (stems("calendar") - stems("distinguishing")) or stem(name.split()[0]) in stems(
        "places"
    ):
        return False
    return bool(terms) and (not opens_the_sentence or " " in name or terms <= proper)


def _slot(verb: str, link: str) -> str:
    if link in ("in", "at", "on", "near", "of") and (
        not verb or stem(verb.split()[-1]) in stems("placing")
    ):
        return _PLACE
    return f"{stem(verb)} {link}" if verb else ""
