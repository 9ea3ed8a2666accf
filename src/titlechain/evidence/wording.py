"""Counts, lists and names as messages and stored text put them."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: Iterable[str]) -> str:
    """As in "A, B and C"."""
    said = list(items)
    return f"{', '.join(said[:-1])} and {said[-1]}" if len(said) > 1 else "".join(said)


def storable(text: object) -> str:
    """Bytes that were not UTF-8 arrive as surrogates, which no format can hold."""
    return str(text).encode(errors="replace").decode()
