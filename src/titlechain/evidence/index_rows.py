"""A row of a county index on its way to a parcel."""

from typing import Final

from msgspec import Struct


class Mark:
    """How far a row could be read. Plain numbers, since millions of them go through a file."""

    SOUND: Final = 0
    DAMAGED: Final = 1  # its cells are out of place, so its parcel or instrument is a guess
    UNFILED: Final = 2  # it should name parcels, and one at least could not be read


class Standing:
    """How a row's instrument bears on the parcel that the row has reached."""

    ONLY: Final = 0
    SEVERAL: Final = 1  # the instrument touches other parcels too
    OUTDATED: Final = 2  # a later extract no longer files it here
    STRAY: Final = 3  # it has no parcel, but names a party of this one


# A parcel's key, an instrument's key, a mark, the day of the extract, and keys of names.
# With no parcel, the row goes to every parcel of its instrument.
Filing = tuple[str, str, int, int, str]


class PlacedRow(Struct, frozen=True):
    parcel: str
    instrument: str
    mark: int
    standing: int
    table: int
    line: int
    position: int
    cells: list[str]
