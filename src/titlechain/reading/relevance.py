"""Telling a record of title from any other text."""

import re
from itertools import chain, islice, pairwise

from titlechain.evidence.source import Sheet
from titlechain.reading.drafts import Outline
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import InstrumentClass
from titlechain.values.patterns import pattern

_RECORD_WORD = pattern(
    r"(?i:\b(?:grant(?:or|ee)|deed|convey|mortgage|recorded|filed|liber\b|(?:book|vol\.?) \d))"
    r"|\b(?:S?WD|QCD|OGL)\b|\d\d?/\d\d?/\d\d|->",
    re.NOFLAG,
)
_FROM_TO = pattern(r"(?m)^.{5,60} to [A-Z].{3,60}$", re.NOFLAG)
_SHORT_TEXT = 4_000
_TABLE_WITHIN = 60
_SAMPLE = 200_000
_CHARACTERS_FOR_EACH_RECORD_WORD = 500


def could_be_a_record(lines: tuple[str, ...]) -> bool:
    """A quick look, since reading a long book or a data dump as prose would take minutes."""
    text = "\n".join(lines)[:_SAMPLE]
    if re.match(r'\s*\[?\s*\{\s*"', text):
        return False
    if len(text) < _SHORT_TEXT:
        return True
    enough = len(text) // _CHARACTERS_FOR_EACH_RECORD_WORD + 1
    signs = chain(_RECORD_WORD.finditer(text), _FROM_TO.finditer(text))
    return len(list(islice(signs, enough))) == enough


def holds_an_instrument(record: Record, outline: Outline) -> bool:
    """Two names around "to" turn up anywhere. A record also has columns, dates or a chain."""
    entries = [
        entry
        for entry in record.entries
        if entry.grantor.parties and (entry.grantee.parties or entry.terms.deaths)
    ]
    # A supplement may list nothing but an affidavit, which has no grantee.
    known = (e for e in record.entries if e.instrument_class is not InstrumentClass.UNKNOWN)
    rows = [*entries, *(e for e in known if e.grantor.parties and e.label and e.effective)]
    if any(span.cell for entry in rows for span in entry.evidence["grantor"]):
        return True
    if any(_takes_then_gives(earlier, later) for earlier, later in pairwise(entries)):
        return True
    inside = sum(len(draft.whole.text) for draft in outline.drafts)
    around = [*outline.notes, *(cell for row in outline.header for cell in row)]
    buried = sum(len(passage.text) for passage in around) > max(_SHORT_TEXT, 10 * inside)
    says_grantor = any(re.search(r"(?i)\bgrantor", draft.whole.text) for draft in outline.drafts)
    return not buried and any(
        entry.references
        or says_grantor
        or (
            entry.effective
            and (entry.instrument_class is not InstrumentClass.UNKNOWN or len(entries) > 1)
            and (entry.label or len(entries) > 1)
        )
        for entry in entries
    )


def likely_headings(sheets: tuple[Sheet, ...]) -> tuple[str, ...]:
    """The first row of short words with rows of its width below it, for the user to map."""
    for sheet in sheets:
        rows = [row for row in sheet.rows[:_TABLE_WITHIN] if any(row)]
        for number, row in enumerate(rows[:-1]):
            cells = [cell.strip() for cell in row if cell.strip()]
            wordy = any(len(cell.split()) > 4 or re.search(r"\d{3}", cell) for cell in cells)
            even = all(len(below) == len(row) for below in rows[number + 1 : number + 4])
            if len(cells) > 2 and even and not wordy:
                return tuple(cells)
    return ()


def _takes_then_gives(one: Entry, other: Entry) -> bool:
    def keys(entry: Entry) -> tuple[set[str], set[str]]:
        givers, takers = entry.grantor.parties, entry.grantee.parties
        return {party.name.key for party in givers}, {party.name.key for party in takers}

    (gives, takes), (other_gives, other_takes) = keys(one), keys(other)
    return bool(takes & other_gives or gives & other_takes)
