"""Land descriptions: read them, find them in prose, and cut a tract by them."""

from .division import Division, divide
from .find import find_land
from .model import Land, Plot, are_apart, are_comparable
from .parse import parse_land, state_in
from .piece import Piece, join_pieces

__all__ = [
    "Division",
    "Land",
    "Piece",
    "Plot",
    "are_apart",
    "are_comparable",
    "divide",
    "find_land",
    "join_pieces",
    "parse_land",
    "state_in",
]
