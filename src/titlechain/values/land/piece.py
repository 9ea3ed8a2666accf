"""A piece of the tract."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from .naming import describe
from .unit import Areas, Unit, reading_order


@dataclass(frozen=True, slots=True)
class Piece:
    name: str
    acres: Fraction | None
    covered_by: frozenset[int]
    areas: tuple[tuple[Unit, int], ...] = ()  # empty when the tract has no geometry
    partial: bool = False  # only an unknown part of `areas` is in the tract


def piece_of(
    areas: Areas, acres: Fraction | None, covered_by: frozenset[int], partial: bool
) -> Piece:
    ordered = tuple(sorted(areas.items(), key=lambda area: reading_order(area[0])))
    return Piece("part of " * partial + describe(areas), acres, covered_by, ordered, partial)


def join_pieces(pieces: Sequence[Piece]) -> Piece:
    """The pieces as one, `covered_by` the lands that cover all of them."""
    if not pieces:
        raise ValueError("there are no pieces to join")
    if len(pieces) == 1:
        return pieces[0]
    known = [piece.acres for piece in pieces if piece.acres is not None]
    acres = sum(known, Fraction(0)) if len(known) == len(pieces) else None
    covered_by = frozenset.intersection(*(piece.covered_by for piece in pieces))
    if not all(piece.areas for piece in pieces):
        return Piece("; ".join(dict.fromkeys(piece.name for piece in pieces)), acres, covered_by)
    areas: Areas = {}
    for piece in pieces:
        for unit, cells in piece.areas:
            areas[unit] = areas.get(unit, 0) | cells
    return piece_of(areas, acres, covered_by, any(piece.partial for piece in pieces))
