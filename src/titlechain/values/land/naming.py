"""Write areas as a description that reads back to the same land."""

from itertools import groupby

from titlechain.evidence.wording import listed

from .grid import WHOLE, box_name, fewest_boxes
from .unit import Areas, Unit, reading_order

UNNAMED = "the tract"


def describe(areas: Areas) -> str:
    units = sorted(areas, key=reading_order)
    return "; ".join(
        _describe_in(place, {unit.lot: areas[unit] for unit in group})
        for place, group in groupby(units, lambda unit: unit._replace(lot=""))
    )


def _describe_in(place: Unit, lots: dict[str, int]) -> str:
    parts = _whole_lots([lot for lot, cells in lots.items() if lot and cells == WHOLE])
    for lot, cells in lots.items():
        if cells != WHOLE:
            parts += [box_name(box) + (f" of {lot}" if lot else "") for box in fewest_boxes(cells)]
    what, where = listed(parts), _place_name(place)
    if not what or lots.get("") == WHOLE:
        return where or UNNAMED
    if not where:
        return what
    if where.startswith("Sec "):
        return f"{what}{' ' if '' in lots else ', '}{where}"
    return f"{what}{' of ' if '' in lots else ', '}{where}"


def _whole_lots(lots: list[str]) -> list[str]:
    names = []
    for label, group in groupby(lots, lambda lot: lot.rpartition(" ")[0]):
        same = list(group)
        numbers = [lot.rpartition(" ")[2] for lot in same]
        lettered = len({number[:1].isdigit() for number in numbers}) > 1
        names += same if len(same) == 1 or lettered else [f"{label}s {listed(_spans(numbers))}"]
    return names


def _spans(numbers: list[str]) -> list[str]:
    """Shorten 1, 2, 3 to 1-3."""
    runs: list[list[str]] = []
    for number in numbers:
        if runs and number.isdigit() and runs[-1][-1] == str(int(number) - 1):
            runs[-1].append(number)
        else:
            runs.append([number])
    return [name for run in runs for name in ([f"{run[0]}-{run[-1]}"] if len(run) > 2 else run)]


def _place_name(unit: Unit) -> str:
    if unit.parcel:
        return f"APN {unit.parcel}"
    if unit.system == "township" and unit.section and unit.township:
        return f"Sec {unit.section}-{unit.township}-{unit.range}"
    section = unit.section and f"{'Sec' if unit.system == '' else 'Section'} {unit.section}"
    block = unit.block and f"Block {unit.block}"
    parts = [
        *((block, section) if unit.system == "plat" else (section, block)),
        unit.subdivision,
        unit.township and f"T{unit.township}",
        unit.range and f"R{unit.range}",
        unit.survey,
        unit.abstract and f"A-{unit.abstract}",
    ]
    return ", ".join(part for part in parts if part)
