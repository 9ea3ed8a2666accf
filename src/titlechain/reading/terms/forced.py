"""Whom a sheriff's deed, a foreclosure or a decree takes from, and what it allots."""

import re

from titlechain.evidence.passage import Passage
from titlechain.grammar.mentions import KnownNames, name_mentions, party_phrases
from titlechain.grammar.parties import parse_side
from titlechain.grammar.sentences import LAND, without_values
from titlechain.reading.drafts import Draft, Field
from titlechain.record.instruments import Entry
from titlechain.record.kinds import (
    DECREES,
    Kind,
)
from titlechain.record.parties import Side
from titlechain.values.land import find_land, parse_land


def read_forced_transfer(draft: Draft, entry: Entry, known: KnownNames) -> None:
    remarks = draft.get(Field.REMARKS)
    masked = without_values(remarks.text)
    spoken = Passage.join((draft.get(Field.GRANTOR), remarks), "; ")
    takers = {party.principal.key for party in entry.grantee.parties}
    mentions = [
        m for m in name_mentions(without_values(spoken.text), known) if m.name.key in known.names
    ]
    spared = re.compile(
        r"(?i)[^.;]{0,25}\bnot (?:a party|named|joined|served|made)|'s[^.;]{0,30}\bnot\b"
    )
    entry.terms.divested = tuple(
        m.name
        for m in mentions
        if m.name.key not in takers and not spared.match(spoken.text, m.end)
    )
    if re.search(
        r"(?i)foreclos|power of sale|default|trustee'?s sale", masked
    ) and entry.kind not in DECREES | {Kind.TAX_DEED}:
        entry.kind = Kind.FORECLOSURE_DEED
    if (
        re.search(r"(?i)(?:delinquent|unpaid|non-?payment of) (?:\w+ ){0,2}tax|tax sale", masked)
        and entry.kind is Kind.SHERIFF_DEED
    ):
        entry.kind = Kind.TAX_DEED
    lands, phrases = (
        find_land(remarks.text),
        [r for r in party_phrases(masked) if parse_side(masked[slice(*r)]).parties],
    )
    if entry.kind in DECREES and len(lands) > 1:
        to_names = [
            r
            for r in phrases
            if any(
                p.principal.key in known.names
                for p in parse_side(remarks.text[slice(*r)].rstrip(".")).parties
            )
        ]
        land_first = bool(re.match(r"[^;.]{0,30}?\bto ", masked[lands[0][1] :].replace(LAND, "#")))
        pairs = []
        for start, end in lands:
            taker = (
                next((r for r in to_names if r[0] >= end), None)
                if land_first
                else next((r for r in reversed(to_names) if r[1] <= start), None)
            )
            pairs.append(
                (
                    parse_land(remarks.text[start:end]),
                    parse_side(remarks.text[slice(*taker)].rstrip(".")) if taker else Side(),
                )
            )
        entry.terms.allotments = tuple(pairs) if all(side.parties for _, side in pairs) else ()
