"""What must be pulled or obtained, and whose decimals wait on it."""

from collections import defaultdict

from titlechain.chain.identity import PROVE_IDENTITY
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.examination import Break, Encumbrance, Requirement, Severity
from titlechain.record.kinds import GAPS, BreakType, Estate, Kind
from titlechain.record.parties import Capacity

_AUTHORITY = {
    Capacity.EXECUTOR: "the letters testamentary or of administration, and any order of sale",
    Capacity.GUARDIAN: "the letters of guardianship and the order of sale",
    Capacity.AGENT: "the power of attorney",
    Capacity.TRUSTEE: "a certificate of trust showing the trustee's appointment and power to sell",
}


def list_requirements(
    walk: Walk,
    breaks: list[Break],
    holds: list[Hold],
    findings: list[Finding],
    encumbrances: list[Encumbrance],
) -> list[Requirement]:
    rows: list[tuple[Severity, str, tuple[str | None, ...], str, str]] = []
    rows += [
        ("critical", b.break_type.value, (b.from_instrument, b.to_instrument), b.why, b.cure)
        for b in breaks
    ]
    rows += [("major", hold.code, (hold.entry,), hold.why, hold.next_step) for hold in holds]
    for item in encumbrances:
        if item.kind == "lien" and item.status == "open" and walk.rules.liens:
            problem = f"The {item.label} from {item.given_by} has not been released of record."
            rows.append(
                (
                    "major",
                    "open_lien",
                    (item.entry,),
                    problem,
                    f"Obtain and record a release from {item.holder or 'its holder'}, or show "
                    "that it is barred.",
                )
            )
        elif item.status == "expired unless held by production":
            problem = f"The lease from {item.given_by} is past its primary term."
            rows.append(
                (
                    "advisory",
                    "lease_term",
                    (item.entry,),
                    problem,
                    f"Obtain the production history, or a release from {item.holder}.",
                )
            )
        elif item.status == "apparently ended":
            problem = (
                f"The {item.label} held by {item.holder} is apparently ended by the foreclosure."
            )
            rows.append(
                (
                    "advisory",
                    "forced_transfer",
                    (item.entry, item.released_by),
                    problem,
                    "Confirm that its holder had notice of the sale.",
                )
            )
    rows += [
        ("advisory", "fiduciary", (entry,), problem, action)
        for entry, problem, action in _unproved_authority(walk)
    ]
    held = {hold.entry for hold in holds if hold.code == "name_variance"}
    rows += [
        ("advisory", f.code, f.entries, f.why, PROVE_IDENTITY)
        for f in findings
        if f.code == "name_variance" and not held.intersection(f.entries)
    ]
    return [
        Requirement(f"R{n}", severity, code, tuple(filter(None, entries)), problem, action)
        for n, (severity, code, entries, problem, action) in enumerate(rows, 1)
    ]


def _unproved_authority(walk: Walk) -> list[tuple[str, str, str]]:
    if not walk.rules.fiduciary:
        return []
    proofs = [e for e in walk.entries.values() if e.kind is Kind.AUTHORITY or e.terms.probated]
    rows = []
    for entry in map(walk.entries.__getitem__, walk.chain):
        for party in entry.grantor.parties if not entry.terms.deaths else ():
            if party.acts_for is None or party.capacity is None or party.capacity not in _AUTHORITY:
                continue
            named = {walk.party(party), walk.who.of_name(party.name)}
            if not any(
                named & {*walk.parties(proof.grantor), *walk.parties(proof.grantee)}
                for proof in proofs
            ):
                problem = (
                    "The record does not show the authority to convey for "
                    f"{party.acts_for.printed}."
                )
                rows.append((entry.id, problem, f"Pull {_AUTHORITY[party.capacity]}."))
    return list(dict.fromkeys(rows))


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
        for move in walk.ledger.moves:
            raised = on_entry.get(move.entry or "", set())
            giver = self._doubts[move.grantor or "", move.estate, move.claim]
            self._doubts[move.grantee, move.estate, move.claim] |= raised | giver
            self._doubts[move.grantor or "", move.estate, False] |= (
                raised if move.grantor else set()
            )
            giver |= raised if move.grantor else set()
        for move in walk.ledger.moves:
            if move.entry in gaps:
                for party in self._claimed_against(move.entry, move.grantor, move.estate, findings):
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

    def _claimed_against(
        self, entry: str, stranger: str | None, estate: Estate, findings: list[Finding]
    ) -> set[str]:
        """The owners whose share a stranger may have: a look-alike or namesake, else all."""
        walk = self._walk
        holdings = [h for h in walk.ledger.holdings(estate) if not h.lot.standing]
        offered = {
            f.entries[0]
            for f in findings
            if f.code == "possible_same_party" and f.entries[-1] == entry
        }
        surname = walk.names[stranger].words[-1:] if stranger else ()
        alike = {h.party for h in holdings if h.lot.vested_by in offered}
        return (
            alike
            or {h.party for h in holdings if walk.names[h.party].words[-1:] == surname}
            or {h.party for h in holdings}
        )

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
            ledger = self._walk.ledger
            own = (
                {h.lot.royalty for h in ledger.holdings(Estate.ROYALTY, [party])}
                if estate is Estate.ROYALTY
                else set()
            )
            lessors = [
                h.party
                for h in ledger.holdings(Estate.MINERALS)
                if h.lot.burdens.intersection(leases)
                or any(r in own and r.floating for r, _ in h.lot.bears)
            ]
            doubts |= {
                doubt
                for lessor in lessors
                for doubt in self._doubts.get((lessor, Estate.MINERALS, False), ())
            }
        return tuple(sorted(doubts, key=lambda requirement: int(requirement[1:])))
