"""Liens, leases and easements: who holds each, whose share it burdens, and whether it is open."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from msgspec.structs import replace

from titlechain.chain.burdens import Burden, OpenBurdens
from titlechain.chain.walk import Walk
from titlechain.record.examination import Encumbrance, EncumbranceKind
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import RELEASES, InstrumentClass, Kind
from titlechain.record.parties import Capacity
from titlechain.values.shares import fraction_text

_KINDS: dict[Kind, EncumbranceKind] = {
    Kind.LIEN: "lien",
    Kind.LEASE: "lease",
    Kind.EASEMENT: "easement",
    Kind.OTHER_BURDEN: "other",
}
_ASSIGNMENTS = {Kind.LIEN_ASSIGNMENT: "lien", Kind.LEASE_ASSIGNMENT: "lease"}


class Encumbrances:
    def __init__(self, walk: Walk, in_time_order: list[Entry]) -> None:
        self.walk = walk
        self.burdens: dict[str, Burden] = {}
        self.assignments: list[tuple[Entry, list[Burden]]] = []
        self._through: dict[str, list[Burden]] = {}  # an assignment's id, to what it assigned
        self._unattached: dict[str, list[Burden]] = defaultdict(list)
        self._by_maker, self._by_holder = OpenBurdens(), OpenBurdens()
        owners = walk.vested.keys() | {
            party
            for entry in in_time_order
            if entry.instrument_class is not InstrumentClass.ENCUMBRANCE
            and entry.kind not in RELEASES
            for party in walk.parties(entry.grantee)
        }
        for entry in in_time_order:
            self._open(entry, owners)
        for entry in in_time_order:
            if entry.kind in _ASSIGNMENTS or entry.kind is Kind.OVERRIDE_ASSIGNMENT:
                self._assign(entry)
            elif entry.kind in RELEASES:
                self._release(entry)
            elif entry.kind is Kind.MODIFICATION:
                for burden in self.cited_by(entry):
                    burden.notes.append(f"See {entry.id}, {entry.label}.")
                    if burden.kind == "lease" and (royalty := entry.terms.lease_royalty):
                        terms = replace(burden.entry.terms, lease_royalty=royalty)
                        burden.entry = replace(burden.entry, terms=terms)
                        walk.find(
                            "corrected",
                            f"The lease royalty is now {fraction_text(royalty)}.",
                            burden.entry.id,
                            entry.id,
                        )

    def attach(self, parties: list[str], before: date | None) -> None:
        """Fasten each burden that these parties made by `before` to what they hold now."""
        walk = self.walk
        for party in parties:
            if not self._unattached.get(party) or not walk.ledger.holds_anything(party):
                continue
            due = [
                b
                for b in self._unattached[party]
                if before is None or (b.entry.effective or date.min) <= before
            ]
            for burden in due:
                self._unattached[party].remove(burden)
                for estate in walk.estates if burden.kind != "lease" else walk.estates[-1:]:
                    holdings = walk.ledger.holdings(estate, [party])
                    if party in walk.devisees:
                        holdings += [
                            h
                            for h in walk.ledger.holdings(estate, sorted(walk.devisees[party]))
                            if h.lot.devised_by == party
                        ]
                    for holding in holdings:
                        walk.ledger.rewrite(
                            estate,
                            holding,
                            replace(holding.lot, burdens=holding.lot.burdens | {burden.entry.id}),
                        )
                        burden.attached = True

    def attach_the_rest(self) -> None:
        walk = self.walk
        self.attach(list(self._unattached), None)
        for decedent in walk.devisees:
            # An executor's lease, made after the will had vested the devisees.
            for burden in self._unattached.pop(decedent, []):
                if any(
                    party.capacity is Capacity.EXECUTOR for party in burden.entry.grantor.parties
                ):
                    for devisee in walk.devisees[decedent]:
                        self._unattached[devisee].append(burden)
        self.attach(list(self._unattached), None)

    def open_liens(self, before: date | None) -> list[Burden]:
        liens = (b for b in self.burdens.values() if b.kind == "lien" and b.status == "open")
        return [
            lien for lien in liens if not before or (lien.entry.effective or date.min) <= before
        ]

    def results(self) -> list[Encumbrance]:
        walk = self.walk
        for burden in self.burdens.values():
            entry = burden.entry
            if (
                burden.kind == "lease"
                and burden.status == "open"
                and walk.rules.leases
                and (ends := primary_term_end(entry))
                and ends < walk.on
            ):
                burden.status = "expired unless held by production"
                burden.notes.append(f"Its primary term ended on {ends}.")
                walk.find(
                    "lease_term",
                    f"The lease's primary term ended on {ends}; it is expired unless held by "
                    "production.",
                    entry.id,
                )
            if limit := entry.terms.depth_limit if burden.kind == "lease" else None:
                burden.notes.append(f'Limited in depth: "{limit}".')
            if (
                not burden.attached
                and burden.status == "open"
                and burden.kind in ("lien", "lease")
                and walk.rules.liens
            ):
                burden.notes.append("Its maker had no record interest here.")
                walk.find(
                    "stranger_encumbrance",
                    f"The maker of this {burden.kind} had no record interest for it to attach to.",
                    entry.id,
                )
            if burden.kind == "lien" and burden.status == "open" and walk.rules.liens:
                walk.find(
                    "open_lien",
                    f"The lien held by {walk.listed(burden.holders) or 'an unnamed party'} has "
                    "not been released of record.",
                    entry.id,
                )
            if entry.instrument_class is InstrumentClass.ENCUMBRANCE:
                closed = f" by {burden.closed_by}" if burden.closed_by else ""
                walk.effects[entry.id] = f"Not a link: {_A[burden.kind]}, {burden.status}{closed}."
        return [
            Encumbrance(
                entry=b.entry.id,
                kind=b.kind,
                status=b.status,
                released_by=b.closed_by,
                label="Vendor's lien" if b.entry.terms.vendors_lien else b.entry.label,
                given_by=walk.listed(b.makers),
                holder=walk.listed(b.holders),
                note=" ".join(b.notes),
            )
            for b in self.burdens.values()
        ]

    def _open(self, entry: Entry, owners: set[str]) -> None:
        walk = self.walk
        vendors_lien = (
            entry.terms.vendors_lien
            and walk.rules.liens
            and entry.instrument_class is InstrumentClass.CONVEYANCE
        )
        if entry.kind not in _KINDS and not vendors_lien:
            return
        makers, holders = walk.parties(entry.grantor), walk.parties(entry.grantee)
        # An index often lists a judgment's creditor first.
        creditor_first = (
            entry.kind is Kind.LIEN and owners.isdisjoint(makers) and not owners.isdisjoint(holders)
        )
        if vendors_lien or creditor_first:
            makers, holders = holders, makers
        burden = Burden(entry, _KINDS.get(entry.kind, "lien"), makers, holders, len(self.burdens))
        self.burdens[entry.id] = burden
        self._by_maker.file(burden, makers)
        self._by_holder.file(burden, holders)
        for party in makers:
            self._unattached[party].append(burden)

    def among(self, entries: Iterable[str]) -> list[Burden]:
        """The burdens that these entries made, in the order of recording."""
        return sorted(map(self.burdens.__getitem__, entries), key=lambda burden: burden.rank)

    def cited_by(self, entry: Entry) -> list[Burden]:
        ids = entry.cited(Purpose.TARGET) or entry.cited(*Purpose)
        found = [
            b
            for cited in ids
            for b in (
                [self.burdens[cited]] if cited in self.burdens else self._through.get(cited, [])
            )
        ]
        return list({burden.entry.id: burden for burden in found}.values())

    def _assign(self, entry: Entry) -> None:
        walk = self.walk
        kind = _ASSIGNMENTS.get(entry.kind, "lease")
        assignors = set(walk.parties(entry.grantor))
        burdens = [burden for burden in self.cited_by(entry) if burden.kind == kind]
        if not entry.citations:
            filed = self._by_holder.under(kind, assignors, entry.effective)
            held = (burden for burden in filed if not assignors.isdisjoint(burden.holders))
            burdens = _if_alone(held) if kind == "lien" else self.among({b.entry.id for b in held})
        self._through[entry.id] = burdens
        if kind == "lease":
            self.assignments.append((entry, burdens))
        for burden in burdens:
            if assignors & set(burden.holders) or (
                kind == "lien" and self._speaks_for(burden, entry)
            ):
                kept = burden.holders if kind == "lease" else []
                burden.holders = list(dict.fromkeys((*walk.parties(entry.grantee), *kept)))
                self._by_holder.file(burden, walk.parties(entry.grantee))
                burden.notes.append(f"Assigned by {entry.id}.")
        targets = ", ".join(burden.entry.id for burden in burdens)
        walk.effects[entry.id] = (
            f"Not a link: assigns an interest in the {kind} {targets}."
            if burdens
            else f"Not a link: assigns a {kind} that could not be identified."
        )

    def _release(self, entry: Entry) -> None:
        walk = self.walk
        signers = set(walk.parties(entry.grantor)) | set(walk.parties(entry.grantee))
        burdens = self.cited_by(entry)
        if not entry.citations:
            burdens = _if_alone(self._releasable(entry, signers))
        done = []
        for burden in burdens:
            if (
                signers
                and not signers & set(burden.holders)
                and not self._speaks_for(burden, entry)
                and walk.rules.liens
            ):
                burden.notes.append(f"{entry.id} cites it, but is not from its holder.")
                walk.find(
                    "release_not_by_holder",
                    f"The release is not signed by the holder of {burden.entry.id}, "
                    f"{walk.listed(burden.holders)}.",
                    burden.entry.id,
                    entry.id,
                )
            elif entry.terms.partial and not (
                burden.kind == "lease" and entry.id in walk.of_part_of_the_land
            ):
                burden.notes.append(f"Partly released by {entry.id}.")
                burden.partly_released_by = entry
                done.append(f"partly releases {burden.entry.id}")
                if burden.kind == "lease" and walk.rules.leases:
                    walk.find(
                        "partial_release",
                        "Part of the lease is released. It is shown as covering this land still.",
                        burden.entry.id,
                        entry.id,
                    )
            else:
                burden.close("released", entry.id)
                done.append(f"releases {burden.entry.id}")
        if not burdens and walk.rules.liens:
            walk.find(
                "release_unmatched",
                "The release could not be tied to one lien or lease in this record, and closes "
                "nothing.",
                entry.id,
            )
        walk.effects[entry.id] = (
            f"Not a link: {', '.join(done) or 'a release that closes nothing here'}."
        )

    def _releasable(self, entry: Entry, signers: set[str]) -> Iterator[Burden]:
        """What a release that cites nothing could mean."""
        label = set(self.walk.book.labels.spell_out(entry.label).split()) - {"release", "partial"}
        for kind in label & {"lease", "easement"} or ({"lien"} if label else {"lien", "lease"}):
            names_the_maker = kind != "lease" and entry.grantee.parties
            index = self._by_maker if names_the_maker else self._by_holder
            for burden in index.under(kind, signers, entry.effective):
                if not signers.isdisjoint(burden.holders):
                    yield burden

    def _speaks_for(self, burden: Burden, entry: Entry) -> bool:
        """A deed of trust is indexed to its trustee, but the lender releases or assigns it."""
        if any(note.startswith("Assigned") for note in burden.notes):
            return False
        to_a_trustee = any(
            party.capacity is Capacity.TRUSTEE for party in burden.entry.grantee.parties
        )
        named = any(
            party.name.printed.lower() in burden.entry.remarks.lower()
            for party in entry.grantor.parties
        )
        # A purchase-money lender takes the vendor's lien over in the deed itself.
        handed_on = burden.entry.terms.vendors_lien and re.search(
            r"(?i)transferred|assigned|benefit of", burden.entry.remarks
        )
        return named or (
            bool(to_a_trustee or handed_on)
            and not set(self.walk.parties(entry.grantor)) & set(burden.makers)
        )


_A = {
    "lien": "a lien",
    "lease": "a lease",
    "easement": "an easement",
    "other": "a burden on the land",
}


def primary_term_end(lease: Entry) -> date | None:
    start, months = lease.effective, lease.terms.term_months
    if not start or not months:
        return None
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(
        year, month + 1, min(start.day, 28 if month == 1 else 30 if month in (3, 5, 8, 10) else 31)
    )


def _if_alone(burdens: Iterator[Burden]) -> list[Burden]:
    first = next(burdens, None)
    return [first] if first and all(other is first for other in burdens) else []
