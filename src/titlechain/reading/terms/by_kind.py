"""An entry's provisions, read from its label and remarks according to its kind."""

from titlechain.grammar import provisions
from titlechain.grammar.kinship import DIES
from titlechain.grammar.mentions import KnownNames
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.reading.terms.capacity import read_capacity
from titlechain.reading.terms.deaths import read_death
from titlechain.reading.terms.deeds import hold_the_unexplained, read_deed
from titlechain.reading.terms.forced import read_forced_transfer
from titlechain.reading.terms.land import read_land_in_remarks
from titlechain.reading.terms.leases import read_lease
from titlechain.reading.terms.shares import read_shares
from titlechain.record.instruments import Entry
from titlechain.record.kinds import (
    DECREES,
    FORCED_SALES,
    RELEASES,
    SUCCESSIONS,
    InstrumentClass,
    Kind,
)
from titlechain.record.parties import Capacity
from titlechain.rulebook.loading import Rulebook

_LEASE_KINDS = (Kind.LEASE_ASSIGNMENT, Kind.OVERRIDE_ASSIGNMENT)


def read_terms(
    draft: Draft,
    entry: Entry,
    notes: EntryNotes,
    book: Rulebook,
    known: KnownNames,
    day_first: bool,
) -> None:
    remarks, terms, rules = draft.get(Field.REMARKS), entry.terms, book.rules
    moves_title = entry.instrument_class in (InstrumentClass.CONVEYANCE, InstrumentClass.CORRECTION)
    understood = (
        read_shares(draft, entry, notes, rules.reservations)
        if moves_title or entry.kind in _LEASE_KINDS
        else []
    )
    if moves_title:
        label = book.labels.spell_out(entry.label)
        # "--" and the like stand in an empty column.
        has_remarks = bool(remarks.text.strip(" -"))
        read_deed(draft, entry, notes, label, book)
        if draft.get(Field.LABEL).is_decided:
            _check_the_estate(draft, entry, notes)
        if has_remarks and rules.fiduciary:
            read_capacity(remarks, entry, label, known)
        if entry.kind is Kind.DEED and any(
            party.capacity is Capacity.OFFICER for party in entry.grantor.parties
        ):
            entry.kind = Kind.SHERIFF_DEED
        if rules.forced_transfer and (entry.kind in FORCED_SALES | DECREES or "trustee" in label):
            read_forced_transfer(draft, entry, known)
        if has_remarks and rules.land and not terms.allotments:
            read_land_in_remarks(remarks, entry, notes)
        if (
            has_remarks
            and rules.reservations
            and entry.instrument_class is InstrumentClass.CONVEYANCE
            and "abstracted" not in entry.interest_text
        ):
            hold_the_unexplained(remarks, entry, notes, understood)
    elif (entry.kind is Kind.LEASE and rules.leases) or (
        entry.kind is Kind.MODIFICATION and rules.leases and "royalt" in remarks.text.lower()
    ):
        read_lease(draft, entry, notes)
    elif entry.kind is Kind.LIEN:
        terms.partial = bool(provisions.PART_OF_THE_TITLE.search(remarks.text))
    elif entry.kind in RELEASES:
        terms.partial = entry.kind is Kind.PARTIAL_RELEASE or bool(
            provisions.PARTIAL.search(remarks.text)
        )
    elif rules.succession and (
        entry.kind in SUCCESSIONS
        or entry.kind is Kind.DEATH_PROOF
        or (entry.kind is Kind.EVIDENCE and DIES.search(remarks.text))
    ):
        read_death(draft, entry, notes, known, day_first)


def _check_the_estate(draft: Draft, entry: Entry, notes: EntryNotes) -> None:
    """The granting words win over a label, so reclassifying alone would change no share."""
    granted = {portion.estate for portion in entry.terms.grants if portion.estate}
    if entry.label_estates and granted - {*entry.label_estates}:
        estates = " and ".join(sorted(granted))
        why = f'It is read as "{entry.label}", but its words grant the {estates}'
        notes.hold("share_conflict", why, "Correct its interest too.", draft.get(Field.INTEREST))
