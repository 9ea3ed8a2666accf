"""What a document says that a term means, includes or is."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from titlechain.audit.amounts import DATE, amounts_in
from titlechain.audit.outline import Statement
from titlechain.audit.scopes import axis_values
from titlechain.audit.terms import Terms, stems, terms_of


class Manner(Enum):
    MEANS = auto()
    ABBREVIATES = auto()
    INCLUDES = auto()
    EXCLUDES = auto()
    IS = auto()
    IS_NOT = auto()


class Definition(NamedTuple):
    statement: Statement
    term: str
    manner: Manner
    meaning: str
    is_informal: bool = False

    @property
    def key(self) -> Terms:
        return terms_of(self.term) - stems("selves") or terms_of(self.term)


_TERM = r"\"?(?P<term>[A-Za-z][\w'&/-]*(?: [\w'&/-]+){0,4}?),?\"?(?: \(\w+\))?"
_OPENS = r"(?:^|[,;:] )(?:(?:[Tt]he term|[Tt]he|[Aa]n?|[Oo]ur) )?"
_MEANING = r"(?P<meaning>.{4,})"
_MEANS = [
    re.compile(pattern)
    for pattern in (
        rf"{_OPENS}{_TERM},? (?:here |as used \w+ (?:\w+ \w+ )?)?(?:(?:shall )?means?(?! that)"
        r"|(?:is|are) (?:\w+ )?(?:defined|understood|measured|calculated|counted|computed) "
        r"(?:here )?(?:as|to mean|by)|refers? to|denotes?|is taken to mean|is (?=any(?:one)? "
        rf"|someone |one (?:who|that) ))\s?{_MEANING}",
        r"(?i)\bwe (?:define|count|treat|measure|calculate|class\w*|use) (?:the term |an? "
        rf"|the )?{_TERM} (?:as|to mean) {_MEANING}",
        rf"(?i)\bby (?:an? |the )?{_TERM},? we mean {_MEANING}",
        r"^(?:In|For|Throughout|Under) (?:the purposes? of )?this \w+,? (?:an? |the )?"
        rf"{_TERM} (?:is|are) (?P<meaning>(?:an?|any|those|\w+s) .{{4,}})",
        r"^An? (?P<term>[a-z]+-[a-z]+) is (?P<meaning>an? \w+ (?:who|that|which) .{4,})",
        r"(?:^|[,;:] |(?<= )(?=an? ))(?:[Tt]he (?:term )?"
        r"|[Aa]n? )?\"(?P<term>[^\"]{3,40})\" (?:[a-z]+s )?"
        rf"(?:is|are|covers|has|have) {_MEANING}",
        rf"{_OPENS}{_TERM}(?:,| -+| \() ?(?:defined (?:here )?as|meaning|that is,|i\.e\.,?"
        rf"|by which we mean) {_MEANING}",
        rf"{_OPENS}{_TERM} (?:is|are) (?:counted|considered|deemed|classed|treated) (?:as )?"
        rf"(?P<state>[\w-]+) (?:if|when|once|after) {_MEANING}",
    )
]
_LOCAL = re.compile(r"(?i)\b(?:purposes? of|in|under) this (?:section|paragraph|clause|table)")
_GLOSSED = re.compile(rf"{_TERM} ?(?::|\.| -+| \|) {_MEANING}")
_THAT_IS = (
    r"(?:meaning|that is|i\.e\.|namely|defined (?:here )?as|by which we mean|taken (?:here )?"
    r"(?:as|to mean)|which (?:here )?(?:means|we (?:define|take|count) (?:as|to \w+))"
    r"|in the sense of|measured as|(?=those )\w+)"
)
_STANDS_FOR = (
    r"(?:(?:only )?(?:refers?|applies) (?:only )?to|means?(?! that)(?: only)?|(?:is|are) (?:taken"
    r"|counted) (?:as|to \w+))"
)
_ABBREVIATED = re.compile(
    r"\b((?:[A-Za-z][\w-]+ ){2,6})\(([A-Z]{2,6})s?\)|\b([A-Z]{2,6}) \(((?:[A-Za-z][\w-]+ ?){2,6})\)"
)
_COVERS = re.compile(
    r"(?i),? (?:which )?(?:(?:is|are) )?(?:\w+ly )?(?:(?P<out>exclud(?:es?|ing)|(?:do|does"
    r"|will) not (?:include|cover|count)|exclusive of|omits?|leaves? out|net of)"
    r"|includ(?:es?|ing)|inclusive of|covers?|gross of) ([^;:()]{3,90})"
)
_COVERED = re.compile(
    r"(?i)^(.{3,60}?) (?:is|are) (?:also )?(?:(?P<out>excluded from|not (?:included|counted) in"
    r"|outside)|included in|counted in|within|part of) ([^;:,()]{3,50})"
)
_IS = re.compile(
    r"(?i)\b(?:is|are|remains?|will be|operates as) (?:\w+ly )?(?P<no>not |never )?(?:an?|our) "
    r"(?P<kind>[^,;:.()]{3,60})"
)
_SEEN_AS = re.compile(
    r"(?i)\b(?:see|treat|regard|view|position|describe|think of|frame)s? "
    r"(?P<term>[\w -]{3,30}) as an? (?P<kind>[^,;:.()]{3,60})"
)
_AND_NOT = re.compile(
    r"(?:(?:,|;| and| -+) (?:and )?not|,? rather than|,? as opposed to) (?:an? )?([^,;:.()]{3,40})"
)
_AS_A = re.compile(r"(?i)^as an? (?P<kind>[^,]{3,40}), (?P<term>(?:the |our )?\w+)")
_KIND_ENDS = re.compile(r" (?:that|which|with|for|and|but|whose|in|of|to|because|rather)\b")


def definitions_in(statement: Statement) -> Iterator[Definition]:
    text = statement.unnumbered
    glossary = any(
        re.search(r"(?i)glossary|definitions|terminology|defined terms|key terms", s.title)
        for s in statement.section.lineage
    )
    if (
        statement.section.heading is statement
        or not statement.is_in_words
        or (statement.is_a_row and not glossary)
    ):
        return
    patterns = (*(p.search(text) for p in _MEANS), _GLOSSED.match(text) if glossary else None)
    found = next((one for one in patterns if one and terms_of(one["term"])), None)
    if (
        found
        and not _LOCAL.search(text)
        and not re.match(r"(?i)(?:this|that|it|which|these)\b", found["term"])
    ):
        state = re.match(r"([a-z-]+) (?:if|when|once|after) ", found["meaning"])
        named = found.groupdict().get("state") or (state[1] if state else "")
        yield Definition(
            statement, f"{named} {found['term']}".strip(), Manner.MEANS, found["meaning"]
        )
    yield from _abbreviations(statement, text)
    yield from _coverage(statement, text, found["term"] if found else "")
    yield from _kinds(statement, text)


def restatement(statement: Statement, defined: Definition) -> Definition | None:
    """Wording that would define nothing alone, but redefines a term that is defined elsewhere."""
    text = statement.words
    term = r"[ -]".join(
        rf"{re.escape(w.removesuffix('s'))}(?:s|ses)?" for w in re.split(r"[ -]", defined.term)
    )
    bare = (
        r""
        if re.search(r"[ -]", defined.term)
        else r"(?:^|(?<=\bthe )|(?<=\b(?:an|of|as) )|(?<=\ba )|(?<=[,\"] )|(?<=\"))"
    )
    named = rf"(?i)(?<![\w-]){bare}{term}\"?"
    if re.search(rf"(?i)\"\w[\w -]* {term}\"", text):
        return None  # a longer term, which ends in this one
    if _LOCAL.search(text):
        return None
    for pattern, is_informal in (
        (rf"{named}(?: \w+)?(?:,| -+| \(|:) ?{_THAT_IS},? {_MEANING}", False),
        (rf"{named} \((?P<meaning>\w[^()]{{8,}})\)", True),
        (rf"{named},(?: or)? (?P<meaning>(?:the|an?|any) [^,]{{8,}}),", True),
        (rf"{named}, (?:which (?:is|are|runs?)|being) {_MEANING}", True),
        (rf"{named}(?: here)? {_STANDS_FOR} {_MEANING}", False),
        (
            r"(?i)\b(?:count|treat|class\w*|regard)s? as "
            rf"(?:an? )?{term.split('[ -]')[0]}\b(?: \w+)?? (?P<meaning>(?:any|every|all|only"
            r"|those).{8,})",
            False,
        ),
        (
            rf"{_OPENS}(?i:{term})\"? (?:is|are) (?P<meaning>(?:the|an?|any|those|one"
            r"|every) .{8,})",
            True,
        ),
    ):
        if statement.is_prose and (found := re.search(pattern, text)):
            meaning = re.split(r"\)|, (?:are|is|was|were|will)\b", found["meaning"])[0]
            return Definition(statement, defined.term, Manner.MEANS, meaning, is_informal)
    return _with_another_threshold(statement, defined)


def _with_another_threshold(statement: Statement, defined: Definition) -> Definition | None:
    """ "We declare an incident when more than 25% are affected" defines one by its limit."""
    own = [one for one in amounts_in(defined.meaning) if one.unit != DATE or one.is_a_time_of_day]
    units = [one.unit for one in own]
    theirs = [one for one in statement.amounts if one.unit in units]
    if (
        not (own and statement.is_prose)
        or len(theirs) != len(own)
        or not defined.key <= statement.terms
    ):
        return None
    text = statement.words
    bounded = all(one.qualifier.strip("~") for one in (*own, *theirs))
    # The term, and then a figure in the same breath: "regular riders, those making two trips".
    glossed = re.search(r"(?:,| \(| -+|:) ?(?:[\w.-]+ ){0,7}$", text[: theirs[0].start])
    bounded |= bool(
        glossed
        and not defined.term.istitle()
        and defined.key <= terms_of(text[: glossed.start()][-40:])
    )
    conditioned = re.search(r"\b(?:if|when|once|who|sense)\b", text[: theirs[0].start])
    alike = terms_of(defined.meaning) & statement.terms - defined.key
    hours = len(own) == 2 and all(one.is_a_time_of_day for one in (*own, *theirs))
    if hours or (alike and (bounded or conditioned)):
        return Definition(
            statement,
            defined.term,
            Manner.MEANS,
            text[max(0, text.rfind(" ", 0, max(0, theirs[0].start - 20))) :].strip(),
            True,
        )
    return None


def _abbreviations(statement: Statement, text: str) -> Iterator[Definition]:
    for found in _ABBREVIATED.finditer(text):
        letters = found[2] or found[3]
        spelled = list(re.split(r"[ -]", (found[1] or found[4]).strip()))
        for run in (spelled, [w for w in spelled if w not in ("of", "and", "to", "the", "for")]):
            if "".join(word[0] for word in run[-len(letters) :] if word).upper() == letters:
                yield Definition(
                    statement, letters, Manner.ABBREVIATES, " ".join(run[-len(letters) :])
                )
                break


def _subject(before: str) -> str:
    clause = re.split(r"[;:] |, (?=[a-z]+ \w+ )", before.strip(" ,"))[-1]
    return re.split(
        r" (?:is|are|of|was|means|will|shall|comes?|at|for|in|stands?|totals?)\b", clause
    )[0].strip('" ')


def _coverage(statement: Statement, text: str, first: str) -> Iterator[Definition]:
    for found in _COVERS.finditer(text):
        first = first or _subject(text[: found.start()])
        for piece in re.split(r"(?i),? (?:but|and) (?=exclud|not |does not|includ)", found[2]):
            turned = re.match(r"(?i)(?:(exclud\w+|not|does not \w+)|includ\w+) ", piece)
            out = bool(turned[1]) if turned else bool(found["out"])
            meaning = re.split(r", (?:is|are|which)\b", piece[turned.end() if turned else 0 :])[0]
            yield Definition(
                statement, first, Manner.EXCLUDES if out else Manner.INCLUDES, meaning.strip(" .")
            )
    if passive := _COVERED.match(text):
        manner = Manner.EXCLUDES if passive["out"] else Manner.INCLUDES
        yield Definition(statement, _subject(passive[3].strip(" .")), manner, passive[1])


def _kinds(statement: Statement, text: str) -> Iterator[Definition]:
    if fronted := _AS_A.match(text):
        yield Definition(statement, fronted["term"], Manner.IS, fronted["kind"])
    elif found := _SEEN_AS.search(text) or _IS.search(text):
        term = found.groupdict().get("term") or _subject(text[: found.start()])
        if len(term.split()) < 6:
            manner = Manner.IS_NOT if found.groupdict().get("no") else Manner.IS
            yield Definition(statement, term, manner, _KIND_ENDS.split(found["kind"])[0])
            if other := _AND_NOT.search(text, found.start("kind")):
                yield Definition(statement, term, Manner.IS_NOT, _KIND_ENDS.split(other[1])[0])


class Stand(NamedTuple):
    """One side of a two-sided question, such as optional or mandatory."""

    statement: Statement
    axis: str
    side: str
    printed: str
    about: Terms
    subject: str


def stands_in(statement: Statement) -> Iterator[Stand]:
    pattern, values = axis_values("opposites")
    text = statement.words
    found = list(pattern.finditer(text)) if statement.is_prose else []
    for match in found:
        axis, side = values[match[0].lower()]
        before = text[: match.start()]
        if re.search(
            r"(?i)\b(?:not|never|no|than|nor|if|unless|whether|when|either|or"
            r"|unlike)\b[^,;]{0,30}$",
            before,
        ):
            continue
        said = re.search(
            r"(?i)\b(?:is|are|be|remains?|as|contains?|ha(?:s|ve)|holds?|owns?|died|grants?"
            r"|carries|bears)(?: (?:an?|\w+ly|on|at|pure|now))* $",
            before,
        )
        if said and not match[0].isupper():
            subject = _subject(
                re.sub(r"(?i) (?:will|shall|must|can|may)$", "", before[: said.start()].strip())
            )
            if terms_of(subject) and len(subject.split()) < 7:
                yield Stand(statement, axis, side, match[0], terms_of(subject), subject)
        elif named := re.match(r" ((?:[A-Za-z-]+ ?){1,3})", text[match.end() :]):
            noun = _KIND_ENDS.split(" " + re.split(r" (?:is|are|will|\w+s) ", named[1])[0])[
                0
            ].strip()
            if re.search(r"(?i)\b(?:the|our|its|this) $", before) and terms_of(noun):
                yield Stand(statement, axis, side, match[0], terms_of(noun), "")
