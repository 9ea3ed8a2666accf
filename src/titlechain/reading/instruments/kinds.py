"""What kind of instrument it is, when its name and its words may disagree."""

import re
from typing import NamedTuple

from titlechain.evidence.passage import Passage
from titlechain.reading.instruments.effects import implied_label
from titlechain.reading.instruments.headings import VAGUE, own_name
from titlechain.reading.instruments.instrument import Instrument
from titlechain.record.kinds import RELEASES, Kind
from titlechain.rulebook.labels import LabelTable

_PLAIN_DEEDS = (Kind.DEED, Kind.WARRANTY_DEED, Kind.QUITCLAIM, Kind.DEED_WITHOUT_WARRANTY)


class Naming(NamedTuple):
    """`implied` stands in for a printed name that is missing, vague or belied by the text."""

    kind: Kind
    words: Passage
    implied: str | None
    headed_as_a_sale: bool = False  # and yet it reads as a mortgage


def name_instrument(instrument: Instrument, labels: LabelTable) -> Naming:
    printed, kind = own_name(instrument, labels)
    label, words = implied_label(instrument)
    implied = labels.kind_of(label) if label else None
    if kind and not (implied and implied is not kind and _outranks(implied, kind, printed.text)):
        known = labels.kind_of(printed.text)
        return Naming(kind, printed, None if known else _plainly(printed, kind, labels))
    belied = implied is Kind.LIEN and kind in _PLAIN_DEEDS and kind is not Kind.DEED
    return Naming(implied or Kind.AMBIGUOUS, words, label if implied else None, belied)


def _outranks(implied: Kind, kind: Kind, heading: str) -> bool:
    if kind in _PLAIN_DEEDS and implied in _PLAIN_DEEDS:
        # "Mineral Deed" says more than "Warranty Deed", and its warranty goes into the remarks.
        return bool(re.fullmatch(r"(?i)deed|indenture", heading))
    if kind is Kind.RELEASE:  # in New England a quitclaim is also called a release deed
        return implied is Kind.QUITCLAIM and "deed" in heading.lower()
    belied = kind in _PLAIN_DEEDS and implied in (Kind.LIEN, Kind.CORRECTION, *RELEASES)
    return belied or kind in VAGUE


def _plainly(printed: Passage, kind: Kind, labels: LabelTable) -> str:
    """The longest run of a heading's words that the rulebook knows as this kind."""
    words = re.findall(r"[\w']+", printed.text)
    runs = (" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1))
    runs = (run for run in runs if not re.search(r"(?i) (?:with|and|of|to)$|^(?:of|and) ", run))
    return max((run for run in runs if labels.kind_of(run) is kind), key=len, default=printed.text)
