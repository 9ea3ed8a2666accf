"""How large one list may be. A county's index is read another way, and has no such limits."""

import re

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.passage import Passage

MAX_ENTRIES = 20_000
MAX_COLUMNS = 1_000
MAX_DIGITS = 100
_ENDLESS_FIGURE = re.compile(rf"(?<!\d)\d{{{MAX_DIGITS + 1}}}")


def check_entries(count: int, words: Passage) -> None:
    """`words` are any from the list, to name its file."""
    if count > MAX_ENTRIES:
        cause = f"it is over the limit of {MAX_ENTRIES:,} entries in one tract"
        next_step = "Give each tract a file of its own, or add a Parcel column."
        raise TitlechainError(words.spans[0].file, cause, next_step)


def check_figures(text: str, file: str, line: int) -> None:
    if len(text) > MAX_DIGITS and _ENDLESS_FIGURE.search(text):
        cause = f"a figure is over the limit of {MAX_DIGITS} digits"
        raise TitlechainError(file, cause, "Shorten it or remove it.", f"line {line}")


def check_columns(headings: list[Passage]) -> None:
    if len(filled := list(filter(None, headings))) > MAX_COLUMNS:
        cause = f"it is over the limit of {MAX_COLUMNS:,} columns"
        next_step = "Delete the columns that are not needed."
        raise TitlechainError(filled[0].spans[0].file, cause, next_step, filled[0].place)
