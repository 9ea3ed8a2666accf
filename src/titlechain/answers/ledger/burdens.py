"""Liens, leases and easements: who gave them, who holds them, and whether they are open."""

import re

from titlechain.answers.ledger.instruments import instrument
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.tract import (
    DATES,
    PARTIES,
    Line,
    Tract,
    described,
    listed,
    sentence,
)
from titlechain.record.examination import Encumbrance, EntryResult
from titlechain.record.kinds import RELEASES, Kind
from titlechain.values.names import fold

LIENS = (
    r"\b(?:lien|mortgag|deeds? of trust|dot\b|judge?ment|lis pendens|loan|debt|len[dt]|borrow|owe)"
)
LEASES = r"\b(?:leas(?:e|es|ed|ing)\b|less(?:ee|or)|ogl|hbp|operat|primary term)"
EASEMENTS = r"\b(?:easement|rights? of way|row\b)"
_KINDS = {"lien": LIENS, "lease": LEASES, "easement": EASEMENTS}
_SORTS = {
    "tax lien": r"\btax",
    "judgment lien": r"\bjudge?ment",
    "lis pendens": r"\bpendens",
    "mechanic's lien": r"\bmechanic",
    "vendor's lien": r"\bvendor",
}
_OPEN = (
    r"\b(?:open|outstanding|unreleased|unsatisfied|unpaid|active|live|current|still|holds?|holder"
    r"|now|today|force|operat|has the|owns)"
)
_CLOSED = ("released", "foreclosed", "ended")
_ASSIGNMENTS = (Kind.LIEN_ASSIGNMENT, Kind.LEASE_ASSIGNMENT)


def burdens(question: Question, tract: Tract) -> list[Line]:
    kinds = [kind for kind, words in _KINDS.items() if question.has(words)]
    found = [
        burden
        for burden in tract.result.encumbrances
        if burden.entry in tract.entries and (not kinds or burden.kind in kinds)
        if _is_meant(burden, question, tract)
    ]
    sorts = [sort for sort, words in _SORTS.items() if question.has(words)]
    if kinds != ["lien"] or question.has(r"\b(?:mortgag|trust|other)|\bliens? (?:or|and)\b"):
        sorts = []
    found = [one for one in found if not sorts or any(_is_a(sort, one, tract) for sort in sorts)]
    standing = [burden for burden in found if burden.status not in _CLOSED]
    closed = [burden for burden in found if burden.status in _CLOSED]
    what = " or ".join(sorts or kinds) or "lien, lease or easement"
    if question.parties:
        what += f" involving {listed(party.words for party in question.parties)}"
    if question.entries and not found:
        return [instrument(tract.entries[entry], tract) for entry in sorted(question.entries)]
    if not found:
        such = "such " * bool(question.when)
        # A label may abbreviate the sort, so the record is only said not to name one.
        lack = f"No entry is labelled as a {what}" if sorts else f"There is no {such}{what}"
        lack += " of that date" * bool(sorts and question.when)
        none = Line(f"{lack} in {tract.searched}.", tract.last_links)
        return [none, *_also_open(kinds, tract)]
    lines = []
    if not standing and not question.entries and not question.when:
        behind = tuple(b.released_by or b.entry for b in closed[-3:])
        lines.append(Line(f"No {what} is open of record.", behind))
    if standing and question.has(_OPEN):
        closed = []
    lines += [_burden(burden, tract) for burden in (*standing, *closed)]
    return lines if standing else lines + _also_open(kinds, tract)


def _is_a(sort: str, burden: Encumbrance, tract: Tract) -> bool:
    entry = tract.entries[burden.entry]
    return bool(re.search(_SORTS[sort], f"{burden.label} {entry.label} {entry.remarks}".lower()))


def _also_open(kinds: list[str], tract: Tract) -> list[Line]:
    """So that "none" for one party or year is not read as none on the land."""
    entries = tuple(
        burden.entry
        for burden in tract.result.encumbrances
        if burden.status not in _CLOSED and (not kinds or burden.kind in kinds)
    )
    return [Line(f"Not released on this tract: {listed(entries)}.", entries)] if entries else []


def _later(burden: Encumbrance, tract: Tract) -> list[EntryResult]:
    """Its release, and the assignments and partial releases that its note names."""
    named = (*burden.note.replace(",", " ").replace(".", " ").split(), burden.released_by)
    return [tract.entries[e] for e in dict.fromkeys(named) if e and e in tract.entries]


def _is_meant(burden: Encumbrance, question: Question, tract: Tract) -> bool:
    entry = tract.entries[burden.entry]
    entries = [entry, *_later(burden, tract)]
    names = {fold(burden.holder), fold(burden.given_by)}
    names = names.union(*(tract.givers(one) | tract.takers(one) for one in entries))
    names |= {fold(one.party) for one in tract.result.owners if burden.entry in one.leased_by}
    dated = entries if question.has(r"\b(?:releas|assign|satisf)") else [entry]
    return (
        all(party.names & names for party in question.parties)
        and (not question.entries or any(one.entry in question.entries for one in entries))
        and question.falls_on(*(day for e in dated for day in (e.executed_on, e.recorded_on)))
    )


def _burden(burden: Encumbrance, tract: Tract) -> Line:
    entry, later = tract.entries[burden.entry], _later(burden, tract)
    closing = tract.entries.get(burden.released_by or "")
    status: str = "open, with no release of record" if burden.status == "open" else burden.status
    if closing:
        status += f" by {described(closing)}"
    kind = "burden" if burden.kind == "other" else burden.kind
    parties = f"from {entry.grantor or burden.given_by} to {entry.grantee or burden.holder}"
    parts = [f"The {kind} {described(entry)}, {parties}, is {status}."]
    if burden.status not in _CLOSED and burden.holder and later:
        parts.append(sentence(f"It is held by {burden.holder}"))
    for field, name in (("royalty", "royalty"), ("term", "term")):
        words = " ".join(span.quote for span in entry.evidence.get(field, ()))
        if words and "remarks" not in entry.decided:
            parts.append(sentence(f"Its {name} reads: {words}"))
    if "remarks" in entry.decided and entry.remarks:
        parts.append(sentence(f"As corrected, it states: {entry.remarks}"))
    parts.append(burden.note)
    cited = [one.entry for one in later if one is closing or one.kind in (*_ASSIGNMENTS, *RELEASES)]
    fields = (*PARTIES, "royalty", *DATES)
    return Line(" ".join(filter(None, parts)), (entry.entry, *cited), fields)
