"""When a keyed value and an answered value count as the same."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from evals.keys import Row
from evals.reference.names import fold

NAME_FIELDS = {"grantor", "grantee", "root_owner", "current_holder"}

Pair = tuple[str | None, str | None]


@dataclass(frozen=True)
class Difference:
    field: str
    want: object
    got: object

    def __str__(self) -> str:
        return f"{self.field}: want {self.want!r}, got {self.got!r}"


def same(field: str, want: object, got: object) -> bool:
    if field in NAME_FIELDS and isinstance(want, str) and isinstance(got, str):
        return fold(want) == fold(got)
    if field == "interest" and (share := fraction(want)) is not None:
        return share == fraction(got)
    return want == got


def fraction(value: object) -> Fraction | None:
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        return None


def alias_set(pairs: Iterable[Sequence[str]]) -> set[frozenset[str]]:
    """Which name comes first does not matter."""
    return {frozenset(map(fold, pair)) for pair in pairs}


def typed_breaks(row: Row) -> list[tuple[Pair, str | None]]:
    """Each break as its ordered pair and its type, in an order that does not depend on the row."""
    breaks = [
        ((each.get("from_instrument"), each.get("to_instrument")), each.get("break_type"))
        for each in row.get("breaks") or []
    ]
    return sorted(breaks, key=repr)
