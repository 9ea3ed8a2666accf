"""The other instruments that one cites as its source, or acts upon."""

import re

from titlechain.evidence.passage import Passage
from titlechain.reading.instruments.clauses import clause_regions
from titlechain.reading.instruments.instrument import Instrument
from titlechain.record.kinds import RELEASES, Kind
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references

_VERBS = {
    **dict.fromkeys(RELEASES, "Releases"),
    Kind.LIEN_ASSIGNMENT: "Assigns the instrument at",
    Kind.LEASE_ASSIGNMENT: "Assigns the instrument at",
    Kind.CORRECTION: "Corrects",
    Kind.MODIFICATION: "Modifies",
    Kind.REVOCATION: "Revokes",
    Kind.FORECLOSURE_DEED: "Forecloses",
}
ACTS_ON_ANOTHER = frozenset({*RELEASES, Kind.LIEN_ASSIGNMENT})
_SOURCE = pattern(
    r"""\b(?:being (?:all |a )?(?:of )?(?:the same|(?:a )?(?:part|portion) of
    | the (?:\w+ ){1,2}?(?:conveyed|acquired|described))
    | (?:the )?same (?:\w+ ){1,3}?(?:conveyed|described|acquired|granted|deeded|which|that)
    | (?:conveyed|deeded|granted) (?:un)?to (?:the |said )?(?:grantors?|me|us|part(?:y
      | ies) of the first)
    | source of title|derivation|prior (?:deed|instrument|recording)
    | (?:was |were )?acquired by (?:the )?grantor
    | for (?:\w+(?:'s|s')? )?title,? (?:see|reference)|title reference|meaning and intending
      | having acquired)"""
)
_NOT_A_DEED = pattern(
    r"\b(?:plat|platted|plan|map|survey|easement|restrictions?|declaration|subject to"
    r"|power of attorney)\b[^;]{0,110}$"
)
_ENFORCES_A_MORTGAGE = pattern(r"(?:foreclos|enforc)\w+ (?:\w+ ){0,3}mortgage")
_CORRECTS = pattern(r"correct|confirm|error|erroneous|mistake|in place of")


def particulars(instrument: Instrument, heading: Passage) -> range:
    """The source's lines between a release's heading and its act, which describe the lien."""
    act = instrument.cut(*instrument.act.span()).spans if instrument.act else ()
    if not (act and heading.spans and heading.spans[0].file == act[0].file):
        return range(0)
    return range(heading.spans[0].line + 1, act[0].line)


def cited_instruments(
    instrument: Instrument, kind: Kind, own: Passage, listed: range
) -> list[Passage]:
    """Each reference, after a word of ours that says why it is cited."""
    text, verb = instrument.text, _VERBS.get(kind)
    if kind is Kind.SHERIFF_DEED and _ENFORCES_A_MORTGAGE.search(text, 0, instrument.end):
        verb = _VERBS[Kind.FORECLOSURE_DEED]
    owned = [found.reference for found in find_references(own.text)]
    regions = [
        *clause_regions(instrument, 0, instrument.end),
        *clause_regions(instrument, instrument.attachment, len(text)),
    ]
    if kind is Kind.CORRECTION:
        regions = [
            r for r in regions if _CORRECTS.search(text, *r) and find_references(text[slice(*r)])
        ] or regions
    cited: dict[tuple[str, str], Passage] = {}
    for start, end in regions:
        cue = _SOURCE.search(text, start, end)
        if not (verb or cue) or (cue and verb and kind is not Kind.CORRECTION):
            continue
        low = cue.start() if cue and not verb else start
        for found in find_references(text[low:end]):
            reference, at = found.reference, low + found.start
            lead = re.split(r"(?i)\b(?:deed|mortgage)\b(?! book)", text[low:at])[-1]
            if (
                reference.series == "plat"
                or _NOT_A_DEED.search(lead)
                or any(map(reference.agrees_with, owned))
            ):
                continue
            if not re.search(
                r"(?i)\b(?:loan|min|apn|parcel|case|order)\W*(?:no\W*|number\W*)?$", lead
            ) and not re.match(r"(?i)file \d", reference.printed):
                cited.setdefault(reference.key, instrument.cut(at, low + found.end))
    margins = instrument.margins
    for found in find_references(margins.text) if not cited else ():
        words = margins.cut(found.start, found.end)
        if words.spans[0].line in listed and not any(map(found.reference.agrees_with, owned)):
            cited.setdefault(found.reference.key, words)
    return [words.after(f"{verb or 'Source of title:'} ") for words in cited.values()]
