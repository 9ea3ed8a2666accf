"""A land description as read."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .unit import Relation, Unit, relate


class Plot(NamedTuple):
    """One unit, or one aliquot part of it."""

    unit: Unit
    calls: tuple[str, ...] = ()  # ("N", "NE") is the N/2 of the NE/4
    of_caption: bool = False  # "the NE/4 of said land"


@dataclass(frozen=True, slots=True)
class Land:
    """The land is `plots` less `excepted`; when `uncertain`, some unknown part of that."""

    text: str
    plots: tuple[Plot, ...] = ()
    acres: Fraction | None = None
    uncertain: bool = False
    same_as_caption: bool = False
    depth_limit: str | None = None
    state: str | None = None
    excepted: tuple[Plot, ...] = ()
    aliases: frozenset[Unit] = frozenset()  # parcel or tract numbers given for the same land


def are_apart(one: Land, other: Land) -> bool:
    """Whether they are surely in different lots or sections."""
    return all(relate(a.unit, b.unit) is Relation.APART for a in one.plots for b in other.plots)


def are_comparable(one: Land, other: Land) -> bool:
    """A town lot and a quarter section are not: either could lie in the other."""
    pairs = ((a.unit, b.unit) for a in one.plots for b in other.plots)
    return any({relate(a, b), relate(b, a)} != {Relation.UNKNOWN} for a, b in pairs)
