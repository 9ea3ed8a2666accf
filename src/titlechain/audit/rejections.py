"""What a document rejects, and the benchmarks and sources that it leans on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.outline import Statement
from titlechain.audit.propositions import reasons_in, without_reasons
from titlechain.audit.terms import alternatives, terms_of
from titlechain.vocabulary import phrases, words

_REJECTING = alternatives(phrases("audit", "rejecting"))
_SOUND = alternatives(words("audit", "sound"))
_RELYING = "|".join(
    rf"{w.rstrip('ey')}(?:e|es|ed|s|y|ies|ied|ing|ying)?" for w in words("audit", "relying")
)
_WE = (
    r"\b(?:we|I|the (?:\w+ )?(?:company|team|board|committee|firm|district|authors?|sponsor"
    r"|examiner|council|plan|model|design)|this (?:\w+ )?(?:report|plan|opinion|analysis|memo\w*"
    r"|model|paper|proposal|forecast|design|valuation)|our \w+|management)"
)
_ADVERBS = r"(?: (?:have|has|had|\w+ly|also|therefore|now|since|then|thus|\w+ed and))*"
_THING = r"(?P<thing>(?:[^,;:()]|(?<=\d),(?=\d)){3,140})"
_BE = (
    r"(?:is|are|was|were|ha(?:s|ve|d)(?: since| now)? been|proved|remains?|seems?|looks?|would be)"
)
_BY_US = [
    re.compile(rf"(?i){lead}{_THING}")
    for lead in (
        rf"{_WE}{_ADVERBS} (?:{_REJECTING}|excluded|ignored|omitted)(?: the (?:use|idea"
        rf"|option) of| using)? ",
        rf"(?:{_WE}|\bwe [^,;]{{3,60}} and|(?-i:^[A-Z]\w+)){_ADVERBS}(?: (?:do|does|did|will"
        rf"|shall|have|has|are|is|can|would))?(?:{_ADVERBS})(?:n't| not| never| no longer| cannot"
        rf"| won't){_ADVERBS} (?:(?:intend|plan|propose|going) to |be )?(?:{_RELYING})(?: (?:on"
        r"|upon|against|to|with))? ",
        rf"{_WE}{_ADVERBS} (?:(?:decided|chose|chosen|elected) not to \w+|(?:ha(?:s|ve) )?no "
        r"(?:plans?|intention) (?:to|of) \w+|(?:places?|puts?|gives?|makes?) no (?:weight"
        r"|reliance|credit|use) (?:on|to|of))(?: on)? ",
        r"\b(?:there (?:will be|is to be) no|no (?:weight|reliance|credit) (?:is|should be"
        r"|has been) \w+ (?:on|to)|it would be (?:wrong|misleading|a mistake) to \w+(?: on)?) ",
    )
]
_JUDGED = re.compile(
    rf"(?i)(?:,| \([^()]*\))? (?:{_BE}{_ADVERBS}(?: (?:considered|deemed|judged|found|regarded as"
    rf"|to be|an?))* (?:(?:{_REJECTING}|{alternatives(phrases('audit', 'unsound'))})\b|(?:not"
    rf"|no longer|never)(?: \w+ly)?(?: (?:considered|an?))* (?:{_SOUND}|(?:being )?(?:relied"
    r"|pursued)|part of (?:the|this|our) \w+|in scope|planned|offered|an option|on the roadmap"
    r"|under consideration|going ahead|going forward|proceeding|used|in use|supported)\b"
    r"|a poor )|(?:should|must|can|will) ?(?:not|never) be (?:relied|trusted|pursued|cited"
    r"|used as a (?:bench|compar|basis|proxy|guide))|(?:should|will) not be used\b|plays? no "
    r"(?:part|role)|will not (?:go ahead|proceed|be (?:built|offered|included|used))|(?:does"
    r"|do) not (?:hold|transfer|carry over|stand up)\b|does not apply (?:here|to (?:us|our"
    r"|this)))"
)
_THING_ENDS = re.compile(
    r"(?i) (?:entirely|altogether|completely|outright|as|because|since|for|in (?:favou?r|this"
    r"|our|the|any)|and (?:we|will|have|has|it|\w+ed|chose|kept|do"
    r"|instead)|but|which|that|when|after|due|owing|at (?:all|any|this)|on (?:the )?\w* ?grounds"
    r"|last (?:year|month|spring|summer|autumn|fall|winter)|in \d{4}|to be|here|anywhere|so|until"
    r"|before|during|to (?:\w+ )?(?:the|our))\b|\.$| -"
)
_DEEMED = re.compile(
    rf"(?i){_WE}{_ADVERBS} (?:consider|regard|find|found|judge|deem|view)\w* "
    rf"(?P<thing>[^,;:()]{{2,80}}?) (?:as |to be )?(?:{alternatives(phrases('audit', 'unsound'))}"
    rf"|not (?:an? )?(?:{_SOUND}))\b"
)
_REPLACED = re.compile(
    r"(?i)\b(?:chose|selected|opted for|settled on) [\w' -]{3,40} (?:over|instead of"
    r"|rather than) ((?:the )?[a-z-]+(?: (?!because|for|as|since|and|on|in)[a-z-]+){0,2})"
    r"|\breplaced (?!by\b|with\b)((?:the )?[a-z-]+(?: [a-z-]+){0,2}?) as\b"
)
_DROPPED = rf"(?:{_REJECTING}|excluded|ignored|omitted|left out|given up|taken out|removed)"
_SETS_ASIDE = re.compile(
    rf"(?i)\b{_DROPPED} (?:it|them|the idea)\b|\b(?:was|were|been)(?: \w+)? (?!removed){_DROPPED}\b"
    r"|\b(?:proved|turned out|found)(?: to be)? (?:faulty|defective|corrupt\w*|inaccurate)"
    r"|\b(?:not|no longer) (?:use|used|rely on|relied on) (?:it|them)\b"
    rf"|\bconsidered,? (?:but|and) {_DROPPED}|\bno longer (?:accepted|allowed|permitted|available)"
    r"|\bno longer (?:applies|apply|in force)\b"
)
_INTENT = re.compile(
    r"^(?:the|an?|our) (?:\w+ )?(?:plan|idea|proposal|option) (?:to [a-z]+|of [a-z]+ing|for) "
    r"(?=\S+ \S)|^[a-z]+ing (?=(?:an?|the) \S+ \S)"
)
_WEIGHED = re.compile(
    r"\b(?:considered|evaluated|explored|examined|looked at|tested|tried) ([^,;:]{3,60}?),? "
    rf"(?:and|but) (?:we |have )*(?:{_DROPPED} (?:it|them)|(?:ruled|set) (?:it|them) (?:out|aside))"
)
_DECIDED = re.compile(
    r"(?:^|, )(?:(?:[Tt]he|[Oo]ur) (?:[\w-]+ ){1,2}?|[A-Z][a-z]+s |Council )(?:ha(?:s|ve) )?"
    r"(?:\w+ly |\w+ed and |therefore )?(?:rejected|ruled out|(?:decided|voted) (?:against|not to"
    r" \w+|to (?:drop|abandon|cancel|end))|turned down|abandoned|discarded|scrapped|shelved"
    rf"|cancell?ed|discontinued|dropped(?= the)) (?!by\b|in\b|on\b){_THING}"
)
_ROUTINELY = re.compile(
    r"(?i),? are (?:\w+ )?(?:rejected|discarded|dropped|cancell?ed|retired|invalid)"
)
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|until|where|once|otherwise|yet|only)\b|(?-i:MUST|SHOULD"
    r"|MAY|SHALL)"
)
_LEANS = re.compile(
    r"(?i)\b(?:benchmark\w*(?: against| to| on)?|comparable (?:to|with)|analog\w+ (?:to|with)"
    r"|modell?ed (?:on|after)|in line with|based on|by analogy (?:with|to)|derived from"
    r"|extrapolat\w+ from|drawing on|according to) ([^,;:()]{3,80})"
)


class Rejection(NamedTuple):
    statement: Statement
    thing: str


def rejections_in(statement: Statement) -> Iterator[Rejection]:
    text = statement.unnumbered
    if statement.is_a_row:
        if any(
            re.fullmatch(rf"(?i)(?:{_REJECTING})\b.{{0,60}}", cell) for cell in statement.cells[1:]
        ):
            yield Rejection(statement, next((c for c in statement.cells if len(c) > 4), ""))
        return
    if not (statement.is_prose and statement.is_in_words):
        return
    found = list(_in_a_clause(statement, without_reasons(text)))
    for reason in () if found else reasons_in(text):
        found += _in_a_clause(statement, reason[:1].upper() + reason[1:])
    yield from found


def _in_a_clause(statement: Statement, text: str) -> Iterator[Rejection]:
    things = []
    for pattern in _BY_US:
        if (found := pattern.search(text)) and not _CONDITIONAL.search(text[: found.end()]):
            ours = re.search(_WE, text[: found.start("thing")], re.I) or found[
                0
            ].lower().startswith(("there", "no ", "it "))
            if ours or (terms_of(found[0].split()[0]) & terms_of(statement.document.title)):
                things.append(_THING_ENDS.split(found["thing"])[0])
    if (replaced := _REPLACED.search(text)) and not statement.document.is_a_specification:
        things.append(replaced[1] or replaced[2])
    judged = None if statement.document.is_a_specification else _JUDGED.search(text)
    if (
        judged
        and not _CONDITIONAL.search(text)
        and not _ROUTINELY.match(judged[0])
        and "set aside for" not in text
    ):
        clause = re.split(
            r"(?i)[;:] |, and |\b(?:but|because|concluded? that|believe|think|found that) ",
            text[: judged.start()],
        )[-1]
        parts = re.sub(r", (?:which|while|though|although)\b[^,]*", "", clause).split(", ")
        opening = re.match(
            r"(?i)(?:in|for|after|on|as|however|by|at|given|following|although|while)\b", parts[0]
        )
        things += parts[1:2] if re.fullmatch(r"[A-Z]\w+ [A-Z\d]", parts[0]) else []  # "Option B"
        things.append(re.split(r" (?:was|were|is|are|has|had) ", parts[-1 if opening else 0])[0])
    if aside := re.search(
        r"(?i)\bwe (?:have )?(?:set|put|ruled|thrown|threw) (it|them) (?:aside|out)\b", text
    ):
        things.append(
            re.split(r" \w+ed\b| (?:is|was|were|are)\b", text)[0]
            if text.startswith("The ")
            else aside[1]
        )
    if not things and (weighed := _WEIGHED.search(text)):
        things.append(_THING_ENDS.split(weighed[1])[0])
    if not things and not statement.document.is_a_specification:
        decided = _DECIDED.search(text)
        if decided and not _CONDITIONAL.search(text[: decided.start("thing")]):
            things.append(_THING_ENDS.split(decided["thing"])[0])
    if not things and not statement.document.is_a_specification:
        things += _subject_set_aside(text)
    if deemed := _DEEMED.search(text):
        things.append(deemed["thing"])
    pronouns = [one for one in things if re.fullmatch(r"(?i)it|them|they", one.strip())]
    things = [one for one in things if one not in pronouns] or pronouns[:1]
    for thing in dict.fromkeys(things):
        if re.fullmatch(
            r"(?i)(?:it|them|they|(?:this|that|these|those|the|such)(?: \w+)?)", thing.strip()
        ) and not re.search(r" [A-Z]", thing):
            thing = _antecedent(statement, text, thing) if thing == things[0] else ""
            thing = thing or next(iter(_subject_set_aside(text)), "")
        if thing:
            yield Rejection(statement, _INTENT.sub("", thing.strip(' ."')))


def _subject_set_aside(text: str) -> list[str]:
    """The subject of a sentence that goes on to reject it, in whatever words."""
    found = _SETS_ASIDE.search(text)
    if not found or _CONDITIONAL.search(text):
        return []
    subject = re.match(
        r"(?:(?:The|Our|An?) )?([\w' -]{3,60}?),? (?:[a-z]+ed|is|are|was|were|ha[sd]|have"
        r"|which|no)\b",
        text[: found.end()],
    )
    return [subject[1]] if subject and len(terms_of(subject[1])) > 1 else []


def _antecedent(statement: Statement, text: str, pronoun: str) -> str:
    """What "it" or "that figure" points back to: the nearest name, or the nearest sum."""
    previous = statement.neighbour(-1)
    before = re.split(rf"\b{re.escape(pronoun.strip())}\b", text)[0]
    if not before.strip() or re.fullmatch(rf"(?i){_WE}[\w' ]*", before):
        before = previous.words if previous and previous.paragraph == statement.paragraph else ""
    considered = re.search(
        r"(?i)\b(?:considered|evaluated|explored|examined|looked at|tested|proposed) "
        r"([^,;:()]{3,60})",
        before,
    )
    if (
        re.search(r"figure|number|estimate|rate|assumption", pronoun)
        and previous
        and len(previous.amounts) == 1
    ):
        return previous.amounts[0].text
    named = re.findall(r"(?<=[a-z,] )[A-Z][a-z]\w+(?: [A-Z]\w+)*", before)
    if considered or named:
        return _THING_ENDS.split(considered[1])[0] if considered else str(named[0])
    return pronoun if pronoun.lower().startswith("the ") else ""


def benchmarks_in(statement: Statement) -> Iterator[str]:
    for found in _LEANS.finditer(statement.words) if statement.is_prose else ():
        yield _THING_ENDS.split(found[1])[0]
