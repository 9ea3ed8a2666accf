"""One lien, lease or easement, and finding the open ones by party."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from msgspec import Struct

from titlechain.record.examination import EncumbranceKind, EncumbranceStatus
from titlechain.record.instruments import Entry


class Burden(Struct):
    entry: Entry
    kind: EncumbranceKind
    makers: list[str]
    holders: list[str]
    rank: int  # its place among the burdens, in the order of recording
    status: EncumbranceStatus = "open"
    closed_by: str | None = None
    attached: bool = False
    partly_released_by: Entry | None = None
    notes: list[str] = []

    def close(self, status: EncumbranceStatus, entry: str) -> None:
        if self.status == "open":
            self.status, self.closed_by = status, entry


class OpenBurdens:
    """Burdens filed under parties, oldest first, so that no search reads them all."""

    def __init__(self) -> None:
        self._filed: dict[tuple[str, str], list[Burden]] = defaultdict(list)

    def file(self, burden: Burden, parties: Iterable[str]) -> None:
        for party in parties:
            insort(self._filed[burden.kind, party], burden, key=_day)

    def under(self, kind: str, parties: Iterable[str], until: date | None) -> Iterator[Burden]:
        """Those still open that were not made after `until`. One may come more than once."""
        for party in parties:
            filed, position = self._filed.get((kind, party), []), 0
            while position < len(filed) and _day(filed[position]) <= (until or date.max):
                if filed[position].status == "open":
                    yield filed[position]
                    position += 1
                else:
                    del filed[position]


def _day(burden: Burden) -> date:
    return burden.entry.effective or date.min
