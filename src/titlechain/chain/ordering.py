"""Which instrument comes next in ownership order."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from enum import Enum, auto

from msgspec import Struct


class Event(Struct, frozen=True):
    """A link or a death. `rank` is its place in recording order, from 0."""

    rank: int
    recorded: date
    signed: date | None
    givers: tuple[str, ...]
    takers: tuple[str, ...]
    needs_a_vested_giver: bool = True
    is_death: bool = False


class _Status(Enum):
    READY = auto()
    WAITING = auto()
    STRANGER = auto()


class Sequencer:
    """Yields ranks. The caller applies each event before asking for the next.

    `lacks` says whether an event's givers hold too little, and `grows` whether it would pass more
    if they held more.
    """

    def __init__(
        self,
        events: list[Event],
        vested: Callable[[str], bool],
        lacks: Callable[[int], bool],
        grows: Callable[[int], bool],
    ) -> None:
        self._events, self._vested, self._lacks, self._grows = events, vested, lacks, grows
        self._pending = set(range(len(events)))
        self._into: dict[str, set[int]] = defaultdict(set)
        self._out_of: dict[str, set[int]] = defaultdict(set)
        for event in events:
            for party in event.takers:
                self._into[party].add(event.rank)
            for party in event.givers:
                self._out_of[party].add(event.rank)
        self._heaps: dict[_Status, list[int]] = {
            _Status.READY: list(range(len(events))),
            _Status.STRANGER: [],
        }
        self._queued = dict.fromkeys(self._pending, _Status.READY)
        self._parked: dict[str, set[int]] = defaultdict(set)
        self._may_cycle: list[int] | None = None

    def __iter__(self) -> Iterator[int]:
        while self._pending:
            event = self._events[self._choose()]
            self._pending.remove(event.rank)
            for party in event.takers:
                self._into[party].discard(event.rank)
            for party in event.givers:
                self._out_of[party].discard(event.rank)
            yield event.rank
            self.reconsider((*event.takers, *event.givers))

    def reconsider(self, parties: Iterable[str]) -> None:
        for party in parties:
            for rank in self._parked.pop(party, ()):
                if rank in self._pending and self._queued[rank] is not _Status.READY:
                    self._queue(rank, _Status.READY)

    def _choose(self) -> int:
        ready = self._first(_Status.READY)
        stranger = self._first(_Status.STRANGER)
        if ready is None:
            return self._first_in_a_cycle(stranger)
        signed = self._events[ready].signed or self._events[ready].recorded
        if (
            stranger is not None
            and self._events[stranger].recorded != date.min
            and self._events[stranger].recorded < signed
        ):
            return stranger
        undated = stranger is not None and self._events[stranger].recorded == signed == date.min
        return stranger if stranger is not None and undated and stranger < ready else ready

    def _first(self, wanted: _Status) -> int | None:
        heap = self._heaps[wanted]
        while heap:
            rank = heap[0]
            status = (
                self._status(self._events[rank])
                if rank in self._pending and self._queued[rank] is wanted
                else None
            )
            if status is wanted:
                return rank
            heapq.heappop(heap)
            if status:
                self._queue(rank, status)
        return None

    def _queue(self, rank: int, status: _Status) -> None:
        self._queued[rank] = status
        if status in self._heaps:
            heapq.heappush(self._heaps[status], rank)
        if status is not _Status.READY:
            for party in self._events[rank].givers:
                self._parked[party].add(rank)

    def _inbound(self, event: Event) -> list[Event]:
        return [
            self._events[rank]
            for party in event.givers
            for rank in self._into[party]
            if rank != event.rank
        ]

    def _status(self, event: Event) -> _Status:
        inbound = self._inbound(event)
        if event.is_death:
            # Deeds signed in the decedent's life come first, however late they were recorded.
            outbound = [
                self._events[rank] for rank in self._out_of[event.givers[0]] if rank != event.rank
            ]
            in_life = any(
                other.signed and event.signed and other.signed < event.signed
                for other in (*inbound, *outbound)
            )
            return (
                _Status.WAITING
                if in_life or (inbound and not self._vested(event.givers[0]))
                else _Status.READY
            )
        if event.needs_a_vested_giver and not any(map(self._vested, event.givers)):
            return _Status.WAITING if inbound else _Status.STRANGER
        if not inbound:
            return _Status.READY
        signed_earlier = any(
            other.signed and event.signed and other.signed < event.signed for other in inbound
        )
        if not event.needs_a_vested_giver:
            return _Status.WAITING if signed_earlier else _Status.READY
        return (
            _Status.WAITING
            if self._lacks(event.rank) or (signed_earlier and self._grows(event.rank))
            else _Status.READY
        )

    def _first_in_a_cycle(self, stranger: int | None) -> int:
        if self._may_cycle is None:
            self._may_cycle = self._not_peeled()
        for rank in self._may_cycle:
            if stranger is not None and rank > stranger:
                break
            if rank in self._pending and self._reaches_itself(rank):
                return rank
        return min(self._pending) if stranger is None else stranger

    def _not_peeled(self) -> list[int]:
        """Events left after removing, again and again, those with nothing before them."""
        before = {
            rank: {other.rank for other in self._inbound(self._events[rank])}
            for rank in self._pending
        }
        free = [rank for rank, earlier in before.items() if not earlier]
        while free:
            rank = free.pop()
            del before[rank]
            for later in {
                later for party in self._events[rank].takers for later in self._out_of[party]
            } - {rank}:
                before[later].discard(rank)
                if not before[later]:
                    free.append(later)
        return sorted(before)

    def _reaches_itself(self, rank: int) -> bool:
        seen: set[int] = set()
        frontier = [self._events[rank]]
        while frontier:
            for earlier in self._inbound(frontier.pop()):
                if earlier.rank == rank:
                    return True
                if earlier.rank not in seen:
                    seen.add(earlier.rank)
                    frontier.append(earlier)
        return False
