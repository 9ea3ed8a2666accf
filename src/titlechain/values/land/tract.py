"""The tract under examination: the caption, or failing that what the lands add up to."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from .grid import ACRES_PER_CELL, WHOLE, as_box
from .model import Land
from .placement import Placement, is_relative, overlap, place, place_alone
from .unit import BARE, Areas, Relation, Unit, relate, same_system

_LENT = ("township", "range", "survey", "subdivision", "block")


class Tract(NamedTuple):
    areas: Areas
    partial: bool = False  # the tract is an unknown part of `areas`
    implied: bool = False  # made from the lands, so none is known to lie outside it
    nominal: bool = True  # its aliquot parts are parts of a section
    has_halves: bool = True  # a bare "N/2" can only mean its north half

    def acres(self, areas: Areas, gross: Fraction | None) -> Fraction | None:
        """The acres in `areas`, inside the tract or not."""
        if areas == self.areas and gross is not None:
            return gross
        if self.partial:
            return None
        units = areas.keys() | self.areas.keys()
        cells = _count(areas)
        # Lots differ in size, so only sections, or parts of one lot, are in proportion.
        if gross is not None and (len(units) == 1 or all(unit.is_section for unit in units)):
            return gross * cells / _count(self.areas)
        if self.nominal and areas and all(unit.is_section for unit in areas):
            return cells * ACRES_PER_CELL
        return None


def _count(areas: Areas) -> int:
    return sum(cells.bit_count() for cells in areas.values())


def same_words(one: Land, other: Land) -> bool:
    # Punctuation alone tells "Lots 1-4" from "Lots 1, 4".
    if one.plots and other.plots and len(one.plots) != len(other.plots):
        return False
    return _words(one.text) == _words(other.text)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"(?<!\d)\.|\.(?!\d)|'", "", text.casefold()))


def captioned_tract(caption: Land) -> Tract | None:
    placed = place_alone(caption) if caption.plots else None
    if placed is None:
        return None
    return Tract(placed.areas, not placed.exact, nominal=not any(map(is_relative, caption.plots)))


def implied_tract(lands: Mapping[Land, int], whole_is_implied: bool) -> Tract:
    """The union of the lands that compare with one another. `lands` gives each one's count."""
    located = {
        land: placed
        for land in lands
        if land.plots and not all(map(is_relative, land.plots)) and (placed := place_alone(land))
    }
    if not located:
        return _tract_of_halves([land for land in lands if land.plots], whole_is_implied)
    votes: Counter[str] = Counter()
    for land in located:
        votes[_family(land)] += lands[land]

    def precedence(land: Land) -> tuple[bool, int, str, int, int]:
        detail = max(sum(map(bool, plot.unit)) for plot in land.plots)
        family = _family(land)
        return not located[land].exact, -votes[family], family, -detail, -len(located[land].areas)

    areas: Areas = {}
    for land in sorted(located, key=precedence):
        _absorb(areas, located[land])
    whole = any(_count(placed.areas) == _count(areas) for placed in located.values())
    box = as_box(next(iter(areas.values())))
    return Tract(
        _completed(areas),
        partial=not any(placed.exact for placed in located.values()),
        implied=True,
        has_halves=whole and box is not None and box.width == box.height,
    )


def _family(land: Land) -> str:
    unit = land.plots[-1].unit
    return "parcel" if unit.parcel else "lot" if unit.lot else "aliquot"


def _tract_of_halves(lands: list[Land], whole_is_implied: bool) -> Tract:
    whole = {BARE: WHOLE}
    cells = 0
    for land in lands:
        if placed := place(land, whole):
            cells |= placed.areas.get(BARE, 0)
    if not cells:
        return Tract({})
    # Halves of something unnamed are laid on the whole of it, whatever they add up to.
    return Tract(whole if whole_is_implied else {BARE: cells}, nominal=False, has_halves=False)


def _absorb(areas: Areas, placed: Placement) -> None:
    """Add a land to the union, unless that might count some ground twice."""
    added: Areas = {}
    doubted: set[Unit] = set()
    for unit, cells in placed.areas.items():
        relations = {other: relate(unit, other) for other in areas}
        same = [other for other, relation in relations.items() if relation is Relation.SAME]
        if len(same) > 1:
            return
        added[same[0] if same else unit] = cells
        doubted.update(other for other in areas if relations[other] is not Relation.APART)
    if doubted <= added.keys() and (placed.exact or not overlap(added, areas)):
        for unit, cells in added.items():
            areas[unit] = areas.get(unit, 0) | cells


def _completed(areas: Areas) -> Areas:
    """Give each unit the parts it omits, where the units that state them agree."""
    places = {unit._replace(lot="") for unit in areas if not unit.parcel}
    completed: Areas = {}
    for unit, cells in areas.items():
        for name in _LENT + (("section",) if unit.lot and not unit.system else ()):
            if not getattr(unit, name) and (unit.section or unit.lot):
                stated = {getattr(other, name) for other in places if same_system(unit, other)}
                if len(stated := stated - {""}) == 1:
                    unit = unit._replace(**{name: stated.pop()})
        completed[unit] = completed.get(unit, 0) | cells
    return completed


def rival_units(tract: Tract, units: set[Unit]) -> set[Unit]:
    """Units that each fit a tract that omits a part, as two townships fit "Sec 31", but differ."""
    rivals: set[Unit] = set()
    fuller = units - tract.areas.keys()
    for own in tract.areas:
        fitting = [unit for unit in fuller if relate(unit, own) is Relation.SAME]
        for one, other in combinations(fitting, 2):
            if relate(one, other) is not Relation.SAME:
                rivals |= {one, other}
    return rivals
