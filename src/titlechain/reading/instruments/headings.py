"""The name that an instrument bears: in a heading, on a cover sheet or in its first words."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.instruments.instrument import Instrument
from titlechain.record.kinds import Kind
from titlechain.rulebook.labels import LabelTable
from titlechain.values.patterns import pattern

_NAMES_A_PAPER = pattern(
    r"deed|mortgage|lease|easement|right.of.way|affidavit|release|satisfaction|discharge|assignment"
    r"|reconveyance|attorney|patent|indenture|\bwill\b|decree|order|judgment|certificate|lien"
    r"|title to real|conveyance|quit|lis pendens|letters|ratification|agreement|notice|declaration"
)
_ASIDES = pattern(
    r"""\([^()]*\)|\b(?:form|no\.?) ?#? ?\d[\w.-]*|\s[-:]+\s.*$|--.*$
    | \b(?:north|south|new|west|rhode) \w+(?= )|\b(?:statutory|standard|individual|paid[ -]up)\b
    | \bwith (?:covenants? against|lien|vendor|right|reserv|full cov|power|assign).*$
    | \b(?:to (?:an? )?)?(?:joint tenants|individual|corporation)\b.*$"""
)
_NOT_A_HEADING = pattern(
    r"\d{3}|\b(?:book|page|tax|fee|return|prepared|recorded|register|recorder|date[d:]"
    r"|this)\b(?! deed$)"
    r"|\b(?:said|described|attached)\b|[,;]$|[:$]|amount|^(?-i:[a-z])|^(?:the|a|said|of|and"
    r"|whereas),? |, (?-i:an?|by) "
)
_ON_A_COVER = pattern(
    r"""\b(?:(?:document|doc|instrument|inst)\.? (?:type|title)s?(?:\(s\))?
    | (?:type|title)(?:\(s\))? of (?:document|instrument))(?: ?:| -) ?"""
)
# A stationer's caption in small print: "Form 8005 - Executor's Deed - Individual or Corporation".
_A_FORMS_CAPTION = pattern(
    r"""(?:.{0,40}\bform [\w.]+ ?-+ ?|(?=.*\b(?:individual or corp|covenants? ?against)))
    (?P<name>(?:[a-z']+ ){1,3}deed)(?:,? with(?:out)? ?covenant| ?-).*"""
)
# These need the rest of the instrument to say what it does.
VAGUE = frozenset({Kind.AMBIGUOUS, Kind.ASSIGNMENT, Kind.DEED, Kind.EVIDENCE})


def heading_kind(line: str, labels: LabelTable) -> Kind | None:
    if len(line) > 90 or not _NAMES_A_PAPER.search(line):
        return None
    bare = " ".join(_ASIDES.sub(" ", line).split()).strip(" .-")
    bare = bare if line.rstrip().endswith(",") else bare.rstrip(",")
    if _NOT_A_HEADING.search(bare) and not re.match(r"(?i)(?:\w+'?s? )?tax deed", bare):
        return None
    if len(bare.split()) > 3 and sum(w.islower() for w in bare.split()) * 2 > len(bare.split()):
        return None
    without_state = re.sub(r"^\w+ ", "", bare) if len(bare.split()) > 2 else bare
    kind = labels.kind_of(line.strip(" .")) or labels.kind_of(bare)
    named_company = re.search(r"(?i)\b(?:inc|llc|corp\w*|company|co|bank)\b", bare)
    return None if named_company else kind or labels.kind_of(without_state)


def own_name(instrument: Instrument, labels: LabelTable) -> tuple[Passage, Kind | None]:
    """The most telling of the names that it bears."""
    wording, text = instrument.wording, instrument.text
    limit = instrument.act.start() if instrument.act else min(len(text), 1500)
    regions = [wording.line_region(n) for n in range(wording.line_at(limit))]
    standing = [r for r in regions if r[0] in wording.breaks or text[slice(*r)].isupper()]
    above = [r for r in standing if r[0] <= instrument.start or not instrument.opener]
    named = [instrument.cut(*region) for region in reversed(above)]
    margins = instrument.margins
    named += [
        margins.cut(*margins.line_region(n))
        for n, line in enumerate(margins.lines)
        if not line.line.sideways and line.text.isupper()
    ]
    lines = [instrument.cut(*region) for region in regions if region[1] <= instrument.start]
    lines += [margins.cut(*margins.line_region(n)) for n in range(len(margins.lines))]
    for line in lines:
        if caption := _A_FORMS_CAPTION.fullmatch(line.text):
            named.append(line.cut(*caption.span("name")))
    if instrument.opener and instrument.opener.groupdict().get("title"):
        title = instrument.cut(*instrument.opener.span("title"))
        named.append(title.reading_as(title.text.title()))
    for cover in _ON_A_COVER.finditer(text, 0, limit):
        value = instrument.cut(cover.end(), wording.line_region(wording.line_at(cover.end()))[1])
        named.append(value.cut(0, len(re.split(r" (?:\w+ ){0,3}\w+:", value.text)[0])))
    kinds = [(words, kind) for words in named if (kind := heading_kind(words.text, labels))]
    return min(kinds, key=lambda pair: pair[1] in VAGUE, default=(EMPTY, None))
