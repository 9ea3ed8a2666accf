"""Breaks that an examiner has waived, and requirements marked as met."""

import re
from collections.abc import Sequence

from titlechain.chain.deciding import Decisions
from titlechain.chain.identity import Identities
from titlechain.record.decisions import Problem
from titlechain.record.examination import Requirement
from titlechain.record.instruments import DecidedValue, Entry, Terms
from titlechain.record.kinds import InstrumentClass, Kind
from titlechain.record.parties import Capacity, Party, Side

_PLACE = re.compile(r"\([^()]*\b(?:line \d+|cell [A-Z]+\d+)[^()]*\)")
_FIGURE = re.compile(r'"[^"]*"|[\w/.-]*\d[\w/-]*|\S+\.[a-z]{3,4}\b')
_SAME_WORDING = 0.6


def settled(requirements: Sequence[Requirement], decisions: Decisions) -> dict[str, str]:
    """The id of each settled requirement, with that of the decision which settles it."""
    return {
        requirement.id: decision.id
        for decision, choice in decisions.settlements()
        if not choice.under
        for requirement in _the_same(choice.problem, requirements)
    }


def _the_same(problem: Problem, requirements: Sequence[Requirement]) -> list[Requirement]:
    """A name or a line number may change. Once a figure does, it is a problem not yet decided."""
    from difflib import SequenceMatcher

    alike = [r for r in requirements if (r.code, r.entries) == (problem.code, problem.entries)]
    if exact := [r for r in alike if r.problem == problem.text]:
        return exact
    near = [
        r
        for r in alike
        if _figures(r.problem) == _figures(problem.text)
        and SequenceMatcher(None, r.problem.split(), problem.text.split()).ratio() >= _SAME_WORDING
    ]
    return near if len(alike) == 1 else []


def _figures(text: str) -> set[str]:
    return set(_FIGURE.findall(_PLACE.sub("", text)))


def bridge_waived_gaps(decisions: Decisions, who: Identities) -> None:
    """Each waived gap becomes a link of its own, so that every report shows where it lies."""
    entries = decisions.record.entries
    for decision, choice in decisions.settlements():
        deed = next((e for e in entries if choice.under and e.id == choice.entries[-1]), None)
        owners = [name for name in map(decisions.name, choice.under) if name]
        if not deed or len(owners) < len(choice.under) or _was_vested(deed, entries, who):
            continue
        heirs = [
            who.holder_name(party)
            for party in deed.grantor.parties
            if not party.joins_as_spouse
            and (party.capacity is not Capacity.OFFICER or party.acts_for)
        ]
        if not heirs or {*map(who.of_name, owners)} & {*map(who.of_name, heirs)}:
            continue
        givers, takers = (
            Side(" and ".join(name.printed for name in names), tuple(map(Party, names)))
            for names in (owners, heirs)
        )
        link = Entry(
            id=decision.id,
            position=deed.position,
            label="Gap waived",
            kind=Kind.QUITCLAIM,
            instrument_class=InstrumentClass.CONVEYANCE,
            grantor=givers,
            grantee=takers,
            executed=deed.executed,
            recorded=deed.recorded,
            land=deed.land,
            land_text=deed.land_text,
            terms=Terms(warranty=False),
            evidence={},
            decided={"entry": DecidedValue(decision.id, "")},
        )
        for listing in (entries, decisions.listed):
            listing.insert([entry.id for entry in listing].index(deed.id), link)
        decisions.applied.add(decision.id)


def _was_vested(deed: Entry, entries: list[Entry], who: Identities) -> bool:
    """The missing instrument has been found since, so the waiver has nothing left to do."""
    grantors = set(map(who.of, deed.grantor.parties))
    for other in entries:
        later = other.effective and deed.effective and other.effective > deed.effective
        takers = {who.of_name(t.name) for death in other.terms.deaths for t in death.takers}
        if other.instrument_class is InstrumentClass.CONVEYANCE and not later:
            takers |= set(map(who.of, other.grantee.parties))
        if other is not deed and grantors & takers:
            return True
    return False
