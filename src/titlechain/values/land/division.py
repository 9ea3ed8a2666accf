"""Cut a tract into the pieces that its instruments treat differently."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from .grid import WHOLE, first_cell
from .model import Land
from .naming import UNNAMED
from .piece import Piece, piece_of
from .placement import is_relative, overlap, place
from .tract import Tract, captioned_tract, implied_tract, rival_units, same_words
from .unit import BARE, Areas, Unit, reading_order


@dataclass(frozen=True, slots=True)
class Division:
    """Indexes are into the lands that were given."""

    pieces: tuple[Piece, ...]
    uncertain: frozenset[int]
    outside: frozenset[int]
    acres_of: tuple[Fraction | None, ...]


class _Cover(NamedTuple):
    """What one description covers of the tract."""

    areas: Areas
    acres: Fraction | None
    uncertain: bool = False


def divide(
    caption: Land | None, lands: Sequence[Land | None], gross_acres: Fraction | None
) -> Division:
    """The fewest pieces, in reading order, that each land covers wholly or not at all."""
    if caption is not None and caption.same_as_caption:
        caption = None
    described, indexes = _grouped(lands)
    caption = caption or _common_text(described, sum(map(len, indexes)) < len(lands))
    gross = caption.acres if gross_acres is None and caption else gross_acres
    tract = captioned_tract(caption) if caption else None
    if tract is None:
        others = {
            land: len(where)
            for land, where in zip(described, indexes, strict=True)
            if not (caption and same_words(land, caption))
        }
        tract = implied_tract(others, sum(others.values()) < len(lands) or caption is not None)
    tract_acres = tract.acres(tract.areas, gross)
    rivals = rival_units(tract, {plot.unit for land in described for plot in land.plots})
    covers = [_cover(land, caption, tract, gross, rivals) for land in described]

    acres_of = [tract_acres] * len(lands)
    for cover, where in zip(covers, indexes, strict=True):
        if cover.acres != tract_acres:
            for index in where:
                acres_of[index] = cover.acres

    def indexes_of(numbers: Iterable[int]) -> frozenset[int]:
        return frozenset(chain.from_iterable(indexes[number] for number in numbers))

    partial = {n: cover.areas for n, cover in enumerate(covers) if cover.areas != tract.areas}
    everywhere = frozenset(range(len(lands))) - indexes_of(partial)
    pieces = [
        piece_of(areas, tract.acres(areas, gross), everywhere | indexes_of(by), tract.partial)
        for by, areas in _cut(tract.areas, partial)
    ]
    if not pieces or (caption and len(pieces) == 1 and tract.partial):
        name = " ".join(caption.text.split()) if caption else UNNAMED
        pieces = [Piece(name, tract_acres, pieces[0].covered_by if pieces else everywhere)]
    return Division(
        tuple(pieces),
        indexes_of(n for n, cover in enumerate(covers) if cover.uncertain),
        indexes_of(n for n, areas in partial.items() if not areas),
        tuple(acres_of),
    )


def _grouped(lands: Sequence[Land | None]) -> tuple[list[Land], list[list[int]]]:
    """Each distinct description and where it occurs. A text hashes faster than a `Land`."""
    groups: dict[str, tuple[Land, list[int]]] = {}
    for index, land in enumerate(lands):
        if land is not None and not land.same_as_caption:
            if land.text not in groups:
                groups[land.text] = (land, [])
            groups[land.text][1].append(index)
    return [land for land, _ in groups.values()], [where for _, where in groups.values()]


def _common_text(described: list[Land], some_blank: bool) -> Land | None:
    """The one description that every land gives, which then stands as the caption."""
    if not described or not all(same_words(land, described[0]) for land in described[1:]):
        return None
    # Beside "all", a bare "north half" is half of the tract and not the tract.
    return None if some_blank and any(map(is_relative, described[0].plots)) else described[0]


def _cover(
    land: Land, caption: Land | None, tract: Tract, gross: Fraction | None, rivals: set[Unit]
) -> _Cover:
    stated = land.acres
    fallback = tract.acres(tract.areas, gross) if stated is None else stated
    if caption and (same_words(land, caption) or _is_alias(land, caption)):
        return _Cover(tract.areas, fallback)
    frame = tract.areas
    if not tract.has_halves and any(map(is_relative, land.plots)):
        frame = {} if tract.nominal else {BARE: WHOLE}
    contested = any(plot.unit in rivals for plot in land.plots)
    placed = place(land, frame) if frame and not contested else None
    inside = overlap(placed.areas, tract.areas) if placed else {}
    if placed is None or (tract.implied and not inside):
        return _Cover(tract.areas, fallback, uncertain=True)
    if not placed.exact:
        return _Cover(inside, fallback, uncertain=bool(inside))
    acres = tract.acres(placed.areas, gross) if stated is None else stated
    # Where the tract lies within its plots is unknown, so a part of them may miss it.
    return _Cover(inside, acres, tract.partial and bool(inside) and inside != tract.areas)


def _is_alias(land: Land, caption: Land) -> bool:
    whole = not land.uncertain and not land.excepted and not any(plot.calls for plot in land.plots)
    return whole and bool(land.plots) and {plot.unit for plot in land.plots} == caption.aliases


def _cut(tract: Areas, covers: dict[int, Areas]) -> list[tuple[tuple[int, ...], Areas]]:
    """The tract's cells, gathered by which covers they lie in."""
    parts: dict[Unit, dict[tuple[int, ...], int]] = {u: {(): cells} for u, cells in tract.items()}
    for number, areas in covers.items():
        for unit, covered in areas.items():
            split = {}
            for by, cells in parts[unit].items():
                inside = cells & covered
                if inside:
                    split[(*by, number)] = inside
                if inside != cells:
                    split[by] = cells ^ inside
            parts[unit] = split
    pieces: dict[tuple[int, ...], Areas] = {}
    for unit in sorted(parts, key=reading_order):
        for by, cells in sorted(parts[unit].items(), key=lambda part: first_cell(part[1])):
            pieces.setdefault(by, {})[unit] = cells
    return list(pieces.items())
