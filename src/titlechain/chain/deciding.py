"""An examiner's decisions, applied to a record before its chain is followed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from titlechain.evidence.notices import Hold
from titlechain.record.decisions import (
    Decision,
    DoubleFraction,
    Exclude,
    Heirs,
    KeepApart,
    MapLabel,
    SameParty,
    Settle,
)
from titlechain.record.examination import DecisionResult
from titlechain.record.instruments import DecidedValue, Entry, Record, Taker
from titlechain.record.kinds import BreakType
from titlechain.values.names import Name, parse_name

FOR_LIFE = "life"
# What stating the takers answers.
_ABOUT_THE_TAKERS = {"takers_conflict", "parties_unnamed", "double_fraction", "clause_unread"}

NamePair = tuple[Name, Name, Decision]


class Decisions:
    """`record` is a copy with the decisions in it. `listed` still has the excluded entries."""

    def __init__(
        self, record: Record, decisions: Sequence[Decision], follows_deaths: bool = True
    ) -> None:
        self.all, self._follows_deaths = decisions, follows_deaths
        self.same: list[NamePair] = []
        self.apart: list[NamePair] = []
        self.excluded: dict[str, str] = {}
        self.applied: set[str] = set()
        self.record = record
        self._entries = {entry.id: entry for entry in record.entries}
        self._names = record.names() if decisions else {}
        self._holds = list(record.holds)
        # Heirs first, since another decision may be about someone whom only they name.
        for decision in sorted(decisions, key=lambda one: not isinstance(one.choice, Heirs)):
            self._apply(decision)
        self.listed = list(self._entries.values())
        if decisions:
            self.record = self._without_the_excluded(record)

    def name(self, printed: str) -> Name | None:
        """By its printed form first: a county index's names do not parse alike on their own."""
        same_print = (name for name in self._names.values() if name.printed == printed)
        return next(same_print, None) or self._names.get(parse_name(printed).key)

    def settlements(self) -> Iterator[tuple[Decision, Settle]]:
        return ((d, d.choice) for d in self.all if isinstance(d.choice, Settle))

    def results(self, also_applied: set[str]) -> list[DecisionResult]:
        return [
            DecisionResult(
                id=d.id,
                kind=d.choice.kind,
                summary=d.choice.summary,
                entries=d.choice.entries,
                by=d.by,
                at=d.at,
                reason=d.reason,
                applied=d.id in self.applied or d.id in also_applied,
            )
            for d in self.all
        ]

    def _apply(self, decision: Decision) -> None:
        choice = decision.choice
        if isinstance(choice, Settle):
            self._mark_waived(choice)
            return
        if missing := [entry for entry in choice.entries if entry not in self._entries]:
            self._hold_as_stranded(decision, f"{missing[0]} is no longer in the record")
            return
        applied = True
        match choice:
            case SameParty(names) | KeepApart(names):
                one, other = map(self.name, names)
                pairs = self.same if isinstance(choice, SameParty) else self.apart
                pairs += [(one, other, decision)] if one and other else []
                applied = bool(one and other)
            case Exclude(entry):
                self.excluded[entry] = decision.id
            case DoubleFraction(entry, reading):
                self._change_terms(entry, double_fraction=(reading, decision.id))
                applied = self._entries[entry].terms.has_a_double_fraction
                if applied:
                    self._mark(entry, "double_fraction", decision)
            case Heirs():
                applied = self._state_heirs(choice, decision)
                if self._follows_deaths and not applied:
                    self._hold_as_stranded(decision, "that death is no longer read in the record")
            case MapLabel():
                values = (v for entry in self._entries.values() for v in entry.decided.values())
                applied = any(value.decision == decision.id for value in values)
        self.applied |= {decision.id} if applied else set()

    def _hold_as_stranded(self, decision: Decision, cause: str) -> None:
        why = f"Decision {decision.id} cannot be applied, since {cause}: {decision.choice.summary}"
        next_step = f"Withdraw {decision.id}, and decide again if the point still arises."
        self._holds.append(Hold("decision_stranded", None, why, next_step))

    def _change_terms(self, entry_id: str, **changes: object) -> None:
        entry = self._entries[entry_id]
        self._entries[entry_id] = replace(entry, terms=replace(entry.terms, **changes))

    def _mark(self, entry_id: str, what: str, decision: Decision) -> None:
        entry, value = self._entries[entry_id], DecidedValue(decision.id, "")
        self._entries[entry_id] = replace(entry, decided=entry.decided | {what: value})

    def _mark_waived(self, choice: Settle) -> None:
        if choice.problem.code in set(BreakType) and (
            deed := self._entries.get(choice.entries[-1])
        ):
            self._change_terms(deed.id, waived=deed.terms.waived | {BreakType(choice.problem.code)})

    def _state_heirs(self, choice: Heirs, decision: Decision) -> bool:
        """The proofs that the examiner saw get these takers. A later one may still disagree."""
        decedent = self.name(choice.decedent)
        takers = tuple(
            Taker(
                self.name(printed) or parse_name(printed),
                None if share == FOR_LIFE else Fraction(share),
                for_life=share == FOR_LIFE,
            )
            for printed, share in choice.shares
        )
        self._names = {taker.name.key: taker.name for taker in takers} | self._names
        proofs = [
            entry
            for entry in self._entries.values()
            if entry.id in choice.proofs
            if decedent and any(death.decedent.key == decedent.key for death in entry.terms.deaths)
        ]
        for entry in proofs:
            deaths = tuple(
                replace(death, takers=takers, surviving_spouse=False)
                if decedent and death.decedent.key == decedent.key
                else death
                for death in entry.terms.deaths
            )
            self._change_terms(entry.id, deaths=deaths)
            self._mark(entry.id, "heirs", decision)
        answered = {entry.id for entry in proofs if len(entry.terms.deaths) == 1}
        self._holds = [
            hold
            for hold in self._holds
            if not (hold.entry in answered and hold.code in _ABOUT_THE_TAKERS)
        ]
        return bool(proofs)

    def _without_the_excluded(self, record: Record) -> Record:
        gone = self.excluded
        return replace(
            record,
            entries=[self._citing_no_excluded(e) for e in self.listed if e.id not in gone],
            recitals=[recital for recital in record.recitals if recital.entry not in gone],
            holds=[hold for hold in self._holds if hold.entry not in gone],
            findings=[f for f in record.findings if gone.keys().isdisjoint(f.entries)],
        )

    def _citing_no_excluded(self, entry: Entry) -> Entry:
        if not any(citation.entry in self.excluded for citation in entry.citations):
            return entry
        citations = (
            replace(c, entry=None) if c.entry in self.excluded else c for c in entry.citations
        )
        return replace(entry, citations=tuple(citations))
