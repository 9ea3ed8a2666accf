"""What a title file's log adds up to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from titlechain.reading.drafts import Field
from titlechain.record.decisions import (
    AddEntry,
    Decision,
    MapColumn,
    RemoveSource,
    UseStandard,
    Withdraw,
)
from titlechain.record.instruments import Anchor
from titlechain.rulebook.loading import Rulebook, bundled_rulebook, parse_rulebook
from titlechain.store.events import Added, Answered, Decided, Placed, Reread, Unread
from titlechain.store.log import Logged, head_of

_C = TypeVar("_C")


class Dossier:
    def __init__(self, log: Sequence[Logged]) -> None:
        self.log = list(log)
        self.head = head_of(self.log)
        self.sources: dict[str, Added] = {}
        self.unread: dict[str, Unread] = {}
        self.places: dict[str, dict[str | None, list[int]]] = defaultdict(dict)
        self.anchors: dict[int, dict[str, dict[str, Anchor]]] = defaultdict(dict)
        self.decisions: dict[str, Decision] = {}
        self.answers: dict[str, Answered] = {}  # by key
        self.changed_at = 0  # the last record that is not an answer
        self.superseded_by: dict[str, str] = {}
        self.order: dict[str, int] = {}  # of the sources and the decisions, by name or id
        for number, event, _ in log:
            match event:
                case Added():
                    self.sources[event.source] = event
                    self.order[event.source] = len(self.order)
                    self.unread.pop(event.given_as, None)
                case Reread():
                    stored = self.sources[event.source]
                    self.sources[event.source] = replace(stored, reading=event.reading)
                case Unread():
                    self.unread[event.given_as] = event
                case Placed():
                    self._place(event)
                case Decided():
                    self._decide(event)
                case Answered():
                    self.answers[event.answer.key] = event
            if not isinstance(event, Answered):
                self.changed_at = number
        self.in_force = [
            decision
            for decision in self.decisions.values()
            if decision.id not in self.superseded_by and not isinstance(decision.choice, Withdraw)
        ]
        self.removed = {choice.source: d for d, choice in self.chosen(RemoveSource)}

    def chosen(self, kind: type[_C], record: int | None = None) -> list[tuple[Decision, _C]]:
        """The decisions of one kind that are in force, in one record or in the whole file."""
        return [
            (decision, decision.choice)
            for decision in self.in_force
            if isinstance(decision.choice, kind) and decision.record in (None, record)
        ]

    @property
    def columns(self) -> dict[str, Field]:
        return {choice.heading: Field(choice.field) for _, choice in self.chosen(MapColumn)}

    @property
    def standard(self) -> UseStandard:
        return next((choice for _, choice in self.chosen(UseStandard)), UseStandard("practice"))

    def records_of(self, source: str) -> list[int]:
        return list(dict.fromkeys(n for ns in self.places.get(source, {}).values() for n in ns))

    def ids_ever_used(self, record: int) -> set[str]:
        typed_in = {
            decision.choice.entry
            for decision in self.decisions.values()
            if isinstance(decision.choice, AddEntry) and decision.record == record
        }
        return typed_in.union(*self.anchors.get(record, {}).values())

    def _place(self, event: Placed) -> None:
        records = self.places[event.source].setdefault(event.part, [])
        records += [] if event.record in records else [event.record]
        known = self.anchors[event.record].setdefault(event.source, {})
        known |= {anchor.entry: anchor for anchor in event.anchors}

    def _decide(self, event: Decided) -> None:
        self.decisions[event.id] = Decision(
            id=event.id,
            choice=event.choice,
            by=event.by,
            at=event.at,
            reason=event.reason,
            record=event.record,
            supersedes=event.supersedes,
        )
        self.order[event.id] = len(self.order)
        if event.supersedes:
            self.superseded_by[event.supersedes] = event.id


def rulebook_of(standard: UseStandard) -> Rulebook:
    if standard.rulebook:
        return parse_rulebook(standard.rulebook, standard.name)
    return bundled_rulebook(standard.name)
