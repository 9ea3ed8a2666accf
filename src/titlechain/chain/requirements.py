"""What must be pulled or obtained."""

from titlechain.chain.identity import PROVE_IDENTITY
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.examination import Break, Encumbrance, Requirement, Severity
from titlechain.record.kinds import Kind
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
    proved = {walk.who.of(p) for e in proofs for p in (*e.grantor.parties, *e.grantee.parties)}
    rows = []
    for entry in map(walk.entries.__getitem__, walk.chain):
        for party in entry.grantor.parties if not entry.terms.deaths else ():
            if party.acts_for is None or party.capacity is None or party.capacity not in _AUTHORITY:
                continue
            if proved.isdisjoint((walk.party(party), walk.who.of_name(party.name))):
                problem = (
                    "The record does not show the authority to convey for "
                    f"{party.acts_for.printed}."
                )
                rows.append((entry.id, problem, f"Pull {_AUTHORITY[party.capacity]}."))
    return list(dict.fromkeys(rows))
