"""A proof of death or heirship, from its party columns and its remarks."""

import re

from msgspec.structs import replace

from titlechain.grammar import provisions
from titlechain.grammar.deaths import DOUBLE_FRACTION, read_deaths
from titlechain.grammar.mentions import KnownNames
from titlechain.grammar.sentences import clauses
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.reading.terms.clauses import READ_IT
from titlechain.record.instruments import Death, Entry, Taker
from titlechain.record.kinds import (
    SUCCESSIONS,
    Kind,
)
from titlechain.record.parties import Capacity
from titlechain.values.dates import find_dates
from titlechain.values.names import are_variants
from titlechain.values.shares import Basis

_MOST_HOLDS = 50  # on one entry


def read_death(
    draft: Draft, entry: Entry, notes: EntryNotes, known: KnownNames, day_first: bool
) -> None:
    remarks, terms = draft.get(Field.REMARKS), entry.terms
    sides = (*entry.grantor.parties, *entry.grantee.parties)
    marked = next(
        (
            party.principal
            for party in sides
            if party.deceased or party.capacity is Capacity.EXECUTOR
        ),
        None,
    )
    first = entry.grantor.parties[0].principal if entry.grantor.parties else None
    grantees = [party.principal for party in entry.grantee.parties]
    reading = read_deaths(remarks.text, marked, grantees, known, day_first)
    named_first = reading.deaths and (
        marked or reading.states_a_death or re.search(r"(?i)estate of|will of", remarks.text)
    )
    if (
        first
        and not marked
        and (
            not named_first
            or re.match(
                r"(?i)\W*(?:died|d\.|dod|date of death|he|she|decedent|testat)", remarks.text
            )
            or (not reading.deaths[0].died and not reading.deaths[0].takers)
        )
    ):
        reading = read_deaths(remarks.text, first, grantees, known, day_first)
    terms.probated = not provisions.UNPROBATED.search(f"{entry.label} {remarks.text}") and (
        entry.kind is Kind.PROBATE
        or bool(provisions.PROBATED.search(remarks.text))
        or any(r.series == "will" for r in entry.references)
    )
    terms.states_a_death = bool(marked) or reading.states_a_death or entry.kind is not Kind.HEIRSHIP
    if not reading.deaths:
        if entry.kind is not Kind.EVIDENCE:
            notes.hold(
                "party_missing",
                "It does not say who died",
                "Name the decedent as grantor.",
                draft.whole,
            )
        return
    death = reading.deaths[0]
    listed = _listed_takers(entry, death)
    if listed and not death.takers and entry.kind in SUCCESSIONS:
        if re.search(r"(?i)\beach\b", remarks.text):
            reading.unread = []
        death = replace(
            death,
            takers=listed,
            surviving_spouse=death.surviving_spouse or any(taker.relation for taker in listed),
        )
    elif entry.kind in SUCCESSIONS and listed:
        by_name = {taker.name.key: taker for taker in listed}
        spoken = [taker.name for account in reading.deaths for taker in account.takers]
        if not all(any(are_variants(taker.name, name) for name in spoken) for taker in listed):
            notes.hold(
                "takers_conflict",
                "The grantee column names a taker whom the remarks do not",
                READ_IT,
                draft.get(Field.GRANTEE),
            )
        if (
            not all(
                any(are_variants(t.name, other.name) for other in listed)
                for t in death.takers
                if not t.for_life
            )
            and not entry.grantee.others_unnamed
        ):
            notes.hold(
                "takers_conflict",
                "The remarks name a taker whom the grantee column does not",
                READ_IT,
                draft.get(Field.GRANTEE),
            )
        death = replace(
            death,
            takers=tuple(
                replace(t, share=t.share or by_name.get(t.name.key, t).share) for t in death.takers
            ),
        )
    if (entry.kind is Kind.DEATH_PROOF and not re.search(r"(?i)heir", remarks.text)) or (
        entry.kind is Kind.EVIDENCE and not re.search(r"(?i)heir", remarks.text)
    ):
        death, reading.unread = Death(death.decedent, death.died), []
    if death.died is None and (dates := find_dates(entry.grantor.printed)):
        death = replace(death, died=dates[0].when)
    if entry.kind in (Kind.WILL, Kind.PROBATE) and not death.takers:
        notes.find(
            "takers_not_stated",
            f"The entry does not say who took under the will of {death.decedent.printed}.",
        )
    limit = entry.recorded_on or entry.executed_on
    terms.deaths = tuple(
        replace(d, died=d.died.not_after(limit) if d.died and limit else d.died)
        for d in (death, *reading.deaths[1:])
    )
    entry.evidence["deaths"] = (remarks or draft.get(Field.GRANTOR)).spans
    if entry.grantee.others_unnamed and not reading.deaths[0].takers:
        notes.hold(
            "parties_unnamed",
            "Not all of the takers are named",
            "List every taker.",
            draft.get(Field.GRANTEE),
        )
    bounds = clauses(remarks.text) if reading.unread else []
    for why, (start, end) in reading.unread[:_MOST_HOLDS]:
        region = next(
            ((low, high) for low, high in bounds if low <= start and end <= high),
            (start, end),
        )
        if why.startswith(DOUBLE_FRACTION):
            notes.find("double_fraction", f"{remarks.cut(*region).quoted()}: {why}.")
        notes.hold(
            "double_fraction" if why.startswith(DOUBLE_FRACTION) else "clause_unread",
            f"{remarks.cut(*region).quoted()} was not understood: {why}",
            READ_IT,
            remarks.cut(*region),
        )


def _listed_takers(entry: Entry, death: Death) -> tuple[Taker, ...]:
    relations = dict(
        re.findall(
            r"(\w+)\W+(?:his |her |surviving )*(widow|widower|wife|husband|spouse)\b",
            entry.grantee.printed.lower(),
        )
    )
    return tuple(
        Taker(
            party.principal,
            party.share.value if party.share and party.share.basis is Basis.WHOLE else None,
            relation="spouse" if party.name.words[-1] in relations else None,
            for_life=party.for_life,
        )
        for party in entry.grantee.parties
        if party.principal.key != death.decedent.key
        and party.capacity not in (Capacity.HEIRS, Capacity.EXECUTOR)
    )
