"""The parcels that a row is filed under."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from titlechain.reading.drafts import Field
from titlechain.reading.index.columns import LOT_PARTS, Part, listed, squashed
from titlechain.reading.index.table import Table, filled

Parcel = tuple[str, str]  # its key, and its name as a tract

_BETWEEN_NUMBERS = re.compile(r"[,;|&+\n\r]|\band\b", re.IGNORECASE)
_BETWEEN_DESCRIPTIONS = re.compile(r"[;|\n\r]")
_LOOSELY_BETWEEN = re.compile(r"\s*/\s*|\s+")
_PUNCTUATION = re.compile(r"[\W_]+")
_ONE_NUMBER = re.compile(r"[A-Za-z0-9-]+")
_A_NUMBER = re.compile(r"(?:[-_. /]?+[A-Za-z]{0,4}+[-_. /]?+\d++)++[-_. ]?[A-Za-z]{0,3}")
_NO_PARCEL = re.compile(
    r"[\W_0]*|[\W_9]{8,}|\W*(?:n\W?a|none|unk(?:nown)?|tbd|all|same|multi(?:ple)?|various|see\b.*"
    r"|not? .*|missing|illegible)\W*|.*[?*\ufffd].*|\d\.\d+e\+\d+",
    re.IGNORECASE,
)
_A_RANGE = re.compile(r" (?:thru|through|to|-) ", re.IGNORECASE)
_LOT_RANGE = re.compile(r"(\d{1,5}) ?(?:-|thru|through|to) ?(\d{1,5})", re.IGNORECASE)
_SHAPE = str.maketrans("012345678", "9" * 9)
_MOST_LOTS = 200
MOST_TRACTS_IN_A_RUNSHEET = 12


def is_a_parcel_number(text: str) -> bool:
    """An assessor's number or a list of them, as against "Tract 2" or "NE/4"."""
    first = _BETWEEN_NUMBERS.split(text)[0].strip("[]'\" ")[:60]
    return (
        sum(map(str.isdigit, first)) > 2
        and bool(_A_NUMBER.fullmatch(first))
        and not re.match(r"(?i)[NSEW]{1,2}/|lot|sec", first)
    )


def usual_shapes(cells: list[str]) -> frozenset[str]:
    """How this index writes one parcel number, with each figure as a 9."""
    shapes = Counter(
        cell.translate(_SHAPE) for cell in cells if _ONE_NUMBER.fullmatch(cell.replace(".", ""))
    )
    return frozenset(shape for shape, count in shapes.items() if count * 20 > len(cells))


def fixed_shapes(cells: list[str]) -> frozenset[str]:
    """The shapes that are padded with zeros, so that no whole number is shorter."""
    padded = [cell for cell in cells if re.search(r"(?<!\d)0\d+$", cell)]
    return usual_shapes(padded) & usual_shapes(cells)


def parcel_key(text: str) -> str:
    if text.endswith(".0") and text[:-2].isdigit():  # a spreadsheet's doing
        text = text[:-2]
    return _PUNCTUATION.sub(" ", text).strip().lower()


def parcels_of(table: Table, cells: Sequence[str]) -> tuple[list[Parcel], bool]:
    """The parcels named, and whether that is all that the cells say."""
    parcels: list[Parcel] = []
    complete = True
    if Field.PARCEL not in table.columns:
        parts = (n for part in LOT_PARTS for n in table.columns.get(part, ()))
        parcels = list(lots(tuple(cells[n] for n in parts), Part.BOROUGH in table.columns))
    for column in table.columns.get(Field.PARCEL, ()):
        found, whole = _in_a_cell(
            cells[column], table.numbered_parcels, table.parcel_shapes, table.fixed_shapes
        )
        parcels += found
        complete &= whole
    if table.county is not None:
        county = squashed(cells[table.county]).removesuffix("county")
        parcels = [(f"{key} {county}", name) for key, name in parcels if county]
    return parcels, complete and bool(parcels)


def guessed_parcels(table: Table, cells: Sequence[str]) -> set[str]:
    """Whatever might be a parcel in a row whose cells are out of place."""
    if Field.PARCEL in table.columns:
        pieces = (re.split(r'[,;|\t"]', cell) for cell in cells)
        words = {word for cell in pieces for piece in cell for word in (piece, *piece.split())}
        keys = {parcel_key(word) for word in (*words, *cells) if len(word) < 200} - {""}
    else:
        columns = [n for part in LOT_PARTS for n in table.columns.get(part, ())]
        shifts = range(-min(columns), len(cells) - max(columns))
        moved = (tuple(cells[n + shift] for n in columns) for shift in shifts)
        keys = {key for parts in moved for key, _ in lots(parts, Part.BOROUGH in table.columns)}
    if table.county is None:
        return keys
    counties = {squashed(cell).removesuffix("county") for cell in cells[:60] if len(cell) < 40}
    return {f"{key} {county}" for key in keys for county in counties}


@lru_cache(maxsize=4096)
def _in_a_cell(
    cell: str, numbered: bool, shapes: frozenset[str], fixed: frozenset[str]
) -> tuple[tuple[Parcel, ...], bool]:
    text = filled(cell)
    if text.translate(_SHAPE) in shapes and not _NO_PARCEL.fullmatch(text):
        return ((parcel_key(text), text),), True
    between = _BETWEEN_NUMBERS if numbered else _BETWEEN_DESCRIPTIONS
    parcels: list[Parcel] = []
    complete = not (numbered and _A_RANGE.search(text))
    for piece in between.split(_A_RANGE.sub(";", text) if numbered else text):
        for name in _apart(piece.strip(" \t[]{}'\"="), shapes):
            figures = sum(map(str.isdigit, name))
            # In "14-0021, 22" the second is short for a number that is not printed.
            short = bool(parcels) and figures * 2 <= sum(map(str.isdigit, parcels[0][1]))
            shape = name.translate(_SHAPE)
            short |= shape not in shapes and any(whole.startswith(shape) for whole in fixed)
            if _NO_PARCEL.fullmatch(name) or (numbered and (short or not figures)):
                complete = False
            else:
                parcels.append((parcel_key(name), " ".join(name.split())))
    return tuple(parcels), complete


def _apart(piece: str, shapes: frozenset[str]) -> Iterator[str]:
    """A space or a slash may be inside one number, so it divides only whole numbers."""
    parts = _LOOSELY_BETWEEN.split(piece)
    if all(part.translate(_SHAPE) in shapes for part in parts):
        yield from parts
    elif piece:
        yield piece


@lru_cache(maxsize=4096)
def lots(parts: tuple[str, ...], with_borough: bool) -> tuple[Parcel, ...]:
    """Borough, block and lot as "3-4001-15". The last part may list several lots."""
    *above, block, listing = (_without_padding(filled(part)) for part in parts)
    if with_borough:
        borough = squashed(above[0].split("/")[0])
        above[0] = borough if borough.isdigit() else listed("boroughs").get(borough, above[0])
    if (
        (with_borough and _NO_PARCEL.fullmatch(above[0]))
        or block == "99999"
        or _NO_PARCEL.fullmatch(block)
    ):
        return ()
    in_the_city = with_borough and above[0] in listed("boroughs").values()
    numbers: list[str] = []
    for piece in _BETWEEN_NUMBERS.split(listing):
        run = _LOT_RANGE.fullmatch(piece.strip())
        if run and 0 < int(run[2]) - int(run[1]) < _MOST_LOTS:
            numbers += map(str, range(int(run[1]), int(run[2]) + 1))
        else:
            numbers.append(_without_padding(piece.strip()))
    if any(_NO_PARCEL.fullmatch(n) or (in_the_city and not (n + block).isdigit()) for n in numbers):
        return ()
    names = ([*filter(None, above), block, number] for number in numbers)
    # Padded, so that the keys sort as numbers do.
    return tuple((" ".join(squashed(p).zfill(6) for p in name), "-".join(name)) for name in names)


def _without_padding(text: str) -> str:
    whole = text.removesuffix(".0")
    return whole.lstrip("0") or "0" if whole.isdigit() else text
