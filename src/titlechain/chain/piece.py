"""One piece of land, from its opening ownership through every instrument that touches it."""

from collections import defaultdict
from datetime import date

from msgspec import Struct

from titlechain.chain.conveying import Deed
from titlechain.chain.deaths import apply_death, check_dead_owners
from titlechain.chain.encumbrances import Encumbrances
from titlechain.chain.forced import apply_forced, is_forced, named_parties
from titlechain.chain.heirs import Passing, passings
from titlechain.chain.leasehold import leaseholds
from titlechain.chain.ordering import Event, Sequencer
from titlechain.chain.owners import Stake, stakes
from titlechain.chain.revenue import Payment, payments
from titlechain.chain.settling import check_companions, drop_ripened_claims
from titlechain.chain.walk import Walk
from titlechain.record.examination import Encumbrance
from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass, Kind
from titlechain.record.parties import Tenancy


class Outcome(Struct):
    walk: Walk
    stakes: list[Stake]
    encumbrances: list[Encumbrance]
    payments: list[Payment]


def is_link(entry: Entry, walk: Walk) -> bool:
    return entry.instrument_class is InstrumentClass.CONVEYANCE and not (
        entry.kind is Kind.DEATH_DEED and walk.rules.death_deeds
    )


def follow(walk: Walk, timeline: list[tuple[date, Entry]], until: date | None) -> Outcome:
    """`walk` already holds the opening ownership."""
    everything = [entry for _, entry in timeline]
    deaths = [
        death
        for death in passings(walk, everything)
        if not (until and death.about and death.about > until)
    ]
    timeline = [
        (day, entry)
        for day, entry in timeline
        if not (until and entry.effective and entry.effective > until)
    ]
    entries = [entry for _, entry in timeline]
    walk.entries = {
        entry.id: entry
        for entry in everything
        if entry.terms.deaths or not (until and entry.effective and entry.effective > until)
    }
    encumbrances = Encumbrances(walk, entries)
    steps: list[tuple[date, Entry | Passing]] = [
        (day, entry) for day, entry in timeline if is_link(entry, walk)
    ]
    days = {entry.id: day for day, entry in timeline}
    steps += [(death.about or days.get(death.governing[0].id, date.max), death) for death in deaths]
    steps.sort(key=lambda step: step[0])
    forced = {
        step.id
        for _, step in steps
        if isinstance(step, Entry) and is_forced(walk, step, encumbrances)
    }
    by_deed = _takers_by_deed(walk) if deaths else {}
    events = [
        _link_event(walk, rank, day, step, step.id in forced)
        if isinstance(step, Entry)
        else _death_event(walk, rank, day, step, by_deed.get(step.party, []))
        for rank, (day, step) in enumerate(steps)
    ]

    def deed(rank: int) -> Deed:
        step = steps[rank][1]
        assert isinstance(step, Entry)
        return Deed(walk, step)

    sequencer = Sequencer(
        events,
        walk.vested.__contains__,
        lambda rank: deed(rank).holds_too_little,
        lambda rank: deed(rank).measured_by_holding,
    )
    for rank in sequencer:
        event, step = events[rank], steps[rank][1]
        encumbrances.attach(list(event.givers), event.signed or event.recorded)
        encumbrances.attach(
            list(event.takers),
            (event.signed and date.fromordinal(max(event.signed.toordinal() - 1, 1))) or date.min,
        )
        if isinstance(step, Passing):
            apply_death(walk, step, encumbrances)
        elif step.id in forced:
            apply_forced(walk, step, encumbrances)
        else:
            Deed(walk, step).apply()
        sequencer.reconsider(walk.ledger.credited)
        walk.ledger.credited.clear()
    encumbrances.attach_the_rest()
    check_companions(walk)
    check_dead_owners(walk)
    drop_ripened_claims(walk)
    held_leases = leaseholds(walk, encumbrances, deaths) if walk.rules.leases else {}
    listed = encumbrances.results()
    return Outcome(
        walk,
        stakes(walk, encumbrances, held_leases),
        listed,
        payments(walk, encumbrances, held_leases),
    )


def _link_event(walk: Walk, rank: int, day: date, link: Entry, forced: bool) -> Event:
    givers = named_parties(walk, link) if forced else walk.parties(link.grantor)
    takers = walk.parties(link.grantee)
    return Event(rank, day, link.executed_on, tuple(givers), tuple(takers), not forced)


def _death_event(walk: Walk, rank: int, day: date, death: Passing, others: list[str]) -> Event:
    takers = [*(walk.named(taker.name) for taker in death.governing[1].takers), *others]
    return Event(rank, day, death.about, (death.party,), tuple(dict.fromkeys(takers)), False, True)


def _takers_by_deed(walk: Walk) -> dict[str, list[str]]:
    """Who may take on each party's death as a surviving tenant, or under a deed on death."""
    takers: dict[str, list[str]] = defaultdict(list)
    for entry in walk.entries.values():
        survives = entry.grantee.tenancy in (Tenancy.JOINT, Tenancy.ENTIRETY)
        mortal = walk.parties(entry.grantee) if survives else []
        mortal += walk.parties(entry.grantor) if entry.kind is Kind.DEATH_DEED else []
        for party in mortal:
            takers[party] += [other for other in walk.parties(entry.grantee) if other != party]
    return takers
