"""Entries that print a grantor and a grantee and move no title."""

from datetime import date, timedelta
from random import Random

from evals.corpus import wording
from evals.corpus.cast import LENDERS, LESSEES, Cast
from evals.corpus.facts import Instrument, Tract

KINDS = ("correction", "mortgage", "lease", "evidence")


def add_nonlink(rng: Random, cast: Cast, tract: Tract, kind: str) -> None:
    # A party to a break may hold nothing, and an entry of theirs would be a second defect.
    disputed = [link for each in tract.breaks for link in (each.before, each.at)]
    deed = rng.choice([link for link in tract.links if link not in disputed])
    owner = deed.grantee

    def add(
        label: str, role: str, parties: tuple[str, str], after: date, remarks: tuple[str, ...]
    ) -> Instrument:
        executed = after + timedelta(days=rng.randint(65, 180))
        recorded = tract.free_recording_day(executed + timedelta(days=rng.randint(5, 40)))
        entry = Instrument(label, role, *parties, executed, recorded, remarks=[rng.choice(remarks)])
        tract.others.append(entry)
        return entry

    if kind == "correction":
        parties = (deed.grantor, owner)
        entry = add("Correction Deed", "correction", parties, deed.recorded, wording.CORRECTION)
        entry.cites, entry.share = deed, deed.share
    elif kind == "evidence":
        label, remarks = rng.choice(
            (
                ("Affidavit of Heirship", wording.HEIRSHIP),
                ("Certificate of Non-Production", wording.NON_PRODUCTION),
            )
        )
        add(label, "evidentiary", (cast.person(), owner), deed.executed, remarks)
    else:
        label, firms, remarks, release_label, release_remarks = _BURDENS[kind]
        holder = cast.firm(firms)
        burden = add(label, "encumbrance", (owner, holder), deed.executed, remarks)
        if tract.case == "noise" or rng.random() < 0.4:
            entry = add(release_label, "release", (holder, owner), burden.recorded, release_remarks)
            entry.cites = burden


_BURDENS = {
    "mortgage": (
        "Mortgage",
        LENDERS,
        wording.MORTGAGE,
        "Release of Mortgage",
        wording.RELEASE_OF_MORTGAGE,
    ),
    "lease": (
        "Oil and Gas Lease",
        LESSEES,
        wording.LEASE,
        "Release of Lease",
        wording.RELEASE_OF_LEASE,
    ),
}
