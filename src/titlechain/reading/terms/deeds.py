"""A deed's warranty, tenancy, life estate and limits."""

import re

from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.grammar import provisions
from titlechain.grammar.estates import estates_named
from titlechain.grammar.leftovers import unexplained_in_a_deed
from titlechain.grammar.parties import parse_side
from titlechain.grammar.sentences import Region
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.reading.terms.clauses import READ_IT, clause_at, clause_start
from titlechain.record.instruments import Entry
from titlechain.record.kinds import (
    DECREES,
    FORCED_SALES,
    Estate,
    Kind,
)
from titlechain.record.parties import Tenancy
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import When, find_dates
from titlechain.values.land import find_land
from titlechain.values.patterns import pattern

_TENANCY = pattern(
    r"(?<!not as )(?<!not )(?:(?P<common>tenants in common|\btic\b)"
    r"|(?P<entirety>by the entiret|\btbe\b)|(?P<joint>(?<!surviving )joint tenan|jtwros"
    r"|rights? of survivorship))",
    cues="tenan|tic|entiret|tbe|jtwros|survivorship",
)
_WARRANTS = {Kind.WARRANTY_DEED: True, Kind.PATENT: True, Kind.DEED: None, Kind.ASSIGNMENT: None}


def read_deed(draft: Draft, entry: Entry, notes: EntryNotes, label: str, book: Rulebook) -> None:
    terms, rules = entry.terms, book.rules
    words = Passage.join(
        (draft.get(Field.INTEREST), draft.get(Field.RESERVATION), draft.get(Field.REMARKS)), "; "
    )
    text = words.text
    entry.label_estates = tuple(
        estate for estate in estates_named(label) if estate is not Estate.FEE
    )
    terms.warranty = _WARRANTS.get(entry.kind, False)
    terms.vendors_lien = "vendors_lien" in label
    terms.reserves_life_estate = "life estate" in label and not any(
        party.for_life for party in entry.grantee.parties
    )
    if (
        entry.grantee.tenancy is None
        and len(entry.grantee.parties) > 1
        and (
            tenancy := _TENANCY.search(f"{label.replace('survivorship', 'joint tenancy')}; {text}")
        )
        and not re.search(r"(?i)\bsever|surviv(?:ing|or of)", text)
    ):
        entry.grantee = replace(entry.grantee, tenancy=Tenancy(tenancy.lastgroup or ""))
    if not text or not re.search(r"[A-Za-z]", text):
        return
    if terms.warranty is None and provisions.WARRANTY.search(text):
        terms.warranty = not provisions.NO_WARRANTY.search(text)
    terms.vendors_lien |= bool(provisions.VENDORS_LIEN.search(text)) and not re.search(
        r"(?i)assum\w+[^.;]*(?:vendor|v/?l)", text
    )
    terms.parts_executive_right = bool(provisions.EXECUTIVE_RIGHT.search(text))
    terms.rerecorded |= bool(provisions.RERECORDED.search(text))
    signed = provisions.GRANTEE_SIGNED.search(text)
    terms.grantee_signed = bool(signed) and not provisions.NEGATED.search(
        text[: signed.start() if signed else 0]
    )
    if undone := provisions.UNDONE.search(text):
        notes.hold(
            "clause_unread",
            "The remarks put the instrument itself in doubt: "
            f"{clause_at(words, undone.start()).quoted()}",
            READ_IT,
            clause_at(words, undone.start()),
        )
    if not rules.reservations:
        if terms.reservations:
            notes.find(
                "reservation_not_applied",
                "It keeps something back, which a standard with one estate does not compute.",
            )
        return
    terms.reserves_life_estate |= bool(provisions.RESERVES_LIFE_ESTATE.search(text))
    if provisions.KEEPS_POWER_TO_SELL.search(text) and (
        terms.reserves_life_estate or re.search(r"(?i)death", text)
    ):
        entry.kind = Kind.DEATH_DEED
    elif (
        life := provisions.ABOUT_A_LIFE_ESTATE.search(text)
    ) and entry.kind is not Kind.DEATH_DEED:
        _read_life_estate(words, life.start(), entry, notes)
    if condition := provisions.CONDITIONAL.search(text):
        secures_the_price = terms.vendors_lien and "secur" in condition[0].lower()
        if not secures_the_price and not provisions.term_limit(text):
            notes.hold(
                "clause_unread",
                f"The grant is conditional: {clause_at(words, condition.start()).quoted()}",
                READ_IT,
                clause_at(words, condition.start()),
            )
    if depth := provisions.depth_limit(text):
        terms.depth_limit = words.cut(*depth).strip(" .;").printed
    if term := provisions.term_limit(text):
        clause = words.cut(*term).strip(" .;")
        terms.term_limit = clause.printed
        period, dates = provisions.term_in_months(clause.text), find_dates(clause.text)
        start = entry.executed or entry.recorded
        if period and start and start.year:
            terms.term_ends = When(
                start.year + period[0] // 12, start.month, start.day and min(start.day, 28)
            )
        elif dates:
            terms.term_ends = dates[-1].when


def hold_the_unexplained(
    remarks: Passage, entry: Entry, notes: EntryNotes, understood: list[Region]
) -> None:
    terms = entry.terms
    for_life = terms.reserves_life_estate or any(party.for_life for party in entry.grantee.parties)
    future_is_read = (
        for_life or entry.kind is Kind.DEATH_DEED or bool(terms.term_limit or entry.grantee.tenancy)
    )
    understood = [
        *understood,
        *find_land(remarks.text),
        *filter(None, (provisions.depth_limit(remarks.text),)),
    ]
    if entry.kind in FORCED_SALES | DECREES:
        understood += [(0, len(remarks.text))] if not estates_named(remarks.text) else []
    for region in unexplained_in_a_deed(remarks.text, understood, future_is_read):
        clause = remarks.cut(*region).strip(" ;")
        notes.hold(
            "clause_unread",
            f"{clause.quoted(200)} may change what passes, and was not understood",
            READ_IT,
            clause,
        )


def _read_life_estate(words: Passage, position: int, entry: Entry, notes: EntryNotes) -> None:
    """A life estate given to a grantee in the remarks: "To Ann for life, remainder to Ben"."""
    clause = clause_at(words, position)
    kept = provisions.RESERVES_LIFE_ESTATE.search(words.text)
    keeping = clause_at(words, kept.start()).text if kept else clause.text
    earlier = re.search(
        r"(?i)subject to|remainder interest|life tenant|remainderm"
        r"|(?:his|her|their|grantor'?s'?) (?:life|remainder)|terminat|merge",
        clause.text,
    )
    if (
        entry.terms.reserves_life_estate
        and re.search(r"(?i)subject to", keeping)
        and not re.search(
            r"(?i)reserv\w+ (?:to|in|by|herein) (?:the )?grantor|grantor's"
            r"|(?:in|of) (?:the )?grantor|herein",
            keeping,
        )
    ):
        entry.terms.reserves_life_estate = False
    if any(party.for_life for party in entry.grantee.parties) or (
        earlier and not re.search(r"(?i)for life", clause.text)
    ):
        return
    if entry.terms.reserves_life_estate:
        if re.search(
            r"(?i)life estate (?:in|of) (?:the |an? |\d)(?:\S+ ){0,3}(?:mineral|royalt|oil)"
            r"|(?:mineral|royalt)[^.;]{0,30}for (?:\w+ ){0,3}life",
            clause.text,
        ):
            notes.hold(
                "clause_unread",
                f"A life estate is kept in only part of the title: {clause.quoted()}",
                READ_IT,
                clause,
            )
        return
    side = parse_side(
        re.sub(
            r"(?i)^.*?\b(?=life estate to)|^\W*(?:\w+ )?to |\.$",
            "",
            words.cut(clause_start(words, position)).text.split(". ")[0],
        )
    )
    granted = {party.name.words[0] for party in entry.grantee.parties}
    tenants = [party for party in side.parties if party.for_life]
    if (
        tenants
        and len(tenants) < len(side.parties)
        and not side.unread
        and granted <= {party.name.words[0] for party in side.parties}
    ):
        by_first_name = {party.name.words[0]: party.name for party in entry.grantee.parties}
        parties = tuple(
            replace(party, name=by_first_name.get(party.name.words[0], party.name))
            for party in side.parties
        )
        entry.grantee = replace(entry.grantee, parties=parties)
    else:
        notes.hold(
            "clause_unread",
            f"It is not clear who has the life estate and who the remainder: {clause.quoted()}",
            READ_IT,
            clause,
        )
