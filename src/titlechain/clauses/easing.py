"""A second parse, of the sentence with its legal forms put plainly. Offsets stay the source's.

The parser learnt from news. It takes "grant, bargain" for nouns, "said" for a verb and SAVE AND
EXCEPT for a name, and loses its way in brackets and citations.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from titlechain.clauses.mending import mend_tags
from titlechain.clauses.tokens import Parser, Token
from titlechain.grammar import formulas
from titlechain.grammar.sentences import STOP_WORDS
from titlechain.values.patterns import pattern
from titlechain.vocabulary import words

_ACTS, _MODALS = words("clauses", "acts"), words("clauses", "modals")
_SUCCESSOR = r"(?:heirs|successors|executors|administrators|assigns|(?:\w+ )?representatives)"
_SUCCESSORS = rf"{_SUCCESSOR}(?:,? (?:and |or )?{_SUCCESSOR})+(?:,? forever)?"
_DEFINING = r"(?:means?|includes?|shall|refers?|has|is|does)\b"
_HOWEVER = r"(?:,? however,?)?"
KEEPING_BACK = pattern(
    rf"""\b(?:saving,? and )?{formulas.WITHHOLDS}(?:{_HOWEVER},? (?:and )?(?:also |further )?
    (?:{formulas.WITHHOLDS}|(?:there (?:is|are) )?(?:hereby |expressly )*(?:excepted and )?
    reserved?))*\b{_HOWEVER}(?: therefrom)?{_HOWEVER}"""
)
_GRANTS_AGAIN = pattern(r",? and,? (?:by these presents,? )?")
_IN_A_LONGER_VERB = pattern(r"(?:\b(?:shall|may|must|will|not|never|to|or|and)|\bnot \w+,) $")
_PLAINER = (
    (pattern(r"\bprovided(?:,? (?:however|further|always|nevertheless))*,? that\b,?"), "if"),
    (pattern(r"\bprovided,? (?:however|further),"), "if"),
    (pattern(r"(?:^|(?<=; )|(?<=, and )|(?<=, but ))should(?= (?:the|any?|(?-i:[A-Z])))"), "if"),
    (
        pattern(r"(?<=, )save(?= (?:the|an?|those|such|any|as|where|that)\b(?!.* harmless))"),
        "except",
    ),
    (pattern(r"\bsubject,? however,? to\b"), "subject to"),
    (pattern(r",? (?:but (?:\w+ )?not (?:be )?limited to|without limitation)\b,?"), ""),
    (pattern(r",? if any\b,?"), ""),
    (pattern(r",? (?:the )?receipt (?:\w+ ){0,3}(?:whereof|which) (?:\w+ ){1,3}acknowledged?"), ""),
    (pattern(rf",? (?:and |or )?(?:his|her|their|its|my|our|\w+'s?) {_SUCCESSORS}"), ""),
    (pattern(r"\bwarrant,? and (?:will )?(?:forever )?defend\b"), "defend"),
    (pattern(r"\bbind(?=s? \w+sel(?:f|ves)\b).{5,90}?(?= to warrant)"), "promise"),
    (pattern(rf'"[^"]{{1,60}}"(?=,? (?:as used|{_DEFINING}))'), "Rule"),
    (pattern(rf",? as used (?:herein|in this \w+),?(?= (?:{_DEFINING}))"), ""),
    (pattern(r"§+ ?\d[\w.-]*\w|§+ ?\d"), "section 7"),
    (pattern(r"\b\d+[a-z]?(?:[-/]\d+[a-z]?)+(?:ths?|nds?|rds?)?\b"), "7"),
    (pattern(r"\b(?:the )?(?:afore)?said(?= [a-z])"), "the"),
    (pattern(r"\b(?:re|co|sub|pre)-([a-z]+)"), r"\1"),
    (pattern(r"\bwith (?:quitclaim|warranty|mortgage) covenants\b"), "with warranty"),
    (
        pattern(r"(?<=, )(?!(?:is|are|and)\b)(?:(?!is |are )\w+ ){1,5}excepted(?=[,.;])"),
        "except it",
    ),
    (pattern(r"(?<=, )\w+ permitting(?=[,.;])"), "without rain"),
    (pattern(r"\ball and singular\b"), "all"),
    (pattern(r"\bunto\b"), "to"),
    (pattern(r"\band/or\b"), "or"),
    (pattern(r"\bhath\b"), "has"),
    (pattern(r"\bdoth\b"), "does"),
)
_SAID_AS_A_VERB = pattern(
    r"(?:\b(?:he|she|they|we|I|who|has|have|had|is|was|also)|(?-i:[A-Z]\w+|[a-z]+(?:s|man|er))) $"
)
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b(?:[,;]? (?:A|[A-Z]{2,})\b)*")
_LONGEST_ASIDE = 400

_Change = tuple[int, int, str]


def eased_parse(text: str, parse: Parser) -> list[Token]:
    """A word that stands for several has their whole region. An aside joins the word before it."""
    plain, eased, position = _CAPITALS.sub(_lowered, text), "", 0
    marks: list[tuple[int, int, int, int]] = [(0, 0, 0, 0)]  # eased, then source, start and end
    asides = {}
    for start, end, instead in _changes(text):
        eased += plain[position:start]
        marks.append((len(eased), len(eased) + len(instead), start, end))
        eased, position = eased + instead, end
        if not instead:
            asides[start] = end
    eased += plain[position:]
    tokens = []
    for token in parse(eased):
        start, end = _in_source(marks, token.start)[0], _in_source(marks, token.end - 1)[1]
        while end in asides:
            end = asides[end]
        tokens.append(replace(token, start=start, end=end))
    mend_tags(tokens)
    return tokens


def _in_source(marks: list[tuple[int, int, int, int]], offset: int) -> tuple[int, int]:
    """The source's characters for one character of the eased text."""
    _, stop, start, end = marks[bisect_right(marks, offset, key=lambda mark: mark[0]) - 1]
    return (start, end) if offset < stop else (end + offset - stop, end + offset - stop + 1)


def _lowered(run: re.Match[str]) -> str:
    """Capitals for emphasis, which a name or an abbreviation is not."""
    ordinary = STOP_WORDS | _ACTS | _MODALS
    emphatic = any(word in ordinary for word in re.findall(r"\w+", run[0].lower()))
    return run[0].lower() if emphatic else run[0]


def _changes(text: str) -> Iterator[_Change]:
    found = [*_asides(text), *_grants(text)]
    found += [(*match.span(), "except") for match in KEEPING_BACK.finditer(text)]
    for form, instead in _PLAINER:
        found += [
            (*match.span(), match.expand(instead))
            for match in form.finditer(text)
            if match[0].lower() != "said"
            or not _SAID_AS_A_VERB.search(text[max(0, match.start() - 20) : match.start()])
        ]
    position = 0
    for start, end, instead in sorted(found, key=lambda change: (change[0], -change[1])):
        if start >= position:
            yield start, end, instead
            position = end


def _asides(text: str) -> Iterator[_Change]:
    opened: list[int] = []
    for mark in re.finditer(r" *[(\[]|[)\]]", text):
        if mark[0][-1] in "([":
            opened.append(mark.start())
        elif opened and 0 < (start := opened.pop()) > mark.end() - _LONGEST_ASIDE:
            yield start, mark.end(), "" if not text[mark.end() : mark.end() + 1].isalnum() else " "


def _is_a_whole_verb(text: str, grant: re.Match[str]) -> bool:
    before = text[max(0, grant.start() - 30) : grant.start()]
    return (" " in grant[0] or before.endswith(", ")) and not _IN_A_LONGER_VERB.search(before)


def _grants(text: str) -> Iterator[_Change]:
    """ "Has granted, and by these presents does grant" is one act."""
    runs: list[tuple[int, int]] = []
    for match in formulas.GRANTS.finditer(text):
        if runs and _GRANTS_AGAIN.fullmatch(text, runs[-1][1], match.start()):
            runs[-1] = (runs[-1][0], match.end())
        elif _is_a_whole_verb(text, match):
            runs.append(match.span())
    return ((start, end, "conveys") for start, end in runs)
