"""Movements as trees of boxes.

A party gets a box each time it takes, and conveys from its newest one. Boxes of one party point
to each other by number, as on a hand-drawn flowchart, so that no arrow has to cross another.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from titlechain.record.examination import Examination, Movement, Owner
from titlechain.record.kinds import GAPS, Estate
from titlechain.reports.content.decided import decided_tag
from titlechain.reports.content.defects import break_name
from titlechain.reports.content.phrases import suspense, term
from titlechain.values.shares import fraction_text

_BY_LEASE = (Estate.LEASEHOLD, Estate.OVERRIDE)


@dataclass(eq=False)
class Node:
    """A box, with the arrow that leads into it. `gap` is an arrow that no instrument supports."""

    party: str
    entry: str | None = None
    instrument: str = ""
    shares: str = ""
    claim: bool = False
    gap: bool = False
    breaks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    holdings: list[str] = field(default_factory=list)
    owner: bool = False
    earlier: Node | None = None
    later: Node | None = None
    children: list[Node] = field(default_factory=list)


def forest(examination: Examination) -> tuple[list[Node], list[Node]]:
    """The roots, and every node with parents before their children."""
    builder = _Builder(examination)
    arrows: dict[tuple[str | None, str | None, str, bool], list[Movement]] = {}
    for movement in examination.movements:
        key = (movement.entry, movement.grantor, movement.grantee, movement.claim)
        arrows.setdefault(key, []).append(movement)
    for movements in arrows.values():
        builder.add_arrow(movements)
    builder.add_remaining_breaks()
    builder.add_holdings(examination.owners, claim=False)
    builder.add_holdings(examination.claims, claim=True)
    return builder.roots, builder.nodes


class _Builder:
    def __init__(self, examination: Examination) -> None:
        self.roots: list[Node] = []
        self.nodes: list[Node] = []
        self._newest: dict[str, Node] = {}
        self._entries = {entry.entry: entry for entry in examination.entries}
        self._unmarked = dict(enumerate(examination.breaks, 1))
        self._assumed = examination.root_assumed

    def add_arrow(self, movements: list[Movement]) -> None:
        first = movements[0]
        shares = ", ".join(map(_moved, movements))
        if first.grantor is None:
            opening = "Assumed root of title" if self._assumed else "Root of title"
            source = self._instrument(first.entry) if first.entry else opening
            node = Node(first.grantee, first.entry, claim=first.claim)
            node.notes.append(f"{source}: {shares}")
            self._attach(node, None)
            return
        parent = self._grantor(first.grantor, first.entry)
        shares = f"claim to {shares}" if first.claim else shares
        node = Node(first.grantee, first.entry, self._instrument(first.entry), shares, first.claim)
        node.breaks = self._take_breaks(first.entry)
        self._attach(node, parent)

    def add_remaining_breaks(self) -> None:
        """A breaking instrument that moved nothing must still be on the chart."""
        for entry_id in dict.fromkeys(item.to_instrument for item in self._unmarked.values()):
            entry = self._entries.get(entry_id)
            parent = self._grantor((entry and entry.grantor) or "Not named", entry_id)
            grantee = (entry and entry.grantee) or "Not named"
            node = Node(grantee, entry_id, self._instrument(entry_id), "passes nothing", True)
            node.breaks = self._take_breaks(entry_id)
            parent.children.append(node)
            self.nodes.append(node)

    def add_holdings(self, owners: list[Owner], claim: bool) -> None:
        by_party: dict[str, list[Owner]] = {}
        for owner in owners:
            by_party.setdefault(owner.party, []).append(owner)
        for party, held in by_party.items():
            node = self._newest.get(party)
            # Record title is not shown at the end of a dashed arrow when a solid one leads to it.
            while node and node.claim != claim and node.earlier:
                node = node.earlier
            if node is None:
                sources = ", ".join(dict.fromkeys(e for owner in held for e in owner.vested_by))
                notes = [f"Under {sources}"] if sources else []
                node = self._attach(Node(party, claim=claim, notes=notes), None)
            node.owner = node.owner or not claim
            node.holdings += [f"{'Claims' if claim else 'Owns'} {s}" for s in _holdings(held)]
            if unmet := dict.fromkeys(r for owner in held for r in owner.suspense):
                node.holdings.append(suspense(tuple(unmet)))

    def _grantor(self, party: str, entry: str | None) -> Node:
        """A stranger hangs from the last record holder, by the gap between them."""
        if party in self._newest:
            return self._newest[party]
        stranger = Node(party)
        for number, item in self._unmarked.items():
            if item.to_instrument == entry and item.break_type in GAPS:
                takers = (n for n in self.nodes if n.entry == item.from_instrument and not n.gap)
                if (before := next(takers, None)) is None:
                    break
                stranger.gap, stranger.shares = True, "no instrument of record"
                stranger.breaks = [self._take_break(number)]
                return self._attach(stranger, before)
        return self._attach(stranger, None)

    def _attach(self, node: Node, parent: Node | None) -> Node:
        (parent.children if parent else self.roots).append(node)
        if earlier := self._newest.get(node.party):
            earlier.later, node.earlier = node, earlier
        self._newest[node.party] = node
        self.nodes.append(node)
        return node

    def _take_breaks(self, entry: str | None) -> list[str]:
        numbers = [number for number, item in self._unmarked.items() if item.to_instrument == entry]
        return [self._take_break(number) for number in numbers]

    def _take_break(self, number: int) -> str:
        return f"BREAK {number}: {break_name(self._unmarked.pop(number))}"

    def _instrument(self, entry_id: str | None) -> str:
        entry = self._entries.get(entry_id or "")
        if entry is None:
            return entry_id or ""
        day = entry.executed_on or entry.recorded_on
        return (
            f"{entry.entry} {entry.label}".strip()
            + (f", {day.year}" if day else "")
            + decided_tag(entry)
        )


def _holdings(held: list[Owner]) -> list[str]:
    """An operator has a row for each lease, which would make its box taller than a page."""
    lines = [
        _share(owner.interest, owner.estate) for owner in held if owner.estate not in _BY_LEASE
    ]
    for estate in _BY_LEASE:
        if shares := [owner.interest for owner in held if owner.estate == estate]:
            lines.append(_share(sum(shares, Fraction()), estate))
    return lines


def _moved(movement: Movement) -> str:
    share = _share(movement.moved, movement.estate)
    return f"{share} in {movement.land}" if movement.land else share


def _share(share: Fraction, estate: Estate) -> str:
    return f"{fraction_text(share)} {term(estate).lower()}"
