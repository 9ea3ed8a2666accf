"""A rulebook file, validated and merged with the standard it extends."""

import re
import tomllib
from functools import cache
from pkgutil import get_data
from typing import Any

import msgspec

from titlechain.evidence.notices import TitlechainError
from titlechain.record.kinds import BreakType, InstrumentClass
from titlechain.rulebook.labels import LabelTable
from titlechain.rulebook.model import RulebookFile

BUNDLED = ("practice", "tc-9")
MAX_CHARACTERS = 1_000_000
MAX_KEY_PARTS = 50  # tomllib's time and memory grow with their square
_LONG_KEY = re.compile(rf"(?:\.[^.,=\n]++){{{MAX_KEY_PARTS}}}")
_START_AGAIN = "Mend it, or start from a fresh copy: titlechain standard practice --toml."


class Rulebook:
    def __init__(self, file: RulebookFile) -> None:
        self.file = file
        self.name = file.name
        self.rules = file.rules
        self.break_precedence = file.break_precedence
        self.labels = LabelTable(file)


@cache
def bundled_rulebook(name: str) -> Rulebook:
    return parse_rulebook(_bundled_text(name), name)


def parse_rulebook(text: str, file: str) -> Rulebook:
    if len(text) > MAX_CHARACTERS:
        raise TitlechainError(
            file, f"a rulebook may have {MAX_CHARACTERS:,} characters at most", _START_AGAIN
        )
    try:
        book = msgspec.convert(_merged(text, file), RulebookFile)
    except RecursionError:
        raise TitlechainError(
            file, "its lists or tables are nested too deeply", _START_AGAIN
        ) from None
    except (msgspec.ValidationError, ValueError) as error:
        raise TitlechainError(
            file, f"this is not a valid rulebook: {error}", _START_AGAIN
        ) from None
    if sorted(book.break_precedence) != sorted(BreakType):
        cause = f"it must list each of {', '.join(BreakType)} once"
        raise TitlechainError(file, cause, _START_AGAIN, "break_precedence")
    if not any(
        row.instrument_class is InstrumentClass.CONVEYANCE and row.labels for row in book.kinds
    ):
        raise TitlechainError(file, "no label is a conveyance", _START_AGAIN, "kinds")
    classes: dict[str, InstrumentClass] = {}
    for row in book.kinds:
        if classes.setdefault(row.kind, row.instrument_class) is not row.instrument_class:
            cause = f"the kind {row.kind} is given two classes"
            raise TitlechainError(
                file, cause, "List the label under a kind of the class you want.", "kinds"
            )
    return Rulebook(book)


def _bundled_text(name: str) -> str:
    return (get_data("titlechain.rulebook", f"{name}.toml") or b"").decode()


def _merged(text: str, file: str) -> dict[str, Any]:
    """The file's own rows come first, so that its labels win over those it extends."""
    if _LONG_KEY.search(text):
        raise ValueError(f"a key is nested over {MAX_KEY_PARTS} deep")
    own = tomllib.loads(text)
    parent = own.pop("extends", None)
    if parent is None:
        return own
    if parent not in BUNDLED:
        raise TitlechainError(
            file,
            f"there is no standard named {parent!r}",
            f"Use {' or '.join(BUNDLED)}.",
            "extends",
        )
    merged = _merged(_bundled_text(parent), parent)
    for key, value in own.items():
        inherited = merged.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict):
            joined = {
                k: f"{inherited[k]}, {v}"
                for k, v in value.items()
                if key == "abbreviations" and k in inherited and isinstance(v, str)
            }
            merged[key] = inherited | value | joined
        elif key == "kinds" and isinstance(value, list) and inherited:
            merged[key] = value + inherited
        else:
            merged[key] = value
    return merged
