"""Whose decimals wait on which requirements."""

from collections import defaultdict
from functools import cached_property

from titlechain.chain.ledger import Move, Royalty
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Finding
from titlechain.record.examination import Requirement
from titlechain.record.kinds import GAPS, BreakType, Estate


class Suspense:
    """A doubt about an entry follows its share into every later hand."""

    def __init__(
        self, walk: Walk, requirements: list[Requirement], findings: list[Finding]
    ) -> None:
        self._everyone: list[str] = []
        self._doubts: dict[tuple[str, Estate, bool], set[str]] = defaultdict(set)
        self._by_lease: dict[str, list[str]] = defaultdict(list)
        self._walk = walk
        on_entry: dict[str, set[str]] = defaultdict(set)
        gaps: dict[str, str] = {}
        for requirement in requirements:
            if requirement.code == "lease_term":
                self._by_lease[requirement.entries[0]].append(requirement.id)
            elif requirement.severity == "advisory" or requirement.code == "open_lien":
                continue
            elif not requirement.entries or requirement.entries[-1] not in walk.entries:
                self._everyone.append(requirement.id)
            else:
                self._start(requirement, on_entry)
                gaps |= (
                    {requirement.entries[-1]: requirement.id} if requirement.code in GAPS else {}
                )
        for move in walk.ledger.moves if on_entry else ():
            raised = on_entry.get(move.entry or "", set())
            giver = self._doubts[move.grantor or "", move.estate, move.claim]
            self._doubts[move.grantee, move.estate, move.claim] |= raised | giver
            if move.grantor:
                self._doubts[move.grantor, move.estate, False] |= raised
                giver |= raised
        if gaps:
            owners = _RecordOwners(walk, findings)
            for move in walk.ledger.moves:
                if move.entry in gaps:
                    for party in owners.claimed_against(move):
                        self._doubts[party, move.estate, False].add(gaps[move.entry])

    def _start(self, requirement: Requirement, on_entry: dict[str, set[str]]) -> None:
        walk = self._walk
        entry = walk.entries[requirement.entries[-1]]
        for entry_id in (
            requirement.entries
            if requirement.code == BreakType.OVERLAPPING_CONVEYANCE
            else (entry.id,)
        ):
            on_entry[entry_id].add(requirement.id)
        if entry.id not in walk.takers:
            parties = [
                *walk.parties(entry.grantor),
                *walk.parties(entry.grantee),
                *(walk.who.of_name(d.decedent) for d in entry.terms.deaths),
            ]
            self._everyone += [] if parties else [requirement.id]
            for party in parties:
                for estate in Estate:
                    self._doubts[party, estate, False].add(requirement.id)

    @cached_property
    def _lessors(self) -> dict[str | Royalty, list[str]]:
        """The mineral owners who bear each lease or lien, and each floating royalty."""
        bearers: dict[str | Royalty, list[str]] = defaultdict(list)
        for holding in self._walk.ledger.holdings(Estate.MINERALS):
            floating = [royalty for royalty, _ in holding.lot.bears if royalty.floating]
            borne: tuple[str | Royalty, ...] = (*holding.lot.burdens, *floating)
            for burden in borne:
                bearers[burden].append(holding.party)
        return bearers

    def of(
        self, party: str, estate: Estate, leases: tuple[str, ...] = (), claim: bool = False
    ) -> tuple[str, ...]:
        estates = self._walk.estates if estate in (Estate.FEE, Estate.LIFE_ESTATE) else (estate,)
        doubts = {
            *self._everyone,
            *(d for lease in leases for d in self._by_lease.get(lease, ())),
            *(d for e in estates for d in self._doubts.get((party, e, claim), ())),
        }
        if estate in (Estate.LEASEHOLD, Estate.OVERRIDE, Estate.ROYALTY):
            own = self._walk.ledger.holdings(estate, [party]) if estate is Estate.ROYALTY else []
            burdens: set[str | Royalty] = {*leases, *(h.lot.royalty for h in own if h.lot.royalty)}
            for lessor in {lessor for burden in burdens for lessor in self._lessors[burden]}:
                doubts.update(self._doubts.get((lessor, Estate.MINERALS, False), ()))
        return tuple(sorted(doubts, key=lambda requirement: int(requirement[1:])))


class _RecordOwners:
    def __init__(self, walk: Walk, findings: list[Finding]) -> None:
        self._names = walk.names
        self._offered: dict[str | None, set[str]] = defaultdict(set)
        for finding in findings:
            if finding.code == "possible_same_party":
                self._offered[finding.entries[-1]].add(finding.entries[0])
        self._all: dict[Estate, set[str]] = defaultdict(set)
        self._by_deed: dict[tuple[Estate, str | None], set[str]] = defaultdict(set)
        self._by_surname: dict[tuple[Estate, tuple[str, ...]], set[str]] = defaultdict(set)
        for estate in walk.ledger.estates:
            for holding in walk.ledger.holdings(estate):
                if not holding.lot.standing:
                    self._all[estate].add(holding.party)
                    self._by_deed[estate, holding.lot.vested_by].add(holding.party)
                    self._by_surname[estate, self._surname(holding.party)].add(holding.party)

    def claimed_against(self, move: Move) -> set[str]:
        """The owners whose share a stranger may have: a look-alike or namesake, else all."""
        offered, estate = self._offered[move.entry], move.estate
        return (
            {party for deed in offered for party in self._by_deed[estate, deed]}
            or self._by_surname[estate, self._surname(move.grantor)]
            or self._all[estate]
        )

    def _surname(self, party: str | None) -> tuple[str, ...]:
        return self._names[party].words[-1:] if party else ()
