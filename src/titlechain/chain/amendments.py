"""Entries whose meaning depends on others: re-recordings, corrections and bare assignments."""

import re
from collections import defaultdict
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from titlechain.chain.identity import Identities, look_alike
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.instruments import Entry, Portion, Purpose, Record
from titlechain.record.kinds import Estate, InstrumentClass, Kind
from titlechain.record.parties import Side
from titlechain.rulebook.model import Rules
from titlechain.values.land import divide
from titlechain.values.shares import Basis

_GET_JOINDER = "Obtain the joinder of everyone who loses by the correction."


class Amended(Struct):
    entries: list[Entry]
    effects: dict[str, str] = {}
    holds: list[Hold] = []
    findings: list[Finding] = []


def amend(record: Record, in_time_order: list[Entry], who: Identities, rules: Rules) -> Amended:
    """The record is left as it was read; changed entries are copies."""
    amender = _Amender(record, in_time_order, who, rules)
    for entry in in_time_order:
        if entry.instrument_class is InstrumentClass.CONVEYANCE:
            amender.conveyance(entry)
        elif entry.instrument_class is InstrumentClass.ENCUMBRANCE:
            amender.encumbrance(entry)
    for entry in in_time_order:
        if entry.instrument_class is InstrumentClass.CORRECTION:
            amender.correction(entry)
    amender.result.entries = list(amender.entries.values())
    return amender.result


class _Amender:
    def __init__(
        self, record: Record, in_time_order: list[Entry], who: Identities, rules: Rules
    ) -> None:
        self.record, self.who, self.rules = record, who, rules
        self.entries = {entry.id: entry for entry in in_time_order}
        self.result = Amended([])
        self.between: dict[tuple[frozenset[str], frozenset[str]], list[Entry]] = defaultdict(list)
        self.owners = {who.of(party) for side in record.caption.opening for party in side.parties}
        self.holders_of: dict[Kind, set[str]] = {Kind.LEASE: set(), Kind.LIEN: set()}

    def _parties(self, side: Side) -> frozenset[str]:
        return frozenset(map(self.who.of, side.parties))

    def encumbrance(self, entry: Entry) -> None:
        held = {
            Kind.LEASE_ASSIGNMENT: Kind.LEASE,
            Kind.OVERRIDE_ASSIGNMENT: Kind.LEASE,
            Kind.LIEN_ASSIGNMENT: Kind.LIEN,
        }.get(entry.kind, entry.kind)
        if held in self.holders_of:
            self.holders_of[held] |= self._parties(entry.grantee)

    def conveyance(self, entry: Entry) -> None:
        grantors, grantees = self._parties(entry.grantor), self._parties(entry.grantee)
        if kind := self._assigned_burden(entry, grantors):
            self.entries[entry.id] = replace(
                entry, kind=kind, instrument_class=InstrumentClass.ENCUMBRANCE
            )
            self.encumbrance(self.entries[entry.id])
            return
        earlier = self.between[grantors, grantees]
        original = next((other for other in earlier if self._is_copy(entry, other)), None)
        if original and grantors and grantees:
            self.entries[entry.id] = replace(entry, instrument_class=InstrumentClass.CORRECTION)
            self.result.effects[entry.id] = f"Not a link: {original.id} recorded again."
            self.result.findings.append(
                Finding(
                    "rerecorded",
                    (original.id, entry.id),
                    f"{entry.id} is {original.id} recorded again, not a second conveyance.",
                )
            )
            if self._might_be_a_second_deed(entry, original):
                why = (
                    f"{entry.id} has the same parties, date and share as {original.id}. "
                    "It is taken as a copy, but could be a second deed."
                )
                self.result.holds.append(
                    Hold(
                        "possible_duplicate",
                        entry.id,
                        why,
                        'Compare the two, and mark a copy "re-recorded".',
                        entry.evidence.get("interest", ()),
                    )
                )
            elif entry.terms.rerecorded:
                self._apply(entry, original)
            return
        earlier.append(entry)
        self.owners |= grantees

    def _assigned_burden(self, entry: Entry, grantors: frozenset[str]) -> Kind | None:
        """An "Assignment" moves whatever its assignor has: land, a lease or a lien."""
        if entry.kind is not Kind.ASSIGNMENT or not self.rules.leases or self.record.caption.estate:
            return None
        estates = {portion.estate for portion in entry.terms.grants}
        cited = {
            self.entries[other].kind
            for other in entry.cited(Purpose.TARGET, Purpose.SOURCE)
            if other in self.entries
        }
        if Estate.OVERRIDE in estates:
            return Kind.OVERRIDE_ASSIGNMENT
        owner = bool(grantors & self.owners)
        if (
            Estate.LEASEHOLD in estates
            or cited & {Kind.LEASE, Kind.LEASE_ASSIGNMENT}
            or (grantors & self.holders_of[Kind.LEASE] and not owner)
            # A bill of sale goes with wells and equipment, and so with a lease.
            or ("bill" in entry.label.lower() and self.owners and not owner)
        ):
            return Kind.LEASE_ASSIGNMENT
        return (
            Kind.LIEN_ASSIGNMENT
            if Kind.LIEN in cited or (grantors & self.holders_of[Kind.LIEN] and not owner)
            else None
        )

    @staticmethod
    def _is_copy(entry: Entry, other: Entry) -> bool:
        if entry.terms.rerecorded:
            return other.id in entry.cited(*Purpose) or not entry.citations
        same_land = (
            entry.land and entry.land.plots,
            entry.land and entry.land.uncertain and entry.land_text,
        ) == (
            other.land and other.land.plots,
            other.land and other.land.uncertain and other.land_text,
        )
        same_terms = [(p.share, p.estate) for p in entry.terms.grants] == [
            (p.share, p.estate) for p in other.terms.grants
        ] and entry.label_estates == other.label_estates
        same_place = any(
            mine.agrees_with(theirs) for mine in entry.references for theirs in other.references
        )
        same_day = entry.executed_on is not None and entry.executed_on == other.executed_on
        return same_land and same_terms and (same_place or same_day)

    @staticmethod
    def _might_be_a_second_deed(entry: Entry, other: Entry) -> bool:
        same_place = any(
            mine.agrees_with(theirs) for mine in entry.references for theirs in other.references
        )
        shares = [
            portion.share
            for portion in entry.terms.grants
            if portion.share and portion.share.basis is not Basis.ALL
        ]
        room_for_both = any(
            share.basis is not Basis.WHOLE or share.value <= Fraction(1, 2) for share in shares
        )
        return room_for_both and not same_place and not entry.terms.rerecorded

    def correction(self, entry: Entry) -> None:
        cited = [
            self.entries[other]
            for other in entry.cited(Purpose.TARGET) or entry.cited(*Purpose)
            if other in self.entries
        ]
        if not entry.citations:
            cited = self.between.get(
                (self._parties(entry.grantor), self._parties(entry.grantee)), []
            )[-1:]
        deed = next(
            (other for other in cited if other.instrument_class is InstrumentClass.CONVEYANCE), None
        )
        self.result.effects[entry.id] = (
            "Not a link: "
            f"corrects {cited[0].id if cited else 'an instrument that is not in this record'}."
        )
        if deed:
            self._apply(entry, self.entries[deed.id])
        elif not cited:
            why = (
                "The deed that it corrects is not in this record. "
                "A correction is never itself a conveyance."
            )
            known = self.between.get((self._parties(entry.grantor), self._parties(entry.grantee)))
            if self.rules.corrected and not known and not self.record.caption.estate:
                self.result.holds.append(
                    Hold(
                        "corrected",
                        entry.id,
                        why,
                        "Pull the original deed and add it.",
                        entry.evidence.get("recites", ()),
                    )
                )
            self.result.findings.append(Finding("correction_unmatched", (entry.id,), why))

    def _apply(self, correction: Entry, deed: Entry) -> None:
        if not self.rules.corrected:
            return
        changes: list[str] = []
        losers: set[str] = set()
        grantors, grantees = self._parties(deed.grantor), self._parties(deed.grantee)
        amended = deed
        # A certificate's interest column repeats the deed; only its remarks can restate a share.
        restates = not (self.record.caption.estate and correction.interest_text)
        for name in ("grants", "reservations") if restates else ():
            old, new = (
                getattr(deed.terms, name),
                _restated(getattr(deed.terms, name), getattr(correction.terms, name)),
            )
            if (
                name == "grants"
                and deed.terms.reservations
                and not old
                and "reserv" in correction.remarks.lower()
            ):
                name, old, new = (
                    "reservations",
                    deed.terms.reservations,
                    _restated(deed.terms.reservations, correction.terms.grants),
                )
            if new and _size(new) != (_size(old) or Fraction(name == "grants")):
                amended = replace(amended, terms=replace(amended.terms, **{name: new}))
                changes.append("the share" if name == "grants" else "the reservation")
                grew = _size(new) > (_size(old) if old else Fraction(name == "grants"))
                losers |= grantors if grew == (name == "grants") else grantees
        if (
            correction.land
            and correction.land.plots
            and deed.land
            and correction.land.plots != deed.land.plots
        ):
            division = divide(self.record.caption.land, [deed.land, correction.land], None)
            if division.outside or any(len(piece.covered_by) == 1 for piece in division.pieces):
                amended = replace(amended, land=correction.land)
                changes.append("the land")
                losers |= grantors | (
                    grantees
                    if any(piece.covered_by == {0} for piece in division.pieces)
                    else frozenset()
                )
        signers = self._parties(correction.grantor) | (
            grantees if correction.terms.grantee_signed else frozenset()
        )
        named = self._parties(correction.grantee)
        if named and named != grantees and self._parties(correction.grantor) >= grantors:
            amended = replace(amended, grantee=correction.grantee)
            changes.append("the grantee's name")
            if not _only_respelled(deed.grantee, correction):
                losers |= grantees
        elif (
            named == grantees
            and not self.record.caption.estate
            and {p.name.key for p in correction.grantee.parties}
            != {p.name.key for p in deed.grantee.parties}
        ):
            amended = replace(
                amended,
                grantee=replace(
                    correction.grantee, tenancy=correction.grantee.tenancy or deed.grantee.tenancy
                ),
            )
            changes += ["the grantee's name"]
        if not changes:
            return
        self.entries[deed.id] = amended
        what = " and ".join(changes)
        self.result.effects[correction.id] = f"Not a link: corrects {what} in {deed.id}."
        self.result.findings.append(
            Finding(
                "corrected",
                (deed.id, correction.id),
                f"{correction.id} restates {what} in {deed.id}, which is read as corrected.",
            )
        )
        between = [
            e.id
            for e in self.entries.values()
            if self._took_in_between(e, deed, correction, losers)
        ]
        if losers - signers or between:
            reason = (
                f"{between[0]} was made in the meantime"
                if between
                else "the party who loses by it did not sign"
            )
            why = (
                f"{correction.id} changes {what} in {deed.id}, but {reason}. "
                "It is applied provisionally."
            )
            self.result.holds.append(
                Hold(
                    "corrected",
                    correction.id,
                    why,
                    _GET_JOINDER,
                    correction.evidence.get("remarks", ()),
                )
            )

    def _took_in_between(
        self, other: Entry, deed: Entry, correction: Entry, losers: set[str]
    ) -> bool:
        if (
            other.instrument_class is not InstrumentClass.CONVEYANCE
            or other.id == deed.id
            or not losers
        ):
            return False
        days = [entry.effective for entry in (deed, other, correction)]
        meanwhile = (
            days[0] <= days[1] <= days[2]
            if days[0] and days[1] and days[2]
            else deed.position < other.position < correction.position
        )
        original_parties = self._parties(deed.grantor) | self._parties(deed.grantee)
        return (
            meanwhile
            and bool(self._parties(other.grantor) & original_parties)
            and not self._parties(other.grantee) <= original_parties
        )


def _restated(old: tuple[Portion, ...], new: tuple[Portion, ...]) -> tuple[Portion, ...]:
    """A bare new fraction keeps the estate that the deed named."""
    stated = [portion for portion in new if portion.share]
    return tuple(
        replace(old[0], share=portion.share) if portion.estate is None and old else portion
        for portion in stated
    )


def _size(portions: tuple[Portion, ...]) -> Fraction:
    return sum(
        (portion.share.value for portion in portions if portion.share), Fraction(0)
    ) or Fraction(bool(portions))


def _only_respelled(before: Side, correction: Entry) -> bool:
    after, of_a_name = correction.grantee, re.search(r"(?i)\bname|spell", correction.remarks)
    pairs = zip(before.parties, after.parties, strict=False)
    return len(before.parties) == len(after.parties) and all(
        (look_alike(a.principal, b.principal) or (of_a_name and a.name.words[0] == b.name.words[0]))
        and a.name.suffix == b.name.suffix
        for a, b in pairs
    )
