"""Lay a description over a tract."""

from collections.abc import Sequence
from typing import NamedTuple

from .grid import SIDE, WHOLE, aliquot_cells, as_box
from .model import Land, Plot
from .unit import BARE, Areas, Relation, Unit, relate


class Placement(NamedTuple):
    areas: Areas  # the whole description, under the tract's own units where they are the same
    exact: bool


def areas_of(plots: Sequence[Plot]) -> Areas:
    areas: Areas = {}
    for plot in plots:
        areas[plot.unit] = areas.get(plot.unit, 0) | aliquot_cells(plot.calls)
    return areas


def is_relative(plot: Plot) -> bool:
    """Whether it is a part of whatever tract is under discussion, as a bare "north half" is."""
    return plot.unit == BARE and (plot.of_caption or all(len(call) == 1 for call in plot.calls))


def overlap(areas: Areas, tract: Areas) -> Areas:
    shared = ((unit, cells & tract.get(unit, 0)) for unit, cells in areas.items())
    return {unit: cells for unit, cells in shared if cells}


def place_alone(land: Land) -> Placement | None:
    return _less_exceptions(areas_of(land.plots), land)


def place(land: Land, tract: Areas) -> Placement | None:
    """Where the land lies, or None when it cannot be compared with the tract."""
    areas = _lay(land.plots, tract)
    return _less_exceptions(areas, land) if areas else None


def _less_exceptions(areas: Areas, land: Land) -> Placement | None:
    if not land.excepted:
        return Placement(areas, not land.uncertain)
    taken = _lay(land.excepted, areas)
    if not taken:
        return Placement(areas, False)
    if overlap(taken, areas) != taken:
        return None  # what follows the exception may be more land
    left = {unit: rest for unit, cells in areas.items() if (rest := cells & ~taken.get(unit, 0))}
    return Placement(left, not land.uncertain) if left else Placement(areas, False)


def _lay(plots: Sequence[Plot], tract: Areas) -> Areas | None:
    if not plots:
        return None
    relative = [is_relative(plot) for plot in plots]
    if all(relative):
        return _lay_relative(plots, tract)
    areas = _lay_located(plots, tract)
    if areas is None or any(plot.unit != BARE for plot in plots):
        return areas
    if any(relative) and overlap(areas, tract) != areas:
        return None
    # Under NE/4, a bare "SW/4" may be a quarter of the tract or of the section.
    if all(len(plot.calls) == 1 for plot in plots) and not overlap(areas, tract):
        return None
    return areas


def _lay_relative(plots: Sequence[Plot], tract: Areas) -> Areas | None:
    if all(not plot.calls for plot in plots):
        return dict(tract)
    if len(tract) != 1:
        return None
    [(unit, cells)] = tract.items()
    stated = any(plot.of_caption for plot in plots)
    literal = areas_of(plots)[BARE]
    if not stated and literal == cells:
        return dict(tract)
    box = as_box(cells)
    if box is None:
        return None
    if not stated and cells != WHOLE and SIDE in (box.width, box.height):
        # The tract is itself a half: "S/2" under N/2 may be its neighbour.
        if not literal & cells:
            return None
        if literal & cells == literal:
            return {unit: literal}
    parts = [aliquot_cells(plot.calls, box) for plot in plots]
    if not all(parts):
        return None
    total = 0
    for part in parts:
        total |= part
    return {unit: total}


def _lay_located(plots: Sequence[Plot], tract: Areas) -> Areas | None:
    areas: Areas = {}
    doubted: set[Unit] = set()
    for unit, cells in areas_of(plots).items():
        if unit in tract and (unit.lot or unit.parcel):
            areas[unit] = areas.get(unit, 0) | cells
            continue
        related: dict[Relation, list[Unit]] = {relation: [] for relation in Relation}
        for other in tract:
            related[relate(unit, other)].append(other)
        same, held = related[Relation.SAME], related[Relation.HOLDS]
        if len(same) > 1:
            return None
        home = same[0] if same else unit
        areas[home] = areas.get(home, 0) | cells
        if cells == WHOLE:
            areas.update(dict.fromkeys(held, WHOLE))
        # A tract's own parts do not overlap, so what lies inside one touches no other.
        if cells & ~tract.get(home, 0):
            doubted.update(held, related[Relation.UNKNOWN])
    if any(tract[unit] & ~areas.get(unit, 0) for unit in doubted):
        return None
    return areas
